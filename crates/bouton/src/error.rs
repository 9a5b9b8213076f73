//! The ways a call can fail.

use std::time::Duration;

/// The result of any call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong. The text says how, and how to put it right.
    #[error("{0}")]
    Invalid(String),
    /// The question is sound, but the answer is out of reach.
    #[error("unknown: {0}")]
    Unknown(Shortfall),
    /// [`Budget::cancel`](crate::Budget::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What a job lacked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// The time limit passed.
    Time(Duration),
    /// The job does not fit in its memory budget.
    Memory {
        /// A lower estimate of the bytes it needs.
        needed: u128,
        /// The bytes it may have.
        allowed: u64,
    },
    /// No method at hand can answer, whatever the budget.
    Method(String),
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    pub(crate) fn beyond(reason: impl Into<String>) -> Self {
        Self::Unknown(Shortfall::Method(reason.into()))
    }
}

impl Shortfall {
    /// What was lacking, without the remedy.
    pub(crate) fn cause(&self) -> String {
        match self {
            Self::Time(limit) => format!("no answer within {} s", limit.as_secs_f64()),
            // A job that grows as it runs stops just past its budget, and cannot say what it needs.
            Self::Memory { needed, allowed } if *needed <= u128::from(*allowed) / 100 * 101 => {
                format!(
                    "the job needs more than the {} of memory that it may have",
                    byte_size(u128::from(*allowed))
                )
            }
            Self::Memory { needed, allowed } => format!(
                "the job needs at least {} of memory and may have {}",
                byte_size(*needed),
                byte_size(u128::from(*allowed)),
            ),
            Self::Method(reason) => reason.clone(),
        }
    }
}

fn byte_size(bytes: u128) -> String {
    let mut size = bytes as f64;
    if bytes < 1024 {
        return format!("{bytes} bytes");
    }
    for unit in ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"] {
        size /= 1024.0;
        if size < 1024.0 {
            return format!("{size:.1} {unit}");
        }
    }
    format!("{:.1e} bytes", bytes as f64)
}

/// A user's text in quotes for a message: cut short, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::from("'");
    for c in text.chars().take(SHOWN) {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown + "'"
}

/// "1 pile", "3 piles".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Sets a lack of time, memory or method apart from the other errors.
pub(crate) fn within_reach<T>(result: Result<T>) -> Result<std::result::Result<T, Shortfall>> {
    match result {
        Err(Error::Unknown(shortfall)) => Ok(Err(shortfall)),
        other => other.map(Ok),
    }
}
