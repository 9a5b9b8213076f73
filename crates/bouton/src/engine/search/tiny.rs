//! The search for unit weights on at most 11 vertices, in normal play.
//!
//! So few vertices have so few subsets that all can be tried as kernels at once: one bit for each
//! subset says whether it meets a vertex's neighbours an odd number of times.

use fearless_simd::{Level, prelude::*, u64x4};

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::math::{ones, vectorized};

const MAX_VERTICES: usize = 11;
const TABLE_BITS: u32 = 16;

/// The edge from u to v > u is bit v(v-1)/2 + u.
const EDGE: [[u64; 16]; 16] = {
    let (mut bits, mut pair) = ([[0; 16]; 16], 0);
    while pair < MAX_VERTICES * MAX_VERTICES {
        let (u, v) = (pair / MAX_VERTICES, pair % MAX_VERTICES);
        if u < v {
            bits[u][v] = 1 << (v * (v - 1) / 2 + u);
            bits[v][u] = bits[u][v];
        }
        pair += 1;
    }
    bits
};

#[derive(Clone, Copy, Default)]
struct State {
    neighbours: [u16; 16],
    edges: u64,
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
        self.edges ^= EDGE[u % 16][v % 16];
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

    /// ```text
    /// bit 60..57   56..2   1      0
    ///     token    edges   used   wins
    /// ```
    #[inline(always)]
    fn entry(&self, token: usize) -> (usize, u64) {
        let key = (token as u64) << 57 | self.edges << 2 | 2;
        (
            (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - TABLE_BITS)) as usize,
            key,
        )
    }
}

pub(crate) struct Tiny<'a> {
    vertices: usize,
    /// For each set of vertices, the subsets that meet it an odd number of times.
    odd: Vec<[u64; 4]>,
    table: Vec<u64>,
    meter: Meter<'a>,
    level: Level,
}

impl<'a> Tiny<'a> {
    pub(crate) fn new(vertices: usize, budget: &'a Budget) -> Option<Self> {
        let subsets = 1usize << Some(vertices.max(8)).filter(|&most| most <= MAX_VERTICES)?;
        let meets_oddly = |set: usize, subset: usize| u64::from((set & subset).count_ones() % 2);
        let low: Vec<u64> = (0..64)
            .map(|set| (0..64).fold(0, |word, subset| word | meets_oddly(set, subset) << subset))
            .collect();
        let word =
            |set: usize, word: usize| low[set % 64] ^ meets_oddly(set / 64, word).wrapping_neg();
        let quads = (0..subsets).flat_map(|set| (0..subsets / 256).map(move |quad| (set, quad)));
        let odd = quads
            .map(|(set, quad)| std::array::from_fn(|place| word(set, 4 * quad + place)))
            .collect();
        Some(Self {
            vertices,
            odd,
            table: vec![0; 1 << TABLE_BITS],
            meter: budget.meter(),
            level: Level::new(),
        })
    }

    /// The set of vertices from which the simple graph with these edges is P.
    pub(crate) fn p_starts(&mut self, edges: &[[usize; 2]]) -> Result<u64> {
        let mut graph = State::default();
        edges.iter().for_each(|&[u, v]| graph.toggle(u, v));
        vectorized!(self.level, simd => match self.vertices {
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
            let (mut state, mut steps) = (graph, 1);
            let wins = !state.prune(start, (1 << VERTICES) - 1)
                || match self.by_kernel::<S, VERTICES, QUADS>(simd, &state, start) {
                    Some(wins) => wins,
                    None => self.search::<S, VERTICES, QUADS>(simd, &state, start, &mut steps),
                };
            p_starts |= u64::from(!wins) << start;
            self.meter.tick(steps)?;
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
        steps: &mut u64,
    ) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                *steps += 1;
                let after = |to: usize| {
                    let mut child = *state;
                    child.toggle(token, to);
                    child.prune(to, 1 << token).then_some(child)
                };
                let (mut open, mut ranks, mut wins) = (0u64, [0; 16], false);
                for to in ones(state.around(token)) {
                    if ones(open).any(|twin| {
                        (state.around(twin) ^ state.around(to)) & !(1 << twin | 1 << to) == 0
                    }) {
                        continue;
                    }
                    let Some(child) = after(to) else { continue };
                    let (slot, key) = child.entry(to);
                    let entry = self.table[slot];
                    match if entry & !1 == key {
                        Some(entry & 1 == 1)
                    } else {
                        self.by_kernel::<S, VERTICES, QUADS>(simd, &child, to)
                    } {
                        Some(true) => {}
                        Some(false) => {
                            wins = true;
                            break;
                        }
                        None => {
                            ranks[to % 16] =
                                (4 * child.around(to).count_ones() + child.edges.count_ones()) << 4
                                    | to as u32;
                            open |= 1 << to;
                        }
                    }
                }
                while let Some(rank) = ones(open).map(|to| ranks[to % 16]).min().filter(|_| !wins) {
                    let to = rank as usize % 16;
                    open ^= 1 << to;
                    wins = after(to).is_some_and(|child| {
                        !self.search::<S, VERTICES, QUADS>(simd, &child, to, steps)
                    });
                }
                let (slot, key) = state.entry(token);
                self.table[slot] = key | u64::from(wins);
                wins
            },
        )
    }
}
