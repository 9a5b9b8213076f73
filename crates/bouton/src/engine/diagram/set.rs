//! The number of a set in a store.

use std::ops::Not;

/// A set of weightings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Set(pub(super) u32);

impl Set {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(1);

    pub(super) fn index(self) -> usize {
        self.0 as usize >> 1
    }

    /// The complement of `self` if `other` is the complement of its node.
    pub(super) fn signed_as(self, other: Self) -> Self {
        Self(self.0 ^ other.0 & 1)
    }
}

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
