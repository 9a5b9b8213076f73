//! The values that a sieve has found, to be looked up.

use super::plan::{Goal, Plan};
use super::sieve::Sieve;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::{GeneralGame, Move, Play};

/// Sieves as far as it is asked. After an error it must not be used again.
pub(crate) struct Values {
    sieve: Sieve,
    /// For each value, the places of its positions in rising order. A table would be smaller, but
    /// each entry would miss the cache.
    places: Vec<Box<[u64]>>,
}

impl Values {
    /// The bytes that it is expected to need.
    pub(crate) fn bytes(plan: &Plan) -> u128 {
        plan.bytes() + u128::from(plan.goal == Goal::Values) * 8 * u128::from(plan.volume())
    }

    pub(crate) fn new(plan: Plan, play: Play, budget: &Budget) -> Result<Self> {
        budget.admit(Self::bytes(&plan))?;
        Ok(Self {
            sieve: Sieve::new(plan, play, 0, budget)?,
            places: Vec::new(),
        })
    }

    /// Whether it can answer for this position.
    pub(crate) fn serves(&self, game: &GeneralGame, position: &[u64], goal: Goal) -> bool {
        let plan = &self.sieve.plan;
        plan.game == *game && plan.goal >= goal && self.place(position).is_ok()
    }

    fn place(&self, position: &[u64]) -> Result<u64> {
        let (plan, mut position) = (&self.sieve.plan, position.to_vec());
        (plan.game.move_rule()).inspect(|rule| rule.as_seen(&mut position));
        (plan.grid.place(&position)).ok_or_else(|| Error::beyond("a position was not sieved"))
    }

    /// The places of a value, unless every position has a lower one.
    fn places_of(&mut self, value: u64) -> Result<Option<&[u64]>> {
        while self.sieve.upcoming().is_some_and(|next| next <= value) {
            let mut places = Vec::with_capacity(self.places.last().map_or(0, |last| last.len()));
            self.sieve.find(|_, place| {
                places.push(place);
                Ok(size_of_val(&place) as u64)
            })?;
            self.places.push(places.into());
        }
        Ok(self.places.get(value as usize).map(|places| &places[..]))
    }

    /// The value of a position, if it is at most `most`.
    pub(crate) fn up_to(&mut self, position: &[u64], most: u64) -> Result<Option<u64>> {
        let place = self.place(position)?;
        for value in 0..=most {
            match self.places_of(value)? {
                Some(places) if places.binary_search(&place).is_ok() => return Ok(Some(value)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// One or `all` moves to an option of this value.
    pub(crate) fn moves_to(&mut self, from: &[u64], value: u64, all: bool) -> Result<Vec<Move>> {
        let (game, mut moves) = (self.sieve.plan.game.clone(), Vec::new());
        game.any_option(from, |left| {
            let place = self.place(&left.concat())?;
            if (self.places_of(value)?).is_some_and(|places| places.binary_search(&place).is_ok()) {
                moves.push(Move::leaving(left));
            }
            Ok(!all && !moves.is_empty())
        })?;
        Ok(moves)
    }
}
