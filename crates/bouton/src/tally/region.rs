//! A finite set of positions of one game.

use super::extent::{Cursor, Extent};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::fault::{Blame, Checked, Fault, Field, remedy};
use crate::rules::{Game, pile_name};

/// The positions of a game up to a bound.
///
/// A position's coordinates are its piles or heaps, from 0 up. In a graph game they are the
/// weights of the edges, from 1 up, and the token stays on one vertex. A game with a
/// [pass](Game::has_pass) has one more coordinate, which is 0 or 1 whatever the bounds, and is not
/// counted among the piles or in their total.
#[derive(Clone, Debug)]
pub struct Region {
    game: Game,
    piles: Option<usize>,
    max: Option<u64>,
    max_sum: Option<u64>,
    start: Option<String>,
}

impl Region {
    /// A region of `game`. It needs [`with_max`](Self::with_max) or
    /// [`with_max_sum`](Self::with_max_sum).
    pub fn new(game: Game) -> Self {
        Self {
            game,
            piles: None,
            max: None,
            max_sum: None,
            start: None,
        }
    }

    /// Sets the number of piles or heaps, where the rule leaves it open. A heap game has one by default.
    #[must_use]
    pub fn with_piles(self, piles: impl Into<Option<usize>>) -> Self {
        Self {
            piles: piles.into(),
            ..self
        }
    }

    /// Bounds every coordinate.
    #[must_use]
    pub fn with_max(self, max: impl Into<Option<u64>>) -> Self {
        Self {
            max: max.into(),
            ..self
        }
    }

    /// Bounds the total of the coordinates.
    #[must_use]
    pub fn with_max_sum(self, max_sum: impl Into<Option<u64>>) -> Self {
        Self {
            max_sum: max_sum.into(),
            ..self
        }
    }

    /// Places the token of a graph game. The default is the first vertex.
    #[must_use]
    pub fn with_start(self, start: Option<&str>) -> Self {
        Self {
            start: start.map(str::to_owned),
            ..self
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The names of the coordinates: `a`, `b`, `c`, ... or for a graph `w1`, `w2`, ...
    pub fn columns(&self, budget: &Budget) -> Result<Vec<String>> {
        let name = |place: usize| match self.game {
            Game::Graph(_) => format!("w{}", place + 1),
            _ => pile_name(place),
        };
        Ok((0..self.extent(budget)?.width).map(name).collect())
    }

    /// The token's vertex, if one was named.
    pub fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub(crate) fn max(&self) -> Option<u64> {
        self.max
    }

    pub(crate) fn max_sum(&self) -> Option<u64> {
        self.max_sum
    }

    /// Whether these numbers, which lie within the bounds, are a position of the game.
    #[inline]
    pub(crate) fn has(&self, position: &[u64]) -> Result<bool> {
        (self.game.ruleset()).map_or(Ok(true), |rules| Ok(rules.excludes(position)?.is_none()))
    }

    /// Whether all numbers within the bounds are positions. A ruleset may exclude some.
    ///
    /// # Errors
    /// If the region lacks a bound, or looking through it outlasts the budget.
    pub fn is_full(&self, budget: &Budget) -> Result<bool> {
        let (mut cursor, mut meter) = (Cursor::new(self.extent(budget)?, None), budget.meter());
        if self
            .game
            .move_rule()
            .is_some_and(|rule| rule.avoids.is_empty())
        {
            return Ok(true);
        }
        while let (Some(position), Some(_)) = (cursor.position(), self.game.ruleset()) {
            meter.tick(1 + position.len() as u64)?;
            if !self.has(position)? {
                return Ok(false);
            }
            cursor.advance(u64::MAX);
        }
        Ok(true)
    }

    pub(crate) fn cursor(&self, extent: Extent) -> Cursor<'_> {
        Cursor::new(extent, self.game.ruleset())
    }

    /// Visits the positions whose total is less than `limit`, in lexicographic order.
    pub(crate) fn each(
        &self,
        limit: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let (mut cursor, mut meter) = (self.cursor(self.extent(budget)?), budget.meter());
        while let Some(position) = cursor.position() {
            meter.tick(1 + position.len() as u64)?;
            if self.has(position)? {
                visit(position)?;
            }
            cursor.advance(limit);
        }
        Ok(())
    }

    pub(crate) fn require_box(&self) -> Checked<()> {
        let remedy = || remedy!["bound it with ", Field::Max, ", not ", Field::MaxSum];
        match self.max_sum {
            Some(_) => Err(Fault::invalid("a table is a box", remedy()).at(Field::MaxSum)),
            None => Ok(()),
        }
    }

    /// The number of coordinates.
    pub(crate) fn width(&self, budget: &Budget) -> Checked<usize> {
        let game = &self.game;
        let piles = || match self.piles.or(game.usual_piles()) {
            None => Err(Fault::invalid(
                format!("the rule does not say how many {}s {game} has", game.noun()),
                remedy!["say it, as in ", Field::Piles.set(3)],
            )),
            Some(0) => Err(Fault::invalid(
                format!("a position has at least 1 {}", game.noun()),
                remedy!["raise ", Field::Piles],
            )),
            Some(piles) => Ok(piles),
        };
        let checked = match game {
            Game::Piles(rule) => rule.moves(piles().blame(Field::Piles)?).map(drop),
            Game::Heaps(rule) => rule.check_heaps(piles().blame(Field::Piles)?),
            Game::General(rule) => match rule.move_rule() {
                Some(rule) => rule.check_piles(piles().blame(Field::Piles)?),
                None => rule.check_width(piles().blame(Field::Piles)?),
            },
            Game::Graph(_) if self.piles.is_some() => {
                let cause = format!("{game} is a graph game");
                return Err(Fault::invalid(cause, remedy!["leave out ", Field::Piles]))
                    .blame(Field::Piles);
            }
            Game::Graph(rule) => return Ok(rule.graph(budget)?.edges().len()),
        };
        checked?;
        Ok(piles()? + usize::from(game.has_pass()))
    }

    pub(crate) fn extent(&self, budget: &Budget) -> Checked<Extent> {
        let width = self.width(budget)?;
        let least = u64::from(self.game.as_graph().is_some());
        if self.start.is_some() {
            self.game.token_at(self.start())?;
        }
        let Some(max) = self.max.into_iter().chain(self.max_sum).min() else {
            let (field, remedy) = match least {
                0 => (
                    Field::Max,
                    remedy!["give ", Field::Max, " or ", Field::MaxSum, ", such as 100"],
                ),
                _ => (
                    Field::MaxWeight,
                    remedy!["give ", Field::MaxWeight, ", such as 3"],
                ),
            };
            return Err(Fault::invalid("the region has no bound", remedy).at(field));
        };
        if max >= i64::MAX as u64 / width.max(1) as u64 {
            return Err(
                Error::beyond("the region is too large to go through; lower the bound").into(),
            );
        }
        let pass = self.game.has_pass();
        let piles = (width - usize::from(pass)) as u64;
        let max_sum = self.max_sum.unwrap_or(u64::MAX).min(max * piles);
        Ok(Extent {
            width,
            least,
            max,
            max_sum,
            pass,
        })
    }
}
