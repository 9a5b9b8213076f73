//! Narrows and adds up the positions that an engine finds.

use super::{By, Selection};
use crate::error::Result;
use crate::math::Integer;

/// The part of a selection that engines do not apply themselves. Each thread has its own clone.
#[derive(Clone)]
pub(super) struct Filter {
    sorted: bool,
}

impl Filter {
    pub(super) fn new(selection: &Selection) -> Self {
        Self {
            sorted: selection.sorted,
        }
    }

    #[inline]
    pub(super) fn keeps(&mut self, position: &[u64]) -> Result<bool> {
        Ok(!self.sorted || position.is_sorted())
    }
}

/// Running totals: one, or one for each sum or maximum. Each thread has its own clone.
#[derive(Clone)]
pub(super) struct Counter {
    filter: Filter,
    by: Option<By>,
    totals: Vec<u128>,
}

impl Counter {
    pub(super) fn new(filter: Filter, by: Option<By>, terms: usize) -> Self {
        Self {
            filter,
            by,
            totals: vec![0; terms],
        }
    }

    pub(super) fn by(&self) -> Option<By> {
        self.by
    }

    /// Whether each position counts 1, so that an engine may count them in bulk.
    pub(super) fn counts_all(&self) -> bool {
        !self.filter.sorted
    }

    /// Adds `count` positions to a term; only if [`counts_all`](Self::counts_all).
    #[inline]
    pub(super) fn add_bulk(&mut self, term: usize, count: u64) {
        self.totals[term] += u128::from(count);
    }

    /// The term that a position belongs to.
    #[inline]
    pub(super) fn term(&self, position: &[u64]) -> usize {
        (match self.by {
            None => 0,
            Some(By::Sum) => position.iter().sum(),
            Some(By::Max) => position.iter().copied().max().unwrap_or(0),
        }) as usize
    }

    /// Adds a position of the region that has the selected value, if the filter keeps it.
    #[inline]
    pub(super) fn add(&mut self, position: &[u64]) -> Result<()> {
        if self.filter.keeps(position)? {
            self.add_bulk(self.term(position), 1);
        }
        Ok(())
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.totals
            .iter_mut()
            .zip(other.totals)
            .for_each(|(total, more)| *total += more);
    }

    pub(super) fn finish(self) -> Vec<Integer> {
        self.totals.into_iter().map(Integer::from).collect()
    }
}
