//! The symmetries of a job. Those that take its matching to itself take blocks to blocks.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::job::Job;
use crate::math::ones;

/// The search gives up on graphs whose vertices are not the bits of a word, and after this many
/// guesses.
const MOST_VERTICES: usize = 64;
const GUESSES: u32 = 4000;

/// A set of symmetries is the bits of a word.
const MOST_FOUND: usize = 64;

/// The image of each vertex and of each edge. An edge that has no weight is its own image.
#[derive(Clone)]
pub(crate) struct Symmetry {
    pub(super) vertices: Vec<usize>,
    pub(crate) edges: Vec<usize>,
}

impl Symmetry {
    pub(super) fn identity(job: &Job) -> Self {
        Self {
            vertices: (0..job.vertices).collect(),
            edges: (0..job.ends.len()).collect(),
        }
    }

    /// The vertex whose image this one is.
    pub(crate) fn origin(&self, vertex: usize) -> usize {
        let origin = self.vertices.iter().position(|&image| image == vertex);
        origin.expect("a symmetry is a permutation")
    }

    /// Gives each edge's weight to its image.
    #[inline]
    pub(crate) fn carry(&self, weights: &[u64], image: &mut [u64]) {
        for (&edge, &weight) in self.edges.iter().zip(weights) {
            image[edge] = weight;
        }
    }
}

/// The first symmetries in the order of their vertices, from the identity on.
pub(super) struct Symmetries(Vec<Symmetry>);

impl Deref for Symmetries {
    type Target = [Symmetry];

    fn deref(&self) -> &[Symmetry] {
        &self.0
    }
}

impl Symmetries {
    /// Marked edges go to marked edges.
    pub(super) fn find(job: &Job, is_marked: impl Fn(usize) -> bool) -> Self {
        if job.vertices > MOST_VERTICES {
            return Self(vec![Symmetry::identity(job)]);
        }
        let mut search = Search::new(job, &is_marked);
        search.extend(&mut Vec::new());
        debug_assert!(search.found[0].vertices.is_sorted());
        Self(search.found)
    }

    /// The group that these generate, if all of it was found.
    pub(super) fn generated(&self, generators: &[usize]) -> Option<u64> {
        let (mut group, mut pending) = (1u64, vec![0]);
        while let Some(member) = pending.pop() {
            for &generator in generators {
                let [first, then] = [member, generator].map(|place| &self.0[place].vertices);
                let product = || first.iter().map(|&vertex| &then[vertex]);
                let place = (self.0)
                    .binary_search_by(|other| other.vertices.iter().cmp(product()))
                    .ok()?;
                pending.extend((group >> place & 1 == 0).then_some(place));
                group |= 1 << place;
            }
        }
        Some(group)
    }

    pub(super) fn members(&self, group: u64) -> Vec<Symmetry> {
        ones(group).map(|place| self.0[place].clone()).collect()
    }
}

struct Search<'a> {
    job: &'a Job,
    /// The edges between two vertices, in an order that symmetries keep.
    between: BTreeMap<[usize; 2], Vec<usize>>,
    /// For two vertices, a number for the edges between them; 0 for none.
    kinds: Vec<Vec<usize>>,
    /// For each vertex, the first with the same kinds around it. A lone vertex is like no other.
    likes: Vec<usize>,
    guesses: u32,
    found: Vec<Symmetry>,
}

impl<'a> Search<'a> {
    fn new(job: &'a Job, is_marked: &dyn Fn(usize) -> bool) -> Self {
        let mut between = BTreeMap::<_, Vec<usize>>::new();
        for (edge, &[u, v]) in job.ends.iter().enumerate() {
            if job.tops[edge] > 0 {
                between.entry([u.min(v), u.max(v)]).or_default().push(edge);
            }
        }
        let label = |&edge: &usize| (job.tops[edge], is_marked(edge));
        let mut kinds = vec![vec![0; job.vertices]; job.vertices];
        let mut numbers = BTreeMap::new();
        for (&[u, v], edges) in &mut between {
            edges.sort_by_key(label);
            let (labels, next) = (Vec::from_iter(edges.iter().map(label)), numbers.len() + 1);
            kinds[u][v] = *numbers.entry(labels).or_insert(next);
            kinds[v][u] = kinds[u][v];
        }
        let mut around = kinds.clone();
        around.iter_mut().for_each(|kinds| kinds.sort_unstable());
        let like = |vertex: usize| {
            let is_lone = around[vertex].last() == Some(&0);
            let first = (0..vertex).find(|&other| !is_lone && around[other] == around[vertex]);
            first.unwrap_or(vertex)
        };
        Self {
            job,
            between,
            likes: (0..job.vertices).map(like).collect(),
            kinds,
            guesses: GUESSES,
            found: Vec::new(),
        }
    }

    /// Finds the symmetries that begin with these images.
    fn extend(&mut self, images: &mut Vec<usize>) {
        let vertex = images.len();
        if vertex == self.job.vertices {
            return self.found.push(self.with_edges(images));
        }
        for image in 0..self.job.vertices {
            if self.guesses == 0 || self.found.len() == MOST_FOUND {
                return;
            }
            if self.likes[image] != self.likes[vertex] || images.contains(&image) {
                continue;
            }
            self.guesses -= 1;
            images.push(image);
            let kinds = images.iter().map(|&other| &self.kinds[image][other]);
            if kinds.eq(&self.kinds[vertex][..=vertex]) {
                self.extend(images);
            }
            images.pop();
        }
    }

    fn with_edges(&self, vertices: &[usize]) -> Symmetry {
        let mut edges: Vec<usize> = (0..self.job.ends.len()).collect();
        for (ends, originals) in &self.between {
            let [u, v] = ends.map(|end| vertices[end]);
            for (&edge, &image) in originals.iter().zip(&self.between[&[u.min(v), u.max(v)]]) {
                edges[edge] = image;
            }
        }
        Symmetry {
            vertices: vertices.to_vec(),
            edges,
        }
    }
}
