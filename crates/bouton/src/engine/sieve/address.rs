//! The address of the bit of the line through a point.
//!
//! Take the ray (1, 1) in a plane of 3 rows of 4 points. Its six lines are numbered like this:
//!
//! ```text
//!            along   0  1  2  3
//!   across 0         2  3  4  5
//!          1         1  2  3  4
//!          2         0  1  2  3
//! ```
//!
//! So the address is the start of the ray's table, plus 2, plus `along`, minus `across`. A
//! negative weight, such as this -1, is kept as a `u64` that has wrapped. The sum wraps back, and
//! debug builds check that it lands in the table.

/// A bit's address as a function of a point: constant along a ray, and different on different
/// lines. The arithmetic wraps; the results do not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub(super) constant: u64,
    pub(super) weights: Vec<u64>,
    pub(super) quotient: Option<Quotient>,
    /// The first address of the table, and the one after its last.
    pub(super) table: [u128; 2],
}

/// The term `weight * (point[axis] / divisor)`, for a ray that has no entry 1 to count along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Quotient {
    pub(super) axis: usize,
    pub(super) divisor: u64,
    pub(super) weight: u64,
}

impl Address {
    /// The address without its quotient; axes beyond `point` count as 0.
    #[inline]
    pub(super) fn linear(&self, point: &[u64]) -> u64 {
        let terms = self
            .weights
            .iter()
            .zip(point)
            .map(|(weight, &size)| weight.wrapping_mul(size));
        terms.fold(self.constant, u64::wrapping_add)
    }

    /// The address of a point. The kernels use a faster form, which is fixed to one band.
    pub(super) fn at(&self, point: &[u64]) -> u64 {
        let moved = self.quotient.map_or(0, |term| {
            term.weight.wrapping_mul(point[term.axis] / term.divisor)
        });
        self.linear(point).wrapping_add(moved)
    }

    /// Whether the bits of a row of points lie side by side.
    pub(super) fn is_contiguous(&self) -> bool {
        let last = self.weights.len() - 1;
        self.weights[last] == 1 && self.quotient.is_none_or(|term| term.axis != last)
    }

    /// The address of the point whose axis `i` is `point[source[i]]`, as a function of `point`.
    pub(super) fn permuted(&self, source: &[usize]) -> Self {
        let mut weights = vec![0; source.len()];
        source
            .iter()
            .zip(&self.weights)
            .for_each(|(&from, &weight)| weights[from] = weight);
        let quotient = self.quotient.map(|term| Quotient {
            axis: source[term.axis],
            ..term
        });
        Self {
            weights,
            quotient,
            ..*self
        }
    }
}
