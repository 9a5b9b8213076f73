//! Regions of pile games.

use std::ops::RangeInclusive;

use super::Selection;
use super::counter::Counter;
use super::extent::Extent;
use super::plain::Plain;
use super::traversal::Traversal;
use crate::budget::Budget;
use crate::engine::sieve::{self, Batch, Goal, Job, Order, Sieve, table::Table};
use crate::engine::{Engine, Settings};
use crate::error::{Result, within_reach};
use crate::rules::{PileGame, Vectors};

pub(super) fn traversal<'a>(
    game: &PileGame,
    extent: &'a Extent,
    settings: &'a Settings,
) -> Result<Box<dyn Traversal + 'a>> {
    let rules = game.moves(extent.width())?.vectors()?;
    // With many piles and a small total there are far more lines than positions.
    let is_thin = extent.width() > 8 && extent.max_sum <= 6;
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
    extent: &'a Extent,
    settings: &'a Settings,
}

impl Sieved<'_> {
    fn plan(&self, goal: Goal, order: Order) -> Result<Sieve<'_>> {
        self.plan_within(goal, order, &self.settings.budget)
    }

    fn plan_within<'b>(&self, goal: Goal, order: Order, budget: &'b Budget) -> Result<Sieve<'b>> {
        let job = Job {
            moves: &self.rules,
            play: self.settings.play,
            bounds: &self.extent.bounds(),
            max_sum: self.extent.max_sum,
            goal,
            order,
        };
        Sieve::plan(&job, budget)
    }

    /// A visitor for `sieve`, which passes on each position of the extent that it finds, or finds a
    /// mirror image of.
    #[inline]
    fn images(
        &self,
        sieve: &Sieve,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> impl FnMut(Batch) -> Result<()> {
        let (extent, symmetry, is_cube) = (self.extent, sieve.symmetry(), self.extent.is_cube());
        let has_images = !(extent.sorted && symmetry.sorts_all());
        let mut meter = self.settings.budget.meter();
        move |batch| {
            batch.each(|position, _| {
                let mut inside = |image: &[u64]| match is_cube || extent.encloses(image) {
                    true => visit(image),
                    false => Ok(()),
                };
                match has_images {
                    true => symmetry.each_image(position, |image| meter.tick(1).and(inside(image))),
                    false => inside(position),
                }
            })
        }
    }

    /// Visits those positions in any order.
    #[inline]
    fn each_image(
        &self,
        sieve: &Sieve,
        visit: impl FnMut(&[u64]) -> Result<()> + Send,
    ) -> Result<String> {
        sieve.run(&mut self.images(sieve, visit))?;
        Ok(sieve::METHOD.into())
    }

    /// In lexicographic order the rows run along the last pile. If that is short there are far
    /// more rows than in the sieve's own order, and it is cheaper to sort what that finds.
    fn sorts_afterwards(&self) -> bool {
        let last = self.extent.spans.last().map_or(0, |span| span.most);
        last < self.extent.max() / 4 && self.extent.volume() <= u64::MAX.into()
    }
}

impl Traversal for Sieved<'_> {
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let (extent, budget) = (self.extent, &self.settings.budget);
        let goal = Goal::Value(selection.value);
        let each_of = &mut |run: &[u64]| run.chunks(extent.width()).try_for_each(&mut *visit);
        if let Some(method) = self.each_run(selection, each_of)? {
            return Ok(method);
        }
        if !self.sorts_afterwards() {
            let sorted = extent.sorted;
            let sieve = self.plan(goal, Order::Lexicographic { sorted })?;
            sieve.run_in_order(&mut self.images(&sieve, visit))?;
            return Ok(sieve::METHOD.into());
        }
        let (sieve, mut places) = (self.plan(goal, Order::Any)?, Vec::new());
        let method = self.each_image(&sieve, |position| {
            if places.len() == places.capacity() {
                budget.admit(sieve.footprint() + 2 * size_of_val(&places[..]) as u128)?;
            }
            places.push(extent.place(position));
            Ok(())
        })?;
        places.sort_unstable();
        let (mut position, mut meter) = (vec![0; extent.width()], budget.meter());
        for place in places {
            extent.decode(place, &mut position);
            meter.tick(1)?;
            visit(&position)?;
        }
        Ok(method)
    }

    /// If a ray takes from the last pile alone, the others have one completion at most. A table of
    /// those puts in order what the squares find. `None` if that does not pay, or does not fit.
    fn each_run(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<Option<String>> {
        // Nothing is listed until the table is full, and a larger one would keep the user waiting.
        const ROWS: RangeInclusive<u128> = 1 << 12..=1 << 28;
        let (budget, last) = (&self.settings.budget, self.extent.width() - 1);
        let others = Extent {
            spans: self.extent.spans[..last].to_vec(),
            sorted: false,
            ..self.extent.clone()
        };
        let is_alone = |ray: &Vec<u64>| ray[last] == 1 && ray.iter().sum::<u64>() == 1;
        let suits = self.rules.rays.iter().any(is_alone) && self.extent.max() < u32::MAX.into();
        if !suits || self.sorts_afterwards() || !ROWS.contains(&others.volume()) {
            return Ok(None);
        }
        let rest = budget.beside(4 * others.volume());
        let sieve =
            within_reach(self.plan_within(Goal::Value(selection.value), Order::Any, &rest))?.ok();
        let Some(sieve) = sieve.filter(Sieve::is_by_squares) else {
            return Ok(None);
        };
        let mut completions = vec![0u32; others.volume() as usize];
        let mut table = Table {
            spans: (self.extent.spans.iter())
                .map(|span| span.least..=span.most)
                .collect(),
            offset: 1,
            is_sorted: self.extent.sorted && sieve.symmetry().sorts_all(),
            cells: &mut completions,
        };
        sieve.run(&mut |batch| table.enter(batch, budget))?;
        const RUN: usize = 1 << 10;
        let (mut run, mut meter) = (vec![0; RUN * (last + 1)], budget.meter());
        let span = others.spans[last - 1];
        for (row, sizes) in (0..).zip(completions.chunks(span.len() as usize)) {
            others.decode(row * span.len(), &mut run[..last]);
            for place in 1..sizes.len().min(RUN) {
                (0..last - 1).for_each(|pile| run[place * (last + 1) + pile] = run[pile]);
            }
            for (first, sizes) in (span.least..).step_by(RUN).zip(sizes.chunks(RUN)) {
                let mut end = 0;
                // Which rows have a completion cannot be foreseen, so each is written.
                for (before, &size) in (first..).zip(sizes) {
                    run[end + last - 1] = before;
                    run[end + last] = u64::from(size).wrapping_sub(1);
                    end += (last + 1) * usize::from(size > 0);
                }
                meter.tick(sizes.len() as u64)?;
                if end > 0 {
                    visit(&run[..end])?;
                }
            }
        }
        Ok(Some(sieve::METHOD.into()))
    }

    fn each_in_any_order(
        &self,
        selection: &Selection,
        visit: &mut (dyn FnMut(&[u64]) -> Result<()> + Send),
    ) -> Result<String> {
        let sieve = self.plan(Goal::Value(selection.value), Order::Any)?;
        self.each_image(&sieve, visit)
    }

    fn count(&self, selection: &Selection, counter: &mut Counter) -> Result<String> {
        let sieve = self.plan(Goal::Value(selection.value), Order::Any)?;
        let (extent, symmetry) = (self.extent, sieve.symmetry());
        if counter.has_expression() || extent.sorted || !symmetry.keeps(&extent.spans) {
            return self.each_image(&sieve, |position| counter.add(position));
        }
        // An orbit lies wholly within the region, or wholly outside.
        let is_plain = extent.is_cube() && !extent.distinct;
        sieve.run(&mut |batch| {
            batch.each(|position, _| {
                if is_plain || extent.encloses(position) && extent.is_apart(position) {
                    counter.add_bulk(counter.term(position), symmetry.orbit_size(position));
                }
                Ok(())
            })
        })?;
        Ok(sieve::METHOD.into())
    }

    fn table(&self, values: &mut [u32]) -> Result<String> {
        let Settings { play, budget, .. } = self.settings;
        let least = Vec::from_iter(self.extent.spans.iter().map(|span| span.least));
        sieve::table::fill(
            &self.rules,
            [&least, &self.extent.bounds()],
            *play,
            values,
            budget,
        )?;
        Ok(sieve::METHOD.into())
    }
}
