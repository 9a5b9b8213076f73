//! Every engine and theorem against the reference, on random graphs.

use bouton::{
    Ask, By, Engine, Error, Game, Move, Natural, Outcome, Play, Position, Region, Selection,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Edges, common, everything, game, on, plays, solved};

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
pub fn graphs(weightings: u64) -> impl Strategy<Value = Edges> {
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
        for engine in [Engine::Auto, Engine::Theorem, Engine::Search, Engine::Sweep, Engine::Boxes] {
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
    fn search_and_theorems_agree_with_the_sweep(edges in graphs(300_000), play in plays()) {
        let position = game(&edges).token_at(None).unwrap();
        let expected = bouton::solve(&position, Ask::default().with_all_moves(true), &on(Engine::Sweep, play)).unwrap();
        for engine in [Engine::Auto, Engine::Search, Engine::Boxes] {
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

    /// Large enough for all starts to be settled together: a tree, or one with more edges between its sides.
    #[test]
    fn all_starts_agree_with_single_ones(parents in vec((1..9usize, 1..4u64), 66..90), more in vec((0..66usize, 0..66usize), 0..60), is_tree: bool) {
        let (mut edges, mut sides) = (Edges::new(), vec![false]);
        for (child, &(back, weight)) in (1usize..).zip(&parents) {
            edges.push((child.saturating_sub(back), child, if is_tree { weight } else { 3 }));
            sides.push(!sides[child.saturating_sub(back)]);
        }
        edges.extend(more.into_iter().filter(|&(u, v)| !is_tree && sides[u] != sides[v]).map(|(u, v)| (u, v, 3)));
        let (Game::Graph(graph), settings) = (game(&edges), on(Engine::Auto, Play::Normal)) else { panic!() };
        bouton::solve_all_starts(&graph, Ask::default(), &settings, |answer| {
            assert_eq!(answer.outcome, solved(&answer.position, Engine::Auto, Play::Normal).outcome);
            assert_eq!(answer.moves.len(), usize::from(answer.outcome == Outcome::N));
            for chosen in &answer.moves {
                let after = answer.position.after(chosen, &settings.budget)?;
                assert_eq!(solved(&after, Engine::Auto, Play::Normal).outcome, Outcome::P);
            }
            Ok(())
        })
        .unwrap();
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
