//! Why a position is won or lost, as a sum that a player can check where there is one.

use super::answer::{Answer, Ask};
use super::position::{Solver, solve};
use crate::engine::{Engine, Settings};
use crate::error::{Result, within_reach};
use crate::math::Natural;
use crate::rules::{HeapPosition, Outcome, PilePosition, Play, Position};
use crate::theorem::PileTheorem;

/// A longer sum explains nothing.
const MAX_TERMS: usize = 32;

pub(super) fn of_position(answer: &Answer, solver: &mut Solver) -> Result<String> {
    let shown = worked(&answer.position, answer.outcome, answer.play, solver)?;
    Ok(shown.unwrap_or_else(|| match answer.outcome {
        Outcome::P => "every move leaves the opponent an N-position".into(),
        Outcome::N => "a move leaves the opponent a P-position".into(),
    }))
}

/// For the P-position that a winning move leaves.
pub(super) fn of_option(
    left: &Position,
    solver: &mut Solver,
    settings: &Settings,
) -> Result<String> {
    if within_reach(left.least_move(&settings.budget))? == Ok(None) {
        return Ok("it leaves the opponent no move".into());
    }
    if let Position::Graph(_) = left {
        let by_theorem = settings.clone().with_engine(Engine::Theorem);
        if let Ok(answer) = within_reach(solve(left, Ask::default(), &by_theorem))? {
            return Ok(format!("it leaves a P-position ({})", answer.method));
        }
    }
    let shown = worked(left, Outcome::P, settings.play, solver)?;
    Ok(shown.unwrap_or_else(|| "it leaves a P-position, so every reply can be answered".into()))
}

fn worked(
    position: &Position,
    outcome: Outcome,
    play: Play,
    solver: &mut Solver,
) -> Result<Option<String>> {
    match position {
        Position::Piles(position) => Ok(by_theorem(position, outcome, play)),
        Position::Heaps(position) if play == Play::Normal => {
            Ok(within_reach(by_values(position, solver))?.unwrap_or_default())
        }
        _ => Ok(None),
    }
}

fn by_theorem(position: &PilePosition, outcome: Outcome, play: Play) -> Option<String> {
    let piles = position.piles();
    if piles.len() > MAX_TERMS {
        return None;
    }
    match PileTheorem::recognise(&position.moves(), play)? {
        PileTheorem::Bouton(Play::Misere) if piles.iter().all(|pile| *pile <= Natural::ONE) => {
            let parity = if outcome == Outcome::P { "odd" } else { "even" };
            Some(format!(
                "no pile exceeds 1, and an {parity} number of them is left"
            ))
        }
        PileTheorem::Bouton(_) | PileTheorem::OddMoves => (piles.len() > 1).then(|| xor(piles)),
        PileTheorem::Wythoff(_) => {
            let (small, large) = (piles.iter().min()?, piles.iter().max()?);
            let n = large - small;
            let is = if outcome == Outcome::P {
                "is"
            } else {
                "is not"
            };
            // Misère play has other pairs of difference 0 and 1.
            (play == Play::Normal || n > Natural::ONE)
                .then(|| format!("({small}, {large}) {is} the pair (⌊nφ⌋, ⌊nφ²⌋) for n = {n}"))
        }
    }
}

fn by_values(position: &HeapPosition, solver: &mut Solver) -> Result<Option<String>> {
    let heaps = Vec::from_iter(position.heaps().iter().filter(|heap| !heap.is_zero()));
    if heaps.len() > MAX_TERMS {
        return Ok(None);
    }
    let mut values = Vec::new();
    for &heap in &heaps {
        let alone = Position::Heaps(position.game().at(vec![heap.clone()])?);
        let answer = solver.solve(&alone, Ask::default().with_grundy(true))?;
        values.extend(answer.grundy);
    }
    Ok(match (&heaps[..], &values[..]) {
        ([], _) => None,
        ([heap], [value]) => Some(format!("a heap of {heap} has the Grundy value {value}")),
        _ => Some(format!("the heaps' Grundy values give {}", xor(&values))),
    })
}

fn xor(terms: &[Natural]) -> String {
    let total = terms.iter().fold(Natural::ZERO, |total, term| total ^ term);
    let terms: Vec<_> = terms.iter().map(Natural::to_string).collect();
    format!("{} = {total}", terms.join(" ⊕ "))
}
