//! Certificates of true answers verify, and no change to one makes a false claim verify.

mod common;

use bouton::{
    Answer, Ask, Budget, Edge, Engine, Error, Game, Graph, GraphGame, Natural, Outcome, Play,
    Position, Settings, certificate,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

const PILE_GAMES: [(&str, usize); 15] = [
    ("nim", 3),
    ("nim", 1),
    ("Wythoff", 2),
    ("maharaja", 2),
    ("cookie-monster", 3),
    ("one-or-n", 4),
    ("one-or-two", 3),
    ("consecutive", 4),
    ("odd", 4),
    ("nim + subset:1,3", 3),
    ("sizes:2", 3),
    ("roots:G2", 2),
    ("ray:2,0+ray:0,3+step:1,1", 2),
    ("step:1,2+step:2,0", 2),
    ("ray:1,1,0+step:0,0,2", 3),
];

const HEAP_GAMES: [&str; 10] = [
    "subtract:2,3",
    "Kayles",
    "dawson",
    "grundy",
    "octal:4.07",
    "octal:.60",
    "take:2*k <= n+1",
    "take:isqrt(k)**2 == k",
    "subtract:1,4+split:a % 2 == 1 => b > 3",
    "take:1 < k < n - 1 and not gcd(k, n) > 1+dawson",
];

fn at(game: &str, sizes: &[u64]) -> Position {
    game.parse::<Game>()
        .unwrap()
        .at(sizes.iter().copied())
        .unwrap()
}

fn on_graph(graph: Graph, start: Option<&str>) -> Position {
    Game::Graph(GraphGame::new("graph", graph))
        .token_at(start)
        .unwrap()
}

fn family(name: &str, weights: &[Natural]) -> Position {
    let Ok(Game::Graph(game)) = name.parse() else {
        panic!("{name}")
    };
    Game::Graph(game.with_weights(weights, &Budget::default()).unwrap())
        .token_at(None)
        .unwrap()
}

fn positions() -> impl Strategy<Value = Position> {
    let piles = select(&PILE_GAMES[..]).prop_flat_map(|(game, piles)| {
        vec(0..16 / piles as u64 + 1, piles).prop_map(move |sizes| at(game, &sizes))
    });
    let heaps =
        (select(&HEAP_GAMES[..]), vec(0..10u64, 1..4)).prop_map(|(game, sizes)| at(game, &sizes));
    let graphs = |most_edges, most_weight: u8| {
        (2..8usize).prop_flat_map(move |vertices| {
            let edge = (0..vertices, 0..vertices, 0..8 * most_weight)
                .prop_map(|(u, v, weight)| Edge::new(u, v, weight.div_ceil(8)));
            vec(edge, 0..most_edges)
                .prop_map(move |edges| on_graph(Graph::numbered(vertices, edges).unwrap(), None))
        })
    };
    prop_oneof![piles, heaps, graphs(9, 3), graphs(15, 1)]
}

fn plays() -> impl Strategy<Value = Play> {
    select(&[Play::Normal, Play::Misere][..])
}

fn solve(position: &Position, play: Play, engine: Engine) -> Answer {
    bouton::solve(
        position,
        Ask::default(),
        &Settings::default().with_play(play).with_engine(engine),
    )
    .unwrap()
}

fn proof(answer: &Answer) -> bouton::Result<String> {
    let mut bytes = Vec::new();
    let length = certificate::write(answer, &Budget::default(), &mut bytes)?;
    assert_eq!(length, bytes.len() as u64);
    Ok(String::from_utf8(bytes).unwrap())
}

#[track_caller]
fn verified(position: &Position, play: Play) -> String {
    let answer = solve(position, play, Engine::Auto);
    let text = proof(&answer).unwrap();
    let verdict = bouton_check::verify(text.as_bytes())
        .unwrap_or_else(|failure| panic!("{failure}\n{text:.2000}"));
    assert_eq!(verdict.outcome.to_string(), answer.outcome.to_string());
    text
}

/// The outcome, by the definition, of what a first line describes.
fn true_outcome(claim: &Value) -> Outcome {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let numbers = |value: &Value| {
        list(value)
            .iter()
            .map(|number| number.as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let texts = |value: &Value| {
        list(value)
            .iter()
            .map(|text| text.as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let position = match claim["start"].as_str() {
        None => {
            let sizes = numbers(&claim["position"]);
            // The checker allows a set of more piles than there are, which adds no move.
            let idle = format!("step:{}", vec!["99"; sizes.len()].join(","));
            let is_idle = |term: &str| {
                term.strip_prefix("sizes:")
                    .is_some_and(|size| !(1..=sizes.len()).contains(&size.parse().unwrap()))
            };
            let terms: Vec<_> = texts(&claim["game"])
                .into_iter()
                .map(|term| if is_idle(&term) { idle.clone() } else { term })
                .collect();
            at(&terms.join("+"), &sizes)
        }
        start => {
            let edges = list(&claim["edges"])
                .iter()
                .map(numbers)
                .map(|edge| Edge::new(edge[0] as usize, edge[1] as usize, edge[2]))
                .collect();
            on_graph(Graph::new(texts(&claim["vertices"]), edges).unwrap(), start)
        }
    };
    let play = if claim["play"] == "misere" {
        Play::Misere
    } else {
        Play::Normal
    };
    solve(&position, play, Engine::Reference).outcome
}

fn swapped(text: &str, one: &str, other: &str) -> String {
    if text.contains(one) {
        text.replacen(one, other, 1)
    } else {
        text.replacen(other, one, 1)
    }
}

fn damaged(text: &str, (kind, place, digit): (u8, Index, u8)) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let line = if kind < 7 {
        0
    } else {
        place.index(lines.len())
    };
    match kind {
        0 => return swapped(text, "\"P\"", "\"N\""),
        1 => return swapped(text, "normal", "misere"),
        2 => {
            // An N-position's proof, passed off as showing P.
            lines.retain(|line| !line.starts_with("move"));
            lines[0] = lines[0].replace("\"N\"", "\"P\"");
        }
        3..=8 => {
            let digits: Vec<usize> = lines[line]
                .match_indices(|c: char| c.is_ascii_digit())
                .map(|(at, _)| at)
                .collect();
            if !digits.is_empty() {
                let at = *place.get(&digits);
                lines[line].replace_range(at..=at, &digit.to_string());
            }
        }
        9 if lines.len() > 1 => _ = lines.remove(line),
        _ => lines.swap(line, line.saturating_sub(1)),
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(common::seeded(1500))]

    #[test]
    fn the_answer_of_any_engine_verifies(position in positions(), play in plays()) {
        verified(&position, play);
        let text = proof(&solve(&position, play, Engine::Reference)).unwrap();
        prop_assert!(bouton_check::verify(text.as_bytes()).is_ok(), "{text}");
    }

    #[test]
    fn a_false_claim_is_never_accepted(position in positions(), play in plays(), changes in vec(vec((0..11u8, any::<Index>(), 0..6u8), 1..4), 12)) {
        let text = proof(&solve(&position, play, Engine::Auto)).unwrap();
        for changes in changes {
            let changed = changes.into_iter().fold(text.clone(), |text, change| damaged(&text, change));
            if let Ok(verdict) = bouton_check::verify(changed.as_bytes()) {
                let claim: Value = serde_json::from_str(changed.lines().next().unwrap()).unwrap();
                let truth = true_outcome(&claim).to_string();
                prop_assert!(claim["outcome"] == truth && verdict.outcome.to_string() == truth, "{changed}");
            }
        }
    }

    #[test]
    fn an_altered_answer_has_no_certificate(position in positions(), play in plays()) {
        let mut answer = solve(&position, play, Engine::Auto);
        answer.outcome = if answer.outcome == Outcome::P { Outcome::N } else { Outcome::P };
        prop_assert!(!proof(&answer).is_ok_and(|text| bouton_check::verify(text.as_bytes()).is_ok()));
    }
}

#[test]
fn kernels_are_short_at_any_weight() {
    let huge: Natural = "9".repeat(60).parse().unwrap();
    for name in [
        "hypercube:10",
        "hypercube:9",
        "hypercube:0",
        "cycle:7",
        "path:30",
        "grid:5x8",
        "complete:12",
    ] {
        for weight in [Natural::ONE, huge.clone()] {
            if name != "complete:12" || weight.is_one() {
                let text = verified(&family(name, &[weight]), Play::Normal);
                assert!(text.len() < 6000 && text.lines().count() <= 4, "{name}");
            }
        }
    }
    assert!(verified(&family("hypercube:8", &[Natural::ONE]), Play::Misere).len() < 1000);
}

#[test]
fn strategies_reach_past_the_compact_search() {
    let weights = |weights: &[u32]| {
        weights
            .iter()
            .copied()
            .map(Natural::from)
            .collect::<Vec<_>>()
    };
    assert!(
        verified(
            &family("cycle:4", &weights(&[2, 300, 290, 2])),
            Play::Normal
        )
        .contains("replies")
    );
    assert!(
        verified(
            &family("cycle:120", &weights(&[&[1, 2, 2][..], &[1; 117]].concat())),
            Play::Normal
        )
        .contains("replies")
    );
    verified(&family("cycle:3001", &weights(&[1])), Play::Misere);
}

/// On these the search gives way to the sweep.
#[test]
fn replies_can_come_from_the_sweep() {
    let weights = [4u8, 4, 3, 4, 3, 4, 4, 3, 4, 4, 3, 4].map(Natural::from);
    for play in [Play::Normal, Play::Misere] {
        assert!(verified(&family("hypercube:3", &weights), play).contains("replies"));
    }
}

#[test]
fn large_boxes_and_periods_verify() {
    verified(&at("cookie-monster", &[60, 150, 90]), Play::Normal);
    verified(&at("wythoff", &[10_946, 17_711]), Play::Misere);
    verified(&at("nim", &[3, u64::MAX, 0, 5]), Play::Normal);
    verified(
        &at("cookie-monster", &[1, 2, 1, 2, 1, 1, 2, 1]),
        Play::Normal,
    );
    verified(&at("kayles", &[20]), Play::Misere);
    for game in ["dawson", "octal:0.7700", "subtract:2,4,7"] {
        assert!(verified(&at(game, &[u64::MAX, 1 << 40, 77]), Play::Normal).contains("period"));
    }
    assert!(verified(&at("subtract:2,4,7", &[1 << 60]), Play::Misere).contains("period"));
}

#[test]
fn a_condition_that_the_checker_cannot_read_becomes_a_list_of_moves() {
    for game in [
        "take:k <= floor(n/phi)",
        "split:a ≠ b",
        "take:isprime(k)+kayles",
    ] {
        let text = verified(&at(game, &[19, 12]), Play::Normal);
        assert!(
            bouton_check::verify(text.as_bytes())
                .unwrap()
                .rules
                .contains("those that the claim lists")
        );
    }
}

#[test]
fn short_answers_about_heaps_have_certificates() {
    let at = |game: &str, heaps: &str| {
        let heaps = heaps
            .split(' ')
            .map(|heap| heap.parse::<Natural>().unwrap());
        game.parse::<Game>().unwrap().at(heaps).unwrap()
    };
    let huge = "1234567890123456789012345678901234567890";
    for (game, heaps, mark) in [
        ("take:2**k % 3 == 1", "70", "take:2**k"),
        ("take:3**k % n == 1", "150", "take:3**k"),
        ("take:isprime(k)", "9000", "subtract:2,3,5,7"),
        ("take:k<=3", "1000000000000", "period"),
        ("take:k == 1 || 4 <= k <= 5", huge, "period"),
        ("subtract:2..4,9", huge, "period"),
        ("subtract:2,4..", "50", "values"),
        ("take:false", huge, "octal:0."),
        ("octal:0.111", huge, "octal:0.111"),
        ("take:k<=65536", "1000000000000", "interval"),
        ("take:10**20 <= k <= 10**30", huge, "interval"),
        ("take:k > 10**50", huge, "subtract:"),
        ("take:true", huge, "interval"),
        ("take:k <= 3", "1000000 2000001 77", "subtract:"),
    ] {
        for play in [Play::Normal, Play::Misere] {
            assert!(verified(&at(game, heaps), play).contains(mark), "{game}");
        }
    }
    for game in [
        "take:k<=2+split:true",
        "kayles+grundy",
        "split:a < b+octal:0.77",
    ] {
        assert!(
            verified(&at(game, huge), Play::Normal).contains("period"),
            "{game}"
        );
    }
}

#[test]
fn a_theorem_at_a_size_that_no_proof_could_list_is_refused() {
    let heavy = |weights: [u128; 4]| family("cycle:4", &weights.map(Natural::from));
    for position in [
        at("nim", &[1 << 60, 1 << 60]),
        at("wythoff", &[165_580_140, 267_914_295]),
        at("nim", &[1; 26]),
        family("hypercube:40", &[Natural::ONE]),
        heavy([1 << 40, 1 << 41, 1 << 42, 1 << 40]),
        heavy([1 << 70, 1 << 71, 1 << 72, 1 << 70]),
    ] {
        let result = proof(&solve(&position, Play::Normal, Engine::Auto));
        assert!(
            matches!(&result, Err(error @ Error::Unknown(_)) if error.to_string().contains("no certificate")),
            "{position:?}"
        );
    }
}
