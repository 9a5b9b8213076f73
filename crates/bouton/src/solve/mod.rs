//! Solving a position: picks an engine, and names it in the answer.

mod answer;
mod graphs;
mod piles;
mod position;

pub use answer::{Answer, Ask};
pub use graphs::*;
pub use position::{complete, solve};
