use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Expr;
use crate::budget::Budget;
use crate::math::Integer;

fn value(text: &str) -> String {
    let result = text
        .parse::<Expr>()
        .and_then(|expr| expr.compile(&["a"], &Budget::default())?.value(&[0]));
    result.map_or_else(|error| error.to_string(), |value| value.to_string())
}

#[test]
fn operators_follow_python() {
    for (text, expected) in [
        ("-7 // 2", "-4"),
        ("-7 % 2", "1"),
        ("7 % -2", "-1"),
        ("7 // -3", "-3"),
        ("-2**2", "-4"),
        ("2**3**2", "512"),
        ("1 + 2 << 3", "24"),
        ("1 | 2 ^ 3 & 4", "3"),
        ("1 ^ 1 == 0", "1"),
        ("1 < 2 < 2", "0"),
        ("3 > 2 > 1", "1"),
        ("(3 > 2) > 1", "0"),
        ("not 1 == 2", "1"),
        ("!0 && 0", "0"),
        ("1 or 1 and 0", "1"),
        ("0 => 0 => 0", "1"),
        ("1 || 0 => 0", "0"),
        ("-5 >> 1", "-3"),
        ("-(2**70) - 1 >> 99", "-1"),
        ("~5", "-6"),
        ("0**0", "1"),
        ("(-1)**(10**30 + 1)", "-1"),
        ("2**64", "18446744073709551616"),
        ("0 << 10**30", "0"),
        ("min(4, 2, 3) + max(1, 9)", "11"),
        ("gcd(0, 0) + gcd(-4, 6) + lcm(4, -6)", "14"),
        ("isqrt(10**40 - 1)", "99999999999999999999"),
        ("popcount(2**80 - 1)", "80"),
        ("1 if a else 2 if a else 3", "3"),
        ("a != 0 && 1 // a", "0"),
        ("0x1f + 0b11 + 1_000", "1034"),
        ("2 × 3 − 1 ≤ 5", "1"),
        ("isprime(3215031751)", "0"),
        ("isprime(2**61 - 1)", "1"),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn floors_are_exact() {
    for (text, expected) in [
        ("floor(102334155 * phi)", "165580140"),
        ("floor(102334155 * phi**2)", "267914295"),
        ("floor(10**30 * phi)", "1618033988749894848204586834365"),
        ("floor(phi**2 - phi)", "1"),
        ("floor(-phi)", "-2"),
        ("floor(701408733 * phi)", "1134903169"),
        ("floor(433494437 * phi)", "701408733"),
        ("floor(49 * (1 / 49))", "1"),
        ("ceil(7 / 2)", "4"),
        ("floor(100 / phi)", "61"),
        ("floor(phi**-2 * 100)", "38"),
        ("floor(sqrt(2) * sqrt(8))", "4"),
        ("floor(sqrt(2) * sqrt(3) - sqrt(6))", "0"),
        ("floor((sqrt(2) + sqrt(3))**2 - 2 * sqrt(6))", "5"),
        ("floor(10**10 * (sqrt(2) + sqrt(3)))", "31462643699"),
        ("floor(sqrt(9 / 4) * 2)", "3"),
        ("floor(sqrt(4 * phi / phi))", "2"),
        ("floor(1.5 * 3)", "4"),
        (
            "floor((phi**200 - (1 - phi)**200) / sqrt(5))",
            "280571172992510140037611932413038677189525",
        ),
        ("1 / phi == phi - 1", "1"),
        ("abs(1 - phi) < 0.62", "1"),
        ("10 // sqrt(2)", "7"),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn errors_point_at_their_place() {
    assert_eq!(
        value("1 + 4 // a"),
        "at column 7 of the expression: division by zero, where a = 0\n  1 + 4 // a\n        ^"
    );
    for (text, cause) in [
        ("", "the text ends"),
        ("(1", "expected ')'"),
        ("1)", "closes nothing"),
        ("a = 1", "write =="),
        ("2a", "not a number"),
        ("b", "no variable 'b'"),
        ("f(1, 2)", "no function 'f'"),
        ("a / 2", "floor"),
        ("phi", "floor"),
        ("2**-1", "negative power"),
        ("1 << -1", "negative"),
        ("isqrt(-1)", "negative"),
        ("9**9**9", "overflow"),
        ("1 << 10**9", "overflow"),
        ("floor(phi**(10**9))", "overflow"),
        ("floor(1 / (phi - phi))", "division by zero"),
        ("floor(sqrt(phi))", "rational"),
        ("1 $ 2", "no meaning"),
    ] {
        assert!(value(text).contains(cause), "{text}: {}", value(text));
    }
}

#[test]
fn nesting_has_a_limit_and_length_is_not_depth() {
    let nested = |depth: usize| {
        format!(
            "{}a{}",
            "(".repeat(depth),
            "*a+a<<a&a^a|a<a&&a||a)".repeat(depth)
        )
    };
    assert_eq!(value(&nested(190)), "0");
    assert_eq!(value(&nested(190).replacen('a', "2**70", 1)), "0");
    assert!(value(&nested(300)).contains("200 deep"));
    assert!(value(&"-".repeat(50_000)).contains("200 deep"));
    assert_eq!(value(&["1+a"; 20_000].join("+")), "20000");
}

#[test]
fn implications_split() {
    let (premise, conclusion) = "a > 0 && (P) => a == 1"
        .parse::<Expr>()
        .unwrap()
        .implication()
        .unwrap();
    assert!(premise.requires("P") && premise.uses("a") && !conclusion.uses("P"));
    assert_eq!(conclusion.to_string(), "a == 1");
    assert!(!"P || a".parse::<Expr>().unwrap().requires("P"));
}

fn expressions() -> impl Strategy<Value = String> {
    let pick = |words: &'static str| prop::sample::select(words.split(' ').collect::<Vec<_>>());
    pick("a b a b 0 1 2 3 8 63 (-1) (-7) (-9223372036854775807-1)").prop_map(String::from).prop_recursive(4, 16, 2, move |x| {
        prop_oneof![
            4 => (x.clone(), pick("+ - * // % >> & ^ | < <= == != && || =>"), x.clone()).prop_map(|(x, o, y)| format!("({x} {o} {y})")),
            1 => (x.clone(), pick("** <<"), x.clone()).prop_map(|(x, o, y)| format!("({x} {o} ({y} % 70))")),
            1 => (pick("min max gcd lcm"), x.clone(), x.clone()).prop_map(|(f, x, y)| format!("{f}({x}, {y})")),
            1 => (pick("- ~ ! abs isqrt popcount bit_length"), x.clone()).prop_map(|(f, x)| format!("({f}({x}))")),
            2 => (x.clone(), pick("* / + - <"), pick("phi sqrt(2) sqrt(a) sqrt(b/3) phi**-3 (1-phi)"), pick("* / -"), x)
                .prop_map(|(x, o, r, p, y)| format!("floor(({x} {o} {r}) {p} {y})")),
        ]
    })
}

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1901), failure_persistence: None, ..Config::default() })]

    #[test]
    fn machine_integers_agree_with_exact_ones(text in expressions(), a in 0..20u64, b: u64, shift in 0..64u32) {
        let program = text.parse::<Expr>()?.compile(&["a", "b"], &Budget::default())?;
        if let Some(small) = program.small(&[a, b >> shift]) {
            prop_assert_eq!(program.exact(&[a.into(), (b >> shift).into()])?, Integer::from(small));
        }
    }
}
