//! A finished diagram, and the path of one weighting through it.

use dashu_base::BitTest;

use super::automaton::Automaton;
use super::scope::Scope;
use super::set::Set;
use super::store::{Level, Store};
use crate::math::Natural;

pub(crate) const METHOD: &str = "decision diagram of every weighting at once";

/// The P-positions of every vertex of a graph, for every weighting in a scope.
pub(crate) struct Diagram {
    /// The heavy axes have no bound here.
    pub(super) scope: Scope,
    /// Holds the tails. Its levels are the low layers.
    pub(super) store: Store,
    /// Reads the layers above those, and has a start for each vertex.
    pub(super) automaton: Automaton,
    /// The axis that each phase of the automaton reads.
    pub(super) heavy: Vec<usize>,
    pub(super) method: String,
}

/// How far a path has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    State(u32),
    Tail(Set),
}

/// A bit to read, with its level in the store unless the automaton reads it.
pub(super) type Reading = (Level, Option<usize>);

impl Diagram {
    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }

    /// Starts with [`METHOD`], and gives the size of the automaton if there is one.
    pub(crate) fn method(&self) -> &str {
        &self.method
    }

    /// `weights` has a number for each axis.
    pub(crate) fn is_p(&self, weights: &[Natural], vertex: usize) -> bool {
        let read = |place, reading: Reading| {
            let Level { axis, bit } = reading.0;
            self.after(place, reading)[usize::from(weights[axis].bit(bit))]
        };
        self.ends_in_p(self.readings(weights).fold(self.start(vertex), read))
    }

    pub(super) fn low_layers(&self) -> usize {
        self.store.levels[1..].last().map_or(0, |top| top.bit + 1)
    }

    /// The bits of weightings up to `weights`, in the order in which they are read.
    pub(super) fn readings(&self, weights: &[Natural]) -> impl Iterator<Item = Reading> {
        debug_assert!(self.scope.holds(weights));
        let layers = weights.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let layer = |bit| {
            self.heavy
                .iter()
                .map(move |&axis| (Level { axis, bit }, None))
        };
        let low = (1..self.store.levels.len()).map(|level| (self.store.levels[level], Some(level)));
        (self.low_layers()..layers)
            .rev()
            .flat_map(layer)
            .chain(low.rev())
    }

    pub(super) fn start(&self, vertex: usize) -> Place {
        Place::State(self.automaton.starts[vertex])
    }

    /// The place after a 0, and after a 1.
    pub(super) fn after(&self, place: Place, (_, level): Reading) -> [Place; 2] {
        match (place, level) {
            (_, Some(level)) => self.store.halves(self.tail(place), level).map(Place::Tail),
            (Place::State(state), None) => self.automaton.state(state).next.map(Place::State),
            (Place::Tail(_), None) => unreachable!("the low layers are read last"),
        }
    }

    /// For a place that has read every bit.
    pub(super) fn ends_in_p(&self, place: Place) -> bool {
        debug_assert_eq!(self.store.top(self.tail(place)), 0);
        self.tail(place) == Set::ALL
    }

    fn tail(&self, place: Place) -> Set {
        match place {
            Place::State(state) => {
                debug_assert_eq!(self.automaton.state(state).phase, 0);
                self.automaton.state(state).tail
            }
            Place::Tail(set) => set,
        }
    }
}
