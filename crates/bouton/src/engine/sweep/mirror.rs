//! Makes the image of a wheel's lines under a symmetry.
//!
//! The blocks change places as the inner wheels and the wheel's ends do. Within a block the edges
//! of the matching change places two at a time, which transposes its bits.

use std::collections::BTreeMap;

use fearless_simd::{prelude::*, u64x8};

use super::lanes::Lanes;
use super::plan::Sweep;
use super::quads::{Quad, Quads};
use crate::budget::Meter;
use crate::error::Result;
use crate::math::{ones, vectorized};

/// This many blocks are transposed at once, one in each part of a vector.
pub(super) const BATCH: usize = 8;

/// Exchanges the bits `mask` of the word `low` with those `shift` places higher in the word `high`.
pub(super) struct Swap {
    low: u32,
    high: u32,
    shift: u32,
    mask: u64,
}

pub(super) struct Mirror<'a> {
    sweep: &'a Sweep<'a>,
    symmetry: usize,
    swaps: Vec<Swap>,
}

impl<'a> Mirror<'a> {
    pub(super) fn new(sweep: &'a Sweep<'a>, symmetry: usize) -> Self {
        let pairs = sweep.lanes.exchanges(&sweep.odometer.group[symmetry].edges);
        let swaps = |pair| transposition(&sweep.lanes, sweep.job.ends.len(), pair);
        Self {
            sweep,
            symmetry,
            swaps: pairs.into_iter().flat_map(swaps).collect(),
        }
    }

    /// `image` becomes the lines of the wheel's image, in the task's image.
    pub(super) fn reflect(
        &self,
        wheel: usize,
        lines: &[Quad],
        image: &mut [Quad],
        meter: &mut Meter,
    ) -> Result<()> {
        let (odometer, quads) = (&self.sweep.odometer, self.sweep.lanes.quads());
        let wheels = &odometer.images[self.symmetry];
        let vertices = &odometer.group[self.symmetry].vertices;
        let [moves, image_moves] = [wheel, wheels[wheel]].map(|at| &odometer.wheels[at].moves);
        let ends = Vec::from_iter(moves.iter().map(|ends| {
            let image = ends.map(|end| vertices[end]);
            let place = image_moves.iter().position(|&other| other == image);
            place.expect("a symmetry takes moves to moves")
        }));
        let strides = wheels[..odometer.inner].iter();
        let strides = Vec::from_iter(strides.map(|&wheel| odometer.strides[wheel] as u64));
        let (mut turns, mut end) = (vec![0; odometer.inner], 0);
        let mut next_place = || {
            let block: u64 = turns.iter().zip(&strides).map(|(a, b)| a * b).sum();
            let place = (block as usize * ends.len() + ends[end]) * quads;
            end += 1;
            if end == ends.len() {
                end = 0;
                odometer.advance(&mut turns);
            }
            place
        };
        if self.swaps.is_empty() {
            for block in lines.chunks(quads) {
                image[next_place()..][..quads].copy_from_slice(block);
            }
            return meter.tick(lines.len() as u64 / BATCH as u64);
        }
        let mut batch = Quads::zeros(BATCH * quads);
        let words = batch.as_flattened_mut().as_chunks_mut::<BATCH>().0;
        for blocks in lines.chunks(BATCH * quads) {
            for (part, block) in (0..BATCH).zip(blocks.chunks(quads)) {
                let pairs = words.iter_mut().zip(block.as_flattened());
                pairs.for_each(|(word, &bits)| word[part] = bits);
            }
            vectorized!(self.sweep.level, simd => self.transpose(simd, words));
            for part in (0..BATCH).take(blocks.len() / quads) {
                let block = image[next_place()..][..quads].as_flattened_mut();
                let pairs = words.iter().zip(block);
                pairs.for_each(|(word, bits)| *bits = word[part]);
            }
            meter.tick(quads as u64)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn transpose<S: Simd>(&self, simd: S, words: &mut [[u64; BATCH]]) {
        for swap in &self.swaps {
            let [low, high] = [swap.low as usize, swap.high as usize];
            let at_low = u64x8::load_array_ref(simd, &words[low]);
            let at_high = u64x8::load_array_ref(simd, &words[high]);
            let differing = (at_high >> swap.shift ^ at_low) & swap.mask;
            (at_low ^ differing).store_array(&mut words[low]);
            // The two words may be the same.
            let at_high = u64x8::load_array_ref(simd, &words[high]);
            (at_high ^ differing << swap.shift).store_array(&mut words[high]);
        }
    }
}

/// The swaps that exchange the weights of two edges of the matching.
fn transposition(lanes: &Lanes, edges: usize, [first, second]: [usize; 2]) -> Vec<Swap> {
    let (mut masks, mut weights) = (BTreeMap::<_, u64>::new(), vec![0; edges]);
    for (word, &used) in lanes.used.as_flattened().iter().enumerate() {
        for bit in ones(used).map(|bit| 64 * word + bit) {
            lanes.weigh(bit, &mut weights);
            if weights[first] < weights[second] {
                weights.swap(first, second);
                let [low, high] = match [bit, lanes.lane(&weights)] {
                    [a, b] if a % 64 <= b % 64 => [a as u32, b as u32],
                    [a, b] => [b as u32, a as u32],
                };
                let key = (high % 64 - low % 64, low / 64, high / 64);
                *masks.entry(key).or_default() |= 1 << (low % 64);
            }
        }
    }
    let swap = |((shift, low, high), mask)| Swap {
        low,
        high,
        shift,
        mask,
    };
    masks.into_iter().map(swap).collect()
}
