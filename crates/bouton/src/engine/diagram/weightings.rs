//! Sets of weightings of bounded size, to narrow down, count and list.

use rustc_hash::FxHashMap;

use super::finished::Diagram;
use super::scope::Scope;
use super::set::Set;
use super::store::{Level, Store};
use crate::budget::Budget;
use crate::engine::allowance::{Attempt, Stop};
use crate::error::Result;
use crate::expr::Gates;
use crate::math::Natural;

const BYTES_PER_ENTRY: usize = 96;

/// Nodes that are no longer used are freed only past this many.
const WORTH_FREEING: usize = 1 << 20;

/// A store in which the sets of weightings of a box are made.
pub(crate) struct Weightings {
    store: Store,
    axes: usize,
    /// The number of nodes after they were last freed.
    kept: usize,
    /// The members of each set that was counted, on the levels up to its top.
    counts: FxHashMap<Set, Natural>,
}

impl Diagram {
    /// The P-positions of `vertex`, for the weightings of the scope that it was built for, which
    /// must fit 64 bits.
    pub(crate) fn unrolled(self, vertex: usize, scope: &Scope) -> Attempt<(Weightings, Set)> {
        let layers = self.low_layers()..scope.bits();
        let Self {
            mut store,
            automaton,
            heavy,
            ..
        } = self;
        // For each phase from the bottom up, its level in the store; or none, if its bit must be 0.
        let mut levels = Vec::new();
        for bit in layers {
            for &axis in heavy.iter().rev() {
                let is_there = bit < scope.axes[axis].bits;
                levels.push(is_there.then_some(store.levels.len()));
                store.levels.extend(is_there.then_some(Level { axis, bit }));
            }
        }
        // The states that each level is entered in, from the top down.
        let mut entered = vec![vec![automaton.starts[vertex]]];
        for _ in &levels {
            let states = entered[entered.len() - 1].iter();
            let mut next: Vec<_> = states.flat_map(|&at| automaton.state(at).next).collect();
            next.sort_unstable();
            next.dedup();
            store.pace.steps_of(next.len() as u64)?;
            store.pace.admit(size_of_val(&next[..]) * levels.len())?;
            entered.push(next);
        }
        let mut sets: Vec<Set> = automaton.states.iter().map(|state| state.tail).collect();
        for (states, level) in entered.iter().rev().skip(1).zip(levels) {
            let halves = |&at: &u32| automaton.state(at).next.map(|next| sets[next as usize]);
            let halves: Vec<_> = states.iter().map(halves).collect();
            for (&state, halves) in states.iter().zip(halves) {
                sets[state as usize] = level.map_or(Ok(halves[0]), |at| store.join(at, halves))?;
            }
        }
        let weightings = Weightings {
            axes: scope.axes.len(),
            kept: store.len(),
            store,
            counts: FxHashMap::default(),
        };
        Ok((weightings, sets[automaton.starts[vertex] as usize]))
    }
}

impl Gates for Weightings {
    type Wire = Set;
    type Error = Stop;
    const OFF: Set = Set::NONE;

    fn and(&mut self, a: Set, b: Set) -> Attempt<Set> {
        self.store.and(a, b)
    }
}

impl Weightings {
    /// Goes on until `limit` steps have been taken in all, those of the diagram included.
    pub(crate) fn allow(&mut self, limit: u64, budget: &Budget) {
        self.store.pace.allow(limit, budget);
    }

    /// For each axis, the weightings that have each of its bits, lowest first.
    pub(crate) fn bits(&mut self) -> Attempt<Vec<Vec<Set>>> {
        let mut bits = vec![Vec::new(); self.axes];
        for level in 1..self.store.levels.len() {
            let with_bit = self.store.join(level, [Set::NONE, Set::ALL])?;
            bits[self.store.levels[level].axis].push(with_bit);
        }
        Ok(bits)
    }

    /// Frees what `used` does not need, if that may be much. Every other set is then void.
    pub(crate) fn tidy<'a>(&mut self, used: impl IntoIterator<Item = &'a mut Set>) -> Attempt<()> {
        if self.store.len() > WORTH_FREEING.max(2 * self.kept) {
            self.counts = FxHashMap::default();
            self.store.keep(used.into_iter().collect())?;
            self.kept = self.store.len();
        }
        Ok(())
    }

    pub(crate) fn contains(&self, mut set: Set, member: &[u64]) -> bool {
        while let top @ 1.. = self.store.top(set) {
            let Level { axis, bit } = self.store.levels[top];
            set = self.store.halves(set, top)[(member[axis] >> bit & 1) as usize];
        }
        set == Set::ALL
    }

    pub(crate) fn count(&mut self, set: Set) -> Attempt<Natural> {
        self.count_up_to(set, self.store.levels.len() - 1)
    }

    fn count_up_to(&mut self, set: Set, level: usize) -> Attempt<Natural> {
        let top = self.store.top(set);
        if top == 0 {
            return Ok(Natural::from(set == Set::ALL) << level);
        }
        if let Some(count) = self.counts.get(&set) {
            return Ok(count << (level - top));
        }
        self.step_with(self.counts.len())?;
        let [low, high] = self.store.halves(set, top);
        let count = self.count_up_to(low, top - 1)? + self.count_up_to(high, top - 1)?;
        Ok(&*self.counts.entry(set).or_insert(count) << (level - top))
    }

    /// One step of a walk that has this many entries in its table.
    fn step_with(&mut self, entries: usize) -> Attempt<()> {
        if entries.is_power_of_two() {
            self.store.pace.admit(2 * entries * BYTES_PER_ENTRY)?;
        }
        self.store.pace.step()
    }

    /// Of the members whose first `summed` axes have the least total, the lexicographically first.
    pub(crate) fn least(&mut self, set: Set, summed: usize) -> Attempt<Option<Vec<u64>>> {
        let mut best = FxHashMap::default();
        let total = self.least_total(set, summed, &mut best)?;
        Ok(total.map(|_| self.follow(set, &best)))
    }

    /// `best` gets the least total of each set, and the half in which its first such member lies.
    fn least_total(
        &mut self,
        set: Set,
        summed: usize,
        best: &mut FxHashMap<Set, (u64, usize)>,
    ) -> Attempt<Option<u64>> {
        let top = self.store.top(set);
        if top == 0 {
            return Ok((set == Set::ALL).then_some(0));
        }
        if let Some(&(total, _)) = best.get(&set) {
            return Ok(Some(total));
        }
        self.step_with(best.len())?;
        let (Level { axis, bit }, halves) = (self.store.levels[top], self.store.halves(set, top));
        let [low, high] = [
            self.least_total(halves[0], summed, best)?,
            self.least_total(halves[1], summed, best)?,
        ];
        let high = high.map(|total| total.saturating_add(u64::from(axis < summed) << bit));
        let totals = [low, high].map(|total| total.map_or(u128::MAX, u128::from));
        let half = if totals[0] == totals[1] {
            let [low, mut high] = halves.map(|half| self.follow(half, best));
            high[axis] |= 1 << bit;
            usize::from(high < low)
        } else {
            usize::from(totals[1] < totals[0])
        };
        best.insert(set, (totals[half] as u64, half));
        Ok([low, high][half])
    }

    fn follow(&self, mut set: Set, best: &FxHashMap<Set, (u64, usize)>) -> Vec<u64> {
        let mut member = vec![0; self.axes];
        while let Some(&(_, half)) = best.get(&set) {
            let top = self.store.top(set);
            let Level { axis, bit } = self.store.levels[top];
            member[axis] |= (half as u64) << bit;
            set = self.store.halves(set, top)[half];
        }
        debug_assert_eq!(set, Set::ALL);
        member
    }

    /// Visits the members in lexicographic order.
    pub(crate) fn each(
        mut self,
        set: Set,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Attempt<()> {
        let mut order: Vec<usize> = (1..self.store.levels.len()).rev().collect();
        order.sort_by_key(|&level| self.store.levels[level].axis);
        let mut member = vec![0u64; self.axes];
        // What is left of the set after each bit so far, and the next value to try for each bit.
        let (mut left, mut tries) = (vec![set], vec![0]);
        while let Some(half) = tries.pop() {
            self.store.pace.step()?;
            let depth = tries.len();
            left.truncate(depth + 1);
            if half == 2 || left[depth] == Set::NONE {
                continue;
            }
            let Some(&level) = order.get(depth) else {
                visit(&member)?;
                continue;
            };
            let Level { axis, bit } = self.store.levels[level];
            member[axis] = member[axis] & !(1 << bit) | (half as u64) << bit;
            self.tidy(&mut left)?;
            left.push(self.store.with_bit(left[depth], level, half)?);
            tries.extend([half + 1, 0]);
        }
        Ok(())
    }
}
