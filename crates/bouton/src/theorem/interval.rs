//! Heap games whose moves take any amount from L to R, and nothing else.
//!
//! In both plays a heap of n is equal to a Nim heap of (n mod (L + R)) / L, rounded down.

use std::ops::Range;

use crate::expr::Run;
use crate::math::Natural;
use crate::rules::{HeapMoves, Play};

#[derive(Clone, Debug)]
pub(crate) struct Interval {
    pub(crate) amounts: Run,
}

impl Interval {
    pub(crate) const NAME: &str = "the theorem on intervals";

    pub(crate) fn of(moves: &HeapMoves) -> Option<Self> {
        let [amounts] = moves.subtraction_set()?.try_into().ok()?;
        Some(Self { amounts })
    }

    /// The least period, from heap 0. Without a largest amount there is none.
    pub(crate) fn period(&self) -> Option<Natural> {
        Some(&self.amounts.least + self.amounts.most.as_ref()?)
    }

    pub(crate) fn method(&self) -> String {
        let (least, name) = (&self.amounts.least, Self::NAME);
        match self.period() {
            Some(period) => format!("heap values: period {period} from heap 0, proved by {name}"),
            None => format!("heap values: n // {least}, proved by {name}"),
        }
    }

    /// The size of the Nim heap that `heap` is equal to.
    pub(crate) fn nim_heap(&self, heap: &Natural) -> Natural {
        self.period().map_or(heap.clone(), |period| heap % period) / &self.amounts.least
    }

    /// The Grundy value of one heap.
    pub(crate) fn value(&self, heap: &Natural, play: Play) -> Natural {
        let size = self.nim_heap(heap);
        let trades = play == Play::Misere && size <= Natural::ONE;
        size ^ u8::from(trades)
    }

    /// The least heap that is equal to a Nim heap of `size`.
    pub(crate) fn least_heap(&self, size: &Natural) -> Option<Natural> {
        let heap = size * &self.amounts.least;
        self.period()
            .is_none_or(|period| heap < period)
            .then_some(heap)
    }

    /// What one move can leave of `heap` that is equal to a Nim heap of `size`, in rising order.
    pub(crate) fn options(&self, heap: &Natural, size: &Natural) -> Vec<Range<Natural>> {
        let Run { least, most } = &self.amounts;
        let Some(first) = self.least_heap(size).filter(|_| heap >= least) else {
            return Vec::new();
        };
        let low = most
            .as_ref()
            .map_or(Natural::ZERO, |most| heap - most.min(heap));
        let end = heap - least + 1u8;
        // Without a period, any number past the heap serves as one.
        let period = self.period().unwrap_or_else(|| heap + 1u8);
        let round = &low - &low % &period;
        // The options are fewer than a period, so they lie in two rounds at most.
        [round.clone(), round + &period]
            .map(|round| {
                let block_end = &round + (&first + least).min(period.clone());
                (round + &first).max(low.clone())..block_end.min(end.clone())
            })
            .into_iter()
            .filter(|block| !block.is_empty())
            .collect()
    }
}
