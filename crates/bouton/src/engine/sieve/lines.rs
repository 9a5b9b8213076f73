//! Lays out a table of bits for each ray, with one bit for each of its lines.
//!
//! Followed backwards, a line ends at the low side of an axis that the ray takes from, the pivot.
//! The coordinates of that end are the digits of the line's address, and the last axis is the
//! lowest digit. [`Address`] has an example.

use std::collections::{BTreeMap, BTreeSet};

use super::address::{Address, Quotient};
use super::axes::{Axes, is_unit};
use crate::budget::Budget;
use crate::error::Result;

/// Rows at least this long start on a cache line.
const PADDED_FROM: u128 = 2048;
const CACHE_LINE_BITS: u128 = 512;

/// How far apart the rows of [`Layout::Sheets`] are, and how many bits each has before its first.
const SHEET_ROW: u128 = 1 << 32;
const SHEET_MARGIN: u128 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// The rows of bits lie one after another.
    Rows,
    /// For the sieve by squares: along `across`, a ray that leaves the plane goes from one row of
    /// bits to the next, at the same bit.
    Sheets,
}

/// The tables of all rays, in one address space. Rays that are mirror images share a table.
pub(super) struct Lines {
    /// For each ray that leaves its row, the line through a point. The last axis has weight 1.
    pub(super) reads: Vec<Address>,
    /// The other lines, through a P-position's mirror images, that can still meet a visited point.
    pub(super) mirrored: Vec<Address>,
    /// In rows, set if a row's P-position lies before the part of the row that is visited next.
    pub(super) settled: Option<Address>,
    /// The lengths of the rays that stay within their row.
    pub(super) periods: Vec<u64>,
    /// Whether every row starts on a cache line.
    pub(super) aligned: bool,
    pub(super) layout: Layout,
    pub(super) bits: u128,
    /// In sheets, the first bits are those of the rays that spare the last axis.
    pub(super) level_bits: u128,
    pub(super) longest_row: u128,
}

impl Lines {
    pub(super) fn plan(axes: &Axes, layout: Layout, budget: &Budget) -> Result<Self> {
        let last = axes.last();
        let mut tables = Tables {
            axes,
            known: BTreeMap::new(),
            layout,
            bits: 0,
            level_bits: 0,
            longest_row: 0,
        };
        let (mut reads, mut marks, mut periods, mut settled) =
            (Vec::new(), BTreeSet::new(), Vec::new(), None);
        for ray in (axes.rays.iter()).filter(|ray| layout == Layout::Sheets && ray[last] == 0) {
            tables.address(ray);
        }
        let (level_bits, mut meter) = (tables.bits, budget.meter());
        tables.level_bits = level_bits;
        for ray in &axes.rays {
            let address = if ray[..last].iter().any(|&entry| entry > 0) {
                let address = tables.address(ray);
                debug_assert!(address.is_contiguous());
                reads.push(address.clone());
                address
            } else if is_unit(ray, last) && axes.follows(last) && layout == Layout::Rows {
                let mut swap: Vec<usize> = (0..=last).collect();
                swap.swap(last - 1, last);
                let across: Vec<u64> = swap.iter().map(|&axis| ray[axis]).collect();
                settled
                    .insert(tables.address(&across).permuted(&swap))
                    .clone()
            } else {
                periods.push(ray[last]);
                continue;
            };
            let mut images = Images {
                axes,
                ray,
                source: vec![usize::MAX; last + 1],
            };
            images.each(0, &mut |source| {
                marks.insert(address.permuted(source));
                budget.admit(tables.bytes() + marks.len() as u128 * 16 * (last as u128 + 16))?;
                meter.tick(last as u64 * 16)
            })?;
        }
        for read in reads.iter().chain(&settled) {
            marks.remove(read);
        }
        let aligned = axes
            .rays
            .iter()
            .all(|ray| ray[last] == 0 || is_unit(ray, last))
            && !axes.follows(last)
            && u128::from(axes.reach(last)) >= PADDED_FROM;
        Ok(Self {
            reads,
            mirrored: marks.into_iter().collect(),
            settled,
            periods,
            aligned,
            layout,
            bits: tables.bits,
            level_bits,
            longest_row: tables.longest_row,
        })
    }

    pub(super) fn is_level(&self, address: &Address) -> bool {
        address.table[0] < self.level_bits
    }
}

struct Tables<'a> {
    axes: &'a Axes,
    known: BTreeMap<Vec<u64>, Address>,
    layout: Layout,
    bits: u128,
    level_bits: u128,
    longest_row: u128,
}

impl Tables<'_> {
    fn address(&mut self, ray: &[u64]) -> Address {
        let last = self.axes.last();
        let mut source: Vec<usize> = (0..=last).collect();
        let mut movable = last;
        if self.layout == Layout::Sheets {
            movable -= 1;
            if self.axes.follows(movable) && ray[..movable].iter().all(|&entry| entry == 0) {
                source.swap(movable - 1, movable);
            }
        }
        source[..movable].sort_by_key(|&axis| (self.axes.classes[axis].start, ray[axis]));
        let shared: Vec<u64> = source.iter().map(|&axis| ray[axis]).collect();
        if !self.known.contains_key(&shared) {
            let can_leave = shared[..movable].iter().any(|&entry| entry > 0);
            let layouts = (0..if can_leave { movable } else { last })
                .filter(|&axis| shared[axis] > 0)
                .map(|axis| self.layout(&shared, axis));
            let cost = |(address, bits, _): &(Address, u128, u128)| {
                bits.saturating_mul(1 + u128::from(address.quotient.is_some()))
            };
            if let Some((address, bits, row)) = layouts.min_by_key(cost) {
                self.longest_row = self.longest_row.max(row);
                self.bits = self.bits.saturating_add(bits);
                self.known.insert(shared.clone(), address);
            }
        }
        self.known[&shared].permuted(&source)
    }

    fn bytes(&self) -> u128 {
        match self.layout {
            Layout::Rows => self.bits / 8,
            Layout::Sheets => {
                let [level, all] = [self.level_bits, self.bits].map(|bits| bits / SHEET_ROW);
                (all - level)
                    .saturating_mul(self.longest_row / 8)
                    .saturating_add(8 * level)
            }
        }
    }

    /// Names a line by the point at which it leaves the box through the low side of `pivot`. Also
    /// gives the bits of the table, and of one of its rows.
    fn layout(&self, ray: &[u64], pivot: usize) -> (Address, u128, u128) {
        let most_moves = u128::from(self.axes.reach(pivot) / ray[pivot]);
        let mut weights = vec![0; ray.len()];
        let (mut constant, mut per_move, mut bits) = (self.bits as u64, 0u64, 1u128);
        let (mut row, mut digits) = (0, Vec::new());
        for axis in (0..ray.len()).rev() {
            let mut below = if axis == pivot {
                0
            } else {
                most_moves * u128::from(ray[axis])
            };
            let mut side = if axis == pivot {
                ray[pivot].into()
            } else {
                below + u128::from(self.axes.reach(axis)) + 1
            };
            if axis == self.axes.last() && self.layout == Layout::Sheets {
                if ray[axis] > 0 {
                    below = below.next_multiple_of(64) + SHEET_MARGIN;
                    row = side + 2 * SHEET_MARGIN;
                }
                side = SHEET_ROW;
            } else if axis == self.axes.last() && side > PADDED_FROM {
                // An odd number of cache lines spreads neighbouring rows over the whole cache.
                side = (side.div_ceil(CACHE_LINE_BITS) | 1) * CACHE_LINE_BITS;
            }
            digits.push(Digit { axis, below, side });
            weights[axis] = bits as u64;
            constant = constant.wrapping_add(weights[axis].wrapping_mul(below as u64));
            per_move = per_move.wrapping_sub(weights[axis].wrapping_mul(ray[axis]));
            bits = bits.saturating_mul(side);
        }
        let mut quotient = Some(Quotient {
            axis: pivot,
            divisor: ray[pivot],
            weight: per_move,
        });
        if ray[pivot] == 1 {
            weights[pivot] = weights[pivot].wrapping_add(per_move);
            quotient = None;
        }
        let address = Address {
            constant,
            weights,
            quotient,
            table: [self.bits, self.bits.saturating_add(bits)],
        };
        // A table that ends past the last address is refused before it is used.
        debug_assert!(
            address.table[1] > u64::MAX.into() || self.names_lines(&address, ray, pivot, &digits)
        );
        let bits = bits
            .checked_next_multiple_of(CACHE_LINE_BITS)
            .unwrap_or(bits);
        (address, bits, row)
    }

    /// Whether `address` is the number with these `digits`, none of them out of its range, and
    /// stays the same along `ray`. Then two points share a bit only if they share a line.
    ///
    /// Both sides are linear in the point and in its number of moves, and each digit is least and
    /// greatest on an edge of the box from the origin. So a few points there speak for all.
    fn names_lines(&self, address: &Address, ray: &[u64], pivot: usize, digits: &[Digit]) -> bool {
        let exact = |point: &[u64]| {
            let moves = u128::from(point[pivot] / ray[pivot]);
            let number = digits.iter().rev().try_fold(0, |number, digit| {
                let [size, entry] = [point, ray].map(|vector| u128::from(vector[digit.axis]));
                let value = (digit.below + size).checked_sub(moves * entry)?;
                (value < digit.side).then(|| number * digit.side + value)
            });
            number.map(|number| address.table[0] + number)
        };
        let origin = vec![0; ray.len()];
        let agrees = |axis: usize, size: u64| {
            let mut point = origin.clone();
            point[axis] = size;
            exact(&point) == Some(address.at(&point).into())
        };
        address.at(ray) == address.at(&origin)
            && (0..ray.len()).all(|axis| {
                let reach = self.axes.reach(axis);
                [0, reach.min(1), reach]
                    .iter()
                    .all(|&size| agrees(axis, size))
            })
    }
}

/// One coordinate of the point that names a line, as a digit of the line's address.
struct Digit {
    axis: usize,
    /// What is added to the coordinate, which may be negative.
    below: u128,
    /// The digit is less than this.
    side: u128,
}

/// The mirror images of a visited point whose line along `ray` can reach a visited point later.
/// Two axes of a class may be out of order only if the ray raises the later one faster.
struct Images<'a> {
    axes: &'a Axes,
    ray: &'a [u64],
    source: Vec<usize>,
}

impl Images<'_> {
    fn each(&mut self, next: usize, visit: &mut dyn FnMut(&[usize]) -> Result<()>) -> Result<()> {
        let Some(class) = self.axes.classes.get(next).cloned() else {
            return visit(&self.source);
        };
        let mut steepest_before = None;
        for axis in class {
            if self.source[axis] == usize::MAX && steepest_before < Some(self.ray[axis]) {
                steepest_before = Some(self.ray[axis]);
                self.source[axis] = next;
                self.each(next + 1, visit)?;
                self.source[axis] = usize::MAX;
            }
        }
        Ok(())
    }
}
