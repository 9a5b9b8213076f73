//! Proofs for Nim on graphs: a kernel if one is found, else a strategy that ends in kernels.

mod adviser;
mod goal;
mod state;
mod strategy;

use serde_json::{Value, json};

use super::writer::{Writer, false_answer, joined};
use crate::error::Result;
use crate::graph::{Adjacency, Family, Graph};
use crate::math::Natural;
use crate::report::exact;
use crate::rules::{GraphPosition, Move, Outcome};
use goal::Goal;
use state::State;

/// The checker builds hypercubes up to this dimension from their name.
const LARGEST_CUBE: usize = 16;
/// More edges than this do not fit the checker's longest line.
const MAX_EDGES: u128 = 10_000_000;
/// How many of an answer's winning moves are tried for a kernel.
const MOVES_TRIED: usize = 64;

pub(super) fn write(position: &GraphPosition, proof: &mut Writer) -> Result<()> {
    let (answer, budget) = (proof.answer, proof.budget);
    let uniform = position.game().uniform();
    let is_too_large = match uniform {
        Some((Family::Hypercube(dimension), _)) => dimension > LARGEST_CUBE,
        Some((family, _)) => family.size().1 > MAX_EDGES,
        None => position.game().graph(budget)?.edges().len() as u128 > MAX_EDGES,
    };
    if is_too_large {
        return Err(proof.refusal("a proof covers hypercubes up to 16 dimensions, and other graphs up to 10,000,000 edges"));
    }
    let graph = position.game().graph(budget)?;
    budget.admit(4 * Graph::footprint(graph.names().len() as u128, graph.edges().len() as u128))?;
    let start = ("start", position.start().into());
    match uniform {
        Some((Family::Hypercube(dimension @ 1..), weight)) => proof.claim([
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
            proof.claim([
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
        return prove(&goal, goal.kernel(budget)?, proof);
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
            return prove(&goal, Some(members), proof);
        }
        first.get_or_insert(goal);
    }
    match first {
        Some(goal) => prove(&goal, None, proof),
        None => proof.line("move none"),
    }
}

fn prove(goal: &Goal, kernel: Option<Vec<usize>>, proof: &mut Writer) -> Result<()> {
    if let Some((edge, left)) = goal.chosen {
        proof.line(format_args!("move {edge} {left}"))?;
    }
    match kernel {
        Some(members) => proof.line(format_args!("kernel goal: {}", joined(&members, " "))),
        None => strategy::write(goal, proof),
    }
}
