//! The grammar of numbers and positions.

use bouton::{Natural, parse_natural, parse_sizes};

fn sizes(text: &str) -> String {
    let show = |size: Option<Natural>| size.map_or("_".into(), |size| size.to_string());
    match parse_sizes(text, "size") {
        Ok(sizes) => sizes.into_iter().map(show).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn numbers_may_be_grouped_or_powers() {
    for (text, expected) in [
        ("1_000 +7 10_00", "1000 7 1000"),
        (
            "1e9 1E+3 2.5e3 0e99999999999999999999",
            "1000000000 1000 2500 0",
        ),
        ("10**18 2^64", "1000000000000000000 18446744073709551616"),
        ("0^0 0^5 1^99999999999999999999999", "1 0 1"),
        ("1.23456e+5 1.23456e6", "123456 1234560"),
    ] {
        assert_eq!(sizes(text), expected);
    }
    for text in ["10^999999", "9e999999", "2**3321928"] {
        assert!(parse_natural(text, "size").is_ok(), "{text}");
    }
}

#[test]
fn other_numbers_are_refused() {
    for (texts, words) in [
        (
            "1__0 _1 1_ 1e e3 1e-3 2.55e1 2.0 2^ ^2 2^3^2 2*3 0x10 1._5e3 ٣",
            "not a whole",
        ),
        ("-3 −1e3 -2^2", "negative"),
        ("1.23457E+11", "rounded"),
        (
            "10^1000000 1e1000000 2^3321929 9^99999999999 7^99999999999999999999999",
            "million digits",
        ),
    ] {
        for text in texts.split(' ') {
            assert!(sizes(text).contains(words), "{text}: {}", sizes(text));
        }
    }
}

#[test]
fn positions_have_many_spellings() {
    for text in [
        "3 5", "3,5", " 3 ,\t5 ", "3;5", "(3, 5)", "[3,5]", "{ 3 5 }", "(3, 5,)",
    ] {
        assert_eq!(sizes(text), "3 5", "{text}");
    }
    for (text, expected) in [
        ("", ""),
        ("[]", ""),
        ("(3,)", "3"),
        ("_, 5", "_ 5"),
        ("1,2 3", "1 2 3"),
        ("100,200, 300", "100 200 300"),
        ("007", "7"),
    ] {
        assert_eq!(sizes(text), expected, "{text}");
    }
}

#[test]
fn doubtful_positions_are_refused() {
    for (text, words) in [
        ("3,000", "thousands"),
        ("(1,000,000)", "thousands"),
        ("3 050", "thousands"),
        ("1,234 5", "thousands"),
        ("3,,5", "missing"),
        (",", "missing"),
        ("(3, 5]", "not a whole"),
        (&"1 ".repeat(1_000_001), "at most a million"),
        (&"2^3000000 ".repeat(1000), "ten million digits"),
    ] {
        assert!(sizes(text).contains(words), "{text:.20}: {}", sizes(text));
    }
}
