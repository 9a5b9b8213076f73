//! Goes through the rows of the box, each after every row that a move can lead to.

use std::ops::Range;

use fearless_simd::Simd;

use super::Goal;
use super::axes::Axes;
use super::bit_rows::{BitRows, is_set, word_at};
use super::front::{BandAddress, Cursor, Front, LANES};
use super::history::History;
use super::lines::{Address, Lines};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::math::ones;

/// Positions found on one anti-diagonal.
pub(crate) struct Batch<'a> {
    axes: &'a Axes,
    /// The piles, the value and a spare, with the fixed axes filled in.
    slots: &'a mut [u64],
    first_lane: u64,
    diagonal: u64,
    found: &'a [Cursor],
}

impl Batch<'_> {
    /// Visits each position with its Grundy value. `visit` must leave the position as it was.
    #[inline(always)]
    pub(crate) fn each(self, mut visit: impl FnMut(&mut [u64], u64) -> Result<()>) -> Result<()> {
        let (piles, last) = (self.axes.piles, self.axes.last());
        let [lane, across, along] = [2, 1, 0].map(|back| self.axes.slots[last - back]);
        for cursor in self.found {
            self.slots[lane] = self.first_lane + cursor.lane as u64;
            self.slots[across] = self.diagonal - cursor.lane as u64;
            self.slots[along] = cursor.along;
            let value = self.slots[piles];
            if self.axes.goal == Goal::AllValues || self.axes.goal == Goal::Value(value) {
                visit(&mut self.slots[..piles], value)?;
            }
        }
        Ok(())
    }

    /// The batch's last position with its value, at no cost for the others.
    pub(super) fn last(self, visit: impl FnMut(&mut [u64], u64) -> Result<()>) -> Result<()> {
        Batch {
            found: &self.found[self.found.len().saturating_sub(1)..],
            ..self
        }
        .each(visit)
    }
}

pub(super) struct Walk<'a> {
    axes: &'a Axes,
    lines: &'a Lines,
    budget: &'a Budget,
    meter: Meter<'a>,
    visit: &'a mut dyn FnMut(Batch) -> Result<()>,
    rows: BitRows,
    history: History<'a>,
    front: Front,
    found: [Cursor; LANES],
    reads: Vec<BandAddress>,
    marks: Vec<BandAddress>,
    settled: Option<BandAddress>,
    point: Vec<u64>,
    slots: Vec<u64>,
    first_lane: u64,
    /// In an ordered walk, each lane's finds wait here, as (diagonal, along), for the lanes before.
    waiting: Vec<Vec<(u64, u64)>>,
}

/// The rows of a band: up to `lanes` values of the lane axis, and `across` on the next axis.
struct Band {
    lanes: u64,
    across: Range<u64>,
    /// What the piles on the last three axes may add up to, beyond `first_lane`.
    room: u64,
}

fn band_height(axes: &Axes) -> usize {
    let rows = axes.bounds[axes.last() - 2] + 1;
    if axes.one_per_row {
        rows.min(LANES as u64) as usize
    } else {
        1
    }
}

impl<'a> Walk<'a> {
    pub(super) fn footprint(axes: &Axes, lines: &Lines) -> u128 {
        let lanes = band_height(axes);
        let waiting = if axes.ordered {
            (lanes as u128 - 1) * u128::from(axes.bounds[axes.last() - 1]) * 16
        } else {
            0
        };
        let residues: u128 = lines
            .periods
            .iter()
            .map(|&period| u128::from(period) * 8)
            .sum();
        let addresses = (lines.reads.len() * 8 * LANES + lines.marks.len() * 128) as u128;
        BitRows::footprint(lines.bits)
            .saturating_add(History::footprint(axes, lanes))
            .saturating_add(waiting + residues + addresses)
    }

    pub(super) fn new(
        axes: &'a Axes,
        lines: &'a Lines,
        budget: &'a Budget,
        visit: &'a mut dyn FnMut(Batch) -> Result<()>,
    ) -> Self {
        Self {
            axes,
            lines,
            budget,
            meter: budget.meter(),
            visit,
            rows: BitRows::new(lines.bits as usize, axes.bounds[axes.last()], lines.aligned),
            history: History::new(axes, band_height(axes)),
            front: Front::new(lines.reads.len()),
            found: [Cursor::default(); LANES],
            reads: Vec::new(),
            marks: Vec::new(),
            settled: None,
            point: vec![0; axes.slots.len()],
            slots: vec![0; axes.piles + 2],
            first_lane: 0,
            waiting: vec![Vec::new(); LANES],
        }
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S) -> Result<()> {
        let axes = self.axes;
        let (lane_axis, across_axis) = (axes.last() - 2, axes.last() - 1);
        let mut crowded = Crowded::new(axes, self.lines);
        loop {
            let outer: u64 = self.point[..lane_axis].iter().sum();
            let floor = |axis: usize| {
                if axes.follows(axis) {
                    self.point[axis - 1]
                } else {
                    0
                }
            };
            let lowest = floor(lane_axis);
            let highest = axes.bounds[lane_axis].min(axes.max_sum - outer);
            for first_lane in (lowest..=highest).step_by(band_height(axes)) {
                let room = axes.max_sum - outer - first_lane;
                let shares = if axes.follows(axes.last()) { 2 } else { 1 };
                let most = if axes.is_pile(across_axis) {
                    room / shares
                } else {
                    u64::MAX
                };
                let least = if axes.follows(across_axis) {
                    first_lane
                } else {
                    0
                };
                let lanes = (highest - first_lane + 1).min(band_height(axes) as u64);
                self.enter(first_lane)?;
                let band = Band {
                    lanes,
                    across: least..most.min(axes.bounds[across_axis]) + 1,
                    room,
                };
                self.band(simd, &band, &mut crowded)?;
            }
            if !self.next_outer(outer) {
                return Ok(());
            }
        }
    }

    /// Steps the axes before the last three.
    fn next_outer(&mut self, mut sum: u64) -> bool {
        let axes = self.axes;
        let lane_axis = axes.last() - 2;
        for axis in (0..lane_axis).rev() {
            sum -= self.point[axis];
            let raised = self.point[axis] + 1;
            let tied = axis..axes.classes[axis].end.min(lane_axis);
            if raised <= axes.bounds[axis] && sum + raised * tied.len() as u64 <= axes.max_sum {
                self.point[axis..].fill(0);
                self.point[tied].fill(raised);
                return true;
            }
        }
        false
    }

    fn enter(&mut self, first_lane: u64) -> Result<()> {
        let lane_axis = self.axes.last() - 2;
        self.first_lane = first_lane;
        self.point[lane_axis] = first_lane;
        let corner = &self.point[..=lane_axis];
        let on_band = |address: &Address| BandAddress::new(address, corner);
        self.reads.clear();
        self.reads.extend(self.lines.reads.iter().map(on_band));
        self.marks.clear();
        self.marks.extend(self.lines.marks.iter().map(on_band));
        self.settled = self.lines.settled.as_ref().map(on_band);
        self.axes
            .slots
            .iter()
            .zip(corner)
            .for_each(|(&slot, &size)| self.slots[slot] = size);
        self.report();
        self.meter.tick(1 + self.marks.len() as u64)
    }

    fn report(&self) {
        let first = self.axes.first();
        self.budget.report(
            self.point[first],
            self.axes.bounds[first].min(self.axes.max_sum) + 1,
        );
    }

    #[inline(always)]
    fn band<S: Simd>(&mut self, simd: S, band: &Band, crowded: &mut Crowded) -> Result<()> {
        let axes = self.axes;
        let across_axis = axes.last() - 1;
        for diagonal in band.across.start..band.across.end + band.lanes - 1 {
            let above_floor = diagonal - band.across.start;
            let highest = if axes.follows(across_axis) {
                above_floor / 2
            } else {
                above_floor
            };
            let end = (highest + 1).min(band.lanes) as usize;
            let lanes = ((diagonal + 1).saturating_sub(band.across.end) as usize).min(end)..end;
            let searching = self.start_rows(band, diagonal, lanes.clone());
            self.meter.tick(1 + lanes.len() as u64 / 8)?;
            if diagonal % 4096 == 4095 && axes.first() == across_axis {
                self.point[across_axis] = diagonal;
                self.report();
            }
            if searching == 0 {
                continue;
            }
            self.front.locate(&self.reads, diagonal, lanes);
            if axes.one_per_row {
                self.settle_rows(simd, diagonal, searching)?;
            } else {
                self.settle_crowded_row(simd, diagonal, crowded)?;
            }
        }
        self.release_waiting()
    }

    /// Puts each lane at the start of its row, and returns those that may hold a P-position.
    #[inline(always)]
    fn start_rows(&mut self, band: &Band, diagonal: u64, mut lanes: Range<usize>) -> u64 {
        let axes = self.axes;
        let last = axes.last();
        let Front { along, limits, .. } = &mut self.front;
        let limit = |used: u64| {
            if axes.is_pile(last) {
                axes.bounds[last].min(band.room - used)
            } else {
                axes.bounds[last]
            }
        };
        if !axes.is_pile(last - 1) {
            lanes
                .clone()
                .for_each(|lane| limits[lane] = limit(lane as u64));
        } else if diagonal > band.room {
            return 0;
        } else if axes.follows(last) {
            lanes.start = lanes
                .start
                .max((diagonal.saturating_sub(limit(diagonal)) as usize).min(lanes.end));
            limits[lanes.clone()].fill(limit(diagonal));
        } else {
            limits[lanes.clone()].fill(limit(diagonal));
        }
        let mut searching = 0;
        if let Some(settled) = self.settled {
            let bits = &self.rows.levels()[0][..];
            for lane in lanes {
                let cursor = Cursor {
                    lane,
                    along: diagonal - lane as u64,
                };
                along[lane] = cursor.along;
                searching |= u64::from(!is_set(bits, settled.at(diagonal, cursor))) << lane;
            }
        } else if !lanes.is_empty() {
            searching = u64::MAX >> (LANES - lanes.len()) << lanes.start;
            along[lanes].fill(0);
        }
        if let Some(moves) = &axes.misere_moves {
            for lane in ones(searching) {
                place(
                    &mut self.point,
                    self.first_lane,
                    diagonal,
                    Cursor { lane, along: 0 },
                );
                along[lane] = along[lane].max(axes.ended(moves, &self.point));
                searching ^= u64::from(along[lane] > limits[lane]) << lane;
            }
        }
        searching
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, searching: &mut u64) -> Result<u64> {
        let windows = self.rows.levels().len() * self.reads.len().max(1);
        self.meter
            .tick(u64::from(searching.count_ones()) * windows as u64)?;
        // A function of its own has the registers to itself.
        Ok(simd.vectorize(
            #[inline(always)]
            || self.front.advance(simd, &self.rows, searching),
        ))
    }

    #[inline(always)]
    fn settle_rows<S: Simd>(&mut self, simd: S, diagonal: u64, mut searching: u64) -> Result<()> {
        let mut settled = 0;
        while searching != 0 {
            let open = self.advance(simd, &mut searching)?;
            settled |= if self.axes.steps.is_empty() {
                open
            } else {
                self.check_steps(diagonal, open, &mut searching)?
            };
        }
        for (found, lane) in self.found.iter_mut().zip(ones(settled)) {
            *found = self.front.cursor(lane);
        }
        self.mark_and_emit(diagonal, settled.count_ones() as usize)
    }

    /// Sends the `open` lanes from which a step reaches a P-position back to the search, and
    /// returns the others.
    fn check_steps(&mut self, diagonal: u64, mut open: u64, searching: &mut u64) -> Result<u64> {
        self.meter
            .tick(u64::from(open.count_ones()) * self.axes.steps.len() as u64)?;
        for lane in ones(open) {
            place(
                &mut self.point,
                self.first_lane,
                diagonal,
                self.front.cursor(lane),
            );
            if self.history.blocks(&self.point) {
                open ^= 1 << lane;
                self.front.along[lane] += 1;
                *searching |= u64::from(self.front.along[lane] <= self.front.limits[lane]) << lane;
            } else {
                self.history.record(&self.point);
            }
        }
        Ok(open)
    }

    /// Finds the P-positions of a row that may have many, a word at a time.
    #[inline(always)]
    fn settle_crowded_row<S: Simd>(
        &mut self,
        simd: S,
        diagonal: u64,
        crowded: &mut Crowded,
    ) -> Result<()> {
        let (last, limit) = (self.axes.last(), self.front.limits[0]);
        place(
            &mut self.point,
            self.first_lane,
            diagonal,
            Cursor::default(),
        );
        self.history
            .rows_behind(&self.point, &mut crowded.rows_behind);
        crowded.row += 1;
        let mut room = self.lines.periods.iter().copied().min().unwrap_or(u64::MAX);
        while room > 0 && self.front.along[0] <= limit {
            if self.advance(simd, &mut 1)? == 0 {
                continue;
            }
            let start = self.front.along[0];
            let by_rays = self
                .front
                .starts
                .iter()
                .map(|row| word_at(&self.rows.levels()[0], row[0] + start));
            let by_steps = crowded
                .rows_behind
                .iter()
                .map(|&row| self.history.word(row, start));
            let open = !by_rays.chain(by_steps).fold(0, |union, word| union | word);
            let mut count = 0;
            for along in ones(open & u64::MAX >> (63 - (limit - start).min(63)))
                .map(|bit| start + bit as u64)
            {
                self.point[last] = along;
                let is_blocked = crowded
                    .steps_within
                    .iter()
                    .any(|&back| self.history.in_row(&self.point, back));
                if !is_blocked && crowded.claim(along) {
                    if !self.axes.steps.is_empty() {
                        self.history.record(&self.point);
                    }
                    self.found[count] = Cursor { lane: 0, along };
                    count += 1;
                }
            }
            self.meter.tick(self.axes.steps.len() as u64)?;
            self.mark_and_emit(diagonal, count)?;
            room -= count as u64;
            self.front.along[0] += 64;
        }
        Ok(())
    }

    #[inline(always)]
    fn mark_and_emit(&mut self, diagonal: u64, count: usize) -> Result<()> {
        let mut found = &self.found[..count];
        if found.is_empty() {
            return Ok(());
        }
        for mark in &self.marks {
            mark.mark(diagonal, found, &mut self.rows);
        }
        self.meter.tick((found.len() * self.marks.len()) as u64)?;
        if self.axes.ordered && self.axes.one_per_row {
            for cursor in found.iter().filter(|cursor| cursor.lane > 0) {
                self.waiting[cursor.lane].push((diagonal, cursor.along));
            }
            found = found
                .iter()
                .find(|cursor| cursor.lane == 0)
                .map_or(&[], std::slice::from_ref);
        }
        (self.visit)(Batch {
            axes: self.axes,
            slots: &mut self.slots,
            first_lane: self.first_lane,
            diagonal,
            found,
        })
    }

    fn release_waiting(&mut self) -> Result<()> {
        for (lane, finds) in self
            .waiting
            .iter_mut()
            .enumerate()
            .take(if self.axes.ordered { LANES } else { 0 })
        {
            for (diagonal, along) in finds.drain(..) {
                let found = &[Cursor { lane, along }];
                (self.visit)(Batch {
                    axes: self.axes,
                    slots: &mut self.slots,
                    first_lane: self.first_lane,
                    diagonal,
                    found,
                })?;
                self.meter.tick(1)?;
            }
        }
        Ok(())
    }
}

/// Sets the last three coordinates of `point`.
#[inline(always)]
fn place(point: &mut [u64], first_lane: u64, diagonal: u64, cursor: Cursor) {
    let lane = cursor.lane as u64;
    if let Some(tail) = point.last_chunk_mut() {
        *tail = [first_lane + lane, diagonal - lane, cursor.along];
    }
}

/// The moves that stay within a row that has no unit ray.
struct Crowded {
    /// Counts the rows.
    row: u64,
    /// For each ray within the row and each residue of its length, the last row that was P there.
    residues: Vec<Vec<u64>>,
    steps_within: Vec<u64>,
    rows_behind: Vec<(u64, u64)>,
}

impl Crowded {
    fn new(axes: &Axes, lines: &Lines) -> Self {
        let within = axes
            .steps
            .iter()
            .filter(|step| step[..axes.last()].iter().all(|&entry| entry == 0));
        Self {
            row: 0,
            residues: lines
                .periods
                .iter()
                .map(|&period| vec![0; period as usize])
                .collect(),
            steps_within: within.map(|step| step[axes.last()]).collect(),
            rows_behind: Vec::new(),
        }
    }

    /// Makes `along` a P-position, unless a ray leads from it to an earlier one.
    fn claim(&mut self, along: u64) -> bool {
        let residue = |rows: &[u64]| (along % rows.len() as u64) as usize;
        if self
            .residues
            .iter()
            .any(|rows| rows[residue(rows)] == self.row)
        {
            return false;
        }
        for rows in &mut self.residues {
            let place = residue(rows);
            rows[place] = self.row;
        }
        true
    }
}
