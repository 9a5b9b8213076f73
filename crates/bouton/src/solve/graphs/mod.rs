//! Solving Nim on graphs.

mod found;
mod methods;
mod options;
mod position;

pub use options::{GraphOption, Options, solve_options};
pub use position::solve_all_starts;
pub(super) use position::{move_to_value, solve};
