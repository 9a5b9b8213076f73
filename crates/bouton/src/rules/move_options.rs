//! The options of a rule over several piles, by the definition.

use smallvec::SmallVec;

use super::heap_moves::HeapMoves;
use super::move_set::Vectors;
use super::move_walk::{Visit, Walk, too_large};
use super::ruleset::OptionList;
use crate::budget::Meter;
use crate::error::Result;
use crate::expr::Program;

type Piles = SmallVec<[u64; 8]>;

/// A rule on a known number of piles, ready to run.
pub(super) struct Compiled {
    pub(super) moves: Moves,
    pub(super) ends: Vec<Program>,
    pub(super) avoids: Vec<Program>,
    pub(super) unordered: bool,
}

pub(super) enum Moves {
    Piles {
        vectors: Option<Vectors>,
        walks: Vec<Walk>,
    },
    Heaps(HeapMoves),
}

impl Compiled {
    pub(super) fn options(
        &self,
        piles: &[u64],
        pass: Option<u64>,
        out: &mut OptionList<'_>,
    ) -> Result<()> {
        if piles.iter().any(|&pile| pile >= i64::MAX as u64) {
            return Err(too_large());
        }
        let (meter, mut can_move) = (&mut out.budget.meter(), false);
        let are_parts = pass.is_none() && matches!(self.moves, Moves::Heaps(_));
        let mut visit = |to: &[u64]| {
            can_move = true;
            match pass {
                Some(pass) => out.push(&Piles::from_iter(to.iter().copied().chain([pass]))),
                None if are_parts && to.len() > piles.len() => {
                    out.push_parts(&Vec::from_iter(to.chunks(1)))
                }
                None => out.push(to),
            }
        };
        match &self.moves {
            Moves::Piles { vectors, walks } => {
                self.on_piles(vectors.as_ref(), walks, piles, meter, &mut visit)?;
            }
            Moves::Heaps(moves) => self.on_heaps(moves, piles, meter, &mut visit)?,
        }
        if can_move && pass == Some(1) {
            out.push(&[piles, &[0]].concat())?;
        }
        Ok(())
    }

    fn on_piles(
        &self,
        vectors: Option<&Vectors>,
        walks: &[Walk],
        piles: &[u64],
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<()> {
        let from = self.as_seen(piles);
        if any_holds(&self.ends, &from)? {
            return Ok(());
        }
        // Each pile keeps its place, in whatever order the rule sees them.
        let mut places = SmallVec::<[usize; 8]>::from_iter(0..piles.len());
        if self.unordered {
            places.sort_by_key(|&place| piles[place]);
        }
        let mut placed = Piles::from_slice(piles);
        let mut land = |to: &[u64]| {
            let seen = self.as_seen(to);
            if seen == from || any_holds(&self.avoids, &seen)? {
                return Ok(());
            }
            (places.iter().zip(to)).for_each(|(&place, &size)| placed[place] = size);
            visit(&placed)
        };
        if let Some(vectors) = vectors {
            vectors.options(&from, |to| meter.tick(1).and_then(|()| land(to)))?;
        }
        (walks.iter()).try_for_each(|walk| walk.each(&from, meter, &mut land))
    }

    /// A heap that is split leaves its two parts in its place, the smaller first.
    fn on_heaps(
        &self,
        moves: &HeapMoves,
        heaps: &[u64],
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<()> {
        for (place, &heap) in heaps.iter().enumerate() {
            if any_holds(&self.ends, &[heap, heap])? {
                continue;
            }
            moves.options(heap, meter, |small, large| {
                let left = &[small, large][usize::from(small == 0)..];
                if self.avoids(left)? {
                    return Ok(());
                }
                visit(&[&heaps[..place], left, &heaps[place + 1..]].concat())
            })?;
        }
        Ok(())
    }

    pub(super) fn avoids(&self, piles: &[u64]) -> Result<bool> {
        match self.moves {
            Moves::Piles { .. } => any_holds(&self.avoids, &self.as_seen(piles)),
            Moves::Heaps(_) => (piles.iter()).try_fold(false, |found, &heap| {
                Ok(found || any_holds(&self.avoids, &[heap, heap])?)
            }),
        }
    }

    fn as_seen(&self, piles: &[u64]) -> Piles {
        let mut seen = Piles::from_slice(piles);
        if self.unordered {
            seen.sort_unstable();
        }
        seen
    }
}

fn any_holds(tests: &[Program], values: &[u64]) -> Result<bool> {
    (tests.iter()).try_fold(false, |found, test| Ok(found || test.holds(values)?))
}
