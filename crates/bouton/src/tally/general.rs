//! Regions of games that are given by a ruleset.

use super::extent::Extent;
use super::move_rules::Sieved;
use super::region::Region;
use super::results::Table;
use super::selection::Selection;
use super::traversal::Traversal;
use crate::engine::chomp::{self, ChompTable, Numbering};
use crate::engine::general::{self, General};
use crate::engine::reference::{self, Reference};
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::math::Natural;
use crate::rules::{GeneralGame, packed};
use crate::solve::{general_engine, named_theorem};
use crate::theorem::NamedTheorem;

pub(super) fn traversal<'a>(
    game: &'a GeneralGame,
    region: &'a Region,
    extent: &'a Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Traversal + 'a>> {
    Ok(Box::new(Walked {
        game,
        region,
        extent,
        settings,
    }))
}

struct Walked<'a> {
    game: &'a GeneralGame,
    region: &'a Region,
    extent: &'a Extent,
    settings: &'a Settings,
}

impl Walked<'_> {
    fn sieved(&self) -> Sieved<'_> {
        Sieved {
            game: self.game,
            extent: self.extent,
            settings: self.settings,
        }
    }

    fn each_selected(
        &self,
        selection: &Selection,
        in_order: bool,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        match (self.sieved()).each(selection.value, in_order, visit)? {
            Some(method) => Ok(method),
            None => self.each_value(Some(selection.value), 0, |position, _| visit(position)),
        }
    }

    /// Gives the engine an array for the box, unless that would crowd out the rest, of which
    /// `held` bytes are taken already.
    fn engine(&self, held: u128) -> Result<General> {
        const MAX_POSITIONS: u128 = 1 << 30;
        let engine = general_engine(self.game, self.settings)?;
        // Play goes on below the region's least sizes.
        let sides = self.extent.spans.iter().map(|span| span.most + 1);
        let volume = (sides.clone()).fold(1, |all: u128, side| all.saturating_mul(side.into()));
        let fits =
            volume <= MAX_POSITIONS && self.settings.budget.admit(2 * (held + 4 * volume)).is_ok();
        Ok(match fits {
            true => engine.with_box(sides.collect()),
            false => engine,
        })
    }

    /// The least board of Chomp that holds the region, unless a bound on the total leaves most of it unused.
    fn chomp_board(&self, held: u128) -> Option<Numbering> {
        if !self.game.is_chomp()
            || self.settings.engine != Engine::Auto
            || self.region.max_sum().is_some()
        {
            return None;
        }
        let mut rows = self.extent.bounds();
        (0..rows.len())
            .for_each(|row| rows[row] = rows[row].min(self.game.rules().ceiling(&rows[..row])));
        Numbering::new(&rows, &self.settings.budget.beside(held))
    }

    /// Visits the positions of the `wanted` value, or all of them, each with its value.
    fn each_value(
        &self,
        wanted: Option<u64>,
        held: u128,
        mut visit: impl FnMut(&[u64], u64) -> Result<()>,
    ) -> Result<String> {
        let Settings { play, budget, .. } = self.settings;
        let mut meter = budget.meter();
        let mut walk = |value_of: &mut dyn FnMut(&[u64]) -> Result<Option<u64>>| {
            self.region.each(self.extent, u64::MAX, budget, |position| {
                let value = value_of(position)?.filter(|&value| wanted.is_none_or(|g| g == value));
                value.map_or(Ok(()), |value| visit(position, value))
            })
        };
        if self.settings.engine == Engine::Reference {
            let game = self.game.within(budget);
            let mut engine = Reference::new(&game, *play, budget);
            walk(&mut |position| engine.grundy(&packed(&[position])).map(Some))?;
            return Ok(reference::METHOD.into());
        }
        let knows = |theorem: &NamedTheorem| wanted == Some(0) || theorem.has_all_values();
        if let Some(theorem) = named_theorem(self.game, self.settings).filter(knows) {
            let mut piles = Vec::new();
            walk(&mut |position| {
                piles.clear();
                piles.extend(position.iter().map(|&pile| Natural::from(pile)));
                Ok(match wanted {
                    Some(0) => theorem.is_p(&piles, budget)?.then_some(0),
                    _ => (theorem.grundy(&piles, budget)?).and_then(|value| value.try_into().ok()),
                })
            })?;
            return Ok(theorem.name());
        }
        if let Some(numbering) = self.chomp_board(held) {
            let table = ChompTable::new(numbering, *play, budget)?;
            walk(&mut |rows| Ok(table.value(rows)))?;
            return Ok(chomp::METHOD.into());
        }
        let mut engine = self.engine(held)?;
        match wanted {
            Some(value) => walk(&mut |position| {
                Ok(engine
                    .has_value(&[position], value, &mut meter)?
                    .then_some(value))
            })?,
            None => {
                engine = engine.eager();
                walk(&mut |position| engine.value(&[position], &mut meter).map(Some))?;
            }
        }
        Ok(general::REGION_METHOD.into())
    }
}

impl Traversal for Walked<'_> {
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        self.each_selected(selection, true, visit)
    }

    fn each_in_any_order(
        &self,
        selection: &Selection,
        visit: &mut (dyn FnMut(&[u64]) -> Result<()> + Send),
    ) -> Result<String> {
        self.each_selected(selection, false, visit)
    }

    fn table(&self, values: &mut [u32]) -> Result<String> {
        values.fill(Table::ABSENT);
        if let Some(method) = self.sieved().table(values)? {
            return Ok(method);
        }
        self.each_value(None, size_of_val(values) as u128, |position, value| {
            let value = u32::try_from(value)
                .ok()
                .filter(|&value| value != Table::ABSENT);
            values[self.extent.place(position) as usize] =
                value.ok_or_else(|| Error::beyond("a Grundy value exceeds 32 bits"))?;
            Ok(())
        })
    }
}
