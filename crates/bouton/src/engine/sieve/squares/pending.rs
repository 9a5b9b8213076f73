//! The rows of a band that have no P-position yet, as a bit each.
//!
//! A word holds the 64 rows of one square. A group is 64 squares, and has a word that says which of
//! them still have such a row. A plane also counts the empty groups at its start, to skip them.
//!
//! Neighbouring planes need the same squares, so their words are interleaved. Three planes p, q and r
//! with the rows 0 to 100 lie like this:
//!
//! ```text
//!   word    0  1  2        3  4  5      6  7  8      9 10 11
//!   plane   p  q  r        p  q  r      p  q  r      p  q  r
//!           empty groups   group 0      square 0     square 1
//! ```

use std::ops::Range;

use super::super::axes::Axes;
use super::super::band::Band;

pub(super) struct PendingBand {
    words: Vec<u64>,
    planes: usize,
    squares: Range<usize>,
}

/// One plane of a [`PendingBand`]. Square s has the rows from 64 s.
pub(super) struct Pending<'a> {
    words: &'a mut [u64],
    stride: usize,
    first_square: usize,
    groups: usize,
}

impl PendingBand {
    /// The words that a plane of this many squares takes.
    pub(super) fn plane_words(squares: usize) -> usize {
        1 + squares.div_ceil(64) + squares
    }

    /// All the rows of `band`.
    pub(super) fn new(axes: &Axes, band: &Band) -> Self {
        let (first, end) = (band.across.start as usize, band.across.end as usize);
        let squares = first / 64..end.max(first).div_ceil(64);
        let planes = (band.planes.end - band.planes.start) as usize;
        let mut all = Self {
            words: vec![0; planes * Self::plane_words(squares.len())],
            planes,
            squares,
        };
        for (place, plane) in band.planes.clone().enumerate() {
            (all.plane(place)).fill(axes.least(axes.last() - 1, plane) as usize..end);
        }
        all
    }

    /// The plane at this place in the band.
    #[inline(always)]
    pub(super) fn plane(&mut self, place: usize) -> Pending<'_> {
        debug_assert!(place < self.planes);
        Pending {
            words: &mut self.words[place..],
            stride: self.planes,
            first_square: self.squares.start,
            groups: self.squares.len().div_ceil(64),
        }
    }

    pub(super) fn is_empty(&mut self) -> bool {
        (0..self.planes).all(|place| self.plane(place).is_empty())
    }
}

impl Pending<'_> {
    fn fill(&mut self, rows: Range<usize>) {
        for square in (rows.start / 64..rows.end.div_ceil(64)).filter(|_| !rows.is_empty()) {
            let (group, bit) = self.flag(square);
            self.words[group] |= bit;
            self.words[self.place(square)] = u64::MAX << rows.start.saturating_sub(64 * square)
                & u64::MAX >> (64 * square + 64).saturating_sub(rows.end);
        }
        self.skip_empty_groups();
    }

    #[inline(always)]
    fn place(&self, square: usize) -> usize {
        (1 + self.groups + (square - self.first_square)) * self.stride
    }

    /// The place of a square's group, and its bit there.
    #[inline(always)]
    fn flag(&self, square: usize) -> (usize, u64) {
        let offset = square - self.first_square;
        ((1 + offset / 64) * self.stride, 1 << (offset % 64))
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.words[0] as usize == self.groups
    }

    /// The first square of each group, from the first that is not empty.
    #[inline(always)]
    pub(super) fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        let first = self.first_square;
        (self.words[0] as usize..self.groups).map(move |group| first + 64 * group)
    }

    /// The squares that have pending rows, in the group that begins with this one.
    #[inline(always)]
    pub(super) fn squares(&self, first: usize) -> u64 {
        self.words[self.flag(first).0]
    }

    pub(super) fn has_square(&self, square: usize) -> bool {
        square >= self.first_square && self.place(square) < self.words.len()
    }

    #[inline(always)]
    pub(super) fn rows(&self, square: usize) -> u64 {
        self.words[self.place(square)]
    }

    /// The `rows` need not be pending.
    #[inline(always)]
    pub(super) fn remove(&mut self, square: usize, rows: u64) {
        self.words[self.place(square)] &= !rows;
        if self.rows(square) == 0 {
            let (group, bit) = self.flag(square);
            self.words[group] &= !bit;
            self.skip_empty_groups();
        }
    }

    #[inline(always)]
    fn skip_empty_groups(&mut self) {
        while !self.is_empty() && self.words[(1 + self.words[0] as usize) * self.stride] == 0 {
            self.words[0] += 1;
        }
    }
}
