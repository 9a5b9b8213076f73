//! Regions of pile games.

use super::plain::Plain;
use super::region::Extent;
use super::source::Source;
use crate::engine::{Engine, Settings};
use crate::error::Result;
use crate::rules::PileGame;

pub(super) fn source<'a>(
    game: &PileGame,
    extent: Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Source + 'a>> {
    let rules = game.moves(extent.width)?.vectors()?;
    match settings.engine {
        Engine::Auto | Engine::Reference => Ok(Box::new(Plain {
            rules,
            suffix: Vec::new(),
            extent,
            settings,
        })),
        other => Err(other.unfit("go through the positions of a pile game", "reference")),
    }
}
