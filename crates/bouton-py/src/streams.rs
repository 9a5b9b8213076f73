//! The census and certificates, which are read and written as streams.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::PathBuf;

use bouton::census::{Listing, Summary, levels};
use bouton::{Ask, Error, Shortfall};
use bouton_check::Failure;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};
use serde_json::json;

use crate::job::Job;
use crate::regions::admit;
use crate::values::{Json, Report, report};

fn graph_rule((name, is_directed): &(String, bool)) -> bouton::Result<bouton::GraphRule> {
    name.parse::<bouton::GraphRule>()?
        .with_directed(*is_directed)
}

/// The totals, and the lines if they are `gathered`. The lines also go to any `output`.
#[pyfunction]
pub fn census(
    job: Job,
    rule: (String, bool),
    chunks: Bound<PyIterator>,
    gathered: bool,
    output: Option<PathBuf>,
) -> PyResult<(Report, String)> {
    // What a line takes once it is a pair of strings in a Python list.
    const LINE_BYTES: usize = 256;
    job.run_reading(chunks, |settings, input| {
        let append = |path| File::options().append(true).open(path);
        let mut file = output.map(append).transpose()?.map(BufWriter::new);
        let mut lines = String::new();
        let summary = bouton::census::run_game(graph_rule(&rule)?, input, settings, |entry| {
            if entry.outcomes.is_err() {
                return Err(Error::Invalid(entry.to_string()));
            }
            if gathered {
                lines += &format!("{entry}\n");
                let bytes = LINE_BYTES * entry.line as usize + lines.len();
                admit(bytes, &settings.budget)?;
            }
            Ok(file.iter_mut().try_for_each(|f| writeln!(f, "{entry}"))?)
        })?;
        file.iter_mut().try_for_each(Write::flush)?;
        Ok((report(&summary, Summary::to_json), lines))
    })
}

/// The totals of a shard of a level, and a record for each graph. The lines go to any `output`.
#[pyfunction]
pub fn census_level<'py>(
    job: Job,
    chunks: Bound<'py, PyIterator>,
    below: PyReadonlyArray1<u8>,
    connected_only: bool,
    output: Option<PathBuf>,
) -> PyResult<(Report, Bound<'py, PyBytes>)> {
    let (py, below) = (chunks.py(), below.as_slice()?);
    let (summary, records) = job.run_reading(chunks, |settings, input| {
        let mut file = output.map(File::create).transpose()?.map(BufWriter::new);
        let solved = levels::solve(input, below, connected_only, settings, |entry| {
            Ok(file.iter_mut().try_for_each(|f| writeln!(f, "{entry}"))?)
        })?;
        file.iter_mut().try_for_each(Write::flush)?;
        Ok(solved)
    })?;
    Ok((
        report(&summary, Summary::to_json),
        PyBytes::new(py, &records),
    ))
}

/// The table of a level, from its `count` records.
#[pyfunction]
pub fn level_table<'py>(
    job: Job,
    chunks: Bound<'py, PyIterator>,
    count: u64,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let py = chunks.py();
    let table = job.run_reading(chunks, |settings, input| {
        Ok(levels::table(input, count, &settings.budget)?)
    })?;
    Ok(table.into_pyarray(py))
}

#[pyfunction]
pub fn census_totals(graphs: u64, starts: u64, p_starts: u64) -> Report {
    let mut summary = Summary::default();
    (summary.graphs, summary.starts, summary.p_starts) = (graphs, starts, p_starts);
    report(&summary, Summary::to_json)
}

#[pyfunction]
pub fn resume_census(
    job: Job,
    rule: (String, bool),
    chunks: Bound<PyIterator>,
    checkpoint: PathBuf,
    output: Option<PathBuf>,
) -> PyResult<Report> {
    job.run_reading(chunks, |settings, input| {
        let listing = output.as_deref().map_or(Listing::None, Listing::Text);
        let mut first_fault = None;
        let summary = bouton::census::resume_game(
            graph_rule(&rule)?,
            input,
            listing,
            &checkpoint,
            settings,
            |entry| {
                first_fault.get_or_insert_with(|| format!(", such as {entry}"));
            },
        )?;
        match summary.bad_lines {
            0 => Ok(report(&summary, Summary::to_json)),
            bad => Err(Error::Invalid(format!(
                "{bad} of the lines could not be read{}",
                first_fault.unwrap_or_default()
            ))
            .into()),
        }
    })
}

#[pyfunction]
pub fn write_certificate(py: Python, job: Job, path: PathBuf) -> PyResult<()> {
    job.run(py, |settings| {
        let position = job.request.position(&job.game()?, &settings.budget)?;
        let answer = bouton::solve(&position, Ask::default(), settings)?;
        let mut file = BufWriter::new(File::create(path)?);
        bouton::certificate::write(&answer, &settings.budget, &mut file)?;
        Ok(file.flush()?)
    })
}

#[pyfunction]
pub fn verify(job: Job, chunks: Bound<PyIterator>) -> PyResult<Report> {
    job.run_reading(chunks, |settings, input| {
        let budget = &settings.budget;
        let may_go_on = |held| held <= budget.memory() && budget.check().is_ok();
        match bouton_check::verify_while(BufReader::new(input), may_go_on) {
            Ok(verified) => {
                let fields = verified.to_json().parse().map_err(std::io::Error::from)?;
                Ok((Json(fields), verified.to_string()))
            }
            Err(ref failure @ Failure::Rejected(ref reason)) => {
                let fields = json!({ "verified": false, "reason": reason });
                Ok((Json(fields), failure.to_string()))
            }
            Err(failure @ Failure::Unreadable(_)) => {
                Err(Error::Invalid(failure.to_string()).into())
            }
            Err(failure @ Failure::GaveUp(_)) => {
                budget.check()?;
                Err(Error::Unknown(Shortfall::Method(failure.to_string())).into())
            }
        }
    })
}
