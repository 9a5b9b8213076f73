//! Integers of any size, and reading them from text.

use crate::error::{Error, Result, quoted};

/// A whole number of any size, from 0 up.
pub type Natural = dashu_int::UBig;

/// A whole number of any size and sign.
pub type Integer = dashu_int::IBig;

const MAX_DIGITS: usize = 1_000_000;

/// Reads a decimal number of up to a million digits. `what` names it in an error: `"pile size"`.
pub fn parse_natural(text: &str, what: &str) -> Result<Natural> {
    let text = text.trim();
    let is_digits = |s: &str| !s.is_empty() && s.bytes().all(|b| b.is_ascii_digit());
    let digits = text.strip_prefix('+').unwrap_or(text);
    let fault = if digits.len() > MAX_DIGITS {
        "has more than a million digits; use a smaller one"
    } else if text.strip_prefix(['-', '−']).is_some_and(is_digits) {
        "is negative; use a whole number from 0 up"
    } else if let (true, Ok(number)) = (is_digits(digits), digits.parse()) {
        return Ok(number);
    } else {
        "is not a whole number; write it in decimal digits, such as 12"
    };
    Err(Error::invalid(format!(
        "the {what} {} {fault}",
        quoted(text)
    )))
}

/// Reads a number that must fit a machine integer.
pub(crate) fn parse_small<T: TryFrom<Natural>>(text: &str, what: &str) -> Result<T> {
    T::try_from(parse_natural(text, what)?).map_err(|_| {
        Error::invalid(format!(
            "the {what} {} is too large; use a smaller one",
            quoted(text)
        ))
    })
}
