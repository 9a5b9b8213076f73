//! The theorem on intervals, held to the definition.

use bouton::expr::Expr;
use bouton::{Ask, Budget, Engine, Error, Move, Natural, Settings, period, solve, solve_sum};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{everything, game, settings, values};

fn number(text: &str) -> Natural {
    text.parse().unwrap()
}

fn intervals() -> impl Strategy<Value = String> {
    (1..6u32, 0..7u32).prop_map(|(least, more)| match more {
        6 => format!("take:k >= {least}"),
        _ => format!("take:{least} <= k <= {}", least + more),
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn heaps_agree_with_the_definition(name in intervals(), heaps in prop::collection::vec(0..22u64, 1..=3), misere: bool) {
        let position = game(&name).at(heaps)?;
        let expected = solve(&position, everything(), &settings(Engine::Reference, misere))?;
        for engine in [Engine::Theorem, Engine::Search] {
            let answer = solve(&position, everything(), &settings(engine, misere))?;
            prop_assert_eq!((&answer.grundy, &answer.moves), (&expected.grundy, &expected.moves));
        }
        let one = solve(&position, Ask::default(), &settings(Engine::Auto, misere))?;
        prop_assert_eq!(one.moves.len(), expected.moves.len().min(1));
        prop_assert!(one.moves.iter().all(|chosen| expected.moves.contains(chosen)));
    }

    #[test]
    fn sums_and_tables_agree_with_the_definition(name in intervals(), heap in 0..25u64, other in 0..7u64, misere: bool) {
        let parts = [game(&name).at([heap])?, game("kayles").at([other])?];
        let [found, expected] = [Engine::Auto, Engine::Reference].map(|engine| {
            let settings = settings(engine, misere);
            let sum = solve_sum(&parts, everything(), &settings).unwrap();
            (sum.grundy, sum.moves, values(&name, 2 * heap, &settings))
        });
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn an_interval_is_known_in_any_spelling() {
    for (name, length) in [
        ("take:100000<=k<=300000", 400_000),
        ("take:k<=65536", 65_537),
        ("take:k < 10**18", 10u64.pow(18)),
        ("take:10**15 - k >= 0", 10u64.pow(15) + 1),
        ("take:k < 1 << 40 and not k < 7", (1 << 40) + 6),
        ("take:abs(k - 10**9) <= 10**6", 2_000_000_000),
        ("take:k*k <= 10**12", 1_000_001),
        ("take:k // 10**7 == 3", 69_999_999),
        ("take:k / 2 <= 10**9", 2_000_000_001),
        ("take:k <= 1.5 * 10**9", 1_500_000_001),
        ("take:k <= floor(phi * 10**9)", 1_618_033_989),
        ("take:2 <= k <= min(n, 10**6)", 1_000_002),
        ("take:n >= k && k <= 10**6", 1_000_001),
        ("take:k > 10**6 => false", 1_000_001),
        ("take:k <= 10**6+subtract:5..2000000", 2_000_001),
        ("subtract:3,2,4..9", 11),
        ("octal:0.0333", 6),
    ] {
        for misere in [false, true] {
            let found = period(&game(name), None, &settings(Engine::Auto, misere)).unwrap();
            let found = found
                .period
                .map(|found| (found.length, found.preperiod, found.proof));
            assert_eq!(
                found,
                Some((length, 0, Some("the theorem on intervals"))),
                "{name}"
            );
        }
    }
    let endless = period(&game("take:k >= 6000"), None, &Settings::default()).unwrap();
    assert!(endless.period.is_none() && endless.disproof.is_some());
}

#[test]
fn an_interval_is_solved_at_any_size() {
    let googol = "1".to_owned() + &"0".repeat(100);
    for (name, heap, grundy, left) in [
        ("take:k<=65536", "1000000000000", "15428", "999999984572"),
        (
            "take:k < 10**40",
            &(googol.clone() + "7"),
            "7",
            &(googol.clone() + "0")[..],
        ),
        (
            "take:100000<=k<=300000",
            "4000000250000",
            "2",
            "4000000000000",
        ),
        ("take:true", &googol, &googol, "0"),
    ] {
        let position = game(name).at([number(heap)]).unwrap();
        let ask = Ask::default().with_grundy(true);
        let answer = solve(&position, ask, &Settings::default()).unwrap();
        assert_eq!(answer.grundy, Some(number(grundy)), "{name}");
        assert_eq!(
            answer.moves,
            [Move::Heaps {
                to: vec![number(left)]
            }],
            "{name}"
        );
        let least = position.least_move(&Budget::default()).unwrap().unwrap();
        for chosen in [&answer.moves[0], &least] {
            position.after(chosen, &Budget::default()).unwrap();
        }
    }
    let position = game("take:10**15 <= k <= 10**16")
        .at([10u64.pow(16)])
        .unwrap();
    let too_many = solve(&position, everything(), &Settings::default());
    assert!(matches!(too_many, Err(Error::Unknown(_))));
}

/// A condition that mentions the heap is tried amount by amount.
#[test]
fn long_runs_beside_other_moves_agree_with_their_condition() {
    for (name, condition) in [
        ("subtract:1,40..70000", "k == 1 || 40 <= k <= 70000"),
        ("subtract:3..5,20..", "3 <= k <= 5 || k >= 20"),
    ] {
        for (other, misere) in [("", false), ("", true), ("+kayles", false)] {
            let names = [
                format!("{name}{other}"),
                format!("take:n > 0 && ({condition}){other}"),
            ];
            let [fast, plain] =
                names.map(|name| values(&name, 400, &settings(Engine::Auto, misere)));
            assert_eq!(fast, plain, "{name}{other}");
        }
        assert_eq!(
            values(name, 90, &Settings::default()),
            values(name, 90, &settings(Engine::Reference, false))
        );
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// The reference engine gets its amounts from the same analysis, so it cannot judge that.
    #[test]
    fn the_amounts_of_a_condition_are_those_where_it_holds(tests in prop::collection::vec(comparisons(), 2), join in "&&|\\|\\||=>|&& !") {
        let condition = tests.join(&format!(" {join} "));
        let expr: Expr = condition.parse()?;
        let position = game(&format!("take:{condition}")).at([150u8])?;
        for k in (1..=150u8).step_by(7) {
            let holds = !expr.evaluate(&[("k", k.into()), ("n", 150.into())])?.is_zero();
            let chosen = Move::Heaps { to: vec![(150 - k).into()] };
            prop_assert_eq!(position.after(&chosen, &Budget::default()).is_ok(), holds);
        }
    }
}

fn comparisons() -> impl Strategy<Value = String> {
    let side = prop::sample::select(vec![
        "k",
        "k",
        "n",
        "64",
        "min(n, 99)",
        "10**2 - k",
        "k / 3",
        "700 / k",
        "9 * sqrt(k)",
        "70.5",
        "floor(40 * phi)",
        "ceil(k * phi)",
        "abs(k / 2 - 30)",
        "(k if k < 50 else 9)",
        "k // 8",
    ]);
    (side.clone(), "<|<=|==|!=|>|>=", side)
        .prop_map(|(x, relation, y)| format!("{x} {relation} {y}"))
}
