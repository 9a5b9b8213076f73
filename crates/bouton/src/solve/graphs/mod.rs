//! Solving Nim on graphs.

mod by_boxes;
mod by_diagram;
mod found;
mod methods;
mod options;
mod position;
mod prober;
#[cfg(test)]
mod tests;
mod turns;

pub(super) use by_diagram::Shared;
pub use options::{GraphOption, Options, solve_options};
pub use position::solve_all_starts;
pub(super) use position::{move_to_value, solve};
