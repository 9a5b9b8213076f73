//! Single positions, and the graph files that they come from.

use bouton::format::{self, ReadOptions, Reading};
use bouton::{Answer, Ask, Error, Game, GraphPosition, Options, Position, Result};
use bouton::{Solver, SumAnswer};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::errors::{exception, with_keywords};
use crate::job::Job;
use crate::specs::{self, GameSpec, Numbers, PositionSpec};
use crate::values::{Int, Report, report};

#[derive(FromPyObject)]
pub struct AskSpec(bool, bool);

impl AskSpec {
    fn build(&self) -> Ask {
        Ask::default().with_grundy(self.0).with_all_moves(self.1)
    }
}

/// Which kind of game a name stands for, and its number of piles if the rule fixes that.
#[pyfunction]
pub fn kind(name: &str) -> PyResult<(&'static str, Option<usize>)> {
    Ok(match name.parse().map_err(exception)? {
        Game::Piles(game) => ("piles", game.piles()),
        Game::Graph(_) => ("graph", None),
        _ => ("heaps", None),
    })
}

/// A position with a blank is completed, and has no answer if no size makes it P.
#[pyfunction]
pub fn solve(
    py: Python,
    job: Job,
    game: GameSpec,
    positions: Vec<Numbers>,
    start: Option<&str>,
    ask: AskSpec,
) -> PyResult<Vec<Option<Report>>> {
    job.run(py, |settings| {
        let (game, mut solver) = (game.build()?, Solver::new(settings));
        let answers = positions.into_iter().map(|numbers| {
            settings.budget.check()?;
            let answer = if numbers.iter().any(Option::is_none) {
                solver.complete(&game, &specs::naturals(numbers), ask.build())?
            } else {
                let position = specs::position(&game, numbers, start, &settings.budget)?;
                Some(solver.solve(&position, ask.build())?)
            };
            Ok(answer.map(|answer| report(&answer, Answer::to_json)))
        });
        answers.collect()
    })
}

fn on_graph(position: Position) -> Result<GraphPosition> {
    match position {
        Position::Graph(position) => Ok(position),
        other => Err(Error::Invalid(format!(
            "{} is not played on a graph",
            other.game()
        ))),
    }
}

#[pyfunction]
pub fn solve_all_starts(
    py: Python,
    job: Job,
    position: PositionSpec,
    ask: AskSpec,
) -> PyResult<Vec<Report>> {
    job.run(py, |settings| {
        let position = on_graph(position.build(&settings.budget)?)?;
        let mut reports = Vec::new();
        bouton::solve_all_starts(position.game(), ask.build(), settings, |answer| {
            reports.push(report(&answer, Answer::to_json));
            Ok(())
        })?;
        Ok(reports)
    })
}

#[pyfunction]
pub fn solve_options(
    py: Python,
    job: Job,
    position: PositionSpec,
    ask: AskSpec,
) -> PyResult<Report> {
    job.run(py, |settings| {
        let position = on_graph(position.build(&settings.budget)?)?;
        let options = bouton::solve_options(&position, ask.build(), settings)?;
        Ok(report(&options, Options::to_json))
    })
}

#[pyfunction]
pub fn solve_sum(py: Python, job: Job, parts: Vec<PositionSpec>, ask: AskSpec) -> PyResult<Report> {
    job.run(py, |settings| {
        let parts = parts.into_iter().map(|part| part.build(&settings.budget));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let answer = bouton::solve_sum(&parts, ask.build(), settings)?;
        Ok(report(&answer, SumAnswer::to_json))
    })
}

#[derive(FromPyObject)]
pub struct ReadSpec {
    format: Option<String>,
    parallel: Option<String>,
    undirected: bool,
    weight_key: Option<String>,
    reweighted: bool,
    start: Option<String>,
}

impl ReadSpec {
    fn build(&self) -> Result<ReadOptions> {
        Ok(ReadOptions::default()
            .with_format(self.format.as_deref().map(str::parse).transpose()?)
            .with_parallel(self.parallel.as_deref().map(str::parse).transpose()?)
            .with_undirected(self.undirected)
            .with_weight_key(self.weight_key.as_deref())
            .with_weights_replaced(self.reweighted)
            .with_start(self.start.as_deref()))
    }
}

/// A graph's vertices and edges, what was read, and the warnings.
type ReadGraph = (Vec<String>, Vec<(usize, usize, Int)>, String, Vec<String>);

fn plain(reading: Reading) -> ReadGraph {
    let edges = reading.graph.edges().iter();
    let edges = edges.map(|edge| (edge.ends[0], edge.ends[1], Int(edge.weight.clone().into())));
    (
        reading.graph.names().to_vec(),
        edges.collect(),
        reading.summary(),
        Vec::from_iter(reading.warnings.iter().map(|text| with_keywords(text))),
    )
}

#[pyfunction]
pub fn read_graphs(
    job: Job,
    chunks: Bound<PyIterator>,
    name: &str,
    options: ReadSpec,
) -> PyResult<Vec<ReadGraph>> {
    job.run_reading(chunks, |settings, input| {
        let (options, budget) = (options.build()?, &settings.budget);
        let (bytes, mut graphs) = (format::read_bytes(input, budget)?, Vec::new());
        format::read_graphs(&bytes, name, &options, budget, |reading| {
            graphs.push(plain(reading));
            Ok(())
        })?;
        Ok(graphs)
    })
}
