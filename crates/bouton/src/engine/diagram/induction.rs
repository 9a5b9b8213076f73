//! Proves that an automaton gives the P-positions for weights of every size.
//!
//! Play ends, so a set is the set of P-positions if it holds exactly the candidates that have no
//! move into it. For each vertex this builds the automaton of the positions with such a move, and
//! compares. Nothing here relies on how the automaton was found.

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::scope::Scope;
use super::set::Set;
use super::store::Store;
use crate::engine::allowance::Attempt;
use crate::rules::Play;

/// An automaton that is said to give the P-positions of each vertex.
pub(super) struct Claim<'a> {
    pub(super) scope: &'a Scope,
    pub(super) automaton: &'a Automaton,
    /// The axis that each phase reads.
    pub(super) heavy: &'a [usize],
    /// The highest level of the tails.
    pub(super) floor: usize,
}

impl Claim<'_> {
    pub(super) fn holds(&self, store: &mut Store) -> Attempt<bool> {
        for vertex in 0..self.scope.vertices {
            let mut wins = self.outright(vertex, store)?;
            for axis in self.scope.at(vertex) {
                let along = self.moves_into(vertex, axis, store)?;
                let along = along.minimal(&mut store.pace)?;
                wins = self.product((&wins, 0), (&along, 0), store, Store::or)?;
                wins = wins.minimal(&mut store.pace)?;
            }
            let differ = |_: &mut Store, wins: Set, loses: Set| {
                Ok(if wins == !loses { Set::NONE } else { Set::ALL })
            };
            let faults = self.product((&wins, 0), (self.automaton, vertex), store, differ)?;
            if faults.states.iter().any(|state| state.tail != Set::NONE) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn phases(&self) -> u32 {
        self.heavy.len() as u32
    }

    /// The positions that win with no move: in misère play, those that have none.
    fn outright(&self, vertex: usize, store: &mut Store) -> Attempt<Automaton> {
        let is_at_vertex = |axis| self.scope.at(vertex).any(|other| other == axis);
        let mut stuck = Set::ALL;
        for level in 1..=self.floor {
            if is_at_vertex(store.levels[level].axis) {
                stuck = store.join(level, [stuck, Set::NONE])?;
            }
        }
        Automaton::explore(
            store,
            self.phases(),
            self.scope.play == Play::Misere,
            |&may, phase, bit| may && (bit == 0 || !is_at_vertex(self.heavy[phase as usize])),
            |&may, _| Ok(if may { stuck } else { Set::NONE }),
        )
    }

    /// The positions from which lowering `axis` leads into the claimed set. A key holds the state
    /// after the same bits, and the states after bits that are lower on this axis.
    fn moves_into(&self, vertex: usize, axis: usize, store: &mut Store) -> Attempt<Automaton> {
        type Key = (u32, SmallVec<[u32; 4]>);
        let automaton = self.automaton;
        let start = automaton.starts[self.scope.axes[axis].across(vertex)];
        let next = |(same, lower): &Key, phase: u32, bit: usize| {
            let after = |&state: &u32| automaton.state(state).next;
            let mut lowered: SmallVec<_> = lower.iter().map(|state| after(state)[bit]).collect();
            if self.heavy[phase as usize] == axis {
                lowered.extend(lower.iter().map(|state| after(state)[1 - bit]));
                lowered.extend((bit == 1).then_some(after(same)[0]));
            }
            lowered.sort_unstable();
            lowered.dedup();
            (after(same)[bit], lowered)
        };
        let tail = |(same, lower): &Key, store: &mut Store| {
            let in_tail = store.above(automaton.state(*same).tail, axis, self.floor)?;
            lower.iter().try_fold(in_tail, |wins, &state| {
                let more = store.for_some(automaton.state(state).tail, axis)?;
                store.or(wins, more)
            })
        };
        Automaton::explore(store, self.phases(), (start, SmallVec::new()), next, tail)
    }

    /// Runs two automata together, each from one of its starts.
    fn product(
        &self,
        (a, from_a): (&Automaton, usize),
        (b, from_b): (&Automaton, usize),
        store: &mut Store,
        combine: impl Fn(&mut Store, Set, Set) -> Attempt<Set>,
    ) -> Attempt<Automaton> {
        Automaton::explore(
            store,
            self.phases(),
            (a.starts[from_a], b.starts[from_b]),
            |&(x, y), _, bit| (a.state(x).next[bit], b.state(y).next[bit]),
            |&(x, y), store| combine(store, a.state(x).tail, b.state(y).tail),
        )
    }
}
