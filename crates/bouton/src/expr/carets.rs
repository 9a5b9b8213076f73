//! Finds a `^` that was probably meant as a power.
//!
//! It looks at tokens and not at the tree, since XOR binds more loosely than its writer expected.

use super::lexer::{Token, tokens};
use super::source::Source;
use crate::error::quoted;
use crate::math::Integer;

pub(super) fn warnings(source: &Source) -> Vec<String> {
    let (text, tokens) = (source.text(), tokens(source).unwrap_or_default());
    let spelling = |place: usize| {
        tokens
            .get(place)
            .map_or("", |(_, span)| &text[span.clone()])
    };
    // A number in hexadecimal or binary is meant as bits.
    let decimal = |place: usize| match &tokens[place].0 {
        Token::Number(number, _) if !spelling(place).contains(['x', 'b']) => Some(number),
        _ => None,
    };
    let is_power = |&at: &usize| {
        let around = [spelling(at.wrapping_sub(2)), spelling(at + 2)];
        let is_among = |signs: &[&str]| around.iter().any(|sign| signs.contains(sign));
        let is_tight = tokens[at - 1].1.end + 1 == tokens[at + 1].1.start;
        let is_arithmetic = is_among(&["+", "-", "*", "/", "//", "<", "<=", ">", ">="]);
        let two = Integer::from(2);
        match (decimal(at - 1), decimal(at + 1)) {
            _ if is_among(&["^"]) => false,
            _ if text[..tokens[at].1.start].trim_end().ends_with("(-1)") => true,
            (Some(_), Some(_)) => true,
            (Some(base), None) => *base == two || *base == 10.into() || *base > two && is_tight,
            (None, Some(exponent)) => {
                *exponent >= two && is_tight
                    || (2..=3).any(|small| *exponent == small.into()) && is_arithmetic
            }
            (None, None) => false,
        }
    };
    let first = (1..tokens.len())
        .filter(|&at| spelling(at) == "^")
        .find(is_power);
    Vec::from_iter(first.map(|at| {
        format!(
            "the ^ at column {} of {} is XOR; for a power write **, as in 10**2",
            text[..tokens[at].1.start].chars().count() + 1,
            quoted(text)
        )
    }))
}
