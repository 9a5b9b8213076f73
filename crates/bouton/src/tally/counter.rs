//! Narrows and adds up the positions that an engine finds.

use rustc_hash::FxHashMap;

use super::extent::{Extent, are_distinct};
use super::{By, Selection};
use crate::error::Result;
use crate::expr::Program;
use crate::math::Integer;

/// The part of a selection that engines do not apply themselves. Each thread has its own clone.
#[derive(Clone)]
pub(super) struct Filter {
    sorted: bool,
    distinct: bool,
    pass: bool,
    condition: Option<Program>,
    summand: Option<Program>,
}

impl Filter {
    pub(super) fn new(selection: &Selection, extent: &Extent) -> Self {
        Self {
            sorted: extent.sorted,
            distinct: extent.distinct,
            pass: extent.pass,
            condition: selection.condition_program.clone(),
            summand: selection.summand_program.clone(),
        }
    }

    #[inline]
    fn piles<'a>(&self, position: &'a [u64]) -> &'a [u64] {
        &position[..position.len() - usize::from(self.pass)]
    }

    pub(super) fn keeps_all(&self) -> bool {
        !self.sorted && !self.distinct && self.condition.is_none()
    }

    #[inline]
    pub(super) fn keeps(&mut self, position: &[u64]) -> Result<bool> {
        let piles = self.piles(position);
        if self.sorted && !piles.is_sorted() || self.distinct && !are_distinct(piles) {
            return Ok(false);
        }
        self.condition
            .as_ref()
            .map_or(Ok(true), |condition| condition.holds(position))
    }
}

/// Running totals: one, or one for each sum or maximum. Each thread has its own clone.
#[derive(Clone)]
pub(super) struct Counter {
    filter: Filter,
    by: Option<By>,
    /// No job is long enough for steps of 64 bits to overflow these.
    totals: Vec<i128>,
    /// What came in larger steps.
    large: FxHashMap<usize, Integer>,
}

impl Counter {
    pub(super) fn new(filter: Filter, by: Option<By>, terms: usize) -> Self {
        Self {
            filter,
            by,
            totals: vec![0; terms],
            large: FxHashMap::default(),
        }
    }

    pub(super) fn by(&self) -> Option<By> {
        self.by
    }

    /// Whether each position counts 1, so that an engine may count them in bulk.
    pub(super) fn counts_all(&self) -> bool {
        self.filter.keeps_all() && !self.has_expression()
    }

    pub(super) fn has_expression(&self) -> bool {
        self.filter.condition.is_some() || self.filter.summand.is_some()
    }

    /// Adds any amount to a term, whatever the filter says.
    pub(super) fn add_exact(&mut self, term: usize, amount: Integer) {
        match i64::try_from(&amount) {
            Ok(small) => self.totals[term] += i128::from(small),
            Err(_) => *self.large.entry(term).or_default() += amount,
        }
    }

    /// Adds `count` positions to a term, whatever the filter says.
    #[inline]
    pub(super) fn add_bulk(&mut self, term: usize, count: u64) {
        self.totals[term] += i128::from(count);
    }

    /// The term that a position belongs to.
    #[inline]
    pub(super) fn term(&self, position: &[u64]) -> usize {
        (match self.by {
            None => 0,
            Some(By::Sum) => self.filter.piles(position).iter().sum(),
            Some(By::Max) => self
                .filter
                .piles(position)
                .iter()
                .copied()
                .max()
                .unwrap_or(0),
        }) as usize
    }

    /// Adds a position of the region that has the selected value, if the filter keeps it.
    #[inline]
    pub(super) fn add(&mut self, position: &[u64]) -> Result<()> {
        if !self.filter.keeps(position)? {
            return Ok(());
        }
        let term = self.term(position);
        match &self.filter.summand {
            None => self.totals[term] += 1,
            Some(summand) => match summand.small(position) {
                Some(small) => self.totals[term] += i128::from(small),
                None => self.add_exact(term, summand.value(position)?),
            },
        }
        Ok(())
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.totals
            .iter_mut()
            .zip(other.totals)
            .for_each(|(total, more)| *total += more);
        for (term, amount) in other.large {
            self.add_exact(term, amount);
        }
    }

    pub(super) fn finish(self) -> Vec<Integer> {
        let mut totals: Vec<_> = self.totals.into_iter().map(Integer::from).collect();
        for (term, amount) in self.large {
            totals[term] += amount;
        }
        totals
    }
}
