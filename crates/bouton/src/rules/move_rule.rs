//! A rule over several piles, whose moves may depend on the position.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::games::named::Named;
use super::heap_game::HeapGame;
use super::move_options::{Compiled, Moves};
use super::move_spelling::Spelling;
use super::move_term::{MoveTerm, pile_names};
use super::move_walk::Walk;
use super::pile_game::PileGame;
use super::ruleset::{OptionList, Ruleset};
use crate::budget::Budget;
use crate::error::{Error, Result, counted};
use crate::expr::Expr;

/// A game with a `move:`, `end:`, `avoid:`, `unordered` or `pass`, or with a name that stands for
/// such terms.
///
/// A position is its piles, and then the pass if there is one. The expressions see only the
/// piles, as `a`, `b`, `c`, ...; under `unordered` they see them in rising order, and a result
/// that is the position in another order is no move.
#[derive(Default)]
pub(crate) struct MoveRule {
    pub(crate) name: String,
    /// The number of piles, if the terms fix it. The pass is not counted.
    pub(crate) piles: Option<usize>,
    /// A position where one of these holds has no move.
    pub(crate) ends: Vec<Expr>,
    /// No move leads to a position where one of these holds.
    pub(crate) avoids: Vec<Expr>,
    pub(crate) unordered: bool,
    pub(crate) pass: bool,
    pub(crate) written: Vec<MoveTerm>,
    pub(crate) named: Vec<Named>,
    pub(crate) pile_terms: Option<PileGame>,
    /// With heap terms there are no other moves. `end:` and `avoid:` then look at each heap alone.
    pub(crate) heap_terms: Option<HeapGame>,
    pub(super) words: String,
    pub(super) compiled: RwLock<FxHashMap<usize, Arc<Compiled>>>,
}

impl MoveRule {
    /// All its moves on this many piles, or `None` if it has a heap term.
    pub(crate) fn move_terms(&self, piles: usize) -> Result<Option<Vec<MoveTerm>>> {
        self.check_piles(piles)?;
        if self.heap_terms.is_some() {
            return Ok(None);
        }
        let mut spelling = Spelling::on(piles);
        if let Some(game) = &self.pile_terms {
            let vectors = game.moves(piles)?.vectors()?;
            let kinds = [
                (&vectors.rays, "*take", "for take in 1.."),
                (&vectors.steps, "", ""),
            ];
            for (vectors, times, range) in kinds {
                for vector in vectors {
                    let taken = vector.iter().enumerate().filter(|(_, entry)| **entry > 0);
                    let taken = taken.map(|(place, entry)| (place, format!("-{entry}{times}")));
                    spelling.add(taken, range)?;
                }
            }
        }
        Ok(Some(
            [spelling.terms, self.terms_beyond_vectors(piles)?].concat(),
        ))
    }

    /// The moves that the pile terms do not give.
    pub(super) fn terms_beyond_vectors(&self, piles: usize) -> Result<Vec<MoveTerm>> {
        let mut terms = self.written.clone();
        for named in &self.named {
            terms.extend(named.terms(piles)?);
        }
        Ok(terms)
    }

    /// Whether no term changes the moves of the others.
    pub(super) fn is_plain(&self) -> bool {
        self.ends.is_empty() && self.avoids.is_empty() && !self.pass && !self.unordered
    }

    /// The named game, if that is the whole rule.
    pub(crate) fn alone(&self) -> Option<Named> {
        let is_alone = self.is_plain() && self.written.is_empty() && self.pile_terms.is_none();
        self.named
            .first()
            .copied()
            .filter(|_| is_alone && self.named.len() == 1)
    }

    /// The rule as the end of the sentence "A move ...", given the words for its pile or heap terms.
    pub(crate) fn describe(&self, mut moves: Vec<String>) -> String {
        moves.extend(self.named.iter().map(|named| named.words()));
        moves.extend(self.written.iter().map(MoveTerm::words));
        let mut sentences = vec![moves.join(", or ")];
        let (is_heap, piles) = (self.heap_terms.is_some(), self.piles.unwrap_or(4));
        if !is_heap && (self.unordered || self.has_expressions()) {
            let names = match piles {
                ..4 => pile_names(piles).join(", "),
                _ => "a, b, c and so on".into(),
            };
            let order = if self.unordered {
                ", in rising order"
            } else {
                ""
            };
            let subject = if piles == 1 { "pile is" } else { "piles are" };
            sentences.push(format!("The {subject} {names}{order}"));
        }
        let place = if is_heap { "heap" } else { "position" };
        let ends = self
            .ends
            .iter()
            .map(|test| format!("A {place} where {test} has no move"));
        let avoids = self
            .avoids
            .iter()
            .map(|test| format!("No move leaves a {place} where {test}"));
        sentences.extend(ends.chain(avoids));
        if self.pass {
            sentences.push("Once in the game a player who could move may pass, which turns the last number from 1 to 0".into());
        }
        sentences.join(". ")
    }

    /// Whether the user wrote any part of it as an expression.
    pub(super) fn has_expressions(&self) -> bool {
        !(self.written.is_empty() && self.ends.is_empty() && self.avoids.is_empty())
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let written = self.written.iter().flat_map(MoveTerm::expressions);
        (written
            .chain(&self.ends)
            .chain(&self.avoids)
            .flat_map(Expr::warnings))
        .chain(self.heap_terms.iter().flat_map(HeapGame::warnings))
        .collect()
    }

    /// The same position, in the form in which the rule does not tell it from any other.
    pub(crate) fn as_seen(&self, position: &mut Vec<u64>) {
        let (piles, is_heaps) = (self.split(position).0.len(), self.heap_terms.is_some());
        if self.unordered || is_heaps {
            position[..piles].sort_unstable();
        }
        if is_heaps {
            let empty = position[..piles.saturating_sub(1)].partition_point(|&heap| heap == 0);
            position.drain(..empty);
        }
    }

    /// The variables of `end:` and `avoid:`.
    pub(crate) fn variables(&self, piles: usize) -> Vec<String> {
        match self.heap_terms {
            Some(_) => vec!["a".into(), "n".into()],
            None => pile_names(piles),
        }
    }

    /// Fails unless a position may have this many numbers, the pass among them.
    pub(super) fn check_width(&self, width: usize) -> Result<()> {
        let piles = width.saturating_sub(self.pass.into());
        if self.pass && (piles == 0 || self.piles.is_some_and(|fixed| fixed != piles)) {
            let noun = self.noun();
            let sizes = self
                .piles
                .map_or(format!("the {noun}s"), |fixed| counted(fixed, noun));
            return Err(Error::invalid(format!(
                "a position of {} is {sizes} and then the pass, which is 1 until it is used and then 0",
                self.name
            )));
        }
        self.check_piles(piles)
    }

    pub(crate) fn check_piles(&self, piles: usize) -> Result<()> {
        let (name, noun) = (&self.name, self.noun());
        let fault = match self.piles {
            _ if piles == 0 => format!("give the sizes of the {noun}s after {name}"),
            Some(fixed) if fixed != piles => format!(
                "{name} is played on {}, not {piles}; make the numbers of {noun}s agree",
                counted(fixed, noun)
            ),
            _ if piles > PileGame::MAX_PILES => {
                format!("a position has at most {} {noun}s", PileGame::MAX_PILES)
            }
            _ => {
                let mut tests = self.ends.iter().chain(&self.avoids);
                tests.try_for_each(|test| test.check_variables(&self.variables(piles)))?;
                return (self.pile_terms.iter()).try_for_each(|game| game.moves(piles).map(drop));
            }
        };
        Err(Error::invalid(fault))
    }

    /// The piles of a position, and its pass.
    pub(crate) fn split<'a, T>(&self, position: &'a [T]) -> (&'a [T], Option<&'a T>) {
        match position.split_last().filter(|_| self.pass) {
            Some((pass, piles)) => (piles, Some(pass)),
            None => (position, None),
        }
    }

    fn compile(&self, piles: usize) -> Result<Compiled> {
        let (variables, budget) = (self.variables(piles), Budget::default());
        let compile = |tests: &[Expr]| -> Result<_> {
            (tests.iter().map(|test| test.compile(&variables, &budget))).collect()
        };
        let moves = match &self.heap_terms {
            Some(game) => Moves::Heaps(game.moves(&budget)?),
            None => Moves::Piles {
                vectors: (self
                    .pile_terms
                    .as_ref()
                    .map(|game| game.moves(piles)?.vectors()))
                .transpose()?,
                walks: (self.terms_beyond_vectors(piles)?.into_iter().map(Walk::new))
                    .collect::<Result<_>>()?,
            },
        };
        Ok(Compiled {
            moves,
            ends: compile(&self.ends)?,
            avoids: compile(&self.avoids)?,
            unordered: self.unordered,
        })
    }

    fn compiled(&self, piles: usize) -> Result<Arc<Compiled>> {
        let known = self.compiled.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(compiled) = known.get(&piles) {
            return Ok(compiled.clone());
        }
        drop(known);
        let compiled = Arc::new(self.compile(piles)?);
        let mut known = self
            .compiled
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        known.insert(piles, compiled.clone());
        Ok(compiled)
    }
}

impl Ruleset for MoveRule {
    fn name(&self) -> &str {
        &self.name
    }

    fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> Result<()> {
        let (piles, pass) = self.split(from);
        self.compiled(piles.len())?
            .options(piles, pass.copied(), out)
    }

    fn canonicalize(&self, position: &mut Vec<u64>) {
        self.as_seen(position);
        if self.alone().is_some_and(Named::is_symmetric) {
            position.sort_unstable();
        }
    }

    fn width(&self) -> Option<usize> {
        self.piles.map(|piles| piles + usize::from(self.pass))
    }

    fn excludes(&self, position: &[u64]) -> Result<Option<&str>> {
        let (piles, pass) = self.split(position);
        if pass > Some(&1) {
            return Ok(Some(
                "the last number is the pass, which is 1 until it is used and then 0",
            ));
        }
        let is_avoided = !self.avoids.is_empty() && self.compiled(piles.len())?.avoids(piles)?;
        Ok(is_avoided.then_some("its rule avoids it"))
    }

    fn noun(&self) -> &str {
        if self.heap_terms.is_some() {
            "heap"
        } else {
            "pile"
        }
    }

    fn rule(&self) -> &str {
        &self.words
    }
}
