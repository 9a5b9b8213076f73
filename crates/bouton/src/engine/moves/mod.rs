//! The sieve for rules that are written in `move:` and its kin.
//!
//! It finds one Grundy value at a time. It goes through the positions in an order in which every
//! move goes down, and gives the value to each that is neither valued yet nor marked. It then marks
//! the positions that can move there. These lie on a few stretches of lines, and a stretch is
//! marked by one bit, which is set at its first row and cleared after its last.
//!
//! Planning gives `None` for a rule that it cannot prove to suit this.

mod frame;
mod marks;
mod nest;
mod plan;
mod rule;
mod sieve;
mod stretches;
mod values;

pub(crate) use plan::{Goal, Plan};
pub(crate) use sieve::Sieve;
pub(crate) use values::Values;

use super::Engine;
use crate::error::Error;
use crate::rules::GeneralGame;

pub(crate) const METHOD: &str = "sieve: each position of a value marks those that can move to it";

/// The error for a game that was to be sieved, and cannot be.
pub(crate) fn unfit(game: &GeneralGame) -> Error {
    Engine::Sieve.unfit(&format!("solve {game}"), "search or reference")
}
