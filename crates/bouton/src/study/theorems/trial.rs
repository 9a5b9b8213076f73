//! A statement of a paper, and the conditions under which it is tested.

use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::study::check::check;
use crate::tally::Region;

pub(super) struct Statement {
    pub(super) name: &'static str,
    pub(super) text: &'static str,
    pub(super) source: &'static str,
    /// Gives the sizes that it tried.
    pub(super) test: fn(&Trial) -> Tested<String>,
}

/// Why a test stopped early.
pub(super) enum Stop {
    Refuted(String),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Tested<T> = std::result::Result<T, Stop>;

/// The conditions under which statements are tested.
pub(super) struct Trial<'a> {
    pub(super) settings: Settings,
    /// Added to the name of every pile game. Tests break the rules with it.
    pub(super) more_moves: &'a dyn Fn(usize) -> String,
}

impl Trial<'_> {
    pub(super) fn region(&self, game: &str, piles: usize) -> Result<Region> {
        let game = format!("{game}{}", (self.more_moves)(piles));
        Ok(Region::new(game.parse()?).with_piles(piles))
    }

    pub(super) fn with(&self, engine: Engine) -> Settings {
        self.settings.clone().with_engine(engine)
    }

    pub(super) fn claim(&self, region: &Region, claim: &str, engine: Engine) -> Tested<()> {
        let checked = check(region, &claim.parse()?, &self.with(engine))?;
        match checked.counterexample {
            Some(found) => Err(Stop::Refuted(format!("{} at {found}", checked.game))),
            None => Ok(()),
        }
    }
}
