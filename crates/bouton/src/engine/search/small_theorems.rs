//! The theorems that are worth trying on a packed position.

use super::packing::{Field, Packing};
use super::small_kernel::Structure;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::{Adjacency, Component};
use crate::math::ones;
use crate::rules::{Outcome, Play};
use crate::theorem::graphs::{Effort, settle};

/// Below this much weight to spare, searching is quicker than the theorems for weights.
const WORTH_A_THEOREM: u32 = 14;

/// The rules for cycles and for minimum cuts, where the far side has only degree 2.
#[inline(always)]
pub(super) fn by_theorem(
    packing: &Packing,
    structure: &Structure,
    position: u128,
    token: usize,
    component: u64,
    budget: &Budget,
) -> Result<Option<Outcome>> {
    let live = packing.live(position);
    let has_two_edges = |vertex: usize| (live & packing.around[vertex]).count_ones() == 2;
    if packing.play == Play::Misere || !ones(structure.neighbours[token]).all(has_two_edges) {
        return Ok(None);
    }
    let total: u32 = ones(component)
        .map(|vertex| u32::from(structure.load[vertex]))
        .sum();
    let branching = ones(component)
        .filter(|&vertex| !has_two_edges(vertex))
        .fold(0, |set, vertex| set | 1 << vertex);
    if total / 2 < live.count_ones() + WORTH_A_THEOREM
        || ones(branching).any(|vertex| structure.neighbours[vertex] & branching != 0)
    {
        return Ok(None);
    }
    let fields: Vec<Field> = packing.fields(live).collect();
    let adjacency = Adjacency::new(
        packing.vertices,
        fields.iter().map(|field| field.ends()).enumerate(),
    );
    let graph = Component::around(&adjacency, token, |edge| {
        fields[edge].weight(position).into()
    });
    if !graph.is_cycle() && !graph.is_bipartite() {
        return Ok(None);
    }
    Ok(settle(&graph, Play::Normal, Effort::Cutoff, budget)?.map(|settled| settled.outcome))
}
