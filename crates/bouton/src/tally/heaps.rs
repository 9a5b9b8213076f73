//! Regions of heap games.

use super::counter::Counter;
use super::extent::Extent;
use super::histogram::Histogram;
use super::plain::Plain;
use super::traversal::Traversal;
use super::{By, Selection};
use crate::engine::Settings;
use crate::engine::heap::Values;
use crate::engine::heap::compound::{self, Compound, Forest};
use crate::error::Result;
use crate::rules::{HeapGame, HeapMoves};
use crate::solve::{HeapMethod, HeapRules, HeapTrees};

pub(super) fn traversal<'a>(
    game: &HeapGame,
    extent: Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Traversal + 'a>> {
    let budget = &settings.budget;
    let moves = game.moves(budget)?;
    Ok(match HeapMethod::choose(&moves, extent.width, settings)? {
        HeapMethod::Values => Box::new(Valued {
            moves,
            extent,
            settings,
        }),
        HeapMethod::Search => Box::new(Searched {
            moves,
            extent,
            settings,
        }),
        HeapMethod::Reference => Box::new(Plain {
            rules: HeapRules { moves, budget },
            suffix: Vec::new(),
            extent,
            settings,
        }),
    })
}

/// The value of a position is the XOR of those of its heaps.
struct Valued<'a> {
    moves: HeapMoves,
    extent: Extent,
    settings: &'a Settings,
}

impl Valued<'_> {
    fn values(&self) -> Result<Values> {
        let mut values = Values::new(self.moves.clone(), self.settings.play);
        values.reach(&self.extent.max.into(), &self.settings.budget)?;
        Ok(values)
    }

    /// The value of each single heap.
    fn listed(&self, values: &Values) -> Result<Vec<u32>> {
        self.settings
            .budget
            .admit((u128::from(self.extent.max) + 1) * 16)?;
        let mut table = vec![0; self.extent.max as usize + 1];
        values.fill(&mut table);
        Ok(table)
    }

    /// Steps through all heaps but the last, which comes from the list of the value it needs.
    fn walk(
        &self,
        values: &[u32],
        selection: &Selection,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let Extent {
            width,
            max,
            max_sum,
            ..
        } = self.extent;
        let mut by_value =
            vec![Vec::new(); values.iter().max().map_or(0, |&most| most as usize + 1)];
        (0..)
            .zip(values)
            .for_each(|(heap, &value)| by_value[value as usize].push(heap));
        let mut meter = self.settings.budget.meter();
        let (mut position, last) = (vec![0; width], width - 1);
        loop {
            meter.tick(width as u64)?;
            self.settings.budget.report(position[0], max);
            let others = &position[..last];
            let wanted = others.iter().fold(selection.value, |xor, &heap| {
                xor ^ u64::from(values[heap as usize])
            });
            let least = others
                .last()
                .filter(|_| selection.sorted)
                .copied()
                .unwrap_or(0);
            let mut room = max_sum - others.iter().sum::<u64>();
            let heaps = usize::try_from(wanted)
                .ok()
                .and_then(|wanted| by_value.get(wanted));
            let heaps: &[u64] = heaps.map_or(&[], Vec::as_slice);
            for &heap in heaps[heaps.partition_point(|&heap| heap < least)..]
                .iter()
                .take_while(|&&heap| heap <= room)
            {
                position[last] = heap;
                meter.tick(1)?;
                visit(&position)?;
            }
            // If the position is to be sorted, the heaps after the one that grows start from it.
            let grows = (0..last).rfind(|&place| {
                room += position[place];
                let copies = if selection.sorted { width - place } else { 1 };
                position[place] < max && (position[place] + 1) * copies as u64 <= room
            });
            let Some(place) = grows else {
                return Ok(());
            };
            position[place] += 1;
            let next = if selection.sorted { position[place] } else { 0 };
            position[place + 1..].fill(next);
        }
    }
}

impl Traversal for Valued<'_> {
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let values = self.values()?;
        self.walk(&self.listed(&values)?, selection, visit)?;
        Ok(values.method())
    }

    fn count(&self, selection: &Selection, counter: &mut Counter) -> Result<String> {
        let values = self.values()?;
        let Extent {
            width,
            max,
            max_sum,
            ..
        } = self.extent;
        let counts = values.histogram(max);
        let (span, is_box, by) = (counts.len(), max_sum == max * width as u64, counter.by());
        let histogram = Histogram {
            span,
            extent: self.extent,
            wanted: selection.value,
            sorted: selection.sorted,
            budget: &self.settings.budget,
        };
        // Rough numbers of nanoseconds.
        let (side, masks) = (max as f64 + 1.0, span as f64);
        let orders: f64 = (1..=width.min(100))
            .filter(|_| selection.sorted || !is_box)
            .map(|k| k as f64)
            .product();
        let walking = 5.0 * side.powi(width as i32 - 1) * (1.0 + side / masks) / orders;
        let multiplying =
            4.0 * masks * width as f64 * histogram.slot_bits() as f64 * max_sum as f64;
        match by {
            None if is_box && !counter.has_expression() => {
                counter.add_exact(0, histogram.total(counts)?)
            }
            Some(By::Max)
                if is_box && !counter.has_expression() && 50.0 * side * masks < walking =>
            {
                histogram.by_max(&self.listed(&values)?, |term, count| {
                    counter.add_exact(term, count)
                })?;
            }
            None | Some(By::Sum) if !counter.has_expression() && multiplying < walking => {
                let add = |sum, count| counter.add_exact(by.map_or(0, |_| sum), count);
                histogram.by_sum(&self.listed(&values)?, add)?;
            }
            _ => {
                self.walk(&self.listed(&values)?, selection, |position| {
                    counter.add(position)
                })?;
                return Ok(values.method());
            }
        }
        Ok(format!("{}; counted from their histogram", values.method()))
    }

    fn table(&self, table: &mut [u32]) -> Result<String> {
        let side = self.extent.max as usize + 1;
        let values = self.values()?;
        values.fill(&mut table[..side]);
        let method = values.method();
        // An empty heap has the value 0, so the table of fewer heaps is the start of this one.
        let mut meter = self.settings.budget.meter();
        let (single, rows) = table.split_at_mut(side);
        for (row, values) in (1..).zip(rows.chunks_mut(side)) {
            let heaps =
                std::iter::successors(Some(row), |&rest| (rest >= side).then_some(rest / side));
            let others = heaps.fold(0, |xor, rest| xor ^ single[rest % side]);
            values
                .iter_mut()
                .zip(&*single)
                .for_each(|(value, last)| *value = others ^ last);
            meter.tick(side as u64)?;
        }
        Ok(method)
    }
}

/// Each position is searched, with one table of outcomes for all.
struct Searched<'a> {
    moves: HeapMoves,
    extent: Extent,
    settings: &'a Settings,
}

impl Searched<'_> {
    fn each_sum(
        &self,
        mut visit: impl FnMut(&[u64], &Compound, &mut Forest) -> Result<()>,
    ) -> Result<String> {
        let (mut forest, mut trees) = (
            Forest::new(self.settings.play),
            HeapTrees::new(self.moves.clone()),
        );
        let mut meter = self.settings.budget.meter();
        self.extent.each(|position| {
            meter.tick(position.len() as u64)?;
            let sum = trees.sum(position, &mut forest, &self.settings.budget)?;
            visit(position, &sum, &mut forest)
        })?;
        Ok(compound::METHOD.into())
    }
}

impl Traversal for Searched<'_> {
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        self.each_sum(|position, sum, forest| {
            // A value is at most the length of the longest play, or 1.
            let is_possible = selection.value <= 2 * position.iter().sum::<u64>() + 1;
            if is_possible && forest.has_value(sum, selection.value, &self.settings.budget)? {
                visit(position)?;
            }
            Ok(())
        })
    }

    fn table(&self, table: &mut [u32]) -> Result<String> {
        let mut filled = 0;
        self.each_sum(|_, sum, forest| {
            table[filled] = forest.grundy(sum, &self.settings.budget)? as u32;
            filled += 1;
            Ok(())
        })
    }
}
