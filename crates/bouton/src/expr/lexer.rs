//! Cuts an expression into numbers, names and signs.

use std::ops::Range;

use super::source::Source;
use crate::error::{Result, quoted};
use crate::math::{Integer, Natural};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The digits, and how many of them follow the decimal point.
    Number(Integer, usize),
    Name(&'a str),
    /// An operator or bracket, in its usual spelling.
    Sign(&'static str),
    End,
}

/// Longer ones first.
const SIGNS: [&str; 27] = [
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "=>", "*", "/", "%", "+", "-", "&",
    "^", "|", "<", ">", "!", "~", "(", ")", ",", "=",
];

/// Words, and what text pasted from a paper holds.
const SPELLINGS: [(&str, &str); 17] = [
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("if", "if"),
    ("else", "else"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("·", "*"),
    ("⊕", "^"),
    ("⇒", "=>"),
    ("∧", "&&"),
    ("∨", "||"),
    ("¬", "!"),
];

pub(super) fn tokens(source: &Source) -> Result<Vec<(Token<'_>, Range<usize>)>> {
    let text = &source.text()[..source.bytes.end];
    let mut tokens = Vec::new();
    let mut rest = text[source.bytes.start..].trim_start();
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let run =
            |belongs: fn(char) -> bool| &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        let respelt = |word: &str| {
            let found = SPELLINGS.iter().find(|(spelling, _)| *spelling == word);
            found.map(|(_, sign)| Token::Sign(sign))
        };
        let (token, length) = if first.is_ascii_digit() {
            let word = run(|c| c.is_alphanumeric() || c == '_' || c == '.');
            let advice = "write digits, with * before a name and 10**6 for a million";
            let fault = || source.error(at, format!("{} is not a number; {advice}", quoted(word)));
            (number(word).ok_or_else(fault)?, word.len())
        } else if first.is_alphabetic() || first == '_' {
            let word = run(|c| c.is_alphanumeric() || c == '_');
            (respelt(word).unwrap_or(Token::Name(word)), word.len())
        } else if rest.starts_with("<=>") {
            return Err(source.error(at, "for 'if and only if' write (A) == (B)"));
        } else if let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            (Token::Sign(sign), sign.len())
        } else {
            let sign = &rest[..first.len_utf8()];
            let fault = || source.error(at, format!("{} has no meaning here", quoted(sign)));
            (respelt(sign).ok_or_else(fault)?, sign.len())
        };
        tokens.push((token, at..at + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn number(word: &str) -> Option<Token<'static>> {
    let word = word.replace('_', "");
    let (whole, fraction) = word.split_once('.').unwrap_or((&word, ""));
    let digits = match word.split_at_checked(2) {
        Some(("0x", digits)) => Natural::from_str_radix(digits, 16),
        Some(("0b", digits)) => Natural::from_str_radix(digits, 2),
        _ => Natural::from_str_radix(&[whole, fraction].concat(), 10),
    };
    Some(Token::Number(digits.ok()?.into(), fraction.len()))
}
