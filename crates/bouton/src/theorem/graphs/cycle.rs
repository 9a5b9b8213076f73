//! Cycles.

use super::{Choice, Settled};
use crate::graph::Component;

pub(super) fn settle(cycle: &Component) -> Settled {
    if cycle.edges.len() % 2 == 1 {
        return Settled::by(
            "odd-cycle rule: cutting an edge leaves a path of even length",
            Some(Choice::cut(0)),
        );
    }
    let least = cycle
        .edges
        .iter()
        .map(|edge| &edge.weight)
        .min()
        .cloned()
        .unwrap_or_default();
    let heavier_run = |mut edge: usize| {
        let (mut vertex, mut length) = (0, 0);
        while cycle.edges[edge].weight > least {
            vertex = cycle.edges[edge].across(vertex).unwrap_or(vertex);
            edge ^= cycle
                .adjacency
                .at(vertex)
                .iter()
                .fold(0, |both, link| both ^ link.edge());
            length += 1;
        }
        length
    };
    let winning = (0..2)
        .find(|&edge| heavier_run(edge) % 2 == 1)
        .map(|edge| Choice {
            edge,
            left: least.clone(),
        });
    Settled::by(
        "even-cycle rule: subtract the least weight from every edge, then use the path rule",
        winning,
    )
}
