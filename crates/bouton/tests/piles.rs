//! Pile games: every engine against the reference, and published values.

mod common;

use bouton::{
    Ask, Budget, By, Engine, Error, Game, Move, Natural, Outcome, Play, Region, Selection, Settings,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn on(engine: Engine, play: Play) -> Settings {
    Settings::default().with_engine(engine).with_play(play)
}

fn game(name: &str) -> Game {
    name.parse().unwrap()
}

fn everything() -> Ask {
    Ask::default().with_grundy(true).with_all_moves(true)
}

fn listed(region: &Region, selection: &Selection, settings: &Settings) -> Vec<Vec<u64>> {
    let mut positions = Vec::new();
    bouton::list(region, selection, settings, |position| {
        positions.push(position.to_vec());
        Ok(())
    })
    .unwrap();
    positions
}

fn plays() -> impl Strategy<Value = Play> {
    select(vec![Play::Normal, Play::Misere])
}

/// A rule on this many piles. Half of the vectors come with all their mirror images.
fn rules(piles: usize) -> impl Strategy<Value = String> {
    let named = select(vec![
        "nim",
        "nim",
        "cookie-monster",
        "one-or-all",
        "one-or-two",
        "consecutive",
        "odd",
    ]);
    let entries = vec(prop_oneof![3 => 0..2u64, 2 => 0..4u64], piles)
        .prop_filter("zero", |v| v.iter().any(|&e| e > 0));
    let vector = (select(vec!["ray", "step"]), entries, 0..=piles).prop_map(
        move |(kind, entries, mirrored)| {
            let mut images = std::collections::BTreeSet::from([entries]);
            for _ in 0..6 {
                for (mut image, pile) in images
                    .clone()
                    .iter()
                    .flat_map(|i| (1..mirrored).map(move |p| (i.clone(), p)))
                {
                    image.swap(piles - pile, piles - pile - 1);
                    images.insert(image);
                }
            }
            let text = |image: &Vec<u64>| {
                image
                    .iter()
                    .map(u64::to_string)
                    .collect::<Vec<_>>()
                    .join(",")
            };
            images
                .iter()
                .map(|image| format!("{kind}:{}", text(image)))
                .collect::<Vec<_>>()
                .join("+")
        },
    );
    let sizes = (1..=piles).prop_map(|size| format!("sizes:{size}"));
    vec(
        prop_oneof![3 => named.prop_map(String::from), 5 => vector, 1 => sizes],
        1..4,
    )
    .prop_map(|terms| terms.join("+"))
}

/// A rule, its number of piles, and a bound that the reference engine can afford.
fn boxes() -> impl Strategy<Value = (String, usize, u64)> {
    select(vec![
        (1usize, 300u64),
        (2, 12),
        (2, 80),
        (3, 6),
        (3, 14),
        (4, 6),
        (5, 3),
    ])
    .prop_flat_map(|(piles, max)| (rules(piles), Just(piles), max / 3..=max))
}

fn positions() -> impl Strategy<Value = (String, Vec<u64>)> {
    boxes().prop_flat_map(|(rule, piles, max)| (Just(rule), vec(0..=max, piles)))
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn regions_agree_with_the_reference(
        (rule, piles, max) in boxes(),
        play in plays(),
        share in proptest::option::of(0..10u64),
        value in prop_oneof![Just(0u64), 0..8u64],
        sorted: bool,
    ) {
        let whole = Region::new(game(&rule)).with_piles(piles).with_max(max);
        let sieve = on(Engine::Sieve, play);
        let table = bouton::table(&whole, &on(Engine::Reference, play)).unwrap();
        prop_assert_eq!(&bouton::table(&whole, &sieve).unwrap().values, &table.values);

        let max_sum = share.map(|share| max * piles as u64 * share / 10);
        let coordinates = |place: u64| (0..piles as u32).rev().map(|axis| place / (max + 1).pow(axis) % (max + 1)).collect();
        let mut expected: Vec<Vec<u64>> =
            (0..).zip(&table.values).filter(|&(_, &found)| u64::from(found) == value).map(|(place, _)| coordinates(place)).collect();
        expected.retain(|p| (!sorted || p.is_sorted()) && max_sum.is_none_or(|most| p.iter().sum::<u64>() <= most));
        let (region, selection) = (whole.with_max_sum(max_sum), Selection::default().with_value(value).with_sorted(sorted));
        prop_assert_eq!(&listed(&region, &selection, &sieve), &expected);
        for (total, count) in (0..).zip(bouton::count_by(&region, &selection, By::Sum, &sieve).unwrap().terms) {
            prop_assert_eq!(count, expected.iter().filter(|p| p.iter().sum::<u64>() == total).count().into());
        }
    }

    #[test]
    fn positions_agree_with_the_reference((rule, piles) in positions(), play in plays()) {
        let position = game(&rule).at(piles).unwrap();
        let expected = bouton::solve(&position, everything(), &on(Engine::Reference, play)).unwrap();
        for engine in [Engine::Auto, Engine::Sieve] {
            let answer = bouton::solve(&position, everything(), &on(engine, play)).unwrap();
            prop_assert_eq!((answer.outcome, &answer.grundy, &answer.moves), (expected.outcome, &expected.grundy, &expected.moves));
            let brief = bouton::solve(&position, Ask::default(), &on(engine, play)).unwrap();
            prop_assert_eq!(brief.outcome, expected.outcome);
            prop_assert_eq!(brief.moves.len(), expected.moves.len().min(1));
            prop_assert!(brief.moves.iter().all(|chosen| expected.moves.contains(chosen)));
        }
        for chosen in &expected.moves {
            prop_assert!(position.after(chosen, &Budget::default()).is_ok());
        }
    }

    #[test]
    fn completions_are_the_least_p_position((rule, piles) in positions(), blank: prop::sample::Index, play in plays()) {
        let mut piles: Vec<u64> = piles.iter().map(|pile| pile % 7).collect();
        let blank = blank.index(piles.len());
        let sizes: Vec<_> = (0..piles.len()).map(|pile| (pile != blank).then(|| piles[pile].into())).collect();
        let found = match bouton::complete(&game(&rule), &sizes, Ask::default(), &on(Engine::Auto, play)) {
            Err(Error::Unknown(_)) => None,
            result => result.unwrap().map(|answer| answer.position),
        };
        for size in 0..8 {
            piles[blank] = size;
            let position = game(&rule).at(piles.clone()).unwrap();
            let outcome = bouton::solve(&position, Ask::default(), &on(Engine::Reference, play)).unwrap().outcome;
            prop_assert_eq!(outcome == Outcome::P, found.as_ref() == Some(&position));
            if outcome == Outcome::P {
                break;
            }
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(24))]

    /// Rows this long have summaries and padding, and bands have several lanes.
    #[test]
    fn long_rows_agree_with_the_definition(rule in rules(2), play in plays(), value in 0..3u64) {
        let (game, sieve) = (game(&rule), on(Engine::Sieve, play));
        let position = game.at([2u64, 900]).unwrap();
        let expected = bouton::solve(&position, everything(), &on(Engine::Reference, play)).unwrap();
        let answer = bouton::solve(&position, everything(), &sieve).unwrap();
        prop_assert_eq!((answer.grundy, answer.moves), (expected.grundy, expected.moves));

        // The table runs along the value, and the count along a pile.
        let region = Region::new(game).with_piles(2).with_max(1100);
        let values = bouton::table(&region, &sieve).unwrap().values;
        let count = bouton::count(&region, &Selection::default().with_value(value), &sieve).unwrap();
        prop_assert_eq!(count.total, values.iter().filter(|&&found| u64::from(found) == value).count().into());
    }
}

#[test]
fn theorems_agree_with_the_reference_on_every_small_position() {
    let cases = [
        ("nim", 4, 4, "Bouton"),
        ("subset:1+subset:2+step:0,2", 2, 9, "Bouton"),
        ("wythoff", 2, 22, "Wythoff"),
        ("nim+ray:1,1+ray:3,3", 2, 9, "Wythoff"),
        ("odd", 4, 4, "odd"),
        ("nim+ray:1,2,4+step:2,2,6", 3, 8, "odd"),
    ];
    for (rule, piles, max, method) in cases {
        for play in [Play::Normal, Play::Misere] {
            for place in 0..(max + 1u64).pow(piles) {
                let sizes: Vec<u64> = (0..piles)
                    .map(|axis| place / (max + 1).pow(axis) % (max + 1))
                    .collect();
                let position = game(rule).at(sizes.clone()).unwrap();
                let expected =
                    bouton::solve(&position, everything(), &on(Engine::Reference, play)).unwrap();
                let answer =
                    bouton::solve(&position, everything(), &on(Engine::Auto, play)).unwrap();
                assert_eq!(
                    (answer.outcome, answer.grundy, answer.moves),
                    (expected.outcome, expected.grundy, expected.moves),
                    "{position}"
                );
                let applies = method != "odd" || play == Play::Normal;
                assert!(
                    sizes.contains(&0) || answer.method.starts_with(method) == applies,
                    "{position}"
                );
            }
        }
    }
}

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

/// Too large for the reference engine, so the last rows are held to the definition directly.
#[test]
fn long_rows_of_values_are_the_mex_of_their_options() {
    const MAX: usize = 2100;
    let knight = [(1, 2, 1), (2, 1, 1)];
    let queen = [(1, 0, MAX), (0, 1, MAX), (1, 1, MAX)];
    for (name, moves) in [
        ("maharaja", [&queen[..], &knight].concat()),
        ("wythoff+ray:2,3", [&queen[..], &[(2, 3, MAX)]].concat()),
    ] {
        for play in [Play::Normal, Play::Misere] {
            let values = bouton::table(
                &Region::new(game(name)).with_max(MAX as u64),
                &on(Engine::Sieve, play),
            )
            .unwrap()
            .values;
            let two_threads =
                on(Engine::Sieve, play).with_budget(Budget::default().with_threads(2));
            for (a, b) in [(MAX, MAX), (MAX, 700), (1601, 1602)] {
                let answer =
                    bouton::solve(&game(name).at([a, b]).unwrap(), everything(), &two_threads)
                        .unwrap();
                assert_eq!(answer.grundy, Some(values[a * (MAX + 1) + b].into()));
            }
            for (a, b) in (1..=MAX)
                .step_by(300)
                .flat_map(|a| (0..=MAX).map(move |b| (a, b)))
            {
                let mut seen = vec![false; 4 * MAX];
                for &(x, y, most) in &moves {
                    for times in (1..=most).take_while(|times| times * x <= a && times * y <= b) {
                        seen[values[(a - times * x) * (MAX + 1) + b - times * y] as usize] = true;
                    }
                }
                assert_eq!(
                    seen.iter().position(|seen| !seen),
                    Some(values[a * (MAX + 1) + b] as usize),
                    "{name} {a} {b}"
                );
            }
        }
    }
}

#[test]
fn two_threads_find_what_one_does() {
    for (name, piles, play) in [
        ("cookie-monster", 3, Play::Misere),
        ("consecutive+step:1,0,2", 3, Play::Normal),
        ("one-or-two+ray:2,3,1", 3, Play::Normal),
    ] {
        let [one, two] = [1, 2].map(|threads| {
            let settings =
                on(Engine::Sieve, play).with_budget(Budget::default().with_threads(threads));
            let region = Region::new(game(name)).with_piles(piles).with_max(600);
            let selection = Selection::default();
            let position = game(name).at([530u32, 600, 570]).unwrap();
            let answer =
                bouton::solve(&position, everything().with_grundy(false), &settings).unwrap();
            let value = bouton::solve(
                &game(name).at([90u32, 130, 120]).unwrap(),
                everything(),
                &settings,
            )
            .unwrap();
            (
                bouton::count_by(&region, &selection, By::Sum, &settings).unwrap(),
                answer,
                value,
            )
        });
        assert_eq!(one, two);
    }
}

/// Three levels of summaries, against the closed form.
#[test]
fn the_sieve_follows_wythoffs_theorem_far_out() {
    let region = Region::new(game("wythoff")).with_max(200_000);
    let pairs = listed(
        &region,
        &Selection::default().with_sorted(true),
        &Settings::default(),
    );
    assert_eq!(pairs.len(), 76_394);
    for (n, pair) in (0u64..).zip(pairs) {
        let smaller = (n + (5 * n * n).isqrt()) / 2;
        assert_eq!(pair, [smaller, smaller + n]);
    }
}

/// A scan that stopped jumping over full stretches would do several times this work.
#[test]
fn the_sieves_work_follows_its_output() {
    for (name, piles, max, count, work_per_position) in [
        ("cookie-monster", 3, 1000, 724_111, 6),
        ("wythoff", 2, 200_000, 152_787, 20),
    ] {
        let settings = Settings::default();
        let region = Region::new(game(name)).with_piles(piles).with_max(max);
        assert_eq!(
            bouton::count(&region, &Selection::default(), &settings)
                .unwrap()
                .total,
            count.into()
        );
        assert!(
            settings.budget.work() < work_per_position * count,
            "{name}: {}",
            settings.budget.work()
        );
    }
}

#[test]
fn a_single_position_needs_only_the_box_below_it() {
    let settings = Settings::default().with_budget(Budget::default().with_memory(20 << 20));
    let answer = bouton::solve(
        &game("cookie-monster").at([3u32, 100_000, 5]).unwrap(),
        Ask::default(),
        &settings,
    )
    .unwrap();
    assert_eq!(answer.outcome, Outcome::N);

    // Row 1 of Wythoff's table is n + 1, n + 1, n - 2 in turn (A004482).
    let answer = bouton::solve(
        &game("wythoff").at([1u32, 200_000]).unwrap(),
        everything(),
        &settings,
    )
    .unwrap();
    assert_eq!(answer.grundy, Some(199_998u32.into()));
}
