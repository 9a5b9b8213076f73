//! Theorems, on integers of any size. Each is recognised from the moves or the graph's structure,
//! not from a name. docs/theorems.md has the proofs.

pub(crate) mod graphs;
mod interval;
pub(crate) mod nim;
mod piles;
mod wythoff;

pub(crate) use interval::Interval;
pub(crate) use piles::PileTheorem;
