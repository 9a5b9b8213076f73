use bouton::expr::Expr;
use bouton::{By, Engine, Integer, Region, Selection, Settings, count, count_by, list, table};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{game, heap_games, settings};

fn expr(text: &str) -> Expr {
    text.parse().unwrap()
}

fn total(region: &Region, selection: &Selection) -> Integer {
    count(region, selection, &Settings::default())
        .unwrap()
        .total
}

fn sorted() -> Selection {
    Selection::default().with_sorted(true)
}

fn listed(region: &Region, selection: &Selection, settings: &Settings) -> Vec<Vec<u64>> {
    let mut positions = Vec::new();
    list(region, selection, settings, |position| {
        positions.push(position.to_vec());
        Ok(())
    })
    .unwrap();
    positions
}

/// Among them the examples in the statements of Project Euler problems 260 and 665.
#[test]
fn contest_examples() {
    let region = |name, piles, max| Region::new(game(name)).with_piles(piles).with_max(max);
    assert_eq!(
        total(&region("take:isqrt(k)**2 == k", 3, 29), &sorted()),
        1160.into()
    );
    let positive = sorted().with_condition(expr("a >= 1"));
    assert_eq!(
        total(&region("subtract:1,2,4,9+split:true", 4, 12), &positive),
        204.into()
    );
    let totals = sorted().with_summand(expr("a + b + c"));
    assert_eq!(
        total(&region("cookie-monster", 3, 100), &totals),
        173_895.into()
    );
    let rays = Region::new(game("wythoff+ray:1,2+ray:2,1")).with_max_sum(1000);
    assert_eq!(
        total(&rays, &sorted().with_summand(expr("a + b"))),
        117_002.into()
    );
}

#[test]
fn sums_are_exact() {
    let region = Region::new(game("nim")).with_piles(2).with_max(99);
    let sum = |text| total(&region, &Selection::default().with_summand(expr(text)));
    assert_eq!(sum("2**a"), (Integer::ONE << 100) - 1);
    assert_eq!(sum("-(2**62) - b"), -(Integer::from(100) << 62) - 4950);
}

#[test]
fn many_heaps_are_counted_from_the_histogram() {
    let region = Region::new(game("subtract:1,2,3"))
        .with_piles(40)
        .with_max(10u64.pow(15) - 1);
    assert_eq!(
        total(&region, &Selection::default()),
        Integer::from(10).pow(15 * 40) / 4
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn engines_agree(
        name in heap_games(), heaps in 1..=3usize, max in 0..6u64, max_sum in prop::option::of(0..12u64),
        value in 0..3u64, is_sorted: bool, misere: bool,
    ) {
        let cube = Region::new(game(&name)).with_piles(heaps).with_max(max);
        let region = cube.clone().with_max_sum(max_sum);
        let selection = Selection::default().with_value(value).with_sorted(is_sorted);
        let [fast, plain] = [Engine::Auto, Engine::Reference].map(|engine| settings(engine, misere));
        prop_assert_eq!(listed(&region, &selection, &fast), listed(&region, &selection, &plain));
        prop_assert_eq!(count(&region, &selection, &fast)?.total, count(&region, &selection, &plain)?.total);
        prop_assert_eq!(table(&cube, &fast)?.values, table(&cube, &plain)?.values);
    }

    /// A condition makes the count visit each position.
    #[test]
    fn histograms_agree_with_visits(
        name in heap_games(), heaps in 4..=8usize, size in 6..10u64, is_box: bool, value in 0..3u64, is_sorted: bool,
    ) {
        let max = size * if is_sorted || !is_box { 12 } else { 6 } / heaps as u64 / if heaps > 6 && !is_sorted && is_box { 2 } else { 1 };
        let region = Region::new(game(&name)).with_piles(heaps).with_max(max).with_max_sum((!is_box).then_some(2 * max));
        let selection = Selection::default().with_value(value).with_sorted(is_sorted);
        let visited = selection.clone().with_condition(expr("true"));
        prop_assert_eq!(total(&region, &selection), total(&region, &visited));
        for by in [By::Sum, By::Max] {
            let terms = |selection| count_by(&region, selection, by, &Settings::default()).unwrap().terms;
            prop_assert_eq!(terms(&selection), terms(&visited));
        }
    }
}
