//! What the search takes: depth, work and memory.

use bouton::{Ask, Budget, Engine, Game, Natural, Play};

use crate::{everything, family, game, on};

#[test]
fn the_search_has_no_limit_on_depth() {
    let answer = bouton::solve(
        &family("path:100001", &[1]),
        everything(),
        &on(Engine::Search, Play::Misere),
    )
    .unwrap();
    assert_eq!(answer.grundy, Some(Natural::ONE));
}

/// The kernels, the leaves and the order of moves each save much more than the margin here.
#[test]
fn the_search_stays_small() {
    let weights = [4, 4, 2, 5, 2, 5, 4, 2, 4, 3, 4, 5, 4, 3, 5];
    for (position, play, most) in [
        (family("petersen", &weights), Play::Normal, 200_000),
        (family("complete:8", &[1]), Play::Misere, 3000),
    ] {
        let settings = on(Engine::Search, play).with_budget(Budget::default().with_threads(1));
        bouton::solve(&position, Ask::default(), &settings).unwrap();

        assert!(settings.budget.work() < most, "{}", settings.budget.work());
    }
}

/// Threads that did not divide the moves would each do all of the work.
#[test]
fn two_threads_divide_the_work() {
    let weights = [4, 4, 2, 5, 2, 5, 4, 2, 4, 3, 4, 5, 4, 3, 5];
    let [(one, work_of_one), (two, work_of_two)] = [1, 2].map(|threads| {
        let budget = Budget::default().with_threads(threads);
        let settings = on(Engine::Search, Play::Normal).with_budget(budget);
        let ask = Ask::default().with_all_moves(true);
        let answer = bouton::solve(&family("petersen", &weights), ask, &settings);
        (answer.unwrap(), settings.budget.work())
    });
    assert_eq!(one, two);
    assert!(
        work_of_two < work_of_one * 7 / 4,
        "{work_of_two} against {work_of_one}"
    );
}

#[test]
fn a_search_counts_its_copies_of_a_large_graph_against_the_budget() {
    let edge = |e: usize| {
        (
            e % 4000,
            (e % 4000 + 1 + e / 4000 * 37) % 4000,
            1 + e as u64 % 3,
        )
    };
    let position = game(&(0..20_000).map(edge).collect())
        .token_at(None)
        .unwrap();
    // Half is left to the program. The graph takes 2.9 MB, and a search 4.5 MB more before its first move.
    let budget = Budget::default().with_memory(11_000_000);
    let settings = on(Engine::Search, Play::Normal).with_budget(budget.clone());
    let error = bouton::solve(&position, Ask::default(), &settings).unwrap_err();
    assert!(error.to_string().contains("of memory"), "{error}");
    assert!(budget.work() < 100_000, "{}", budget.work());
}

#[test]
fn all_starts_cost_little_more_than_one() {
    for name in ["grid:39x59", "path:20001", "star:5000"] {
        let Ok(Game::Graph(graph)) = name.parse() else {
            panic!()
        };
        let (settings, mut starts) = (on(Engine::Auto, Play::Normal), 0);
        let count = |_| {
            starts += 1;
            Ok(())
        };
        bouton::solve_all_starts(&graph, Ask::default(), &settings, count).unwrap();
        assert!(
            settings.budget.work() < 500 * starts,
            "{name}: {}",
            settings.budget.work()
        );
    }
}

#[test]
fn twins_are_found_from_their_own_edges() {
    for (name, moves) in [("star:3001", 3000), ("complete:100", 99)] {
        let (settings, ask) = (
            on(Engine::Auto, Play::Normal),
            Ask::default().with_all_moves(true),
        );
        let answer = bouton::solve(&family(name, &[1]), ask, &settings).unwrap();
        assert_eq!(answer.moves.len(), moves);
        assert!(
            settings.budget.work() < 300_000,
            "{name}: {}",
            settings.budget.work()
        );
    }
}
