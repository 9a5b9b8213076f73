//! A game of any kind.

use std::fmt;

use super::{GraphGame, HeapGame, PileGame, Position};
use crate::error::{Error, Result};
use crate::math::Natural;

/// The rules of a game. Parse one from its name: `"wythoff+ray:1,2".parse()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// A move subtracts a vector from a list of piles.
    Piles(PileGame),
    /// A move changes one of several heaps.
    Heaps(HeapGame),
    /// A token crosses the weighted edges of a graph.
    Graph(GraphGame),
}

impl Game {
    /// The position with these sizes of piles or heaps.
    pub fn at<N: Into<Natural>>(&self, sizes: impl IntoIterator<Item = N>) -> Result<Position> {
        let sizes = sizes.into_iter().map(Into::into).collect();
        match self {
            Self::Piles(game) => game.at(sizes).map(Position::Piles),
            Self::Heaps(game) => game.at(sizes).map(Position::Heaps),
            Self::Graph(game) => Err(Error::invalid(format!(
                "{game} is played on a graph and has no piles; use --weights and --start"
            ))),
        }
    }

    /// The position of a graph game with the token on `start`, or else on the first vertex.
    pub fn token_at(&self, start: Option<&str>) -> Result<Position> {
        match self {
            Self::Graph(game) => game.token_at(start).map(Position::Graph),
            _ => Err(Error::invalid(format!(
                "{self} is not played on a graph; give the sizes of its piles"
            ))),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piles(game) => game.fmt(f),
            Self::Heaps(game) => game.fmt(f),
            Self::Graph(game) => game.fmt(f),
        }
    }
}
