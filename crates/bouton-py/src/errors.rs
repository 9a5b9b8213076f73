//! The library's errors as the package's exceptions.

use bouton::Error;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, import_exception};

import_exception!(bouton.errors, InputError);
import_exception!(bouton.errors, UnknownError);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Io(error) => error.into(),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        Error::Unknown(shortfall) => UnknownError::new_err(with_keywords(&shortfall.to_string())),
        other => InputError::new_err(with_keywords(&other.to_string())),
    }
}

/// The library's advice names flags such as `--max-sum`, which here are keywords.
pub fn with_keywords(text: &str) -> String {
    const FLAGS: &str = "by engine format grundy max max-sum max-weight memory misere parallel \
        piles slice sorted start threads timeout undirected value weight-key weights where";
    let mut pieces = text.split(" --");
    let mut reworded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-');
        let (flag, rest) = piece.split_at(end.unwrap_or(piece.len()));
        reworded += &match FLAGS.split(' ').any(|known| known == flag) {
            true => format!(" `{}`{rest}", flag.replace('-', "_")),
            false => format!(" --{piece}"),
        };
    }
    reworded
}
