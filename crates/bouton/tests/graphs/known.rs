//! Published values, the theorems at any size, and the hypercube.

use bouton::{
    Ask, Budget, By, Engine, Game, Move, Natural, Outcome, Play, Position, Region, Selection,
    Settings,
};

use crate::{everything, family, game, on, solved};

#[test]
fn the_sweep_counts_the_cubes_weightings_on_any_number_of_threads() {
    for threads in [1, 8] {
        let settings = Settings::default().with_budget(Budget::default().with_threads(threads));
        let region = Region::new("hypercube:3".parse().unwrap()).with_max(4);
        let counts = bouton::count_by(&region, &Selection::default(), By::Max, &settings)
            .unwrap()
            .cumulative();
        assert_eq!(
            counts.terms,
            [0, 0, 1084, 123_283, 3_704_077].map(Into::into)
        );
        assert!(
            settings.budget.work() < 350_000,
            "{}",
            settings.budget.work()
        );
    }
}

#[test]
fn published_outcomes() {
    let outcome = |name: &str, play| solved(&family(name, &[1]), Engine::Auto, play).outcome;
    assert_eq!(outcome("petersen", Play::Normal), Outcome::P);
    assert!((2..40).all(|n| outcome(&format!("complete:{n}"), Play::Normal) == Outcome::N));
    for engine in [Engine::Auto, Engine::Search] {
        let misere = [1, 2, 3, 4].map(|n| {
            solved(
                &family(&format!("hypercube:{n}"), &[1]),
                engine,
                Play::Misere,
            )
            .outcome
        });
        assert_eq!(misere, [Outcome::P, Outcome::N, Outcome::P, Outcome::N]);
    }
    // On the m by n grid, (a, b) is P when gcd(m + 1, n + 1) divides neither (arXiv 2504.12148).
    let Ok(Game::Graph(grid)) = "grid:8x11".parse() else {
        panic!()
    };
    let mut vertex = 0;
    bouton::solve_all_starts(
        &grid,
        Ask::default(),
        &on(Engine::Theorem, Play::Normal),
        |answer| {
            assert_eq!(
                answer.outcome == Outcome::P,
                (vertex / 11 + 1) % 3 != 0 && (vertex % 11 + 1) % 3 != 0
            );
            vertex += 1;
            Ok(())
        },
    )
    .unwrap();
    assert_eq!(vertex, 88);
}

#[test]
fn the_hypercube_theorem_agrees_with_the_reference_and_needs_no_graph() {
    for (dimension, weight, play) in (0..=3).flat_map(|n| {
        [
            (n, 1, Play::Normal),
            (n, 1, Play::Misere),
            (n.min(2), 3, Play::Normal),
            (n, 0, Play::Misere),
        ]
    }) {
        let position = family(&format!("hypercube:{dimension}"), &[weight]);
        let [answer, expected] = [Engine::Auto, Engine::Reference]
            .map(|engine| bouton::solve(&position, everything(), &on(engine, play)).unwrap());
        assert_eq!(
            (answer.grundy, answer.moves.len()),
            (expected.grundy, expected.moves.len())
        );
    }
    let answer = solved(&family("hypercube:1001", &[5]), Engine::Auto, Play::Normal);
    assert!(
        matches!(&answer.moves[..], [Move::Edge { to, .. }] if to.len() == 1001 && to.matches('1').count() == 1)
    );
}

#[test]
fn theorems_take_weights_of_any_size() {
    const BIG: u64 = 1 << 60;
    let theta = |last| {
        vec![
            (0, 2, BIG),
            (2, 1, BIG),
            (0, 3, 5),
            (3, 1, 5),
            (1, 4, BIG + 5),
            (4, 0, last),
        ]
    };
    let cases = [
        (family("path:200001", &[BIG]), Outcome::P, "path"),
        (
            family("cycle:5", &[BIG, 2, 3, 4, 5]),
            Outcome::N,
            "odd-cycle",
        ),
        (
            family("cycle:4", &[BIG + 1, BIG, BIG + 2, BIG]),
            Outcome::N,
            "even-cycle",
        ),
        (family("grid:40x40", &[BIG]), Outcome::P, "GF(2)"),
        (
            game(&vec![(0, 1, BIG), (1, 2, 7), (1, 3, BIG)])
                .token_at(None)
                .unwrap(),
            Outcome::P,
            "tree",
        ),
        (
            game(&theta(BIG + 9)).token_at(None).unwrap(),
            Outcome::N,
            "Fukuyama",
        ),
        (
            game(
                &theta(BIG + 9)
                    .into_iter()
                    .map(|(u, v, w)| (u, v, if w == 5 { 4 } else { w }))
                    .collect(),
            )
            .token_at(None)
            .unwrap(),
            Outcome::P,
            "Fukuyama",
        ),
        (
            game(&vec![
                (0, 1, BIG),
                (1, 2, BIG),
                (2, 3, 9),
                (3, 0, 9),
                (1, 3, 4),
            ])
            .token_at(None)
            .unwrap(),
            Outcome::P,
            "GF(2)",
        ),
    ];
    for (position, outcome, method) in cases {
        let answer = solved(&position, Engine::Theorem, Play::Normal);
        assert!(
            answer.outcome == outcome && answer.method.starts_with(method),
            "{answer}"
        );
    }
}

/// Follows the advice against the replies that `pick` keeps, and returns the number of games.
fn follow_advice(position: &Position, pick: &mut dyn FnMut(Vec<Move>) -> Vec<Move>) -> u64 {
    let budget = Budget::default();
    let answer = solved(position, Engine::Auto, Play::Normal);
    let Position::Graph(reached) = position.after(&answer.moves[0], &budget).unwrap() else {
        panic!()
    };
    assert_eq!(reached.start().matches('1').count(), 1, "{answer}");
    let graph = reached.game().graph(&budget).unwrap();
    let token = graph.vertex(reached.start()).unwrap();
    let ends = graph
        .edges()
        .iter()
        .filter(|edge| !edge.weight.is_zero())
        .filter_map(|edge| edge.across(token));
    let replies = ends
        .map(|to| Move::Edge {
            edge: None,
            to: graph.names()[to].clone(),
            weight: Natural::ZERO,
        })
        .collect();
    let reached = Position::Graph(reached);
    pick(replies)
        .iter()
        .map(|reply| follow_advice(&reached.after(reply, &budget).unwrap(), pick))
        .sum::<u64>()
        .max(1)
}

#[test]
fn the_advice_on_an_odd_cube_stays_on_the_lowest_levels() {
    assert!(follow_advice(&family("hypercube:3", &[1]), &mut |replies| replies) > 1);
    assert!(follow_advice(&family("hypercube:5", &[1]), &mut |replies| replies) > 1000);
    let mut seed = 1u64;
    for dimension in [7, 7, 7, 9, 9, 11] {
        follow_advice(
            &family(&format!("hypercube:{dimension}"), &[1]),
            &mut |replies| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                replies
                    .get((seed >> 33) as usize % replies.len().max(1))
                    .cloned()
                    .into_iter()
                    .collect()
            },
        );
    }
}

#[test]
fn a_hypercubes_vertex_may_be_given_by_its_label() {
    let start = |game: &str, name: &str| match game.parse::<bouton::Game>().unwrap() {
        bouton::Game::Graph(cube) => cube
            .token_at(Some(name))
            .ok()
            .map(|at| at.start().to_owned()),
        _ => None,
    };
    for (game, name, vertex) in [
        ("hypercube:3", "12", Some("110")),
        ("hypercube:3", "3", Some("001")),
        ("hypercube:3", "011", Some("011")),
        ("hypercube:2", "10", Some("10")),
        ("hypercube:12", "12", Some("000000000001")),
        ("hypercube:12", "1,2", Some("110000000000")),
        ("hypercube:3", "11", None),
        ("hypercube:3", "21", None),
        ("hypercube:3", "4", None),
        ("hypercube:3", "0", None),
        ("hypercube:12", "010", None),
    ] {
        assert_eq!(start(game, name).as_deref(), vertex, "{game} {name}");
    }
}
