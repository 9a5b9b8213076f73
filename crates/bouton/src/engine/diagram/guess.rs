//! Guesses an automaton from the boxes that are solved, by the method of Trakhtenbrot and Barzdin.
//!
//! The *futures* of a prefix are the sets that may follow it, with 0, 1, 2, ... more layers above
//! the tail. The shorter the prefix, the more of them are known. A prefix gets the state of a
//! shorter one that agrees with it on all that is known. Only the induction can confirm the guess.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, State};
use super::set::Set;
use super::store::Store;
use crate::engine::allowance::Attempt;

const BYTES_PER_ENTRY: usize = 64;

/// `boxes[n]` holds the P-positions of each vertex with n layers of `phases` levels each above the
/// level `floor`. Gives `None` if new states appear until the end.
pub(super) fn guess(
    store: &mut Store,
    boxes: &[Vec<Set>],
    floor: usize,
    phases: usize,
) -> Attempt<Option<Automaton>> {
    let mut known = Known::default();
    let starts = (0..boxes[0].len())
        .map(|vertex| known.state(0, boxes.iter().map(|solved| solved[vertex]).collect()))
        .collect();
    let mut states = Vec::new();
    while let Some((phase, futures)) = known.pending.pop_front() {
        store.pace.steps_of(futures.len() as u64)?;
        if states.len().is_power_of_two() {
            store.pace.admit(2 * known.tree.len() * BYTES_PER_ENTRY)?;
        }
        let (tail, longer) = match phase {
            0 => (futures[0], &futures[1..]),
            _ => (Set::NONE, &futures[..]),
        };
        if longer.is_empty() {
            return Ok(None);
        }
        let next = [0, 1].map(|bit| {
            let level = |layers: usize| floor + layers * phases - phase;
            let half = |(&future, layers)| store.halves(future, level(layers))[bit];
            known.state(
                (phase + 1) % phases,
                longer.iter().zip(1..).map(half).collect(),
            )
        });
        let phase = phase as u32;
        states.push(State { phase, tail, next });
    }
    Ok(Some(Automaton { states, starts }))
}

#[derive(Default)]
struct Known {
    /// The lists of futures as a tree, with a root for each phase. From a place and a future it
    /// gives the next place, and the first state that passed there.
    tree: FxHashMap<(usize, Set), (usize, u32)>,
    states: u32,
    pending: VecDeque<(usize, Vec<Set>)>,
}

impl Known {
    fn state(&mut self, phase: usize, futures: Vec<Set>) -> u32 {
        let (mut place, mut state) = (!phase, self.states);
        for &future in &futures {
            let new = (self.tree.len(), self.states);
            (place, state) = *self.tree.entry((place, future)).or_insert(new);
        }
        if state == self.states {
            self.states += 1;
            self.pending.push_back((phase, futures));
        }
        state
    }
}
