//! Regions of pile games.

use super::Selection;
use super::counter::Counter;
use super::extent::Extent;
use super::plain::Plain;
use super::traversal::Traversal;
use crate::engine::sieve::{self, Goal, Job, Order, Sieve};
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::rules::{PileGame, Vectors};

pub(super) fn traversal<'a>(
    game: &PileGame,
    extent: Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Traversal + 'a>> {
    let rules = game.moves(extent.width)?.vectors()?;
    // With many piles and a small total there are far more lines than positions.
    let is_thin = extent.width > 8 && extent.max_sum <= 6;
    match settings.engine {
        Engine::Auto if is_thin => Ok(Box::new(Plain {
            rules,
            suffix: Vec::new(),
            extent,
            settings,
        })),
        Engine::Reference => Ok(Box::new(Plain {
            rules,
            suffix: Vec::new(),
            extent,
            settings,
        })),
        Engine::Auto | Engine::Sieve => Ok(Box::new(Sieved {
            rules,
            extent,
            settings,
        })),
        other => Err(other.unfit(
            "go through the positions of a pile game",
            "sieve or reference",
        )),
    }
}

struct Sieved<'a> {
    rules: Vectors,
    extent: Extent,
    settings: &'a Settings,
}

impl Sieved<'_> {
    fn plan(&self, goal: Goal, order: Order) -> Result<Sieve<'_>> {
        let Extent {
            width,
            max,
            max_sum,
            ..
        } = self.extent;
        let job = Job {
            moves: &self.rules,
            play: self.settings.play,
            bounds: &vec![max; width],
            max_sum,
            goal,
            order,
        };
        Sieve::plan(&job, &self.settings.budget)
    }
}

impl Traversal for Sieved<'_> {
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let sieve = self.plan(
            Goal::Value(selection.value),
            Order::Lexicographic {
                sorted: selection.sorted,
            },
        )?;
        sieve.run(&mut |batch| batch.each(|position, _| visit(position)))?;
        Ok(sieve::METHOD.into())
    }

    fn count(&self, selection: &Selection, counter: &mut Counter) -> Result<String> {
        let sieve = self.plan(Goal::Value(selection.value), Order::Any)?;
        let symmetry = sieve.symmetry();
        let mut meter = self.settings.budget.meter();
        if counter.counts_all() {
            sieve.run(&mut |batch| {
                batch.each(|position, _| {
                    counter.add_bulk(counter.term(position), symmetry.orbit_size(position));
                    Ok(())
                })
            })?;
        } else if selection.sorted && symmetry.sorts_all() {
            sieve.run(&mut |batch| batch.each(|position, _| counter.add(position)))?;
        } else {
            let mut add = |image: &[u64]| meter.tick(1).and_then(|()| counter.add(image));
            sieve.run(&mut |batch| {
                batch.each(|position, _| symmetry.each_image(position, &mut add))
            })?;
        }
        Ok(sieve::METHOD.into())
    }

    fn table(&self, values: &mut [u32]) -> Result<String> {
        let held = size_of_val(values) as u128;
        let sieve = self.plan(Goal::AllValues, Order::Any)?;
        self.settings.budget.admit(held + sieve.footprint())?;
        let mut meter = self.settings.budget.meter();
        sieve.run(&mut |batch| {
            batch.each(|position, value| {
                let value = u32::try_from(value)
                    .map_err(|_| Error::beyond("a Grundy value exceeds 32 bits"))?;
                sieve.symmetry().each_image(position, |image| {
                    values[image
                        .iter()
                        .fold(0, |place, size| place * (self.extent.max + 1) + size)
                        as usize] = value;
                    meter.tick(1)
                })
            })
        })?;
        Ok(sieve::METHOD.into())
    }
}
