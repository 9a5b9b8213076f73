//! The diagram of every weighting, against the reference, the sweep and the theorems.

mod common;

use bouton::expr::Expr;
use bouton::{
    Answer, Ask, Budget, By, Edge, Engine, Error, Game, Graph, GraphGame, Integer, Move, Natural,
    Outcome, Play, Position, Region, Selection, Settings, Shortfall, Solver,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const VERTICES: usize = 5;

type Edges = Vec<(usize, usize, u64)>;

fn on(engine: Engine, play: Play) -> Settings {
    Settings::default().with_engine(engine).with_play(play)
}

fn game<W: Clone + Into<Natural>>(edges: &[(usize, usize, W)]) -> GraphGame {
    let edge = |(u, v, weight): &(usize, usize, W)| Edge::new(*u, *v, weight.clone());
    let graph = Graph::numbered(VERTICES, edges.iter().map(edge).collect());
    GraphGame::new("test", graph.unwrap())
}

fn at(game: &GraphGame, start: usize) -> Position {
    Position::Graph(game.token_at(Some(&start.to_string())).unwrap())
}

fn family<W: Clone + Into<Natural>>(name: &str, weights: &[W]) -> Position {
    let Ok(Game::Graph(game)) = name.parse() else {
        panic!()
    };
    let weights: Vec<Natural> = weights.iter().cloned().map(Into::into).collect();
    let game = game.with_weights(&weights, &Budget::default()).unwrap();
    Position::Graph(game.token_at(None).unwrap())
}

fn everything() -> Ask {
    Ask::default().with_grundy(true).with_all_moves(true)
}

fn facts(answer: Answer) -> (Outcome, Option<Natural>, Vec<Move>) {
    (answer.outcome, answer.grundy, answer.moves)
}

fn is_by_diagram(method: &str) -> bool {
    method.starts_with("decision diagram")
}

fn plays() -> impl Strategy<Value = Play> {
    select(vec![Play::Normal, Play::Misere])
}

/// With loops, parallel edges and weights of 0, and at most this many weightings below.
fn graphs(most_edges: usize, weightings: u64) -> impl Strategy<Value = Edges> {
    let weight = prop_oneof![0..3u64, 0..9u64, 0..40u64];
    vec((0..VERTICES, 0..VERTICES, weight), 0..=most_edges).prop_map(move |mut edges| {
        while edges.iter().map(|edge| edge.2 + 1).product::<u64>() > weightings {
            edges.pop();
        }
        edges
    })
}

/// Expressions in `w1` and `w2` and the `others`, nearly all of which have a circuit.
fn expressions(others: &'static [&str]) -> impl Strategy<Value = Expr> {
    let leaves = [
        &[
            "w1", "w2", "w1", "w2", "0", "1", "3", "(-2)", "(-5)", "2**3",
        ],
        others,
    ]
    .concat();
    let shapes = vec![
        "(A + B)",
        "(A - B)",
        "(A * B)",
        "(A & B)",
        "(A | B)",
        "(A ^ B)",
        "(A < B)",
        "(A <= B)",
        "(A == B)",
        "(A != B)",
        "(A > B >= 1)",
        "(A && B)",
        "(A || B)",
        "(A => B)",
        "min(A, B)",
        "max(A, B)",
        "abs(A)",
        "(-A)",
        "(~A)",
        "(!A)",
        "(A // 3)",
        "(A % 3)",
        "(A % 4)",
        "(A >> 1)",
        "(A << 2)",
        "(A if w1 > 2 else B)",
        "gcd(A, B)",
    ];
    let leaf = select(leaves).prop_map(String::from);
    let text = leaf.prop_recursive(3, 8, 2, move |inner| {
        (select(shapes.clone()), inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    });
    text.prop_map(|text| text.parse().unwrap())
}

/// A region with at least `fewest` edges, which the reference can afford.
fn regions(fewest: usize) -> impl Strategy<Value = Region> {
    let ends = vec((0..VERTICES, 0..VERTICES), fewest..7);
    let bounds = (0..10u64, proptest::option::of(0..16u64));
    (ends, bounds, 0..VERTICES).prop_map(|(ends, (max, max_sum), start)| {
        let affordable = 2000u64.ilog((max + 1).max(2)) as usize;
        let edges: Edges = ends
            .iter()
            .take(affordable)
            .map(|&(u, v)| (u, v, 1))
            .collect();
        Region::new(Game::Graph(game(&edges)))
            .with_max(max)
            .with_max_sum(max_sum)
            .with_start(Some(&start.to_string()))
    })
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn every_start_agrees_with_the_reference(edges in graphs(9, 3000), play in plays()) {
        let game = game(&edges);
        for ask in [everything(), Ask::default().with_all_moves(true)] {
            let [found, expected] = [Engine::Diagram, Engine::Reference].map(|engine| {
                let mut answers = Vec::new();
                bouton::solve_all_starts(&game, ask, &on(engine, play), |answer| {
                    answers.push(facts(answer));
                    Ok(())
                }).unwrap();
                answers
            });
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn larger_weights_agree_with_the_sweep(edges in graphs(7, 2_000_000), start in 0..VERTICES, play in plays()) {
        let (position, ask) = (at(&game(&edges), start), Ask::default().with_all_moves(true));
        let [found, expected] = [Engine::Diagram, Engine::Sweep]
            .map(|engine| facts(bouton::solve(&position, ask, &on(engine, play)).unwrap()));
        let first = bouton::solve(&position, Ask::default(), &on(Engine::Diagram, play)).unwrap();
        prop_assert_eq!(first.moves.first(), expected.2.first());
        prop_assert_eq!(found, expected);
    }

    /// The solver must notice when its diagram is too small, or is of another graph.
    #[test]
    fn a_batch_agrees_with_the_reference(first in graphs(5, 500), others in vec((vec(0..6u64, 5), any::<bool>(), 0..VERTICES), 6), play in plays()) {
        let settings = on(Engine::Diagram, play);
        let (mut solver, mut edges) = (Solver::new(&settings), first);
        for (weights, is_rewired, start) in others {
            let (position, ask) = (at(&game(&edges), start), everything().with_grundy(start < 2));
            let expected = bouton::solve(&position, ask, &on(Engine::Reference, play)).unwrap();
            prop_assert_eq!(facts(solver.solve(&position, ask).unwrap()), facts(expected));
            edges.iter_mut().zip(weights).for_each(|(edge, weight)| edge.2 = weight);
            edges.iter_mut().take(is_rewired.into()).for_each(|edge| edge.0 = start);
        }
    }

    #[test]
    fn regions_agree_with_the_reference(region in regions(0), value in 0..4u64, sorted: bool, play in plays()) {
        let selection = Selection::default().with_value(value).with_sorted(sorted);
        let [found, expected] = [Engine::Diagram, Engine::Reference].map(|engine| {
            let (settings, mut all) = (on(engine, play), Vec::new());
            bouton::list(&region, &selection, &settings, |weights| {
                all.push(weights.to_vec());
                Ok(())
            }).unwrap();
            let terms = [By::Sum, By::Max].map(|by| bouton::count_by(&region, &selection, by, &settings).unwrap().terms);
            let table = bouton::table(&region.clone().with_max_sum(None), &settings).unwrap();
            (all, terms, bouton::count(&region, &selection, &settings).unwrap().total, table.values)
        });
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn conditions_and_sums_agree_with_the_reference(region in regions(2), condition in expressions(&[]), summand in expressions(&[]), play in plays()) {
        let selection = Selection::default().with_condition(condition).with_summand(summand);
        let [found, expected] = [Engine::Diagram, Engine::Reference]
            .map(|engine| bouton::count_by(&region, &selection, By::Max, &on(engine, play)).unwrap().terms);
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn claims_agree_with_the_reference(region in regions(2), claim in expressions(&["P", "P", "P", "grundy"]), play in plays()) {
        let [found, expected] = [Engine::Diagram, Engine::Reference].map(|engine| {
            let check = bouton::study::check(&region, &claim, &on(engine, play)).unwrap();
            (check.counterexample, check.checked)
        });
        prop_assert_eq!(found, expected);
    }
}

proptest! {
    #![proptest_config(common::seeded(60))]

    /// A first position with huge weights leaves an automaton, which then answers for small ones.
    #[test]
    fn automata_agree_with_the_sweep(edges in graphs(4, 20_000), is_heavy in vec(any::<bool>(), 4), grundy: bool, play in plays()) {
        let raised = |(&(u, v, weight), &is_heavy): (&(usize, usize, u64), _)| {
            (u, v, Natural::from(weight) << if is_heavy { 200 } else { 0 })
        };
        let huge: Vec<_> = edges.iter().zip(&is_heavy).map(raised).collect();
        let settings = on(Engine::Diagram, play);
        let mut solver = Solver::new(&settings);
        for start in 0..VERTICES {
            solver.solve(&at(&game(&huge), start), Ask::default().with_grundy(grundy)).unwrap();
            let (position, ask) = (at(&game(&edges), start), everything().with_grundy(grundy));
            let expected = bouton::solve(&position, ask, &on(Engine::Sweep, play)).unwrap();
            prop_assert_eq!(facts(solver.solve(&position, ask).unwrap()), facts(expected));
        }
    }

    /// Weights that differ by little are the ones that need every bit.
    #[test]
    fn a_thousand_digits_agree_with_the_theorems(extras in vec((0..3u8, 0..3u8), 4..6), is_cycle: bool) {
        let base = Natural::from(10u8).pow(999);
        let weights: Vec<_> = extras.iter().map(|&(times, more)| &base * times + more).collect();
        let name = if is_cycle { format!("cycle:{}", weights.len()) } else { format!("path:{}", weights.len() + 1) };
        let Position::Graph(position) = family(&name, &weights) else { panic!() };
        let [found, expected] = [Engine::Diagram, Engine::Theorem]
            .map(|engine| bouton::solve_options(&position, Ask::default(), &on(engine, Play::Normal)).unwrap());
        prop_assert_eq!(found.answer.outcome, expected.answer.outcome);
        prop_assert_eq!(found.options, expected.options);
    }
}

#[test]
fn parallel_edges_have_the_value_of_nim_at_any_size() {
    let piles = [3u8, 7, 11].map(|base| Natural::from(base).pow(700));
    let position = at(&game(&piles.clone().map(|pile| (0, 1, pile))), 0);
    for play in [Play::Normal, Play::Misere] {
        let answer = bouton::solve(&position, everything(), &on(Engine::Diagram, play)).unwrap();
        assert_eq!(answer.grundy, Some(&piles[0] ^ &piles[1] ^ &piles[2]));
        assert_eq!(answer.moves.len(), 1);
    }
}

/// The counts are those of benchmarks/baselines/all_weights.cpp.
#[test]
fn it_is_chosen_where_the_sweep_cannot_count() {
    for (name, max, play, expected) in [
        ("grid:2x3", 1023, Play::Normal, 1_601_498_754_093_764_665u64),
        ("cycle:8", 127, Play::Misere, 737_898_526_860_903),
    ] {
        let (region, settings) = (Region::new(name.parse().unwrap()), on(Engine::Auto, play));
        let count = bouton::count(&region.with_max(max), &Selection::default(), &settings).unwrap();
        assert_eq!(count.total, expected.into());
        assert!(
            settings.budget.work() < 2_500_000,
            "{}",
            settings.budget.work()
        );
    }
}

/// By the even-cycle rule. With r weights above the least, (r + 1)² + 2r² weightings are P.
#[test]
fn counts_and_claims_take_any_bound() {
    const MAX: u64 = 1_000_000_000_000_000_003;
    let (region, settings) = (
        Region::new("cycle:4".parse().unwrap()).with_max(MAX),
        Settings::default(),
    );
    let count = bouton::count(&region, &Selection::default(), &settings).unwrap();
    let squares = |n: u64| Integer::from(n) * (n + 1) * (2 * n + 1) / 6;
    assert_eq!(count.total, squares(MAX) + squares(MAX - 1) * 2);
    let check =
        |claim: &str| bouton::study::check(&region, &claim.parse().unwrap(), &settings).unwrap();
    assert!(
        check("P == (w1 == w4 <= min(w2, w3) || w1 == w2 < min(w3, w4) || w3 == w4 < min(w1, w2))")
            .holds()
    );
    let late = check("P => w1 < 10**15").counterexample.unwrap();
    assert_eq!(late.position, [10u64.pow(15), 2, 1, 1]);
}

#[test]
fn a_game_shares_one_diagram_and_the_winner_wins() {
    let mut position = family("grid:2x3", &[100u64, 200, 301, 150, 250, 70, 33]);
    let settings = Settings::default();
    let (mut solver, mut outcome) = (Solver::new(&settings), Outcome::N);
    for turn in 0.. {
        let budget = Budget::default();
        let advice = solver.advise(&position, false, &budget).unwrap();
        assert_eq!(advice.outcome, Some(outcome));
        assert!(turn > 0 || is_by_diagram(&advice.method.unwrap()));
        assert!(turn == 0 || budget.work() < 10_000, "{}", budget.work());
        let Some(reply) = advice.reply else { break };
        position = position.after(&reply, &budget).unwrap();
        outcome = if outcome == Outcome::N {
            Outcome::P
        } else {
            Outcome::N
        };
    }
    assert_eq!(outcome, Outcome::P);
}

#[test]
fn light_edges_cost_only_their_own_bits() {
    let mut weights = vec![Natural::ONE; 17];
    for (edge, base) in [(0, 3u8), (1, 5), (8, 7)] {
        weights[edge] = Natural::from(base).pow(500);
    }
    let settings = on(Engine::Diagram, Play::Misere);
    bouton::solve(&family("grid:3x4", &weights), Ask::default(), &settings).unwrap();
    assert!(
        settings.budget.work() < 5_000_000,
        "{}",
        settings.budget.work()
    );
}

#[test]
fn a_rich_graph_is_unknown_within_the_budget() {
    let position = family(
        "hypercube:3",
        &[20u64, 13, 17, 9, 25, 11, 14, 19, 8, 22, 16, 12],
    );
    let within = |budget| {
        let settings = on(Engine::Diagram, Play::Normal).with_budget(budget);
        bouton::solve(&position, Ask::default(), &settings).unwrap_err()
    };
    let small = Budget::default().with_memory(4 << 20);
    assert!(matches!(
        within(small),
        Error::Unknown(Shortfall::Memory { .. })
    ));
    let brief = Budget::default().with_timeout(std::time::Duration::from_millis(20));
    assert!(matches!(within(brief), Error::Unknown(Shortfall::Time(_))));
    let too_large = bouton::solve(
        &family("path:99", &[2u8]),
        Ask::default(),
        &on(Engine::Diagram, Play::Misere),
    );
    assert!(matches!(
        too_large,
        Err(Error::Unknown(Shortfall::Method(_)))
    ));
}

#[test]
fn an_answer_gets_a_certificate_or_a_clear_refusal() {
    let certified = |unit: u64| {
        let position = family("cycle:4", &[3 * unit, 4 * unit, 5 * unit, 3 * unit]);
        let settings = on(Engine::Diagram, Play::Misere);
        let answer = bouton::solve(&position, Ask::default(), &settings).unwrap();
        let mut proof = Vec::new();
        bouton::certificate::write(&answer, &settings.budget, &mut proof).map(|_| proof)
    };
    assert!(bouton_check::verify(&certified(1).unwrap()[..]).is_ok());
    let refusal = certified(1 << 40).unwrap_err().to_string();
    assert!(refusal.starts_with("unknown: no certificate"), "{refusal}");
}

#[test]
fn the_solver_can_still_cross_threads() {
    fn is_portable<T: Send + Sync>() {}
    is_portable::<Solver>();
}
