//! The weightings of a graph.

use super::plain::Plain;
use super::region::Extent;
use super::source::Source;
use crate::engine::{Engine, Settings};
use crate::error::Result;
use crate::graph::Adjacency;
use crate::rules::GraphPosition;

pub(super) fn source<'a>(
    position: &GraphPosition,
    extent: Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Source + 'a>> {
    let graph = position.game().graph(&settings.budget)?;
    let start = graph.vertex(position.start())?;
    let rules = Adjacency::new(
        graph.names().len(),
        graph.edges().iter().map(|edge| edge.ends).enumerate(),
    );
    match settings.engine {
        Engine::Auto | Engine::Reference => Ok(Box::new(Plain {
            rules,
            suffix: vec![start as u64],
            extent,
            settings,
        })),
        other => Err(other.unfit("go through the weightings of a graph", "reference")),
    }
}
