//! Tables that the sieve fills in: of Grundy values, or of the last pile that completes the others.

use std::ops::RangeInclusive;

use super::band::{Batch, Point};
use super::job::{Goal, Job, Order};
use super::symmetry::Symmetry;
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
    let sieve = Sieve::plan(&job, budget)?;
    let spans = Vec::from_iter(least.iter().zip(bounds).map(|(&least, &most)| least..=most));
    let is_symmetric = sieve.symmetry().keeps(&spans);
    let mut table = Table {
        spans: [&spans[..], &[0..=u32::MAX.into()]].concat(),
        offset: 0,
        is_sorted: is_symmetric,
        cells: values,
    };
    sieve.run(&mut |batch| {
        let is_too_large = |point: &Point| point.along > u32::MAX.into();
        if is_too_large(&Point::tail_of(&batch.axes.bounds)) && batch.found.iter().any(is_too_large)
        {
            return Err(Error::beyond("a Grundy value exceeds 32 bits"));
        }
        table.enter(batch, budget)
    })?;
    if is_symmetric {
        let sides = Vec::from_iter(spans.into_iter().map(Iterator::count));
        copy_to_images(values, &sides, sieve.symmetry(), budget)?;
    }
    Ok(())
}

/// Fills the cells whose piles do not rise along a class. Each is copied from an earlier one, with two
/// piles swapped. That is far kinder to the cache than entering every image as it is found.
fn copy_to_images(
    cells: &mut [u32],
    sides: &[usize],
    symmetry: &Symmetry,
    budget: &Budget,
) -> Result<()> {
    /// The cells of a cache line.
    const BLOCK: usize = 16;
    let pairs = Vec::from_iter(symmetry.classes.iter().flat_map(|class| class.windows(2)));
    debug_assert!(pairs.iter().all(|pair| pair[0] < pair[1]));
    if pairs.is_empty() || cells.is_empty() {
        return Ok(());
    }
    let strides =
        Vec::from_iter((1..=sides.len()).map(|next| sides[next..].iter().product::<usize>()));
    let (last, mut meter) = (sides.len() - 1, budget.meter());
    let mut sizes = vec![0; last];
    for row in (0..cells.len()).step_by(sides[last]) {
        meter.tick(1 + sides[last] as u64 / 64)?;
        let falls = |pair: &&&[usize]| pair[1] < last && sizes[pair[0]] > sizes[pair[1]];
        if let Some(&&[one, other]) = pairs.iter().find(falls) {
            let image = row - (sizes[one] - sizes[other]) * (strides[one] - strides[other]);
            cells.copy_within(image..image + sides[last], row);
        } else if let Some(&&[one, _]) = pairs.iter().find(|pair| pair[1] == last) {
            let lowest = pairs
                .iter()
                .find(|pair| pair[1] == one)
                .map_or(0, |pair| sizes[pair[0]]);
            let (size, stride) = (sizes[one], strides[one]);
            // The first row of a block also serves the others, as far as their images are known.
            let (columns, rows) = match (size - lowest) % BLOCK {
                0 => (0..size, BLOCK.min(sides[one] - size)),
                later => (size - later..size, 1),
            };
            for column in columns {
                let images = row - (size - column) * stride + size;
                for next in 0..rows {
                    cells[row + next * stride + column] = cells[images + next];
                }
            }
        }
        for (size, side) in sizes.iter_mut().zip(sides).rev() {
            *size = if *size + 1 < *side { *size + 1 } else { 0 };
            if *size > 0 {
                break;
            }
        }
    }
    Ok(())
}
