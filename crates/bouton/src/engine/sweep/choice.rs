//! Chooses the matching and the group of a sweep. The choice does not depend on the threads.

use super::job::Job;
use super::lanes::Packing;
use super::matchings;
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

/// No more symmetric matchings than this are tried, and no more groups for each.
const MOST_MATCHINGS: usize = 4;
const MOST_GROUPS: usize = 64;

/// A search may try one move for this many steps of the sweep, which is about a fifth of its time.
const STEPS_PER_MOVE: u128 = 640;

impl<'a> Sweep<'a> {
    pub(crate) fn plan(job: &Job, budget: &'a Budget) -> Result<Self> {
        let mut best = Self::cheapest(job, Packing::Fast, budget)?;
        if !best.fits() && best.may_fit() {
            let tight = Self::cheapest(job, Packing::Tight, budget)?;
            best = std::cmp::min_by_key(best, tight, Self::rank);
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
        let mut best = Self::unfolded(job, Packing::Fast, budget).ok()?;
        if best.cost() >= WORTH_PLANNING && best.may_fold() {
            best = best.or_folded(1, Packing::Fast);
        }
        let cost = best.fits().then(|| best.cost())?;
        Some(u64::try_from(cost / STEPS_PER_MOVE + (1 << 14)).unwrap_or(u64::MAX))
    }

    /// Refuses a graph whose plan alone would be large. Each edge of positive weight beyond those
    /// of one block doubles the memory.
    pub(crate) fn admit_edges(edges: usize, budget: &Budget) -> Result<()> {
        budget.admit(if edges > 256 { u128::MAX } else { 0 })
    }

    fn cheapest(job: &Job, packing: Packing, budget: &'a Budget) -> Result<Self> {
        let plain = Self::unfolded(job, packing, budget)?;
        Ok(match plain.cost() {
            cost if cost < WORTH_FOLDING || !plain.may_fold() => plain,
            ..WORTH_PLANNING => plain.folded().or_folded(1, packing),
            _ => plain.folded().or_folded(MOST_MATCHINGS, packing),
        })
    }

    /// The matching is taken greedily, so a large job tries it from each edge.
    fn unfolded(job: &Job, packing: Packing, budget: &'a Budget) -> Result<Self> {
        Self::admit_edges(job.tops.iter().filter(|&&top| top > 0).count(), budget)?;
        let longest = job.tops.iter().max().map_or(0, |&top| u128::from(top));
        budget.admit((longest / 8).saturating_mul(2 * job.vertices as u128 + 64))?;
        let starting_at = |first| {
            let edges = matchings::starting_at(job, first);
            Self::new(job, &edges, packing, TASK_BYTES, budget)
        };
        let mut best = starting_at(None);
        if best.cost() >= WORTH_PLANNING && best.may_fit() {
            for first in 0..job.ends.len() {
                best = std::cmp::min_by_key(best, starting_at(Some(first)), Self::rank);
            }
        }
        Ok(best)
    }

    /// The best of this sweep and the folded ones on the first few symmetric matchings.
    fn or_folded(self, tries: usize, packing: Packing) -> Self {
        let folded = |edges: &Vec<usize>| {
            Self::new(&self.job, edges, packing, TASK_BYTES, self.budget).folded()
        };
        let others = matchings::symmetric(&self.job);
        let other = others.iter().take(tries).map(folded).min_by_key(Self::rank);
        other
            .filter(|other| other.rank() < self.rank())
            .unwrap_or(self)
    }

    /// Grows a group one generator at a time, while that helps.
    fn folded(mut self) -> Self {
        let symmetries = Symmetries::find(&self.job, |edge| self.lanes.holds(edge));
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

    fn may_fold(&self) -> bool {
        self.budget.allows(Technique::Symmetry) && self.may_fit()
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
