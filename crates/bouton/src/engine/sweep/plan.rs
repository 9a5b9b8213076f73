//! The layout of a sweep, and what it costs.

use fearless_simd::Level;

use super::job::Job;
use super::lanes::{Lanes, Packing};
use super::mirror::{BATCH, Swap};
use super::odometer::Odometer;
use super::quads::Quad;
use super::symmetry::Symmetry;
use crate::budget::Budget;

/// Handing out a task takes about as long as this many vector operations.
const TASK_STEPS: u128 = 1000;

/// A job that is planned and known to fit in memory.
pub(crate) struct Sweep<'a> {
    pub(super) job: Job,
    pub(super) lanes: Lanes,
    /// The edges that have weight and lie outside the matching.
    outside: Vec<usize>,
    pub(super) odometer: Odometer,
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
    pub(super) level: Level,
}

impl<'a> Sweep<'a> {
    /// Takes the matching greedily, from `edges`. It has one thread and no symmetry.
    pub(super) fn new(
        job: &Job,
        edges: &[usize],
        packing: Packing,
        task_bytes: u128,
        budget: &'a Budget,
    ) -> Self {
        debug_assert_eq!(job.ends.len(), job.tops.len());
        debug_assert!((job.ends.as_flattened().iter()).all(|&end| end < job.vertices));
        let lanes = Lanes::new(job, edges, packing);
        let is_outside = |&edge: &usize| job.tops[edge] > 0 && !lanes.holds(edge);
        let outside = Vec::from_iter((0..job.ends.len()).rev().filter(is_outside));
        let task_blocks = task_bytes.div_ceil(lanes.bits() as u128 / 8);
        Self {
            job: job.clone(),
            odometer: Odometer::new(job, &outside, vec![Symmetry::identity(job)], task_blocks),
            outside,
            lanes,
            threads: 1,
            budget,
            level: budget.level(),
        }
    }

    /// Runs only one task of each set of images under `group`. Gives the odometer that it had.
    pub(super) fn fold(&mut self, mut group: Vec<Symmetry>, task_bytes: u128) -> Odometer {
        // Where several symmetries would serve, the first is used.
        group.sort_by_cached_key(|symmetry| self.swaps(symmetry));
        let task_blocks = task_bytes.div_ceil(self.block_bytes());
        let odometer = Odometer::new(&self.job, &self.outside, group, task_blocks);
        std::mem::replace(&mut self.odometer, odometer)
    }

    pub(crate) fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    /// The symmetries that the bits of [`Block::views`](super::Block::views) stand for.
    pub(crate) fn symmetries(&self) -> &[Symmetry] {
        &self.odometer.group
    }

    fn block_bytes(&self) -> u128 {
        (self.lanes.quads() * size_of::<Quad>()) as u128
    }

    /// About how many swaps make the image of a block, and seldom too few.
    fn swaps(&self, symmetry: &Symmetry) -> u128 {
        let pairs = self.lanes.exchanges(&symmetry.edges).into_iter();
        let tops = pairs.map(|[edge, _]| u128::from(self.job.tops[edge]));
        tops.sum::<u128>() * self.lanes.bits() as u128 / 64
    }

    /// How far a task may lie ahead of the first unfinished one. The next task waits for this
    /// one, so a second thread finds work a whole turn of the first outer wheel ahead. The tasks
    /// that are left out count too.
    pub(super) fn lookahead(&self) -> u128 {
        let Odometer { wheels, inner, .. } = &self.odometer;
        let turn = (wheels.get(*inner)).map_or(0, |wheel| u128::from(wheel.top) + 1);
        turn * (2 * (self.threads - 1) * self.symmetries().len()) as u128 + 1
    }

    /// At most this many blocks are in the lines of the outer wheels at once.
    pub(super) fn outer_blocks(&self) -> u128 {
        let odometer = &self.odometer;
        let (strides, task) = (&odometer.strides, odometer.task_blocks());
        let (mut blocks, mut slower_turns) = (0u128, Some(1u128));
        for orbit in odometer.orbits.iter().rev() {
            let (wheel, size) = (&odometer.wheels[orbit.start], orbit.len() as u128);
            // A line is in use from its first task to its last, and the slower wheels stand still
            // meanwhile. If the group moves none of those, their turns share the lines evenly.
            let all = odometer.lines(orbit);
            let begun = slower_turns.map_or_else(
                || (strides[orbit.end - 1] / task).saturating_mul(size),
                |turns| all / turns,
            );
            let lines = all.min(begun.saturating_add(size * self.lookahead()));
            let images = (self.symmetries().len() > 1).then(|| (size + 1) * self.threads as u128);
            let lines = lines.saturating_add(images.unwrap_or(0));
            blocks = blocks.saturating_add(lines.saturating_mul(wheel.moves.len() as u128));
            slower_turns = (slower_turns.filter(|_| size == 1))
                .map(|turns| turns.saturating_mul(u128::from(wheel.top) + 1));
        }
        blocks.saturating_mul(task)
    }

    /// The bytes that `run` allocates.
    pub(crate) fn footprint(&self) -> u128 {
        let odometer = &self.odometer;
        if odometer.strides[odometer.wheels.len()] == u128::MAX {
            return u128::MAX;
        }
        let swaps: u128 = self.symmetries().iter().map(|one| self.swaps(one)).sum();
        let own = self.job.vertices + 5 + if swaps > 0 { BATCH } else { 0 };
        let inner = (odometer.wheels[..odometer.inner].iter()).zip(&odometer.strides);
        inner
            .map(|(wheel, stride)| stride.saturating_mul(wheel.moves.len() as u128))
            .fold(own as u128, u128::saturating_add)
            .saturating_mul(self.threads as u128)
            .saturating_add(self.outer_blocks())
            .saturating_add(self.lanes.masks() as u128)
            .saturating_mul(self.block_bytes())
            .saturating_add(swaps * size_of::<Swap>() as u128)
    }

    /// Roughly how many vector operations `run` takes.
    pub(crate) fn cost(&self) -> u128 {
        let odometer = &self.odometer;
        let moves: usize = odometer.wheels.iter().map(|wheel| wheel.moves.len()).sum();
        let block = ((2 * moves + self.lanes.passes()) * (self.lanes.quads() + 4)) as u128;
        let survey = (odometer.group.len() * odometer.outer().len()) as u128;
        (odometer.task_blocks())
            .saturating_mul(block + self.mirror_cost())
            .saturating_add(TASK_STEPS + 4 * survey)
            .saturating_mul(odometer.tasks())
    }

    /// What images of lines cost for each block. They are needed where two of the slowest wheels
    /// that the group moves stand alike.
    fn mirror_cost(&self) -> u128 {
        let Odometer { orbits, group, .. } = &self.odometer;
        let Some(orbit) = orbits.iter().rfind(|orbit| orbit.len() > 1) else {
            return 0;
        };
        let wheel = &self.odometer.wheels[orbit.start];
        let swaps = group.iter().map(|one| self.swaps(one)).sum::<u128>() / group.len() as u128;
        let passes = if swaps > 0 { 4 } else { 2 };
        let image = passes * (self.lanes.quads() as u128 + 4) + swaps / BATCH as u128;
        image * (2 * orbit.len() * wheel.moves.len()) as u128 / (u128::from(wheel.top) + 1)
    }
}
