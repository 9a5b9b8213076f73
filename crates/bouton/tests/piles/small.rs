//! Boxes that the reference engine can go through.

use bouton::{Ask, Budget, By, Engine, Error, Outcome, Play, Region, Selection};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{common, everything, game, listed, on, plays, rules};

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
