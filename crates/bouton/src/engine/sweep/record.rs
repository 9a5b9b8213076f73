//! Keeps what a sweep finds, to look up later. Many blocks are alike, and are kept once.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::plan::Sweep;
use crate::error::{Error, Result};

/// The pool grows by about this many words at a time.
const CHUNK_WORDS: usize = 1 << 17;

/// What the index of the pool takes for each block, while it doubles.
const INDEX_BYTES: usize = 56;

/// Which weightings are P, with the token on some of the vertices.
pub(crate) struct Record {
    tokens: Vec<usize>,
    /// For each edge, how far apart its weights lie: in blocks, and in bits.
    strides: Vec<(usize, usize)>,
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
        let places = sweep.strides[sweep.wheels.len()].saturating_mul(tokens.len() as u128);
        if places > u32::MAX.into() {
            return Err(Error::beyond("the sweep has too many blocks to keep"));
        }
        let fixed = sweep.footprint() + 4 * places;
        sweep.budget.admit(fixed)?;
        let strides = (0..sweep.job.ends.len()).map(|edge| {
            let wheel = sweep
                .wheels
                .iter()
                .position(|wheel| wheel.edge == Some(edge));
            (
                wheel.map_or(0, |wheel| sweep.strides[wheel] as usize),
                sweep.lanes.stride(edge),
            )
        });
        let record = Self {
            tokens: tokens.clone(),
            strides: strides.collect(),
            places: vec![0; places as usize],
            pool: Vec::new(),
            words: sweep.lanes.bits() / 64,
            chunk: CHUNK_WORDS.div_ceil(sweep.lanes.bits() / 64),
            kept: 0,
        };
        let shared = Mutex::new((record, FxHashMap::<u64, u32>::default()));
        sweep.run(Vec::new(), |hashes, block| {
            hashes.clear();
            hashes.extend(
                tokens
                    .iter()
                    .map(|&token| FxBuildHasher.hash_one(block.bits(token))),
            );
            let (record, index) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let first = record.locate(block.weights).0 * tokens.len();
            for (slot, (&token, hash)) in (first..).zip(tokens.iter().zip(hashes)) {
                let bits = block.bits(token);
                record.places[slot] = match index.get(hash) {
                    Some(&place) if record.block(place) == bits => place,
                    _ => {
                        let bytes =
                            (record.kept + record.chunk) * (size_of_val(bits) + INDEX_BYTES);
                        sweep.budget.admit(fixed + bytes as u128)?;
                        *index.entry(*hash).insert_entry(record.keep(bits)).get()
                    }
                };
            }
            Ok(())
        })?;
        Ok(shared
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .0)
    }

    pub(crate) fn footprint(&self) -> u128 {
        (4 * self.places.len() + 8 * self.words * self.kept) as u128
    }

    /// False for a token that was not recorded.
    pub(crate) fn is_p(&self, weights: &[u64], token: usize) -> bool {
        let (block, bit) = self.locate(weights);
        self.tokens
            .iter()
            .position(|&kept| kept == token)
            .is_some_and(|slot| {
                let place = self.places[block * self.tokens.len() + slot];
                self.block(place)[bit / 64] >> (bit % 64) & 1 == 1
            })
    }

    fn locate(&self, weights: &[u64]) -> (usize, usize) {
        let terms = self.strides.iter().zip(weights);
        terms.fold((0, 0), |(block, bit), (&(blocks, bits), &weight)| {
            (
                block + blocks * weight as usize,
                bit + bits * weight as usize,
            )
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
