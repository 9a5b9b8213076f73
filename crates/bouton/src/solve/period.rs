//! The period of a heap game.

use crate::engine::heap::Values;
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::rules::{Game, Play};
use crate::theorem::Interval;

/// The last heap that is looked at by default, where Bouton has no way to prove a period.
const OBSERVED_HEAPS: u64 = 10_000;

/// What the Grundy values of single heaps were found to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Periodicity {
    /// The game.
    pub game: Game,
    /// The ending rule.
    pub play: Play,
    /// The least period, if one was found.
    pub period: Option<Period>,
    /// The argument that there is no period at all, if there is one.
    pub disproof: Option<&'static str>,
    /// The largest heap that was searched. It is 0 if a theorem needed none.
    pub checked_to: u64,
}

/// G(n + length) = G(n) for each n from the preperiod on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The least period.
    pub length: u64,
    /// The first heap of the periodic part, counted from 0.
    pub preperiod: u64,
    /// The argument that proves it. Without one it was only observed: at least half of the
    /// computed values follow it, for at least two rounds, and further heaps do not refute it.
    pub proof: Option<&'static str>,
}

/// Looks for the period of a heap game among the heaps up to `max`, and stops once it has a proof.
/// Without `max` it gives up after a fixed amount of work.
pub fn period(game: &Game, max: Option<u64>, settings: &Settings) -> Result<Periodicity> {
    let (play, budget) = (settings.play, &settings.budget);
    let Game::Heaps(rules) = game else {
        return Err(Error::invalid(format!(
            "{game} is not a heap game; a period belongs to one such as kayles, octal:0.137 or subtract:1,3,4"
        )));
    };
    if !matches!(settings.engine, Engine::Auto | Engine::Heap) {
        return Err(settings.engine.unfit("find periods", "or heap"));
    }
    budget.check()?;
    let moves = rules.moves(budget)?;
    if play == Play::Misere && moves.can_split() {
        return Err(Error::beyond(
            "Bouton has no method for a misère period where heaps split; a table in misère play gives the values of small heaps",
        ));
    }
    let mut found = Periodicity {
        game: game.clone(),
        play,
        period: None,
        disproof: None,
        checked_to: 0,
    };
    if let Some(interval) = Interval::of(&moves) {
        match interval.period() {
            Some(length) => {
                let too_long = |_| {
                    Error::beyond(format!(
                        "the period is {length}, by {}, and Bouton reports only those below 2^64",
                        Interval::NAME
                    ))
                };
                found.period = Some(Period {
                    length: u64::try_from(&length).map_err(too_long)?,
                    preperiod: 0,
                    proof: Some(Interval::NAME),
                });
            }
            None => found.disproof = Some(Interval::NAME),
        }
        return Ok(found);
    }
    let (mut values, work_before) = (Values::new(moves, play), budget.work());
    match max.or(values.theorem().is_none().then_some(OBSERVED_HEAPS)) {
        Some(max) => values.search_to(max.saturating_add(1), budget)?,
        None => values.search(budget, |_| false)?,
    }
    found.checked_to = values.known().len() as u64 - 1;
    let proof = values.cycle().and(values.theorem());
    let cycle = match values.cycle() {
        None => values.observed_cycle(budget.work() - work_before, budget)?,
        proved => proved,
    };
    found.period = cycle.map(|cycle| Period {
        length: cycle.period,
        preperiod: cycle.start,
        proof,
    });
    Ok(found)
}
