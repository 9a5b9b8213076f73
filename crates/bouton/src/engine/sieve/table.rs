//! Tables that the sieve fills in: of Grundy values, or of the last pile that completes the others.

use std::ops::RangeInclusive;

use super::band::{Batch, Point};
use super::job::{Goal, Job, Order};
use super::whole_box::Sieve;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::{Play, Vectors};

/// A table in lexicographic order. Think of a position's Grundy value as one more coordinate: then
/// the leading coordinates name a cell, and the next is its entry.
pub(crate) struct Table<'a> {
    /// What the table holds of each of those, the entry's too.
    pub(crate) spans: Vec<RangeInclusive<u64>>,
    /// What is added to each entry, so that 0 can stand for none.
    pub(crate) offset: u32,
    /// Whether the mirror images of what the sieve visits are left out.
    pub(crate) is_sorted: bool,
    pub(crate) cells: &'a mut [u32],
}

/// Stand-ins for the last three coordinates of a point. They exceed any pile, and rise as those do.
const STAND_INS: u64 = u64::MAX - 2;

/// How one of the last three coordinates of a point goes into a table.
#[derive(Clone, Copy)]
struct Term {
    least: u64,
    width: u64,
    stride: u64,
    in_entry: u64,
}

impl Table<'_> {
    /// Enters a batch, with its mirror images. The positions of a batch differ on three axes only, so
    /// the images are worked out once, with stand-ins for those.
    pub(crate) fn enter(&mut self, mut batch: Batch, budget: &Budget) -> Result<()> {
        let (axes, tail) = (batch.axes, batch.prepare_slots());
        for (stand_in, slot) in (STAND_INS..=u64::MAX).zip(tail) {
            batch.slots[slot] = stand_in;
        }
        let (is_sorted, mut meter) = (self.is_sorted, budget.meter());
        let mut enter = |image: &[u64]| {
            self.enter_image(image, axes.piles, axes.goal, batch.found);
            meter.tick(1)
        };
        match is_sorted {
            true => enter(batch.slots),
            false => axes.symmetry.each_image(batch.slots, enter),
        }
    }

    fn enter_image(&mut self, image: &[u64], piles: usize, goal: Goal, found: &[Point]) {
        let unused = Term {
            least: 0,
            width: u64::MAX,
            stride: 0,
            in_entry: 0,
        };
        let (mut terms, mut first_cell, mut entry, mut next_stride) = ([unused; 3], 0, 0, 1);
        for slot in (0..=piles).rev() {
            let (least, most) = match (self.spans.get(slot), goal) {
                (Some(span), _) => (*span.start(), *span.end()),
                (None, Goal::Value(value)) => (value, value),
                (None, _) => (0, u64::MAX),
            };
            let (width, in_entry) = (most - least, u64::from(slot + 1 == self.spans.len()));
            let stride = if slot + 1 < self.spans.len() {
                next_stride
            } else {
                0
            };
            next_stride += stride * width;
            let size = image[slot];
            if let Some(axis) = size.checked_sub(STAND_INS) {
                terms[axis as usize] = Term {
                    least,
                    width,
                    stride,
                    in_entry,
                };
            } else if (least..=most).contains(&size) {
                first_cell += stride * (size - least);
                entry += in_entry * size;
            } else {
                return;
            }
        }
        for point in found {
            let (mut cell, mut entry, mut is_inside) = (first_cell, entry, true);
            for (size, term) in [point.plane, point.across, point.along]
                .into_iter()
                .zip(terms)
            {
                let place = size.wrapping_sub(term.least);
                is_inside &= place <= term.width;
                cell = cell.wrapping_add(place.wrapping_mul(term.stride));
                entry += size * term.in_entry;
            }
            if is_inside {
                self.cells[cell as usize] = entry as u32 + self.offset;
            }
        }
    }
}

/// Fills in the Grundy `values` of the positions from `least` to `bounds`.
pub(crate) fn fill(
    moves: &Vectors,
    [least, bounds]: [&[u64]; 2],
    play: Play,
    values: &mut [u32],
    budget: &Budget,
) -> Result<()> {
    let budget = &budget.beside(size_of_val(values) as u128);
    let job = Job {
        moves,
        play,
        bounds,
        max_sum: u64::MAX,
        goal: Goal::AllValues,
        order: Order::Any,
    };
    let piles = least.iter().zip(bounds).map(|(&least, &most)| least..=most);
    let mut table = Table {
        spans: piles.chain([0..=u32::MAX.into()]).collect(),
        offset: 0,
        is_sorted: false,
        cells: values,
    };
    Sieve::plan(&job, budget)?.run(&mut |batch| {
        let may_overflow = batch.axes.bounds[batch.axes.last()] > u32::MAX.into();
        if may_overflow
            && batch
                .found
                .iter()
                .any(|point| point.along > u32::MAX.into())
        {
            return Err(Error::beyond("a Grundy value exceeds 32 bits"));
        }
        table.enter(batch, budget)
    })
}
