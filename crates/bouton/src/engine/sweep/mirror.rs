//! A symmetry of order two that keeps every edge of the matching, and so every bit of a block.
//!
//! It swaps the two slowest edges. The sweep then leaves out the weightings in which the slower
//! of them is the lighter, since they are mirror images of the others.

use std::collections::BTreeMap;

use super::job::Job;
use super::lanes::Lanes;

/// The search for a mirror gives up on larger graphs, and after this many guesses.
const MOST_VERTICES: usize = 64;
const GUESSES: u32 = 2000;

/// The image of each vertex and of each edge.
pub(super) struct Mirror {
    pub(super) vertices: Vec<usize>,
    pub(super) edges: Vec<usize>,
}

impl Mirror {
    pub(super) fn find(job: &Job, lanes: &Lanes) -> Option<Self> {
        if job.vertices > MOST_VERTICES {
            return None;
        }
        let mut search = Search {
            job,
            between: BTreeMap::new(),
            partners: vec![None; job.vertices],
            image: vec![None; job.vertices],
            guesses: GUESSES,
        };
        for (edge, &[u, v]) in job.ends.iter().enumerate() {
            search
                .between
                .entry([u.min(v), u.max(v)])
                .or_default()
                .push(edge);
            if lanes.holds(edge) {
                (search.partners[u], search.partners[v]) = (Some(v), Some(u));
            }
        }
        for edges in search.between.values_mut() {
            edges.sort_by_key(|&edge| job.tops[edge]);
        }
        search.complete()
    }
}

struct Search<'a> {
    job: &'a Job,
    /// The edges between two vertices, lightest first.
    between: BTreeMap<[usize; 2], Vec<usize>>,
    /// The other end of each vertex's edge in the matching.
    partners: Vec<Option<usize>>,
    image: Vec<Option<usize>>,
    guesses: u32,
}

impl Search<'_> {
    /// The image of each edge whose ends have one, unless some such edge can have none.
    fn edge_images(&self) -> Option<Vec<usize>> {
        let mut images: Vec<usize> = (0..self.job.ends.len()).collect();
        for (ends, edges) in &self.between {
            let [Some(u), Some(v)] = ends.map(|end| self.image[end]) else {
                continue;
            };
            let others = self.between.get(&[u.min(v), u.max(v)])?;
            let top = |&edge: &usize| self.job.tops[edge];
            if !edges.iter().map(top).eq(others.iter().map(top)) {
                return None;
            }
            edges
                .iter()
                .zip(others)
                .for_each(|(&edge, &other)| images[edge] = other);
        }
        Some(images)
    }

    fn complete(&mut self) -> Option<Mirror> {
        self.guesses = self.guesses.checked_sub(1)?;
        let edges = self.edge_images()?;
        let Some(vertex) = self.image.iter().position(Option::is_none) else {
            let moves_an_edge = edges.iter().enumerate().any(|(edge, &image)| edge != image);
            let vertices = self.image.iter().flatten().copied().collect();
            return moves_an_edge.then_some(Mirror { vertices, edges });
        };
        let partner = self.partners[vertex];
        (vertex..self.image.len()).rev().find_map(|other| {
            let may_swap =
                partner.map_or(self.partners[other].is_none(), |partner| other == partner);
            if self.image[other].is_some() || !may_swap && other != vertex {
                return None;
            }
            (self.image[vertex], self.image[other]) = (Some(other), Some(vertex));
            let mirror = self.complete();
            (self.image[vertex], self.image[other]) = (None, None);
            mirror
        })
    }
}
