//! The weightings of a region, by the sweep.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::counter::Counter;
use super::weightings::{Weighted, table_entry};
use super::{By, Selection};
use crate::engine::sweep::{self, Block, Job, Sweep};
use crate::error::Result;
use crate::math::ones;
use crate::rules::Outcome;

/// The region as the computed blocks see it, through some of the sweep's symmetries.
struct View {
    /// Those symmetries, as bits.
    symmetries: u64,
    token: usize,
    /// The least weight of each edge; 0 on the matching.
    least: Vec<u64>,
    /// The bits of a block whose weights of the matching lie in the region.
    inside: Vec<u64>,
}

/// The bits of a block that add the same to a counter's term, as words and their masks.
type Classes = BTreeMap<usize, Vec<(usize, u64)>>;

impl View {
    fn new(sweep: &Sweep, token: usize, mut least: Vec<u64>) -> Self {
        let lanes = sweep.lanes();
        let matching = Vec::from_iter((0..least.len()).filter(|&edge| lanes.holds(edge)));
        let (mut inside, mut weights) = (vec![0; lanes.bits() / 64], vec![0; least.len()]);
        for bit in 0..lanes.bits() {
            let is_used = lanes.weigh(bit, &mut weights);
            let is_inside = is_used && matching.iter().all(|&edge| weights[edge] >= least[edge]);
            inside[bit / 64] |= u64::from(is_inside) << (bit % 64);
        }
        matching.iter().for_each(|&edge| least[edge] = 0);
        Self {
            symmetries: 0,
            token,
            least,
            inside,
        }
    }

    /// The symmetries that give the block's images in this view; none if they miss the region.
    fn images(&self, block: &Block) -> u64 {
        let meets = (block.weights.iter().zip(&self.least)).all(|(weight, least)| weight >= least);
        if meets {
            block.views & self.symmetries
        } else {
            0
        }
    }

    /// A symmetry changes no sum or maximum, so the terms need no images.
    fn classes(&self, sweep: &Sweep, counter: &Counter) -> Classes {
        let (mut classes, mut weights) = (Classes::new(), vec![0; self.least.len()]);
        for (word, &inside) in self.inside.iter().enumerate() {
            for bit in ones(inside) {
                sweep.lanes().weigh(64 * word + bit, &mut weights);
                let class = classes.entry(counter.term(&weights)).or_default();
                match class.last_mut() {
                    Some((last, mask)) if *last == word => *mask |= 1 << bit,
                    _ => class.push((word, 1 << bit)),
                }
            }
        }
        classes
    }
}

impl Weighted<'_> {
    fn job(&self, top_value: u64) -> Job {
        Job {
            vertices: self.vertices,
            ends: self.ends.clone(),
            tops: self.extent.bounds(),
            top_value: top_value.min(self.top_value()),
            play: self.settings.play,
        }
    }

    /// The bytes that a list needs beside the sweep.
    pub(super) fn list_bytes(&self) -> u128 {
        self.extent.volume().div_ceil(64) * 8
    }

    /// Plans the sweep for values up to `top_value`, beside `held` bytes.
    pub(super) fn plan(&self, top_value: u64, held: u128) -> Result<Sweep<'_>> {
        let sweep = Sweep::plan(&self.job(top_value), &self.settings.budget)?;
        self.settings
            .budget
            .admit(sweep.footprint().saturating_add(held))?;
        Ok(sweep)
    }

    /// Symmetries that give the same token and the same bounds share a view, and so their work.
    fn views(&self, sweep: &Sweep) -> Vec<View> {
        let mut views = BTreeMap::new();
        for (place, symmetry) in sweep.symmetries().iter().enumerate() {
            let token = symmetry.origin(self.start);
            let spans = symmetry.edges.iter().map(|&edge| self.extent.spans[edge]);
            let least = Vec::from_iter(spans.map(|span| span.least));
            let view = views.entry((token, least.clone()));
            view.or_insert_with(|| View::new(sweep, token, least))
                .symmetries |= 1 << place;
        }
        views.into_values().collect()
    }

    /// Visits the weightings in the region that the block gives its value; or the `others`.
    fn each_in(
        &self,
        sweep: &Sweep,
        views: &[View],
        block: &Block,
        others: bool,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let (mut weights, mut image) = (block.weights.to_vec(), block.weights.to_vec());
        for view in views {
            let images = view.images(block);
            let words = block.bits(view.token).iter().zip(&view.inside);
            for (word, (&bits, inside)) in words.take_while(|_| images != 0).enumerate() {
                for bit in ones(inside & if others { !bits } else { bits }) {
                    sweep.lanes().weigh(64 * word + bit, &mut weights);
                    if self.extent.total(&weights) > self.extent.max_sum {
                        continue;
                    }
                    for symmetry in ones(images) {
                        sweep.symmetries()[symmetry].carry(&weights, &mut image);
                        debug_assert!(self.extent.encloses(&image));
                        visit(&image)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The sweep has an order of its own, so its results wait in one bit each.
    pub(super) fn swept_each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let (others, bytes) = (selection.outcome == Some(Outcome::N), self.list_bytes());
        let sweep = self.plan(selection.value, bytes)?;
        let views = self.views(&sweep);
        let found = Mutex::new(vec![0u64; bytes as usize / 8]);
        sweep.run(Vec::new(), |places, block| {
            if block.value == selection.value {
                self.each_in(&sweep, &views, block, others, |weights| {
                    places.push(self.extent.place(weights) as usize);
                    Ok(())
                })?;
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                places
                    .drain(..)
                    .for_each(|place| found[place / 64] |= 1 << (place % 64));
            }
            Ok(())
        })?;
        let (mut weights, mut meter) = (vec![0; self.ends.len()], self.settings.budget.meter());
        for (word, bits) in found
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_iter()
            .enumerate()
        {
            meter.tick(1 + u64::from(bits.count_ones()))?;
            for bit in ones(bits) {
                self.extent.decode((64 * word + bit) as u64, &mut weights);
                visit(&weights)?;
            }
        }
        Ok(sweep::METHOD.into())
    }

    /// Whether the sweep can count whole words of weightings.
    pub(super) fn is_swept_in_bulk(&self, counter: &Counter) -> bool {
        const MOST_CLASSES: u64 = 256;
        let has_few_classes = counter.by().is_none() || self.extent.max() <= MOST_CLASSES;
        counter.counts_all() && self.extent.is_box() && has_few_classes
    }

    pub(super) fn swept_count(
        &self,
        selection: &Selection,
        counter: &mut Counter,
    ) -> Result<String> {
        let sweep = self.plan(selection.value, 0)?;
        let views = self.views(&sweep);
        let classes = (self.is_swept_in_bulk(counter))
            .then(|| Vec::from_iter(views.iter().map(|view| view.classes(&sweep, counter))));
        let others = selection.outcome == Some(Outcome::N);
        let parts = sweep.run(counter.clone(), |counter, block| {
            if block.value != selection.value {
                return Ok(());
            }
            let Some(classes) = &classes else {
                return self.each_in(&sweep, &views, block, others, |weights| {
                    counter.add(weights)
                });
            };
            let outside = counter.term(block.weights);
            for (view, classes) in views.iter().zip(classes) {
                let images = u64::from(view.images(block).count_ones());
                for (&inside, masks) in classes.iter().take_while(|_| images > 0) {
                    let term = if counter.by() == Some(By::Max) {
                        inside.max(outside)
                    } else {
                        inside + outside
                    };
                    let count = block.count(view.token, masks);
                    let all = || {
                        masks
                            .iter()
                            .map(|(_, mask)| u64::from(mask.count_ones()))
                            .sum::<u64>()
                    };
                    counter.add_bulk(term, images * if others { all() - count } else { count });
                }
            }
            Ok(())
        })?;
        parts.into_iter().for_each(|part| counter.merge(part));
        Ok(sweep::METHOD.into())
    }

    pub(super) fn swept_table(&self, values: &mut [u32]) -> Result<String> {
        let sweep = self.plan(u64::MAX, size_of_val(values) as u128)?;
        let (views, values) = (self.views(&sweep), Mutex::new(values));
        sweep.run(Vec::new(), |places, block| {
            self.each_in(&sweep, &views, block, false, |weights| {
                places.push(self.extent.place(weights) as usize);
                Ok(())
            })?;
            if !places.is_empty() {
                let value = table_entry(block.value)?;
                let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
                places.drain(..).for_each(|place| values[place] = value);
            }
            Ok(())
        })?;
        Ok(sweep::METHOD.into())
    }
}
