//! Theorems for Nim on graphs. Unless it says otherwise, each is for normal play.

mod cycle;
pub(crate) mod hypercube;
pub(crate) mod kernel;
mod leaves;
mod min_cut;
mod settle;

pub(crate) use settle::{Choice, Effort, Settled, alike_choices, settle};
