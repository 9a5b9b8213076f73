//! The terms of a sequence.

use crate::math::Integer;

/// Terms a(n) for consecutive n. Parse one from a b-file or a list: `"1, 3, 3, 9".parse()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub(super) offset: i64,
    pub(super) terms: Vec<Integer>,
}

impl Sequence {
    /// The sequence whose first term is a(0).
    pub fn new<N: Into<Integer>>(terms: impl IntoIterator<Item = N>) -> Self {
        Self {
            offset: 0,
            terms: terms.into_iter().map(Into::into).collect(),
        }
    }

    /// The same terms, of which the first is a(`offset`).
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// The n of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The terms.
    pub fn terms(&self) -> &[Integer] {
        &self.terms
    }
}
