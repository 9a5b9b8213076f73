//! What the sieve is asked for.

use crate::rules::{Play, Vectors};

/// Which positions are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Those of one Grundy value.
    Value(u64),
    /// All, each with its value.
    AllValues,
    /// The last, with its value. Others may come too.
    Corner,
}

impl Goal {
    #[inline(always)]
    pub(super) fn wants(self, value: u64) -> bool {
        !matches!(self, Self::Value(wanted) if wanted != value)
    }
}

/// In which order they are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Any order, and one position for each orbit of the rule's symmetry.
    Any,
    /// Lexicographic order. With `sorted`, positions whose piles do not rise may be left out.
    Lexicographic { sorted: bool },
    /// As `Any`, but this pile takes no part in the symmetry.
    Along(usize),
}

/// A box to go through.
pub(crate) struct Job<'a> {
    pub(crate) moves: &'a Vectors,
    pub(crate) play: Play,
    pub(crate) bounds: &'a [u64],
    pub(crate) max_sum: u64,
    pub(crate) goal: Goal,
    pub(crate) order: Order,
}
