//! Shows that a value is among the options of 512 neighbouring heaps at once.
//!
//! Each frequent value x has a row with a bit for every recent heap of that value. A small heap j
//! of value x ^ v is a witness for v: wherever the row has the bit n - amount - j, heap n has a
//! split of value v. One load from the row tests that for a whole block of n.
//!
//! ```text
//! row of x:  | reach heaps before the start | heaps of this epoch ... |
//!                      ^ block - amount - j   ^ block
//! ```

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use crate::rules::Cut;

pub(super) const BLOCK: usize = 512;
const BYTES: usize = BLOCK / 8;
const BATCH: usize = 8;
const MAX_ROWS: usize = 64;
const MAX_REACH: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Witnesses {
    start: usize,
    reach: usize,
    row_bits: usize,
    bits: Vec<u8>,
    /// The value and frequency of each row, and the row of each value.
    rows: Vec<(usize, usize)>,
    row_of: Vec<Option<u8>>,
    /// For each value, the distances j + amount of the small heaps that have it.
    distances: Vec<Vec<u32>>,
    most_batches: usize,
    /// For each value, places in `bits` as seen from the first block. Made when first needed.
    batches: Vec<Option<Vec<[u32; BATCH]>>>,
    cursors: Vec<u32>,
    /// For each value, the heaps of this block that are known to have it as an option.
    found: Vec<[u8; BYTES]>,
    /// The present heap's byte in the block.
    byte: usize,
}

impl Witnesses {
    /// For the `length` heaps after `values`, which are all below `span`.
    pub(super) fn new(values: &[u16], span: usize, cuts: &[Cut], length: usize) -> Self {
        debug_assert!(
            span.is_power_of_two(),
            "the XOR of two values must be below it"
        );
        let start = values.len();
        // Less than half, so that the two parts always differ.
        let reach = (start.saturating_sub(1) / 2).min(MAX_REACH).min(256 * span);
        let recent = &values[start - reach..];
        let mut rows: Vec<_> = (0..span).map(|value| (value, 0)).collect();
        recent
            .iter()
            .for_each(|&value| rows[usize::from(value)].1 += 1);
        rows.sort_by_key(|&(_, frequency)| Reverse(frequency));
        rows.truncate(MAX_ROWS);
        rows.retain(|&(_, frequency)| frequency > 0);
        let mut row_of = vec![None; span];
        (0..)
            .zip(&rows)
            .for_each(|(row, &(value, _))| row_of[value] = Some(row));
        // Beyond this many loads, a scan of all the splits of one heap is cheaper.
        let most_batches = (start / 256).min(256);
        let mut distances = vec![Vec::new(); span];
        // The nearest heaps come last: their other parts may not be known yet.
        let near = BLOCK.min(reach / 4) + 1;
        for small in (near..reach).chain(1..near.min(reach)) {
            let known = &mut distances[usize::from(values[small])];
            if known.len() < most_batches * BATCH {
                let each = cuts.iter().map(|cut| small + cut.amount as usize);
                known.extend(
                    each.filter(|&distance| distance <= reach)
                        .map(|distance| distance as u32),
                );
            }
        }
        let row_bits = (reach + length + 2 * BLOCK).next_multiple_of(8);
        let mut witnesses = Self {
            start,
            reach,
            row_bits,
            bits: vec![0; rows.len() * row_bits / 8],
            rows,
            row_of,
            distances,
            most_batches,
            batches: vec![None; span],
            cursors: vec![0; span],
            found: vec![[0; BYTES]; span],
            byte: 0,
        };
        (start - reach..)
            .zip(recent)
            .for_each(|(heap, &value)| witnesses.record(heap, value.into()));
        witnesses
    }

    #[inline]
    pub(super) fn record(&mut self, heap: usize, value: usize) {
        if let Some(&Some(row)) = self.row_of.get(value) {
            debug_assert!(self.reach + heap - self.start < self.row_bits);
            let bit = usize::from(row) * self.row_bits + self.reach + heap - self.start;
            self.bits[bit / 8] |= 1 << (bit % 8);
        }
    }

    /// Moves on to the next eight heaps, of which `heap` is the first.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, heap: usize) {
        debug_assert!((heap - self.start).is_multiple_of(8));
        self.byte = (heap - self.start) % BLOCK / 8;
        if self.byte == 0 {
            self.found.fill([0; BYTES]);
            self.cursors.fill(0);
        }
    }

    /// For each value, a bit for each of the eight heaps that is known to have it as an option.
    #[inline(always)]
    pub(super) fn found(&self) -> impl Iterator<Item = u8> {
        self.found.iter().map(|found| found[self.byte % BYTES])
    }

    /// Tries further witnesses until one shows that `heap` has an option of this value.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        heap: usize,
        value: usize,
        steps: &mut usize,
    ) -> bool {
        let (block, member) = (
            (heap - self.start) / BLOCK * BLOCK,
            (heap - self.start) % BLOCK,
        );
        if self.batches[value].is_none() {
            self.batches[value] = Some(self.choose(value));
        }
        let batches = self.batches[value].as_deref().unwrap_or_default();
        let (found, cursor) = (&mut self.found[value], &mut self.cursors[value]);
        let bits = &self.bits[(block / 8).min(self.bits.len())..];
        while found[member / 8] >> (member % 8) & 1 == 0 {
            let Some(batch) = batches.get(*cursor as usize) else {
                return false;
            };
            let mut more: u64x8<S> = u8x64::from_slice(simd, found).bitcast();
            for &place in batch {
                // Two loads, a byte apart, make one shift that crosses words.
                let bytes = &bits[place as usize / 8..][..BYTES + 1];
                let low: u64x8<S> = u8x64::from_slice(simd, &bytes[..BYTES]).bitcast();
                let high: u64x8<S> = u8x64::from_slice(simd, &bytes[1..]).bitcast();
                more |= low >> (place % 8) | high << (8 - place % 8);
            }
            *found = more.bitcast::<u8x64<S>>().into();
            *cursor += 1;
            *steps += BATCH * BLOCK / 64;
        }
        true
    }

    /// Frequent rows come first. Each batch of a row counts for less than the one before, since a
    /// nearly periodic row may never serve some heaps.
    #[cold]
    fn choose(&self, value: usize) -> Vec<[u32; BATCH]> {
        let mut scored = Vec::new();
        for (row, &(large, frequency)) in self.rows.iter().enumerate() {
            let end = (row * self.row_bits + self.reach) as u32;
            for (rank, distances) in self.distances[large ^ value].chunks(BATCH).enumerate() {
                scored.push((
                    frequency * distances.len() * 64 / (rank + 8),
                    end,
                    distances,
                ));
            }
        }
        let order =
            |&(score, end, distances): &(usize, u32, &[u32])| (Reverse(score), end, distances[0]);
        if scored.len() > self.most_batches {
            scored.select_nth_unstable_by_key(self.most_batches, order);
            scored.truncate(self.most_batches);
        }
        scored.sort_unstable_by_key(order);
        let places = |(_, end, distances): (usize, u32, &[u32])| {
            std::array::from_fn(|i| end - distances[i.min(distances.len() - 1)])
        };
        scored.into_iter().map(places).collect()
    }
}
