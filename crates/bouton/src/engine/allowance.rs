//! Work that may be given up, so that another engine can have its turn.

use crate::error::{Error, Shortfall};

/// Why an engine stopped without an answer.
#[derive(Debug)]
pub(crate) enum Stop {
    /// It took as many steps as it was allowed.
    Allowance,
    Failed(Box<Error>),
}

impl Stop {
    /// Whether it ran out of steps or of memory, so that another engine may still succeed.
    pub(crate) fn is_lack_of_room(&self) -> bool {
        match self {
            Self::Allowance => true,
            Self::Failed(error) => matches!(**error, Error::Unknown(Shortfall::Memory { .. })),
        }
    }

    /// The error to give if no other engine is left, with `reason` for a want of allowance.
    pub(crate) fn into_error(self, reason: &str) -> Error {
        match self {
            Self::Allowance => Error::beyond(reason),
            Self::Failed(error) => *error,
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        stop.into_error(
            "Bouton has no theorem for this, and the weights are too large to search through",
        )
    }
}

/// The result of work that has an allowance.
pub(crate) type Attempt<T> = std::result::Result<T, Stop>;
