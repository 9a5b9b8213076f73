//! The library's output files and locks.

use std::path::PathBuf;

use bouton::file;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::exception;

#[pyclass]
pub struct Replacement(Option<file::Replacement>);

#[pymethods]
impl Replacement {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        // As Python's own open does, the error has the system's number and the user's path.
        let failed = |error: std::io::Error| match error.raw_os_error() {
            Some(number) => PyOSError::new_err((
                number,
                error.kind().to_string(),
                path.clone().into_os_string(),
            )),
            None => error.into(),
        };
        file::Replacement::of(&path).map(Self).map_err(failed)
    }

    /// Where to write, unless the output is written in place.
    fn path(&self) -> Option<PathBuf> {
        self.0.as_ref().map(|replacement| replacement.path().into())
    }

    fn finish(&mut self, py: Python) -> PyResult<()> {
        Ok(py.detach(|| self.0.take().map_or(Ok(()), file::Replacement::finish))?)
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

#[pyclass]
pub struct Lock(Option<file::Lock>);

#[pymethods]
impl Lock {
    #[new]
    fn new(path: PathBuf, what: &str) -> PyResult<Self> {
        Ok(Self(Some(
            file::Lock::take(&path, what).map_err(exception)?,
        )))
    }

    fn close(&mut self) {
        self.0.take();
    }
}
