//! A finite set of positions of one game.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::Game;

/// The positions of a game up to a bound.
///
/// A position's coordinates are its piles or heaps, from 0 up. In a graph game they are the
/// weights of the edges, from 1 up, and the token stays on one vertex.
#[derive(Clone, Debug)]
pub struct Region {
    game: Game,
    piles: Option<usize>,
    max: Option<u64>,
    max_sum: Option<u64>,
    start: Option<String>,
}

/// A region's bounds, checked: each of `width` coordinates lies in `least..=max`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) width: usize,
    pub(crate) least: u64,
    pub(crate) max: u64,
    pub(crate) max_sum: u64,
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
        let name = |place: usize| match (&self.game, u8::try_from(place)) {
            (Game::Graph(_), _) => format!("w{}", place + 1),
            (_, Ok(letter @ 0..26)) => char::from(b'a' + letter).to_string(),
            _ => format!("p{}", place + 1),
        };
        Ok((0..self.extent(budget)?.width).map(name).collect())
    }

    pub(crate) fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub(crate) fn max(&self) -> Option<u64> {
        self.max
    }

    pub(crate) fn max_sum(&self) -> Option<u64> {
        self.max_sum
    }

    pub(crate) fn extent(&self, budget: &Budget) -> Result<Extent> {
        let game = &self.game;
        let (width, least) = match game {
            Game::Piles(rule) => {
                let piles = self.piles.or(rule.piles()).ok_or_else(|| {
                    Error::invalid(format!("say how many piles {game} has, as in --piles 3"))
                })?;
                if piles == 0 {
                    return Err(Error::invalid("--piles must be at least 1"));
                }
                (rule.moves(piles)?.piles, 0)
            }
            Game::Heaps(_) if self.piles == Some(0) => {
                return Err(Error::invalid("--piles must be at least 1"));
            }
            Game::Heaps(rule) => {
                let heaps = self.piles.unwrap_or(1);
                (rule.check_heaps(heaps).map(|()| heaps)?, 0)
            }
            Game::Graph(_) if self.piles.is_some() => {
                return Err(Error::invalid(format!(
                    "{game} is a graph game; leave out --piles"
                )));
            }
            Game::Graph(rule) => (rule.graph(budget)?.edges().len(), 1),
        };
        if self.start.is_some() {
            game.token_at(self.start())?;
        }
        let Some(max) = self.max.into_iter().chain(self.max_sum).min() else {
            let flags = if least == 0 {
                "--max 100 or --max-sum 100"
            } else {
                "--max-weight 3"
            };
            return Err(Error::invalid(format!("give a bound, as in {flags}")));
        };
        if max >= i64::MAX as u64 / width.max(1) as u64 {
            return Err(Error::beyond(
                "the region is too large to go through; lower the bound",
            ));
        }
        let max_sum = self.max_sum.unwrap_or(u64::MAX).min(max * width as u64);
        Ok(Extent {
            width,
            least,
            max,
            max_sum,
        })
    }
}

impl Extent {
    /// Calls `visit` with every position, in lexicographic order.
    pub(crate) fn each(&self, mut visit: impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
        let mut position = vec![self.least; self.width];
        let mut sum = self.least * self.width as u64;
        if sum > self.max_sum || self.width > 0 && self.least > self.max {
            return Ok(());
        }
        'next: loop {
            visit(&position)?;
            for size in position.iter_mut().rev() {
                if *size < self.max && sum < self.max_sum {
                    *size += 1;
                    sum += 1;
                    continue 'next;
                }
                sum -= std::mem::replace(size, self.least) - self.least;
            }
            return Ok(());
        }
    }

    /// The number of positions within `max`, whatever their total; saturating.
    pub(crate) fn volume(&self) -> u128 {
        let side = u128::from((self.max + 1).saturating_sub(self.least));
        side.saturating_pow(u32::try_from(self.width).unwrap_or(u32::MAX))
    }
}
