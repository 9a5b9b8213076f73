//! Finds the P-positions that one plane has in one swath. It passes over the squares and rows that
//! are settled or blocked, and gives the rest to a kernel.

use fearless_simd::Simd;

use super::super::axes::Axes;
use super::super::band::{BandAddress, Point};
use super::pending::Pending;
use super::roles::Roles;
use super::sheets::{Sheets, Window};
use super::strikes::Strikes;
use crate::math::ones;

pub(super) struct Plane<'a, 'b> {
    pub(super) axes: &'a Axes,
    pub(super) roles: &'a Roles,
    pub(super) sheets: &'a mut Sheets,
    pub(super) strikes: Option<&'a mut Strikes<'b>>,
    pub(super) pending: Pending<'a>,
    /// The P-positions that are found are added to these.
    pub(super) found: &'a mut Vec<Point>,
    /// Whether anything needs them there. One Grundy value may need only the last plane's.
    pub(super) is_listed: bool,
    /// How many of those have their mirror images marked.
    pub(super) marked: usize,
    /// A word for each row of a square: what other planes block in it, and then its P-position.
    pub(super) bits: &'a mut [u64; 64],
    /// The first point of the swath in row 0.
    pub(super) origin: Point,
    /// The points of a row that lie beyond the box.
    pub(super) outside: u64,
    pub(super) last_row: u64,
    /// In the rows before this one, a misère game is over at the first point, which is therefore N.
    pub(super) first_playable_row: u64,
    pub(super) work: u64,
}

/// A square that may hold P-positions.
#[derive(Clone, Copy)]
pub(super) struct Square {
    /// Its first row.
    pub(super) across: usize,
    /// The rows that are left to try.
    pub(super) open: u64,
    /// The points that the straight ray blocks, or that lie outside.
    pub(super) straight: u64,
    /// Whether it is its own mirror image.
    pub(super) is_mirrored: bool,
}

impl Plane<'_, '_> {
    /// `windows` is room for where the rays that leave the plane meet its row 0.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(&mut self, simd: S, windows: &mut Vec<Window>) {
        let earlier = self.found.len();
        windows.clear();
        for ray in &self.roles.leaving {
            windows.push(self.sheets.window(ray.at(self.origin)));
        }
        if let Some(strikes) = &mut self.strikes {
            strikes.begin_plane(self.origin.plane);
        }
        match self.axes.is_pile(self.axes.last()) {
            true => self.settle_sloping(simd, windows),
            false => self.settle_level(simd, windows),
        }
        self.mark_mirror_images();
        if let Some(strikes) = &mut self.strikes {
            strikes.end_plane(&self.found[earlier..]);
        }
    }

    /// Passes `kernel` each square that the summaries leave open, until the straight ray blocks all.
    #[inline(always)]
    pub(super) fn scan(
        &mut self,
        windows: &[Window],
        [straight, diagonal]: [Option<u64>; 2],
        mirrored_square: Option<usize>,
        mut kernel: impl FnMut(&mut Self, Square),
    ) {
        let last = self.last_row as usize;
        for first in self.pending.groups() {
            let Some(more) = (last / 64).checked_sub(first) else {
                return;
            };
            let mut squares =
                self.pending.squares(first) & u64::MAX >> 63usize.saturating_sub(more);
            for window in windows {
                squares &= !self.sheets.full_squares(window, 64 * first);
            }
            if let Some(diagonal) = diagonal {
                let full = (self.sheets).full_words_down_from(diagonal - 64 * first as u64);
                squares &= !(full & full >> 1);
            }
            for square in ones(squares).map(|offset| first + offset) {
                let (across, is_mirrored) = (64 * square, mirrored_square == Some(square));
                if is_mirrored {
                    self.mark_mirror_images();
                }
                let straight =
                    straight.map_or(0, |address| self.sheets.word(address)) | self.outside;
                if straight == u64::MAX {
                    return;
                }
                self.work += 1;
                let mut open = self.pending.rows(square)
                    & u64::MAX >> 63usize.saturating_sub(last - across)
                    & !if is_mirrored { straight } else { 0 };
                for window in windows {
                    open &= !self.sheets.full_rows(window, across);
                }
                if open != 0 {
                    let square = Square {
                        across,
                        open,
                        straight,
                        is_mirrored,
                    };
                    kernel(self, square);
                }
            }
        }
    }

    /// The P-position that a kernel has left in `bits`, for a row of the square from `across`.
    #[inline(always)]
    pub(super) fn point(&self, across: usize, row: usize) -> Point {
        Point {
            plane: self.origin.plane,
            across: (across + row) as u64,
            along: self.origin.along + u64::from(self.bits[row].trailing_zeros()),
        }
    }

    /// Whether the lines through `point` are all marked, or all not. This finds each by its
    /// address, where a kernel finds it by an offset from the plane's first row.
    pub(super) fn own_lines_are(&self, marked: bool, point: Point) -> bool {
        (self.roles.own()).all(|address| self.sheets.is_set(address.at(point)) == marked)
    }

    #[inline(always)]
    pub(super) fn mark_mirror_images(&mut self) {
        if self.marked < self.found.len() {
            for &address in &self.roles.mirrored {
                self.sheets.set_all(address, &self.found[self.marked..]);
            }
            self.marked = self.found.len();
        }
    }

    /// The plain kernel, which serves any moves: row by row, marking each P-position at once.
    pub(super) fn settle_with_care(&mut self, square: Square) {
        let roles = self.roles;
        self.mark_mirror_images();
        for offset in ones(square.open) {
            let row = Point {
                across: (square.across + offset) as u64,
                ..self.origin
            };
            let is_settled = |ray: BandAddress| self.sheets.word(ray.at(row)) >> offset & 1 == 1;
            if square.is_mirrored && roles.straight.is_some_and(is_settled) {
                continue;
            }
            let has_ended = row.across < self.first_playable_row;
            let mut union = self.bits[offset] | self.outside | u64::from(has_ended);
            for ray in &roles.within {
                union |= self.sheets.bits_from(ray.at(row));
            }
            if let Some(strikes) = &self.strikes {
                union |= strikes.square(square.across)[offset];
            }
            if union == u64::MAX {
                continue;
            }
            let point = Point {
                along: row.along + u64::from(union.trailing_ones()),
                ..row
            };
            debug_assert!(self.own_lines_are(false, point));
            for address in roles.own().chain(&roles.mirrored) {
                self.sheets.set(address.at(point));
            }
            if let Some(strikes) = &mut self.strikes {
                strikes.add_within(&[point]);
            }
            self.pending.remove(square.across / 64, 1 << offset);
            self.found.push(point);
        }
        self.marked = self.found.len();
    }
}
