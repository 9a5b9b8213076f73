//! A move of any kind of game.

use crate::math::Natural;

/// A move, told by what it leaves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// In a pile game.
    Piles {
        /// The piles that are left.
        to: Vec<Natural>,
    },
    /// In a heap game.
    Heaps {
        /// All the heaps that are left. In answers an emptied heap stays as 0, and the two parts
        /// of a split one stand in its place, the smaller first.
        to: Vec<Natural>,
    },
    /// In a graph game.
    Edge {
        /// The edge's place in [`Graph::edges`](crate::Graph::edges). It may be left out unless
        /// the edge has a parallel one.
        edge: Option<usize>,
        /// The name of the vertex that the token moves to.
        to: String,
        /// The weight that is left on the edge.
        weight: Natural,
    },
    /// In a game that is given by a [`Ruleset`](crate::Ruleset).
    General {
        /// The numbers of each part that is left. Most moves leave one part.
        to: Vec<Vec<Natural>>,
    },
}
