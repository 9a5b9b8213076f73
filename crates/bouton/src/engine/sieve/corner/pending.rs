//! The positions that have no Grundy value yet, as a bit each.
//!
//! A window is one word, for 64 positions of a row. A group is 64 windows, and has a word that says
//! which of them are not empty. A row also counts the empty groups at its start, to skip them.
//!
//! A sheaf is up to 16 neighbouring rows, whose words are interleaved. Three rows r, s and t with
//! the positions 0 to 100 have two windows and one group each, and lie like this:
//!
//! ```text
//!   word   0  1  2        3  4  5      6  7  8      9 10 11
//!   row    r  s  t        r  s  t      r  s  t      r  s  t
//!          empty groups   group 0      window 0     window 1
//! ```
//!
//! Sheaves lie one after another in strips. Threads stand in a ring, and each passes a strip on
//! when its slab is through with it, so they share nothing.

use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, Sender};

/// Passing on a strip of this many words costs little beside the work on it.
pub(super) const STRIP_WORDS: usize = 1 << 13;

/// This many rows have their words side by side, since neighbours need the same windows.
pub(super) const SHEAF: u64 = 16;

/// One row. Window w holds the positions from 64 w, and 64 windows make a group.
///
/// Its words are: how many groups at the start are empty; for each group, which of its windows
/// are not empty; and the windows.
pub(super) struct Pending<'a> {
    words: &'a mut [u64],
    stride: usize,
    first_window: usize,
    groups: usize,
}

impl Pending<'_> {
    /// The words that a row of this many windows takes.
    pub(super) fn words(windows: usize) -> usize {
        1 + windows.div_ceil(64) + windows
    }

    /// In a new sheaf, adds these positions to the row.
    pub(super) fn fill(&mut self, along: RangeInclusive<u64>) {
        let (first, last) = (*along.start() as usize, *along.end() as usize);
        for (place, window) in (first / 64..=last / 64).enumerate() {
            self.words[self.place(window)] = u64::MAX << first.saturating_sub(64 * window)
                & u64::MAX >> (64 * window + 63).saturating_sub(last);
            self.words[(1 + place / 64) * self.stride] |= 1 << (place % 64);
        }
    }

    #[inline(always)]
    fn place(&self, window: usize) -> usize {
        debug_assert!(window >= self.first_window);
        (1 + self.groups + window - self.first_window) * self.stride
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.words[0] as usize == self.groups
    }

    /// The number and the first window of each group from the first that is not empty.
    #[inline(always)]
    pub(super) fn groups(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let first = self.first_window;
        (self.words[0] as usize..self.groups).map(move |group| (group, first + 64 * group))
    }

    #[inline(always)]
    pub(super) fn windows(&self, group: usize) -> u64 {
        self.words[(1 + group) * self.stride]
    }

    #[inline(always)]
    pub(super) fn window(&self, window: usize) -> u64 {
        self.words[self.place(window)]
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, window: usize, positions: u64) {
        debug_assert_eq!(
            positions & !self.window(window),
            0,
            "a position has one value"
        );
        self.words[self.place(window)] &= !positions;
        if self.window(window) == 0 {
            let place = window - self.first_window;
            self.words[(1 + place / 64) * self.stride] &= !(1 << (place % 64));
            while !self.is_empty() && self.windows(self.words[0] as usize) == 0 {
                self.words[0] += 1;
            }
        }
    }
}

/// Neighbouring rows with the same windows.
pub(super) struct Sheaf<'a> {
    words: &'a mut [u64],
    rows: usize,
    first_window: usize,
    groups: usize,
}

impl Sheaf<'_> {
    #[inline(always)]
    pub(super) fn row(&mut self, row: usize) -> Pending<'_> {
        debug_assert!(row < self.rows);
        Pending {
            words: &mut self.words[row..],
            stride: self.rows,
            first_window: self.first_window,
            groups: self.groups,
        }
    }
}

/// One thread's place in the ring.
pub(super) struct Strips {
    from: Receiver<Vec<u64>>,
    to: Sender<Vec<u64>>,
    strip: Vec<u64>,
    used: usize,
}

impl Strips {
    pub(super) fn new(from: Receiver<Vec<u64>>, to: Sender<Vec<u64>>) -> Self {
        Self {
            from,
            to,
            strip: Vec::new(),
            used: 0,
        }
    }

    /// The next `rows`, the first of which has the positions `along`. The first slab makes them,
    /// empty. There are none once the thread before this one has stopped.
    pub(super) fn next_sheaf(
        &mut self,
        rows: usize,
        along: RangeInclusive<u64>,
        is_new: bool,
    ) -> Option<Sheaf<'_>> {
        let first_window = *along.start() as usize / 64;
        let windows = *along.end() as usize / 64 - first_window + 1;
        if self.used >= STRIP_WORDS {
            self.pass_on();
        }
        let start = self.used;
        self.used += rows * Pending::words(windows);
        if is_new {
            self.strip.reserve_exact(self.used.max(STRIP_WORDS) - start);
            self.strip.resize(self.used, 0);
        } else if start == 0 {
            self.strip = self.from.recv().ok()?;
        }
        Some(Sheaf {
            words: &mut self.strip[start..self.used],
            rows,
            first_window,
            groups: windows.div_ceil(64),
        })
    }

    /// A thread that has stopped is noticed when its next strip does not come.
    pub(super) fn pass_on(&mut self) {
        debug_assert_eq!(
            self.used,
            self.strip.len(),
            "every slab cuts the same strips"
        );
        self.used = 0;
        let _ = self.to.send(std::mem::take(&mut self.strip));
    }
}
