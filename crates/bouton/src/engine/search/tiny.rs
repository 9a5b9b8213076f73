//! The search for unit weights on at most 11 vertices, in normal play.
//!
//! So few vertices have so few subsets that all can be tried as kernels at once: one bit for each
//! subset says whether it meets a vertex's neighbours an odd number of times. Positions are
//! looked up whatever their labels, so the graphs of a census share most of their work.

use std::array::from_fn;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{prelude::*, u64x4};

use super::shortcuts::Shortcuts;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::math::{ones, vectorized};

/// Outcomes by key, for every thread. An entry is one word: the key, then a bit that says it is in
/// use, then whether the player to move wins.
pub(crate) struct TinyTable(Vec<AtomicU64>);

impl TinyTable {
    /// Room for most positions on this many vertices, or as many as `most_bytes` hold.
    pub(crate) fn new(vertices: usize, most_bytes: u64) -> Self {
        // Up to 9 vertices, what a larger table saves in searching it loses in cache misses.
        let wanted = if vertices <= 9 {
            3 * vertices + 16
        } else {
            5 * vertices
        };
        let bits = (wanted as u32)
            .saturating_sub(23)
            .min((most_bytes / 8).max(1).ilog2())
            .max(10);
        // A page of zeros that is read before it is written faults twice, so a small table is
        // filled with another unused entry. A large one is left to be touched as it is needed.
        let unused = u64::from(bits <= 22);
        Self(
            (0..1usize << bits)
                .map(|_| AtomicU64::new(unused))
                .collect(),
        )
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        let mixed = (key ^ key >> 23).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        &self.0[(mixed >> (64 - self.0.len().ilog2())) as usize]
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Option<bool> {
        let entry = self.slot(key).load(Relaxed);
        (entry >> 1 == key << 1 | 1).then_some(entry & 1 == 1)
    }

    /// Without a branch, so that several entries are fetched at once.
    #[inline(always)]
    fn is_lost(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key << 2 | 2
    }

    #[inline(always)]
    fn put(&self, key: u64, wins: bool) {
        self.slot(key)
            .store(key << 2 | 2 | u64::from(wins), Relaxed);
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    neighbours: [u16; 16],
}

impl State {
    #[inline(always)]
    fn around(&self, vertex: usize) -> u64 {
        self.neighbours[vertex % 16].into()
    }

    #[inline(always)]
    fn toggle(&mut self, u: usize, v: usize) {
        self.neighbours[u % 16] ^= 1 << (v % 16);
        self.neighbours[v % 16] ^= 1 << (u % 16);
    }

    /// Deletes the neighbours of leaves, starting from the `suspects`; false if the token's
    /// vertex is one, and so wins.
    #[inline(always)]
    fn prune(&mut self, token: usize, mut suspects: u64) -> bool {
        while let Some(leaf) = ones(suspects & !(1 << token)).next() {
            suspects ^= 1 << leaf;
            if self.around(leaf).is_power_of_two() {
                let winning = self.around(leaf).trailing_zeros() as usize;
                if winning == token {
                    return false;
                }
                suspects |= self.around(winning);
                ones(self.around(winning)).for_each(|other| self.toggle(winning, other));
            }
        }
        true
    }

    /// The set of edges once the vertices are renumbered by their structure, the token's first.
    /// Equal keys are the same position, and most relabellings of a position have the same key.
    #[inline(always)]
    fn key<const VERTICES: usize>(&self, token: usize) -> u64 {
        let is_token: [u16; 16] = each_vertex(
            #[inline(always)]
            |vertex| {
                if vertex as u16 == token as u16 {
                    u16::MAX
                } else {
                    0
                }
            },
        );
        let mut colours = is_token.map(|mask| 0x9E37 ^ mask & 0x5BD1);
        for _ in 0..3 {
            let around = self.sums::<VERTICES>(colours);
            colours = each_vertex(
                #[inline(always)]
                |vertex| {
                    let mixed = (around[vertex] ^ colours[vertex] >> 3).wrapping_mul(0x6F4B);
                    (mixed ^ mixed >> 7).wrapping_mul(0x2C1B)
                },
            );
        }
        let order: [u16; 16] = each_vertex(
            #[inline(always)]
            |vertex| {
                let colour = if self.neighbours[vertex] == 0 {
                    0xFFF0
                } else {
                    (colours[vertex] >> 1 & 0x7FF0) + 16
                };
                (colour | vertex as u16) & !is_token[vertex]
            },
        );
        let mut bits = [1u16; 16];
        for &other in &order[..VERTICES] {
            bits = each_vertex(
                #[inline(always)]
                |vertex| {
                    bits[vertex].wrapping_add(if other < order[vertex] {
                        bits[vertex]
                    } else {
                        0
                    })
                },
            );
        }
        let renumbered = self.sums::<VERTICES>(bits);
        (0..VERTICES).fold(0, |key, vertex| {
            let place = bits[vertex].trailing_zeros();
            key | u64::from(renumbered[vertex] & (bits[vertex] - 1))
                << ((place * place - place) / 2)
        })
    }

    /// For each vertex, the sum of its neighbours' values.
    #[inline(always)]
    fn sums<const VERTICES: usize>(&self, values: [u16; 16]) -> [u16; 16] {
        let mut sums = [0u16; 16];
        for (from, &value) in values[..VERTICES].iter().enumerate() {
            for (sum, neighbours) in sums.iter_mut().zip(self.neighbours) {
                *sum = sum.wrapping_add(if neighbours & 1 << from == 0 {
                    0
                } else {
                    value
                });
            }
        }
        sums
    }
}

/// Like `from_fn`, but sure to be compiled with the caller's instructions.
#[inline(always)]
fn each_vertex(value: impl Fn(usize) -> u16) -> [u16; 16] {
    let mut values = [0; 16];
    for (vertex, slot) in values.iter_mut().enumerate() {
        *slot = value(vertex);
    }
    values
}

pub(crate) struct Tiny<'a> {
    vertices: usize,
    /// For each set of vertices, the subsets that meet it an odd number of times.
    odd: Vec<[u64; 4]>,
    table: &'a TinyTable,
    meter: Meter<'a>,
    shortcuts: Shortcuts,
}

impl<'a> Tiny<'a> {
    pub(crate) const MAX_VERTICES: usize = 11;

    pub(crate) fn new(vertices: usize, table: &'a TinyTable, budget: &'a Budget) -> Self {
        let subsets = 1usize << vertices.max(8);
        let meets_oddly = |set: usize, subset: usize| u64::from((set & subset).count_ones() % 2);
        let low: Vec<u64> = (0..64)
            .map(|set| (0..64).fold(0, |word, subset| word | meets_oddly(set, subset) << subset))
            .collect();
        let word =
            |set: usize, word: usize| low[set % 64] ^ meets_oddly(set / 64, word).wrapping_neg();
        let quads = (0..subsets).flat_map(|set| (0..subsets / 256).map(move |quad| (set, quad)));
        let odd = quads
            .map(|(set, quad)| from_fn(|place| word(set, 4 * quad + place)))
            .collect();
        Self {
            vertices,
            odd,
            table,
            meter: budget.meter(),
            shortcuts: Shortcuts::of(budget),
        }
    }

    /// The set of vertices from which the simple graph with these edges is P.
    pub(crate) fn p_starts(&mut self, edges: &[[usize; 2]]) -> Result<u64> {
        let mut graph = State::default();
        edges.iter().for_each(|&[u, v]| graph.toggle(u, v));
        vectorized!(self.shortcuts.level, simd => match self.vertices {
            ..=8 => self.each_start::<_, 8, 1>(simd, graph),
            9 => self.each_start::<_, 9, 2>(simd, graph),
            10 => self.each_start::<_, 10, 4>(simd, graph),
            _ => self.each_start::<_, 11, 8>(simd, graph),
        })
    }

    #[inline(always)]
    fn each_start<S: Simd, const VERTICES: usize, const QUADS: usize>(
        &mut self,
        simd: S,
        graph: State,
    ) -> Result<u64> {
        let mut p_starts = 0;
        for start in 0..self.vertices {
            let mut state = graph;
            let wins = !state.prune(start, ((1 << VERTICES) - 1) & self.shortcuts.prunable)
                || match self.by_kernel::<S, VERTICES, QUADS>(simd, &state, start) {
                    Some(wins) => wins,
                    None => self.search::<S, VERTICES, QUADS>(
                        simd,
                        &state,
                        start,
                        state.key::<VERTICES>(start),
                    )?,
                };
            p_starts |= u64::from(!wins) << start;
            self.meter.tick(1)?;
        }
        Ok(p_starts)
    }

    /// Whether the player to move wins, if a kernel holds the token or is one move away.
    #[inline(always)]
    fn by_kernel<S: Simd, const VERTICES: usize, const QUADS: usize>(
        &self,
        simd: S,
        state: &State,
        token: usize,
    ) -> Option<bool> {
        if !self.shortcuts.seeks_kernels {
            return None;
        }
        let odd = &self.odd.as_chunks::<QUADS>().0[..1 << VERTICES];
        let odd = |set: u64| &odd[set as usize % (1 << VERTICES)];
        let (holds_token, beside_token) = (odd(1 << token), odd(state.around(token)));
        let mut subsets = [u64x4::splat(simd, 0); QUADS];
        for quad in 0..QUADS {
            subsets[quad] = u64x4::load_array_ref(simd, &holds_token[quad])
                ^ u64x4::load_array_ref(simd, &beside_token[quad]);
        }
        // The token's vertex is exempt, and a vertex with no edge is kept out.
        let mut sets = state.neighbours;
        (0..16).for_each(|vertex| sets[vertex] |= u16::from(sets[vertex] == 0) << vertex);
        sets[token % 16] = 0;
        for &set in &sets[..VERTICES] {
            for (subsets, odd) in subsets.iter_mut().zip(odd(set.into())) {
                *subsets &= !u64x4::load_array_ref(simd, odd);
            }
        }
        let (mut words, mut used) = ([[0; 4]; QUADS], 0);
        for quad in 0..QUADS {
            used |= (subsets[quad].simd_eq(u64x4::splat(simd, 0)).to_bitmask() ^ 15) << (4 * quad);
            subsets[quad].store_array(&mut words[quad]);
        }
        for word in ones(used) {
            for subset in
                ones(words.as_flattened()[word % (4 * QUADS)]).map(|bit| (64 * word + bit) as u16)
            {
                let inside = |vertex: usize| {
                    if subset >> vertex & 1 == 1 {
                        state.neighbours[vertex] & subset
                    } else {
                        0
                    }
                };
                if (0..16).fold(0, |edges, vertex| edges | inside(vertex)) == 0 {
                    return Some(subset >> token & 1 == 0);
                }
            }
        }
        None
    }

    /// Whether the player to move wins a pruned position that no kernel settles.
    fn search<S: Simd, const VERTICES: usize, const QUADS: usize>(
        &mut self,
        simd: S,
        state: &State,
        token: usize,
        key: u64,
    ) -> Result<bool> {
        simd.vectorize(
            #[inline(always)]
            || {
                if let Some(wins) = self.table.get(key) {
                    return Ok(wins);
                }
                self.meter.tick(1)?;
                let (mut open, mut children, mut wins) =
                    (0u64, [State::default(); VERTICES], false);
                for to in ones(state.around(token)) {
                    let mut child = *state;
                    child.toggle(token, to);
                    if child.prune(to, 1 << token & self.shortcuts.prunable) {
                        let outcome = self.by_kernel::<S, VERTICES, QUADS>(simd, &child, to);
                        children[to % VERTICES] = child;
                        open |= u64::from(outcome.is_none()) << to;
                        wins = outcome == Some(false);
                    }
                    if wins {
                        open = 0;
                        break;
                    }
                }
                let mut keys = [0; 16];
                for to in ones(open) {
                    keys[to % 16] = children[to % VERTICES].key::<VERTICES>(to);
                }
                for to in ones(open) {
                    wins |= self.table.is_lost(keys[to % 16]);
                }
                let orders_moves = u32::from(self.shortcuts.orders_moves);
                let rank = |&to: &usize| {
                    let replies = children[to % VERTICES].around(to).count_ones();
                    (4 * replies + keys[to % 16].count_ones()) * orders_moves
                };
                while !wins && let Some(to) = ones(open).min_by_key(rank) {
                    open ^= 1 << to;
                    wins = !self.search::<S, VERTICES, QUADS>(
                        simd,
                        &children[to % VERTICES],
                        to,
                        keys[to % 16],
                    )?;
                }
                self.table.put(key, wins);
                Ok(wins)
            },
        )
    }
}
