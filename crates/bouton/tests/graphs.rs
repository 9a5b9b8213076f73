//! Nim on graphs: every engine and theorem against the reference, and published values.

mod common;

use bouton::{
    Answer, Ask, Budget, By, Edge, Engine, Error, Game, Graph, GraphGame, Move, Natural, Outcome,
    Play, Position, Region, Selection, Settings,
};
use proptest::collection::vec;
use proptest::prelude::*;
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

/// Drops edges until there are at most this many weightings.
fn affordable(mut edges: Edges, weightings: u64) -> Edges {
    while edges
        .iter()
        .fold(1u64, |product, edge| product.saturating_mul(edge.2 + 1))
        > weightings
    {
        edges.pop();
    }
    edges
}

/// Any graph, with loops and parallel edges; or a simple one; or a bipartite one; or a tree; or a
/// cycle; or one with every edge subdivided, as in Fukuyama's rule.
fn graphs(weightings: u64) -> impl Strategy<Value = Edges> {
    (2..9usize, select(vec![1u64, 1, 2, 3, 5, 20]), 0..7).prop_flat_map(
        move |(vertices, top, kind)| {
            vec((0..vertices, 0..vertices, 1..=top, 1..=top), 1..22).prop_map(move |drawn| {
                let mut edges = Edges::new();
                for (place, &(u, v, weight, other)) in drawn.iter().enumerate() {
                    let is_new = u != v
                        && !edges
                            .iter()
                            .any(|edge| [edge.0, edge.1] == [u, v] || [edge.0, edge.1] == [v, u]);
                    match kind {
                        0 => edges.push((u, v, weight)),
                        1 | 2 => edges.extend(is_new.then_some((u, v, weight))),
                        3 => edges.push((u / 2 * 2, v | 1, weight)),
                        4 => edges.push((u.min(place), place + 1, weight)),
                        5 => edges.extend((place < vertices).then_some((
                            place,
                            (place + 1) % vertices.min(drawn.len()),
                            weight,
                        ))),
                        _ => edges.extend([(u % 3, place + 3, weight), (place + 3, v % 3, other)]),
                    }
                }
                affordable(edges, weightings)
            })
        },
    )
}

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn every_engine_agrees_with_the_reference(edges in graphs(6000), play in plays()) {
        let position = game(&edges).token_at(None).unwrap();
        let expected = bouton::solve(&position, everything(), &on(Engine::Reference, play)).unwrap();
        for engine in [Engine::Auto, Engine::Theorem, Engine::Search, Engine::Sweep] {
            for ask in [Ask::default(), Ask::default().with_all_moves(true), Ask::default().with_grundy(true)] {
                let answer = match bouton::solve(&position, ask, &on(engine, play)) {
                    Err(Error::Unknown(_)) if engine == Engine::Theorem => continue,
                    result => result.unwrap(),
                };
                prop_assert_eq!(answer.outcome, expected.outcome, "{}", engine);
                prop_assert_eq!(answer.grundy, expected.grundy.clone().filter(|_| ask.grundy), "{}", engine);
                prop_assert_eq!(answer.moves.len(), expected.moves.len().min(if ask.all_moves { usize::MAX } else { 1 }));
                prop_assert!(answer.moves.iter().all(|chosen| expected.moves.contains(chosen)), "{}", engine);
            }
        }
    }

    /// The sweep, which the test above holds to the reference, reaches much larger positions.
    #[test]
    fn search_and_theorems_agree_with_the_sweep(edges in graphs(2_000_000), play in plays()) {
        let position = game(&edges).token_at(None).unwrap();
        let expected = bouton::solve(&position, Ask::default().with_all_moves(true), &on(Engine::Sweep, play)).unwrap();
        for engine in [Engine::Auto, Engine::Search] {
            let answer = solved(&position, engine, play);
            prop_assert_eq!(answer.outcome, expected.outcome);
            prop_assert!(answer.moves.iter().all(|chosen| expected.moves.contains(chosen)));
        }
    }

    #[test]
    fn options_list_the_winning_moves_as_ranges(edges in graphs(3000), play in plays()) {
        let position = game(&edges).token_at(None).unwrap();
        let Position::Graph(on_graph) = &position else { panic!() };
        let options = bouton::solve_options(on_graph, Ask::default(), &on(Engine::Auto, play)).unwrap().options;
        let mut moves = Vec::new();
        for option in &options {
            prop_assert_eq!(&option.winning, &options[option.identical].winning);
            prop_assert_eq!(option.isomorphic, options[option.identical].isomorphic);
            let small = |amount: &Natural| u64::try_from(amount).unwrap();
            let amounts = option.winning.iter().flat_map(|range| small(range.start())..=small(range.end()));
            moves.extend(amounts.rev().map(|amount| (option.to.clone(), &option.weight - amount)));
        }
        let expected = bouton::solve(&position, everything(), &on(Engine::Reference, play)).unwrap().moves;
        let leaves = |chosen| if let Move::Edge { to, weight, .. } = chosen { (to, weight) } else { panic!() };
        prop_assert_eq!(moves, expected.into_iter().map(leaves).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(common::seeded(100))]

    /// A long forced path before the graph, or a heavy edge, is too much for 128 bits.
    #[test]
    fn the_search_on_large_graphs_agrees_with_the_reference(edges in graphs(200), is_heavy: bool, end in 0..3usize, play in plays()) {
        let mut edges = if is_heavy { affordable(edges, 4) } else { edges };
        if is_heavy {
            edges.push((0, end, 260));
        } else {
            edges.extend((30..160).map(|vertex| (if vertex == 30 { end } else { vertex }, vertex + 1, 1)));
        }
        let position = game(&edges).token_at(None).unwrap();
        let ask = everything().with_grundy(!is_heavy);
        let expected = bouton::solve(&position, ask, &on(Engine::Reference, play)).unwrap();
        let answer = bouton::solve(&position, ask, &on(Engine::Search, play)).unwrap();
        prop_assert_eq!((answer.grundy, &answer.moves), (expected.grundy, &expected.moves));
        prop_assert_eq!(solved(&position, Engine::Search, play).outcome, expected.outcome);
    }

    #[test]
    fn regions_agree_with_the_reference(edges in graphs(1 << 20), max in select(vec![1u64, 2, 3, 6, 8, 70]), spare in proptest::option::of(0..9u64), value in 0..3u64, play in plays()) {
        let edges = affordable(edges.into_iter().map(|(u, v, _)| (u, v, max)).collect(), 6000);
        let (sweep, reference) = (on(Engine::Sweep, play), on(Engine::Reference, play));
        let region = Region::new(game(&edges)).with_max(max);
        prop_assert_eq!(bouton::table(&region, &sweep).unwrap().values, bouton::table(&region, &reference).unwrap().values);
        let (region, selection) = (region.with_max_sum(spare.map(|spare| spare + edges.len() as u64)), Selection::default().with_value(value));
        let [listed, expected] = [&sweep, &reference].map(|settings| {
            let mut all = Vec::new();
            bouton::list(&region, &selection, settings, |weights| {
                all.push(weights.to_vec());
                Ok(())
            })
            .unwrap();
            (all, [By::Sum, By::Max].map(|by| bouton::count_by(&region, &selection, by, settings).unwrap().terms))
        });
        prop_assert_eq!(listed, expected);
    }

    #[test]
    fn the_search_ignores_labels(edges in graphs(1 << 22), names in Just((0..30usize).collect::<Vec<_>>()).prop_shuffle(), play in plays()) {
        let relabelled: Edges = edges.iter().rev().map(|&(u, v, weight)| (names[v], names[u], weight)).collect();
        prop_assume!(edges.iter().any(|edge| edge.0 == 0 || edge.1 == 0));
        let first = solved(&game(&edges).token_at(None).unwrap(), Engine::Auto, play);
        let second = solved(&game(&relabelled).token_at(Some(&names[0].to_string())).unwrap(), Engine::Auto, play);
        prop_assert_eq!(first.outcome, second.outcome);
    }
}

/// Each way for the weights of a matching to lie in the words of a block.
#[test]
fn the_sweep_packs_any_matching() {
    for tops in [
        [7, 7, 4, 2],
        [9, 5, 6, 4],
        [11, 9, 7, 2],
        [20, 2, 15, 3],
        [62, 4, 5, 1],
        [70, 7, 7, 1],
    ] {
        let matching = (0..4).map(|edge| (2 * edge, 2 * edge + 1, tops[edge]));
        let edges: Edges = matching
            .chain([(1, 2, 1), (3, 4, 1), (5, 6, 1), (7, 0, 1)])
            .collect();
        for play in [Play::Normal, Play::Misere] {
            let position = game(&edges).token_at(None).unwrap();
            let [answer, expected] = [Engine::Sweep, Engine::Reference]
                .map(|engine| bouton::solve(&position, everything(), &on(engine, play)).unwrap());
            assert_eq!(
                (answer.grundy, answer.moves),
                (expected.grundy, expected.moves),
                "{tops:?}"
            );
        }
    }
}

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
            settings.budget.work() < 1_300_000,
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

/// The kernels, the leaves and the order of moves each save much more than the margin here.
#[test]
fn the_search_stays_small() {
    let weights = [4, 4, 2, 5, 2, 5, 4, 2, 4, 3, 4, 5, 4, 3, 5];
    for (position, play, most) in [
        (family("petersen", &weights), Play::Normal, 200_000),
        (family("complete:8", &[1]), Play::Misere, 3000),
    ] {
        let settings = on(Engine::Search, play);
        bouton::solve(&position, Ask::default(), &settings).unwrap();

        assert!(settings.budget.work() < most, "{}", settings.budget.work());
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
    // The graph and its theorems take 3.4 MB, and a search 5.8 MB before its first move.
    let budget = Budget::default().with_memory(4_500_000);
    let settings = on(Engine::Search, Play::Normal).with_budget(budget.clone());
    let error = bouton::solve(&position, Ask::default(), &settings).unwrap_err();
    assert!(error.to_string().contains("of memory"), "{error}");
    assert!(budget.work() < 100_000, "{}", budget.work());
}
