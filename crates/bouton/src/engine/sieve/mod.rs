//! The sieve: the P-positions of any rule of rays and steps, without holding the box.
//!
//! A line of positions along a ray holds at most one P-position, so one bit per line says whether
//! the rest of that line is N. Fix every axis but the last: the lines through that row of
//! positions are a row of bits for each ray, and the row's P-position is the first zero in their OR.
//!
//! Grundy values come from the same sieve. A position has value g exactly when it is P beside a
//! Nim heap of g, so the value is one more axis.

mod axes;
mod band;
mod corner;
mod lines;

mod position;
mod rows;
mod squares;
mod symmetry;

use fearless_simd::Level;

use crate::budget::Budget;

use crate::error::Result;
use crate::math::vectorized;
use crate::rules::{Play, Vectors};
use axes::Axes;
pub(crate) use band::Batch;
use lines::{Layout, Lines};
pub(crate) use position::{completion, grundy, options_of_value};
pub(crate) use symmetry::Symmetry;

pub(crate) const METHOD: &str = "sieve: one bit for each line of positions";

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Batch) -> Result<()>;

/// Which positions are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Those of one Grundy value.
    Value(u64),
    /// All, each with its value.
    AllValues,
    /// The value of the last alone.
    Corner,
}

/// In which order they are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Any order, and one position for each orbit of the [`Symmetry`].
    Any,
    /// Lexicographic order. With `sorted`, positions whose piles do not rise may be left out.
    Lexicographic { sorted: bool },
    /// As `Any`, but this pile takes no part in the symmetry.
    Along(usize),
}

/// A box to go through.
pub(crate) struct Job<'a> {
    pub(crate) moves: &'a Vectors,
    pub(crate) play: Play,
    pub(crate) bounds: &'a [u64],
    pub(crate) max_sum: u64,
    pub(crate) goal: Goal,
    pub(crate) order: Order,
}

/// A job that is planned and known to fit in memory.
pub(crate) struct Sieve<'a> {
    axes: Axes,
    lines: Lines,
    budget: &'a Budget,
    level: Level,
}

impl<'a> Sieve<'a> {
    pub(crate) fn plan(job: &Job, budget: &'a Budget) -> Result<Self> {
        let axes = Axes::arrange(job, budget)?;
        let lines = match squares::plan(&axes, budget) {
            Some(lines) => lines,
            None => Lines::plan(&axes, Layout::Rows, budget)?,
        };
        let sieve = Self {
            axes,
            lines,
            budget,
            level: Level::new(),
        };
        budget.admit(sieve.footprint())?;
        Ok(sieve)
    }

    /// The bytes that `run` allocates.
    pub(crate) fn footprint(&self) -> u128 {
        match self.lines.layout {
            Layout::Rows => rows::footprint(&self.axes, &self.lines),
            Layout::Sheets => squares::footprint(&self.axes, &self.lines, self.budget),
        }
    }

    /// The symmetry under which `run` gives one position per orbit.
    pub(crate) fn symmetry(&self) -> &Symmetry {
        &self.axes.symmetry
    }

    pub(crate) fn run(&self, visit: Visit) -> Result<()> {
        match self.lines.layout {
            Layout::Rows => vectorized!(self.level, simd => rows::run(simd, self, visit)),
            Layout::Sheets => squares::run(self, visit),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn every_instruction_set_finds_the_same_positions() {
        let budget = Budget::default();
        let best = Level::new();
        for (rule, goal, bounds) in [
            ("consecutive", Goal::Value(0), [90, 400, 900]),
            ("consecutive+step:1,0,2", Goal::Value(0), [90, 400, 900]),
            ("consecutive+step:1,0,2", Goal::AllValues, [5, 40, 700]),
        ] {
            let Ok(Game::Piles(game)) = rule.parse() else {
                panic!()
            };
            let moves = game.moves(3).unwrap().vectors().unwrap();
            let job = Job {
                moves: &moves,
                play: Play::Normal,
                bounds: &bounds,
                max_sum: u64::MAX,
                goal,
                order: Order::Any,
            };
            let found = |&level: &Level| {
                let mut all = Vec::new();
                let sieve = Sieve {
                    level,
                    ..Sieve::plan(&job, &budget).unwrap()
                };
                sieve
                    .run(&mut |batch| {
                        batch.each(|position, value| {
                            all.push((position.to_vec(), value));
                            Ok(())
                        })
                    })
                    .unwrap();
                all
            };
            let expected = found(&best);
            assert!(expected.len() > 10_000);
            assert_eq!(found(&Level::baseline()), expected);
        }
    }
}
