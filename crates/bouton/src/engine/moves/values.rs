//! The values that a sieve has found, to be looked up.

use super::plan::{Goal, Plan};
use super::sieve::Sieve;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::{GeneralGame, Move, Play};

/// Sieves as far as it is asked. After an error it must not be used again.
pub(crate) struct Values {
    sieve: Sieve,
    /// For outcomes: the places of the P-positions, in rising order.
    zeros: Vec<u64>,
    /// For values: one more than the value at each place, or 0 until it is found.
    table: Vec<u32>,
}

impl Values {
    /// The bytes that it begins with.
    pub(crate) fn bytes(plan: &Plan) -> u128 {
        plan.bytes() + 4 * u128::from(cells(plan))
    }

    pub(crate) fn new(plan: Plan, play: Play, budget: &Budget) -> Result<Self> {
        let cells = cells(&plan);
        Ok(Self {
            sieve: Sieve::new(plan, play, 4 * u128::from(cells), budget)?,
            zeros: Vec::new(),
            table: vec![0; cells as usize],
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

    /// The value of a position, if it is at most `most`.
    pub(crate) fn up_to(&mut self, position: &[u64], most: u64) -> Result<Option<u64>> {
        let place = self.place(position)?;
        loop {
            let known = match self.table.get(place as usize) {
                Some(entry) => entry.checked_sub(1).map(u64::from),
                None => self.zeros.binary_search(&place).ok().map(|_| 0),
            };
            let next = self.sieve.upcoming().filter(|&next| next <= most);
            let (None, Some(next)) = (known, next) else {
                return Ok(known.filter(|&value| value <= most));
            };
            let entry = u32::try_from(next + 1)
                .map_err(|_| Error::beyond("a Grundy value exceeds 32 bits"))?;
            self.sieve
                .find(|_, place| match self.table.get_mut(place as usize) {
                    Some(cell) => {
                        *cell = entry;
                        Ok(0)
                    }
                    None => {
                        self.zeros.push(place);
                        Ok(16)
                    }
                })?;
        }
    }

    /// One or `all` moves to an option of this value.
    pub(crate) fn moves_to(&mut self, from: &[u64], value: u64, all: bool) -> Result<Vec<Move>> {
        let (game, mut moves) = (self.sieve.plan.game.clone(), Vec::new());
        game.any_option(from, |left| {
            if self.up_to(&left.concat(), value)? == Some(value) {
                moves.push(Move::leaving(left));
            }
            Ok(!all && !moves.is_empty())
        })?;
        Ok(moves)
    }
}

fn cells(plan: &Plan) -> u64 {
    match plan.goal {
        Goal::Outcomes => 0,
        Goal::Values => plan.volume(),
    }
}
