//! Nim on a graph.

use std::fmt;
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::{Error, Result, counted, quoted};
use crate::graph::{Family, Graph};
use crate::math::Natural;

/// A weighted graph to play on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphGame {
    name: String,
    family: Option<Family>,
    board: Board,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Board {
    /// A family with one weight on every edge, which may be far too large to build.
    Uniform(Family, Natural),
    Built(Arc<Graph>),
}

/// A graph with the token on a vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphPosition {
    game: GraphGame,
    start: String,
}

impl GraphGame {
    /// The game on `graph`. Answers call it `name`, such as the file that it came from.
    pub fn new(name: impl Into<String>, graph: Graph) -> Self {
        Self {
            name: name.into(),
            family: None,
            board: Board::Built(Arc::new(graph)),
        }
    }

    pub(crate) fn of_family(name: String, family: Family) -> Self {
        Self {
            name,
            family: Some(family),
            board: Board::Uniform(family, Natural::ONE),
        }
    }

    /// The same graph with one weight for every edge, or with one each.
    pub fn with_weights(&self, weights: &[Natural], budget: &Budget) -> Result<Self> {
        if let (Some(family), [weight]) = (self.family, weights) {
            return Ok(Self {
                board: Board::Uniform(family, weight.clone()),
                ..self.clone()
            });
        }
        let edges = match &self.board {
            Board::Uniform(family, _) => family.size().1,
            Board::Built(graph) => graph.edges().len() as u128,
        };
        if weights.len() != 1 && weights.len() as u128 != edges {
            let edges =
                usize::try_from(edges).map_or("too many edges".into(), |n| counted(n, "edge"));
            return Err(Error::invalid(format!(
                "{self} has {edges} but {} were given; give one weight for all edges or one each",
                counted(weights.len(), "weight")
            )));
        }
        Ok(self.on(self
            .graph(budget)?
            .reweighted(|e| weights[e % weights.len()].clone())))
    }

    /// The graph, built now if it belongs to a family.
    pub fn graph(&self, budget: &Budget) -> Result<Arc<Graph>> {
        match &self.board {
            Board::Uniform(family, weight) => family.build(weight, budget).map(Arc::new),
            Board::Built(graph) => Ok(graph.clone()),
        }
    }

    /// The position with the token on `start`, or else on the first vertex.
    pub fn token_at(&self, start: Option<&str>) -> Result<GraphPosition> {
        let start = match (self.family, &self.board, start) {
            (Some(family), _, Some(name)) => family.vertex_name(name)?,
            (_, Board::Uniform(family, _), _) => family.name(0),
            (_, Board::Built(graph), Some(name)) => graph.names()[graph.vertex(name)?].clone(),
            (_, Board::Built(graph), None) => graph.names().first().cloned().ok_or_else(|| {
                Error::invalid(format!("{self} has no vertex to put the token on"))
            })?,
        };
        Ok(self.token_on_known(start))
    }

    /// On a hypercube, the label of Erickson and Shreve: the places of the ones, as in ∅, 1, 12.
    pub fn level_label(&self, vertex: &str) -> Option<String> {
        let Some(Family::Hypercube(dimension)) = self.family else {
            return None;
        };
        let ones: Vec<_> = vertex
            .match_indices('1')
            .map(|(at, _)| (at + 1).to_string())
            .collect();
        Some(if ones.is_empty() {
            "∅".into()
        } else {
            ones.join(if dimension < 10 { "" } else { "," })
        })
    }

    pub(crate) fn token_on_known(&self, start: String) -> GraphPosition {
        GraphPosition {
            game: self.clone(),
            start,
        }
    }

    /// The family that it was named as, whatever its weights.
    pub(crate) fn family(&self) -> Option<Family> {
        self.family
    }

    /// The family and its one weight, as long as the graph has not been built.
    pub(crate) fn uniform(&self) -> Option<(Family, &Natural)> {
        match &self.board {
            Board::Uniform(family, weight) => Some((*family, weight)),
            Board::Built(_) => None,
        }
    }

    /// Whether another edge has the same ends as this one.
    pub(crate) fn has_parallel(&self, edge: usize) -> bool {
        match &self.board {
            Board::Uniform(family, _) => *family == Family::Cycle(2),
            Board::Built(graph) => graph.has_parallel(edge),
        }
    }

    fn on(&self, graph: Graph) -> Self {
        Self {
            name: self.name.clone(),
            family: self.family,
            board: Board::Built(Arc::new(graph)),
        }
    }
}

impl fmt::Display for GraphGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl GraphPosition {
    /// The graph with its present weights.
    pub fn game(&self) -> &GraphGame {
        &self.game
    }

    /// The name of the token's vertex.
    pub fn start(&self) -> &str {
        &self.start
    }

    pub(super) fn after(
        &self,
        edge: Option<usize>,
        to: &str,
        left: &Natural,
        budget: &Budget,
    ) -> Result<Self> {
        let graph = self.game.graph(budget)?;
        let (from, target) = (graph.vertex(&self.start)?, graph.vertex(to)?);
        let mut joining = graph.edges().iter().enumerate().filter(|(e, candidate)| {
            edge.is_none_or(|edge| edge == *e)
                && candidate.across(from) == Some(target)
                && !candidate.weight.is_zero()
        });
        let way = format!("from {} to {}", quoted(&self.start), quoted(to));
        let (crossed, found) = match (joining.next(), joining.next()) {
            (Some(only), None) => only,
            (None, _) => return Err(Error::invalid(format!("there is no edge left {way}"))),
            _ => {
                return Err(Error::invalid(format!(
                    "several edges lead {way}; say which one"
                )));
            }
        };
        if *left >= found.weight {
            return Err(Error::invalid(format!(
                "the edge {way} has weight {}, and a move must leave less",
                found.weight
            )));
        }
        let weight = |e: usize| {
            if e == crossed {
                left
            } else {
                &graph.edges()[e].weight
            }
            .clone()
        };
        Ok(self
            .game
            .on(graph.reweighted(weight))
            .token_on_known(to.to_owned()))
    }
}
