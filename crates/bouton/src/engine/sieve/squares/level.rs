//! The kernel for Grundy values, where every line is level and so has one whole word.
//!
//! Few rows of a square are open here, and most of those take a value. So each is read, settled and
//! marked in one go.

use std::cell::Cell;
use std::hint::select_unpredictable;

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::plane::{Plane, Square};
use super::sheets::Window;
use super::strikes::{ShortStep, strike_within};
use crate::math::ones;

/// The words of one ray in the 64 rows of a square. Rays that are mirror images can share words.
type Column<'a> = &'a [Cell<u64>; 64];

impl Plane<'_, '_> {
    #[inline(always)]
    pub(super) fn settle_level<S: Simd>(&mut self, simd: S, windows: &[Window]) {
        // With the number of rays known, the loops over them are unrolled.
        match *windows {
            [a, b] => self.settle_among(simd, [a, b]),
            [a, b, c] => self.settle_among(simd, [a, b, c]),
            [a, b, c, d] => self.settle_among(simd, [a, b, c, d]),
            [a, b, c, d, e, f] => self.settle_among(simd, [a, b, c, d, e, f]),
            _ => self.settle_among(simd, windows),
        }
    }

    /// A function of its own has all the registers for its loops.
    #[inline(never)]
    fn settle_among<S: Simd>(&mut self, simd: S, windows: impl Windows) {
        simd.vectorize(
            #[inline(always)]
            || {
                let straight = self.roles.straight.map(|ray| ray.at(self.origin));
                let straight = straight.expect("values go by squares only with a straight ray");
                self.scan(
                    windows.as_ref(),
                    [Some(straight), None],
                    None,
                    #[inline(always)]
                    |plane, square| plane.settle_level_square(&windows, straight, square),
                );
            },
        );
    }

    #[inline(always)]
    fn settle_level_square(&mut self, windows: &impl Windows, straight: u64, square: Square) {
        let (across, before) = (square.across, self.found.len());
        self.work += u64::from(square.open.count_ones());
        if (across as u64) < self.first_playable_row {
            for row in ones(square.open) {
                let words = windows
                    .as_ref()
                    .iter()
                    .map(|window| self.sheets.word_at(window.low + across + row));
                self.bits[row] = words.fold(0, |union, word| union | word);
            }
            return self.settle_with_care(square);
        }
        let columns = windows.columns(self.sheets.cells(), across);
        let taken = match &mut self.strikes {
            None => take(columns.as_ref(), square, self.outside, None, self.bits),
            Some(strikes) => take(
                columns.as_ref(),
                square,
                self.outside,
                Some(strikes.square_mut(across)),
                self.bits,
            ),
        };
        drop(columns);
        if self.is_listed {
            for row in ones(taken.rows) {
                self.found.push(self.point(across, row));
            }
        }
        self.pending.remove(across / 64, taken.rows);
        self.sheets.add(straight, taken.straight & !self.outside);
        for window in windows.as_ref() {
            self.sheets.note_use(window, across);
        }
        for row in ones(taken.filling_rows) {
            for window in windows.as_ref() {
                self.sheets.add_at(window.low + across + row, 0);
            }
        }
        debug_assert!(
            ones(taken.rows).all(|row| self.own_lines_are(true, self.point(across, row)))
        );
        if let Some(strikes) = &mut self.strikes {
            strikes.add_within(&self.found[before..]);
        }
    }
}

/// An array of windows, or any number of them.
trait Windows: AsRef<[Window]> {
    type Columns<'a>: AsRef<[Column<'a>]>;

    fn columns<'a>(&self, words: &'a [Cell<u64>], across: usize) -> Self::Columns<'a>;
}

impl<const RAYS: usize> Windows for [Window; RAYS] {
    type Columns<'a> = [Column<'a>; RAYS];

    #[inline(always)]
    fn columns<'a>(&self, words: &'a [Cell<u64>], across: usize) -> Self::Columns<'a> {
        let mut columns = [column(words, 0); RAYS];
        for ray in 0..RAYS {
            columns[ray] = column(words, self[ray].low + across);
        }
        columns
    }
}

impl Windows for &[Window] {
    type Columns<'a> = SmallVec<[Column<'a>; 16]>;

    #[inline(always)]
    fn columns<'a>(&self, words: &'a [Cell<u64>], across: usize) -> Self::Columns<'a> {
        (self.iter())
            .map(|window| column(words, window.low + across))
            .collect()
    }
}

#[inline(always)]
fn column(words: &[Cell<u64>], first: usize) -> Column<'_> {
    &words[first..][..64].as_chunks().0[0]
}

/// What became of a square.
struct Taken {
    /// The rows that took a value, and those that may have filled a line with it.
    rows: u64,
    filling_rows: u64,
    straight: u64,
}

/// Puts each row's value into `bits`. Whether a row takes a value cannot be foreseen, so nothing here branches on it.
#[inline(always)]
fn take(
    columns: &[Column],
    square: Square,
    outside: u64,
    mut steps: Option<(&mut [u64; 64], &[ShortStep])>,
    bits: &mut [u64; 64],
) -> Taken {
    let (mut open, mut straight) = (square.open, square.straight);
    let (mut rows, mut filling_rows) = (0, 0);
    while open != 0 {
        let (row, this_row) = (
            open.trailing_zeros() as usize % 64,
            open & open.wrapping_neg(),
        );
        open &= open - 1;
        let lines = columns.iter().map(|column| &column[row]);
        let struck = steps.as_ref().map_or(0, |(struck, _)| struck[row]);
        let union = lines.clone().fold(struck, |union, line| union | line.get()) | straight;
        let bit = union.wrapping_add(1) & !union;
        straight |= bit;
        let mut fullest = 0;
        // With the values beyond the box, a line of the last swath can become full too.
        let marks = bit | outside;
        for line in lines {
            line.set(line.get() | marks);
            fullest = fullest.max(line.get());
        }
        if let Some((struck, steps)) = &mut steps {
            strike_within(struck, steps, row, bit);
        }
        bits[row] = bit;
        rows |= select_unpredictable(bit != 0, this_row, 0);
        filling_rows |= select_unpredictable(fullest == u64::MAX, this_row, 0);
    }
    Taken {
        rows,
        filling_rows,
        straight,
    }
}
