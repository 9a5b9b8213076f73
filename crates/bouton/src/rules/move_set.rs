//! The moves of a pile game on a known number of piles.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::math::Natural;

/// The most entries, over all vectors, that are ever written out.
pub(super) const MAX_ENTRIES: usize = 1 << 22;

/// Moves in a compact form: `odd` on 100 piles has 2^99 rays.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoveSet {
    pub(crate) piles: usize,
    /// Take the same amount from any set of piles of one of these sizes.
    pub(crate) sizes: BTreeSet<usize>,
    /// Take the same amount from neighbouring piles within one of these ranges.
    pub(crate) runs: Vec<Range<usize>>,
    pub(crate) rays: Vec<Vec<u64>>,
    pub(crate) steps: Vec<Vec<u64>>,
}

/// Moves written out, sorted. No vector is zero or a multiple of another ray.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vectors {
    pub(crate) piles: usize,
    pub(crate) rays: Vec<Vec<u64>>,
    pub(crate) steps: Vec<Vec<u64>>,
}

impl MoveSet {
    /// The moves that touch only the `kept` piles, given in rising order.
    pub(crate) fn restricted(&self, kept: &[usize]) -> Self {
        let narrowed = |vectors: &[Vec<u64>]| {
            let within = |vector: &Vec<u64>| {
                let narrow: Vec<u64> = kept.iter().map(|&pile| vector[pile]).collect();
                (support(&narrow) == support(vector)).then_some(narrow)
            };
            vectors.iter().filter_map(within).collect()
        };
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (place, &pile) in kept.iter().enumerate() {
            let Some(run) = self.run_at(pile) else {
                continue;
            };
            match runs.last_mut() {
                Some(last) if pile > run.start && kept[last.end - 1] == pile - 1 => last.end += 1,
                _ => runs.push(place..place + 1),
            }
        }
        Self {
            piles: kept.len(),
            sizes: self.sizes.range(..=kept.len()).copied().collect(),
            runs,
            rays: narrowed(&self.rays),
            steps: narrowed(&self.steps),
        }
    }

    fn run_at(&self, pile: usize) -> Option<&Range<usize>> {
        let run = self
            .runs
            .get(self.runs.partition_point(|run| run.end <= pile))?;
        run.contains(&pile).then_some(run)
    }

    /// Whether one move can take exactly these amounts.
    pub(crate) fn allows(&self, taken: &[Natural]) -> bool {
        let touched: Vec<usize> = (0..self.piles)
            .filter(|&pile| !taken[pile].is_zero())
            .collect();
        let (Some(&first), Some(&last)) = (touched.first(), touched.last()) else {
            return false;
        };
        let is_run = last - first + 1 == touched.len()
            && self.run_at(first).is_some_and(|run| last < run.end);
        let is_multiple = |vector: &[u64], times: &Natural| {
            vector
                .iter()
                .zip(taken)
                .all(|(&entry, amount)| times * entry == *amount)
        };
        touched.iter().all(|&pile| taken[pile] == taken[first])
            && (is_run || self.sizes.contains(&touched.len()))
            || self
                .rays
                .iter()
                .any(|ray| ray[first] > 0 && is_multiple(ray, &(&taken[first] / ray[first])))
            || self
                .steps
                .iter()
                .any(|step| is_multiple(step, &Natural::ONE))
    }

    /// Whether every multiple of `ray`, whose entries are 0 or 1, is a move.
    pub(crate) fn allows_ray(&self, ray: &[u64]) -> bool {
        let rays_only = Self {
            steps: Vec::new(),
            ..self.clone()
        };
        rays_only.allows(&ray.iter().map(|&entry| entry.into()).collect::<Vec<_>>())
    }

    /// Writes out every ray and step.
    pub(crate) fn vectors(&self) -> Result<Vectors> {
        let mut rays = BTreeSet::new();
        let mut add = |piles: &mut dyn Iterator<Item = usize>| {
            if rays.len() * self.piles > MAX_ENTRIES {
                return Err(too_many_moves(self.piles));
            }
            let mut ray = vec![0; self.piles];
            piles.for_each(|pile| ray[pile] = 1);
            rays.insert(ray);
            Ok(())
        };
        for &size in &self.sizes {
            each_subset(self.piles, size, |subset| add(&mut subset.iter().copied()))?;
        }
        for run in &self.runs {
            for first in run.clone() {
                (first..run.end).try_for_each(|last| add(&mut (first..=last)))?;
            }
        }
        rays.extend(self.rays.iter().cloned());
        // A ray of zeros and ones is never a proper multiple, which keeps this from being quadratic.
        let repeats = |vector: &Vec<u64>| {
            vector.iter().any(|&entry| entry > 1)
                && rays.iter().any(|ray| is_proper_multiple(vector, ray))
        };
        let steps: BTreeSet<_> = self
            .steps
            .iter()
            .filter(|s| !rays.contains(*s) && !repeats(s))
            .collect();
        Ok(Vectors {
            piles: self.piles,
            rays: rays.iter().filter(|ray| !repeats(ray)).cloned().collect(),
            steps: steps.into_iter().cloned().collect(),
        })
    }
}

impl Vectors {
    /// Whether the moves are the same for every order of the piles.
    pub(super) fn is_symmetric(&self) -> bool {
        let has_images = |list: &Vec<Vec<u64>>| {
            let has_image = |vector: &Vec<u64>, pile: usize| {
                let mut image = vector.clone();
                image.swap(pile - 1, pile);
                list.binary_search(&image).is_ok()
            };
            (list.iter()).all(|vector| (1..self.piles).all(|pile| has_image(vector, pile)))
        };
        has_images(&self.rays) && has_images(&self.steps)
    }

    /// Whether any move can be made.
    pub(crate) fn can_move(&self, from: &[u64]) -> bool {
        let fits = |vector: &Vec<u64>| vector.iter().zip(from).all(|(entry, pile)| entry <= pile);
        self.rays.iter().chain(&self.steps).any(fits)
    }

    /// Calls `visit` with each position one move from `from`, perhaps more than once.
    pub(crate) fn options(
        &self,
        from: &[u64],
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let mut to = from.to_vec();
        let rays = self.rays.iter().map(|ray| (ray, u64::MAX));
        for (vector, most) in rays.chain(self.steps.iter().map(|step| (step, 1))) {
            to.copy_from_slice(from);
            for _ in 0..most {
                if to.iter().zip(vector).any(|(pile, entry)| pile < entry) {
                    break;
                }
                to.iter_mut()
                    .zip(vector)
                    .for_each(|(pile, entry)| *pile -= entry);
                visit(&to)?;
            }
        }
        Ok(())
    }
}

/// Visits each set of `size` places below `count`, in rising order.
pub(crate) fn each_subset(
    count: usize,
    size: usize,
    mut visit: impl FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    debug_assert!(size <= count);
    let mut subset: Vec<usize> = (0..size).collect();
    loop {
        visit(&subset)?;
        let Some(moved) = (0..size).rfind(|&i| subset[i] + size - i < count) else {
            return Ok(());
        };
        let from = subset[moved] + 1;
        (moved..size).for_each(|i| subset[i] = from + i - moved);
    }
}

pub(super) fn too_many_moves(piles: usize) -> Error {
    Error::beyond(format!(
        "on {piles} piles this game has too many kinds of move to go through"
    ))
}

fn support(vector: &[u64]) -> usize {
    vector.iter().filter(|&&entry| entry > 0).count()
}

fn is_proper_multiple(vector: &[u64], of: &[u64]) -> bool {
    let times = vector
        .iter()
        .zip(of)
        .find_map(|(entry, unit)| entry.checked_div(*unit))
        .unwrap_or(0);
    times > 1
        && vector
            .iter()
            .zip(of)
            .all(|(&entry, unit)| unit.checked_mul(times) == Some(entry))
}
