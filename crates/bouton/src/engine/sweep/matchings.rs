//! Matchings for the bits of a block.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::job::Job;
use super::lanes::MOST_BITS;
use super::symmetry::{Symmetries, Symmetry};

/// The edges from `first` on, and then the heaviest first. A block takes them greedily.
pub(super) fn starting_at(job: &Job, first: Option<usize>) -> Vec<usize> {
    let mut edges: Vec<usize> = (0..job.ends.len()).collect();
    edges.rotate_left(first.unwrap_or(0));
    edges.sort_by_key(|&edge| (Some(edge) != first, Reverse(job.tops[edge])));
    edges
}

/// Matchings that symmetries of the job keep, those first that have most weightings and symmetries.
pub(super) fn symmetric(job: &Job) -> Vec<Vec<usize>> {
    let symmetries = Symmetries::find(job, |_| false);
    let mut found = BTreeMap::new();
    for first in (0..job.ends.len()).filter(|&edge| symmetries.len() > 1 && job.tops[edge] > 0) {
        let edges = starting_at(job, Some(first));
        for symmetry in &symmetries[1..] {
            let (matching, weightings) = kept_by(job, &edges, symmetry);
            let keeps = |other: &&Symmetry| {
                (matching.iter()).all(|&edge| matching.contains(&other.edges[edge]))
            };
            let merit = weightings * symmetries.iter().filter(keeps).count() as u64;
            // Matchings with the same figures are mostly images of each other.
            found
                .entry(Reverse((merit, weightings)))
                .or_insert(matching);
        }
    }
    found.into_values().collect()
}

/// Takes whole cycles of the symmetry greedily from `edges`. Also gives their weightings.
fn kept_by(job: &Job, edges: &[usize], symmetry: &Symmetry) -> (Vec<usize>, u64) {
    let (mut matching, mut covered, mut weightings) = (Vec::new(), 0u64, 1u64);
    for &first in edges.iter().filter(|&&edge| job.tops[edge] > 0) {
        let (before, mut edge) = ((matching.len(), covered, weightings), first);
        loop {
            let [u, v] = job.ends[edge].map(|end| 1 << end);
            weightings = weightings.saturating_mul(job.tops[edge].saturating_add(1));
            if u == v || covered & (u | v) != 0 || weightings > MOST_BITS as u64 {
                matching.truncate(before.0);
                (_, covered, weightings) = before;
                break;
            }
            matching.push(edge);
            (covered, edge) = (covered | u | v, symmetry.edges[edge]);
            if edge == first {
                break;
            }
        }
    }
    (matching, weightings)
}
