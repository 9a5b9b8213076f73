//! The sweep: every weighting of a graph up to given weights, thousands at a time.
//!
//! The weightings of a matching's edges are the bits of a *block*, one block for each vertex. The
//! other weights are counted through like an odometer, and for each edge and end a block of bits
//! says that a lower weight was P. A Nim heap is one more wheel, which gives Grundy values.
//! Blocks that a group of symmetries takes to each other are computed once.

mod choice;
mod job;
mod lanes;
mod matchings;
mod mirror;
mod odometer;
mod plan;
mod quads;
mod record;
mod run;
mod schedule;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use job::Job;
pub(crate) use plan::Sweep;
pub(crate) use record::Record;
pub(crate) use run::Corner;
pub(crate) use worker::Block;

pub(crate) const METHOD: &str = "sweep: every weighting up to these weights, thousands at a time";
