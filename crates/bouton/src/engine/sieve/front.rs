//! One anti-diagonal of rows, and the scan that finds each row's first open point.
//!
//! No move joins two rows of an anti-diagonal, so each stage runs over all of them without a
//! branch that depends on the data, and their cache misses overlap.

use std::ops::Range;

use fearless_simd::Simd;

use super::bit_rows::{BitRows, WINDOW, blocked, first_open};
use super::lines::Address;

/// The most rows on an anti-diagonal. More would not stay in the first-level cache.
pub(super) const LANES: usize = 64;

/// A point of the anti-diagonal: its row, and its coordinate along the row.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub(super) lane: usize,
    pub(super) along: u64,
}

/// A list of up to one cursor per lane.
pub(super) struct Cursors {
    items: [Cursor; LANES],
    pub(super) len: usize,
}

impl Cursors {
    pub(super) fn new() -> Self {
        Self {
            items: [Cursor::default(); LANES],
            len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, keep: bool, cursor: Cursor) {
        self.items[self.len % LANES] = cursor;
        self.len += usize::from(keep);
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Cursor] {
        &self.items[..self.len]
    }

    /// Keeps the cursors for which `advance` gives true.
    #[inline(always)]
    pub(super) fn retain_from(
        &mut self,
        from: usize,
        mut advance: impl FnMut(&mut Cursor) -> bool,
    ) {
        let mut kept = from;
        for place in from..self.len {
            let mut cursor = self.items[place % LANES];
            let keep = advance(&mut cursor);
            self.items[kept % LANES] = cursor;
            kept += usize::from(keep);
        }
        self.len = kept;
    }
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
    /// The last point of each lane's row.
    pub(super) limits: [u64; LANES],
    /// Rows that are still being searched, each at its first point that may be open.
    pub(super) searching: Cursors,
    /// Points whose lines are all open.
    pub(super) open: Cursors,
}

impl Front {
    pub(super) fn new(rays: usize) -> Self {
        Self {
            starts: vec![[0; LANES]; rays],
            limits: [0; LANES],
            searching: Cursors::new(),
            open: Cursors::new(),
        }
    }

    #[inline(always)]
    pub(super) fn locate(&mut self, reads: &[BandAddress], diagonal: u64, lanes: Range<usize>) {
        for (starts, &read) in self.starts.iter_mut().zip(reads) {
            for (start, lane) in starts[lanes.clone()].iter_mut().zip(lanes.clone()) {
                *start = read.at(diagonal, Cursor { lane, along: 0 });
            }
        }
    }

    /// Takes every row that is being searched one round further: through each level of summaries,
    /// and then through a stretch of bits. Returns the number of windows read.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, rows: &BitRows) -> u64 {
        let Self {
            starts,
            limits,
            searching,
            open,
        } = self;
        let starts = &starts[..];
        let mut windows = 0;
        for (level, bytes) in rows.levels().iter().enumerate().rev() {
            let (bytes, scale) = (&bytes[..], 6 * level as u32);
            windows += searching.len;
            match (level, rows.is_aligned()) {
                (0, true) => searching.retain_from(
                    0,
                    #[inline(always)]
                    |cursor| {
                        let lane = cursor.lane % LANES;
                        let end = cursor.along / 8 * 8 + WINDOW;
                        cursor.along = first_open(
                            simd,
                            bytes,
                            starts.iter().map(|row| row[lane]),
                            cursor.along,
                        );
                        let within = cursor.along <= limits[lane];
                        open.push_if(within & (cursor.along < end), *cursor);
                        within & (cursor.along == end)
                    },
                ),
                (0, false) => searching.retain_from(
                    0,
                    #[inline(always)]
                    |cursor| {
                        let lane = cursor.lane % LANES;
                        let passed = blocked::<S, 2>(
                            simd,
                            bytes,
                            starts.iter().map(|row| row[lane] + cursor.along),
                        );
                        cursor.along += passed;
                        let within = cursor.along <= limits[lane];
                        open.push_if(within & (passed < 2 * WINDOW), *cursor);
                        within & (passed == 2 * WINDOW)
                    },
                ),
                (_, true) => searching.retain_from(
                    0,
                    #[inline(always)]
                    |cursor| {
                        let lane = cursor.lane % LANES;
                        let word = first_open(
                            simd,
                            bytes,
                            starts.iter().map(|row| row[lane] / 64),
                            cursor.along / 64,
                        );
                        cursor.along = cursor.along.max(64 * word);
                        cursor.along <= limits[lane]
                    },
                ),
                (_, false) => searching.retain_from(
                    0,
                    #[inline(always)]
                    |cursor| {
                        let lane = cursor.lane % LANES;
                        let addresses =
                            starts.iter().map(|row| (row[lane] + cursor.along) >> scale);
                        cursor.along += blocked::<S, 1>(simd, bytes, addresses) << scale;
                        cursor.along <= limits[lane]
                    },
                ),
            }
        }
        (windows * starts.len().max(1)) as u64
    }
}
