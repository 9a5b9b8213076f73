//! Heap games without the XOR of values: by search, and by the definition.

use super::answer::{Ask, Finding, machine_sized};
use crate::budget::Budget;
use crate::engine::Settings;
use crate::engine::heap::compound::{self, Compound, Forest};
use crate::engine::reference::{self, Reference, Rules, Visit};
use crate::error::Result;
use crate::rules::{HeapMoves, HeapPosition, Move, Outcome};

/// The game trees of the heaps from 0 up.
pub(crate) struct HeapTrees {
    moves: HeapMoves,
    trees: Vec<Compound>,
}

impl HeapTrees {
    pub(crate) fn new(moves: HeapMoves) -> Self {
        Self {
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
        let largest = heaps.iter().copied().max().unwrap_or(0);
        budget.admit(u128::from(largest) * BYTES_EACH)?;
        let (mut meter, mut own_meter) = (budget.meter(), budget.meter());
        for heap in self.trees.len() as u64..=largest {
            let mut options = Vec::new();
            self.moves.options(heap, &mut meter, |small, large| {
                options.push(self.pair(small, large));
                own_meter.tick(1)
            })?;
            forest.hold(BYTES_EACH, budget)?;
            self.trees.push(forest.game(options, budget)?);
        }
        Ok(Compound::sum(
            heaps.iter().map(|&heap| &self.trees[heap as usize]),
        ))
    }

    fn pair(&self, small: u64, large: u64) -> Compound {
        Compound::sum([small, large].map(|heap| &self.trees[heap as usize]))
    }

    /// The moves, all or one, that leave a P-position together with `beside`.
    pub(super) fn winning_moves(
        &mut self,
        position: &HeapPosition,
        beside: &Compound,
        all: bool,
        forest: &mut Forest,
        budget: &Budget,
    ) -> Result<Vec<Move>> {
        let mut heaps = machine_sized(position.heaps())?;
        chosen_moves(
            position,
            &self.moves.clone(),
            all,
            budget,
            |place, small, large| {
                let heap = std::mem::replace(&mut heaps[place], 0);
                let others = self.sum(&heaps, forest, budget)?;
                heaps[place] = heap;
                forest.is_p(
                    &Compound::sum([&others, beside, &self.pair(small, large)]),
                    budget,
                )
            },
        )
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
        let moves = match is_p {
            true => Vec::new(),
            false => self.winning_moves(
                position,
                &Compound::default(),
                ask.all_moves,
                forest,
                budget,
            )?,
        };
        let grundy = ask
            .grundy
            .then(|| forest.grundy(&sum, budget))
            .transpose()?;
        Ok(Finding {
            outcome: Outcome::p_if(is_p),
            grundy: grundy.map(Into::into),
            moves,
            method: compound::METHOD.into(),
        })
    }
}

/// The moves, all or the first, for which `is_chosen(heap's place, small, large)`.
fn chosen_moves(
    position: &HeapPosition,
    rules: &HeapMoves,
    all: bool,
    budget: &Budget,
    mut is_chosen: impl FnMut(usize, u64, u64) -> Result<bool>,
) -> Result<Vec<Move>> {
    let (mut moves, mut meter) = (Vec::new(), budget.meter());
    for (place, heap) in machine_sized(position.heaps())?.into_iter().enumerate() {
        rules.options(heap, &mut meter, |small, large| {
            if (all || moves.is_empty())
                && budget
                    .check()
                    .and_then(|()| is_chosen(place, small, large))?
            {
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

/// The value of the position, and all moves to an option of the value `target`.
pub(super) fn by_definition(
    position: &HeapPosition,
    target: Option<u64>,
    settings: &Settings,
) -> Result<Finding> {
    let budget = &settings.budget;
    let rules = HeapRules {
        moves: position.game().moves(budget)?,
        budget,
    };
    let heaps = machine_sized(position.heaps())?;
    let mut engine = Reference::new(&rules, settings.play, budget);
    let grundy = engine.grundy(&heaps)?;
    let moves = chosen_moves(
        position,
        &rules.moves,
        true,
        budget,
        |place, small, large| {
            Ok(Some(engine.grundy(&replaced(&heaps, place, small, large))?) == target)
        },
    )?;
    Ok(Finding::of_value(grundy.into(), moves, reference::METHOD))
}
