//! Depth-first search for Nim on graphs, with exact tables and theorems as cut-offs.
//!
//! Every question has the form "is the Grundy value g?", which asks whether the position is P
//! beside a Nim heap of g. That search stops at the first refutation, where a mex would need the
//! value of every option.

mod compact;
mod large;
mod order;
mod packing;
mod shortcuts;
mod small_kernel;
mod small_theorems;
mod table;
mod team;
mod tiny;

pub(crate) use compact::Compact;
use large::Large;
pub(crate) use tiny::{Tiny, TinyTable};

use crate::budget::Budget;
use crate::engine::allowance::Attempt;
use crate::error::Result;
use crate::graph::Component;
use crate::rules::Play;
use crate::theorem::graphs::Choice;

pub(crate) const METHOD: &str = "search with an exact table, cut off by kernels and theorems";

/// Answers questions about the positions that can arise on one component.
pub(crate) struct Search<'a> {
    graph: &'a Component,
    weights: Vec<u64>,
    compact: Option<Compact<'a>>,
    large: Large<'a>,
}

impl<'a> Search<'a> {
    /// `weights` are those of `graph`. The search gives up after trying `allowance` moves.
    pub(crate) fn new(
        graph: &'a Component,
        weights: Vec<u64>,
        play: Play,
        allowance: u64,
        budget: &'a Budget,
    ) -> Result<Self> {
        budget.admit(Large::least_footprint(graph))?;
        let compact = Compact::fit(graph, play, allowance, budget)?;
        Ok(Self {
            graph,
            weights,
            compact,
            large: Large::new(graph, play, allowance, budget),
        })
    }

    /// About how many bytes it holds between two questions.
    pub(crate) fn footprint(&self) -> u128 {
        self.large.footprint() + self.compact.as_ref().map_or(0, Compact::footprint)
    }

    /// Lets it try this many moves from now on. It keeps what it has found.
    pub(crate) fn allow(&mut self, moves: u64) {
        self.large.allowance = moves;
        if let Some(compact) = &mut self.compact {
            compact.allowance = moves;
        }
    }

    /// Whether the position with these weights, none above the component's, has this value.
    pub(crate) fn has_value(&mut self, weights: &[u64], token: usize, value: u64) -> Attempt<bool> {
        match (&mut self.compact, u8::try_from(value)) {
            (Some(compact), Ok(value)) => compact.has_value(weights, token, value),
            _ => self.large.has_value(weights, token, value),
        }
    }

    /// Whether the component has this value, before any move or after one.
    pub(crate) fn has_value_after(&mut self, choice: Option<&Choice>, value: u64) -> Attempt<bool> {
        let mut weights = self.weights.clone();
        let token = choice.map_or(0, |choice| {
            weights[choice.edge] = u64::try_from(&choice.left).unwrap_or_default();
            self.graph.edges[choice.edge].ends[1]
        });
        self.has_value(&weights, token, value)
    }

    /// On a small graph, the set of vertices of a kernel that holds the token once the leaves are
    /// pruned, if one is found at once.
    pub(crate) fn kernel(&mut self, weights: &[u64], token: usize) -> Option<u64> {
        self.compact.as_mut()?.kernel(weights, token)
    }

    /// The first winning move that the search meets from the position with these weights.
    pub(crate) fn winning_move(
        &mut self,
        weights: &[u64],
        token: usize,
    ) -> Attempt<Option<Choice>> {
        let found = match &mut self.compact {
            Some(compact) => compact.winning_move(weights, token)?,
            None => self.large.winning_move(weights, token)?,
        };
        Ok(found.map(|(edge, left)| Choice {
            edge,
            left: left.into(),
        }))
    }
}
