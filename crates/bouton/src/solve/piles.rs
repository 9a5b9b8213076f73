//! Solving pile games.

use super::answer::{Ask, Finding, machine_sized};
use crate::engine::reference::{self, Reference};
use crate::engine::{Engine, Settings};
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{Move, PilePosition};

pub(super) fn solve(position: &PilePosition, _: Ask, settings: &Settings) -> Result<Finding> {
    if !matches!(settings.engine, Engine::Auto | Engine::Reference) {
        return Err(settings.engine.unfit("solve pile games", "reference"));
    }
    let vectors = position.moves().vectors()?;
    let piles = machine_sized(position.piles())?;
    let mut engine = Reference::new(&vectors, settings.play, &settings.budget);
    let grundy = engine.grundy(&piles)?;
    let to_move = |to: Vec<u64>| Move::Piles {
        to: to.into_iter().map(Natural::from).collect(),
    };
    let moves = engine
        .winning_options(&piles)?
        .into_iter()
        .map(to_move)
        .collect();
    Ok(Finding::of_value(grundy.into(), moves, reference::METHOD))
}

/// The least size of pile `blank` that makes a P-position, and the method.
pub(super) fn complete(
    position: &PilePosition,
    blank: usize,
    settings: &Settings,
) -> Result<Option<(Natural, String)>> {
    let vectors = position.moves().vectors()?;
    let mut piles = machine_sized(position.piles())?;
    let mut engine = Reference::new(&vectors, settings.play, &settings.budget);
    while engine.grundy(&piles)? != 0 {
        piles[blank] += 1;
    }
    Ok(Some((piles[blank].into(), reference::METHOD.into())))
}
