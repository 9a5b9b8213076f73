//! The named games: their moves by the manual's words, and their theorems.

use bouton::{Ask, Budget, Engine, Error, Natural, Outcome, Play, Settings};

use crate::oracle::Oracle;
use crate::{PLAYS, all_below, game, settings};

type Results = Vec<Vec<i64>>;

/// The results of taking any amounts that `allows` accepts.
fn taking(from: &[i64], allows: impl Fn(&[i64]) -> bool) -> Results {
    let amounts = all_below(&Vec::from_iter(from.iter().map(|&pile| pile as u64 + 1)));
    let amounts = amounts
        .iter()
        .map(|taken| Vec::from_iter(taken.iter().map(|&k| k as i64)));
    let left = |taken: Vec<i64>| from.iter().zip(taken).map(|(pile, k)| pile - k).collect();
    amounts.filter(|taken| allows(taken)).map(left).collect()
}

fn touched(taken: &[i64]) -> Vec<usize> {
    (0..taken.len()).filter(|&pile| taken[pile] > 0).collect()
}

fn results(text: &str, from: &[i64]) -> Results {
    let (name, number) = text.split_once(':').unwrap_or((text, "0"));
    let (number, piles): (usize, _) = (number.parse().unwrap(), from.len());
    let from_one = |allows: &dyn Fn(usize, i64) -> bool| {
        taking(
            from,
            |taken| matches!(touched(taken)[..], [pile] if allows(pile, taken[pile])),
        )
    };
    match name {
        "wythoff" => taking(from, |k| {
            k.contains(&0) || (k[0] - k[1]).abs() < number as i64
        }),
        "euclid" => from_one(&|pile, k| from[1 - pile] > 0 && k % from[1 - pile] == 0),
        "fibonacci-nim" => (1..=from[1]).map(|k| vec![from[0] - k, 2 * k]).collect(),
        "moore" => taking(from, |k| touched(k).len() <= number),
        "circular" => taking(from, |k| {
            (0..piles).any(|first| {
                touched(k)
                    .iter()
                    .all(|pile| (pile + piles - first) % piles < number)
            })
        }),
        "slow" => taking(from, |k| {
            k.iter().all(|&k| k <= 1) && touched(k).len() <= number
        }),
        "slow-exact" => taking(from, |k| {
            k.iter().all(|&k| k <= 1) && touched(k).len() == number
        }),
        "greedy" => from_one(&|pile, _| from.iter().all(|&other| other <= from[pile])),
        "end-nim" => from_one(&|pile, _| {
            [touched(from).first(), touched(from).last()].contains(&Some(&pile))
        }),
        "staircase" => {
            let mut results = from_one(&|_, _| true);
            for to in &mut results {
                if let Some(pile) = (1..piles).find(|&pile| to[pile] < from[pile]) {
                    to[pile - 1] += from[pile] - to[pile];
                }
            }
            results
        }
        _ => unreachable!(),
    }
}

/// Each with its piles and their largest size.
const WITH_THEOREMS: [(&str, usize, u64); 14] = [
    ("wythoff:2", 2, 13),
    ("wythoff:3", 2, 13),
    ("wythoff:7", 2, 11),
    ("euclid", 2, 14),
    ("fibonacci-nim", 2, 14),
    ("moore:2", 1, 4),
    ("moore:2", 3, 4),
    ("moore:2", 4, 2),
    ("moore:3", 4, 2),
    ("moore:9", 2, 3),
    ("staircase", 3, 3),
    ("staircase", 4, 2),
    ("greedy", 1, 3),
    ("greedy", 4, 3),
];

#[test]
fn each_has_the_moves_that_the_manual_gives_it() {
    let others = [
        ("wythoff:1", 2, 6),
        ("circular:1", 3, 2),
        ("circular:2", 4, 2),
        ("circular:3", 5, 1),
        ("circular:4", 3, 2),
        ("slow:2", 3, 3),
        ("slow-exact:2", 4, 2),
        ("end-nim", 4, 2),
    ];
    for (text, piles, max) in WITH_THEOREMS.into_iter().chain(others) {
        let results = |from: &[i64]| results(text, from);
        for play in PLAYS {
            Oracle::new(&results, play).holds_for(text, piles, max, 1);
            let mut with_pass = Oracle {
                pass: true,
                ..Oracle::new(&results, play)
            };
            with_pass.holds_for(&format!("{text}+pass"), piles, max.min(5), 11);
        }
    }
}

#[test]
fn theorems_fill_in_a_pile() {
    for (text, piles, max) in WITH_THEOREMS {
        let results = |from: &[i64]| results(text, from);
        for play in PLAYS
            .into_iter()
            .filter(|&play| text != "staircase" || play == Play::Normal)
        {
            let mut oracle = Oracle::new(&results, play);
            let most = if text.starts_with("wythoff") {
                8 * max + 1
            } else {
                2 * max
            };
            for (numbers, blank) in all_below(&vec![max + 1; piles])
                .iter()
                .flat_map(|at| (0..piles).map(move |blank| (at, blank)))
            {
                if numbers[blank] == 0 {
                    oracle.completes(text, numbers, blank, most, Engine::Theorem);
                }
            }
        }
    }
}

#[test]
fn theorems_agree_with_the_search_further_out() {
    let boxes = [
        ("wythoff:2", 2, 70),
        ("wythoff:5", 2, 60),
        ("euclid", 2, 100),
        ("fibonacci-nim", 2, 100),
        ("moore:2", 4, 7),
        ("moore:3", 5, 3),
        ("moore:2", 7, 1),
        ("greedy", 6, 2),
    ];
    for ((text, piles, max), play) in boxes
        .into_iter()
        .flat_map(|one| PLAYS.map(|play| (one, play)))
    {
        let [by_theorem, by_search] =
            [Engine::Theorem, Engine::Search].map(|engine| settings(play, engine));
        let [mut theorem, mut search] = [&by_theorem, &by_search].map(bouton::Solver::new);
        let (game, ask) = (game(text), Ask::default().with_all_moves(true));
        for numbers in all_below(&vec![max + 1; piles]).into_iter().step_by(13) {
            let position = game.at(numbers).unwrap();
            let [found, expected] =
                [&mut theorem, &mut search].map(|solver| solver.solve(&position, ask).unwrap());
            assert_eq!(
                (found.outcome, found.moves),
                (expected.outcome, expected.moves),
                "{position}, {play}"
            );
        }
    }
}

#[test]
fn huge_positions_are_played_by_the_theorems() {
    let huge = |seed: u64| {
        Natural::from(10u8).pow(60) * seed + Natural::from(3u8).pow(100 + seed as usize)
    };
    for ((text, piles, _), play) in WITH_THEOREMS
        .into_iter()
        .flat_map(|one| PLAYS.map(|play| (one, play)))
    {
        if text == "staircase" && play == Play::Misere {
            continue;
        }
        let settings = settings(play, Engine::Theorem);
        let mut position = game(text).at((1..=piles as u64).map(huge)).unwrap();
        let mut outcomes = Vec::new();
        for _ in 0..6 {
            let advice = bouton::advise(&position, false, &settings).unwrap();
            outcomes.push(advice.outcome.unwrap());
            let Some(reply) = advice.reply else { break };
            position = position.after(&reply, &Budget::default()).unwrap();
        }
        assert!(
            outcomes.len() > 1 && outcomes.windows(2).all(|pair| pair[0] != pair[1]),
            "{text}, {play}"
        );
    }
}

#[test]
fn fraenkels_pairs_are_those_of_the_square_root_of_two() {
    let n = Natural::from(10u8).pow(40);
    let small: Natural = "14142135623730950488016887242096980785696".parse().unwrap();
    let found = bouton::complete(
        &game("wythoff:2"),
        &[Some(small.clone()), None],
        Ask::default(),
        &Settings::default(),
    );
    assert_eq!(found.unwrap().unwrap().position.sizes()[1], small + n * 2u8);
}

#[test]
fn huge_values_add_up() {
    let large = Natural::from(10u8).pow(30);
    let parts = [
        game("euclid").at([large.clone(), Natural::ONE]),
        game("staircase").at([large, 5u8.into()]),
    ];
    let sum = bouton::solve_sum(
        &parts.map(Result::unwrap),
        Ask::default(),
        &Settings::default(),
    );
    assert_eq!(sum.unwrap().outcome, Outcome::P);
}

#[test]
fn moves_beyond_counting_are_not_listed() {
    let position = game("greedy").at([10u64.pow(18); 3]).unwrap();
    let all = bouton::solve(
        &position,
        Ask::default().with_all_moves(true),
        &Settings::default(),
    );
    assert!(matches!(all, Err(Error::Unknown(_))));
}
