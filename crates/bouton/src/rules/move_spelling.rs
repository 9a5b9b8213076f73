//! Move terms that the program writes, for named games and for rays and steps.

use super::move_set::{MAX_ENTRIES, too_many_moves};
use super::move_term::{MAX_AMOUNTS, MoveTerm, pile_names};
use crate::error::Result;
use crate::expr::Source;

/// Writes out move terms on a number of piles.
pub(super) struct Spelling {
    names: Vec<String>,
    pub(super) terms: Vec<MoveTerm>,
}

impl Spelling {
    pub(super) fn on(piles: usize) -> Self {
        Self {
            names: pile_names(piles),
            terms: Vec::new(),
        }
    }

    pub(super) fn add_text(&mut self, text: &str) -> Result<()> {
        // An expression takes some hundred times the room of a vector's entry.
        let piles = self.names.len();
        if (self.terms.len() + 1) * piles > MAX_ENTRIES / 32 || piles > 256 {
            return Err(too_many_moves(piles));
        }
        (self.terms).push(MoveTerm::parse(&Source::of_rule(text), 0..text.len())?);
        Ok(())
    }

    /// A term in which the piles at these places have these texts after their names.
    pub(super) fn add(
        &mut self,
        changes: impl IntoIterator<Item = (usize, String)>,
        clauses: &str,
    ) -> Result<()> {
        let mut results = self.names.clone();
        (changes.into_iter()).for_each(|(place, change)| results[place] += &change);
        self.add_text(&format!("({}) {clauses}", results.join(", ")))
    }

    /// A term that takes any amounts from these piles.
    pub(super) fn add_any(&mut self, places: &[usize]) -> Result<()> {
        if places.len() > MAX_AMOUNTS {
            return Err(too_many_moves(self.names.len()));
        }
        let ranges = places
            .iter()
            .map(|place| format!("for take{place} in 0.. "));
        let changes = places.iter().map(|&place| (place, format!("-take{place}")));
        self.add(changes, &String::from_iter(ranges))
    }
}
