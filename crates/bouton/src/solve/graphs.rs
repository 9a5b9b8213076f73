//! Solving Nim on graphs.

use super::answer::{Answer, Ask, Finding, machine_sized};
use crate::engine::reference::{self, Reference};
use crate::engine::{Engine, Settings};
use crate::error::Result;
use crate::graph::Adjacency;
use crate::rules::{GraphGame, GraphPosition, Move, Position};

pub(super) fn solve(position: &GraphPosition, _: Ask, settings: &Settings) -> Result<Finding> {
    if !matches!(settings.engine, Engine::Auto | Engine::Reference) {
        return Err(settings.engine.unfit("solve graph games", "reference"));
    }
    let graph = position.game().graph(&settings.budget)?;
    let adjacency = Adjacency::of(&graph);
    let mut state = machine_sized(graph.edges().iter().map(|edge| &edge.weight))?;
    state.push(graph.vertex(position.start())? as u64);
    let mut engine = Reference::new(&adjacency, settings.play, &settings.budget);
    let grundy = engine.grundy(&state)?;
    let to_move = |to: Vec<u64>| {
        let edge = (0..graph.edges().len()).find(|&e| to[e] != state[e])?;
        let vertex = graph.names()[to[to.len() - 1] as usize].clone();
        Some(Move::Edge {
            edge: Some(edge),
            to: vertex,
            weight: to[edge].into(),
        })
    };
    let moves = engine
        .winning_options(&state)?
        .into_iter()
        .filter_map(to_move)
        .collect();
    Ok(Finding::of_value(grundy.into(), moves, reference::METHOD))
}

/// Solves the game from each vertex in turn, and passes each answer to `visit`.
pub fn solve_all_starts(
    game: &GraphGame,
    ask: Ask,
    settings: &Settings,
    mut visit: impl FnMut(Answer) -> Result<()>,
) -> Result<()> {
    for name in game.graph(&settings.budget)?.names() {
        let position = game.token_on_known(name.clone());
        visit(solve(&position, ask, settings)?.answer(
            Position::Graph(position),
            settings.play,
            ask,
        ))?;
    }
    Ok(())
}
