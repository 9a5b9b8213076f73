//! Solving games that are given by a ruleset.

use super::answer::{Answer, Ask, Finding};
use crate::budget::Budget;
use crate::engine::general::{self, General};
use crate::engine::reference::{self, Reference};
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::math::Natural;
use crate::rules::{GeneralGame, GeneralPosition, Move, Outcome, Parts, Position};
use crate::rules::{machine_parts, packed, slices};
use crate::theorem::NamedTheorem;

/// How far a search goes to fill in a number that has no ceiling.
const LARGEST_SEARCHED_BLANK: u64 = 10_000;

pub(crate) fn engine(game: &GeneralGame, settings: &Settings) -> Result<General> {
    match settings.engine {
        Engine::Auto | Engine::Search => Ok(General::new(game, settings.play, &settings.budget)),
        Engine::Theorem => Err(Error::beyond(
            "Bouton has no theorem for this answer; the engine auto has other methods",
        )),
        other => Err(other.unfit(&format!("solve {game}"), "search or reference")),
    }
}

/// The theorem of a named game, if the engine may use it.
pub(crate) fn theorem(game: &GeneralGame, settings: &Settings) -> Option<NamedTheorem> {
    NamedTheorem::recognise(game, settings.play)
        .filter(|_| matches!(settings.engine, Engine::Auto | Engine::Theorem))
}

/// The answer, if a theorem gives all that is asked.
pub(super) fn by_theorem(
    position: &GeneralPosition,
    ask: Ask,
    settings: &Settings,
) -> Result<Option<Finding>> {
    let (Some(theorem), [piles]) = (theorem(position.game(), settings), position.parts()) else {
        return Ok(None);
    };
    let budget = &settings.budget;
    let grundy = ask
        .grundy
        .then(|| theorem.grundy(piles, budget))
        .transpose()?;
    if grundy == Some(None) {
        return Ok(None);
    }
    let moves = moves_by_theorem(position, &Natural::ZERO, ask.all_moves, settings)?;
    Ok(Some(Finding {
        outcome: Outcome::p_if(theorem.is_p(piles, budget)?),
        grundy: grundy.flatten(),
        moves: moves.unwrap_or_default(),
        method: theorem.name(),
    }))
}

/// One or `all` moves to an option of this Grundy value, if a theorem knows them.
pub(crate) fn moves_by_theorem(
    position: &GeneralPosition,
    value: &Natural,
    all: bool,
    settings: &Settings,
) -> Result<Option<Vec<Move>>> {
    let (Some(theorem), [piles]) = (theorem(position.game(), settings), position.parts()) else {
        return Ok(None);
    };
    let options = theorem.options_of_value(piles, value, all, &settings.budget)?;
    let leaving = |to| Move::General { to: vec![to] };
    Ok(options.map(|options| options.into_iter().map(leaving).collect()))
}

pub(super) fn solve(
    engine: &mut General,
    position: &GeneralPosition,
    ask: Ask,
    budget: &Budget,
) -> Result<Finding> {
    let (parts, meter) = (position.machine_parts()?, &mut budget.meter());
    let parts = &slices(&parts);
    let is_p = engine.has_value(parts, 0, meter)?;
    let moves = match is_p {
        true => Vec::new(),
        false => moves_to_value(engine, position, 0, ask.all_moves, budget)?,
    };
    let grundy = ask.grundy.then(|| engine.value(parts, meter)).transpose()?;
    Ok(Finding {
        outcome: Outcome::p_if(is_p),
        grundy: grundy.map(Into::into),
        moves,
        method: general::METHOD.into(),
    })
}

/// One or `all` moves to an option of this Grundy value.
pub(crate) fn moves_to_value(
    engine: &mut General,
    position: &GeneralPosition,
    value: u64,
    all: bool,
    budget: &Budget,
) -> Result<Vec<Move>> {
    let (game, meter) = (position.game().within(budget), &mut budget.meter());
    if !all {
        // The search for the outcome has mostly met such a move.
        let mut found = Vec::new();
        game.any_move(&slices(&position.machine_parts()?), |left| {
            meter.tick(left.iter().map(|part| 1 + part.len() as u64).sum())?;
            if engine.known_value(left)? == Some(value) {
                found.push(Move::leaving(left));
            }
            Ok(!found.is_empty())
        })?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let mut options = position.options(usize::MAX, budget)?;
    let size = |part: &Vec<u64>| u128::from(game.rules().size(part));
    options.sort_by_cached_key(|parts| parts.iter().map(size).sum::<u128>());
    chosen_moves(&options, all, |left| engine.has_value(left, value, meter))
}

/// The moves, all or the first, to the options that are chosen.
pub(super) fn chosen_moves(
    options: &[Parts],
    all: bool,
    mut is_chosen: impl FnMut(&[&[u64]]) -> Result<bool>,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for option in options {
        if (all || moves.is_empty()) && is_chosen(&slices(option))? {
            moves.push(Move::leaving(option));
        }
    }
    Ok(moves)
}

pub(super) fn by_definition(position: &GeneralPosition, settings: &Settings) -> Result<Finding> {
    let game = position.game().within(&settings.budget);
    let mut engine = Reference::new(&game, settings.play, &settings.budget);
    let grundy = engine.grundy(&packed(&slices(&position.machine_parts()?)))?;
    let options = position.options(usize::MAX, &settings.budget)?;
    let moves = chosen_moves(
        &options,
        true,
        |left| Ok(engine.grundy(&packed(left))? == 0),
    )?;
    Ok(Finding::of_value(grundy.into(), moves, reference::METHOD))
}

/// The least number at the place `blank` that makes a P-position, and the method.
pub(super) fn complete(
    game: &GeneralGame,
    sizes: &[Natural],
    blank: usize,
    settings: &Settings,
    mut solve: impl FnMut(&Position) -> Result<Answer>,
) -> Result<Option<(Natural, String)>> {
    game.check_width(sizes.len())?;
    let budget = &settings.budget;
    if let Some(theorem) = theorem(game, settings) {
        return Ok((theorem.completion(sizes, blank, budget)?).map(|size| (size, theorem.name())));
    }
    let (rules, mut numbers) = (game.rules(), machine_parts(&[sizes.to_vec()])?.concat());
    let is_pass = game.move_rule().is_some_and(|rule| rule.pass) && blank + 1 == sizes.len();
    let ceiling = if is_pass {
        1
    } else {
        rules.ceiling(&numbers[..blank])
    };
    let others = (numbers.iter()).fold(0, |total: u64, &number| total.saturating_add(number));
    let last = ceiling.min(others.saturating_mul(4).max(LARGEST_SEARCHED_BLANK));
    let mut excuse = None;
    let mut is_any_position = false;
    for size in 0..=last {
        budget.check()?;
        numbers[blank] = size;
        match game.at_parts(vec![numbers.iter().map(|&number| number.into()).collect()]) {
            Ok(position) => {
                let answer = solve(&Position::General(position))?;
                if answer.outcome == Outcome::P {
                    return Ok(Some((size.into(), answer.method)));
                }
                is_any_position = true;
            }
            Err(error) if rules.excludes(&numbers)?.is_some() => excuse = Some(error),
            Err(error) => return Err(error),
        }
    }
    match excuse.filter(|_| !is_any_position) {
        Some(error) => Err(error),
        None if last == ceiling => Ok(None),
        None => Err(Error::beyond(format!(
            "no size up to {last} makes a P-position; larger ones were not tried"
        ))),
    }
}
