use bouton::{Engine, Settings, period};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{game, listed_games, settings, values};

#[test]
fn known_periods_are_proved() {
    for (name, length, preperiod) in [
        ("octal:0.137", 34, 52),
        ("octal:0.07", 34, 53),
        ("kayles", 12, 71),
        ("octal:0.45", 20, 498),
        ("octal:0.127", 4, 46_578),
        ("octal:0.156", 349, 3479),
        ("octal:0.165", 1550, 5181),
        ("octal:0.16", 149_459, 105_351),
        ("octal:0.56", 144, 326_640),
        ("octal:0.376", 4, 2_268_248),
        ("subtract:1,2", 3, 0),
        ("subtract:1,3", 2, 0),
        ("subtract:1,2,5", 3, 0),
        ("subtract:2,4,7", 3, 8),
        ("take:k <= 100", 101, 0),
        ("octal:0.", 1, 0),
    ] {
        let found = period(&game(name), None, &Settings::default()).unwrap();
        let period = found.period.unwrap();
        assert_eq!(
            (period.length, period.preperiod, period.proof.is_some()),
            (length, preperiod, true),
            "{name}"
        );
        assert!(
            found.checked_to <= 5 * (length + preperiod) / 2 + 200,
            "{name}"
        );
    }
}

#[test]
fn a_period_without_proof_says_so() {
    let found = |name, max| {
        period(&game(name), max, &Settings::default())
            .unwrap()
            .period
    };
    for (name, max, length) in [
        ("take:k % 2 == 1", None, 2),
        ("dawson", Some(150), 34),
        ("subtract:1,1001", Some(900), 2),
    ] {
        assert_eq!(
            found(name, max).map(|period| (period.length, period.proof)),
            Some((length, None))
        );
    }
    assert_eq!(found("grundy", Some(5000)), None);
}

#[test]
fn what_changes_with_the_bound_or_has_no_move_is_no_period() {
    for (name, bounds) in [
        ("take:k==1||2*k==n", &[10, 60, 500, 4000, 16_000][..]),
        ("take:k==1||3*k==2*n", &[100, 3000]),
        ("subtract:1,1000", &[900]),
        ("subtract:1,1000000000", &[900]),
        ("take:k >= 100000 && k % 2 == 0", &[1000]),
        ("take:k % 2 == 1 || k == 10**7", &[1000]),
        ("take:k > n", &[100]),
        ("split:a > b", &[100]),
    ] {
        for &max in bounds {
            let found = period(&game(name), Some(max), &Settings::default()).unwrap();
            assert_eq!((found.period, found.checked_to), (None, max), "{name}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn proved_periods_hold_and_are_least(name in listed_games(), misere: bool) {
        let settings = settings(Engine::Auto, misere && !name.contains("octal") && !name.contains("grundy"));
        if let Some(found) = period(&game(&name), Some(500), &settings)?.period.filter(|found| found.proof.is_some()) {
            let table = values(&format!("{name}+take:k > n"), 1500, &settings);
            let holds = |start: u64, length: u64| table[start as usize..].iter().zip(&table[(start + length) as usize..]).all(|(x, y)| x == y);
            prop_assert!(holds(found.preperiod, found.length));
            prop_assert!(found.preperiod == 0 || !holds(found.preperiod - 1, found.length));
            prop_assert!((1..found.length).all(|shorter| !holds(500, shorter)));
        }
    }
}
