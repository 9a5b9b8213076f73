//! One numbering for all the relabellings of a simple graph on at most 11 vertices.
//!
//! Shards on disk hold these keys. With another numbering a stored level would have gaps.

use std::array::from_fn;

use crate::math::ones;

/// The pairs of so many vertices are 55 bits.
pub(super) const MAX_VERTICES: usize = 11;

/// A number for each vertex, padded to fill vector registers.
type Lanes = [i16; 16];

#[derive(Clone, Copy)]
pub(super) struct SmallGraph {
    vertices: usize,
    neighbours: Lanes,
}

/// A graph under a numbering of its vertices.
pub(super) struct Numbered {
    /// The set of edges, in the order of graph6.
    pub(super) key: u64,
    places: Lanes,
}

impl Numbered {
    /// The bit that stands for a vertex in a set of the renumbered graph.
    pub(super) fn bit(&self, vertex: usize) -> u16 {
        1 << self.places[vertex]
    }
}

impl SmallGraph {
    /// `None` if the graph is too large, or has a loop or parallel edges.
    pub(super) fn new(vertices: usize, edges: &[[usize; 2]]) -> Option<Self> {
        let empty = (vertices <= MAX_VERTICES).then_some(Self {
            vertices,
            neighbours: [0; 16],
        })?;
        edges.iter().try_fold(empty, |graph, &[u, v]| {
            (u != v && graph.around(u) >> v & 1 == 0).then(|| graph.toggled(u, v))
        })
    }

    pub(super) fn around(&self, vertex: usize) -> u64 {
        self.neighbours[vertex] as u64
    }

    pub(super) fn toggled(mut self, u: usize, v: usize) -> Self {
        self.neighbours[u] ^= 1 << v;
        self.neighbours[v] ^= 1 << u;
        self
    }

    pub(super) fn is_connected(&self) -> bool {
        let (mut reached, mut visited) = (1, 0);
        while let Some(vertex) = ones(reached & !visited).next() {
            visited |= 1 << vertex;
            reached |= self.around(vertex);
        }
        reached.count_ones() as usize == self.vertices
    }

    /// The numbering whose key is the same for every isomorphic graph.
    pub(super) fn canonical(&self) -> Numbered {
        // The lanes beyond the graph keep their own places.
        let is_padding = |lane: usize| i16::from(lane >= self.vertices);
        self.least_below(from_fn(|lane| {
            is_padding(lane) * lane.min(MAX_VERTICES) as i16
        }))
    }

    /// The least numbering that refines these places. Vertices that are not yet told apart share
    /// the first place of their class.
    fn least_below(&self, mut places: Lanes) -> Numbered {
        // Each pair that is told apart adds one to the sum of the places.
        const ALL_APART: i16 = (MAX_VERTICES * (MAX_VERTICES - 1) / 2) as i16;
        let pairs_apart = |places: &Lanes| places[..MAX_VERTICES].iter().sum::<i16>();
        let mut apart = pairs_apart(&places);
        while apart < ALL_APART {
            places = self.refined(&places);
            if std::mem::replace(&mut apart, pairs_apart(&places)) == apart {
                return self.least_branch(&places);
            }
        }
        let rows = self.sums(&places.map(|place| 1 << place));
        let key = (0..MAX_VERTICES).fold(0, |key, vertex| {
            let place = places[vertex];
            key | ((rows[vertex] & ((1 << place) - 1)) as u64) << (place * (place - 1) / 2)
        });
        Numbered { key, places }
    }

    /// Puts each vertex of the first class with several before the others of it.
    fn least_branch(&self, places: &Lanes) -> Numbered {
        let used = (places[..MAX_VERTICES].iter()).fold(0u16, |used, place| used | 1 << place);
        let shared = used.trailing_ones() as i16 - 1;
        let class = (0..MAX_VERTICES).filter(|&vertex| places[vertex] == shared);
        // Swapping twins changes nothing, so one of them stands for all.
        let are_twins = |u, v| (self.around(u) ^ self.around(v)) & !(1 << u | 1 << v) == 0;
        (class.clone())
            .filter(|&v| !(class.clone()).any(|u| u < v && are_twins(u, v)))
            .map(|first| {
                self.least_below(from_fn(|vertex| {
                    places[vertex] + i16::from(places[vertex] == shared && vertex != first)
                }))
            })
            .min_by_key(|numbered| numbered.key)
            .expect("a class has a first vertex")
    }

    /// Splits each class by a hash of the neighbours' places. A collision only splits less.
    fn refined(&self, places: &Lanes) -> Lanes {
        let hashes = self.sums(&places.map(|place| {
            let mixed = (place + 1).wrapping_mul(0x6F4B);
            (mixed ^ mixed >> 7).wrapping_mul(0x2C1B)
        }));
        let colours: Lanes = from_fn(|vertex| places[vertex] << 11 | hashes[vertex] >> 5 & 0x7FF);
        let mut refined = [0i16; 16];
        for &other in &colours[..MAX_VERTICES] {
            for (place, colour) in refined.iter_mut().zip(colours) {
                *place += i16::from(other < colour);
            }
        }
        refined
    }

    /// For each vertex, the sum of its neighbours' values.
    fn sums(&self, values: &Lanes) -> Lanes {
        let mut sums = [0i16; 16];
        for (from, &value) in values[..MAX_VERTICES].iter().enumerate() {
            for (sum, neighbours) in sums.iter_mut().zip(self.neighbours) {
                *sum = sum.wrapping_add(value & -(neighbours >> from & 1));
            }
        }
        sums
    }
}
