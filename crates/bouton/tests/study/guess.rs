use bouton::expr::Expr;
use bouton::study::{Guess, Sequence, check, guess, guess_rule};
use bouton::{Budget, By, Integer, Region, Selection};
use proptest::prelude::*;

use crate::{common, played, region};

fn guessed(terms: &[Integer], offset: i64, extend: usize) -> Guess {
    guess(
        &Sequence::new(terms.to_vec()).with_offset(offset),
        extend,
        &Budget::default(),
    )
    .unwrap()
}

/// Guesses from the first `given` terms, which must predict the rest. Returns the formula.
fn predicts(terms: &[Integer], offset: i64, given: usize, kind: &str) -> String {
    let found = guessed(&terms[..given], offset, terms.len() - given);
    let formula = found
        .formula
        .unwrap_or_else(|| panic!("no {kind} for {terms:?}"));
    assert!(formula.kind.contains(kind), "{formula:?}");
    assert_eq!(found.next, terms[given..], "{formula:?}");
    assert_eq!(formula.fitted + formula.confirmed, given);
    formula.text
}

fn terms_of(formula: &str, offset: i64, count: usize) -> Vec<Integer> {
    let formula: Expr = formula.parse().unwrap();
    (offset..)
        .take(count)
        .map(|n| formula.evaluate(&[("n", n.into())]).unwrap())
        .collect()
}

fn counts(game: &str, piles: usize, by: By, last: u64) -> Vec<Integer> {
    let region = region(game, piles, last).with_max_sum((by == By::Sum).then_some(last));
    bouton::count_by(&region, &Selection::default(), by, &played(false))
        .unwrap()
        .terms
}

fn values(game: &str, piles: usize, max: u64) -> Vec<Integer> {
    let table = bouton::table(&region(game, piles, max), &played(false)).unwrap();
    table.values.into_iter().map(Integer::from).collect()
}

#[test]
fn closed_forms_can_be_read_back_as_expressions() {
    for (formula, offset, given, kind) in [
        ("7", 0, 6, "polynomial"),
        ("n*(n - 1)*(n - 2)//6 - 10**40", -5, 12, "polynomial"),
        ("floor(n*phi)", 1, 12, "Beatty"),
        ("floor((n + 1)*phi**2)", 0, 20, "Beatty"),
        ("floor(n*(2 + sqrt(2)))", 0, 30, "Beatty"),
        ("floor(n*(7 - sqrt(13))/2) + 4", 1, 100, "Beatty"),
        ("3**popcount(n)", 0, 12, "2-regular"),
        ("3**popcount(n)*(1 - n % 2)", 0, 17, "2-regular"),
    ] {
        let terms = terms_of(formula, offset, 300);
        let text = predicts(&terms, offset, given, kind);
        assert_eq!(
            terms_of(text.strip_prefix("a(n) = ").unwrap(), offset, 300),
            terms
        );
    }
}

#[test]
fn finds_recurrences_and_quasi_polynomials() {
    for (formula, given, kind) in [
        ("(n + 3)**2 // 12", 60, "quasi-polynomial"),
        ("3**n - (-2)**n + n", 14, "linear recurrence"),
        ("5 if n < 3 else 2**n", 20, "linear recurrence"),
        ("popcount(n) % 2", 64, "2-regular"),
        ("n ^ n >> 1", 80, "2-regular"),
        (
            "n % 3 + n//3 % 3 + n//9 % 3 + n//27 % 3 + n//81 % 3 + n//243",
            60,
            "3-regular",
        ),
    ] {
        predicts(&terms_of(formula, 0, 500), 0, given, kind);
    }
}

#[test]
fn finds_the_counts_of_nim() {
    for (piles, by, given, last) in [
        (3, By::Max, 47, 140),
        (4, By::Max, 47, 70),
        (4, By::Sum, 100, 140),
    ] {
        let terms = counts("nim", piles, by, last);
        predicts(&terms, 0, given, "2-regular");
    }
}

#[test]
fn finds_periods_with_and_without_a_drift() {
    predicts(&values("kayles", 1, 400), 0, 130, "period 12 from n = 71");
    predicts(&values("dawson", 1, 400), 0, 140, "period 34 from n = 52");
    predicts(
        &values("wythoff", 2, 199)[600..800],
        0,
        62,
        "period 6 from n = 8, with a drift of 6",
    );
}

#[test]
fn finds_nothing_where_nothing_is_known() {
    let unsolved = [
        counts("cookie-monster", 3, By::Sum, 300),
        counts("cookie-monster", 3, By::Max, 300),
        values("octal:0.6", 1, 300),
    ];
    for terms in unsolved {
        for given in [5, 18, 40, 100, 300] {
            assert_eq!(guessed(&terms[..given], 0, 0).formula, None);
        }
    }
    assert_eq!(guessed(&terms_of("2**n", 0, 5), 0, 0).formula, None);
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn finds_nothing_in_noise(
        noise in prop::collection::vec(any::<u32>(), 24..90),
        range in prop::sample::select(&[2u32, 3, 10, 1000][..]),
        is_summed: bool,
    ) {
        let terms = noise.iter().scan(0, |sum, x| {
            *sum = x % range + if is_summed { *sum } else { 0 };
            Some(Integer::from(*sum))
        });
        prop_assert_eq!(guessed(&terms.collect::<Vec<_>>(), 0, 0).formula, None);
    }
}

#[test]
fn one_wrong_last_term_spoils_any_formula() {
    for formula in [
        "n**3",
        "2**n + 1",
        "floor(n*phi)",
        "3**popcount(n)",
        "n % 7",
    ] {
        let mut terms = terms_of(formula, 0, 3000);
        // The search works modulo this prime, and so cannot see the change.
        terms[2999] += (1u64 << 61) - 1;
        assert_eq!(guessed(&terms, 0, 0).formula, None, "{formula}");
    }
}

#[test]
fn reads_lists_columns_and_b_files() {
    for (text, offset) in [
        ("4, -1, 10", 0),
        ("[4 −1 10 ...]", 0),
        ("4, -1,\n10.\n", 0),
        ("count\n4\n-1\n10\n", 0),
        ("# A b-file\n\n-2 4\r\n-1 -1 # a remark\r\n0\t10", -2),
        ("n,count,\n7,4,\n8,-1,\n9,10,\n", 7),
        ("n,count\n7,4\n8,-1\n9,10\n", 7),
    ] {
        assert_eq!(
            text.parse::<Sequence>().unwrap(),
            Sequence::new([4, -1, 10]).with_offset(offset)
        );
    }
    for (text, cause) in [
        ("", "no terms"),
        ("NaN,1\n1,3\n2,3", "'NaN'"),
        ("1 2.5 3", "not a whole number"),
        ("0 1\n1 1\n3 2", "line 3: the index is 3"),
        ("0 1\n1 1,234", "thousands"),
        ("0 1 1\n1 1 2\n2 2 3", "more than two columns"),
    ] {
        let error = text.parse::<Sequence>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn guessed_rules_hold_in_a_larger_box() {
    for (game, piles, max, misere, exceptions) in [
        ("one-or-all", 3, 20, false, 0),
        ("nim", 3, 20, true, 8),
        ("wythoff", 2, 150, false, 0),
        ("wythoff", 2, 150, true, 6),
        ("subtract:1,2,3", 3, 20, false, 0),
        ("subtract:1,3,4", 1, 150, false, 0),
        ("step:1,0+step:0,1+step:1,1", 2, 40, false, 0),
    ] {
        let rule = guess_rule(&region(game, piles, max), &played(misere))
            .unwrap()
            .rule;
        let rule = rule.unwrap_or_else(|| panic!("no rule for {game}"));
        assert_eq!(rule.exceptions.len(), exceptions, "{rule:?}");
        let checked = check(
            &region(game, piles, 3 * max),
            &rule.text.parse().unwrap(),
            &played(misere),
        );
        assert!(checked.unwrap().holds(), "{rule:?}");
    }
}

#[test]
fn without_a_rule_it_measures_the_beams() {
    let found = guess_rule(&Region::new("maharaja".parse().unwrap()), &played(false)).unwrap();
    let slopes: Vec<_> = found
        .beams
        .iter()
        .map(|beam| format!("{:.2}", beam.slope))
        .collect();
    assert_eq!(
        (found.rule, slopes),
        (None, vec!["0.62".into(), "1.62".to_owned()])
    );
    assert_eq!(
        guess_rule(&region("cookie-monster", 3, 40), &played(false))
            .unwrap()
            .rule,
        None
    );
}
