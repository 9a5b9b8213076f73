//! The options that a theorem finds, within the budget.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::Natural;

/// A position of Moore's Nim or greedy Nim may have more winning moves than could ever be listed.
const MAX_OPTIONS: usize = 1_000_000;

pub(super) struct Options<'a> {
    /// Whether all are wanted, or only one.
    pub(super) all: bool,
    pub(super) budget: &'a Budget,
    pub(super) found: Vec<Vec<Natural>>,
    bytes: u128,
}

impl<'a> Options<'a> {
    pub(super) fn new(all: bool, budget: &'a Budget) -> Self {
        Self {
            all,
            budget,
            found: Vec::new(),
            bytes: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        !self.all && !self.found.is_empty()
    }

    /// Adds an option, if one is still wanted.
    pub(super) fn push(&mut self, option: Vec<Natural>) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        if self.found.len() == MAX_OPTIONS {
            return Err(Error::beyond(
                "there are more than a million such moves; ask for one",
            ));
        }
        // Each is later copied and printed.
        let digits: usize = option.iter().map(|pile| size_of_val(pile.as_words())).sum();
        self.bytes += 4 * (digits + size_of_val(&option[..])) as u128;
        self.budget.admit(self.bytes)?;
        self.found.push(option);
        self.budget.check()
    }

    /// Adds the position with other sizes at some places.
    pub(super) fn push_changed<const N: usize>(
        &mut self,
        piles: &[Natural],
        changes: [(usize, Natural); N],
    ) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let mut option = piles.to_vec();
        (changes.into_iter()).for_each(|(place, size)| option[place] = size);
        self.push(option)
    }
}
