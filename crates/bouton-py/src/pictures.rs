//! Pictures of regions and graphs.

use bouton::plot::{self, Show, View};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::job::Job;
use crate::specs::{self, PositionSpec, RegionSpec};

#[pyclass(frozen, module = "bouton._native")]
pub struct Figure(plot::Figure);

#[pymethods]
impl Figure {
    fn title(&self) -> &str {
        self.0.title()
    }

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_png()).map_err(exception)
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.0.to_svg()).map_err(exception)
    }
}

#[pyfunction]
pub fn plot_region(
    py: Python,
    job: Job,
    region: RegionSpec,
    grundy: bool,
    by: Option<&str>,
    slice: Vec<u64>,
) -> PyResult<Figure> {
    job.run(py, |settings| {
        let counts = by.map(specs::by).transpose()?.map(Show::Counts);
        let view = View::default().with_show(counts.or(grundy.then_some(Show::Grundy)));
        plot::region(&region.build()?, &view.with_slice(slice), settings).map(Figure)
    })
}

#[pyfunction]
pub fn plot_graph(py: Python, job: Job, position: PositionSpec, solved: bool) -> PyResult<Figure> {
    job.run(py, |settings| {
        plot::graph(&position.build(&settings.budget)?, solved, settings).map(Figure)
    })
}
