//! The positions that have a move to the value in hand. Rows are read in rising order, and a
//! mark is never made behind the position that is being read.

use super::stretches::Cell;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::math::window;

/// The shape of the box, and the steps of the stretches that will be marked in it.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) rows: i64,
    pub(super) columns: i64,
    /// The distance between rows. With it, no step to a later row is shorter than a row.
    pitch: i64,
    /// Each step, with the place of its [`Lines`] if it leads to a later row of the box.
    steps: Vec<(Cell, Option<usize>)>,
    periods: Vec<usize>,
}

impl Layout {
    pub(super) fn new(rows: i64, columns: i64, steps: &[Cell]) -> Self {
        let crosses = |step: &Cell| (1..rows).contains(&step.row) && step.column.abs() < columns;
        let crossing = steps.iter().filter(|step| crosses(step));
        let pitch = columns + crossing.fold(0, |back, step| back.max(-step.column));
        let mut periods = Vec::new();
        let steps = Vec::from_iter(steps.iter().map(|&step| {
            let lines = crosses(&step).then(|| {
                let period = (step.row * pitch + step.column) as usize;
                periods.extend((!periods.contains(&period)).then_some(period));
                periods.iter().take_while(|&&other| other != period).count()
            });
            (step, lines)
        }));
        Self {
            rows,
            columns,
            pitch,
            steps,
            periods,
        }
    }

    /// The words of a row of bits.
    pub(super) fn words(&self) -> usize {
        (self.columns as usize).div_ceil(64)
    }

    pub(super) fn longest_period(&self) -> usize {
        self.periods.iter().copied().max().unwrap_or(0)
    }

    pub(super) fn bitmap_bytes(&self) -> u128 {
        8 * self.words() as u128 * self.rows as u128
    }

    /// The bytes that [`Marks`] begin with.
    pub(super) fn bytes(&self) -> u128 {
        let lines = self.periods.iter().map(|&period| period as u128);
        5 * lines.sum::<u128>() + 4 * self.rows as u128 + self.columns as u128
    }
}

/// The lines along one step. With the rows laid end to end, a line is a residue modulo `period`,
/// and a row meets consecutive residues.
struct Lines {
    period: usize,
    /// How many stretches cover each line now.
    covers: Vec<u32>,
    /// Whether any does. The first bits are repeated at the end, so that no row wraps round.
    bits: Vec<u64>,
    /// The residue at which the current row begins.
    offset: usize,
}

impl Lines {
    #[inline(always)]
    fn change(&mut self, line: usize, by: i32, columns: i64) {
        let before = self.covers[line];
        self.covers[line] = before.wrapping_add_signed(by);
        let flip = u64::from((before == 0) != (self.covers[line] == 0));
        self.bits[line / 64] ^= flip << (line % 64);
        if line < columns as usize {
            let copy = line + self.period;
            self.bits[copy / 64] ^= flip << (copy % 64);
        }
    }
}

/// A stretch that begins in a row; or, with a count of 0, one that ends there.
#[derive(Clone, Copy, Default)]
struct Event {
    /// The next in its list. The event 0 ends every list.
    next: u32,
    step: u32,
    column: u32,
    count: u32,
}

pub(super) struct Marks {
    layout: Layout,
    lines: Vec<Lines>,
    /// The position that is being read.
    here: Cell,
    /// Marks in the current row, beside those of the lines. From `limit` on, all is marked.
    row: Vec<u64>,
    is_row_marked: bool,
    limit: i64,
    /// The list of each row's events.
    lists: Vec<u32>,
    events: Vec<Event>,
    unused: u32,
    /// A bit for each position. It takes short stretches, once their events would need more room.
    bitmap: Vec<u64>,
    /// The bytes that the job holds, beside the events and the bitmap.
    held: u128,
    budget: Budget,
}

impl Marks {
    pub(super) fn new(layout: Layout, held: u128, budget: &Budget) -> Self {
        let lines = layout.periods.iter().map(|&period| Lines {
            period,
            covers: vec![0; period],
            bits: vec![0; period / 64 + layout.words() + 2],
            offset: 0,
        });
        Self {
            lines: lines.collect(),
            here: Cell::default(),
            row: vec![0; layout.words()],
            is_row_marked: false,
            limit: 0,
            lists: vec![0; layout.rows as usize],
            events: vec![Event::default()],
            unused: 0,
            bitmap: Vec::new(),
            held,
            budget: budget.clone(),
            layout,
        }
    }

    /// Counts more bytes that the job has taken.
    #[inline(always)]
    pub(super) fn hold(&mut self, bytes: u64) -> Result<()> {
        const UNCHECKED: u128 = 1 << 12;
        let before = self.held;
        self.held += u128::from(bytes);
        match self.held / UNCHECKED == before / UNCHECKED {
            true => Ok(()),
            false => self.budget.admit(self.bytes()),
        }
    }

    fn bytes(&self) -> u128 {
        let grown = self.events.capacity() * size_of::<Event>() + size_of_val(&self.bitmap[..]);
        self.held + grown as u128
    }

    /// Begins a row, of which only the columns below `end` will be read.
    #[inline(always)]
    pub(super) fn enter(&mut self, row: i64, end: i64, meter: &mut Meter) -> Result<()> {
        (self.here, self.limit) = (Cell { row, column: -1 }, end);
        let (words, used) = (self.layout.words(), (end as usize).div_ceil(64));
        if std::mem::replace(&mut self.is_row_marked, !self.bitmap.is_empty()) {
            self.row.fill(0);
        }
        if !self.bitmap.is_empty() {
            self.row[..used].swap_with_slice(&mut self.bitmap[row as usize * words..][..used]);
        }
        for lines in &mut self.lines {
            lines.offset = (row * self.layout.pitch) as usize % lines.period;
        }
        let mut next = std::mem::take(&mut self.lists[row as usize]);
        while next != 0 {
            let (place, event) = (next, self.events[next as usize]);
            next = event.next;
            if event.count == 0 {
                self.events[place as usize].next =
                    std::mem::replace(&mut self.lists[row as usize], place);
            } else {
                self.events[place as usize].next = std::mem::replace(&mut self.unused, place);
                let column = event.column.into();
                self.add(event.step, Cell { row, column }, event.count.into(), meter)?;
            }
        }
        meter.tick(1 + used as u64 / 8)
    }

    /// Ends the current row, and the stretches whose last row it is.
    #[inline(always)]
    pub(super) fn leave(&mut self) {
        let mut next = std::mem::take(&mut self.lists[self.here.row as usize]);
        while next != 0 {
            let (place, event) = (next, &mut self.events[next as usize]);
            next = std::mem::replace(&mut event.next, std::mem::replace(&mut self.unused, place));
            self.lines[event.step as usize].change(event.column as usize, -1, self.layout.columns);
        }
    }

    /// The first column of `from..until` that is neither marked nor `closed`; or else `until`.
    #[inline(always)]
    pub(super) fn first_open(&self, from: i64, until: i64, closed: &[u64]) -> i64 {
        let end = until.min(self.limit).max(0) as usize;
        let mut wanted = u64::MAX << (from % 64);
        let words = closed[..end.div_ceil(64)].iter().enumerate();
        for (word, closed) in words.skip(from as usize / 64) {
            let mut open = wanted & !(closed | self.row[word]);
            if open != 0 {
                for lines in &self.lines {
                    open &= !window(&lines.bits, lines.offset + 64 * word);
                }
            }
            if open != 0 {
                let column = 64 * word + open.trailing_zeros() as usize;
                return if column < end { column as i64 } else { until };
            }
            wanted = u64::MAX;
        }
        until
    }

    /// Says that the current row is read as far as this column.
    #[inline(always)]
    pub(super) fn reach(&mut self, column: i64) {
        self.here.column = column;
    }

    /// Marks `count` positions from `first`, by the step at the place `kind` of the layout.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        kind: u32,
        first: Cell,
        count: i64,
        meter: &mut Meter,
    ) -> Result<()> {
        const SHORT: i64 = 8;
        debug_assert!(first >= self.here && first.row < self.layout.rows);
        let (step, lines) = self.layout.steps[kind as usize];
        let count = if step == Cell::default() { 1 } else { count };
        let lines = lines.filter(|_| count > 1);
        if first.row == self.here.row && lines.is_none() {
            debug_assert!(count == 1 || step.row == 0);
            if step.column == 1 && first.column + count >= self.limit {
                self.limit = self.limit.min(first.column);
                return Ok(());
            }
            self.is_row_marked = true;
            return fill(&mut self.row, first.column, step.column, count, meter);
        }
        if count <= SHORT && first.row > self.here.row && !self.bitmap.is_empty() {
            for Cell { row, column } in (0..count).map(|steps| first.after(steps, step)) {
                let word = row as usize * self.layout.words() + column as usize / 64;
                self.bitmap[word] |= 1 << (column % 64);
            }
            return Ok(());
        }
        let place = |cell: Cell| cell.row * self.layout.pitch + cell.column;
        let (row, event) = match lines {
            // What the line meets before `first` has been read, so it can be marked at once.
            Some(kind) if place(first.after(-1, step)) <= place(self.here) => {
                let lines = &mut self.lines[kind];
                let line = place(first) as usize % lines.period;
                lines.change(line, 1, self.layout.columns);
                (
                    first.after(count - 1, step).row,
                    [kind as u32, line as u32, 0],
                )
            }
            _ => (first.row, [kind, first.column as u32, count as u32]),
        };
        if self.unused == 0 {
            self.grow()?;
        }
        let ([step, column, count], place) = (event, self.unused);
        let next = std::mem::replace(&mut self.lists[row as usize], place);
        let slot = &mut self.events[place as usize];
        self.unused = slot.next;
        *slot = Event {
            next,
            step,
            column,
            count,
        };
        Ok(())
    }

    /// Doubles the room for events.
    #[cold]
    fn grow(&mut self) -> Result<()> {
        let old = self.events.len();
        let new =
            u32::try_from(2 * old).map_err(|_| Error::beyond("too many moves are pending"))?;
        let (added, bitmap) = (
            size_of_val(&self.events[..]) as u128,
            self.layout.bitmap_bytes(),
        );
        self.budget.admit(self.bytes() + added)?;
        let is_worthwhile = self.bitmap.is_empty() && added >= bitmap;
        if is_worthwhile && self.budget.admit(self.bytes() + added + bitmap).is_ok() {
            self.bitmap = vec![0; bitmap as usize / 8];
        }
        self.events.reserve_exact(old);
        self.events.extend((old as u32..new).map(|place| Event {
            next: (place + 1) % new,
            ..Event::default()
        }));
        self.unused = old as u32;
        Ok(())
    }
}

/// Sets `count` bits from `first`, each `step` after the last.
pub(super) fn fill(
    bits: &mut [u64],
    first: i64,
    step: i64,
    count: i64,
    meter: &mut Meter,
) -> Result<()> {
    if step != 1 {
        let count = if step == 0 { 1 } else { count };
        for place in (0..count).map(|steps| first + steps * step) {
            bits[place as usize / 64] |= 1 << (place % 64);
        }
        return meter.tick(count as u64 / 4);
    }
    let (first, last) = (first as usize, (first + count - 1) as usize);
    let mut ones = u64::MAX << (first % 64);
    for word in &mut bits[first / 64..last / 64] {
        *word |= std::mem::replace(&mut ones, u64::MAX);
    }
    bits[last / 64] |= ones & u64::MAX >> (63 - last % 64);
    meter.tick(count as u64 / 512)
}
