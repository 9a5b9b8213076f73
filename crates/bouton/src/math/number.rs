//! Integers of any size, and the one grammar of numbers and positions.

use dashu_base::BitTest;

use crate::error::{Error, Result, quoted};

/// A whole number of any size, from 0 up.
pub type Natural = dashu_int::UBig;

/// A whole number of any size and sign.
pub type Integer = dashu_int::IBig;

const MAX_DIGITS: usize = 1_000_000;

/// The most sizes in a position.
pub(crate) const MAX_SIZES: usize = 1_000_000;

/// A number, or what is wrong with its text.
type Parsed = std::result::Result<Natural, &'static str>;

const MALFORMED: &str = "is not a whole number; write it in decimal digits, such as 12";
const TOO_LONG: &str = "has more than a million digits; use a smaller one";

/// Reads a number of up to a million digits: `12`, `1_000`, `1e9`, `10**18` or `10^18`.
///
/// `what` names it in an error: `"pile size"`.
///
/// # Errors
/// The text is not such a number, or looks rounded, as `1.23457e+11` does.
pub fn parse_natural(text: &str, what: &str) -> Result<Natural> {
    let text = text.trim();
    let number = match text.strip_prefix(['-', '−']) {
        Some(size) => unsigned(size).and(Err("is negative; use a whole number from 0 up")),
        None => unsigned(text.strip_prefix('+').unwrap_or(text)),
    };
    number.map_err(|fault| Error::invalid(format!("the {what} {} {fault}", quoted(text))))
}

fn unsigned(text: &str) -> Parsed {
    // C's %g and spreadsheets round to this many digits.
    const ROUNDED_DIGITS: usize = 6;
    if let Some((base, exponent)) = text.split_once("**").or(text.split_once('^')) {
        return power(Natural::ONE, digits(base)?, &digits(exponent)?);
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return digits(text);
    };
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Only programs sign the exponent.
    let may_be_rounded = exponent.starts_with('+') && fraction.len() + 1 >= ROUNDED_DIGITS;
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    if fraction.contains('_') || exponent < fraction.len().into() {
        return Err(MALFORMED);
    }
    let (factor, zeros) = (
        digits(&[units, fraction].concat())?,
        exponent - fraction.len(),
    );
    if may_be_rounded && !zeros.is_zero() {
        return Err("was probably rounded when it was saved; write out all its digits");
    }
    power(factor, 10u8.into(), &zeros)
}

/// Decimal digits, perhaps in groups joined by `_`.
fn digits(text: &str) -> Parsed {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !text.split('_').all(is_digits) {
        return Err(MALFORMED);
    }
    if text.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
        return Err(TOO_LONG);
    }
    text.parse().map_err(|_| MALFORMED)
}

/// `factor * base**exponent`, whose length is judged before it is computed.
fn power(factor: Natural, base: Natural, exponent: &Natural) -> Parsed {
    // 10**MAX_DIGITS has this many bits.
    const MAX_BITS: usize = 3_321_929;
    if factor.is_zero() || exponent.is_zero() || base.is_one() {
        return Ok(factor);
    }
    if base.is_zero() {
        return Ok(base);
    }
    let exponent = usize::try_from(exponent).map_err(|_| TOO_LONG)?;
    if (base.bit_len() - 1).saturating_mul(exponent) >= MAX_BITS {
        return Err(TOO_LONG);
    }
    let number = factor * base.pow(exponent);
    let is_long = number.bit_len() >= MAX_BITS && number >= Natural::from(10u8).pow(MAX_DIGITS);
    if is_long { Err(TOO_LONG) } else { Ok(number) }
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

/// Reads a position or a list of weights: `3 5`, `3,5`, `3;5`, `(3, 5)`, `[3,5]` or `{3, 5}`.
///
/// Each size is as for [`parse_natural`], or `_` for one to fill in, which gives `None`.
///
/// ```
/// assert_eq!(bouton::parse_sizes("(1e3, _)", "size")?, [Some(1000u32.into()), None]);
/// assert!(bouton::parse_sizes("3,000", "size").is_err());
/// # Ok::<(), bouton::Error>(())
/// ```
///
/// # Errors
/// A size is faulty or missing, there are more than a million, or a separator may be a thousands
/// separator, as in `3,000` and `1,234 5,678`.
pub fn parse_sizes(text: &str, what: &str) -> Result<Vec<Option<Natural>>> {
    let text = unbracketed(text);
    let has_spaces = || text.split(',').any(|part| part.trim().contains(' '));
    let mut glued = text.split(',').skip(1);
    let is_group = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let mut words = text.split([',', ' ', '\t']).skip(1);
    if words.any(is_zero_led_group) || (glued.any(is_group) && has_spaces()) {
        return Err(may_be_grouped(text));
    }
    // Python ends a tuple of one with a comma.
    let parts = text.trim_end_matches([',', ';']).split([',', ';']);
    let words = parts.filter(|_| !text.is_empty()).flat_map(|part| {
        let missing = part.trim().is_empty().then_some("");
        part.split_whitespace().chain(missing)
    });
    read_sizes(words, what, parse_natural)
}

/// The text without one pair of brackets around it.
pub(crate) fn unbracketed(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let pairs = [('(', ')'), ('[', ']'), ('{', '}')];
    pairs.into_iter().find_map(inside).map_or(text, str::trim)
}

/// Whether the word is like `000` or `050`, which nobody writes but as part of a longer number.
pub(crate) fn is_zero_led_group(word: &str) -> bool {
    word.len() == 3 && word.starts_with('0') && word.bytes().all(|b| b.is_ascii_digit())
}

pub(crate) fn may_be_grouped(text: &str) -> Error {
    Error::invalid(format!(
        "{} may hold a number with thousands separators, or several numbers; write a number as 3000 or 3_000, with one kind of separator between numbers",
        quoted(text)
    ))
}

/// The sizes that `words` give by `parse`, within the limits of a position.
pub(crate) fn read_sizes<'a>(
    words: impl Iterator<Item = &'a str>,
    what: &str,
    parse: impl Fn(&str, &str) -> Result<Natural>,
) -> Result<Vec<Option<Natural>>> {
    // Without this, a short line of powers could fill the memory.
    const MAX_IMPLIED_BITS: usize = 1 << 25;
    let (mut sizes, mut implied) = (Vec::new(), 0);
    for word in words {
        let size = match word {
            "" => {
                return Err(Error::invalid(format!(
                    "a {what} is missing between two separators; write it, even if it is 0"
                )));
            }
            "_" => None,
            _ => Some(parse(word, what)?),
        };
        let bits = size.as_ref().map_or(0, BitTest::bit_len);
        implied += bits.saturating_sub(64.max(4 * word.len()));
        if implied > MAX_IMPLIED_BITS {
            return Err(Error::invalid(
                "the powers in one list have at most ten million digits in all; use smaller ones",
            ));
        }
        if sizes.len() == MAX_SIZES {
            return Err(Error::invalid(format!(
                "a list has at most a million {what}s; give fewer"
            )));
        }
        sizes.push(size);
    }
    Ok(sizes)
}

/// Reads numbers that fit machine integers, between commas.
pub(crate) fn parse_list<T: TryFrom<Natural>>(list: &str, what: &str) -> Result<Vec<T>> {
    list.split(',')
        .map(|number| parse_small(number, what))
        .collect()
}
