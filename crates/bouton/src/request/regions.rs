//! From a request to a region, and the questions about one.

use serde_json::Value;

use super::fields::Request;
use super::positions::{no_graph, no_vertices};
use super::values::Parsed;
use crate::budget::Budget;
use crate::engine::Settings;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::fault::{Blame, Checked, Fault, Field, remedy};
use crate::rules::{Game, Play};
use crate::study::{self, Check, Comparison, RuleGuess};
use crate::tally::{
    Count, Counts, Estimate, Query, Region, Selection, Table, completions, count, count_by, list,
    table,
};

/// What [`Request::count`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tally {
    /// One number.
    Total(Count),
    /// A term for each index, if the request has `by`.
    Terms(Counts),
    /// A share, if the request has `sample`.
    Sampled(Estimate),
}

impl Tally {
    /// The result as a JSON object.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Total(count) => count.to_json(),
            Self::Terms(counts) => counts.to_json(),
            Self::Sampled(estimate) => estimate.to_json(),
        }
    }

    /// The engine that found it.
    pub fn method(&self) -> &str {
        match self {
            Self::Total(count) => &count.method,
            Self::Terms(counts) => &counts.method,
            Self::Sampled(estimate) => &estimate.method,
        }
    }
}

fn expression(field: &Option<Parsed<Expr>>) -> Option<Expr> {
    field.as_ref().map(|Parsed(expr)| expr.clone())
}

pub(super) fn first_given(fields: impl IntoIterator<Item = (Field, bool)>) -> Option<Field> {
    (fields.into_iter()).find_map(|(field, is_given)| is_given.then_some(field))
}

impl Request {
    /// A field that it has, and that only a region takes.
    pub(super) fn region_field(&self) -> Option<Field> {
        first_given([
            (Field::MaxWeight, self.max_weight.is_some()),
            (Field::Max, self.max.is_some()),
            (Field::MaxSum, self.max_sum.is_some()),
            (Field::Min, self.min.is_some()),
            (Field::Distinct, self.distinct),
            (Field::Fix, !self.fix.0.is_empty()),
        ])
    }

    /// The region as it is given, which may yet lack a bound or a number of piles.
    pub(crate) fn unchecked_region(&self, game: Game) -> Checked<Region> {
        let is_graph = game.on_graph().is_some();
        if is_graph && !self.weights.0.is_empty() {
            let remedy = remedy!["use ", Field::MaxWeight, ", not ", Field::Weights];
            return Err(
                Fault::invalid("this goes through every weighting", remedy).at(Field::Weights)
            );
        }
        if !is_graph && self.max_weight.is_some() {
            let cause = format!("{game} is not a graph game, and has no weights");
            let remedy = remedy!["use ", Field::Max, ", not ", Field::MaxWeight];
            return Err(Fault::invalid(cause, remedy).at(Field::MaxWeight));
        }
        if !is_graph && !self.weights.0.is_empty() {
            return Err(no_graph(&game, Field::Weights));
        }
        let start = self
            .start
            .as_deref()
            .filter(|start| is_graph || !start.is_empty());
        if !is_graph && start.is_some() {
            return Err(no_graph(&game, Field::Start));
        }
        let region = Region::new(game).with_piles(self.piles()).with_start(start);
        let held = self.fix.0.iter();
        Ok(held
            .fold(region, |region, (name, size)| {
                region.with_fixed(name, *size)
            })
            .with_distinct(self.distinct)
            .with_min(self.min.map(|min| min.0))
            .with_max(self.max())
            .with_max_sum(self.max_sum.map(|total| total.0)))
    }

    /// The positions of `game` within the request's bounds.
    ///
    /// # Errors
    /// If a bound or the number of piles is missing, or does not fit the game.
    pub fn region(&self, game: Game, budget: &Budget) -> Checked<Region> {
        let region = self.unchecked_region(game)?;
        region.extent(budget)?;
        self.selection().check()?;
        Ok(region)
    }

    /// Which positions of a region are kept, and what is added up over them.
    pub fn selection(&self) -> Selection {
        Selection::default()
            .with_sorted(self.sorted)
            .with_value(self.value.0)
            .with_outcome(self.outcome.as_ref().map(|outcome| outcome.0))
            .with_modulus(self.modulus.clone().map(|modulus| modulus.0))
            .with_condition(expression(&self.condition))
            .with_summand(expression(&self.sum_of))
    }

    /// What the user should know before a count begins: that it will have to visit each position.
    pub fn caution(&self, region: &Region, settings: &Settings) -> Option<String> {
        let query = Query::new(region, &self.selection(), settings).ok()?;
        query.caution().filter(|_| self.sample().is_none())
    }

    /// Passes `visit` the selected positions in lexicographic order, and gives the method.
    ///
    /// # Errors
    /// As for [`count`](Self::count), and any from `visit`.
    pub fn list(
        &self,
        region: &Region,
        settings: &Settings,
        visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Checked<String> {
        Ok(match self.sample() {
            Some(sample) => sample.list(region, &self.selection(), settings, visit)?,
            None => list(region, &self.selection(), settings, visit)?,
        })
    }

    /// As [`list`](Self::list), but positions that are known together come in one run, back to back.
    /// `visit` is also given the length of a position.
    #[doc(hidden)]
    pub fn list_in_runs(
        &self,
        region: &Region,
        settings: &Settings,
        visit: &mut dyn FnMut(&[u64], usize) -> Result<()>,
    ) -> Checked<String> {
        if self.sample().is_some() {
            return self.list(region, settings, |position| visit(position, position.len()));
        }
        Ok(Query::new(region, &self.selection(), settings)?.list_in_runs(visit)?)
    }

    /// Counts the selected positions.
    ///
    /// # Errors
    /// If an expression is faulty, or the region is beyond the budget.
    pub fn count(&self, region: &Region, settings: &Settings) -> Checked<Tally> {
        self.check_guessing([region.game()])?;
        let selection = &self.selection();
        if let Some(sample) = self.sample() {
            return Ok(Tally::Sampled(sample.count(region, selection, settings)?));
        }
        let counts = match (self.by(), self.trust_guess) {
            (None, false) => return Ok(Tally::Total(count(region, selection, settings)?)),
            (None, true) => {
                return Ok(Tally::Total(
                    self.guesser.count(region, selection, settings)?,
                ));
            }
            (Some(by), false) => count_by(region, selection, by, settings)?,
            (Some(by), true) => self.guesser.count_by(region, selection, by, settings)?,
        };
        Ok(Tally::Terms(if self.cumulative {
            counts.cumulative()
        } else {
            counts
        }))
    }

    /// The Grundy values of the region, or its `completions`; perhaps by `antidiagonals`.
    ///
    /// # Errors
    /// If it is no box, or is beyond the budget.
    pub fn table(&self, region: &Region, settings: &Settings) -> Checked<Table> {
        region.require_box()?;
        let find = if self.completions { completions } else { table };
        if !self.antidiagonals {
            return Ok(find(region, settings)?);
        }
        if region.axes(&settings.budget)?.len() != 2 + usize::from(self.completions) {
            let remedy = remedy!["change ", Field::Piles, ", or hold some with ", Field::Fix];
            return Err(
                Fault::invalid("antidiagonals need a table over two piles", remedy)
                    .at(Field::Antidiagonals),
            );
        }
        (find(region, settings)?.by_antidiagonals()).blame(Field::Antidiagonals)
    }

    fn claim(&self) -> Checked<Expr> {
        let claim =
            expression(&self.claim).ok_or_else(|| Error::invalid("there is no claim to check"));
        claim.blame(Field::Claim)
    }

    /// Tests the request's `claim` on the region, or on a `sample` of it.
    ///
    /// # Errors
    /// If the claim is missing or faulty, or the region is beyond the budget.
    pub fn check(&self, region: &Region, settings: &Settings) -> Checked<Check> {
        Ok(match self.sample() {
            Some(sample) => study::check_sample(region, &self.claim()?, sample, settings)?,
            None => study::check(region, &self.claim()?, settings)?,
        })
    }

    /// Tests the claim on `game`: from `all_starts`, or else on the request's region. With
    /// `all_subsets` the game is Nim, and the claim is tested with every set of added moves.
    ///
    /// # Errors
    /// As for [`region`](Self::region) and [`check`](Self::check), or if `all_starts` has a bound.
    pub fn check_game(&self, game: Game, settings: &Settings) -> Checked<Check> {
        if self.all_subsets && (self.all_starts || game.to_string() != "nim") {
            let remedy = remedy!["name no other game with ", Field::AllSubsets];
            return Err(
                Fault::invalid("the rectangular games add their moves to nim", remedy)
                    .at(Field::AllSubsets),
            );
        }
        if self.all_subsets {
            let region = self.region(game, &settings.budget)?;
            return Ok(study::check_rectangular(&region, &self.claim()?, settings)?);
        }
        if !self.all_starts {
            return self.check(&self.region(game, &settings.budget)?, settings);
        }
        let game = self.weighted(&game, &settings.budget)?;
        let graph = game.as_graph().ok_or_else(|| no_vertices(&game))?;
        let others = [
            (Field::Piles, self.piles.is_some()),
            (Field::Start, self.start.is_some()),
        ];
        if let Some(field) = self.region_field().or(first_given(others)) {
            let remedy = remedy!["give it with ", Field::Weights, ", and leave out ", field];
            return Err(Fault::invalid(
                "the claim is about one weighting from every start",
                remedy,
            )
            .at(field));
        }
        Ok(study::check_starts(graph, &self.claim()?, settings)?)
    }

    /// Compares two games. With `versus_misere` the second is played as misère.
    ///
    /// # Errors
    /// As for [`region`](Self::region), or if the games have different kinds of position.
    pub fn compare(&self, game: Game, other: &Game, settings: &Settings) -> Checked<Comparison> {
        let piles = self.piles().or(game.fixed_sizes()).or(other.fixed_sizes());
        let region = self.unchecked_region(game)?.with_piles(piles);
        region.extent(&settings.budget)?;
        let play = if self.versus_misere {
            Play::Misere
        } else {
            settings.play
        };
        Ok(study::compare(&region, other, play, settings)?)
    }

    /// Guesses a rule for the game's P-positions. It needs no bound.
    ///
    /// # Errors
    /// As for [`region`](Self::region).
    pub fn guess_rule(&self, game: Game, settings: &Settings) -> Checked<RuleGuess> {
        let region = self.unchecked_region(game)?;
        region.width(&settings.budget)?;
        Ok(study::guess_rule(&region, settings)?)
    }
}
