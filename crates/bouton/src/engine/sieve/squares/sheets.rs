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

use std::hint::select_unpredictable;

use super::super::band::{BandAddress, Point};
use crate::math::window;

/// Squares at the edge of the box reach this many rows past the last.
const SLACK: u128 = 136;

pub(super) struct Sheets {
    words: Vec<u64>,
    /// The words of one sheet.
    height: usize,
    /// Which words are full, in their own order. From bit `pairs` on, which are full together with
    /// the next word of their row.
    full: Vec<u64>,
    pairs: usize,
    /// Which words are full, row by row, with `width` bits for each.
    full_by_row: Vec<u64>,
    width: usize,
}

/// 64 bits of a row: the places of their one or two words, and their first bit.
pub(super) struct Window {
    pub(super) low: usize,
    pub(super) high: usize,
    pub(super) shift: u32,
    /// The bit that says whether those words are full.
    flag: usize,
}

impl Sheets {
    /// An odd number of cache lines in a sheet spreads the words of a row over the whole cache.
    fn shape(rows: u128, longest_row: u128) -> (u128, u128) {
        ((((rows + SLACK) / 8) | 1) * 8, longest_row / 64 + 3)
    }

    pub(super) fn footprint(rows: u128, longest_row: u128) -> u128 {
        let (height, width) = Self::shape(rows, longest_row);
        height.saturating_mul(width).saturating_mul(67) / 8
    }

    pub(super) fn new(rows: u128, longest_row: u128) -> Self {
        let (height, width) = Self::shape(rows, longest_row);
        let (height, width) = (height as usize, width as usize);
        Self {
            words: vec![0; height * width],
            height,
            full: vec![0; 2 * height * width / 64 + 2],
            pairs: height * width,
            full_by_row: vec![0; height * width / 64 + 4],
            width,
        }
    }

    /// The sheet and the row of an address. A row past the last would be in the next sheet.
    #[inline(always)]
    fn split(&self, address: u64) -> (usize, usize) {
        let (sheet, row) = ((address as u32 / 64) as usize, (address >> 32) as usize);
        debug_assert!(sheet < self.width && row < self.height);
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

    pub(super) fn is_set(&self, address: u64) -> bool {
        self.word(address) >> (address % 64) & 1 == 1
    }

    /// The 64 bits from `address`.
    #[inline(always)]
    pub(super) fn bits_from(&self, address: u64) -> u64 {
        let pair = u128::from(self.word(address + 64)) << 64 | u128::from(self.word(address));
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
        debug_assert!(bits.low % self.height + skipped + 64 <= self.height);
        window(&self.full, bits.flag + skipped)
    }

    /// Which of the 64 words from that of `address` are full. Those past its row mean nothing.
    #[inline(always)]
    pub(super) fn full_words_from(&self, address: u64) -> u64 {
        window(&self.full_by_row, self.flag(address))
    }

    /// The same going down: bit i is for the word i before that of `address`.
    #[inline(always)]
    pub(super) fn full_words_down_from(&self, address: u64) -> u64 {
        window(&self.full_by_row, self.flag(address) - 63).reverse_bits()
    }

    #[inline(always)]
    fn flag(&self, address: u64) -> usize {
        let (sheet, row) = self.split(address);
        64 + row * self.width + sheet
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
        self.add_at(self.place(address), bits);
    }

    #[inline(always)]
    fn add_at(&mut self, place: usize, bits: u64) {
        let word = &mut self.words[place];
        *word |= bits;
        if *word == u64::MAX {
            self.note_full(place);
        }
    }

    #[cold]
    fn note_full(&mut self, place: usize) {
        let (sheet, row) = (place / self.height, place % self.height);
        let flag = self.flag((row as u64) << 32 | (64 * sheet) as u64);
        let set = |flags: &mut [u64], bit: usize| flags[bit / 64] |= 1 << (bit % 64);
        set(&mut self.full, place);
        set(&mut self.full_by_row, flag);
        let neighbours = window(&self.full_by_row, flag - 1);
        if sheet > 0 && neighbours & 1 != 0 {
            set(&mut self.full, self.pairs + place - self.height);
        }
        if sheet + 1 < self.width && neighbours & 4 != 0 {
            set(&mut self.full, self.pairs + place);
        }
    }
}
