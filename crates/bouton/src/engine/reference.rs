//! Grundy values by the definition. Every other engine is tested against this one.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::graph::Adjacency;
use crate::rules::{Play, Vectors};

pub(crate) const METHOD: &str = "reference: every position below, by the definition";

/// Is given each option of a position in turn.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u64]) -> Result<()>;

/// A finite game whose positions are lists of numbers.
pub(crate) trait Rules {
    fn each_option(&self, from: &[u64], visit: Visit) -> Result<()>;
}

impl Rules for Vectors {
    fn each_option(&self, from: &[u64], visit: Visit) -> Result<()> {
        self.options(from, visit)
    }
}

/// A position is the weight of each edge, and then the token's vertex.
impl Rules for Adjacency {
    fn each_option(&self, from: &[u64], visit: Visit) -> Result<()> {
        let token = from.len() - 1;
        let mut to = from.to_vec();
        for link in self.at(from[token] as usize) {
            to[token] = link.to() as u64;
            for left in 0..from[link.edge()] {
                to[link.edge()] = left;
                visit(&to)?;
            }
            to[link.edge()] = from[link.edge()];
        }
        Ok(())
    }
}

/// Remembers every value that it finds.
pub(crate) struct Reference<'a, R> {
    rules: &'a R,
    play: Play,
    budget: &'a Budget,
    meter: Meter<'a>,
    values: FxHashMap<Box<[u64]>, u64>,
}

impl<'a, R: Rules> Reference<'a, R> {
    pub(crate) fn new(rules: &'a R, play: Play, budget: &'a Budget) -> Self {
        Self {
            rules,
            play,
            budget,
            meter: budget.meter(),
            values: FxHashMap::default(),
        }
    }

    pub(crate) fn grundy(&mut self, position: &[u64]) -> Result<u64> {
        let mut pending: Vec<Box<[u64]>> = vec![position.into()];
        let mut seen = Vec::new();
        while let Some(top) = pending.pop() {
            if self.values.contains_key(&top) {
                continue;
            }
            let mut unknown: Vec<Box<[u64]>> = Vec::new();
            seen.clear();
            self.rules.each_option(&top, &mut |option| {
                match self.values.get(option) {
                    Some(&value) => seen.push(value),
                    None => unknown.push(option.into()),
                }
                // A position costs its numbers, its allocation and a slot in a growing table.
                let held = self.values.len() + pending.len() + unknown.len();
                self.budget
                    .admit(held as u128 * (size_of_val(option) as u128 + 112))?;
                self.meter.tick(1 + option.len() as u64)
            })?;
            if unknown.is_empty() {
                let value = if seen.is_empty() {
                    self.play.terminal_value()
                } else {
                    mex(&mut seen)
                };
                self.values.insert(top, value);
            } else {
                pending.push(top);
                pending.extend(unknown.into_iter().rev());
            }
        }
        Ok(self.values[position])
    }

    /// The options of this value, sorted.
    pub(crate) fn options_of_value(
        &mut self,
        position: &[u64],
        value: u64,
    ) -> Result<Vec<Vec<u64>>> {
        let mut options = Vec::new();
        self.rules.each_option(position, &mut |option| {
            if self.grundy(option)? == value {
                options.push(option.to_vec());
            }
            Ok(())
        })?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }
}

/// The least number that is not among `values`.
fn mex(values: &mut [u64]) -> u64 {
    values.sort_unstable();
    values
        .iter()
        .fold(0, |least, &value| least + u64::from(value == least))
}
