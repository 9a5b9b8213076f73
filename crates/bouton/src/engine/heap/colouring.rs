//! Sorts heaps into common and rare ones (Gangolli and Plambeck's sparse space).
//!
//! A heap is common if its value has an odd number of ones under a mask. Two common heaps XOR to
//! a rare value, so a common value can only come from a split with a rare part. If all cuts take
//! amounts of one parity, the parity of a heap's size can count as one more bit of its value.

use crate::rules::Cut;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colouring {
    /// Applies to a [`key`].
    mask: usize,
    /// The parity of what the cuts take.
    offset: usize,
}

/// A value with the parity of its heap as the lowest bit.
pub(super) fn key(heap: usize, value: usize) -> usize {
    value << 1 | heap & 1
}

/// Turns counts of values into, for each mask, how many more have an even number of ones under it
/// than an odd number. The length is a power of two.
pub(crate) fn walsh_hadamard(counts: &mut [i64]) {
    debug_assert!(counts.len().is_power_of_two());
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for pairs in counts.chunks_mut(2 * half) {
            let (lower, upper) = pairs.split_at_mut(half);
            lower
                .iter_mut()
                .zip(upper)
                .for_each(|(x, y)| (*x, *y) = (*x + *y, *x - *y));
        }
    }
}

impl Colouring {
    /// The colouring with the fewest rare heaps, and their number. `histogram` counts the heaps of
    /// each [`key`], and its length is a power of two.
    pub(super) fn best(histogram: &[i64], cuts: &[Cut]) -> (Self, usize) {
        let offset = cuts.first().map_or(0, |cut| cut.amount % 2);
        let uses_parity = cuts.iter().all(|cut| cut.amount % 2 == offset);
        let offset = offset as usize;
        let mut balances = histogram.to_vec();
        walsh_hadamard(&mut balances);
        let rare = |mask: usize| {
            let sign = if mask & offset == 1 { -1 } else { 1 };
            (balances[0] + sign * balances[mask]) as usize / 2
        };
        let masks = (0..balances.len()).step_by(if uses_parity { 1 } else { 2 });
        let mask = masks.min_by_key(|&mask| rare(mask)).unwrap_or(0);
        (Self { mask, offset }, rare(mask))
    }

    #[inline]
    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        (key(heap + self.offset, value) & self.mask).count_ones() % 2 == 1
    }
}
