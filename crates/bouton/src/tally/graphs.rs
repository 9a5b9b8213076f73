//! The weightings of a graph.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::counter::Counter;
use super::extent::Extent;
use super::plain::Plain;
use super::source::Source;
use super::{By, Selection};
use crate::engine::sweep::{self, Block, Job, Sweep};
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::graph::Adjacency;
use crate::math::ones;
use crate::rules::GraphPosition;

pub(super) fn source<'a>(
    position: &GraphPosition,
    extent: Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Source + 'a>> {
    let graph = position.game().graph(&settings.budget)?;
    let (vertices, start) = (graph.names().len(), graph.vertex(position.start())?);
    let ends: Vec<[usize; 2]> = graph.edges().iter().map(|edge| edge.ends).collect();
    match settings.engine {
        Engine::Auto | Engine::Sweep => Ok(Box::new(Swept {
            vertices,
            ends,
            start,
            extent,
            settings,
        })),
        Engine::Reference => {
            let rules = Adjacency::new(vertices, ends.iter().copied().enumerate());
            Ok(Box::new(Plain {
                rules,
                suffix: vec![start as u64],
                extent,
                settings,
            }))
        }
        other => Err(other.unfit("go through the weightings of a graph", "sweep or reference")),
    }
}

struct Swept<'a> {
    vertices: usize,
    ends: Vec<[usize; 2]>,
    start: usize,
    extent: Extent,
    settings: &'a Settings,
}

impl Swept<'_> {
    /// No edge can be heavier, since the others weigh at least 1.
    fn top(&self) -> u64 {
        let others = self.ends.len().saturating_sub(1) as u64;
        self.extent
            .max
            .min(self.extent.max_sum.saturating_sub(others))
    }

    /// Plans the sweep for values up to `top_value`, beside `held` bytes.
    fn plan(&self, top_value: u64, held: u128) -> Result<Sweep<'_>> {
        let degree = self
            .ends
            .iter()
            .filter(|ends| ends.contains(&self.start))
            .count() as u64;
        let job = Job {
            vertices: self.vertices,
            ends: self.ends.clone(),
            tops: vec![self.top(); self.ends.len()],
            top_value: top_value.min((degree * self.top()).max(1)),
            play: self.settings.play,
        };
        let sweep = Sweep::plan(&job, &self.settings.budget)?;
        self.settings
            .budget
            .admit(sweep.footprint().saturating_add(held))?;
        Ok(sweep)
    }

    /// Visits the block's weightings that lie in the region.
    fn each_in(
        &self,
        sweep: &Sweep,
        block: &Block,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let mut weights = block.weights.to_vec();
        for (word, &bits) in block.bits(self.start).iter().enumerate() {
            for bit in ones(bits) {
                sweep.lanes().weigh(64 * word + bit, &mut weights);
                if !weights.contains(&0) && weights.iter().sum::<u64>() <= self.extent.max_sum {
                    visit(&weights)?;
                }
            }
        }
        Ok(())
    }

    /// The place of a weighting in the lexicographic order of the box.
    fn place(&self, weights: &[u64]) -> usize {
        weights
            .iter()
            .fold(0, |place, weight| place * self.top() + weight - 1) as usize
    }

    /// The bits of a block with no weight of 0, grouped by what they add to the counter's term.
    fn classes(&self, sweep: &Sweep, counter: &Counter) -> BTreeMap<usize, Vec<u64>> {
        let lanes = sweep.lanes();
        let matching: Vec<usize> = (0..self.ends.len())
            .filter(|&edge| lanes.holds(edge))
            .collect();
        let (mut classes, mut weights) = (BTreeMap::new(), vec![0; self.ends.len()]);
        for bit in 0..lanes.bits() {
            if lanes.weigh(bit, &mut weights) && matching.iter().all(|&edge| weights[edge] > 0) {
                let class = classes
                    .entry(counter.term(&weights))
                    .or_insert_with(|| vec![0u64; lanes.bits() / 64]);
                class[bit / 64] |= 1 << (bit % 64);
            }
        }
        classes
    }
}

impl Source for Swept<'_> {
    /// The sweep has an order of its own, so its results wait in one bit each.
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let top = self.top();
        let words = Extent {
            max: top,
            ..self.extent
        }
        .volume()
        .div_ceil(64);
        let sweep = self.plan(selection.value, words * 8)?;
        let found = Mutex::new(vec![0u64; words as usize]);
        sweep.run(Vec::new(), |places, block| {
            if block.is_whole && block.value == selection.value {
                self.each_in(&sweep, block, |weights| {
                    places.push(self.place(weights));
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
                let mut rest = (64 * word + bit) as u64;
                for weight in weights.iter_mut().rev() {
                    (rest, *weight) = (rest / top, rest % top + 1);
                }
                visit(&weights)?;
            }
        }
        Ok(sweep::METHOD.into())
    }

    fn count(&self, selection: &Selection, counter: &mut Counter) -> Result<String> {
        const MOST_CLASSES: u64 = 256;
        let sweep = self.plan(selection.value, 0)?;
        let is_box = self.top() * self.ends.len() as u64 <= self.extent.max_sum;
        let in_bulk = counter.counts_all()
            && is_box
            && (counter.by().is_none() || self.top() <= MOST_CLASSES);
        let classes = in_bulk.then(|| self.classes(&sweep, counter));
        let parts = sweep.run(counter.clone(), |counter, block| {
            if !block.is_whole || block.value != selection.value {
                return Ok(());
            }
            let Some(classes) = &classes else {
                return self.each_in(&sweep, block, |weights| counter.add(weights));
            };
            let outside = counter.term(block.weights);
            for (&inside, mask) in classes {
                let term = if counter.by() == Some(By::Max) {
                    inside.max(outside)
                } else {
                    inside + outside
                };
                counter.add_bulk(term, block.count(self.start, mask));
            }
            Ok(())
        })?;
        parts.into_iter().for_each(|part| counter.merge(part));
        Ok(sweep::METHOD.into())
    }

    fn table(&self, values: &mut [u32]) -> Result<String> {
        let sweep = self.plan(u64::MAX, size_of_val(values) as u128)?;
        let values = Mutex::new(values);
        sweep.run(Vec::new(), |places, block| {
            if block.is_whole {
                self.each_in(&sweep, block, |weights| {
                    places.push(self.place(weights));
                    Ok(())
                })?;
                let value = u32::try_from(block.value)
                    .map_err(|_| Error::beyond("a Grundy value exceeds 32 bits"))?;
                let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
                places.drain(..).for_each(|place| values[place] = value);
            }
            Ok(())
        })?;
        Ok(sweep::METHOD.into())
    }
}
