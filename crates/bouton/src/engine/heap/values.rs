//! The Grundy values of single heaps, computed as far as they are needed or until they repeat.

use std::cell::Cell;

use super::period::{self, Cycle, Theorem, View};
use super::plain::Plain;
use super::sparse::Sparse;
use super::stand_in::StandIn;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::Natural;
use crate::rules::{HeapMoves, Play};
use crate::technique::Technique;
use crate::theorem::Interval;

/// Heaps are numbered in 32 bits.
const MAX_HEAPS: u64 = 1 << 31;
/// With the copies that the methods keep, and room to grow.
const BYTES_PER_HEAP: u128 = 24;
/// Where an open-ended search gives up: after some seconds, and at the same heap on any machine.
const SEARCH_HEAPS: u64 = 1 << 26;
const SEARCH_STEPS: u64 = 10_000_000_000;

pub(crate) struct Values {
    moves: HeapMoves,
    play: Play,
    known: Vec<u32>,
    /// Greater values are kept as this.
    cap: u32,
    /// For the games that it fits, as long as the values are small.
    sparse: Option<Sparse>,
    plain: Plain,
    /// If the game has a formula, the values come from that.
    interval: Option<Interval>,
    theorem: Option<Theorem>,
    cycle: Option<Cycle>,
    next_look: u64,
}

impl Values {
    /// In misère play there are values only if no move splits a heap.
    pub(crate) fn new(moves: HeapMoves, play: Play) -> Self {
        let theorem = Theorem::of(&moves);
        Self {
            sparse: (theorem.is_some() && moves.can_split() && moves.runs.is_empty())
                .then(Sparse::new)
                .flatten(),
            interval: Interval::of(&moves),
            moves,
            play,
            known: Vec::new(),
            cap: u32::MAX,
            plain: Plain::default(),
            theorem,
            cycle: None,
            next_look: 16,
        }
    }

    /// Keeps every value but 0 as 1, if no move splits. Outcomes then follow from outcomes alone, so
    /// their period is proved as that of values is, and may come far sooner.
    pub(crate) fn for_outcomes(mut self) -> Self {
        if !self.moves.can_split() {
            self.cap = 1;
        }
        self
    }

    /// The values that were computed, from heap 0.
    pub(crate) fn known(&self) -> &[u32] {
        &self.known
    }

    /// The least period, once it is proved.
    pub(crate) fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    /// The theorem that can prove a period of this game.
    pub(crate) fn theorem(&self) -> Option<&'static str> {
        self.theorem.map(Theorem::name)
    }

    /// A period that the first `heaps` values follow in this view, and that further heaps do not refute.
    ///
    /// Values such as those of `k == 1 || 2*k == n` seem to repeat up to any bound, but with a
    /// period that grows with it. So this goes on to four times the heaps or the `work` so far.
    pub(crate) fn observed_cycle(
        &mut self,
        view: View,
        heaps: usize,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Cycle>> {
        const FEWEST_HEAPS: u64 = 1 << 18;
        const FEWEST_STEPS: u64 = 1 << 27;
        let Some(cycle) = period::observe(&view.of(&self.known[..heaps])) else {
            return Ok(None);
        };
        let known = heaps as u64;
        let (mut has_move, mut meter) = (false, budget.meter());
        for heap in (known - cycle.period..known).rev() {
            self.moves.options(heap, &mut meter, |_, _| {
                has_move = true;
                Ok(())
            })?;
            if has_move {
                break;
            }
        }
        if !has_move {
            return Ok(None);
        }
        let (far, steps) = (
            (4 * known).clamp(FEWEST_HEAPS, MAX_HEAPS),
            (3 * work).max(FEWEST_STEPS),
        );
        let terms = view.of(&self.known);
        let round = terms[terms.len() - cycle.period as usize..].to_vec();
        let (next, before) = (Cell::new(0), Cell::new(self.known[self.known.len() - 1]));
        let breaks = |value| {
            view.next(before.replace(value), value)
                != round[next.replace(next.get() + 1) % round.len()]
        };
        match self.extend(far, steps, budget, breaks) {
            // The condition has no value at a larger heap.
            Err(Error::Invalid(_)) => return Ok(None),
            result => result?,
        }
        let stands = match self.cycle {
            Some(proved) => view == View::Values && proved == cycle,
            None => {
                cycle.fits(&view.of(&self.known))
                    && self.moves.largest_number() < self.known.len().into()
            }
        };
        Ok(stands.then_some(cycle))
    }

    /// How the values were found.
    pub(crate) fn method(&self) -> String {
        if let Some(interval) = &self.interval {
            return interval.method();
        }
        match (self.cycle.zip(self.theorem()), &self.sparse) {
            (Some((Cycle { start, period }, theorem)), _) => {
                format!("heap values: period {period} from heap {start}, proved by {theorem}")
            }
            (None, Some(sparse)) if sparse.is_coloured() => {
                "heap values: the sparse-space method".into()
            }
            (None, _) => "heap values: each from the smaller ones".into(),
        }
    }

    /// Makes the values known up to the heap `largest`.
    pub(crate) fn reach(&mut self, largest: &Natural, budget: &Budget) -> Result<()> {
        // One round of a formula's period is enough.
        let period = self.interval.as_ref().and_then(Interval::period);
        let last = period
            .as_ref()
            .map_or(largest, |period| period.min(largest));
        let heaps = u64::try_from(last).map_or(u64::MAX, |last| last.saturating_add(1));
        let fits = match heaps {
            ..=MAX_HEAPS => budget.admit(u128::from(heaps) * BYTES_PER_HEAP),
            _ => Err(Error::beyond(
                "Bouton works out the values of at most 2^31 heaps, and has no shortcut for this question",
            )),
        };
        match fits {
            Ok(()) => {
                self.extend(heaps, u64::MAX, budget, |_| false)?;
                if last < largest {
                    self.cycle = Some(Cycle {
                        start: 0,
                        period: heaps - 1,
                    });
                }
                Ok(())
            }
            Err(error) if self.theorem.is_none() || self.interval.is_some() => Err(error),
            Err(_) => {
                self.search(budget, |_| false)?;
                self.cycle.map(drop).ok_or_else(|| {
                    Error::beyond(format!(
                        "the heap is too large to work up to, and the first {} values prove no period",
                        self.known.len()
                    ))
                })
            }
        }
    }

    /// Computes values until one is `wanted`, a period is proved, or it is time to give up.
    pub(crate) fn search(&mut self, budget: &Budget, wanted: impl Fn(u32) -> bool) -> Result<()> {
        self.extend(SEARCH_HEAPS, SEARCH_STEPS, budget, wanted)?;
        self.look_for_period();
        Ok(())
    }

    /// Computes values until a period is proved or `heaps` of them are known.
    pub(crate) fn search_to(&mut self, heaps: u64, budget: &Budget) -> Result<()> {
        self.extend(heaps.min(MAX_HEAPS), u64::MAX, budget, |_| false)?;
        self.look_for_period();
        Ok(())
    }

    fn extend(
        &mut self,
        heaps: u64,
        steps: u64,
        budget: &Budget,
        wanted: impl Fn(u32) -> bool,
    ) -> Result<()> {
        const STRETCH: u64 = 1 << 10;
        let (mut meter, work_before) = (budget.meter(), budget.work());
        if !budget.allows(Technique::SparseSpace) && self.known.is_empty() {
            self.sparse = None;
        }
        let level = budget.level();
        for n in self.known.len() as u64..heaps {
            if n >= self.next_look {
                self.look_for_period();
            }
            if self.cycle.is_some() {
                break;
            }
            if n.is_multiple_of(STRETCH) {
                budget.admit(u128::from(n + STRETCH) * BYTES_PER_HEAP)?;
                budget.report(n, if steps == u64::MAX { heaps } else { 0 });
                if budget.work() - work_before > steps {
                    break;
                }
            }
            let sparse = self.sparse.as_mut();
            let (value, steps) = match sparse.map(|sparse| sparse.next(&self.moves, level)) {
                Some(Some((value, steps))) => (value.into(), steps),
                Some(None) => {
                    self.sparse = None;
                    self.plain.make_room(u16::MAX.into());
                    return self.extend(heaps, steps, budget, wanted);
                }
                None => match &self.interval {
                    // A value is at most 1 more than its heap.
                    Some(interval) => (
                        interval
                            .value(&n.into(), self.play)
                            .try_into()
                            .unwrap_or(u32::MAX),
                        16,
                    ),
                    None => (
                        self.plain
                            .next(&self.moves, self.play, &self.known, &mut meter)?,
                        0,
                    ),
                },
            };
            self.known.push(value.min(self.cap));
            meter.tick(steps)?;
            if wanted(value) {
                break;
            }
        }
        Ok(())
    }

    fn look_for_period(&mut self) {
        match self
            .theorem
            .filter(|_| self.cycle.is_none())
            .map(|theorem| theorem.prove(&self.known))
        {
            Some(Ok(cycle)) => self.cycle = Some(cycle),
            Some(Err(next_look)) => self.next_look = next_look,
            None => self.next_look = u64::MAX,
        }
    }

    /// The value of a heap that has been reached.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> u32 {
        debug_assert!(self.cycle.is_some() || heap < self.known.len() as u64);
        match self.cycle {
            Some(Cycle { start, period }) if heap >= self.known.len() as u64 => {
                self.known[(start + (heap - start) % period) as usize]
            }
            _ => self.known[heap as usize],
        }
    }

    pub(crate) fn of(&self, heap: &Natural) -> u32 {
        self.get(self.stand_in(heap).size)
    }

    /// Fills in the values from the heap `first` on, which have been reached.
    pub(crate) fn fill(&self, first: u64, table: &mut [u32]) {
        let repeats_from = self.cycle.map_or(u64::MAX, |Cycle { start, period }| {
            start.saturating_sub(first) + period
        });
        let period = self.cycle.map_or(0, |cycle| cycle.period as usize);
        for place in 0..table.len() {
            table[place] = match (place as u64) < repeats_from {
                true => self.get(first + place as u64),
                false => table[place - period],
            };
        }
    }

    /// Adds `times` to the count of its value, for each heap below `end`. Those have been reached.
    pub(crate) fn add_counts(&self, end: u64, times: i64, counts: &mut [i64]) {
        let Cycle { start, period } = self.cycle.unwrap_or(Cycle {
            start: end,
            period: 0,
        });
        for heap in 0..(start + period).min(end) {
            let repeats = if heap < start {
                0
            } else {
                (end - 1 - heap) / period
            };
            counts[self.known[heap as usize] as usize] += times * (1 + repeats as i64);
        }
    }

    /// A small heap, some periods less, whose options have the same values.
    fn stand_in<'a>(&self, heap: &'a Natural) -> StandIn<'a> {
        StandIn::new(heap, self.cycle, self.known.len() as u64)
    }

    /// What the moves to an option of this value leave of a heap that has been reached, as
    /// (smaller, larger) in rising order: all, or one. Each will cost `bytes_each`.
    pub(crate) fn options_of_value(
        &self,
        heap: &Natural,
        value: u32,
        all: bool,
        bytes_each: u128,
        budget: &Budget,
    ) -> Result<Vec<(Natural, Natural)>> {
        const MANY_SPLITS: u64 = 1 << 10;
        debug_assert!(self.interval.is_none(), "its options have a formula too");
        let (stand_in, mut meter) = (self.stand_in(heap), budget.meter());
        let mut found = Vec::new();
        let mut has_enough = false;
        let listed = self
            .moves
            .options(stand_in.size, &mut meter, |small, large| {
                if self.get(large) ^ if small == 0 { 0 } else { self.get(small) } == value {
                    found.push((small, large));
                }
                // Splits come last, and a large heap has too many to look for the least among them.
                has_enough = !all && small > 0 && stand_in.size > MANY_SPLITS && !found.is_empty();
                if has_enough {
                    Err(Error::Cancelled)
                } else {
                    Ok(())
                }
            });
        if !has_enough {
            listed?;
        }
        found.sort_unstable();
        found.dedup();
        found.truncate(if all { usize::MAX } else { 1 });
        stand_in.options_like(found, &self.moves, all, bytes_each, budget)
    }
}
