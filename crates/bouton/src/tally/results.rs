//! What counts and tables give.

use crate::math::Integer;

/// What a sequence of counts is indexed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// The total of a position's coordinates.
    Sum,
    /// Its largest coordinate.
    Max,
}

/// One count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many positions were kept, or what their terms add up to.
    pub total: Integer,
    /// The engine that found them.
    pub method: String,
}

/// A count for each n from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The counts.
    pub terms: Vec<Integer>,
    /// The engine that found them.
    pub method: String,
}

impl Counts {
    /// Makes each term the sum of the terms up to it.
    #[must_use]
    pub fn cumulative(mut self) -> Self {
        let mut sum = Integer::ZERO;
        for term in &mut self.terms {
            sum += &*term;
            term.clone_from(&sum);
        }
        self
    }
}

/// The Grundy values of a box of positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The length of each axis.
    pub shape: Vec<usize>,
    /// The coordinate at index 0 of each axis: 0 for piles and heaps, 1 for weights.
    pub least: u64,
    /// The values, with the last axis running fastest.
    pub values: Vec<u32>,
    /// The engine that found them.
    pub method: String,
}

impl Table {
    /// Stands for the value of numbers that are no position, such as rising rows in Chomp.
    pub const ABSENT: u32 = u32::MAX;
}
