//! Games, positions and regions as the package describes them. They are built inside a job, since
//! a family of graphs can take long to build.

use bouton::{Budget, By, Edge, Error, Game, Graph, GraphGame, Natural, Position, Region, Result};
use pyo3::prelude::*;

use crate::values::Whole;

#[derive(FromPyObject)]
pub enum GameSpec {
    Name(String),
    /// Its name, the names of its vertices, and its edges.
    Graph(String, Vec<String>, Vec<(usize, usize, Whole)>),
}

impl GameSpec {
    pub fn build(self) -> Result<Game> {
        match self {
            Self::Name(name) => name.parse(),
            Self::Graph(name, vertices, edges) => {
                let edges = edges.into_iter().map(|(u, v, w)| Edge::new(u, v, w.0));
                let graph = Graph::new(vertices, edges.collect())?;
                Ok(Game::Graph(GraphGame::new(name, graph)))
            }
        }
    }
}

/// Sizes of piles, or on a graph weights, of which there may be none.
pub type Numbers = Vec<Option<Whole>>;

pub fn naturals(numbers: Numbers) -> Vec<Option<Natural>> {
    let numbers = numbers.into_iter();
    numbers.map(|number| number.map(|whole| whole.0)).collect()
}

pub fn position(
    game: &Game,
    numbers: Numbers,
    start: Option<&str>,
    budget: &Budget,
) -> Result<Position> {
    let known: Option<Vec<_>> = naturals(numbers).into_iter().collect();
    let known = known.ok_or_else(|| Error::Invalid("a size is missing".into()))?;
    match game {
        Game::Graph(_) if known.is_empty() => game.token_at(start),
        Game::Graph(graph) => Game::Graph(graph.with_weights(&known, budget)?).token_at(start),
        _ => game.at(known),
    }
}

#[derive(FromPyObject)]
pub struct PositionSpec(GameSpec, Numbers, Option<String>);

impl PositionSpec {
    pub fn build(self, budget: &Budget) -> Result<Position> {
        position(&self.0.build()?, self.1, self.2.as_deref(), budget)
    }
}

#[derive(FromPyObject)]
pub struct RegionSpec {
    game: GameSpec,
    piles: Option<usize>,
    max: Option<u64>,
    max_sum: Option<u64>,
    start: Option<String>,
}

impl RegionSpec {
    pub fn build(self) -> Result<Region> {
        Ok(Region::new(self.game.build()?)
            .with_piles(self.piles)
            .with_max(self.max)
            .with_max_sum(self.max_sum)
            .with_start(self.start.as_deref()))
    }
}

pub fn by(word: &str) -> Result<By> {
    match word {
        "sum" => Ok(By::Sum),
        "max" => Ok(By::Max),
        _ => Err(Error::Invalid(format!(
            "`by` is \"sum\" or \"max\", not {word:?}"
        ))),
    }
}
