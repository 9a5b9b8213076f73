//! Heaps of any size under the theorem on intervals, played as the Nim heaps that they equal.

use super::answer::Finding;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{HeapPosition, Move, Play};
use crate::theorem::Interval;

/// The Nim heaps of a position.
pub(crate) struct NimHeaps<'a> {
    interval: &'a Interval,
    position: &'a HeapPosition,
    sizes: Vec<Natural>,
    xor: Natural,
    /// In misère play, how many exceed 1. If none does, the values 0 and 1 trade places.
    large: Option<usize>,
}

impl<'a> NimHeaps<'a> {
    pub(crate) fn new(interval: &'a Interval, position: &'a HeapPosition, play: Play) -> Self {
        let sizes = Vec::from_iter(position.heaps().iter().map(|heap| interval.nim_heap(heap)));
        let large = sizes.iter().filter(|size| **size > Natural::ONE).count();
        Self {
            interval,
            position,
            xor: sizes.iter().fold(Natural::ZERO, |xor, size| xor ^ size),
            large: (play == Play::Misere).then_some(large),
            sizes,
        }
    }

    pub(crate) fn grundy(&self) -> Natural {
        &self.xor ^ u8::from(self.large == Some(0))
    }

    pub(super) fn solve(&self, all: bool, budget: &Budget) -> Result<Finding> {
        let moves = self.moves_to(&Natural::ZERO, all, budget)?;
        Ok(Finding::of_value(
            self.grundy(),
            moves,
            self.interval.method(),
        ))
    }

    /// The Nim heap in this place that gives the whole `value`, which is 0 in misère play.
    fn wanted(&self, place: usize, value: &Natural) -> Natural {
        let size = &self.sizes[place];
        let others_are_small = self.large == Some(usize::from(*size > Natural::ONE));
        &self.xor ^ size ^ value ^ u8::from(others_are_small)
    }

    /// The least heap in this place that makes a P-position.
    pub(super) fn completion(&self, place: usize) -> Option<Natural> {
        self.interval
            .least_heap(&self.wanted(place, &Natural::ZERO))
    }

    /// The moves, all or one, to options of this value.
    pub(super) fn moves_to(
        &self,
        value: &Natural,
        all: bool,
        budget: &Budget,
    ) -> Result<Vec<Move>> {
        let (heaps, mut meter) = (self.position.heaps(), budget.meter());
        let (bytes_each, mut moves) = (self.position.bytes_of_move(), Vec::new());
        let mut places = Vec::from_iter(0..heaps.len());
        // A move to a smaller Nim heap is the one that a player expects.
        places.sort_by_cached_key(|&place| self.wanted(place, value) > self.sizes[place]);
        for place in places {
            meter.tick(16)?;
            for block in self
                .interval
                .options(&heaps[place], &self.wanted(place, value))
            {
                if !all {
                    return Ok(vec![self.position.replacing(
                        place,
                        Natural::ZERO,
                        block.start,
                    )]);
                }
                let count = u64::try_from(&block.end - &block.start).unwrap_or(u64::MAX);
                budget
                    .admit((moves.len() as u128 + u128::from(count)).saturating_mul(bytes_each))?;
                for step in 0..count {
                    meter.tick(heaps.len() as u64)?;
                    moves.push(
                        self.position
                            .replacing(place, Natural::ZERO, &block.start + step),
                    );
                }
            }
        }
        Ok(moves)
    }
}
