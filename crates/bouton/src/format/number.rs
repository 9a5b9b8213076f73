//! Whole numbers as programs and spreadsheets write them.

use super::text::{is_digits, is_one_of, is_spreadsheet_error};
use crate::error::{Error, Result, quoted};
use crate::math::{Natural, parse_natural};

/// Floating point holds every whole number below this one, and only some above.
const EXACT_FLOATS: u64 = 1 << 53;

/// How a number was written, where that casts doubt on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Digits,
    Decimal,
    /// `2.000`, which is two thousand in some countries.
    ThreeDecimals,
    /// `2e6`, whose last digits are implied.
    Abridged,
}

/// Whether `text` is meant as a number, though perhaps not a whole or positive one.
pub(super) fn is_numeric(text: &str) -> bool {
    let text = unwrapped(text);
    let text = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    Decimal::split(text).is_some() || ungrouped(text).is_some() || is_typed(text)
}

/// Whether `text` has a form that only people write, and so is exact: `1_0`, `1e18`, `10^18`.
fn is_typed(text: &str) -> bool {
    let power = text.split_once("**").or(text.split_once(['^', 'e']));
    let (base, exponent) = power.unwrap_or((text, "0"));
    is_digits(exponent) && base.split('_').all(is_digits)
}

/// Whether `text` is how programs write a number that they lack.
pub(super) fn is_missing(text: &str) -> bool {
    let words = [
        "nan", "na", "n/a", "<na>", "none", "null", "inf", "-inf", "infinity",
    ];
    is_one_of(text, &words) || is_spreadsheet_error(text)
}

/// Reads `2`, `2.0`, `2,0`, `2.000e+00`, `"2"`, `np.int64(2)` or `1 000 000` exactly.
pub(super) fn whole(text: &str, what: &str) -> Result<(Natural, Spelling)> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok((small.into(), Spelling::Digits));
    }
    let text = unwrapped(text);
    let refuse = |fault: &str| Error::invalid(format!("the {what} {} {fault}", quoted(text)));
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let (number, spelling) = if is_typed(unsigned) {
        let spelling = if unsigned.contains('e') {
            Spelling::Abridged
        } else {
            Spelling::Digits
        };
        (parse_natural(unsigned, what)?, spelling)
    } else if let Some(decimal) = Decimal::split(unsigned) {
        if decimal.may_be_thousands() && (unsigned.contains(',') || decimal.fraction != "000") {
            return Err(refuse(
                "may have decimals or a thousands separator; write a whole number in plain digits",
            ));
        }
        decimal.whole().map_err(refuse)?
    } else if let Some(digits) = ungrouped(unsigned) {
        (parse_natural(&digits, what)?, Spelling::Digits)
    } else {
        return Err(refuse("is not a number; write a whole number, such as 12"));
    };
    if text.starts_with(['-', '−']) && !number.is_zero() {
        return Err(refuse("is negative; use a whole number from 0 up"));
    }
    Ok((number, spelling))
}

/// The number inside quotes or a call such as `np.float64(2.0)`.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let call = text.strip_suffix(')').and_then(|call| call.split_once('('));
    let inner = call.filter(|(name, _)| {
        name.starts_with("np.") || name.starts_with("numpy.") || *name == "Decimal"
    });
    let text = inner.map_or(text, |(_, argument)| argument);
    text.trim_matches(['"', '\'']).trim()
}

/// The digits of a number written in groups of three.
fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|c| !c.is_ascii_digit())?;
    let rounded = text.rsplit_once(['.', ',']).filter(|(head, zeros)| {
        !text[head.len()..].starts_with(mark) && zeros.bytes().all(|byte| byte == b'0')
    });
    let text = rounded.map_or(text, |(head, _)| head);
    let mut groups = text.split(mark);
    let first = groups.next()?;
    let is_grouped = (mark.is_whitespace() || ",.'’_".contains(mark))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| text.replace(mark, ""))
}

struct Decimal<'a> {
    units: &'a str,
    fraction: &'a str,
    exponent: Option<i32>,
    /// Whether the exponent has a sign. Programs that write none, as SciPy and Java, do not round.
    is_signed: bool,
}

impl<'a> Decimal<'a> {
    fn split(text: &'a str) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, Some(exponent.parse().ok()?)),
            None => (text, None),
        };
        let (units, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let mut digits = units.bytes().chain(fraction.bytes()).peekable();
        (digits.peek().is_some() && digits.all(|byte| byte.is_ascii_digit())).then_some(Self {
            units,
            fraction,
            exponent,
            is_signed: text.contains(['+', '-']),
        })
    }

    fn may_be_thousands(&self) -> bool {
        (1..=3).contains(&self.units.len())
            && !self.units.starts_with('0')
            && self.fraction.len() == 3
            && self.exponent.is_none()
    }

    fn whole(&self) -> std::result::Result<(Natural, Spelling), &'static str> {
        const ROUNDED: &str = "was probably rounded when it was saved; write out all its digits";
        // C's %g and spreadsheets round to this many digits.
        const ROUNDED_DIGITS: usize = 6;
        let all = [self.units, self.fraction].concat();
        let written = all.trim_start_matches('0');
        let significant = written.trim_end_matches('0');
        if significant.is_empty() {
            return Ok((Natural::ZERO, Spelling::Decimal));
        }
        let implied = i64::from(self.exponent.unwrap_or(0)) - self.fraction.len() as i64;
        let zeros = implied + (written.len() - significant.len()) as i64;
        let zeros = u32::try_from(zeros).map_err(|_| {
            "is not a whole number; the game is played with whole numbers, so round or scale it"
        })?;
        let number = (significant.parse::<u64>().ok())
            .and_then(|digits| digits.checked_mul(10u64.checked_pow(zeros)?))
            .filter(|&number| number < EXACT_FLOATS)
            .ok_or(ROUNDED)?;
        let spelling = match implied {
            1.. if written.len() >= ROUNDED_DIGITS && self.is_signed => return Err(ROUNDED),
            1.. if written.len() >= ROUNDED_DIGITS => Spelling::Decimal,
            1.. => Spelling::Abridged,
            _ if self.may_be_thousands() => Spelling::ThreeDecimals,
            _ => Spelling::Decimal,
        };
        Ok((number.into(), spelling))
    }
}
