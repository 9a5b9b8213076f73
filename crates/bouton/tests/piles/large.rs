//! Boxes large enough for the sieve's summaries, swaths and threads.

use bouton::{Ask, Budget, By, Engine, Outcome, Play, Region, Selection, Settings, Technique};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{common, everything, game, listed, on, plays, rules};

/// Nim with more rays and steps, which is what the sieve takes by squares.
fn nim_and_more(piles: usize) -> impl Strategy<Value = String> {
    let long_step = proptest::collection::vec(select(vec!["0", "1", "63", "64", "70"]), piles - 1);
    (rules(piles), proptest::option::weighted(0.2, long_step)).prop_map(|(rule, step)| {
        let step = step.map(|entries| format!("+step:1,{}", entries.join(",")));
        format!("nim+{rule}{}", step.unwrap_or_default())
    })
}

fn without(technique: Technique, play: Play) -> Settings {
    on(Engine::Sieve, play).with_budget(Budget::default().without(technique))
}

fn positions(sizes: &[&[u64]]) -> impl Strategy<Value = (String, Vec<u64>)> + use<> {
    let sizes: Vec<Vec<u64>> = sizes.iter().map(|sizes| sizes.to_vec()).collect();
    select(sizes).prop_flat_map(|sizes| (nim_and_more(sizes.len()), Just(sizes).prop_shuffle()))
}

proptest! {
    #![proptest_config(common::seeded(24))]

    /// Rows this long have summaries and padding, and bands have several planes.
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

    #[test]
    fn several_squares_and_swaths_agree_with_the_reference(
        (rule, piles) in positions(&[&[4, 66, 70], &[1, 9, 200], &[130, 140], &[2, 3, 8, 70]]),
        play in plays(),
    ) {
        let position = game(&rule).at(piles).unwrap();
        let [answer, expected] = [Engine::Sieve, Engine::Reference]
            .map(|engine| bouton::solve(&position, everything(), &on(engine, play)).unwrap());
        prop_assert_eq!((answer.grundy, answer.moves), (expected.grundy, expected.moves));
    }

    #[test]
    fn squares_find_what_rows_do(
        (rule, piles) in positions(&[&[200; 3], &[520; 3], &[66; 4]]),
        play in plays(),
        share in proptest::option::of(2..10u64),
        threads in 1..=4usize,
        sorted: bool,
    ) {
        let most = piles.iter().sum::<u64>() * share.unwrap_or(10) / 10;
        let region = Region::new(game(&rule)).with_piles(piles.len()).with_max(piles[0]);
        let (region, selection) = (region.with_max_sum(share.map(|_| most)), Selection::default().with_sorted(sorted));
        let expected = listed(&region, &selection, &without(Technique::Squares, play));
        let settings = on(Engine::Sieve, play).with_budget(Budget::default().with_threads(threads));
        prop_assert!(listed(&region, &selection, &settings) == expected);
        let mut terms = vec![0u64; most as usize + 1];
        expected.iter().for_each(|position| terms[position.iter().sum::<u64>() as usize] += 1);
        let counts = bouton::count_by(&region, &selection, By::Sum, &settings).unwrap();
        prop_assert_eq!(counts.terms, terms.into_iter().map(Into::into).collect::<Vec<_>>());
    }

    #[test]
    fn no_technique_changes_a_table(
        (rule, piles) in positions(&[&[660; 2], &[70; 3], &[17; 4]]),
        play in plays(),
        technique in select(vec![Technique::Symmetry, Technique::Squares, Technique::Summaries, Technique::Vectors]),
        least in 0..3u64,
    ) {
        let region = Region::new(game(&rule)).with_piles(piles.len()).with_min(least).with_max(piles[0]);
        let with_all = on(Engine::Sieve, play).with_budget(Budget::default().with_threads(3));
        let [table, expected] = [with_all, without(technique, play)].map(|settings| bouton::table(&region, &settings).unwrap());
        prop_assert!(table.values == expected.values);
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
        ("wythoff", queen.to_vec()),
        ("wythoff+ray:2,3", [&queen[..], &[(2, 3, MAX)]].concat()),
        // With no mirror images and no quotient in an address, the rows are read as aligned words.
        ("wythoff+ray:1,2", [&queen[..], &[(1, 2, MAX)]].concat()),
    ] {
        for play in [Play::Normal, Play::Misere] {
            let values = bouton::table(
                &Region::new(game(name)).with_max(MAX as u64),
                &on(Engine::Sieve, play),
            )
            .unwrap()
            .values;
            let threads = on(Engine::Sieve, play).with_budget(Budget::default().with_threads(3));
            for (a, b) in [(MAX, MAX), (MAX, 700), (1601, 1602), (2047, 2048)] {
                let answer =
                    bouton::solve(&game(name).at([a, b]).unwrap(), everything(), &threads).unwrap();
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
fn more_threads_find_what_one_does() {
    for (name, piles, play) in [
        ("cookie-monster", 3, Play::Misere),
        ("consecutive+step:1,0,2", 3, Play::Normal),
        ("one-or-two+ray:2,3,1", 3, Play::Normal),
    ] {
        let [one, more] = [1, 3].map(|threads| {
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
        assert_eq!(one, more);
    }
}

/// Squares and rows each have vector code of their own.
#[test]
fn every_instruction_set_finds_the_same_positions() {
    for rule in ["consecutive", "consecutive+step:1,0,2"] {
        let region = Region::new(game(rule)).with_piles(3).with_max(400);
        for play in [Play::Normal, Play::Misere] {
            let found = |budget| {
                let settings = on(Engine::Sieve, play).with_budget(budget);
                listed(&region, &Selection::default(), &settings)
            };
            let expected = found(Budget::default());
            assert!(expected.len() > 10_000);
            let plain = Budget::default().without(Technique::Vectors);
            assert!(found(plain.clone()) == expected, "{rule}");
            assert!(
                found(plain.without(Technique::Squares)) == expected,
                "{rule}"
            );
        }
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
        ("cookie-monster", 3, 1000, 724_111, 2),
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

/// A list, a table and a rule with steps get all that makes the count and the single value fast.
#[test]
fn each_technique_saves_work_on_every_question() {
    type Question = fn(&Region, &Settings);
    let count: Question =
        |region, settings| drop(bouton::count(region, &Selection::default(), settings).unwrap());
    let list: Question = |region, settings| drop(listed(region, &Selection::default(), settings));
    let table: Question = |region, settings| drop(bouton::table(region, settings).unwrap());
    let steps = "cookie-monster+step:1,1,2+step:1,2,1+step:2,1,1";
    for (question, rule, piles, max, most) in [
        (count, steps, 3, 1000, 800_000),
        (list, "cookie-monster", 3, 1000, 2_000_000),
        (table, "maharaja", 2, 1000, 1_300_000),
        (table, "cookie-monster", 3, 100, 400_000),
    ] {
        let region = Region::new(game(rule)).with_piles(piles).with_max(max);
        let work = |settings: Settings| {
            question(&region, &settings);
            settings.budget.work()
        };
        let with_all = work(on(Engine::Sieve, Play::Normal));
        assert!(with_all < most, "{rule}: {with_all}");
        for technique in [
            Technique::Symmetry,
            Technique::Squares,
            Technique::Summaries,
        ] {
            let more = work(without(technique, Play::Normal));
            assert!(more > with_all, "{rule} without {technique}: {more}");
        }
    }
}

/// Each position is tried about twice, however long its row.
#[test]
fn the_work_for_a_grundy_value_follows_the_box() {
    for (piles, positions, value) in [
        ([2500u32, 2500], 3_130_000, 3789u32),
        ([1, 500_000], 1_000_000, 499_998),
    ] {
        let settings = Settings::default();
        let answer = bouton::solve(&game("wythoff").at(piles).unwrap(), everything(), &settings);
        assert_eq!(answer.unwrap().grundy, Some(value.into()));
        assert!(
            settings.budget.work() < 3 * positions,
            "{}",
            settings.budget.work()
        );
    }
}

/// Squares would go through far more than these boxes hold.
#[test]
fn lopsided_boxes_go_by_rows() {
    for (rule, piles, ask, most) in [
        (
            "cookie-monster",
            vec![30u32, 50, 300_000],
            Ask::default(),
            50_000,
        ),
        ("ray:0,1+ray:2,0", vec![40_000, 3], everything(), 5_000_000),
    ] {
        let settings = Settings::default();
        bouton::solve(&game(rule).at(piles).unwrap(), ask, &settings).unwrap();
        assert!(
            settings.budget.work() < most,
            "{rule}: {}",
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
