//! Chooses the matching and the group of a sweep. The choice does not depend on the threads.

use super::job::Job;
use super::lanes::Packing;
use super::plan::Sweep;
use super::symmetry::Symmetries;
use crate::budget::Budget;
use crate::error::Result;
use crate::technique::Technique;

/// A task covers at least this many bytes of blocks, so that scheduling costs little.
const TASK_BYTES: u128 = 32 << 10;

/// Or this many, where a further orbit of wheels would leave too few tasks.
const SMALL_TASK_BYTES: u128 = 4 << 10;

/// From this cost on, a sweep takes several times as long as finding a group for it.
const WORTH_FOLDING: u128 = 1 << 21;

/// From this cost on, a sweep takes a good part of a second.
const WORTH_PLANNING: u128 = 1 << 27;

/// Another layout is not expected to save more than this factor in memory.
const MOST_SAVED: u128 = 16;

/// No more groups than this are tried for one matching.
const MOST_GROUPS: usize = 64;

/// A search may try one move for this many steps of the sweep, which is about a fifth of its time.
const STEPS_PER_MOVE: u128 = 640;

impl<'a> Sweep<'a> {
    pub(crate) fn plan(job: &Job, budget: &'a Budget) -> Result<Self> {
        let mut best = Self::cheapest(job, WORTH_FOLDING, budget)?;
        for packing in [Packing::Fast, Packing::Tight] {
            // The best matching for the words need not be the best for the symmetries.
            let mut matchings = vec![];
            for first in 0..job.ends.len() {
                let is_worth_more = best.cost() / WORTH_PLANNING > matchings.len() as u128
                    && best.may_fit()
                    && (packing == Packing::Fast || !best.fits());
                if !is_worth_more {
                    break;
                }
                let other = Self::new(job, Some(first), packing, TASK_BYTES, budget);
                let matching = Vec::from_iter((0..job.ends.len()).map(|e| other.lanes.holds(e)));
                if !matchings.contains(&matching) {
                    matchings.push(matching);
                    best = std::cmp::min_by_key(best, other.folded(), Self::rank);
                }
            }
        }
        budget.admit(best.footprint())?;
        if best.odometer.outer().len() > 1 {
            best.threads = budget.threads();
        }
        while best.threads > 1 && !best.fits() {
            best.threads -= 1;
        }
        best.lanes.fill_masks(job);
        Ok(best)
    }

    /// How many moves a search may try before the sweep takes over, if that fits in memory. This
    /// is asked before most searches, so it plans less than `plan` does.
    pub(crate) fn search_allowance(job: &Job, budget: &'a Budget) -> Option<u64> {
        let sweep = Self::cheapest(job, WORTH_PLANNING, budget).ok();
        let cost = sweep.filter(Self::fits)?.cost();
        Some(u64::try_from(cost / STEPS_PER_MOVE + (1 << 14)).unwrap_or(u64::MAX))
    }

    /// Refuses a graph whose plan alone would be large. Each edge of positive weight beyond those
    /// of one block doubles the memory.
    pub(crate) fn admit_edges(edges: usize, budget: &Budget) -> Result<()> {
        budget.admit(if edges > 256 { u128::MAX } else { 0 })
    }

    /// The matching is taken greedily, so a large job tries it from each edge. The best is folded
    /// if it costs `worth_folding` or more.
    fn cheapest(job: &Job, worth_folding: u128, budget: &'a Budget) -> Result<Self> {
        Self::admit_edges(job.tops.iter().filter(|&&top| top > 0).count(), budget)?;
        let longest = job.tops.iter().max().map_or(0, |&top| u128::from(top));
        budget.admit((longest / 8).saturating_mul(2 * job.vertices as u128 + 64))?;
        let starting_at = |first| Self::new(job, first, Packing::Fast, TASK_BYTES, budget);
        let mut best = starting_at(None);
        if best.cost() >= WORTH_PLANNING && best.may_fit() {
            for first in 0..job.ends.len() {
                best = std::cmp::min_by_key(best, starting_at(Some(first)), Self::rank);
            }
        }
        let is_folded = best.cost() >= worth_folding && best.may_fit();
        Ok(if is_folded { best.folded() } else { best })
    }

    /// Grows a group one generator at a time, while that helps.
    fn folded(mut self) -> Self {
        if !self.budget.allows(Technique::Symmetry) {
            return self;
        }
        let symmetries = Symmetries::find(&self.job, &self.lanes);
        let (mut generators, mut tried, mut best) = (Vec::new(), vec![1], self.rank());
        loop {
            let mut chosen = None;
            for generator in 1..symmetries.len() {
                let group = symmetries.generated(&[&generators[..], &[generator]].concat());
                let is_new = |group: &u64| tried.len() < MOST_GROUPS && !tried.contains(group);
                let Some(group) = group.filter(is_new) else {
                    continue;
                };
                tried.push(group);
                for task_bytes in [TASK_BYTES, SMALL_TASK_BYTES] {
                    let before = self.fold(symmetries.members(group), task_bytes);
                    match self.rank() {
                        rank if rank < best => (best, chosen) = (rank, Some(generator)),
                        _ => self.odometer = before,
                    }
                }
            }
            match chosen {
                Some(generator) => generators.push(generator),
                None => return self,
            }
        }
    }

    fn fits(&self) -> bool {
        self.budget.admit(self.footprint()).is_ok()
    }

    fn may_fit(&self) -> bool {
        self.budget.admit(self.footprint() / MOST_SAVED).is_ok()
    }

    /// Lower is better: first the memory, if it is too much, and then the time. Tasks that must
    /// follow one another count twice more, since they leave threads idle.
    fn rank(&self) -> (u128, u128) {
        let (odometer, cost) = (&self.odometer, self.cost());
        let outer = odometer.wheels[odometer.outer()].iter();
        let chain = 1 + outer.map(|wheel| u128::from(wheel.top)).sum::<u128>();
        let idle = (cost / odometer.tasks()).saturating_mul(2 * chain);
        let lacking = if self.fits() { 0 } else { self.footprint() };
        (lacking, cost.saturating_add(idle))
    }
}
