//! Threads on graphs that the reference engine can solve. Under test, the turns and the questions
//! that are worth a thread are very short.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::solve_all_starts;
use crate::budget::Budget;
use crate::engine::{Engine, Settings};
use crate::graph::{Edge, Graph};
use crate::rules::{GraphGame, Play};
use crate::solve::answer::{Answer, Ask};

/// Graphs with at most so many weightings.
fn games(weightings: u64) -> impl Strategy<Value = GraphGame> {
    (4..8usize, select(vec![1u64, 1, 2, 3, 12])).prop_flat_map(move |(vertices, top)| {
        vec((0..vertices, 1..vertices, 1..=top), 40).prop_map(move |drawn| {
            let mut room = weightings;
            let edges = drawn.into_iter().map_while(|(u, step, weight)| {
                room /= weight + 1;
                (room > 0).then(|| Edge::new(u, (u + step) % vertices, weight))
            });
            GraphGame::new("test", Graph::numbered(vertices, edges.collect()).unwrap())
        })
    })
}

/// The starts share a diagram, so each answer depends on what the turns before it left.
fn answers(game: &GraphGame, ask: Ask, settings: &Settings, threads: usize) -> Vec<Answer> {
    let budget = Budget::default().with_threads(threads);
    let mut answers = Vec::new();
    solve_all_starts(game, ask, &settings.clone().with_budget(budget), |answer| {
        answers.push(answer);
        Ok(())
    })
    .unwrap();
    answers
}

fn settings(engine: Engine, is_misere: bool) -> Settings {
    let play = if is_misere {
        Play::Misere
    } else {
        Play::Normal
    };
    Settings::default().with_engine(engine).with_play(play)
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn threads_agree_with_the_reference(game in games(1 << 12), is_misere: bool) {
        let ask = Ask::default().with_grundy(true).with_all_moves(true);
        let expected = answers(&game, ask, &settings(Engine::Reference, is_misere), 1);
        for engine in [Engine::Auto, Engine::Search] {
            let found = answers(&game, ask, &settings(engine, is_misere), 3);
            for (answer, expected) in found.iter().zip(&expected) {
                prop_assert_eq!((&answer.grundy, &answer.moves), (&expected.grundy, &expected.moves));
            }
        }
    }

    #[test]
    fn the_move_and_the_method_do_not_depend_on_the_threads(game in games(1 << 19), is_misere: bool, grundy: bool) {
        let (ask, settings) = (Ask::default().with_grundy(grundy), settings(Engine::Auto, is_misere));
        let expected = answers(&game, ask, &settings, 1);
        for threads in [2, 3] {
            prop_assert_eq!(&answers(&game, ask, &settings, threads), &expected);
        }
    }
}
