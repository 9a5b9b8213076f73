//! What a sweep is asked for.

use crate::rules::Play;

/// The weightings to go through.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) vertices: usize,
    pub(crate) ends: Vec<[usize; 2]>,
    /// The greatest weight of each edge.
    pub(crate) tops: Vec<u64>,
    /// Grundy values up to this one are found.
    pub(crate) top_value: u64,
    pub(crate) play: Play,
}
