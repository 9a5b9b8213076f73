//! The position that a proof is about, and the search for a kernel in it.

use super::state::State;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::{Component, Graph};
use crate::math::Natural;
use crate::rules::Play;
use crate::theorem::graphs::{Effort, kernel};

/// The position to prove P.
pub(super) struct Goal<'a> {
    /// The edge that the winning move crossed, and the weight that it left.
    pub(super) chosen: Option<(usize, &'a Natural)>,
    pub(super) graph: &'a Graph,
    /// Before the reductions. Weights past 64 bits are held as the largest that fits.
    pub(super) state: State<'a>,
}

impl Goal<'_> {
    fn weight(&self, edge: usize) -> Natural {
        match self.chosen {
            Some((crossed, left)) if crossed == edge => left.clone(),
            _ => self.graph.edges()[edge].weight.clone(),
        }
    }

    /// The token's part of the edges that `state` keeps, with their true weights.
    pub(super) fn component(&self, state: &State) -> Component {
        Component::around(state.adjacency, state.token, |edge| {
            if state.weights[edge] > 0 {
                self.weight(edge)
            } else {
                Natural::ZERO
            }
        })
    }

    pub(super) fn kernel(&self, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let reduced = self.state.clone().reduced();
        find_kernel(&reduced, || self.component(&reduced), Effort::Full, budget)
    }
}

pub(super) fn find_kernel(
    state: &State,
    component: impl Fn() -> Component,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Vec<usize>>> {
    if state.play == Play::Misere {
        return Ok(state.forced_kernel());
    }
    let component = component();
    Ok(kernel::find(&component, effort, budget)?.map(|inside| {
        let mut members: Vec<usize> = (0..inside.len())
            .filter(|&vertex| inside[vertex])
            .map(|vertex| component.vertex_origins[vertex])
            .collect();
        debug_assert!(members.contains(&state.token));
        members.sort_unstable();
        members
    }))
}
