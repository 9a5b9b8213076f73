//! A slab: 64 consecutive Grundy values, with a word for each line that says which it holds.
//!
//! A pending position takes the slab's least value that none of its lines holds. A line that holds
//! all 64 is full. The positions on full lines are passed over 64 at a time, so that each position
//! is tried in only about two slabs.

use std::cell::Cell;
use std::hint::select_unpredictable;

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::super::band::{BandLines, Point};
use super::pending::Pending;
use crate::math::{ones, window};

/// A window of 64 lines, or of their summaries, may reach this many words past the last.
const SLACK: usize = 130;

/// A position of a row, and its value as a bit.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) along: usize,
    pub(super) value: u64,
}

pub(super) struct Slab {
    values: Vec<u64>,
    /// Bit i says that line i holds every value.
    full: Vec<u64>,
    /// Bit j says that words j and j + 1 of `full` are full, and so any window from word j.
    summary: Vec<u64>,
    /// The words of `full` whose lines may hold a value, as flags and as a list.
    is_used: Vec<bool>,
    used: Vec<usize>,
    /// The value that each position of the latest window took, as a bit.
    taken: [u64; 64],
    /// If there is a list, the positions that take a value are added to it.
    pub(super) list: Option<Vec<Taken>>,
    pub(super) work: u64,
}

impl Slab {
    pub(super) fn footprint(lines: u128) -> u128 {
        lines.saturating_mul(8).saturating_add(lines / 3)
    }

    pub(super) fn new(lines: usize) -> Self {
        Self {
            values: vec![0; lines + SLACK],
            full: vec![0; lines / 64 + SLACK],
            summary: vec![0; lines / 4096 + SLACK],
            is_used: vec![false; lines / 64 + SLACK],
            used: Vec::new(),
            taken: [0; 64],
            list: None,
            work: 0,
        }
    }

    /// Takes time in proportion to what was used, since a long thin box has many small slabs.
    pub(super) fn clear(&mut self) {
        for word in self.used.drain(..) {
            self.values[64 * word..][..64].fill(0);
            (self.full[word], self.summary[word / 64]) = (0, 0);
            self.is_used[word] = false;
        }
    }

    /// The value, counted from the slab's first, of this position of the latest window.
    pub(super) fn value(&self, along: u64) -> u64 {
        self.taken[along as usize % 64].trailing_zeros().into()
    }

    /// The caller must empty a line that it changes.
    #[inline(always)]
    pub(super) fn line(&mut self, line: usize) -> &mut u64 {
        &mut self.values[line]
    }

    /// Gives the slab's values to the positions of `row` that have them.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(
        &mut self,
        simd: S,
        lines: &BandLines,
        row: Point,
        pending: &mut Pending,
        has_ended: bool,
    ) {
        let mut held = lines
            .settled
            .map_or(0, |address| self.values[address.at(row) as usize]);
        if has_ended {
            held = self.end(lines, row, pending);
        }
        if held == u64::MAX || pending.is_empty() {
            return;
        }
        let row = Row {
            lines,
            first: row,
            held,
        };
        // With the number of rays known, the loops over them are unrolled.
        match lines.reads.len() {
            2 => self.settle_among::<S, 2>(simd, row, pending),
            3 => self.settle_among::<S, 3>(simd, row, pending),
            4 => self.settle_among::<S, 4>(simd, row, pending),
            5 => self.settle_among::<S, 5>(simd, row, pending),
            6 => self.settle_among::<S, 6>(simd, row, pending),
            _ => {
                let starts: SmallVec<[_; 16]> = lines
                    .reads
                    .iter()
                    .map(|read| read.at(row.first) as usize)
                    .collect();
                self.settle_row(&starts, row, pending, |values, along, taken, open, held| {
                    let windows: SmallVec<[_; 16]> = starts
                        .iter()
                        .map(|start| lines_from(values, start + along))
                        .collect();
                    round(&windows, taken, open, held)
                });
            }
        }
    }

    /// In misère play a position with no move has the value 1. Gives that as a bit.
    #[cold]
    fn end(&mut self, lines: &BandLines, position: Point, pending: &mut Pending) -> u64 {
        const ONE: u64 = 1 << 1;
        for line in lines
            .reads
            .iter()
            .chain(&lines.mirrored)
            .map(|address| address.at(position) as usize)
        {
            self.values[line] |= ONE;
            self.note_use(line);
        }
        pending.remove(0, 1);
        if let Some(list) = &mut self.list {
            list.push(Taken {
                along: 0,
                value: ONE,
            });
        }
        ONE
    }

    /// A function of its own has all the registers for its loops.
    #[inline(never)]
    fn settle_among<S: Simd, const RAYS: usize>(
        &mut self,
        simd: S,
        row: Row,
        pending: &mut Pending,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut starts = [0; RAYS];
                for (start, read) in starts.iter_mut().zip(&row.lines.reads) {
                    *start = read.at(row.first) as usize;
                }
                self.settle_row(
                    &starts,
                    row,
                    pending,
                    #[inline(always)]
                    |values, along, taken, open, held| {
                        let mut windows = [lines_from(values, 0); RAYS];
                        for ray in 0..RAYS {
                            windows[ray] = lines_from(values, starts[ray] + along);
                        }
                        round(&windows, taken, open, held)
                    },
                );
            },
        );
    }

    /// `starts` has, for each ray, the line through the row's first position.
    #[inline(always)]
    fn settle_row(
        &mut self,
        starts: &[usize],
        row: Row,
        pending: &mut Pending,
        round: impl Fn(&[Cell<u64>], usize, &mut [u64; 64], u64, u64) -> Round,
    ) {
        let (mut held, mut work) = (row.held, 0);
        'row: for (group, first) in pending.groups() {
            let windows = starts.iter().fold(pending.windows(group), |open, start| {
                open & !window(&self.summary, start / 64 + first)
            });
            work += 1;
            for along in ones(windows).map(|offset| 64 * (first + offset)) {
                work += 1;
                let open = starts
                    .iter()
                    .fold(pending.window(along / 64), |open, start| {
                        open & !window(&self.full, start + along)
                    });
                if open == 0 {
                    continue;
                }
                debug_assert!(row.lines.start_at(
                    starts.iter().map(|&start| start as u64),
                    Point {
                        along: (along + open.ilog2() as usize) as u64,
                        ..row.first
                    }
                ));
                work += u64::from(open.count_ones());
                let values = Cell::from_mut(&mut self.values[..]).as_slice_of_cells();
                let (settled, filled);
                Round {
                    held,
                    settled,
                    filled,
                } = round(values, along, &mut self.taken, open, held);
                pending.remove(along / 64, settled);
                if let Some(list) = &mut self.list {
                    for offset in ones(settled) {
                        list.push(Taken {
                            along: along + offset,
                            value: self.taken[offset],
                        });
                    }
                }
                for start in starts {
                    self.note_use(start + along);
                    self.note_use(start + along + 63);
                }
                for offset in ones(filled) {
                    for line in starts.iter().map(|start| start + along + offset) {
                        let is_full = self.values[line] == u64::MAX;
                        fill(&mut self.full, &mut self.summary, line, is_full);
                    }
                }
                self.mirror(
                    row.lines,
                    Point {
                        along: along as u64,
                        ..row.first
                    },
                    settled,
                );
                if held == u64::MAX {
                    break 'row;
                }
            }
        }
        self.work += work;
    }

    /// Marks the mirror images of the `settled` positions from `first`. No line through one meets
    /// the rest of their own row.
    #[inline(always)]
    fn mirror(&mut self, lines: &BandLines, first: Point, settled: u64) {
        for address in &lines.mirrored {
            for offset in ones(settled) {
                let along = first.along + offset as u64;
                let line = address.at(Point { along, ..first }) as usize;
                self.values[line] |= self.taken[offset % 64];
                if self.values[line] == u64::MAX {
                    fill(&mut self.full, &mut self.summary, line, true);
                }
                self.note_use(line);
            }
        }
    }

    #[inline(always)]
    fn note_use(&mut self, line: usize) {
        if !std::mem::replace(&mut self.is_used[line / 64], true) {
            self.used.push(line / 64);
        }
    }
}

struct Row<'a> {
    lines: &'a BandLines,
    first: Point,
    /// The values that it has already.
    held: u64,
}

/// What became of the positions of one window.
struct Round {
    /// The values that their row has now.
    held: u64,
    /// Those that took a value.
    settled: u64,
    /// Those that filled a line with it.
    filled: u64,
}

/// Rays that are mirror images can read the same lines, so these are cells.
#[inline(always)]
fn lines_from(values: &[Cell<u64>], first: usize) -> &[Cell<u64>; 64] {
    &values[first..][..64].as_chunks().0[0]
}

/// Whether a position takes a value cannot be foreseen, so nothing here branches on it.
#[inline(always)]
fn round(
    windows: &[&[Cell<u64>; 64]],
    taken: &mut [u64; 64],
    mut open: u64,
    mut held: u64,
) -> Round {
    let (mut settled, mut filled) = (0, 0);
    while open != 0 {
        let (offset, position) = (
            open.trailing_zeros() as usize % 64,
            open & open.wrapping_neg(),
        );
        open &= open - 1;
        let lines = windows.iter().map(|window| &window[offset]);
        let union = lines.clone().fold(0, |union, line| union | line.get()) | held;
        let value = union.wrapping_add(1) & !union;
        held |= value;
        taken[offset] = value;
        let mut fullest = 0;
        for line in lines {
            line.set(line.get() | value);
            fullest = fullest.max(line.get());
        }
        settled |= select_unpredictable(value != 0, position, 0);
        filled |= select_unpredictable(fullest == u64::MAX, position, 0);
    }
    Round {
        held,
        settled,
        filled,
    }
}

#[inline(always)]
fn fill(full: &mut [u64], summary: &mut [u64], line: usize, is_full: bool) {
    let word = line / 64;
    full[word] |= u64::from(is_full) << (line % 64);
    if full[word] == u64::MAX {
        for first in word.saturating_sub(1)..=word {
            summary[first / 64] |=
                u64::from(full[first] & full[first + 1] == u64::MAX) << (first % 64);
        }
    }
}
