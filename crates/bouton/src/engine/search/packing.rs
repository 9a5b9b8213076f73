//! A position of a small graph in 128 bits.
//!
//! Each edge has a field for its weight. In misère play each vertex also has a flag that says it
//! is *doomed*: a losing move from it was deleted, so having no other move there loses. In normal
//! play every vertex is doomed.
//!
//! ```text
//! weights 5, 1, 2 on three vertices, the second doomed:   0 1 0   1 0   1   1 0 1
//!                                                         flags   2     1   5
//! ```

use super::table::POSITION_BITS;
use crate::math::ones;
use crate::rules::Play;

pub(super) const MAX_VERTICES: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub(super) edge: u8,
    shift: u8,
    mask: u8,
    ends: [u8; 2],
}

impl Field {
    #[inline(always)]
    pub(super) fn ends(self) -> [usize; 2] {
        self.ends.map(|end| usize::from(end) % MAX_VERTICES)
    }

    #[inline(always)]
    pub(super) fn across(self, vertex: usize) -> usize {
        (usize::from(self.ends[0] ^ self.ends[1]) ^ vertex) % MAX_VERTICES
    }

    #[inline(always)]
    pub(super) fn weight(self, position: u128) -> u8 {
        (position >> (self.shift % 128)) as u8 & self.mask
    }

    #[inline(always)]
    pub(super) fn with_weight(self, position: u128, weight: u8) -> u128 {
        debug_assert!(weight <= self.mask);
        position ^ u128::from(self.weight(position) ^ weight) << (self.shift % 128)
    }
}

pub(super) struct Packing {
    pub(super) vertices: usize,
    pub(super) play: Play,
    /// Whether there is no loop and no parallel edge.
    pub(super) is_simple: bool,
    /// Each field, at the place of its top bit.
    fields: [Field; 128],
    /// The fields at each vertex.
    pub(super) around: [u128; MAX_VERTICES],
    top_bits: u128,
    low_bits: u128,
    first_flag: u32,
}

/// The places of the ones in `bits`.
#[inline(always)]
fn wide_ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % 128);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Packing {
    /// `edges` gives each edge's number, ends and greatest weight, in the order for trying moves.
    pub(super) fn new(
        vertices: usize,
        edges: impl Iterator<Item = (usize, [usize; 2], u8)>,
        play: Play,
    ) -> Option<Self> {
        let flags = if play == Play::Misere {
            vertices as u32
        } else {
            0
        };
        let mut packing = Self {
            vertices,
            play,
            is_simple: true,
            fields: [Field::default(); 128],
            around: [0; MAX_VERTICES],
            top_bits: 0,
            low_bits: 0,
            first_flag: 0,
        };
        for (edge, [u, v], weight) in edges {
            let (shift, width) = (packing.first_flag, weight.max(1).ilog2() + 1);
            if vertices > MAX_VERTICES || shift + width + flags > POSITION_BITS {
                return None;
            }
            let (top, mask) = (shift + width - 1, u8::MAX >> (8 - width));
            packing.fields[top as usize] = Field {
                edge: edge as u8,
                shift: shift as u8,
                mask,
                ends: [u as u8, v as u8],
            };
            packing.is_simple &= u != v && packing.around[u] & packing.around[v] == 0;
            packing.around[u] |= u128::from(mask) << shift;
            packing.around[v] |= u128::from(mask) << shift;
            packing.top_bits |= 1 << top;
            packing.low_bits |= u128::from(mask >> 1) << shift;
            packing.first_flag += width;
        }
        Some(packing)
    }

    pub(super) fn holds(&self, weights: &[u64]) -> bool {
        self.fields(self.top_bits)
            .all(|field| weights[usize::from(field.edge)] <= field.mask.into())
    }

    pub(super) fn pack(&self, weights: &[u64]) -> u128 {
        debug_assert!(self.holds(weights));
        self.fields(self.top_bits).fold(0, |position, field| {
            field.with_weight(position, weights[usize::from(field.edge)] as u8)
        })
    }

    /// The top bit of each field that is not 0.
    #[inline(always)]
    pub(super) fn live(&self, position: u128) -> u128 {
        (((position & self.low_bits) + self.low_bits) | position) & self.top_bits
    }

    #[inline(always)]
    pub(super) fn fields(&self, live: u128) -> impl Iterator<Item = Field> {
        wide_ones(live).map(|top| self.fields[top])
    }

    pub(super) fn all_vertices(&self) -> u64 {
        u64::MAX >> (MAX_VERTICES - self.vertices)
    }

    #[inline(always)]
    pub(super) fn doomed(&self, position: u128) -> u64 {
        if self.play == Play::Normal {
            u64::MAX
        } else {
            (position >> self.first_flag) as u64
        }
    }

    #[inline(always)]
    fn doom(&self, position: u128, vertices: u64) -> u128 {
        if self.play == Play::Normal {
            position
        } else {
            position | u128::from(vertices) << self.first_flag
        }
    }

    /// Deletes `vertices`, with their edges and flags.
    #[inline(always)]
    pub(super) fn without(&self, position: u128, vertices: u64) -> u128 {
        position
            & !ones(vertices).fold(self.doom(0, vertices), |gone, vertex| {
                gone | self.around[vertex]
            })
    }

    /// Deletes the moves that leaves show to be losing, starting from the `suspects`. This keeps
    /// the outcome, though not the Grundy value. Gives the field of a winning move if it meets one.
    ///
    /// Cutting the edge to a doomed leaf wins, so a move to that leaf's neighbour loses. A move to
    /// any other leaf loses if the edge has weight 1.
    #[inline(always)]
    pub(super) fn prune(
        &self,
        mut position: u128,
        token: usize,
        mut suspects: u64,
    ) -> Result<u128, Field> {
        let mut live = self.live(position);
        loop {
            suspects &= !(1 << token);
            let Some(leaf) = ones(suspects).next() else {
                return Ok(position);
            };
            suspects ^= 1 << leaf;
            let edges = live & self.around[leaf];
            if edges == 0 || edges & (edges - 1) != 0 {
                continue;
            }
            let field = self.fields[edges.trailing_zeros() as usize % 128];
            let neighbour = field.across(leaf);
            let deleted = if self.doomed(position) >> leaf & 1 == 1 {
                neighbour
            } else if field.weight(position) == 1 {
                leaf
            } else {
                continue;
            };
            if deleted == token {
                return Err(field);
            }
            let around = self
                .fields(live & self.around[deleted])
                .fold(0, |set, field| set | 1 << field.across(deleted));
            suspects |= around;
            position = self.without(self.doom(position, around), 1 << deleted);
            live &= !self.around[deleted];
        }
    }
}
