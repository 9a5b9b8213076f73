//! Weighted graphs, their families and their structure.

mod adjacency;
mod component;
mod family;
pub(crate) mod nauty;
pub(crate) mod symmetry;
mod weighted;

pub(crate) use adjacency::Adjacency;
pub(crate) use component::Component;
pub(crate) use family::Family;
pub use weighted::{Edge, Graph};
