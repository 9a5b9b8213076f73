//! Automata that read the high bits of the heavy axes, however many there are.
//!
//! They read one layer after another from the top, and each layer one bit at a time. After a whole
//! layer, a state's *tail* is the set that the lower levels must lie in.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::pace::Pace;
use super::set::Set;
use super::store::Store;
use crate::engine::allowance::Attempt;

/// About what a state costs while an automaton is explored.
const BYTES_PER_STATE: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// How many bits of the layer have been read.
    pub(super) phase: u32,
    /// Empty unless the phase is 0.
    pub(super) tail: Set,
    /// The state after a 0, and after a 1.
    pub(super) next: [u32; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    pub(super) states: Vec<State>,
    pub(super) starts: Vec<u32>,
}

impl Automaton {
    /// The automaton that is asked to read nothing.
    pub(super) fn of_tails(tails: &[Set]) -> Self {
        let state = |(&tail, own)| State {
            phase: 0,
            tail,
            next: [own; 2],
        };
        Self {
            states: tails.iter().zip(0..).map(state).collect(),
            starts: (0..tails.len() as u32).collect(),
        }
    }

    #[inline]
    pub(super) fn state(&self, state: u32) -> State {
        self.states[state as usize]
    }

    /// The automaton whose states are the keys that `next` reaches from `start`, given a key, its
    /// phase and a bit.
    pub(super) fn explore<K: Clone + Eq + Hash>(
        store: &mut Store,
        phases: u32,
        start: K,
        mut next: impl FnMut(&K, u32, usize) -> K,
        mut tail: impl FnMut(&K, &mut Store) -> Attempt<Set>,
    ) -> Attempt<Self> {
        let mut numbers = FxHashMap::from_iter([((start.clone(), 0), 0)]);
        let mut pending = std::collections::VecDeque::from([(start, 0)]);
        let mut states = Vec::new();
        while let Some((key, phase)) = pending.pop_front() {
            store.pace.step()?;
            if states.len().is_power_of_two() {
                store.pace.admit(2 * numbers.len() * BYTES_PER_STATE)?;
            }
            let next = [0, 1].map(|bit| {
                let (found, new) = (next(&key, phase, bit), numbers.len() as u32);
                let entry = numbers.entry((found, (phase + 1) % phases));
                *entry.or_insert_with_key(|key| {
                    pending.push_back(key.clone());
                    new
                })
            });
            let tail = match phase {
                0 => tail(&key, store)?,
                _ => Set::NONE,
            };
            states.push(State { phase, tail, next });
        }
        let starts = vec![0];
        Ok(Self { states, starts })
    }

    /// Merges the states that nothing tells apart, by Moore's method.
    pub(super) fn minimal(&self, pace: &mut Pace) -> Attempt<Self> {
        let mut classes = vec![0; self.states.len()];
        let mut numbers = FxHashMap::default();
        loop {
            let before = numbers.len();
            numbers.clear();
            let (mut states, mut split) = (Vec::new(), Vec::with_capacity(classes.len()));
            pace.steps_of(classes.len() as u64 / 16)?;
            for state in &self.states {
                let next = state.next.map(|next| classes[next as usize]);
                let entry = numbers.entry(State { next, ..*state });
                split.push(*entry.or_insert_with_key(|&state| {
                    states.push(state);
                    states.len() as u32 - 1
                }));
            }
            // Classes are numbered by their first state, so with no split they keep their numbers.
            if states.len() == before {
                debug_assert_eq!(classes, split);
                let starts = self.starts.iter().map(|&start| classes[start as usize]);
                let starts = starts.collect();
                return Ok(Self { states, starts });
            }
            classes = split;
        }
    }
}
