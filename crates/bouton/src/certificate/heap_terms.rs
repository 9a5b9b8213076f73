//! A heap game in the checker's terms.

use std::collections::BTreeSet;

use super::writer::{Writer, joined};
use crate::error::{Error, Result};
use crate::math::Natural;
use crate::rules::{Game, HeapMoves, HeapPosition};
use crate::theorem::Interval;

const NAMED: [&str; 4] = ["kayles", "dawson", "grundy", "dawsons-kayles"];
const WORDS: [&str; 11] = [
    "true", "false", "and", "or", "not", "min", "max", "abs", "gcd", "isqrt", "popcount",
];
/// The checker reads this many tokens.
const LONGEST_CONDITION: usize = 300;
const MAX_LISTED_MOVES: usize = 4_000_000;
/// Up to this heap, all the moves of a condition are sure to fit a list.
const LISTED_HEAP: u32 = 2000;
/// Up to this heap a table is short, and the claim keeps the user's conditions.
pub(super) const TABULATED_HEAP: u32 = 200_000;

pub(super) fn interval_term(Interval { amounts }: &Interval) -> String {
    let most = amounts.most.as_ref().map(Natural::to_string);
    format!("subtract:{}..{}", amounts.least, most.unwrap_or_default())
}

fn largest(position: &HeapPosition) -> Natural {
    position.heaps().iter().max().cloned().unwrap_or_default()
}

pub(super) fn terms(
    position: &HeapPosition,
    moves: &HeapMoves,
    writer: &Writer,
) -> Result<Vec<String>> {
    // The checker accepts a period only for moves that are spelled out.
    let needs_period =
        largest(position) > TABULATED_HEAP.into() && moves.largest_amount().is_some();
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
        .map(|text| term(text, position, needs_period, writer))
        .collect()
}

/// Whether the proof for these terms may use a period.
pub(super) fn may_repeat(terms: &[String], position: &HeapPosition) -> bool {
    // Not every checker knows the rule for unequal parts, so it waits until it is needed.
    let is_large = largest(position) > TABULATED_HEAP.into();
    terms.iter().all(|term| {
        ["subtract", "octal", "kayles", "dawson"]
            .iter()
            .any(|name| term.starts_with(name))
            || is_large && term == "grundy"
    })
}

fn term(
    text: &str,
    position: &HeapPosition,
    needs_period: bool,
    writer: &Writer,
) -> Result<String> {
    let (Some((name, argument)), Game::Heaps(game)) = (text.split_once(':'), text.parse()?) else {
        return Ok((text.to_ascii_lowercase()).replace("dawsons-kayles", "octal:0.07"));
    };
    let (name, argument) = (name.trim().to_ascii_lowercase(), argument.trim());
    let moves = game.moves(writer.budget)?;
    Ok(match name.as_str() {
        "subtract" => amounts(&moves, position, writer)?,
        "octal" => {
            let (first, rest) = argument.split_once(['.', '·']).unwrap_or_default();
            // Zeros at the end would make the checker ask for more values of a period.
            format!("octal:{first:0>1}.{}", rest.trim_end_matches('0'))
        }
        "take" if needs_period => amounts(&moves, position, writer)?,
        "split" if needs_period && moves.cuts.iter().any(|cut| cut.unequal) => "grundy".into(),
        "split" if needs_period => "octal:4.".into(),
        _ if is_plain(argument, &["n", "k", "a", "b"]) => format!("{name}:{argument}"),
        "take" if moves.takes.is_empty() && largest(position) > LISTED_HEAP.into() => {
            amounts(&moves, position, writer)?
        }
        _ => listed(&moves, position, writer)?,
    })
}

/// Whether the checker's small evaluator reads this condition, which may have these `names` too.
pub(super) fn is_plain(condition: &str, names: &[&str]) -> bool {
    let mut words = condition
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    condition.len() <= LONGEST_CONDITION
        && words.all(|word| {
            WORDS.contains(&word) || names.contains(&word) || word.parse::<i64>().is_ok()
        })
        && condition
            .replace("//", "")
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || " *%+-<>&^|=!(),".contains(c))
}

fn too_many(writer: &Writer) -> Error {
    writer.refusal("the checker cannot read this rule, and its moves are too many to list; write it as a condition with whole numbers, min, max, abs, gcd, isqrt and popcount")
}

/// The position's largest heap, if the moves can be listed so far.
fn listed_heap(position: &HeapPosition, writer: &Writer) -> Result<u64> {
    let largest = u64::try_from(largest(position)).ok();
    (largest.filter(|&largest| largest <= MAX_LISTED_MOVES as u64)).ok_or_else(|| too_many(writer))
}

/// The amounts of a term that does not mention the heap: all, or as far as the position needs them.
fn amounts(rules: &HeapMoves, position: &HeapPosition, writer: &Writer) -> Result<String> {
    let heap = match rules.largest_amount() {
        Some(most) if rules.runs.is_empty() || most <= MAX_LISTED_MOVES as u64 => most,
        _ => listed_heap(position, writer)?,
    };
    let mut amounts = Vec::new();
    rules.options(heap, &mut writer.budget.meter(), |_, left| {
        amounts.push(heap - left);
        Ok(())
    })?;
    amounts.sort_unstable();
    Ok(match amounts.is_empty() {
        true => "octal:0.".into(),
        false => format!("subtract:{}", joined(&amounts, ",")),
    })
}

/// Every move from a heap up to the position's largest.
fn listed(rules: &HeapMoves, position: &HeapPosition, writer: &Writer) -> Result<String> {
    let (mut meter, mut moves) = (writer.budget.meter(), BTreeSet::new());
    for heap in 1..=listed_heap(position, writer)? {
        rules.options(heap, &mut meter, |small, large| {
            moves.insert([heap, small, large]);
            (moves.len() <= MAX_LISTED_MOVES)
                .then_some(())
                .ok_or_else(|| too_many(writer))
        })?;
        writer.budget.admit(moves.len() as u128 * 128)?;
    }
    Ok(format!(
        "moves:{}",
        joined(moves.iter().map(|one| joined(one, ",")), ";")
    ))
}
