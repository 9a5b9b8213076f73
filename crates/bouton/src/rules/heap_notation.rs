//! Reading the terms of a heap game.

use super::heap_moves::HeapTerm;
use crate::error::{Error, Result, quoted};
use crate::expr::Run;
use crate::math::parse_natural;

const MAX_OCTAL_DIGITS: usize = 1000;

/// Each name with the term that it stands for.
pub(super) const NAMED_HEAP_GAMES: [(&str, &str, &str); 4] = [
    ("grundy", "split", "a != b"),
    ("kayles", "octal", "0.77"),
    ("dawson", "octal", "0.137"),
    ("dawsons-kayles", "octal", "0.07"),
];

/// Each term with an example of what follows its colon.
pub(super) const HEAP_TERMS: [(&str, &str); 4] = [
    ("subtract", "1,3,4"),
    ("take", "2*k <= n"),
    ("split", "a != b"),
    ("octal", "0.137"),
];

/// `None` if `name` does not belong to heap games.
pub(super) fn parse_heap_term(name: &str, argument: Option<&str>) -> Result<Option<HeapTerm>> {
    if let Some((_, term, meaning)) = NAMED_HEAP_GAMES.iter().find(|named| named.0 == name) {
        return match argument {
            None => parse_heap_term(term, Some(meaning)),
            Some(_) => Err(Error::invalid(format!(
                "{name} takes nothing after a colon; give the heaps after the game"
            ))),
        };
    }
    let Some((_, example)) = HEAP_TERMS.iter().find(|term| term.0 == name) else {
        return Ok(None);
    };
    let Some(argument) = argument.filter(|argument| !argument.is_empty()) else {
        return Err(Error::invalid(format!(
            "{name} needs more after a colon, as in '{name}:{example}'"
        )));
    };
    Ok(Some(match name {
        "take" => HeapTerm::Take(argument.parse()?),
        "split" => HeapTerm::Split(argument.parse()?),
        "octal" => HeapTerm::Octal(parse_octal(argument)?),
        _ => {
            let is_bracket = |c| "{}[]()".contains(c);
            let items = argument.trim_matches(is_bracket).split(',');
            HeapTerm::Subtract(items.map(parse_amounts).collect::<Result<_>>()?)
        }
    }))
}

/// An amount, a range such as `1..3` with both its ends, or one such as `5..` with no end.
fn parse_amounts(text: &str) -> Result<Run> {
    let amount = |text| parse_natural(text, "amount");
    let fault = |fault| Err(Error::invalid(format!("subtract has {fault}")));
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    if text.contains("...") || text.contains('…') || text.trim().find(['-', '–']) > Some(0) {
        return fault(format!(
            "{}; write a range as in subtract:1..5",
            quoted(text.trim())
        ));
    }
    let run = Run {
        least: amount(least)?,
        most: (!most.trim().is_empty())
            .then(|| amount(most))
            .transpose()?,
    };
    if run.least.is_zero() {
        return fault("the amount 0, but a move must take something".into());
    }
    if !run.contains(&run.least) {
        return fault(format!(
            "the empty range {}; put the smaller end first",
            quoted(text.trim())
        ));
    }
    Ok(run)
}

pub(super) fn is_bare_octal_code(text: &str) -> bool {
    !text.ends_with('.') && parse_octal(text).is_ok()
}

fn parse_octal(code: &str) -> Result<Vec<u8>> {
    let fault = match code.split_once(['.', '·']) {
        None => "has no point; write it as in 0.137",
        Some((_, digits)) if !digits.bytes().all(|digit| matches!(digit, b'0'..=b'7')) => {
            "needs digits from 0 to 7 after the point"
        }
        Some((_, digits)) if digits.len() > MAX_OCTAL_DIGITS => "has more than 1000 digits",
        Some((first @ ("" | "0" | "4"), digits)) => {
            let first = if first == "4" { 4 } else { 0 };
            return Ok([first]
                .into_iter()
                .chain(digits.bytes().map(|digit| digit - b'0'))
                .collect());
        }
        Some(_) => "needs 0 or 4 before the point, since a move that takes nothing must split",
    };
    Err(Error::invalid(format!(
        "the octal code {} {fault}",
        quoted(code)
    )))
}
