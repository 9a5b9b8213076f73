//! Proofs for Nim on graphs: a kernel if one is found, else a strategy that ends in kernels.

mod adviser;
mod state;
mod strategy;

use serde_json::{Value, json};

use super::sheet::{Sheet, false_answer, joined};
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::{Adjacency, Component, Family, Graph};
use crate::math::Natural;
use crate::report::exact;
use crate::rules::{GraphPosition, Move, Outcome, Play};
use crate::theorem::graphs::{Effort, kernel};
use state::State;

/// The checker builds hypercubes up to this dimension from their name.
const LARGEST_CUBE: usize = 16;
/// More edges than this do not fit the checker's longest line.
const MAX_EDGES: u128 = 10_000_000;
/// How many of an answer's winning moves are tried for a kernel.
const MOVES_TRIED: usize = 64;

/// The position to prove P.
struct Goal<'a> {
    /// The edge that the winning move crossed, and the weight that it left.
    chosen: Option<(usize, &'a Natural)>,
    graph: &'a Graph,
    /// Before the reductions. Weights past 64 bits are held as the largest that fits.
    state: State<'a>,
}

impl Goal<'_> {
    fn weight(&self, edge: usize) -> Natural {
        match self.chosen {
            Some((crossed, left)) if crossed == edge => left.clone(),
            _ => self.graph.edges()[edge].weight.clone(),
        }
    }

    /// The token's part of the edges that `state` keeps, with their true weights.
    fn component(&self, state: &State) -> Component {
        Component::around(state.adjacency, state.token, |edge| {
            if state.weights[edge] > 0 {
                self.weight(edge)
            } else {
                Natural::ZERO
            }
        })
    }

    fn kernel(&self, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let reduced = self.state.clone().reduced();
        find_kernel(&reduced, || self.component(&reduced), Effort::Full, budget)
    }
}

fn find_kernel(
    state: &State,
    component: impl Fn() -> Component,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Vec<usize>>> {
    if state.play == Play::Misere {
        return Ok(state.forced_kernel());
    }
    let component = component();
    Ok(kernel::find(&component, effort, budget)?.map(|inside| {
        let mut members: Vec<usize> = (0..inside.len())
            .filter(|&vertex| inside[vertex])
            .map(|vertex| component.vertex_origins[vertex])
            .collect();
        members.sort_unstable();
        members
    }))
}

pub(super) fn write(position: &GraphPosition, sheet: &mut Sheet) -> Result<()> {
    let (answer, budget) = (sheet.answer, sheet.budget);
    let uniform = position.game().uniform();
    let is_too_large = match uniform {
        Some((Family::Hypercube(dimension), _)) => dimension > LARGEST_CUBE,
        Some((family, _)) => family.size().1 > MAX_EDGES,
        None => position.game().graph(budget)?.edges().len() as u128 > MAX_EDGES,
    };
    if is_too_large {
        return Err(sheet.refusal("a proof covers hypercubes up to 16 dimensions, and other graphs up to 10,000,000 edges"));
    }
    let graph = position.game().graph(budget)?;
    budget.admit(4 * Graph::footprint(graph.names().len() as u128, graph.edges().len() as u128))?;
    let start = ("start", position.start().into());
    match uniform {
        Some((Family::Hypercube(dimension @ 1..), weight)) => sheet.claim([
            ("game", json!([format!("hypercube:{dimension}")])),
            ("weight", exact(weight)),
            start,
        ])?,
        _ => {
            budget.admit(256 * graph.edges().len() as u128)?;
            let edges = graph.edges().iter().map(|edge| {
                Value::from_iter([
                    edge.ends[0].into(),
                    edge.ends[1].into(),
                    exact(&edge.weight),
                ])
            });
            sheet.claim([
                ("game", json!(["graph"])),
                start,
                ("vertices", graph.names().into()),
                ("edges", edges.collect()),
            ])?;
        }
    }
    let adjacency = Adjacency::of(&graph);
    let held = |weight: &Natural| u64::try_from(weight).unwrap_or(u64::MAX);
    let state = State {
        adjacency: &adjacency,
        play: answer.play,
        token: graph.vertex(position.start())?,
        weights: graph
            .edges()
            .iter()
            .map(|edge| held(&edge.weight))
            .collect(),
        doomed: vec![false; graph.names().len()],
    };
    if answer.outcome == Outcome::P {
        let goal = Goal {
            chosen: None,
            graph: &graph,
            state,
        };
        return prove(&goal, goal.kernel(budget)?, sheet);
    }
    let mut first = None;
    for chosen in answer.moves.iter().take(MOVES_TRIED) {
        let Move::Edge { edge, to, weight } = chosen else {
            return Err(false_answer());
        };
        let link = state.links(state.token).find(|link| {
            graph.names()[link.to] == *to && edge.is_none_or(|edge| edge == link.edge)
        });
        let link = link.ok_or_else(false_answer)?;
        let goal = Goal {
            chosen: Some((link.edge, weight)),
            graph: &graph,
            state: state.after((link, held(weight))),
        };
        if let Some(members) = goal.kernel(budget)? {
            return prove(&goal, Some(members), sheet);
        }
        first.get_or_insert(goal);
    }
    match first {
        Some(goal) => prove(&goal, None, sheet),
        None => sheet.line("move none"),
    }
}

fn prove(goal: &Goal, kernel: Option<Vec<usize>>, sheet: &mut Sheet) -> Result<()> {
    if let Some((edge, left)) = goal.chosen {
        sheet.line(format_args!("move {edge} {left}"))?;
    }
    match kernel {
        Some(members) => sheet.line(format_args!("kernel goal: {}", joined(&members, " "))),
        None => strategy::write(goal, sheet),
    }
}
