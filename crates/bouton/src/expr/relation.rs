//! The six comparisons.

use std::cmp::Ordering;

/// A comparison: one bit each for less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Less = 1,
    Equal = 2,
    AtMost = 3,
    Greater = 4,
    Unequal = 5,
    AtLeast = 6,
}

impl Relation {
    #[inline]
    pub(super) fn admits(self, ordering: Ordering) -> bool {
        self as u8 >> (ordering as i8 + 1) & 1 == 1
    }
}
