//! Games in which a move subtracts a vector from a list of piles.

use std::fmt;
use std::sync::Arc;

use super::move_set::{MAX_ENTRIES, MoveSet, Vectors, each_subset, too_many_moves};
use crate::error::{Error, Result, counted};
use crate::math::Natural;

/// A pile game: the union of its terms' moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PileGame {
    name: String,
    /// Each term with its text.
    terms: Vec<(String, PileTerm)>,
}

/// The piles of a pile game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PilePosition {
    game: PileGame,
    piles: Vec<Natural>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PileTerm {
    Nim,
    Wythoff,
    Maharaja,
    CookieMonster,
    OneOrAll,
    OneOrTwo,
    Consecutive,
    Odd,
    /// Piles numbered from 1.
    Subset(Vec<usize>),
    Sizes(Vec<usize>),
    Ray(Vec<u64>),
    Step(Vec<u64>),
    Roots(Arc<[Vec<u64>]>),
    /// One stone each from `least` to `most` piles.
    Slow {
        least: usize,
        most: usize,
    },
    /// A `move:` that is only rays and steps.
    Vectors(Arc<Vectors>),
}

impl PileTerm {
    fn exact_piles(&self) -> Option<usize> {
        match self {
            Self::Wythoff | Self::Maharaja => Some(2),
            Self::Ray(vector) | Self::Step(vector) => Some(vector.len()),
            Self::Roots(roots) => roots.first().map(Vec::len),
            Self::Vectors(vectors) => Some(vectors.piles),
            _ => None,
        }
    }

    /// Whether it treats all piles alike, however many there are.
    pub(super) fn is_symmetric(&self) -> bool {
        self.exact_piles().is_none() && !matches!(self, Self::Consecutive | Self::Subset(_))
    }

    fn least_piles(&self) -> usize {
        match self {
            Self::Subset(numbers) | Self::Sizes(numbers) => {
                numbers.iter().copied().max().unwrap_or(1)
            }
            Self::Slow { least, .. } => *least,
            _ => 1,
        }
    }

    fn add_to(&self, moves: &mut MoveSet) {
        let piles = moves.piles;
        match self {
            Self::Nim => moves.sizes.extend([1]),
            Self::Wythoff | Self::OneOrTwo => moves.sizes.extend(1..=piles.min(2)),
            Self::Maharaja => {
                moves.sizes.extend([1, 2]);
                moves.steps.extend([vec![1, 2], vec![2, 1]]);
            }
            Self::CookieMonster => moves.sizes.extend(1..=piles),
            Self::OneOrAll => moves.sizes.extend([1, piles]),
            Self::Consecutive => moves.runs = std::iter::once(0..piles).collect(),
            Self::Odd => moves.sizes.extend((1..=piles).step_by(2)),
            Self::Subset(numbers) => {
                let mut ray = vec![0; piles];
                numbers.iter().for_each(|number| ray[number - 1] = 1);
                moves.rays.push(ray);
            }
            Self::Sizes(sizes) => moves.sizes.extend(sizes),
            Self::Ray(vector) => moves.rays.push(vector.clone()),
            Self::Step(vector) => moves.steps.push(vector.clone()),
            Self::Roots(roots) => moves.rays.extend_from_slice(roots),
            // The number of piles has been checked.
            &Self::Slow { least, most } => moves
                .steps
                .extend(slow_steps(least, most, piles).into_iter().flatten()),
            Self::Vectors(vectors) => {
                moves.rays.extend_from_slice(&vectors.rays);
                moves.steps.extend_from_slice(&vectors.steps);
            }
        }
    }
}

fn slow_steps(least: usize, most: usize, piles: usize) -> Result<Vec<Vec<u64>>> {
    let mut steps = Vec::new();
    for size in least..=most.min(piles) {
        each_subset(piles, size, |subset| {
            if steps.len() * piles > MAX_ENTRIES {
                return Err(too_many_moves(piles));
            }
            let mut step = vec![0; piles];
            subset.iter().for_each(|&pile| step[pile] = 1);
            steps.push(step);
            Ok(())
        })?;
    }
    Ok(steps)
}

impl PileGame {
    /// The most piles that a position may have.
    pub const MAX_PILES: usize = 1_000_000;

    pub(super) fn new(terms: Vec<(String, PileTerm)>) -> Result<Self> {
        let texts = Vec::from_iter(terms.iter().map(|(text, _)| text.as_str()));
        let game = Self {
            name: texts.join("+"),
            terms,
        };
        if let Some(piles) = game.piles() {
            game.check_piles(piles)?;
        }
        Ok(game)
    }

    pub(super) fn with_name(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Whether some of its moves were written as a `move:`.
    pub(crate) fn has_expressions(&self) -> bool {
        (self.terms.iter()).any(|(_, term)| matches!(term, PileTerm::Vectors(_)))
    }

    /// The number of piles, if the rule fixes it.
    pub fn piles(&self) -> Option<usize> {
        self.terms.iter().find_map(|(_, term)| term.exact_piles())
    }

    /// The position with these piles.
    pub fn at(&self, piles: Vec<Natural>) -> Result<PilePosition> {
        self.check_piles(piles.len())?;
        Ok(PilePosition {
            game: self.clone(),
            piles,
        })
    }

    /// Each term as a game of its own.
    pub(crate) fn terms(&self) -> impl Iterator<Item = Self> {
        let alone = |term: &(String, PileTerm)| Self {
            name: term.0.clone(),
            terms: vec![term.clone()],
        };
        self.terms.iter().map(alone)
    }

    /// Whether it is named as Nim alone.
    pub(crate) fn is_nim(&self) -> bool {
        self.terms.iter().all(|(_, term)| *term == PileTerm::Nim)
    }

    pub(crate) fn moves(&self, piles: usize) -> Result<MoveSet> {
        self.check_piles(piles)?;
        Ok(self.checked_moves(piles))
    }

    fn checked_moves(&self, piles: usize) -> MoveSet {
        let mut moves = MoveSet {
            piles,
            ..MoveSet::default()
        };
        self.terms
            .iter()
            .for_each(|(_, term)| term.add_to(&mut moves));
        moves
    }

    fn check_piles(&self, piles: usize) -> Result<()> {
        if piles == 0 {
            let example = ["3", "5", "8", "13"]
                .into_iter()
                .cycle()
                .take(self.piles().unwrap_or(3));
            return Err(Error::invalid(format!(
                "give the sizes of the piles, as in: {self} {}",
                example.collect::<Vec<_>>().join(" ")
            )));
        }
        if piles > Self::MAX_PILES {
            return Err(Error::invalid(format!(
                "a position has at most {} piles",
                Self::MAX_PILES
            )));
        }
        for (text, term) in &self.terms {
            if let Some(exact) = term.exact_piles().filter(|&exact| exact != piles) {
                return Err(Error::invalid(format!(
                    "{text} is played on {}, not {piles}; make the numbers of piles agree",
                    counted(exact, "pile")
                )));
            }
            if term.least_piles() > piles {
                return Err(Error::invalid(format!(
                    "{text} needs at least {} piles, and the game has {piles}; use numbers from 1 to {piles}, or more piles",
                    term.least_piles()
                )));
            }
            if let &PileTerm::Slow { least, most } = term {
                slow_steps(least, most, piles)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for PileGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl PilePosition {
    /// The rules.
    pub fn game(&self) -> &PileGame {
        &self.game
    }

    /// The sizes of the piles.
    pub fn piles(&self) -> &[Natural] {
        &self.piles
    }

    pub(crate) fn moves(&self) -> MoveSet {
        self.game.checked_moves(self.piles.len())
    }

    pub(super) fn after(&self, to: &[Natural]) -> Result<Self> {
        if to.len() != self.piles.len() {
            return Err(Error::invalid(format!(
                "say what is left in each of the {}",
                counted(self.piles.len(), "pile")
            )));
        }
        if let Some(pile) = (0..to.len()).find(|&pile| to[pile] > self.piles[pile]) {
            return Err(Error::invalid(format!(
                "pile {} has only {}, and a move cannot add to it",
                pile + 1,
                self.piles[pile]
            )));
        }
        if to == self.piles {
            return Err(Error::invalid("a move must take something"));
        }
        let taken: Vec<Natural> = self
            .piles
            .iter()
            .zip(to)
            .map(|(had, left)| had - left)
            .collect();
        if !self.moves().allows(&taken) {
            let taken: Vec<_> = taken.iter().map(Natural::to_string).collect();
            return Err(Error::invalid(format!(
                "{} has no move that takes ({})",
                self.game,
                taken.join(", ")
            )));
        }
        Ok(Self {
            game: self.game.clone(),
            piles: to.to_vec(),
        })
    }
}
