//! The values of single heaps, far beyond the reach of the reference engine.

use bouton::expr::Expr;
use bouton::{Budget, Engine, Settings, Technique};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{settings, values};

/// Each value as the least that no option has; `options` gives the two heaps that are left.
fn by_definition(max: usize, options: impl Fn(usize) -> Vec<(usize, usize)>) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for n in 0..=max {
        let mut seen = vec![false; 2 * n + 2];
        options(n)
            .into_iter()
            .for_each(|(a, b)| seen[(values[a] ^ values[b]) as usize] = true);
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

fn octal_options(code: &str, unequal_splits: bool, n: usize) -> Vec<(usize, usize)> {
    let mut options = Vec::new();
    for (amount, digit) in code
        .bytes()
        .filter(u8::is_ascii_digit)
        .enumerate()
        .take(n + 1)
    {
        let rest = n - amount;
        options.extend((digit & if rest == 0 { 1 } else { 2 } != 0).then_some((0, rest)));
        if digit & 4 != 0 {
            options.extend((1..=rest / 2).map(|a| (a, rest - a)));
        }
    }
    if unequal_splits {
        options.extend((1..n.div_ceil(2)).map(|a| (a, n - a)));
    }
    options
}

#[test]
fn sparse_games_follow_the_definition() {
    let auto = Settings::default();
    for code in [
        "0.6", "0.16", "0.56", "0.127", "0.376", "0.007", "0.104", "0.454",
    ] {
        let max = if code == "0.6" { 30_000 } else { 8_000 };
        let expected = by_definition(max, |n| octal_options(code, false, n));
        assert!(
            values(&format!("octal:{code}"), max as u64, &auto) == expected,
            "{code}"
        );
    }
    assert!(
        values("grundy", 30_000, &auto) == by_definition(30_000, |n| octal_options("0", true, n))
    );
}

/// Trying every split would take a quarter of the largest heap in steps, for each heap.
#[test]
fn many_heaps_take_few_steps_each() {
    for (code, max, last, most) in [
        ("0.16", 1_000_000, 2, 80),
        ("0.56", 1_000_000, 2, 130),
        ("0.127", 1_000_000, 2, 80),
        ("0.6", 200_000, 81, 5000),
    ] {
        let settings = Settings::default();
        let table = values(&format!("octal:{code}"), max, &settings);
        let steps = settings.budget.work() / max;
        assert_eq!(table[max as usize], last, "{code}");
        assert!(steps <= most, "{code}: {steps}");
    }
}

#[test]
fn a_technique_that_is_switched_off_changes_only_the_work() {
    for name in ["octal:0.16", "octal:0.6", "grundy"] {
        let [usual, narrow, plain] = [None, Some(Technique::Vectors), Some(Technique::SparseSpace)]
            .map(|off| {
                let budget = off.into_iter().fold(Budget::default(), Budget::without);
                let settings = Settings::default().with_budget(budget);
                (values(name, 6000, &settings), settings.budget.work())
            });
        assert_eq!(usual, narrow, "{name}");
        assert_eq!(usual.0, plain.0, "{name}");
        assert!(usual.1 < plain.1, "{name}: {} against {}", usual.1, plain.1);
    }
}

#[test]
fn runs_of_amounts_are_not_gone_through_one_by_one() {
    let settings = Settings::default();
    let table = values("take:2*k <= n", 100_000, &settings);
    let expected = |n: u32| n >> (n.trailing_ones() + 1);
    assert!((0..).zip(table).all(|(n, value)| value == expected(n)));
    assert!(settings.budget.work() < 200_000_000);
    assert!(
        values("take:true", 300_000, &settings)
            .into_iter()
            .eq(0..=300_000)
    );
}

fn conditions() -> impl Strategy<Value = String> {
    let side = prop::sample::select(vec![
        "k",
        "n",
        "3*k",
        "n - k",
        "k*k",
        "k**3",
        "n // 3",
        "n // k",
        "n % k",
        "k % 90",
        "(k - n) // 7",
        "isqrt(n*k)",
        "abs(n - 2*k)",
        "min(k, 70)",
        "max(k, n - 100)",
        "-k",
        "(70 - k)**2",
        "1",
        "100",
        "2**70 * k - 2**70 * n",
    ]);
    let test = (side.clone(), "<|<=|==|!=|>|>=", side)
        .prop_map(|(x, relation, y)| format!("{x} {relation} {y}"));
    (
        test.clone(),
        prop::option::of(("&&|\\|\\||&& !|< 9 \\+", test)),
    )
        .prop_map(|(first, more)| {
            more.map_or(first.clone(), |(join, second)| {
                format!("{first} {join} {second}")
            })
        })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn octal_games_follow_the_definition(code in "[04]\\.[0-7]{1,5}|0\\.[0-7]{3}", unequal_splits: bool) {
        let name = format!("octal:{code}{}", if unequal_splits { "+grundy" } else { "" });
        let expected = by_definition(2500, |n| octal_options(&code, unequal_splits, n));
        prop_assert!(values(&name, 2500, &Settings::default()) == expected);
    }

    #[test]
    fn conditions_on_amounts_follow_the_definition(condition in conditions()) {
        let expr: Expr = condition.parse()?;
        let holds = |k: usize, n: usize| !expr.evaluate(&[("k", k.into()), ("n", n.into())]).unwrap().is_zero();
        let expected = by_definition(200, |n| (1..=n).filter(|&k| holds(k, n)).map(|k| (0, n - k)).collect());
        let name = format!("take:{condition}");
        prop_assert_eq!(values(&name, 200, &Settings::default()), expected);
        let misere = |engine| values(&name, 200, &settings(engine, true));
        prop_assert_eq!(misere(Engine::Auto), misere(Engine::Reference));
    }
}
