//! The sieve: the P-positions of any rule of rays and steps, without holding the box.
//!
//! A line of positions along a ray holds at most one P-position, so one bit per line says whether
//! the rest of that line is N. Fix every axis but the last: the lines through that row of
//! positions are a row of bits for each ray, and the row's P-position is the first zero in their OR.
//!
//! Grundy values come from the same sieve. A position has value g exactly when it is P beside a
//! Nim heap of g, so the value is one more axis.

mod address;
mod axes;
mod band;
mod corner;
mod job;
mod lines;
mod plan;
mod position;
mod rows;
mod squares;
mod symmetry;
mod whole_box;

pub(crate) use job::{Goal, Job, Order};
pub(crate) use position::{completion, grundy, options_of_value};
pub(crate) use whole_box::Sieve;

pub(crate) const METHOD: &str = "sieve: one bit for each line of positions";
