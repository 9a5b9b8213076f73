//! The sieve: the P-positions of any rule of rays and steps, without holding the box.
//!
//! A line is the set of positions that differ by multiples of one ray. It holds at most one
//! P-position, and every later position on it is N. So the sieve keeps one bit for each line, and
//! sets it when it finds that P-position.
//!
//! A row is the set of positions that differ only on the last axis. For each ray, the lines through
//! a row have their bits side by side. The first zero in the OR of those bits is a P-position.
//!
//! Grundy values come from the same sieve. A position has value g exactly when it is P beside a
//! Nim heap of g, so the value is one more axis.
//!
//! [`squares`] is the fast way through a box, for counts, lists, tables and single positions.
//! [`rows`] serves what squares do not suit: thin boxes, lexicographic order, and rules without a
//! ray that takes from one pile alone.

mod address;
mod axes;
mod band;
mod job;
mod kept;
mod lines;
mod plan;
mod position;
mod rows;
mod squares;
mod symmetry;
pub(crate) mod table;
mod whole_box;

pub(crate) use band::Batch;
pub(crate) use job::{Goal, Job, Order};
pub(crate) use kept::KeptBox;
pub(crate) use position::{completion, grundy, options_of_value};
pub(crate) use whole_box::Sieve;

pub(crate) const METHOD: &str = "sieve: one bit for each line of positions";
