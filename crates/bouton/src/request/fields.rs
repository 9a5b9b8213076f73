//! The fields of a request, and those that say how the job is run.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::values::{Bytes, Held, Numbers, Parsed, Seconds, Sizes, Techniques, Whole};
use crate::budget::Budget;
use crate::engine::{Engine, Settings};
use crate::error::Error;
use crate::expr::Expr;
use crate::fault::{Checked, Fault, Field, remedy};
use crate::format::{Format, Parallel, ReadOptions};
use crate::math::Natural;
use crate::plot::Guide;
use crate::rules::{Game, GraphRule, Outcome, Play};
use crate::solve::Ask;
use crate::study::{Guesser, Numeration};
use crate::tally::{By, Sample};

/// What a user asked. Every field may be left out, and each means what the flag of its name does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub(super) game: String,
    pub(super) graph: Option<SentGraph>,
    pub(super) position: Sizes,
    pub(super) weights: Numbers,
    pub(super) start: Option<String>,
    /// Each is read only once those before it have proved legal.
    pub(super) moves: Vec<SentMove>,

    format: Option<Parsed<Format>>,
    parallel: Option<Parsed<Parallel>>,
    pub(super) directed: bool,
    undirected: bool,
    weight_key: Option<String>,

    misere: Option<bool>,
    play: Option<Parsed<Play>>,
    engine: Parsed<Engine>,
    threads: Option<Whole<usize>>,
    memory: Option<Bytes>,
    timeout: Option<Seconds>,
    without: Techniques,

    pub(super) grundy: bool,
    all_moves: bool,
    pub(super) line: bool,
    pub(super) genus: bool,
    pub(super) trust_guess: bool,
    /// Clones share it, so that a batch guesses once.
    #[serde(skip)]
    pub(super) guesser: Guesser,
    pub(super) outcomes: bool,
    pub(super) terms: bool,

    pub(super) piles: Option<Whole<usize>>,
    pub(super) min: Option<Whole<u64>>,
    pub(super) max: Option<Whole<u64>>,
    pub(super) max_sum: Option<Whole<u64>>,
    pub(super) max_weight: Option<Whole<u64>>,
    pub(super) distinct: bool,
    pub(super) fix: Held,
    pub(super) sorted: bool,
    #[serde(rename = "where")]
    pub(super) condition: Option<Parsed<Expr>>,
    pub(super) value: Whole<u64>,
    pub(super) outcome: Option<Parsed<Outcome>>,
    #[serde(rename = "mod")]
    pub(super) modulus: Option<Whole<Natural>>,
    pub(super) sum_of: Option<Parsed<Expr>>,
    pub(super) by: Option<Parsed<By>>,
    pub(super) cumulative: bool,
    pub(super) completions: bool,
    pub(super) antidiagonals: bool,
    sample: Option<Whole<u64>>,
    seed: Option<Whole<u64>>,
    pub(super) claim: Option<Parsed<Expr>>,
    pub(super) numeration: Option<Parsed<Numeration>>,
    pub(super) max_states: Option<Whole<usize>>,
    pub(super) all_starts: bool,
    pub(super) all_subsets: bool,
    pub(super) versus_misere: bool,
    pub(super) slice: Numbers,
    pub(super) no_moves: bool,
    pub(super) title: Option<String>,
    pub(super) guide: Vec<Parsed<Guide>>,
    pub(super) versus: Option<Parsed<Game>>,
}

/// An edge is the places of its ends among the vertices, and its weight.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct SentGraph {
    pub(super) name: Option<String>,
    #[serde(default)]
    pub(super) rule: Option<Parsed<GraphRule>>,
    pub(super) vertices: Vec<String>,
    pub(super) edges: Vec<(Whole<usize>, Whole<usize>, Value)>,
    /// Where a picture has each vertex, from 0 to 100 across and down.
    #[serde(default)]
    pub(super) points: Value,
}

/// A move in the form that answers have.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct SentMove {
    #[serde(default)]
    pub(super) to: Value,
    #[serde(default)]
    pub(super) vertex: Value,
    #[serde(default)]
    pub(super) ends: Value,
    #[serde(default)]
    pub(super) weights: Value,
    #[serde(default)]
    pub(super) weight: Value,
    pub(super) edge: Option<Whole<usize>>,
}

impl Request {
    /// Reads the fields of anything that serializes as a JSON object. A null is a field left out.
    ///
    /// # Errors
    /// If a key is unknown, a value is not of its field's kind, or two fields contradict each other.
    pub fn new(fields: &impl Serialize) -> Checked<Self> {
        let mut fields = serde_json::to_value(fields).map_err(std::io::Error::from)?;
        if let Value::Object(fields) = &mut fields {
            fields.retain(|_, value| !value.is_null());
        }
        let request: Self = serde_path_to_error::deserialize(fields).map_err(|error| {
            let key = error.path().iter().next().map(ToString::to_string);
            let fault = Fault::from(Error::invalid(error.into_inner().to_string()));
            (key.and_then(|key| key.parse().ok()).into_iter()).fold(fault, Fault::at)
        })?;
        request.check_agreement()?;
        Ok(request)
    }

    fn check_agreement(&self) -> Checked<()> {
        let either = |cause: &str, first: Field, second: Field| {
            let remedy = remedy!["give ", first, " or ", second, ", not both"];
            Err(Fault::invalid(cause, remedy).at(first))
        };
        let play = self.play.as_ref().map(|play| play.0 == Play::Misere);
        if play
            .zip(self.misere)
            .is_some_and(|(play, misere)| play != misere)
        {
            return either(
                "both normal and misère play are asked for",
                Field::Play,
                Field::Misere,
            );
        }
        if self.directed && self.undirected {
            let cause = "the arcs are both to be followed and to be ignored";
            return either(cause, Field::Directed, Field::Undirected);
        }
        if self.max.is_some() && self.max_weight.is_some() {
            return either("there are two bounds", Field::MaxWeight, Field::Max);
        }
        if self.grundy && self.by.is_some() {
            return either(
                "values and counts are different pictures",
                Field::Grundy,
                Field::By,
            );
        }
        let drawn = self.sample.is_some();
        for (field, is_given) in [
            (Field::By, self.by.is_some()),
            (Field::SumOf, self.sum_of.is_some()),
            (Field::Mod, self.modulus.is_some()),
            (Field::TrustGuess, self.trust_guess),
            (Field::AllStarts, self.all_starts),
            (Field::AllSubsets, self.all_subsets),
        ] {
            if drawn && is_given {
                return either(
                    "a sample gives one share of one region",
                    Field::Sample,
                    field,
                );
            }
        }
        if self.seed.is_some() && !drawn {
            let remedy = remedy!["it needs ", Field::Sample.set(1000)];
            return Err(Fault::invalid("nothing is drawn at random", remedy).at(Field::Seed));
        }
        if self.line && self.trust_guess {
            return either(
                "a guess does not play a whole game",
                Field::Line,
                Field::TrustGuess,
            );
        }
        for (field, is_given) in [
            (Field::TrustGuess, self.trust_guess),
            (Field::Completions, self.completions),
            (Field::Antidiagonals, self.antidiagonals),
        ] {
            if self.genus && is_given {
                return either("that gives no genus", Field::Genus, field);
            }
        }
        if self.cumulative && self.by.is_none() {
            let remedy = remedy![
                "it needs ",
                Field::By.set("sum"),
                " or ",
                Field::By.set("max")
            ];
            return Err(
                Fault::invalid("a running total has no index", remedy).at(Field::Cumulative)
            );
        }
        match self.threads {
            Some(Whole(0)) => {
                Err(Fault::from(Error::invalid("use at least 1 thread")).at(Field::Threads))
            }
            _ => Ok(()),
        }
    }

    /// What its game and its expressions probably do not mean as they are written. Show these to the user.
    pub fn warnings(&self) -> Vec<String> {
        let expressions = [&self.condition, &self.sum_of, &self.claim]
            .into_iter()
            .flatten();
        let mut warnings =
            (self.game.parse()).map_or_else(|_| Vec::new(), |game: Game| game.warnings());
        warnings.extend(expressions.flat_map(|Parsed(expr)| expr.warnings()));
        warnings
    }

    /// A fresh budget, whose time counts from now.
    pub fn budget(&self) -> Budget {
        let mut budget = (self.without.0.iter().copied()).fold(Budget::default(), Budget::without);
        if let Some(Whole(threads)) = self.threads {
            budget = budget.with_threads(threads);
        }
        if let Some(Bytes(bytes)) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(Seconds(limit)) = self.timeout {
            budget = budget.with_timeout(limit);
        }
        budget
    }

    /// The time limit, if there is one.
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout.map(|Seconds(limit)| limit)
    }

    /// The random positions that stand for the region, if it has a `sample`.
    pub(super) fn sample(&self) -> Option<Sample> {
        let seed = self.seed.unwrap_or_default().0;
        self.sample.map(|size| Sample::new(size.0).with_seed(seed))
    }

    /// What the terms of a count are indexed by, if it has several.
    pub fn by(&self) -> Option<By> {
        self.by.as_ref().map(|by| by.0)
    }

    /// The ending rule and the engine, with a fresh budget.
    pub fn settings(&self) -> Settings {
        let play = match (&self.play, self.misere) {
            (Some(Parsed(play)), _) => *play,
            (None, Some(true)) => Play::Misere,
            (None, _) => Play::Normal,
        };
        let settings = Settings::default()
            .with_play(play)
            .with_engine(self.engine.0);
        settings.with_budget(self.budget())
    }

    /// What to find besides the outcome.
    pub fn ask(&self) -> Ask {
        (Ask::default().with_grundy(self.grundy)).with_all_moves(self.all_moves)
    }

    /// How to read a graph file. A question that is `reweighting` the graph needs no weights from it.
    pub fn read_options(&self, reweighting: bool) -> ReadOptions {
        ReadOptions::default()
            .with_format(self.format.as_ref().map(|format| format.0))
            .with_parallel(self.parallel.as_ref().map(|parallel| parallel.0))
            .with_directed(self.directed)
            .with_undirected(self.undirected)
            .with_weight_key(self.weight_key.as_deref())
            .with_weights_replaced(reweighting || !self.weights.0.is_empty())
            .with_start(self.start.as_deref())
    }

    /// Whether each edge is given a weight of its own, so that the order of the edges matters.
    pub fn lists_weights(&self) -> bool {
        self.weights.0.len() > 1
    }

    /// The bound on every pile or weight.
    pub fn max(&self) -> Option<u64> {
        self.max.or(self.max_weight).map(|max| max.0)
    }

    /// The number of piles, if it is given.
    pub fn piles(&self) -> Option<usize> {
        self.piles.map(|piles| piles.0)
    }
}
