//! Heap games without the XOR of values: by search, and by the definition.

use super::answer::{Ask, Finding, machine_sized};
use crate::budget::Budget;
use crate::engine::Settings;
use crate::engine::heap::compound::{self, Compound, Forest};
use crate::engine::reference::{self, Reference, Rules, Visit};
use crate::error::Result;
use crate::rules::{HeapMoves, HeapPosition, Move, Outcome};
use crate::theorem::Interval;

/// The game trees of the heaps from 0 up.
pub(crate) struct HeapTrees {
    moves: HeapMoves,
    interval: Option<Interval>,
    trees: Vec<Compound>,
}

impl HeapTrees {
    pub(crate) fn new(moves: HeapMoves) -> Self {
        Self {
            interval: Interval::of(&moves),
            moves,
            trees: Vec::new(),
        }
    }

    pub(crate) fn sum(
        &mut self,
        heaps: &[u64],
        forest: &mut Forest,
        budget: &Budget,
    ) -> Result<Compound> {
        const BYTES_EACH: u128 = 2 * size_of::<Compound>() as u128;
        if let Some(interval) = &self.interval {
            let nim = |&heap: &u64| {
                Compound::nim(interval.nim_heap(&heap.into()).try_into().unwrap_or(heap))
            };
            return Ok(Compound::sum(
                &heaps.iter().map(nim).collect::<Result<Vec<_>>>()?,
            ));
        }
        let largest = heaps.iter().copied().max().unwrap_or(0);
        budget.admit(u128::from(largest) * BYTES_EACH)?;
        let (mut meter, mut own_meter) = (budget.meter(), budget.meter());
        for heap in self.trees.len() as u64..=largest {
            let mut options = Vec::new();
            self.moves.options(heap, &mut meter, |small, large| {
                options.push(Compound::sum(
                    [small, large].map(|heap| &self.trees[heap as usize]),
                ));
                own_meter.tick(1)
            })?;
            forest.hold(BYTES_EACH, budget)?;
            self.trees.push(forest.game(options, budget)?);
        }
        Ok(Compound::sum(
            heaps.iter().map(|&heap| &self.trees[heap as usize]),
        ))
    }

    pub(super) fn solve(
        &mut self,
        position: &HeapPosition,
        ask: Ask,
        forest: &mut Forest,
        budget: &Budget,
    ) -> Result<Finding> {
        let sum = self.sum(&machine_sized(position.heaps())?, forest, budget)?;
        let is_p = forest.is_p(&sum, budget)?;
        let mut moves = Vec::new();
        if !is_p {
            moves = chosen_moves(
                position,
                &self.moves.clone(),
                ask.all_moves,
                budget,
                |option| {
                    let left = self.sum(option, forest, budget)?;
                    forest.is_p(&left, budget)
                },
            )?;
        }
        searched(forest, &sum, moves, ask, budget)
    }
}

/// The finding for `whole`, whose winning moves are known.
pub(super) fn searched<M>(
    forest: &mut Forest,
    whole: &Compound,
    moves: Vec<M>,
    ask: Ask,
    budget: &Budget,
) -> Result<Finding<M>> {
    let grundy = ask
        .grundy
        .then(|| forest.grundy(whole, budget))
        .transpose()?;
    Ok(Finding {
        outcome: Outcome::p_if(forest.is_p(whole, budget)?),
        grundy: grundy.map(Into::into),
        moves,
        method: compound::METHOD.into(),
    })
}

/// The moves, all or the first, that leave a chosen list of heaps.
pub(super) fn chosen_moves(
    position: &HeapPosition,
    rules: &HeapMoves,
    all: bool,
    budget: &Budget,
    mut is_chosen: impl FnMut(&[u64]) -> Result<bool>,
) -> Result<Vec<Move>> {
    let (heaps, mut moves) = (machine_sized(position.heaps())?, Vec::new());
    for (place, &heap) in heaps.iter().enumerate() {
        rules.options(heap, &mut budget.meter(), |small, large| {
            budget.check()?;
            if (all || moves.is_empty()) && is_chosen(&replaced(&heaps, place, small, large))? {
                budget.admit((moves.len() * size_of_val(position.heaps())) as u128)?;
                moves.push(position.replacing(place, small.into(), large.into()));
            }
            Ok(())
        })?;
    }
    Ok(moves)
}

/// A heap game for the reference engine. A position is a list of heaps.
pub(crate) struct HeapRules<'a> {
    pub(crate) moves: HeapMoves,
    pub(crate) budget: &'a Budget,
}

fn replaced(heaps: &[u64], place: usize, small: u64, large: u64) -> Vec<u64> {
    let mut left = [&heaps[..place], &[small, large], &heaps[place + 1..]].concat();
    left.retain(|&heap| heap > 0);
    left.sort_unstable();
    left
}

impl Rules for HeapRules<'_> {
    fn each_option(&self, from: &[u64], visit: Visit) -> Result<()> {
        let mut meter = self.budget.meter();
        from.iter().enumerate().try_for_each(|(place, &heap)| {
            self.moves.options(heap, &mut meter, |small, large| {
                visit(&replaced(from, place, small, large))
            })
        })
    }
}

pub(super) fn by_definition(position: &HeapPosition, settings: &Settings) -> Result<Finding> {
    let budget = &settings.budget;
    let rules = HeapRules {
        moves: position.game().moves(budget)?,
        budget,
    };
    let mut engine = Reference::new(&rules, settings.play, budget);
    let grundy = engine.grundy(&machine_sized(position.heaps())?)?;
    let moves = chosen_moves(position, &rules.moves, true, budget, |option| {
        Ok(engine.grundy(option)? == 0)
    })?;
    Ok(Finding::of_value(grundy.into(), moves, reference::METHOD))
}
