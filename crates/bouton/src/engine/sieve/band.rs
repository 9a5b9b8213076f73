//! Points, and the bands in which the sieve goes through them.
//!
//! The last three coordinates of a point pick its `plane`, its row `across` that plane, and its
//! place `along` that row. A band is up to 64 neighbouring planes, with any earlier axes fixed.
//!
//! The sieve by rows cuts a band into tiles, which are 64 neighbouring rows of each of its planes.
//! The planes of a tile read nearly the same lines, which therefore stay in the cache.

use std::ops::{Add, Range};

use super::address::Address;
use super::axes::Axes;
use super::lines::Lines;
use crate::error::Result;

/// The side of a tile: a set of rows along it is a word.
pub(super) const TILE: u64 = 64;

/// The last three coordinates of a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub(super) plane: u64,
    pub(super) across: u64,
    pub(super) along: u64,
}

impl Point {
    /// The first point of a row.
    #[inline(always)]
    pub(super) fn row(plane: u64, across: u64) -> Self {
        Self {
            plane,
            across,
            along: 0,
        }
    }

    /// The last three coordinates of `whole`.
    #[inline(always)]
    pub(super) fn tail_of(whole: &[u64]) -> Self {
        let [plane, across, along] = *whole.last_chunk().expect("there are three axes or more");
        Self {
            plane,
            across,
            along,
        }
    }

    /// Sets the last three coordinates of `whole`.
    #[inline(always)]
    pub(super) fn place(self, whole: &mut [u64]) {
        if let Some(tail) = whole.last_chunk_mut() {
            *tail = [self.plane, self.across, self.along];
        }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            plane: self.plane + other.plane,
            across: self.across + other.across,
            along: self.along + other.along,
        }
    }
}

#[derive(Clone)]
pub(super) struct Band {
    /// The coordinates before the last three.
    pub(super) outer: Vec<u64>,
    pub(super) planes: Range<u64>,
    pub(super) across: Range<u64>,
    /// What the piles on the last three axes may add up to.
    pub(super) room: u64,
}

impl Band {
    pub(super) fn height(axes: &Axes) -> u64 {
        if axes.one_per_row {
            TILE.min(axes.bounds[axes.last() - 2] + 1)
        } else {
            1
        }
    }

    /// Every band, each after all that a move can lead to.
    pub(super) fn all(axes: &Axes) -> impl Iterator<Item = Self> {
        let (plane_axis, across_axis) = (axes.last() - 2, axes.last() - 1);
        std::iter::successors(Some(vec![0; plane_axis]), |outer| next_outer(axes, outer)).flat_map(
            move |outer| {
                let room = axes.max_sum - outer.iter().sum::<u64>();
                let lowest = outer
                    .last()
                    .copied()
                    .filter(|_| axes.follows(plane_axis))
                    .unwrap_or(0);
                let end = axes.bounds[plane_axis].min(room) + 1;
                (lowest..end)
                    .step_by(Self::height(axes) as usize)
                    .map(move |first| {
                        let shares = 1 + u64::from(axes.follows(axes.last()));
                        let most = if axes.is_pile(across_axis) {
                            (room - first) / shares
                        } else {
                            u64::MAX
                        };
                        let across =
                            axes.least(across_axis, first)..most.min(axes.bounds[across_axis]) + 1;
                        Self {
                            outer: outer.clone(),
                            planes: first..end.min(first + Self::height(axes)),
                            across,
                            room,
                        }
                    })
            },
        )
    }

    /// The range of `across` of each tile.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Range<u64>> {
        self.across
            .clone()
            .step_by(TILE as usize)
            .map(|start| start..self.across.end.min(start + TILE))
    }
}

fn next_outer(axes: &Axes, outer: &[u64]) -> Option<Vec<u64>> {
    (0..outer.len())
        .rev()
        .filter(|&axis| outer[axis] < axes.bounds[axis])
        .find_map(|axis| {
            let mut next = outer.to_vec();
            next[axis..].fill(0);
            next[axis..axes.classes[axis].end.min(outer.len())].fill(outer[axis] + 1);
            (next.iter().sum::<u64>() <= axes.max_sum).then_some(next)
        })
}

/// An [`Address`] within one band.
#[derive(Clone, Copy)]
pub(super) struct BandAddress {
    /// The origin, and the factors of the last three coordinates.
    linear: [u64; 4],
    /// The dividend in the same form, the divisor and the weight.
    quotient: Option<([u64; 4], u64, u64)>,
    /// Left out of release builds, whose kernels copy these addresses.
    #[cfg(debug_assertions)]
    table: [u64; 2],
}

impl BandAddress {
    pub(super) fn new(address: &Address, outer: &[u64]) -> Self {
        let [plane, across, along] = [0, 1, 2].map(|offset| address.weights[outer.len() + offset]);
        let quotient = address.quotient.map(|term| {
            let mut dividend = [outer.get(term.axis).copied().unwrap_or(0), 0, 0, 0];
            if let Some(offset) = term.axis.checked_sub(outer.len()) {
                dividend[1 + offset] = 1;
            }
            (dividend, term.divisor, term.weight)
        });
        Self {
            linear: [address.linear(outer), plane, across, along],
            quotient,
            #[cfg(debug_assertions)]
            table: address.table.map(|end| end as u64),
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, point: Point) -> u64 {
        let combine = |[origin, plane, across, along]: [u64; 4]| {
            origin
                .wrapping_add(plane.wrapping_mul(point.plane))
                .wrapping_add(across.wrapping_mul(point.across))
                .wrapping_add(along.wrapping_mul(point.along))
        };
        let address = match self.quotient {
            None => combine(self.linear),
            Some((dividend, divisor, weight)) => {
                combine(self.linear).wrapping_add(weight.wrapping_mul(combine(dividend) / divisor))
            }
        };
        #[cfg(debug_assertions)]
        debug_assert!(self.table[0] <= address && address < self.table[1]);
        address
    }

    /// The addresses that lie this many bits lower.
    pub(super) fn lowered(mut self, bits: u64) -> Self {
        self.linear[0] = self.linear[0].wrapping_sub(bits);
        self
    }

    /// What a step along `across` adds, if that is always the same.
    #[inline(always)]
    pub(super) fn stride(&self) -> Option<u64> {
        self.quotient
            .is_none_or(|(dividend, ..)| dividend[2] == 0)
            .then_some(self.linear[2])
    }
}

/// The addresses of [`Lines`] within one band.
pub(super) struct BandLines {
    pub(super) band: Band,
    pub(super) reads: Vec<BandAddress>,
    pub(super) mirrored: Vec<BandAddress>,
    pub(super) settled: Option<BandAddress>,
}

impl BandLines {
    pub(super) fn new(lines: &Lines, band: Band) -> Self {
        let within = |address: &Address| BandAddress::new(address, &band.outer);
        Self {
            reads: lines.reads.iter().map(within).collect(),
            mirrored: lines.mirrored.iter().map(within).collect(),
            settled: lines.settled.as_ref().map(within),
            band,
        }
    }

    /// Whether each ray's line through `point` is `point.along` after its address in `starts`.
    pub(super) fn start_at(&self, starts: impl Iterator<Item = u64>, point: Point) -> bool {
        let lines = starts.map(|start| start + point.along);
        lines.eq(self.reads.iter().map(|read| read.at(point)))
    }
}

/// The threads of a run take turns at its visitor.
pub(crate) type Visit<'a> = &'a mut (dyn FnMut(Batch) -> Result<()> + Send);

/// Positions found in one band.
pub(crate) struct Batch<'a> {
    pub(super) axes: &'a Axes,
    pub(super) outer: &'a [u64],
    pub(super) found: &'a [Point],
    /// Room for the piles, the value and a spare.
    pub(super) slots: &'a mut [u64],
}

impl Batch<'_> {
    /// Puts the outer coordinates into their slots, and gives the slots of the other three.
    #[inline(always)]
    pub(super) fn prepare_slots(&mut self) -> [usize; 3] {
        for (&slot, &size) in self.axes.slots.iter().zip(self.outer) {
            self.slots[slot] = size;
        }
        [2, 1, 0].map(|back| self.axes.slots[self.axes.last() - back])
    }

    /// Visits each position with its Grundy value. `visit` must leave the position as it was.
    #[inline(always)]
    pub(crate) fn each(
        mut self,
        mut visit: impl FnMut(&mut [u64], u64) -> Result<()>,
    ) -> Result<()> {
        let (piles, [plane, across, along]) = (self.axes.piles, self.prepare_slots());
        for point in self.found {
            self.slots[plane] = point.plane;
            self.slots[across] = point.across;
            self.slots[along] = point.along;
            let value = self.slots[piles];
            if self.axes.goal.wants(value) {
                visit(&mut self.slots[..piles], value)?;
            }
        }
        Ok(())
    }
}
