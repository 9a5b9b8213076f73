//! Finds and proves the period of a heap game's values.
//!
//! Let no move take more than t, and let G(n+p) = G(n) from n = v >= 1 as far as is known.
//! - If no move splits a heap, a value depends only on the t before it. So t matches in a row go
//!   on for ever.
//! - Otherwise matches for v <= n < 2v+p+t suffice (Guy and Smith): beyond that, the larger part
//!   of any split of n+p can give up p and keep its value, and that of n can take p on.
//! - If the parts must differ, giving up p may make them equal, (a, a). After p more matches
//!   (a-p, a+p) serves in its place.

use crate::rules::HeapMoves;

/// G(n + period) = G(n) for every n from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(crate) start: u64,
    pub(crate) period: u64,
}

impl Cycle {
    /// Whether `values` follow it.
    pub(super) fn fits(self, values: &[u32]) -> bool {
        let from = |heap: u64| values.iter().skip(heap as usize);
        from(self.start)
            .zip(from(self.start + self.period))
            .all(|(x, y)| x == y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Theorem {
    largest_amount: u64,
    splits: bool,
    unequal: bool,
}

impl Theorem {
    pub(super) fn of(moves: &HeapMoves) -> Option<Self> {
        Some(Self {
            largest_amount: moves.largest_amount()?,
            splits: moves.can_split(),
            unequal: moves.cuts.iter().any(|cut| cut.unequal),
        })
    }

    pub(super) fn name(self) -> &'static str {
        if self.splits {
            "Guy and Smith's theorem"
        } else {
            "a repeated window of values"
        }
    }

    /// The number of values, from heap 0, that prove the cycle if they follow it.
    fn values_needed(self, Cycle { start, period }: Cycle) -> u64 {
        let once = start.max(1) + period;
        let more = u64::from(self.splits) * once + u64::from(self.unequal) * period;
        // The heap t itself may be taken whole, which no later one can.
        (once + more).saturating_add(self.largest_amount.max(1))
    }

    /// The least period if `values` prove one. Otherwise how many values to try with next.
    pub(super) fn prove(self, values: &[u32]) -> Result<Cycle, u64> {
        let known = values.len() as u64;
        let mut soonest = 2 * known;
        for cycle in cycles(values) {
            match self.values_needed(cycle) {
                needed if needed <= known => {
                    debug_assert!(cycle.fits(values));
                    return Ok(cycle);
                }
                needed => soonest = soonest.min(needed),
            }
        }
        // No proof can come sooner, since a start only moves up. A look costs as much as all the
        // values of a game without splits, and far less than those of one with them.
        Err(soonest.max(known + if self.splits { known / 16 } else { known }))
    }
}

/// The least period that at least half of `values` follow, for at least two rounds.
pub(super) fn observe(values: &[u32]) -> Option<Cycle> {
    let known = values.len() as u64;
    cycles(values).find(|cycle| 2 * cycle.start <= known && cycle.start + 2 * cycle.period <= known)
}

/// For each period in rising order, its earliest start: the Z algorithm, run from the end.
fn cycles(values: &[u32]) -> impl Iterator<Item = Cycle> {
    let known = values.len();
    let back = move |steps: usize| values[known - 1 - steps];
    let mut matches = vec![0u32; known];
    let (mut left, mut right) = (0, 0);
    (1..known).map(move |period| {
        let mut length = match period < right {
            true => (matches[period - left] as usize).min(right - period),
            false => 0,
        };
        while period + length < known && back(length) == back(period + length) {
            length += 1;
        }
        if period + length > right {
            (left, right) = (period, period + length);
        }
        matches[period] = length as u32;
        Cycle {
            start: (known - period - length) as u64,
            period: period as u64,
        }
    })
}
