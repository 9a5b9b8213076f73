//! The structure of a packed position as sets of vertices, and a quick search for a kernel in it.
//!
//! In misère play a kernel needs more: the first player must lose when stuck in it, or never be
//! stuck there. So each member is doomed, or has unit edges and one to spare on each arrival. In
//! return, a vertex that is not doomed and has all its neighbours in the kernel needs no XOR of 0:
//! the second player wins by being stuck there.

use super::packing::{Field, MAX_VERTICES, Packing};
use crate::math::ones;
use crate::rules::Play;

/// Weights of up to this many bits may enter a kernel.
const PLANES: usize = 4;

/// For each bit of the weights, a set of vertices.
type Planes = [u64; PLANES];

const SPREAD: [Planes; 1 << PLANES] = {
    let mut spread = [[0; PLANES]; 1 << PLANES];
    let mut entry = 0;
    while entry < PLANES << PLANES {
        let (weight, bit) = (entry / PLANES, entry % PLANES);
        spread[weight][bit] = if weight >> bit & 1 == 1 { u64::MAX } else { 0 };
        entry += 1;
    }
    spread
};

/// The cases that one search for a kernel may try.
const CASES: u32 = 32;

#[inline(always)]
fn xor(a: Planes, b: Planes) -> Planes {
    std::array::from_fn(|bit| a[bit] ^ b[bit])
}

#[inline(always)]
fn within(planes: Planes, set: u64) -> Planes {
    planes.map(|plane| plane & set)
}

/// What a kernel shows.
pub(super) enum Shown {
    /// With the kernel's members.
    Loses(u64),
    WinsBy(Field, u8),
}

pub(super) struct Structure {
    pub(super) neighbours: [u64; MAX_VERTICES],
    /// The total weight at each vertex.
    pub(super) load: [u16; MAX_VERTICES],
    /// At each vertex, the neighbours whose edge has each bit.
    planes: [Planes; MAX_VERTICES],
    /// The vertices at a loop, or at an edge too heavy for the planes.
    unusable: u64,
    doomed: u64,
}

/// A kernel under construction.
#[derive(Clone, Copy)]
struct Partial {
    members: u64,
    candidates: u64,
    /// At each vertex, the XOR of its weights into the members.
    xors: Planes,
}

impl Structure {
    pub(super) fn new() -> Self {
        Self {
            neighbours: [0; MAX_VERTICES],
            load: [0; MAX_VERTICES],
            planes: [[0; PLANES]; MAX_VERTICES],
            unusable: 0,
            doomed: 0,
        }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, packing: &Packing, position: u128) {
        self.neighbours[..packing.vertices].fill(0);
        self.load[..packing.vertices].fill(0);
        self.planes[..packing.vertices].fill([0; PLANES]);
        self.doomed = packing.doomed(position);
        let mut unusable = 0;
        for field in packing.fields(packing.live(position)) {
            let ([u, v], weight) = (field.ends(), field.weight(position));
            let spread = SPREAD[usize::from(weight) % SPREAD.len()];
            for (from, to) in [(u, v), (v, u)] {
                self.neighbours[from] |= 1 << to;
                self.load[from] += u16::from(weight);
                self.planes[from] = xor(self.planes[from], within(spread, 1 << to));
            }
            if u == v || usize::from(weight) >= SPREAD.len() {
                unusable |= 1 << u | 1 << v;
            }
        }
        self.unusable = unusable;
    }

    /// The vertices that `token` reaches through the set `open`.
    #[inline(always)]
    pub(super) fn reach(&self, token: usize, open: u64) -> u64 {
        let (mut reached, mut frontier) = (1 << token, 1 << token);
        while frontier != 0 {
            frontier = ones(frontier).fold(0, |next, vertex| next | self.neighbours[vertex])
                & open
                & !reached;
            reached |= frontier;
        }
        reached
    }

    /// In a simple graph, whether swapping two vertices is a symmetry of the position.
    #[inline(always)]
    pub(super) fn are_twins(&self, u: usize, v: usize) -> bool {
        let both = 1 << u | 1 << v;
        (self.neighbours[u] ^ self.neighbours[v]) & !both == 0
            && self.unusable & both == 0
            && (self.doomed >> u ^ self.doomed >> v) & 1 == 0
            && within(xor(self.planes[u], self.planes[v]), !both) == [0; PLANES]
    }

    /// Looks for a kernel that holds the token or that one move enters.
    #[inline(always)]
    pub(super) fn kernel(&self, packing: &Packing, position: u128, token: usize) -> Option<Shown> {
        let live = packing.live(position);
        let mut safe = self.doomed;
        if packing.play == Play::Misere {
            for vertex in 0..packing.vertices {
                let degree = (live & packing.around[vertex]).count_ones();
                let has_spare = u32::from(self.load[vertex]) == degree
                    && (degree % 2 == 1) == (vertex == token);
                safe |= u64::from(has_spare) << vertex;
            }
        }
        let empty = Partial {
            members: 0,
            candidates: safe & !self.unusable,
            xors: [0; PLANES],
        };
        let with_token = (empty.candidates >> token & 1 == 1).then(|| self.join(empty, token));
        if let Some(partial) = with_token
            && let Some(kernel) = self.complete(partial, 0)
        {
            return Some(Shown::Loses(kernel.members));
        }
        let mut beside = Partial {
            candidates: empty.candidates & !(1 << token),
            ..empty
        };
        for field in packing.fields(live & packing.around[token]) {
            let entry = field.across(token);
            if beside.candidates >> entry & 1 == 0 {
                continue;
            }
            if let Some(partial) = with_token.filter(|_| packing.is_simple) {
                let mut both = self.join(partial, entry);
                both.xors = within(both.xors, !both.members);
                if self.complete(both, 0).is_some() {
                    return Some(Shown::WinsBy(field, 0));
                }
            }
            if let Some(kernel) = self.complete(self.join(beside, entry), 1 << token) {
                let change = (0..PLANES).fold(0, |change, bit| {
                    change | ((kernel.xors[bit] >> token & 1) as u8) << bit
                });
                let lowers = |field: &Field| {
                    kernel.members >> field.across(token) & 1 == 1
                        && field.weight(position) ^ change < field.weight(position)
                };
                return packing
                    .fields(live & packing.around[token])
                    .find(lowers)
                    .map(|field| Shown::WinsBy(field, field.weight(position) ^ change));
            }
            beside.candidates ^= 1 << entry;
        }
        None
    }

    #[inline(always)]
    fn join(&self, partial: Partial, vertex: usize) -> Partial {
        debug_assert_eq!(partial.members >> vertex & 1, 0);
        Partial {
            members: partial.members | 1 << vertex,
            candidates: partial.candidates & !(self.neighbours[vertex] | 1 << vertex),
            xors: xor(partial.xors, self.planes[vertex]),
        }
    }

    /// The candidates next to the unsettled vertex that has fewest; `None` if all are settled.
    #[inline(always)]
    fn branches(&self, partial: &Partial, unbalanced: u64) -> Option<u64> {
        let uneven = partial.xors.iter().fold(0, |set, plane| set | plane);
        let mut unsettled = uneven & !unbalanced;
        for vertex in ones(unsettled & !self.doomed) {
            unsettled ^= u64::from(self.neighbours[vertex] & !partial.members == 0) << vertex;
        }
        if unsettled == 0 {
            return (uneven & unbalanced != unbalanced).then_some(0);
        }
        let mut fewest = u64::MAX;
        for vertex in ones(unsettled) {
            let branches = self.neighbours[vertex] & partial.candidates;
            if branches == 0 {
                return Some(0);
            }
            fewest = if branches.count_ones() < fewest.count_ones() {
                branches
            } else {
                fewest
            };
        }
        Some(fewest)
    }

    /// Adds members until the XOR is 0 everywhere but on `unbalanced`, where it is not.
    #[inline(always)]
    fn complete(&self, mut partial: Partial, unbalanced: u64) -> Option<Partial> {
        // Each entry is the member that was added, the branches beside it, and the candidates.
        let mut untried = [(0u8, 0u64, 0u64); 12];
        let (mut depth, mut cases) = (0, CASES);
        loop {
            let Some(mut branches) = self.branches(&partial, unbalanced) else {
                return Some(partial);
            };
            cases = cases.checked_sub(1)?;
            while branches == 0 || depth == untried.len() {
                depth = depth.checked_sub(1)?;
                let (added, rest, candidates) = untried[depth];
                let xors = xor(partial.xors, self.planes[usize::from(added) % MAX_VERTICES]);
                partial = Partial {
                    members: partial.members ^ 1 << added,
                    candidates,
                    xors,
                };
                branches = rest;
            }
            let added = branches.trailing_zeros() as usize % MAX_VERTICES;
            untried[depth] = (
                added as u8,
                branches & (branches - 1),
                partial.candidates & !(1 << added),
            );
            depth += 1;
            partial = self.join(partial, added);
        }
    }
}
