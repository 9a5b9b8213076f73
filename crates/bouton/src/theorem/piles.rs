//! Which theorem, if any, covers a set of moves.

use super::{nim, wythoff};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{MoveSet, Play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PileTheorem {
    Bouton(Play),
    /// Nim with more moves, each of which changes the XOR. Normal play only.
    OddMoves,
    Wythoff(Play),
}

impl PileTheorem {
    pub(crate) fn recognise(moves: &MoveSet, play: Play) -> Option<Self> {
        let touched = |vector: &[u64]| vector.iter().filter(|&&entry| entry > 0).count();
        let mut has_unit_ray = vec![moves.sizes.contains(&1); moves.piles];
        moves
            .runs
            .iter()
            .for_each(|run| has_unit_ray[run.clone()].fill(true));
        for ray in moves.rays.iter().filter(|ray| touched(ray) == 1) {
            ray.iter()
                .zip(&mut has_unit_ray)
                .for_each(|(&entry, has)| *has |= entry == 1);
        }
        if has_unit_ray.contains(&false) {
            return None;
        }
        let mut vectors = moves.rays.iter().chain(&moves.steps);
        let has_long_run = moves.runs.iter().any(|run| run.len() > 1);
        if !has_long_run
            && moves.sizes.iter().all(|&size| size == 1)
            && vectors.clone().all(|vector| touched(vector) == 1)
        {
            return Some(Self::Bouton(play));
        }
        if !has_long_run
            && moves.sizes.iter().all(|size| size % 2 == 1)
            && vectors.clone().all(|vector| nim::changes_xor(vector))
        {
            return (play == Play::Normal).then_some(Self::OddMoves);
        }
        let is_wythoff = moves.piles == 2
            && moves.allows_ray(&[1, 1])
            && vectors.all(|vector| touched(vector) == 1 || vector[0] == vector[1]);
        is_wythoff.then_some(Self::Wythoff(play))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bouton(Play::Normal) => "Bouton's theorem: P when the piles XOR to 0",
            Self::Bouton(Play::Misere) => {
                "Bouton's misère theorem: P when the piles XOR to 0, reversed if none exceeds 1"
            }
            Self::OddMoves => {
                "odd-subsets theorem: every move changes the XOR of the piles, so the game plays as Nim"
            }
            Self::Wythoff(Play::Normal) => "Wythoff's theorem: P at (⌊nφ⌋, ⌊nφ²⌋) and its mirror",
            Self::Wythoff(Play::Misere) => {
                "Wythoff's theorem in misère play: P at (0, 1), (2, 2), (⌊nφ⌋, ⌊nφ²⌋) from n = 2, and their mirrors"
            }
        }
    }

    /// The Grundy value, if the theorem gives it.
    pub(crate) fn grundy(self, piles: &[Natural]) -> Option<Natural> {
        match self {
            Self::Bouton(play) => Some(nim::grundy(piles, play)),
            Self::OddMoves => Some(nim::grundy(piles, Play::Normal)),
            Self::Wythoff(play) => {
                (wythoff::partner(&piles[0], play) == piles[1]).then_some(Natural::ZERO)
            }
        }
    }

    /// One or `all` options of this Grundy value; `None` if the theorem does not know that value.
    pub(crate) fn options_of_value(
        self,
        moves: &MoveSet,
        piles: &[Natural],
        value: &Natural,
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Vec<Natural>>>> {
        Ok(match self {
            Self::Bouton(play) => Some(nim::options(piles, value, play, all, budget)?),
            Self::OddMoves => {
                let single = nim::options(piles, value, Play::Normal, false, budget)?;
                // Only a move on several piles may raise the value when no single pile can.
                let suffices =
                    !all && !single.is_empty() || nim::grundy(piles, Play::Normal) == *value;
                Some(if suffices {
                    single
                } else {
                    nim::odd_options(&moves.vectors()?, piles, value, budget)?
                })
            }
            Self::Wythoff(play) => value
                .is_zero()
                .then(|| wythoff::winning_options(&piles[0], &piles[1], play)),
        })
    }

    /// The size of pile `blank` that makes a P-position.
    pub(crate) fn completion(self, piles: &[Natural], blank: usize) -> Natural {
        let others = || [&piles[..blank], &piles[blank + 1..]].concat();
        match self {
            // The value of a position is the Nim pile that makes it P.
            Self::Bouton(play) => nim::grundy(&others(), play),
            Self::OddMoves => nim::grundy(&others(), Play::Normal),
            Self::Wythoff(play) => wythoff::partner(&piles[1 - blank], play),
        }
    }
}
