//! Lists, counts and tables. Each comes with its method.

use bouton::expr::Expr;
use bouton::{Budget, Error, Result, Selection, Shortfall};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::job::Job;
use crate::specs::{self, RegionSpec};
use crate::values::Int;

/// Whether sorted, the condition, the Grundy value, and the summand.
#[derive(FromPyObject)]
pub struct SelectionSpec(bool, Option<String>, u64, Option<String>);

impl SelectionSpec {
    fn build(self) -> Result<Selection> {
        let parse = |text: Option<String>| text.map(|text| text.parse::<Expr>()).transpose();
        Ok(Selection::default()
            .with_sorted(self.0)
            .with_condition(parse(self.1)?)
            .with_value(self.2)
            .with_summand(parse(self.3)?))
    }
}

/// Values in C order, their shape, and the method.
type Array<'py, T> = (Bound<'py, PyArray1<T>>, Vec<usize>, String);

/// The library streams its results, so what gathers them has to mind the budget.
pub fn admit(bytes: usize, budget: &Budget) -> Result<()> {
    let (needed, allowed) = (bytes as u128, budget.memory());
    match needed > allowed.into() {
        true => Err(Error::Unknown(Shortfall::Memory { needed, allowed })),
        false => Ok(()),
    }
}

#[pyfunction]
pub fn p_positions(
    py: Python<'_>,
    job: Job,
    region: RegionSpec,
    selection: SelectionSpec,
) -> PyResult<Array<'_, u64>> {
    let (sizes, shape, method) = job.run(py, |settings| {
        let region = region.build()?;
        let (mut sizes, mut rows) = (Vec::new(), 0);
        let method = bouton::list(&region, &selection.build()?, settings, |position| {
            rows += 1;
            sizes.extend_from_slice(position);
            admit(size_of_val(&sizes[..]), &settings.budget)
        })?;
        sizes.shrink_to_fit();
        let columns = region.columns(&settings.budget)?.len();
        Ok((sizes, vec![rows, columns], method))
    })?;
    Ok((sizes.into_pyarray(py), shape, method))
}

#[pyfunction]
pub fn table(py: Python<'_>, job: Job, region: RegionSpec) -> PyResult<Array<'_, u32>> {
    let table = job.run(py, |settings| bouton::table(&region.build()?, settings))?;
    Ok((table.values.into_pyarray(py), table.shape, table.method))
}

#[pyfunction]
pub fn count(
    py: Python,
    job: Job,
    region: RegionSpec,
    selection: SelectionSpec,
) -> PyResult<(Int, String)> {
    job.run(py, |settings| {
        let count = bouton::count(&region.build()?, &selection.build()?, settings)?;
        Ok((Int(count.total), count.method))
    })
}

#[pyfunction]
pub fn count_by(
    py: Python,
    job: Job,
    region: RegionSpec,
    selection: SelectionSpec,
    by: &str,
    cumulative: bool,
) -> PyResult<(Vec<Int>, String)> {
    job.run(py, |settings| {
        let (region, selection) = (region.build()?, selection.build()?);
        let mut counts = bouton::count_by(&region, &selection, specs::by(by)?, settings)?;
        if cumulative {
            counts = counts.cumulative();
        }
        Ok((counts.terms.into_iter().map(Int).collect(), counts.method))
    })
}
