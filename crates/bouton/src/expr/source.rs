//! The text of an expression, and errors that point into it.

use std::fmt::Display;
use std::sync::Arc;

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source(Arc<str>);

impl Source {
    pub(super) fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    /// The message, then the text around byte `at` with a caret under it.
    pub(super) fn error(&self, at: usize, message: impl Display) -> Error {
        const AROUND: usize = 60;
        let column = self.0[..at].chars().count();
        let skipped = column.saturating_sub(AROUND);
        let plain = |c: char| if c.is_control() { ' ' } else { c };
        let mut rest = self.0.chars().skip(skipped).map(plain);
        let shown: String = rest.by_ref().take(2 * AROUND).collect();
        let before = if skipped > 0 { "…" } else { "" };
        let after = if rest.next().is_some() { "…" } else { "" };
        let indent = " ".repeat(column - skipped + usize::from(skipped > 0));
        Error::invalid(format!(
            "at column {} of the expression: {message}\n  {before}{shown}{after}\n  {indent}^",
            column + 1
        ))
    }
}
