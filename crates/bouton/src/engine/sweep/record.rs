//! Keeps what a sweep finds, to look up later. Many blocks are alike, and are kept once.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::plan::Sweep;
use crate::error::{Error, Result};
use crate::math::ones;

/// The pool grows by about this many words at a time.
const CHUNK_WORDS: usize = 1 << 17;

/// What the index of the pool takes for each block, while it doubles.
const INDEX_BYTES: usize = 56;

/// Which weightings are P, with the token on some of the vertices.
pub(crate) struct Record {
    tokens: Vec<usize>,
    /// For each edge, how many blocks apart its weights lie.
    block_strides: Vec<usize>,
    /// Likewise in bits, for each view.
    bit_strides: Vec<Vec<usize>>,
    /// For each block, the symmetry that gives it from the bits that are kept.
    views: Vec<u8>,
    /// For each block and token, a place in the pool.
    places: Vec<u32>,
    pool: Vec<Vec<u64>>,
    /// The words of a block, the blocks of a chunk of the pool, and the blocks in the pool.
    words: usize,
    chunk: usize,
    kept: usize,
}

impl Record {
    /// The sweep must be for the value 0 alone.
    pub(crate) fn of(sweep: &Sweep, tokens: Vec<usize>) -> Result<Self> {
        debug_assert_eq!(sweep.job.top_value, 0);
        let (odometer, edges) = (&sweep.odometer, sweep.job.ends.len());
        let blocks = odometer.strides[odometer.wheels.len()];
        let places = blocks.saturating_mul(tokens.len() as u128);
        if places > u32::MAX.into() {
            return Err(Error::beyond("the sweep has too many blocks to keep"));
        }
        let fixed = sweep.footprint() + 4 * places + blocks;
        sweep.budget.admit(fixed)?;
        let mut block_strides = vec![0; edges];
        for (wheel, &stride) in odometer.wheels.iter().zip(&odometer.strides) {
            wheel
                .edge
                .inspect(|&edge| block_strides[edge] = stride as usize);
        }
        let bit_strides = odometer.group.iter().map(|symmetry| {
            let mut strides = vec![0; edges];
            (0..edges).for_each(|edge| strides[symmetry.edges[edge]] = sweep.lanes.stride(edge));
            strides
        });
        let origins =
            Vec::from_iter(odometer.group.iter().map(|symmetry| {
                Vec::from_iter(tokens.iter().map(|&token| symmetry.origin(token)))
            }));
        let mut vertices = origins.concat();
        vertices.sort_unstable();
        vertices.dedup();
        let record = Self {
            tokens,
            block_strides,
            bit_strides: bit_strides.collect(),
            views: vec![0; blocks as usize],
            places: vec![0; places as usize],
            pool: Vec::new(),
            words: sweep.lanes.bits() / 64,
            chunk: CHUNK_WORDS.div_ceil(sweep.lanes.bits() / 64),
            kept: 0,
        };
        let shared = Mutex::new((record, FxHashMap::<u64, u32>::default()));
        let scratch = (vec![(0, None); sweep.job.vertices], vec![0; edges]);
        sweep.run(scratch, |(known, image), block| {
            for &vertex in &vertices {
                known[vertex] = (FxBuildHasher.hash_one(block.bits(vertex)), None);
            }
            let (record, index) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            for view in ones(block.views) {
                odometer.group[view].carry(block.weights, image);
                let number = dot(&record.block_strides, image);
                record.views[number] = view as u8;
                for (slot, &vertex) in (number * record.tokens.len()..).zip(&origins[view]) {
                    let ((hash, place), bits) = (&mut known[vertex], block.bits(vertex));
                    let kept = || {
                        index
                            .get(hash)
                            .copied()
                            .filter(|&at| record.block(at) == bits)
                    };
                    record.places[slot] = match place.or_else(kept) {
                        Some(place) => place,
                        None => {
                            let bytes =
                                (record.kept + record.chunk) * (size_of_val(bits) + INDEX_BYTES);
                            sweep.budget.admit(fixed + bytes as u128)?;
                            *index.entry(*hash).insert_entry(record.keep(bits)).get()
                        }
                    };
                    *place = Some(record.places[slot]);
                }
            }
            Ok(())
        })?;
        Ok(shared
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .0)
    }

    pub(crate) fn footprint(&self) -> u128 {
        (4 * self.places.len() + self.views.len() + 8 * self.words * self.kept) as u128
    }

    /// False for a token that was not recorded.
    pub(crate) fn is_p(&self, weights: &[u64], token: usize) -> bool {
        let block = dot(&self.block_strides, weights);
        let bit = dot(&self.bit_strides[usize::from(self.views[block])], weights);
        self.tokens
            .iter()
            .position(|&kept| kept == token)
            .is_some_and(|slot| {
                let place = self.places[block * self.tokens.len() + slot];
                self.block(place)[bit / 64] >> (bit % 64) & 1 == 1
            })
    }

    fn block(&self, place: u32) -> &[u64] {
        &self.pool[place as usize / self.chunk][place as usize % self.chunk * self.words..]
            [..self.words]
    }

    fn keep(&mut self, bits: &[u64]) -> u32 {
        if self.kept.is_multiple_of(self.chunk) {
            self.pool.push(Vec::with_capacity(self.chunk * self.words));
        }
        self.pool[self.kept / self.chunk].extend_from_slice(bits);
        self.kept += 1;
        (self.kept - 1) as u32
    }
}

fn dot(strides: &[usize], weights: &[u64]) -> usize {
    let terms = strides.iter().zip(weights);
    terms
        .map(|(stride, &weight)| stride * weight as usize)
        .sum()
}
