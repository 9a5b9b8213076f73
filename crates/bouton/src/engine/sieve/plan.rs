//! What a run by rows or by squares works from.

use super::axes::Axes;
use super::lines::Lines;
use crate::budget::Budget;

pub(super) struct Plan<'a> {
    pub(super) axes: Axes,
    pub(super) lines: Lines,
    pub(super) budget: &'a Budget,
}
