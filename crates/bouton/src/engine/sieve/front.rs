//! One anti-diagonal of rows, and the scan that finds each row's first open point.
//!
//! No move joins two rows of an anti-diagonal, so each stage runs over all of them without a
//! branch that depends on the data, and their cache misses overlap.

use std::ops::Range;

use fearless_simd::Simd;

use super::bit_rows::{BitRows, WINDOW, blocked, first_open};
use super::lines::Address;
use crate::math::ones;

/// The most rows on an anti-diagonal: a set of them is a word.
pub(super) const LANES: usize = 64;

/// A point of the anti-diagonal: its row, and its coordinate along the row.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub(super) lane: usize,
    pub(super) along: u64,
}

/// An [`Address`] on one band: the axes before the last three are fixed, the next is
/// `first + lane`, and the one after is `diagonal - lane`.
#[derive(Clone, Copy)]
pub(super) struct BandAddress {
    origin: u64,
    per_diagonal: u64,
    per_lane: u64,
    per_along: u64,
    /// The dividend as origin and factors, in the order above; then the divisor and the weight.
    quotient: Option<([u64; 4], u64, u64)>,
}

impl BandAddress {
    /// `corner` ends with the first lane's coordinate.
    pub(super) fn new(address: &Address, corner: &[u64]) -> Self {
        let lane_axis = corner.len() - 1;
        let [lane, across, along] = [0, 1, 2].map(|offset| address.weights[lane_axis + offset]);
        let quotient = address.quotient.map(|term| {
            let dividend = match term.axis.checked_sub(lane_axis) {
                None => [corner[term.axis], 0, 0, 0],
                Some(0) => [corner[lane_axis], 0, 1, 0],
                Some(1) => [0, 1, u64::MAX, 0],
                Some(_) => [0, 0, 0, 1],
            };
            (dividend, term.divisor, term.weight)
        });
        Self {
            origin: address.linear(corner),
            per_diagonal: across,
            per_lane: lane.wrapping_sub(across),
            per_along: along,
            quotient,
        }
    }

    /// The address at which the row of each lane from `first` starts.
    #[inline(always)]
    fn fill(&self, diagonal: u64, first: usize, starts: &mut [u64]) {
        let start = |lane: usize| self.at(diagonal, Cursor { lane, along: 0 });
        if self.quotient.is_some() {
            return starts
                .iter_mut()
                .zip(first..)
                .for_each(|(slot, lane)| *slot = start(lane));
        }
        let mut address = start(first);
        for slot in starts {
            *slot = address;
            address = address.wrapping_add(self.per_lane);
        }
    }

    /// Sets the bit of each point.
    #[inline(always)]
    pub(super) fn mark(&self, diagonal: u64, points: &[Cursor], rows: &mut BitRows) {
        if self.quotient.is_some() {
            return rows.set_all(points, |cursor| self.at(diagonal, cursor));
        }
        let linear = Self {
            quotient: None,
            ..*self
        };
        rows.set_all(points, |cursor| linear.at(diagonal, cursor));
    }

    #[inline(always)]
    pub(super) fn at(&self, diagonal: u64, cursor: Cursor) -> u64 {
        let combine = |[origin, per_diagonal, per_lane, per_along]: [u64; 4]| {
            origin
                .wrapping_add(per_diagonal.wrapping_mul(diagonal))
                .wrapping_add(per_lane.wrapping_mul(cursor.lane as u64))
                .wrapping_add(per_along.wrapping_mul(cursor.along))
        };
        let linear = combine([
            self.origin,
            self.per_diagonal,
            self.per_lane,
            self.per_along,
        ]);
        match self.quotient {
            None => linear,
            Some((dividend, divisor, weight)) => {
                linear.wrapping_add(weight.wrapping_mul(combine(dividend) / divisor))
            }
        }
    }
}

pub(super) struct Front {
    /// For each ray, the address at which each lane's row starts.
    pub(super) starts: Vec<[u64; LANES]>,
    /// For each lane, the first point of its row that may be open.
    pub(super) along: [u64; LANES],
    /// The last point of each lane's row.
    pub(super) limits: [u64; LANES],
}

impl Front {
    pub(super) fn new(rays: usize) -> Self {
        Self {
            starts: vec![[0; LANES]; rays],
            along: [0; LANES],
            limits: [0; LANES],
        }
    }

    #[inline(always)]
    pub(super) fn cursor(&self, lane: usize) -> Cursor {
        Cursor {
            lane,
            along: self.along[lane],
        }
    }

    #[inline(always)]
    pub(super) fn locate(&mut self, reads: &[BandAddress], diagonal: u64, lanes: Range<usize>) {
        for (starts, &read) in self.starts.iter_mut().zip(reads) {
            read.fill(diagonal, lanes.start, &mut starts[lanes.clone()]);
        }
    }

    /// Takes the `searching` lanes one round further: through each level of summaries, and then
    /// through a stretch of bits. Leaves those that must go on, and returns those that have
    /// reached a point whose lines are all open.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, rows: &BitRows, searching: &mut u64) -> u64 {
        // With the number of rays known, the loop over them is unrolled.
        match self.starts.len() {
            2 => self.advance_on::<S, 2>(simd, rows, searching),
            3 => self.advance_on::<S, 3>(simd, rows, searching),
            4 => self.advance_on::<S, 4>(simd, rows, searching),
            5 => self.advance_on::<S, 5>(simd, rows, searching),
            6 => self.advance_on::<S, 6>(simd, rows, searching),
            _ => self.advance_on::<S, 0>(simd, rows, searching),
        }
    }

    #[inline(always)]
    fn advance_on<S: Simd, const RAYS: usize>(
        &mut self,
        simd: S,
        rows: &BitRows,
        searching: &mut u64,
    ) -> u64 {
        let Self {
            starts,
            along,
            limits,
        } = self;
        let starts = if RAYS == 0 {
            &starts[..]
        } else {
            &starts[..RAYS]
        };
        let mut open = 0;
        for (level, bytes) in rows.levels().iter().enumerate().rev() {
            let (bytes, scale) = (&bytes[..], 6 * level as u32);
            let (lanes, mut within) = (ones(*searching), 0);
            match (level, rows.is_aligned()) {
                (0, true) => {
                    for lane in lanes {
                        let end = along[lane] / 8 * 8 + WINDOW;
                        along[lane] = first_open(
                            simd,
                            bytes,
                            starts.iter().map(|row| row[lane]),
                            along[lane],
                        );
                        open |= u64::from(along[lane] < end) << lane;
                        within |= u64::from(along[lane] <= limits[lane]) << lane;
                    }
                }
                (0, false) => {
                    for lane in lanes {
                        let passed = blocked::<S, 2>(
                            simd,
                            bytes,
                            starts.iter().map(|row| row[lane] + along[lane]),
                        );
                        along[lane] += passed;
                        open |= u64::from(passed < 2 * WINDOW) << lane;
                        within |= u64::from(along[lane] <= limits[lane]) << lane;
                    }
                }
                (_, true) => {
                    for lane in lanes {
                        let word = first_open(
                            simd,
                            bytes,
                            starts.iter().map(|row| row[lane] / 64),
                            along[lane] / 64,
                        );
                        along[lane] = along[lane].max(64 * word);
                        within |= u64::from(along[lane] <= limits[lane]) << lane;
                    }
                }
                (_, false) => {
                    for lane in lanes {
                        let addresses = starts.iter().map(|row| (row[lane] + along[lane]) >> scale);
                        along[lane] += blocked::<S, 1>(simd, bytes, addresses) << scale;
                        within |= u64::from(along[lane] <= limits[lane]) << lane;
                    }
                }
            }
            *searching = within;
        }
        open &= *searching;
        *searching ^= open;
        open
    }
}
