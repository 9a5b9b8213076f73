//! Finds the P-positions that one plane has in one swath, square by square.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use super::super::axes::Axes;
use super::super::band::Point;
use super::roles::Roles;
use super::sheets::{Sheets, Window};
use super::square::{Blocked, read, take};
use crate::math::ones;

pub(super) struct Plane<'a> {
    pub(super) axes: &'a Axes,
    pub(super) roles: &'a Roles,
    pub(super) sheets: &'a mut Sheets,
    /// Room for where the rays that leave the plane meet its row 0.
    pub(super) windows: &'a mut Vec<Window>,
    /// The P-positions that are found are added to these.
    pub(super) found: &'a mut Vec<Point>,
    /// The first point of the swath in row 0.
    pub(super) origin: Point,
    /// In misère play, tells whether the game has ended at the first point of a row.
    pub(super) has_ended: Option<&'a mut dyn FnMut(Point) -> bool>,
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
        // A square reads and marks these lines as whole words.
        debug_assert!(
            [Some(settled), straight, diagonal]
                .iter()
                .flatten()
                .all(|address| address.is_multiple_of(64))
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
                let point = |row: usize| Point {
                    plane: origin.plane,
                    across: across + row as u64,
                    along: origin.along + u64::from(unions.as_flattened()[row].trailing_zeros()),
                };
                debug_assert!(ones(taken).all(|row| self.own_lines_are(false, point(row))));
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
                    debug_assert!(self.own_lines_are(true, point(row)));
                    self.found.push(point(row));
                }
            }
        }
        self.mark_from(marked);
        work
    }

    /// Whether the lines through `point` are all marked, or all not. This finds each by its
    /// address, where a square finds it by an offset from the plane's first row.
    fn own_lines_are(&self, marked: bool, point: Point) -> bool {
        (self.roles.own()).all(|address| self.sheets.is_set(address.at(point)) == marked)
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
                debug_assert!(self.own_lines_are(false, point));
                for address in roles.all() {
                    self.sheets.set(address.at(point));
                }
                self.found.push(point);
            }
        }
    }
}
