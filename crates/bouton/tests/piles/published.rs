//! Values from the papers and the OEIS.

use bouton::{Ask, By, Engine, Move, Natural, Outcome, Play, Region, Selection, Settings};

use crate::{everything, game, listed, on};

#[test]
fn theorems_take_integers_of_any_size() {
    let settings = Settings::default();
    let outcome = |position| {
        bouton::solve(&position, Ask::default(), &settings)
            .unwrap()
            .outcome
    };
    assert_eq!(
        outcome(game("wythoff").at([165_580_140u32, 267_914_295]).unwrap()),
        Outcome::P
    );

    // (F(2n), F(2n+1)), counted from F(1) = F(2) = 1, is a P-position.
    let (mut a, mut b) = (Natural::ONE, Natural::from(2u8));
    for _ in 0..2400 {
        a += &b;
        b += &a;
    }
    let answer = bouton::solve(
        &game("wythoff").at([&a + 7u8, &b + 7u8]).unwrap(),
        everything().with_grundy(false),
        &settings,
    )
    .unwrap();
    assert!(answer.moves.contains(&Move::Piles { to: vec![a, b] }));
    assert_eq!(
        outcome(game("odd").at((1..=200u64).map(|pile| pile << 50)).unwrap()),
        Outcome::N
    );
}

fn terms(name: &str, piles: usize, by: By, bound: u64, cumulative: bool) -> Vec<u64> {
    let region = Region::new(game(name)).with_piles(piles);
    let region = if by == By::Sum {
        region.with_max_sum(bound)
    } else {
        region.with_max(bound)
    };
    let counts = bouton::count_by(
        &region,
        &Selection::default(),
        by,
        &on(Engine::Sieve, Play::Normal),
    )
    .unwrap();
    let counts = if cumulative {
        counts.cumulative()
    } else {
        counts
    };
    counts
        .terms
        .iter()
        .map(|term| term.try_into().unwrap())
        .collect()
}

#[test]
fn the_sieve_gives_the_counts_by_total() {
    for name in ["nim", "odd", "one-or-all"] {
        let expected: Vec<u64> = (0..=200u32)
            .map(|n| {
                if n % 2 == 0 {
                    3u64.pow(n.count_ones())
                } else {
                    0
                }
            })
            .collect();
        assert_eq!(terms(name, 3, By::Sum, 200, false), expected);
    }
    assert_eq!(
        terms("cookie-monster", 3, By::Sum, 17, false),
        [1, 0, 0, 6, 0, 0, 3, 3, 6, 0, 3, 9, 6, 6, 0, 0, 15, 3]
    );
    assert_eq!(
        terms("one-or-two", 3, By::Sum, 17, false),
        [1, 0, 0, 7, 0, 0, 1, 0, 12, 1, 0, 12, 1, 0, 18, 1, 6, 0]
    );
    assert_eq!(
        terms("consecutive", 3, By::Sum, 17, false),
        [1, 0, 1, 4, 1, 2, 1, 0, 9, 6, 3, 6, 5, 2, 3, 0, 15, 6]
    );
}

#[test]
fn the_sieve_gives_the_oeis_sequences() {
    let even = |terms: Vec<u64>| terms.into_iter().step_by(2).collect::<Vec<_>>();
    assert_eq!(
        even(terms("nim", 3, By::Sum, 100, true)).last(),
        Some(&1855),
        "A130665"
    );
    assert_eq!(
        terms("nim", 3, By::Max, 46, true).last(),
        Some(&1699),
        "A236305"
    );
    assert_eq!(
        terms("nim", 3, By::Max, 8, false),
        [1, 3, 3, 9, 3, 9, 15, 21, 3],
        "A241717"
    );
    assert_eq!(
        even(terms("nim", 4, By::Sum, 16, false)),
        [1, 6, 7, 36, 13, 42, 43, 216, 49],
        "A237711"
    );
    assert_eq!(
        terms("nim", 4, By::Max, 46, false).last(),
        Some(&6325),
        "A241718"
    );
    assert_eq!(
        terms("nim", 5, By::Sum, 66, true).last(),
        Some(&369_311),
        "A238147"
    );
    assert_eq!(
        terms("nim", 5, By::Max, 33, true).last(),
        Some(&1_089_616),
        "A241523"
    );

    let (sieve, wythoff) = (
        on(Engine::Sieve, Play::Normal),
        Region::new(game("wythoff")).with_max(15),
    );
    let pairs = listed(&wythoff, &Selection::default().with_sorted(true), &sieve);
    assert_eq!(
        pairs,
        [[0, 0], [1, 2], [3, 5], [4, 7], [6, 10], [8, 13], [9, 15]],
        "A000201, A001950"
    );
    let diagonal: Vec<u32> = bouton::table(&wythoff, &sieve)
        .unwrap()
        .values
        .into_iter()
        .step_by(17)
        .collect();
    assert_eq!(
        diagonal,
        [0, 2, 1, 6, 7, 8, 3, 5, 4, 16, 14, 15, 10, 9, 11, 20],
        "A047708"
    );
}

#[test]
fn grundy_values_pass_a_byte() {
    for (name, piles, value) in [
        ("wythoff", vec![300u32; 2], 440u32),
        ("wythoff", vec![1000; 2], 1499),
        ("cookie-monster", vec![80; 3], 58),
    ] {
        let answer = bouton::solve(
            &game(name).at(piles).unwrap(),
            everything(),
            &Settings::default(),
        )
        .unwrap();
        assert_eq!(answer.grundy, Some(value.into()));
    }
}
