//! Nim on graphs.

mod agreement;
mod boxes;
#[path = "../common/mod.rs"]
mod common;
mod effort;
mod folding;
mod known;
mod techniques;

use bouton::{
    Answer, Ask, Budget, Edge, Engine, Game, Graph, GraphGame, Natural, Play, Position, Settings,
};
use proptest::prelude::Strategy;
use proptest::sample::select;

type Edges = Vec<(usize, usize, u64)>;

fn on(engine: Engine, play: Play) -> Settings {
    Settings::default().with_engine(engine).with_play(play)
}

fn game(edges: &Edges) -> Game {
    let vertices = edges
        .iter()
        .map(|&(u, v, _)| u.max(v) + 1)
        .max()
        .unwrap_or(1);
    let edges = edges
        .iter()
        .map(|&(u, v, weight)| Edge::new(u, v, weight))
        .collect();
    Game::Graph(GraphGame::new(
        "test",
        Graph::numbered(vertices, edges).unwrap(),
    ))
}

fn family(name: &str, weights: &[u64]) -> Position {
    let Ok(Game::Graph(game)) = name.parse() else {
        panic!()
    };
    let weights: Vec<Natural> = weights.iter().map(|&weight| weight.into()).collect();
    Game::Graph(game.with_weights(&weights, &Budget::default()).unwrap())
        .token_at(None)
        .unwrap()
}

fn solved(position: &Position, engine: Engine, play: Play) -> Answer {
    bouton::solve(position, Ask::default(), &on(engine, play)).unwrap()
}

fn everything() -> Ask {
    Ask::default().with_grundy(true).with_all_moves(true)
}

fn plays() -> impl Strategy<Value = Play> {
    select(vec![Play::Normal, Play::Misere])
}
