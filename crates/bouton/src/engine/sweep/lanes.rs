//! The bits of a block: one for each weighting of a matching.
//!
//! ```text
//! two edges with weights to 2:   bit      8 7 6 5 4 3 2 1 0
//!                                first    2 1 0 2 1 0 2 1 0    stride 1
//!                                second   2 2 2 1 1 1 0 0 0    stride 3
//! ```

use fearless_simd::{prelude::*, u64x4};

use super::job::Job;
use super::quads::{Quad, Quads};

/// A block stays this small, so that all of them fit the first-level cache.
pub(super) const MOST_BITS: usize = 1 << 14;

/// Unless it holds a single edge; and heavier edges than this are left to the odometer.
const HEAVIEST: usize = 1 << 22;

/// How much padding a block may have, so that weights lie whole words apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Packing {
    /// Up to a third.
    Fast,
    /// Up to a sixteenth.
    Tight,
}

/// How the weightings of one edge lie in the words of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lie {
    WithinWords,
    WholeWordsApart,
    Anywhere,
}

struct LaneEdge {
    edge: usize,
    ends: [usize; 2],
    top: usize,
    stride: usize,
    lie: Lie,
    /// For weights of at least 1, 2, 4, ...: the bits that have them.
    at_least: Vec<Vec<Quad>>,
}

pub(crate) struct Lanes {
    edges: Vec<LaneEdge>,
    /// The bits that stand for a weighting.
    pub(super) used: Vec<Quad>,
}

impl Lanes {
    /// Only `fill_masks` makes these ready for a sweep, since that takes far longer.
    pub(super) fn new(job: &Job, edges: &[usize], packing: Packing) -> Self {
        let (mut matching, mut bits) = lay_out(job, edges, packing);
        if let Some(order) = better_order(&matching) {
            let (reordered, more_bits) = lay_out(job, &order, packing);
            if reordered.len() == matching.len() {
                (matching, bits) = (reordered, more_bits);
            }
        }
        let mut lanes = Self {
            edges: matching,
            used: Vec::new(),
        };
        let first_word_is_whole = bits <= 64 || lanes.edges.iter().any(|lane| lane.stride == 64);
        lanes.used = vec![Quad::default(); bits.div_ceil(256)];
        for lane in &mut lanes.edges {
            if lane.stride % 64 == 0 {
                lane.lie = Lie::WholeWordsApart;
            } else if first_word_is_whole {
                lane.lie = Lie::WithinWords;
            }
            let masks = if lane.lie == Lie::WholeWordsApart {
                1
            } else {
                lane.top.ilog2() as usize + 1
            };
            lane.at_least = vec![lanes.used.clone(); masks];
        }
        lanes
    }

    pub(super) fn fill_masks(&mut self, job: &Job) {
        let mut weights = vec![0; job.ends.len()];
        for bit in 0..self.bits() {
            if self.weigh(bit, &mut weights) {
                set(&mut self.used, bit);
                for lane in &mut self.edges {
                    let reached = weights[lane.edge]
                        .checked_ilog2()
                        .map_or(0, |log| log as usize + 1);
                    lane.at_least
                        .iter_mut()
                        .take(reached)
                        .for_each(|mask| set(mask, bit));
                }
            }
        }
    }

    pub(super) fn quads(&self) -> usize {
        self.used.len()
    }

    pub(super) fn masks(&self) -> usize {
        1 + self
            .edges
            .iter()
            .map(|lane| lane.at_least.len())
            .sum::<usize>()
    }

    /// Roughly how many passes over a block `settle` takes.
    pub(super) fn passes(&self) -> usize {
        let weight = |lane: &LaneEdge| if lane.lie == Lie::Anywhere { 9 } else { 3 };
        self.edges
            .iter()
            .map(|lane| weight(lane) * lane.at_least.len())
            .sum()
    }

    pub(crate) fn bits(&self) -> usize {
        256 * self.quads()
    }

    pub(crate) fn holds(&self, edge: usize) -> bool {
        self.stride(edge) > 0
    }

    /// How many bits apart two weights of `edge` lie; 0 if it is not in the matching.
    pub(super) fn stride(&self, edge: usize) -> usize {
        self.edges
            .iter()
            .find(|lane| lane.edge == edge)
            .map_or(0, |lane| lane.stride)
    }

    /// The bit of these weights.
    pub(super) fn lane(&self, weights: &[u64]) -> usize {
        self.edges
            .iter()
            .map(|lane| lane.stride * weights[lane.edge] as usize)
            .sum()
    }

    /// Fills in the matching's weights for this bit; false if it stands for none.
    #[inline]
    pub(crate) fn weigh(&self, bit: usize, weights: &mut [u64]) -> bool {
        let mut rest = bit;
        let mut is_used = true;
        for lane in self.edges.iter().rev() {
            is_used &= rest / lane.stride <= lane.top;
            weights[lane.edge] = (rest / lane.stride) as u64;
            rest %= lane.stride;
        }
        is_used && rest == 0
    }

    /// Pairs of edges whose weights, exchanged in turn, take each weight to the edge's image.
    pub(super) fn exchanges(&self, images: &[usize]) -> Vec<[usize; 2]> {
        let mut bound_for = Vec::from_iter(self.edges.iter().map(|lane| images[lane.edge]));
        let mut pairs = Vec::new();
        for (place, lane) in self.edges.iter().enumerate() {
            if let Some(other) = (place + 1..bound_for.len()).find(|&at| bound_for[at] == lane.edge)
            {
                bound_for.swap(place, other);
                pairs.push([lane.edge, self.edges[other].edge]);
            }
            debug_assert_eq!(bound_for[place], lane.edge);
        }
        pairs
    }

    /// The bits at which `vertex` has a move along the matching, if it is matched.
    pub(super) fn playable(&self, vertex: usize) -> Option<&[Quad]> {
        self.edges
            .iter()
            .find(|lane| lane.ends.contains(&vertex))
            .map(|lane| &lane.at_least[0][..])
    }

    /// `blocks` hold, for each vertex, the bits that no move off the matching wins. This clears
    /// those that a move along it wins.
    ///
    /// Going up the weights of an edge uv, the first candidate at either end is P. If it is at u
    /// alone, no later candidate at v is P, and so every one at u is; and the other way round.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(
        &self,
        simd: S,
        blocks: &mut [Quads],
        scratch: &mut [Vec<u64>; 3],
    ) {
        for lane in &self.edges {
            let Ok([u, v]) = blocks.get_disjoint_mut(lane.ends) else {
                continue;
            };
            match lane.lie {
                Lie::WithinWords => lane.settle_within_words(simd, u, v),
                Lie::WholeWordsApart => {
                    lane.settle_whole_words(simd, u.as_flattened_mut(), v.as_flattened_mut())
                }
                Lie::Anywhere => {
                    lane.settle_anywhere(u.as_flattened_mut(), v.as_flattened_mut(), scratch)
                }
            }
        }
    }
}

/// Takes a matching greedily from `edges`. Also gives the bits of a block.
fn lay_out(job: &Job, edges: &[usize], packing: Packing) -> (Vec<LaneEdge>, usize) {
    let mut matching: Vec<LaneEdge> = Vec::new();
    let mut bits = 1usize;
    for &edge in edges {
        let ([u, v], top) = (job.ends[edge], job.tops[edge] as usize);
        let padded = bits.next_multiple_of(64);
        let most_padding = padded / if packing == Packing::Fast { 3 } else { 16 };
        let stride = if bits.saturating_mul(top + 1) > 64 && padded - bits <= most_padding {
            padded
        } else {
            bits
        };
        let is_free = u != v
            && matching
                .iter()
                .all(|lane| !lane.ends.contains(&u) && !lane.ends.contains(&v));
        if is_free
            && top > 0
            && stride.saturating_mul(top + 1) <= if bits == 1 { HEAVIEST } else { MOST_BITS }
        {
            matching.push(LaneEdge {
                edge,
                ends: [u, v],
                top,
                stride,
                lie: Lie::Anywhere,
                at_least: Vec::new(),
            });
            bits = stride * (top + 1);
        }
    }
    (matching, bits)
}

/// Puts first the edges that best fill a word, so that the others can lie whole words apart.
fn better_order(matching: &[LaneEdge]) -> Option<Vec<usize>> {
    if matching.iter().any(|lane| lane.stride == 64) {
        return None;
    }
    // For each number of bits up to a word, some edges that take just so many.
    let mut filling: [Option<Vec<usize>>; 65] =
        std::array::from_fn(|bits| (bits == 1).then(Vec::new));
    for lane in matching {
        for bits in (1..=64 / (lane.top + 1)).rev() {
            if let Some(edges) = &filling[bits] {
                filling[bits * (lane.top + 1)] = Some([&edges[..], &[lane.edge]].concat());
            }
        }
    }
    let first = filling.into_iter().flatten().next_back()?;
    let rest = matching
        .iter()
        .map(|lane| lane.edge)
        .filter(|edge| !first.contains(edge));
    Some(first.iter().copied().chain(rest).collect())
}

fn set(block: &mut [Quad], bit: usize) {
    block.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
}

impl LaneEdge {
    /// The number of doublings after which a bit has spread over every higher weight.
    #[inline(always)]
    fn doublings(&self) -> usize {
        self.top.next_power_of_two().ilog2() as usize
    }

    #[inline(always)]
    fn settle_within_words<S: Simd>(&self, simd: S, u: &mut [Quad], v: &mut [Quad]) {
        match self.doublings() {
            0 => self.settle_by_shifts::<S, 0>(simd, u, v),
            1 => self.settle_by_shifts::<S, 1>(simd, u, v),
            2 => self.settle_by_shifts::<S, 2>(simd, u, v),
            3 => self.settle_by_shifts::<S, 3>(simd, u, v),
            4 => self.settle_by_shifts::<S, 4>(simd, u, v),
            5 => self.settle_by_shifts::<S, 5>(simd, u, v),
            _ => self.settle_by_shifts::<S, 6>(simd, u, v),
        }
    }

    #[inline(always)]
    fn settle_by_shifts<S: Simd, const DOUBLINGS: usize>(
        &self,
        simd: S,
        u: &mut [Quad],
        v: &mut [Quad],
    ) {
        let mask = |step: usize| self.at_least[step][0][0];
        let (stride, first, masks) = (self.stride as u32, mask(0), std::array::from_fn(mask));
        for (u, v) in u.iter_mut().zip(v) {
            let (at_u, at_v) = (
                u64x4::load_array_ref(simd, u),
                u64x4::load_array_ref(simd, v),
            );
            let early_v = at_v & !above::<S, DOUBLINGS>(at_u, stride, first, masks);
            let at_u = at_u & !above::<S, DOUBLINGS>(early_v, stride, first, masks);
            at_u.store_array(u);
            (at_v & !above::<S, DOUBLINGS>(at_u, stride, first, masks)).store_array(v);
        }
    }

    #[inline(always)]
    fn settle_whole_words<S: Simd>(&self, simd: S, u: &mut [u64], v: &mut [u64]) {
        let stride = self.stride / 64;
        let span = stride * (self.top + 1);
        for (u, v) in u.chunks_exact_mut(span).zip(v.chunks_exact_mut(span)) {
            // Settling twice changes nothing, so the last four words may overlap those before them.
            for first in (0..stride).step_by(4).take_while(|_| stride >= 4) {
                let (mut seen_u, mut seen_v) = (u64x4::splat(simd, 0), u64x4::splat(simd, 0));
                let mut word = first.min(stride - 4);
                while word < span {
                    let (u, v) = (&mut u[word..word + 4], &mut v[word..word + 4]);
                    let (at_u, at_v) = (
                        u64x4::from_slice(simd, u) & !seen_v,
                        u64x4::from_slice(simd, v) & !seen_u,
                    );
                    at_u.store_slice(u);
                    at_v.store_slice(v);
                    (seen_u, seen_v, word) = (seen_u | at_u, seen_v | at_v, word + stride);
                }
            }
            for first in (0..stride).take_while(|_| stride < 4) {
                let (mut seen_u, mut seen_v, mut word) = (0, 0, first);
                while word < span {
                    let (at_u, at_v) = (u[word] & !seen_v, v[word] & !seen_u);
                    (u[word], v[word], seen_u, seen_v) = (at_u, at_v, seen_u | at_u, seen_v | at_v);
                    word += stride;
                }
            }
        }
    }

    #[inline(always)]
    fn settle_anywhere(
        &self,
        u: &mut [u64],
        v: &mut [u64],
        [early_v, scratch @ ..]: &mut [Vec<u64>; 3],
    ) {
        early_v.clear();
        early_v.extend_from_slice(v);
        self.clear_above(u, early_v, scratch);
        self.clear_above(early_v, u, scratch);
        self.clear_above(u, v, scratch);
    }

    /// Clears in `target` each bit that has a bit of `source` at a lower weight.
    #[inline(always)]
    fn clear_above(&self, source: &[u64], target: &mut [u64], scratch: &mut [Vec<u64>; 2]) {
        // Each buffer is a block with a block of zeros before it, to shift in from.
        let words = source.len();
        let [from, to] = scratch;
        from.resize(2 * words + 1, 0);
        to.resize(2 * words + 1, 0);
        from[words + 1..].copy_from_slice(source);
        for round in 0..=self.doublings() {
            let step = round.saturating_sub(1);
            let (distance, kept) = (self.stride << step, if round == 0 { 0 } else { u64::MAX });
            let (start, shift) = (words - distance / 64, distance % 64);
            let (low, high, own) = (
                &from[start..][..words],
                &from[start + 1..][..words],
                &from[words + 1..][..words],
            );
            let (mask, out) = (
                &self.at_least[step].as_flattened()[..words],
                &mut to[words + 1..][..words],
            );
            for word in 0..words {
                out[word] = own[word] & kept
                    | (high[word] << shift | low[word] >> 1 >> (63 - shift)) & mask[word];
            }
            std::mem::swap(from, to);
        }
        target
            .iter_mut()
            .zip(&from[words + 1..])
            .for_each(|(bits, above)| *bits &= !above);
    }
}

/// The bits that have one of `bits` at a lower weight.
#[inline(always)]
fn above<S: Simd, const DOUBLINGS: usize>(
    bits: u64x4<S>,
    stride: u32,
    first: u64,
    masks: [u64; DOUBLINGS],
) -> u64x4<S> {
    let mut spread = bits << stride & first;
    for (step, mask) in masks.into_iter().enumerate() {
        spread |= spread << (stride << step) & mask;
    }
    spread
}
