//! Settles the squares of one plane and one slab: 64 points of each row, for all of its rows.

use std::ops::RangeInclusive;

use fearless_simd::{prelude::*, u64x4};

use super::super::axes::Axes;
use super::super::band::Point;
use super::roles::Roles;
use super::sheets::{Sheets, Window};
use crate::math::ones;

/// In a square that is its own mirror image, the points of each row that are not visited.
static BELOW_DIAGONAL: [u64; 64] = {
    let (mut rows, mut row) = ([0; 64], 0);
    while row < 64 {
        rows[row] = (1 << row) - 1;
        row += 1;
    }
    rows
};

pub(super) struct Plane<'a> {
    pub(super) axes: &'a Axes,
    pub(super) roles: &'a Roles,
    pub(super) sheets: &'a mut Sheets,
    /// Room for where the rays that leave the plane meet its row 0.
    pub(super) windows: &'a mut Vec<Window>,
    /// The P-positions that are found are added to these.
    pub(super) found: &'a mut Vec<Point>,
    /// The first point of the slab in row 0.
    pub(super) origin: Point,
    /// In misère play, tells whether the game has ended at the first point of a row.
    pub(super) has_ended: Option<&'a mut dyn FnMut(Point) -> bool>,
}

/// What the straight and the diagonal ray block in a square.
#[derive(Clone, Copy)]
struct Blocked {
    straight: u64,
    /// Row i of the square meets bits 64 - i and up.
    diagonal: u128,
}

impl Plane<'_> {
    /// Settles these rows, and gives a count of the work.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(&mut self, simd: S, rows: RangeInclusive<u64>) -> u64 {
        let (axes, roles, origin) = (self.axes, self.roles, self.origin);
        let (first, last) = (*rows.start(), *rows.end());
        let outside = !0 << 1 << (axes.bounds[axes.last()] - origin.along).min(63);
        let straight = roles.straight.map(|ray| ray.at(origin));
        let (settled, diagonal) = (
            roles.settled.at(origin),
            roles.diagonal.map(|ray| ray.at(origin)),
        );
        let is_plain = self.has_ended.is_none()
            && roles.within.len() == straight.iter().chain(&diagonal).count();
        let (mut marked, mut work) = (self.found.len(), 1);
        let mut unions = [[0; 4]; 16];
        self.windows.clear();
        for ray in &roles.leaving {
            self.windows.push(self.sheets.window(ray.at(origin)));
        }
        'plane: for group in (first & !63..=last).step_by(64 * 64) {
            let mut closed = self.sheets.full_words_from(settled + group);
            if let Some(diagonal) = diagonal {
                let full = self.sheets.full_words_down_from(diagonal - group);
                closed |= full & full >> 1;
            }
            let squares = !closed & u64::MAX >> 63u64.saturating_sub((last - group) / 64);
            for across in ones(squares).map(|square| group + 64 * square as u64) {
                let straight_bits =
                    straight.map_or(0, |address| self.sheets.word(address)) | outside;
                if straight_bits == u64::MAX {
                    break 'plane;
                }
                work += 1;
                let corner = Point { across, ..origin };
                let is_mirrored = axes.follows(axes.last()) && across == origin.along;
                if is_mirrored {
                    marked = self.mark_from(marked);
                }
                let open = !self.sheets.word(settled + across)
                    & u64::MAX << first.saturating_sub(across)
                    & u64::MAX >> 63u64.saturating_sub(last - across);
                let open = self.windows.iter().fold(open, |open, window| {
                    open & !self.sheets.full_rows(window, across as usize)
                });
                if open == 0 {
                    continue;
                }
                let diagonal = diagonal.map(|address| address - across);
                let blocked = Blocked {
                    straight: straight_bits,
                    diagonal: diagonal.map_or(0, |address| {
                        u128::from(self.sheets.word(address)) << 64
                            | u128::from(self.sheets.word(address - 64))
                    }),
                };
                let open = open
                    & !read(
                        simd,
                        self.sheets,
                        self.windows,
                        across as usize,
                        is_mirrored,
                        blocked,
                        &mut unions,
                    );
                work += 4 * roles.leaving.len() as u64 + u64::from(open.count_ones());
                if open == 0 {
                    continue;
                }
                if !is_plain {
                    self.settle_with_care(corner, open, outside, unions.as_flattened());
                    marked = self.found.len();
                    continue;
                }
                let rays = (straight.is_some(), diagonal.is_some());
                let (taken, now) = match is_mirrored {
                    true => take::<true>(open, blocked, rays, &mut unions),
                    false => take::<false>(open, blocked, rays, &mut unions),
                };
                self.sheets.add(settled + across, taken);
                if let Some(address) = straight {
                    self.sheets.add(address, now.straight & !outside);
                }
                if let Some(address) = diagonal {
                    self.sheets.add(address, (now.diagonal >> 64) as u64);
                    self.sheets.add(address - 64, now.diagonal as u64);
                }
                for row in ones(taken) {
                    let bit = unions.as_flattened()[row].trailing_zeros();
                    for window in self.windows.iter() {
                        self.sheets.set_within(window, across as usize + row, bit);
                    }
                    self.found.push(Point {
                        lane: origin.lane,
                        across: across + row as u64,
                        along: origin.along + u64::from(bit),
                    });
                }
            }
        }
        self.mark_from(marked);
        work
    }

    /// Marks the mirror images of the P-positions from this one on, and gives the number of all.
    #[inline(always)]
    fn mark_from(&mut self, first: usize) -> usize {
        for &address in self
            .roles
            .mirrored
            .iter()
            .filter(|_| first < self.found.len())
        {
            self.sheets.set_all(address, &self.found[first..]);
        }
        self.found.len()
    }

    /// Row by row, marking each P-position at once. This serves any rays.
    #[inline(always)]
    fn settle_with_care(&mut self, corner: Point, open: u64, outside: u64, unions: &[u64]) {
        let roles = self.roles;
        for offset in ones(open) {
            let row = Point {
                across: corner.across + offset as u64,
                ..corner
            };
            let settled = roles.settled.at(row);
            if self.sheets.word(settled) >> offset & 1 == 1 {
                continue;
            }
            let mut union = unions[offset] | outside;
            for ray in &roles.within {
                union |= self.sheets.bits_from(ray.at(row));
            }
            if let Some(has_ended) = &mut self.has_ended {
                union |= u64::from(has_ended(row));
            }
            if union != u64::MAX {
                let point = Point {
                    along: row.along + u64::from(union.trailing_ones()),
                    ..row
                };

                for address in roles.all() {
                    self.sheets.set(address.at(point));
                }
                self.found.push(point);
            }
        }
    }
}

/// Fills `unions` with what the `rays` block in each row of the square at `corner`. Gives the rows
/// that are wholly blocked, by those or already within the plane.
#[inline(always)]
fn read<S: Simd>(
    simd: S,
    sheets: &Sheets,
    windows: &[Window],
    across: usize,
    is_mirrored: bool,
    blocked: Blocked,
    unions: &mut [[u64; 4]; 16],
) -> u64 {
    let load = |quad: &[u64; 4]| u64x4::load_array_ref(simd, quad);
    for (half, unions) in unions.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut union = [u64x4::splat(simd, 0); 8];
        if is_mirrored {
            (0..8).for_each(
                #[inline(always)]
                |quad| union[quad] = load(&BELOW_DIAGONAL.as_chunks().0[8 * half + quad]),
            );
        }
        for window in windows {
            let (low, shift) = (
                sheets.half_square(window.low + across + 32 * half),
                window.shift,
            );
            if shift == 0 {
                (0..8).for_each(
                    #[inline(always)]
                    |quad| union[quad] |= load(&low[quad]),
                );
            } else {
                let high = sheets.half_square(window.high + across + 32 * half);
                (0..8).for_each(
                    #[inline(always)]
                    |quad| {
                        union[quad] |= load(&low[quad]) >> shift | load(&high[quad]) << (64 - shift)
                    },
                );
            }
        }
        (0..8).for_each(
            #[inline(always)]
            |quad| union[quad].store_array(&mut unions[quad]),
        );
    }
    let splat = |word: u64| u64x4::splat(simd, word);
    let first: [u128; 4] = std::array::from_fn(|row| blocked.diagonal << row);
    let (mut high, mut low) = (
        load(&first.map(|bits| (bits >> 64) as u64)),
        load(&first.map(|bits| bits as u64)),
    );
    let mut full = 0;
    for (quad, union) in unions.iter().enumerate() {
        let union = load(union) | high | splat(blocked.straight);
        full |= union.simd_eq(splat(u64::MAX)).to_bitmask() << (4 * quad);
        (high, low) = (high << 4 | low >> 60, low << 4);
    }
    full
}

/// Gives the rows among `open` that have a P-position in the square, whose bit takes the place
/// of the row's union. Which rows do cannot be foreseen, so nothing here branches on it.
#[inline(always)]
fn take<const IS_MIRRORED: bool>(
    mut open: u64,
    mut blocked: Blocked,
    (has_straight, has_diagonal): (bool, bool),
    unions: &mut [[u64; 4]; 16],
) -> (u64, Blocked) {
    let [straight, diagonal] =
        [has_straight, has_diagonal].map(|has| 0u64.wrapping_sub(has.into()));
    let (unions, mut taken) = (unions.as_flattened_mut(), 0);
    while open != 0 {
        let row = open.trailing_zeros() as usize % 64;
        open &= open - 1;
        let union = unions[row] | blocked.straight | (blocked.diagonal << row >> 64) as u64;
        let bit = union.wrapping_add(1) & !union;
        blocked.straight |= bit & straight;
        blocked.diagonal |= u128::from(bit & diagonal) << 64 >> row;
        unions[row] = bit;
        if IS_MIRRORED {
            open &= !bit;
        }
        taken |= u64::from(bit != 0) << row;
    }
    (taken, blocked)
}
