use bouton::expr::Expr;
use bouton::study::check;
use bouton::{Budget, Error};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{by_definition, common, played, region};

const GAMES: [(&str, Option<usize>, u64); 6] = [
    ("nim", Some(3), 8),
    ("consecutive", Some(3), 8),
    ("maharaja", None, 30),
    ("kayles", Some(2), 7),
    ("path:4", None, 7),
    ("cycle:4", None, 3),
];

const CLAIMS: [&str; 8] = [
    "P => X + 2*Y != K",
    "P && X > 0 => Y < K",
    "P == (X == Y) || X + Y < K",
    "P || X*Y != K",
    "grundy != K",
    "P => grundy + X < K",
    "X*Y - Y != K",
    "!P => X >= 0",
];

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn agrees_with_trying_every_position_in_order_of_total(
        (game, piles, max) in select(&GAMES[..]),
        claim in select(&CLAIMS[..]),
        constant in 0..14u64,
        max_sum in prop::option::of(0..20u64),
        misere: bool,
    ) {
        let region = region(game, piles, max);
        let names = region.columns(&Budget::default()).unwrap();
        let claim = claim.replace('X', &names[0]).replace('Y', &names[1]);
        let claim: Expr = claim.replace('K', &constant.to_string()).parse().unwrap();
        let mut all = by_definition(&region, misere);
        all.retain(|(position, _)| position.iter().sum::<u64>() <= max_sum.unwrap_or(u64::MAX));
        all.sort_by_key(|(position, _)| position.iter().sum::<u64>());
        let failure = all.iter().position(|(position, value)| {
            let mut values: Vec<_> = names.iter().zip(position).map(|(n, &x)| (n.as_str(), x.into())).collect();
            values.extend([("P", u8::from(*value == 0).into()), ("grundy", (*value).into())]);
            claim.evaluate(&values).unwrap().is_zero()
        });
        let found = check(&region.with_max_sum(max_sum), &claim, &played(misere)).unwrap();
        prop_assert_eq!(found.counterexample.map(|c| c.position), failure.map(|at| all[at].0.clone()));
        prop_assert_eq!(found.checked, failure.map_or(all.len(), |at| at + 1).into());
    }
}

#[test]
fn an_early_counterexample_costs_little_whatever_the_bound() {
    let settings = played(false).with_budget(Budget::default().with_memory(1 << 20));
    let region = region("cookie-monster", 3, 1_000_000_000);
    let found = check(&region, &"P => a ^ b ^ c == 0".parse().unwrap(), &settings).unwrap();
    assert_eq!(found.to_json()["counterexample"].to_string(), "[0,1,2]");
    assert_eq!(found.checked, 12u8.into());
}

#[test]
fn a_claim_about_outcomes_does_not_hold_the_box() {
    let settings = played(false).with_budget(Budget::default().with_memory(2 << 20));
    let run = |claim: &str| check(&region("odd", 3, 127), &claim.parse().unwrap(), &settings);
    let found = run("P == (a ^ b ^ c == 0)").unwrap();
    assert!(found.to_string().contains("true up to this bound"));
    assert!(matches!(run("grundy == a ^ b ^ c"), Err(Error::Unknown(_))));
}
