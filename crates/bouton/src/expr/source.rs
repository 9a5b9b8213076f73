//! The text of an expression, and errors that point into it.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    text: Arc<str>,
    /// Where the expression stands in the text.
    pub(super) bytes: Range<usize>,
    /// What errors call the text.
    noun: &'static str,
}

impl Source {
    pub(super) fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            bytes: 0..text.len(),
            noun: "expression",
        }
    }

    /// The text of a rule, which has expressions in it.
    pub(crate) fn of_rule(text: &str) -> Self {
        Self {
            noun: "rule",
            ..Self::new(text)
        }
    }

    pub(super) fn part(&self, bytes: Range<usize>) -> Self {
        Self {
            bytes,
            ..self.clone()
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The message, then the text around byte `at` with a caret under it.
    pub(crate) fn error(&self, at: usize, message: impl Display) -> Error {
        const AROUND: usize = 60;
        let column = self.text[..at].chars().count();
        let skipped = column.saturating_sub(AROUND);
        let plain = |c: char| if c.is_control() { ' ' } else { c };
        let mut rest = self.text.chars().skip(skipped).map(plain);
        let shown: String = rest.by_ref().take(2 * AROUND).collect();
        let before = if skipped > 0 { "…" } else { "" };
        let after = if rest.next().is_some() { "…" } else { "" };
        let indent = " ".repeat(column - skipped + usize::from(skipped > 0));
        Error::invalid(format!(
            "at column {} of the {}: {message}\n  {before}{shown}{after}\n  {indent}^",
            column + 1,
            self.noun
        ))
    }
}
