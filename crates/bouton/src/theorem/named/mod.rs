//! The theorems of the named games on several piles.

mod euclid;
mod fibonacci;
mod fraenkel;
mod greedy;
mod moore;
mod options;
mod staircase;

use self::options::Options;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{GeneralGame, Named, Play};

/// A theorem that tells the P-positions of one game in one play, and perhaps all Grundy values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedTheorem {
    kind: Kind,
    play: Play,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Fraenkel(u64),
    Euclid,
    Fibonacci,
    Moore(usize),
    Staircase,
    Greedy,
}

impl NamedTheorem {
    /// Only a named game that no other term has changed has one.
    pub(crate) fn recognise(game: &GeneralGame, play: Play) -> Option<Self> {
        let kind = match game.move_rule()?.alone()? {
            Named::Wythoff(gap) => Kind::Fraenkel(gap),
            Named::Euclid => Kind::Euclid,
            Named::FibonacciNim => Kind::Fibonacci,
            Named::Moore(most) => Kind::Moore(most),
            Named::Staircase if play == Play::Normal => Kind::Staircase,
            Named::Greedy => Kind::Greedy,
            Named::Staircase | Named::Circular(_) | Named::EndNim => return None,
        };
        Some(Self { kind, play })
    }

    pub(crate) fn name(self) -> String {
        let (theorem, in_misere_play) = match self.kind {
            Kind::Fraenkel(gap) => {
                let more = if self.play == Play::Misere {
                    " + 1"
                } else {
                    ""
                };
                return format!(
                    "Fraenkel's theorem: P at (A, A + {gap}n{more}) and its mirror, where A is the least size in no earlier pair"
                );
            }
            Kind::Euclid => (
                "Cole and Davie's theorem: Euclid's algorithm gives the Grundy value, which is 0 where unequal piles have a ratio below φ",
                "; in misère play also where they are equal",
            ),
            Kind::Fibonacci => (
                "Whinihan's theorem: P when the limit is below the least Zeckendorf term of the heap",
                " less 1, in misère play",
            ),
            Kind::Moore(most) => {
                let misere = "; in misère play, if no pile exceeds 1, to one more than a multiple";
                return format!(
                    "Moore's theorem: P when each binary column adds up to a multiple of {}{}",
                    most as u128 + 1,
                    if self.play == Play::Misere {
                        misere
                    } else {
                        ""
                    }
                );
            }
            Kind::Staircase => (
                "the staircase theorem: the Grundy value is the XOR of piles 1, 3, 5, ...",
                "",
            ),
            Kind::Greedy => (
                "Albert and Nowakowski's theorem: P when the largest piles are even in number",
                "; in misère play reversed if none exceeds 1",
            ),
        };
        theorem.to_owned()
            + if self.play == Play::Misere {
                in_misere_play
            } else {
                ""
            }
    }

    pub(crate) fn is_p(self, piles: &[Natural], budget: &Budget) -> Result<bool> {
        let play = self.play;
        Ok(match self.kind {
            Kind::Fraenkel(gap) => fraenkel::Pairs { gap, play }.is_p(&piles[0], &piles[1]),
            Kind::Euclid => euclid::is_p(&piles[0], &piles[1], play),
            Kind::Fibonacci => fibonacci::is_p(&piles[0], &piles[1], play, budget)?,
            Kind::Moore(most) => moore::is_p(piles, most, play, budget)?,
            Kind::Staircase => staircase::grundy(piles).is_zero(),
            Kind::Greedy => greedy::is_p(piles, play),
        })
    }

    pub(crate) fn has_all_values(self) -> bool {
        matches!(self.kind, Kind::Euclid | Kind::Staircase)
    }

    /// The Grundy value, if the theorem gives it.
    pub(crate) fn grundy(self, piles: &[Natural], budget: &Budget) -> Result<Option<Natural>> {
        Ok(match self.kind {
            Kind::Euclid => Some(euclid::grundy(&piles[0], &piles[1], self.play, budget)?),
            Kind::Staircase => Some(staircase::grundy(piles)),
            _ => self.is_p(piles, budget)?.then_some(Natural::ZERO),
        })
    }

    /// One or `all` options of this Grundy value; `None` if the theorem does not know that value.
    pub(crate) fn options_of_value(
        self,
        piles: &[Natural],
        value: &Natural,
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Vec<Natural>>>> {
        let (play, mut options) = (self.play, Options::new(all, budget));
        let out = &mut options;
        match self.kind {
            Kind::Euclid => euclid::options(&piles[0], &piles[1], value, play, out)?,
            Kind::Staircase => staircase::options(piles, value, out)?,
            _ if !value.is_zero() => return Ok(None),
            Kind::Fraenkel(gap) => fraenkel::Pairs { gap, play }.winning_options(piles, out)?,
            Kind::Fibonacci => fibonacci::winning_options(&piles[0], &piles[1], play, out)?,
            Kind::Moore(most) => moore::winning_options(piles, most, play, out)?,
            Kind::Greedy => greedy::winning_options(piles, play, out)?,
        }
        Ok(Some(options.found))
    }

    /// The least size of pile `blank` that makes a P-position, if any does.
    pub(crate) fn completion(
        self,
        piles: &[Natural],
        blank: usize,
        budget: &Budget,
    ) -> Result<Option<Natural>> {
        let (play, mut piles) = (self.play, piles.to_vec());
        piles[blank] = Natural::ZERO;
        let largest = piles.iter().max().cloned().unwrap_or_default();
        // In each game it is 0, 1 or this size.
        let candidate = match self.kind {
            Kind::Fraenkel(gap) => fraenkel::Pairs { gap, play }.partner(&largest),
            Kind::Euclid => euclid::least_partner(&largest),
            Kind::Fibonacci => Natural::ZERO,
            Kind::Moore(most) => moore::odd_columns(&piles, most, budget)?,
            Kind::Staircase => staircase::grundy(&piles),
            Kind::Greedy => largest,
        };
        for size in [Natural::ZERO, Natural::ONE, candidate] {
            piles[blank] = size.clone();
            if self.is_p(&piles, budget)? {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }
}
