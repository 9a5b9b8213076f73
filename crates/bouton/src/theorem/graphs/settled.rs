//! What a theorem says of a position.

use crate::math::Natural;
use crate::rules::Outcome;

/// A move: an edge at the token, and the weight that is left on it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice {
    pub(crate) edge: usize,
    pub(crate) left: Natural,
}

impl Choice {
    pub(crate) fn cut(edge: usize) -> Self {
        Self {
            edge,
            left: Natural::ZERO,
        }
    }
}

pub(crate) struct Settled {
    pub(crate) outcome: Outcome,
    pub(crate) winning: Option<Choice>,
    pub(crate) method: &'static str,
}

impl Settled {
    pub(crate) fn by(method: &'static str, winning: Option<Choice>) -> Self {
        Self {
            outcome: Outcome::p_if(winning.is_none()),
            winning,
            method,
        }
    }
}

/// How many cases the search for a kernel may try on a graph that is not bipartite.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Cutoff = 16,
    Full = 4096,
}
