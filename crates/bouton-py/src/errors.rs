//! The library's faults as the package's exceptions.

use bouton::{Error, Fault, Mention};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, import_exception};

import_exception!(bouton.errors, InputError);
import_exception!(bouton.errors, UnknownError);

/// An exception that a user's function raised travels inside [`Error::Io`], and comes out as it was.
pub fn exception(fault: impl Into<Fault>) -> PyErr {
    let fault = fault.into();
    let message = fault.spelled(as_keyword);
    match fault.into() {
        Error::Io(error) => error.into(),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        Error::Unknown(_) => UnknownError::new_err(message),
        _ => InputError::new_err(message),
    }
}

pub fn as_keyword(Mention { field, value, .. }: &Mention) -> String {
    let key = field.key();
    match value {
        None => format!("`{key}`"),
        Some(number) if number.parse::<u64>().is_ok() => format!("{key}={number}"),
        Some(word) => format!("{key}={word:?}"),
    }
}
