//! The bits of the lines, laid out so that the 64 words which a square needs lie side by side.
//!
//! The tables of all the rays are stacked as rows of bits. An address is its row times 2^32, plus
//! its bit in that row. Sheet s holds word s of every row, and the sheets follow each other in
//! memory. With 200 rows in a sheet, the words have these places:
//!
//! ```text
//!              sheet 0    sheet 1    sheet 2    sheet 3
//!       bits   0..64      64..128    128..192   192..256
//!   row 0          0        200        400        600
//!       1          1        201        401        601
//!       ...
//!       5          5        205        405        605
//! ```
//!
//! So the address 5 * 2^32 + 130 is bit 2 of word 405. The window of 64 bits from there is the top
//! 62 bits of word 405 and the low 2 bits of word 605. A square reads that window in 64 rows, which
//! is the words 405..469 and 605..669.
//!
//! A level line, whose ray spares the last axis, stays within its swath. So these have one word each,
//! which every swath uses afresh. Their rows come first, and belong to sheet 0 alone.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::super::band::{BandAddress, Point};
use super::super::lines::Lines;
use crate::math::window;

/// Squares at the edge of the box reach this many rows past the last.
const SLACK: u128 = 136;

pub(super) struct Sheets {
    words: Vec<u64>,
    /// The words of the level lines, and those of one sheet after them.
    level: usize,
    height: usize,
    /// The runs of 64 level words that may not be empty, as flags and as a list.
    is_used: Vec<bool>,
    used: Vec<usize>,
    has_summaries: bool,
    /// Which words are full, in their own order. From bit `pairs` on, which are full together with
    /// the next word of their row.
    full: Vec<u64>,
    pairs: usize,
    /// Bit j says that words j and j + 1 of `full` are full, and so any 64 flags from word j.
    summary: Vec<u64>,
    /// Which words of the sheets are full, row by row, with `width` bits for each.
    full_by_row: Vec<u64>,
    width: usize,
}

/// 64 bits of a row: the places of their one or two words, and their first bit.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) low: usize,
    pub(super) high: usize,
    pub(super) shift: u32,
    /// The bit that says whether those words are full.
    flag: usize,
}

impl Sheets {
    /// The level words, and the height and number of the sheets. An odd number of cache lines in a
    /// sheet spreads the words of a row over the whole cache.
    fn shape(lines: &Lines) -> [u128; 3] {
        let (level, all) = (lines.level_bits >> 32, lines.bits >> 32);
        let height = (((all - level + SLACK) / 8) | 1) * 8;
        [level, height, lines.longest_row / 64 + 3]
    }

    pub(super) fn footprint(lines: &Lines) -> u128 {
        let [level, height, width] = Self::shape(lines);
        (level + height * width) * 67 / 8
    }

    pub(super) fn new(lines: &Lines, has_summaries: bool) -> Self {
        let [level, height, width] = Self::shape(lines).map(|count| count as usize);
        let words = level + height * width;
        Self {
            words: vec![0; words],
            level,
            height,
            is_used: vec![false; level.div_ceil(64)],
            used: Vec::new(),
            has_summaries,
            full: vec![0; 2 * words / 64 + 3],
            pairs: words,
            summary: vec![0; 2 * words / 4096 + 3],
            full_by_row: vec![0; height * width / 64 + 4],
            width,
        }
    }

    /// Takes time in proportion to what was used, since a long thin box has many small swaths.
    pub(super) fn clear_level_lines(&mut self) {
        for run in self.used.drain(..) {
            let end = self.level.min(64 * run + 64);
            self.words[64 * run..end].fill(0);
            self.full[run] &= !0 << 1 << (end - 64 * run - 1);
            for first in run.saturating_sub(1)..=run {
                self.summary[first / 64] &= !(1 << (first % 64));
            }
            self.is_used[run] = false;
        }
    }

    /// Call this for a square whose words in the window are changed by place, not by address.
    #[inline(always)]
    pub(super) fn note_use(&mut self, bits: &Window, skipped: usize) {
        self.note_use_at(bits.low + skipped);
        self.note_use_at(bits.low + skipped + 63);
    }

    #[inline(always)]
    fn note_use_at(&mut self, place: usize) {
        if let Some(is_used @ false) = self.is_used.get_mut(place / 64) {
            *is_used = true;
            self.used.push(place / 64);
        }
    }

    /// The sheet and the row of an address. A row past the last would be in the next sheet.
    #[inline(always)]
    fn split(&self, address: u64) -> (usize, usize) {
        let (sheet, row) = ((address as u32 / 64) as usize, (address >> 32) as usize);
        debug_assert!(sheet < self.width && row < self.level + self.height);
        debug_assert!(sheet == 0 || row >= self.level);
        (sheet, row)
    }

    #[inline(always)]
    fn place(&self, address: u64) -> usize {
        let (sheet, row) = self.split(address);
        sheet * self.height + row
    }

    /// The word that holds `address`.
    #[inline(always)]
    pub(super) fn word(&self, address: u64) -> u64 {
        self.words[self.place(address)]
    }

    #[inline(always)]
    pub(super) fn word_at(&self, place: usize) -> u64 {
        self.words[place]
    }

    pub(super) fn is_set(&self, address: u64) -> bool {
        self.word(address) >> (address % 64) & 1 == 1
    }

    /// The 64 bits from `address`.
    #[inline(always)]
    pub(super) fn bits_from(&self, address: u64) -> u64 {
        let pair = u128::from(self.word(address + 63)) << 64 | u128::from(self.word(address));
        (pair >> (address % 64)) as u64
    }

    #[inline(always)]
    pub(super) fn window(&self, address: u64) -> Window {
        Window {
            low: self.place(address),
            high: self.place(address + 63),
            shift: address as u32 % 64,
            flag: self.place(address)
                + if address.is_multiple_of(64) {
                    0
                } else {
                    self.pairs
                },
        }
    }

    /// The words of 32 rows.
    #[inline(always)]
    pub(super) fn half_square(&self, place: usize) -> &[[u64; 4]] {
        self.words[place..place + 32].as_chunks().0
    }

    /// Which of 64 rows surely fill the window, from this many rows after its own.
    #[inline(always)]
    pub(super) fn full_rows(&self, bits: &Window, skipped: usize) -> u64 {
        debug_assert!(
            bits.low < self.level
                || (bits.low - self.level) % self.height + skipped + 64 <= self.height
        );
        window(&self.full, bits.flag + skipped)
    }

    /// Which of 64 squares surely fill the window in all their rows.
    #[inline(always)]
    pub(super) fn full_squares(&self, bits: &Window, skipped: usize) -> u64 {
        window(&self.summary, (bits.flag + skipped) / 64)
    }

    #[inline(always)]
    pub(super) fn cells(&mut self) -> &[Cell<u64>] {
        Cell::from_mut(&mut self.words[..]).as_slice_of_cells()
    }

    /// Which words of a sheet's row are full: bit i is for the word i before that of `address`.
    #[inline(always)]
    pub(super) fn full_words_down_from(&self, address: u64) -> u64 {
        window(&self.full_by_row, self.flag(address) - 63).reverse_bits()
    }

    #[inline(always)]
    fn flag(&self, address: u64) -> usize {
        let (sheet, row) = self.split(address);
        64 + (row - self.level) * self.width + sheet
    }

    #[inline(always)]
    pub(super) fn set(&mut self, address: u64) {
        self.add(address, 1 << (address % 64));
    }

    /// Marks the lines through these points.
    #[inline(always)]
    pub(super) fn set_all(&mut self, address: BandAddress, points: &[Point]) {
        for &point in points {
            self.set(address.at(point));
        }
    }

    /// Sets one bit of the window, this many rows after its own.
    #[inline(always)]
    pub(super) fn set_within(&mut self, bits: &Window, skipped: usize, bit: u32) {
        let bit = bit + bits.shift;
        let place = select_unpredictable(bit < 64, bits.low, bits.high);
        self.add_at(place + skipped, 1 << (bit % 64));
    }

    /// Adds `bits` to the word that holds `address`.
    #[inline(always)]
    pub(super) fn add(&mut self, address: u64, bits: u64) {
        let place = self.place(address);
        self.note_use_at(place);
        self.add_at(place, bits);
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, place: usize, bits: u64) {
        let word = &mut self.words[place];
        *word |= bits;
        if *word == u64::MAX {
            self.note_full(place);
        }
    }

    #[cold]
    fn note_full(&mut self, place: usize) {
        if !self.has_summaries {
            return;
        }
        self.raise_flag(place);
        let Some(in_sheets) = place.checked_sub(self.level) else {
            return;
        };
        let (sheet, row) = (in_sheets / self.height, in_sheets % self.height);
        let flag = 64 + row * self.width + sheet;
        self.full_by_row[flag / 64] |= 1 << (flag % 64);
        let neighbours = window(&self.full_by_row, flag - 1);
        if sheet > 0 && neighbours & 1 != 0 {
            self.raise_flag(self.pairs + place - self.height);
        }
        if sheet + 1 < self.width && neighbours & 4 != 0 {
            self.raise_flag(self.pairs + place);
        }
    }

    #[inline(always)]
    fn raise_flag(&mut self, flag: usize) {
        let word = flag / 64;
        self.full[word] |= 1 << (flag % 64);
        if self.full[word] == u64::MAX {
            for first in word.saturating_sub(1)..=word {
                let are_full = self.full[first] & self.full[first + 1] == u64::MAX;
                self.summary[first / 64] |= u64::from(are_full) << (first % 64);
            }
        }
    }
}
