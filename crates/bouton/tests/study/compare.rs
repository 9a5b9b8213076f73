use bouton::Play;
use bouton::study::{Comparison, classify, compare, place};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{by_definition, common, played, region};

const GAMES: [&str; 7] = [
    "nim",
    "odd",
    "cookie-monster",
    "consecutive",
    "one-or-two",
    "step:1,0,0+step:0,1,2",
    "subtract:1,3,4",
];

fn compared(first: &str, second: &str, max: u64, max_sum: Option<u64>, misere: bool) -> Comparison {
    let (region, settings) = (region(first, 3, max).with_max_sum(max_sum), played(misere));
    compare(&region, &second.parse().unwrap(), settings.play, &settings).unwrap()
}

proptest! {
    #![proptest_config(common::seeded(80))]

    #[test]
    fn the_measures_follow_their_definitions(
        games in [select(&GAMES[..]), select(&GAMES[..])],
        max in 0..8u64,
        max_sum in prop::option::of(0..14u64),
        misere: bool,
    ) {
        let [first, second] = games.map(|game| by_definition(&region(game, 3, max), misere));
        let (mut both, mut between, mut all, mut differences) = (0, 0, 0, Vec::new());
        let mut completed = [false; 2];
        for ((position, x), (_, y)) in first.iter().zip(&second) {
            let total: u64 = position.iter().sum();
            if total <= max_sum.unwrap_or(u64::MAX) {
                let is_p = [*x == 0, *y == 0];
                completed = [0, 1].map(|game| is_p[game] || completed[game] && position[2] > 0);
                all += 1;
                both += usize::from(is_p[0] && is_p[1]);
                between += usize::from(completed[0] != completed[1]);
                differences.extend((is_p[0] != is_p[1]).then_some((total, position.clone())));
            }
        }
        let found = compared(games[0], games[1], max, max_sum, misere);
        let either = both + differences.len();
        prop_assert_eq!(found.distance.jaccard, if either == 0 { 1.0 } else { both as f64 / either as f64 });
        prop_assert_eq!(found.distance.completion, between as f64 / f64::from(all));
        prop_assert_eq!(found.difference.map(|d| d.position), differences.into_iter().min().map(|d| d.1));
    }

    #[test]
    fn both_distances_are_symmetric_and_obey_the_triangle_inequality(
        [x, y, z] in [select(&GAMES[..]), select(&GAMES[..]), select(&GAMES[..])],
        max in 0..20u64,
    ) {
        let distances = |first, second| {
            let distance = compared(first, second, max, None, false).distance;
            [1.0 - distance.jaccard, distance.completion]
        };
        prop_assert_eq!(distances(x, x), [0.0; 2]);
        prop_assert_eq!(distances(x, y), distances(y, x));
        let [direct, out, back] = [distances(x, z), distances(x, y), distances(y, z)];
        for measure in [0, 1] {
            prop_assert!((0.0..=1.0).contains(&direct[measure]));
            prop_assert!(direct[measure] <= out[measure] + back[measure] + 1e-12);
        }
    }
}

#[test]
fn each_row_of_the_growth_is_the_comparison_in_that_box() {
    let growth = compared("nim", "consecutive", 50, None, false).growth;
    assert_eq!(
        growth.iter().map(|row| row.bound).collect::<Vec<_>>(),
        [3, 6, 12, 25, 50]
    );
    for row in growth {
        assert_eq!(
            row,
            compared("nim", "consecutive", row.bound, None, false).distance
        );
    }
}

#[test]
fn either_game_may_fix_the_number_of_piles() {
    let wythoff = "wythoff".parse().unwrap();
    let found = compare(
        &region("nim", None, 2),
        &wythoff,
        Play::Normal,
        &played(false),
    );
    assert_eq!(found.unwrap().distance.jaccard, 0.2);
    assert!(compare(&region("nim", 3, 2), &wythoff, Play::Normal, &played(false)).is_err());
}

#[test]
fn nim_is_placed_at_0_and_wythoff_at_1() {
    let placed = |game, piles| {
        let found = place(&region(game, piles, 16), &played(false)).unwrap();
        let shares = [found.by_jaccard().unwrap(), found.by_completion().unwrap()];
        (
            shares,
            [found.faces.nim, found.faces.wythoff, found.faces.other],
        )
    };
    assert_eq!(placed("odd", 4), ([0.0; 2], [6, 0, 0]));
    assert_eq!(placed("wythoff", 2), ([1.0; 2], [0, 1, 0]));
    assert_eq!(placed("cookie-monster", 3), ([1.0; 2], [0, 3, 0]));
    assert_eq!(placed("maharaja", 2).1, [0, 0, 1]);
    let (shares, faces) = placed("consecutive", 3);
    assert!(shares.iter().all(|&share| 0.0 < share && share < 1.0));
    assert_eq!(faces, [1, 2, 0]);
}

#[test]
fn the_odd_games_make_up_the_class_of_nim() {
    for (piles, games, odd) in [(3, 8, 2), (4, 180, 5)] {
        let classes = classify(piles, 8, &played(false)).unwrap().classes;
        assert_eq!(
            classes.iter().map(|class| class.games.len()).sum::<usize>(),
            games
        );
        assert_eq!(
            (classes[0].games[0].as_str(), classes[0].games.len()),
            ("nim", odd)
        );
    }
}
