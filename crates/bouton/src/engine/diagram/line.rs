//! The P-positions on a line: one axis is free, and the others are fixed.

use std::ops::Range;

use dashu_base::BitTest;

use super::finished::Diagram;
use super::store::Level;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;

/// A place just before a bit of the free axis.
#[derive(Clone, Copy)]
struct Fork {
    /// Its halves, among the forks of the next lower bit.
    halves: [usize; 2],
    /// Whether it is P, if the remaining bits make no difference.
    is_p: Option<bool>,
}

impl Diagram {
    /// The values of `free` below `weights[free]` at which `vertex` is P: the lowest `most` ranges.
    pub(crate) fn ranges_below(
        &self,
        weights: &[Natural],
        free: usize,
        vertex: usize,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Range<Natural>>> {
        let mut ranges = self.ranges(weights, free, vertex, most, budget)?;
        ranges.retain(|range| range.start < weights[free]);
        if let Some(last) = ranges.last_mut().filter(|last| last.end > weights[free]) {
            last.end = weights[free].clone();
        }
        Ok(ranges)
    }

    /// The same for values up to `weights[free]`. They may run on past it.
    pub(crate) fn ranges(
        &self,
        weights: &[Natural],
        free: usize,
        vertex: usize,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Range<Natural>>> {
        let forks = self.forks(weights, free, vertex, budget)?;
        let bits = forks.len() - 1;
        let (mut ranges, mut start, mut meter) = (Vec::new(), None, budget.meter());
        // Goes through the forks depth first. The bits of `value` below `bit` are 0.
        let (mut value, mut high_halves) = (Natural::ZERO, Vec::new());
        let (mut bit, mut fork) = (bits, 0);
        while ranges.len() < most {
            meter.tick(1)?;
            let Fork { halves, is_p } = forks[bit][fork];
            let Some(is_p) = is_p else {
                bit -= 1;
                high_halves.push((bit, halves[1]));
                fork = halves[0];
                continue;
            };
            if is_p != start.is_some() {
                budget.admit((ranges.len() as u128 + 1) * (bits as u128 + 256))?;
                match start.take() {
                    Some(start) => ranges.push(start..value.clone()),
                    None if value > weights[free] => break,
                    None => start = Some(value.clone()),
                }
            }
            let Some(next) = high_halves.pop() else {
                ranges.extend(start.map(|start| start..Natural::ONE << bits));
                break;
            };
            (bit..next.0).for_each(|lower| value.clear_bit(lower));
            (bit, fork) = next;
            value.set_bit(bit);
        }
        Ok(ranges)
    }

    /// The forks that have 0, 1, 2, ... bits of the free axis still to read.
    fn forks(
        &self,
        weights: &[Natural],
        free: usize,
        vertex: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Fork>>> {
        let (mut places, mut forks) = (vec![self.start(vertex)], Vec::<Vec<Fork>>::new());
        let (mut meter, mut bytes) = (budget.meter(), 0);
        for reading in self.readings(weights) {
            meter.tick(places.len() as u64)?;
            let Level { axis, bit } = reading.0;
            if axis != free {
                let half = usize::from(weights[axis].bit(bit));
                places
                    .iter_mut()
                    .for_each(|place| *place = self.after(*place, reading)[half]);
                continue;
            }
            let mut next = Vec::new();
            let mut number = |place| {
                let known = next.iter().position(|&other| other == place);
                known.unwrap_or_else(|| {
                    next.push(place);
                    next.len() - 1
                })
            };
            let fork = |&place| Fork {
                halves: self.after(place, reading).map(&mut number),
                is_p: None,
            };
            bytes += (places.len() + 2) * size_of::<Fork>();
            budget.admit(bytes as u128)?;
            forks.push(places.iter().map(fork).collect());
            places = next;
        }
        let end = |&place| Fork {
            halves: [0; 2],
            is_p: Some(self.ends_in_p(place)),
        };
        forks.push(places.iter().map(end).collect());
        forks.reverse();
        for bit in 1..forks.len() {
            for place in 0..forks[bit].len() {
                let [low, high] = forks[bit][place]
                    .halves
                    .map(|half| forks[bit - 1][half].is_p);
                forks[bit][place].is_p = low.filter(|_| low == high);
            }
        }
        Ok(forks)
    }
}
