//! The games of docs/literature.md, with their published values.

use bouton::{
    Ask, Game, Integer, OptionList, Outcome, Region, Ruleset, Selection, Settings, study,
};

use crate::{assert_certified, game, grundy, listed, solved};

fn sorted_p_positions(text: &str, piles: usize, max: u64, condition: &str) -> Vec<Vec<u64>> {
    let selection = Selection::default()
        .with_sorted(true)
        .with_condition(condition.parse().ok());
    listed(
        &Region::new(game(text)).with_piles(piles).with_max(max),
        &selection,
        &Settings::default(),
    )
}

fn holds(text: &str, piles: usize, max: u64, claim: &str) -> bool {
    let region = Region::new(game(text)).with_piles(piles).with_max(max);
    study::check(&region, &claim.parse().unwrap(), &Settings::default())
        .unwrap()
        .holds()
}

fn total(text: &str, piles: usize, max: u64, condition: &str, summand: &str) -> Integer {
    let selection = Selection::default()
        .with_condition(condition.parse().ok())
        .with_summand(summand.parse().ok());
    let region = Region::new(game(text)).with_piles(piles).with_max(max);
    bouton::count(&region, &selection, &Settings::default())
        .unwrap()
        .total
}

fn has_values(text: &str, values: &[(&[u64], u64)]) {
    for &(numbers, value) in values {
        assert_eq!(grundy(text, numbers), value, "{text} at {numbers:?}");
        assert_certified(&solved(text, numbers, Ask::default()));
    }
}

#[test]
fn r_wythoff() {
    let text = "move:(a-k, b) if a >= b+move:(a, b-k) if b >= a+ray:1,1";
    assert!(holds(
        text,
        2,
        60,
        "P == (min(a, b) == floor(abs(a - b) * phi))"
    ));
    has_values(text, &[(&[2, 2], 1), (&[3, 3], 4), (&[5, 9], 1)]);
}

#[test]
fn f_wythoff() {
    let text =
        "nim+move:(a-k, b-k) if k < min(a,b) && (max(a,b)-k)//(min(a,b)-k) == max(a,b)//min(a,b)";
    assert!(holds(
        text,
        2,
        60,
        "P == (a + b == 0 || min(a, b) - 1 == floor(abs(a - b) * phi))"
    ));
    has_values(text, &[(&[5, 9], 13)]);
}

#[test]
fn wythoff_with_terminal_positions() {
    let found = sorted_p_positions("wythoff+end:a+b <= 2", 2, 16, "a+b > 2");
    assert_eq!(found, [[3, 6], [4, 8], [5, 10], [7, 13], [9, 16]]);
}

#[test]
fn wythoff_with_a_pass() {
    let found = sorted_p_positions("wythoff+pass", 2, 14, "c == 1");
    assert_eq!(
        found,
        [
            [0, 0, 1],
            [1, 3, 1],
            [2, 5, 1],
            [4, 8, 1],
            [6, 7, 1],
            [9, 14, 1]
        ]
    );
}

#[test]
fn fraenkels_wythoff() {
    let claim = "P == ((a - b) % 2 == 0 && min(a, b) == floor(abs(a - b) // 2 * sqrt(2)))";
    assert!(holds("wythoff:2", 2, 100, claim));
    assert!(holds("nim+move:(a-j, b-k) if abs(j-k) < 2", 2, 60, claim));
}

#[test]
fn fraenkels_three_heaps() {
    let text =
        "nim+move:(a-i, b-j, c-k) for i in 0..a for j in 0..b for k in 0..c if i ^ j ^ k == 0";
    let found = sorted_p_positions(text, 3, 10, "1 <= a <= 2");
    for position in [
        [1, 1, 1],
        [1, 3, 4],
        [1, 5, 9],
        [2, 2, 2],
        [2, 3, 6],
        [2, 4, 10],
    ] {
        assert!(found.contains(&position.into()), "{position:?}");
    }
    has_values(text, &[(&[2, 3, 6], 0)]);
}

#[test]
fn sharing_nim() {
    let text = "unordered+move:(a+k, b-k, c) if a+k <= b-k+move:(a+k, b, c-k) if a+k <= c-k+move:(a, b+k, c-k) if b+k <= c-k";
    has_values(
        text,
        &[
            (&[0, 2, 4], 2),
            (&[7, 0, 3], 3),
            (&[1, 4, 9], 5),
            (&[0, 0, 12], 0),
        ],
    );
}

#[test]
fn fibonacci_nim() {
    for text in ["fibonacci-nim", "move:(a-k, 2*k) if k <= b"] {
        let is_p = |&n: &u64| solved(text, &[n, n - 1], Ask::default()).outcome == Outcome::P;
        assert_eq!(
            Vec::from_iter((2..60).filter(is_p)),
            [2, 3, 5, 8, 13, 21, 34, 55]
        );
        has_values(text, &[(&[12, 11], 6), (&[20, 19], 7)]);
    }
}

#[test]
fn euclid() {
    for text in ["euclid", "move:(a-k*b, b)+move:(a, b-k*a)"] {
        assert_eq!(total(text, 2, 10, "0 < a < b", "a+b"), 211.into());
    }
}

#[test]
#[ignore = "a hundred million positions"]
fn euclid_to_ten_thousand() {
    assert_eq!(
        total("euclid", 2, 10_000, "0 < a < b", "a+b"),
        230_312_207_313u64.into()
    );
}

#[test]
fn distinct_piles() {
    let text = "nim+avoid:a == b || b == c || a == c";
    assert_eq!(
        total(text, 3, 127, "0 < a < b < c", "a+b+c"),
        496_062.into()
    );
}

#[test]
fn end_nim() {
    has_values(
        "end-nim",
        &[(&[2, 2, 2], 2), (&[2, 3, 1, 2], 4), (&[3, 1, 4, 2], 2)],
    );
}

#[test]
fn moores_nim() {
    let column =
        |bit| format!("((a>>{bit}&1) + (b>>{bit}&1) + (c>>{bit}&1) + (d>>{bit}&1)) % 3 == 0");
    assert!(holds(
        "moore:2",
        4,
        7,
        &format!("P == ({})", [0, 1, 2].map(column).join(" && "))
    ));
}

#[test]
fn circular_nim() {
    assert!(holds("circular:2", 4, 6, "P == (a == c && b == d)"));
    assert!(holds("circular:3", 6, 3, "P == (a+b == d+e && b+c == e+f)"));
}

/// Split a heap into two or more parts, all different.
struct UnequalParts;

impl Ruleset for UnequalParts {
    fn name(&self) -> &str {
        "unequal parts"
    }

    fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> bouton::Result<()> {
        let sets = (0..1u64 << from[0])
            .map(|set| Vec::from_iter((1..from[0]).filter(|part| set >> part & 1 == 1)));
        (sets.filter(|parts| parts.len() > 1 && parts.iter().sum::<u64>() == from[0]))
            .try_for_each(|parts| out.push_parts(&Vec::from_iter(parts.chunks(1))))
    }
}

#[test]
fn unequal_parts() {
    let region = Region::new(Game::from_ruleset(UnequalParts))
        .with_piles(1)
        .with_max(13);
    let values = bouton::table(&region, &Settings::default()).unwrap().values;
    assert_eq!(values, [0, 0, 0, 1, 0, 2, 3, 4, 0, 5, 6, 7, 8, 9]);
}

#[test]
fn an_interval() {
    assert!(holds("take:3 <= k <= 7", 1, 200, "grundy == a % 10 // 3"));
}

#[test]
fn i_mark() {
    let text = "take:k == 1 || 2*k == n";
    assert!(holds(text, 1, 3000, "a > 3 => P == (a % 2 == 1)"));
    // From 6 on, an even heap has the value 1 or 2 as the power of 2 in it is even or odd.
    assert_ne!(grundy(text, &[5 << 8]), grundy(text, &[5 << 9]));
}

#[test]
fn dawsons_kayles() {
    let values = Vec::from_iter((0..12).map(|heap| grundy("dawsons-kayles", &[heap])));
    assert_eq!(values, [0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3]);
    assert_certified(&solved("subtract:9+dawsons-kayles", &[30], Ask::default()));
}
