//! Weighted graphs, their families and their structure.

mod adjacency;
mod family;
pub(crate) mod nauty;
mod weighted;

pub(crate) use adjacency::Adjacency;
pub(crate) use family::Family;
pub use weighted::{Edge, Graph};
