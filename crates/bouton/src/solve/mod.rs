//! Solving a position: picks an engine, and names it in the answer.

mod answer;
mod graphs;
mod heap_search;
mod heaps;
mod period;
mod piles;
mod position;

pub use answer::{Answer, Ask};
pub use graphs::*;
pub(crate) use heap_search::{HeapRules, HeapTrees};
pub(crate) use heaps::HeapMethod;
pub use period::{Period, Periodicity, period};
pub use position::{Solver, complete, solve};
