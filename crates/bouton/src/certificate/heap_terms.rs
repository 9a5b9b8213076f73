//! A heap game in the checker's terms.

use std::collections::BTreeSet;

use super::sheet::{Sheet, joined};
use crate::error::Result;
use crate::rules::{Game, HeapGame, HeapPosition};

const NAMED: [&str; 3] = ["kayles", "dawson", "grundy"];
const WORDS: [&str; 15] = [
    "n", "k", "a", "b", "true", "false", "and", "or", "not", "min", "max", "abs", "gcd", "isqrt",
    "popcount",
];
/// The checker reads this many tokens.
const LONGEST_CONDITION: usize = 300;
const MAX_LISTED_MOVES: usize = 4_000_000;

pub(super) fn terms(position: &HeapPosition, sheet: &Sheet) -> Result<Vec<String>> {
    let mut texts: Vec<String> = Vec::new();
    for piece in position.game().to_string().split('+') {
        let starts_term =
            piece.contains(':') || NAMED.iter().any(|name| name.eq_ignore_ascii_case(piece));
        match texts.last_mut() {
            Some(last) if !starts_term => last.extend(["+", piece]),
            _ => texts.push(piece.into()),
        }
    }
    texts
        .iter()
        .map(|text| term(text, position, sheet))
        .collect()
}

/// Whether the checker accepts a period for the game of these terms.
pub(super) fn is_octal(terms: &[String]) -> bool {
    terms.iter().all(|term| {
        ["subtract", "octal", "kayles", "dawson"]
            .iter()
            .any(|name| term.starts_with(name))
    })
}

fn term(text: &str, position: &HeapPosition, sheet: &Sheet) -> Result<String> {
    let (Some((name, argument)), Game::Heaps(game)) = (text.split_once(':'), text.parse()?) else {
        return Ok(text.to_ascii_lowercase());
    };
    let (name, argument) = (name.trim().to_ascii_lowercase(), argument.trim());
    Ok(match name.as_str() {
        "subtract" => format!(
            "subtract:{}",
            joined(&game.moves(sheet.budget)?.amounts, ",")
        ),
        "octal" => {
            let (first, rest) = argument.split_once(['.', '·']).unwrap_or_default();
            // Zeros at the end would make the checker ask for more values of a period.
            format!("octal:{first:0>1}.{}", rest.trim_end_matches('0'))
        }
        _ if is_plain(argument) => format!("{name}:{argument}"),
        _ => listed(&game, position, sheet)?,
    })
}

/// Whether the checker's small evaluator reads this condition.
fn is_plain(condition: &str) -> bool {
    let mut words = condition
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    condition.len() <= LONGEST_CONDITION
        && words.all(|word| WORDS.contains(&word) || word.parse::<i64>().is_ok())
        && condition
            .replace("//", "")
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || " *%+-<>&^|=!(),".contains(c))
}

/// Every move of `game` from a heap up to the position's largest.
fn listed(game: &HeapGame, position: &HeapPosition, sheet: &Sheet) -> Result<String> {
    let too_many = || {
        sheet.refusal("the checker cannot read this condition, and its moves are too many to list; write it with whole numbers, min, max, abs, gcd, isqrt and popcount")
    };
    let largest = position.heaps().iter().max().map_or(Ok(0), u64::try_from);
    let largest = largest
        .ok()
        .filter(|&largest| largest <= MAX_LISTED_MOVES as u64)
        .ok_or_else(too_many)?;
    let (rules, mut meter, mut moves) = (
        game.moves(sheet.budget)?,
        sheet.budget.meter(),
        BTreeSet::new(),
    );
    for heap in 1..=largest {
        rules.options(heap, &mut meter, |small, large| {
            moves.insert([heap, small, large]);
            (moves.len() <= MAX_LISTED_MOVES)
                .then_some(())
                .ok_or_else(too_many)
        })?;
        sheet.budget.admit(moves.len() as u128 * 128)?;
    }
    Ok(format!(
        "moves:{}",
        joined(moves.iter().map(|one| joined(one, ",")), ";")
    ))
}
