//! A position and a move of any kind of game.

use super::{Game, GraphPosition, HeapPosition, PilePosition};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::Natural;

/// A game together with its state. Make one with [`Game::at`] or [`Game::token_at`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// Of a pile game.
    Piles(PilePosition),
    /// Of a heap game.
    Heaps(HeapPosition),
    /// Of a graph game.
    Graph(GraphPosition),
}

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
}

impl Position {
    /// The game that is played.
    pub fn game(&self) -> Game {
        match self {
            Self::Piles(position) => Game::Piles(position.game().clone()),
            Self::Heaps(position) => Game::Heaps(position.game().clone()),
            Self::Graph(position) => Game::Graph(position.game().clone()),
        }
    }

    /// The position after a move, or an error that says why the move is illegal.
    pub fn after(&self, chosen: &Move, budget: &Budget) -> Result<Self> {
        match (self, chosen) {
            (Self::Piles(position), Move::Piles { to }) => position.after(to).map(Self::Piles),
            (Self::Heaps(position), Move::Heaps { to }) => {
                position.after(to, budget).map(Self::Heaps)
            }
            (Self::Graph(position), Move::Edge { edge, to, weight }) => {
                position.after(*edge, to, weight, budget).map(Self::Graph)
            }
            _ => Err(Error::invalid("that move belongs to another kind of game")),
        }
    }
}
