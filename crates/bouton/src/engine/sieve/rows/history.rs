//! The P-positions of recent rows, kept for as long as a step can still reach them.

use super::super::axes::Axes;
use super::super::band::Band;
use super::bit_rows::{is_set, word_at};

/// A ring of rows over the first axis. Each row remembers which turn of the ring wrote it.
pub(super) struct History<'a> {
    axes: &'a Axes,
    first: usize,
    ring_mask: u64,
    /// For each row, one more than its first coordinate, and its P-position if it has only one.
    rows: Vec<[u64; 2]>,
    /// Otherwise the P-positions of each row, after a word of zeros.
    bits: Vec<u8>,
    row_bytes: usize,
    earlier: Vec<u64>,
}

impl<'a> History<'a> {
    /// The length of the ring, the number of rows, and the bytes of each.
    fn shape(axes: &Axes) -> (u64, u128, u128) {
        let (first, last) = (axes.first(), axes.last());
        let class = axes.classes[first].clone();
        let Some(&longest) = axes
            .steps
            .iter()
            .flat_map(|step| &step[class.clone()])
            .max()
        else {
            return (1, 0, 0);
        };
        // Two bands may be under way at once.
        let ahead = 2 * if first == last - 2 {
            Band::height(axes)
        } else {
            1
        };
        let ring = longest
            .saturating_add(ahead)
            .min(axes.bounds[first] + 1)
            .next_power_of_two();
        let side = |axis: usize| {
            u128::from(if axis == first {
                ring
            } else {
                axes.bounds[axis] + 1
            })
        };
        let row_bytes = if axes.one_per_row {
            0
        } else {
            u128::from(axes.bounds[last]) / 8 + 32
        };
        (
            ring,
            (first..last).map(side).fold(1, u128::saturating_mul),
            row_bytes,
        )
    }

    pub(super) fn footprint(axes: &Axes) -> u128 {
        let (_, rows, row_bytes) = Self::shape(axes);
        rows.saturating_mul(16 + row_bytes)
    }

    pub(super) fn new(axes: &'a Axes) -> Self {
        let (ring, rows, row_bytes) = Self::shape(axes);
        Self {
            axes,
            first: axes.first(),
            ring_mask: ring - 1,
            rows: vec![[0; 2]; rows as usize],
            bits: vec![0; (rows * row_bytes) as usize],
            row_bytes: row_bytes as usize,
            earlier: vec![0; axes.slots.len()],
        }
    }

    /// The place of a point's row, and the tag that the row has if it is current.
    fn row(&self, point: &[u64]) -> (usize, u64) {
        let last = self.axes.last();
        if self.first == last {
            return (0, 1);
        }
        debug_assert!((self.first..last).all(|axis| point[axis] <= self.axes.bounds[axis]));
        let within = |place: u64, axis: usize| place * (self.axes.bounds[axis] + 1) + point[axis];
        let place = (self.first + 1..last).fold(point[self.first] & self.ring_mask, within);
        let (place, tag) = (place as usize, point[self.first] + 1);
        debug_assert!(self.rows[place][0] <= tag, "the ring is too short");
        (place, tag)
    }

    pub(super) fn record(&mut self, point: &[u64]) {
        let ((row, tag), along) = (self.row(point), point[self.axes.last()]);
        let [old_tag, old_end] = std::mem::replace(&mut self.rows[row], [tag, along]);
        if !self.axes.one_per_row {
            let bytes = &mut self.bits[row * self.row_bytes + 8..];
            if old_tag != tag {
                bytes[..=(old_end / 8) as usize].fill(0);
            }
            bytes[(along / 8) as usize] |= 1 << (along % 8);
        }
    }

    /// Puts `point - step` on the axes before `end` into `earlier`, sorted within classes.
    fn step_back(&mut self, point: &[u64], step: &[u64], end: usize) -> Option<usize> {
        for axis in 0..end {
            self.earlier[axis] = point[axis].checked_sub(step[axis])?;
            let mut place = axis;
            while self.axes.follows(place) && self.earlier[place - 1] > self.earlier[place] {
                self.earlier.swap(place - 1, place);
                place -= 1;
            }
        }
        let (row, tag) = self.row(&self.earlier);
        (self.rows[row][0] == tag).then_some(row)
    }

    /// Where rows have one P-position each: records `point` as that, unless a step leads from it to another.
    #[inline]
    pub(super) fn admits(&mut self, point: &[u64]) -> bool {
        if self.axes.steps.is_empty() {
            return true;
        }
        let is_blocked = self.blocks(point);
        if !is_blocked {
            self.record(point);
        }
        !is_blocked
    }

    fn blocks(&mut self, point: &[u64]) -> bool {
        let last = self.axes.last();
        self.axes.steps.iter().any(|step| {
            self.step_back(point, step, last + 1)
                .is_some_and(|row| self.rows[row][1] == self.earlier[last])
        })
    }

    /// Where rows have many: for each step that reaches a row with P-positions, the address of
    /// that row, and the step's length along it.
    pub(super) fn rows_behind(&mut self, point: &[u64], behind: &mut Vec<(u64, u64)>) {
        let last = self.axes.last();
        behind.clear();
        for step in self
            .axes
            .steps
            .iter()
            .filter(|step| step[..last].iter().any(|&entry| entry > 0))
        {
            if let Some(row) = self.step_back(point, step, last) {
                behind.push(((row * self.row_bytes + 8) as u64 * 8, step[last]));
            }
        }
    }

    /// For the 64 points from `along`, whether the point `back` earlier in that row is P.
    pub(super) fn word(&self, (row, back): (u64, u64), along: u64) -> u64 {
        if along + 64 < back {
            0
        } else {
            word_at(&self.bits, row + along - back)
        }
    }

    /// Whether the point `back` before `point` in its own row is P.
    pub(super) fn in_row(&self, point: &[u64], back: u64) -> bool {
        let (row, tag) = self.row(point);
        let along = point[self.axes.last()].checked_sub(back);
        self.rows[row][0] == tag
            && along.is_some_and(|along| is_set(&self.bits[row * self.row_bytes + 8..], along))
    }
}
