//! Which positions of a region are listed or counted.

/// Which positions to keep. The default keeps every P-position.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(crate) value: u64,
    pub(crate) sorted: bool,
}

impl Selection {
    /// Keeps the positions of this Grundy value in place of the P-positions.
    #[must_use]
    pub fn with_value(self, value: u64) -> Self {
        Self { value, ..self }
    }

    /// Whether to keep only positions with a <= b <= c <= ...
    #[must_use]
    pub fn with_sorted(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }
}
