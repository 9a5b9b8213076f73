//! Passes a position to the solver of its kind.

use super::{Answer, Ask, graphs, piles};
use crate::engine::Settings;
use crate::error::{Error, Result};
use crate::math::Natural;
use crate::rules::{Game, Position};

/// Finds who wins `position`, and how.
pub fn solve(position: &Position, ask: Ask, settings: &Settings) -> Result<Answer> {
    settings.budget.check()?;
    let finding = match position {
        Position::Piles(position) => piles::solve(position, ask, settings)?,
        Position::Graph(position) => graphs::solve(position, ask, settings)?,
    };
    Ok(finding.answer(position.clone(), settings.play, ask))
}

/// Fills the one `None` among `sizes` with the least size that makes a P-position.
/// Gives `None` if it is proved that no size does.
pub fn complete(
    game: &Game,
    sizes: &[Option<Natural>],
    ask: Ask,
    settings: &Settings,
) -> Result<Option<Answer>> {
    let mut blanks = (0..sizes.len()).filter(|&pile| sizes[pile].is_none());
    let (Some(blank), None) = (blanks.next(), blanks.next()) else {
        return Err(Error::invalid(
            "exactly one pile can be filled in; write _ once",
        ));
    };
    let mut sizes: Vec<Natural> = sizes
        .iter()
        .map(|size| size.clone().unwrap_or_default())
        .collect();
    let found = match game.at(sizes.clone())? {
        Position::Piles(position) => piles::complete(&position, blank, settings)?,
        Position::Graph(_) => None,
    };
    let Some((size, method)) = found else {
        return Ok(None);
    };
    sizes[blank] = size;
    let finding = super::answer::Finding::of_value(Natural::ZERO, Vec::new(), method);
    Ok(Some(finding.answer(game.at(sizes)?, settings.play, ask)))
}
