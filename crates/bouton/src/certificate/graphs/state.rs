//! A position on a graph as the checker sees it, with the reductions that the format defines.

use std::fmt;

use crate::certificate::writer::joined;
use crate::graph::Adjacency;
use crate::rules::Play;

/// An edge with its far end.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link {
    pub(super) edge: usize,
    pub(super) to: usize,
}

/// An edge, and the weight that is left on it.
pub(super) type Step = (Link, u64);

#[derive(Clone)]
pub(super) struct State<'a> {
    pub(super) adjacency: &'a Adjacency,
    pub(super) play: Play,
    pub(super) token: usize,
    pub(super) weights: Vec<u64>,
    /// In misère play, where a losing move was deleted, so that having no other move loses.
    pub(super) doomed: Vec<bool>,
}

impl State<'_> {
    pub(super) fn links(&self, vertex: usize) -> impl Iterator<Item = Link> {
        self.adjacency
            .at(vertex)
            .iter()
            .map(|link| Link {
                edge: link.edge(),
                to: link.to(),
            })
            .filter(|link| self.weights[link.edge] > 0)
    }

    pub(super) fn is_doomed(&self, vertex: usize) -> bool {
        self.play == Play::Normal || self.doomed[vertex]
    }

    pub(super) fn count_moves(&self) -> u128 {
        self.links(self.token)
            .map(|link| u128::from(self.weights[link.edge]))
            .sum()
    }

    /// In the order that replies are listed in.
    pub(super) fn moves(&self) -> impl Iterator<Item = Step> {
        self.links(self.token)
            .flat_map(|link| (0..self.weights[link.edge]).map(move |left| (link, left)))
    }

    pub(super) fn after(&self, (link, left): Step) -> Self {
        let mut next = self.clone();
        (next.token, next.weights[link.edge]) = (link.to, left);
        next
    }

    /// Without the vertices that leaves show to be losing, and what the token then cannot reach.
    pub(super) fn reduced(mut self) -> Self {
        let adjacency = self.adjacency;
        let mut degrees: Vec<usize> = (0..adjacency.vertices())
            .map(|vertex| self.links(vertex).count())
            .collect();
        let mut leaves: Vec<usize> = (0..degrees.len())
            .filter(|&vertex| degrees[vertex] == 1)
            .collect();
        while let Some(leaf) = leaves.pop() {
            let losing = match self.links(leaf).next().filter(|_| leaf != self.token) {
                Some(link) if self.is_doomed(leaf) && link.to != self.token => link.to,
                Some(link) if !self.is_doomed(leaf) && self.weights[link.edge] == 1 => leaf,
                _ => continue,
            };
            for (edge, to) in adjacency
                .at(losing)
                .iter()
                .map(|link| (link.edge(), link.to()))
            {
                if std::mem::take(&mut self.weights[edge]) > 0 {
                    self.doomed[to] = self.play == Play::Misere;
                    degrees[to] -= 1;
                    leaves.extend((degrees[to] == 1).then_some(to));
                }
            }
        }
        let sides = self.sides();
        for vertex in (0..sides.len()).filter(|&vertex| sides[vertex].is_none()) {
            self.doomed[vertex] = false;
            adjacency
                .at(vertex)
                .iter()
                .for_each(|link| self.weights[link.edge()] = 0);
        }
        self
    }

    /// For each vertex that the token reaches, whether some way there has an even length.
    fn sides(&self) -> Vec<Option<bool>> {
        let mut sides = vec![None; self.adjacency.vertices()];
        let mut frontier = vec![(self.token, true)];
        while let Some((vertex, is_even)) = frontier.pop() {
            if sides[vertex].is_none() {
                sides[vertex] = Some(is_even);
                frontier.extend(
                    self.links(vertex)
                        .filter(|link| sides[link.to].is_none())
                        .map(|link| (link.to, !is_even)),
                );
            }
        }
        sides
    }

    /// In misère play, the token's side of a bipartite graph, if the first player cannot win by
    /// being stuck there and the second wins by being stuck anywhere else.
    pub(super) fn forced_kernel(&self) -> Option<Vec<usize>> {
        let sides = self.sides();
        let is_safe = |vertex: usize| {
            let is_unit = self.links(vertex).all(|link| self.weights[link.edge] == 1);
            let has_spare =
                is_unit && (self.links(vertex).count() % 2 == 1) == (vertex == self.token);
            self.links(vertex)
                .all(|link| sides[link.to] != sides[vertex])
                && sides[vertex].is_none_or(|is_near| {
                    if is_near {
                        self.doomed[vertex] || has_spare
                    } else {
                        !self.doomed[vertex]
                    }
                })
        };
        (0..sides.len()).all(is_safe).then(|| {
            (0..sides.len())
                .filter(|&vertex| sides[vertex] == Some(true))
                .collect()
        })
    }

    fn doomed_vertices(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.doomed.len()).filter(|&vertex| self.doomed[vertex])
    }

    /// Its numbers in seven bits to the byte.
    pub(super) fn key(&self) -> Box<[u8]> {
        let mut key = Vec::with_capacity(self.weights.len() + 1);
        let vertices = [self.token]
            .into_iter()
            .chain(self.doomed_vertices())
            .map(|vertex| vertex as u64);
        for mut number in self.weights.iter().copied().chain(vertices) {
            while number >= 128 {
                key.push(number as u8 | 128);
                number >>= 7;
            }
            key.push(number as u8);
        }
        key.into()
    }
}

impl fmt::Display for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} |", self.token, joined(&self.weights, " "))?;
        self.doomed_vertices()
            .try_for_each(|vertex| write!(f, " {vertex}"))
    }
}
