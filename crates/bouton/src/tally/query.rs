//! Lists and counts, for any kind of game.

use super::counter::{Counter, Filter};
use super::extent::Extent;
use super::heaps::HeapValues;
use super::traversal::Traversal;
use super::volume::volumes;
use super::{By, Count, Counts, Region, Selection, general, graphs, heaps, piles, proved};
use crate::engine::Settings;
use crate::error::Result;
use crate::math::Integer;
use crate::proof::{first_steps, with_proof};
use crate::rules::{Game, Outcome};

pub(super) const NO_POSITION: &str = "no position lies within the bounds";

/// A question about a region, checked: all that an engine needs to know.
pub(crate) struct Query<'a> {
    pub(crate) region: &'a Region,
    /// The region's bounds, within the plain ones of the selection's condition.
    pub(crate) extent: Extent,
    /// Compiled, with only what is left of its condition.
    pub(crate) selection: Selection,
    pub(crate) settings: &'a Settings,
    /// The values of single heaps, if they are not to be computed.
    pub(crate) heap_values: Option<&'a dyn HeapValues>,
}

impl<'a> Query<'a> {
    pub(crate) fn new(
        region: &'a Region,
        selection: &Selection,
        settings: &'a Settings,
    ) -> Result<Self> {
        settings.budget.check()?;
        let (selection, extent) = selection.compiled(region, &settings.budget)?;
        Ok(Self {
            region,
            extent,
            selection,
            settings,
            heap_values: None,
        })
    }

    pub(super) fn traversal(&self) -> Result<Box<dyn Traversal + '_>> {
        let (region, extent, settings) = (self.region, &self.extent, self.settings);
        match region.game() {
            Game::Piles(game) => piles::traversal(game, extent, settings),
            Game::Heaps(game) => heaps::traversal(game, extent, self.heap_values, settings),
            Game::Graph(game) => {
                graphs::traversal(&game.token_at(region.start())?, extent, settings)
            }
            Game::General(game) => general::traversal(game, region, extent, settings),
        }
    }

    pub(super) fn filter(&self) -> Filter {
        Filter::new(&self.selection, &self.extent)
    }

    /// Whether the N-positions are wanted, and `traversal` finds only the others.
    fn is_inverted(&self, traversal: &dyn Traversal) -> bool {
        self.selection.outcome == Some(Outcome::N) && !traversal.finds_n_positions()
    }

    /// Visits the positions that lie between those of `traversal`, in lexicographic order.
    fn each_other(
        &self,
        traversal: &dyn Traversal,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let mut cursor = self.region.cursor(&self.extent);
        let mut meter = self.settings.budget.meter();
        let mut up_to = |end: Option<&[u64]>| {
            while let Some(position) = cursor.position().filter(|&at| end.is_none_or(|e| at <= e)) {
                meter.tick(1 + position.len() as u64)?;
                if Some(position) != end && self.region.has(position)? {
                    visit(position)?;
                }
                cursor.advance(u64::MAX);
            }
            Ok(())
        };
        let method = traversal.each(&self.selection, &mut |found| up_to(Some(found)))?;
        up_to(None).map(|()| method)
    }

    pub(super) fn list(&self, visit: &mut dyn FnMut(&[u64]) -> Result<()>) -> Result<String> {
        self.list_by(&*self.traversal()?, visit)
    }

    fn list_by(
        &self,
        traversal: &dyn Traversal,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String> {
        let mut filter = self.filter();
        let kept = &mut |position: &[u64]| match filter.keeps(position)? {
            true => visit(position),
            false => Ok(()),
        };
        match self.is_inverted(traversal) {
            _ if self.extent.is_empty() => Ok(NO_POSITION.into()),
            true => self.each_other(traversal, kept),
            false => traversal.each(&self.selection, kept),
        }
    }

    pub(crate) fn list_in_runs(
        &self,
        visit: &mut dyn FnMut(&[u64], usize) -> Result<()>,
    ) -> Result<String> {
        let (traversal, width) = (self.traversal()?, self.extent.width());
        let is_plain = self.filter().keeps_all() && self.selection.outcome != Some(Outcome::N);
        if is_plain
            && !self.extent.is_empty()
            && let Some(method) =
                traversal.each_run(&self.selection, &mut |run| visit(run, width))?
        {
            return Ok(method);
        }
        self.list_by(&*traversal, &mut |position| visit(position, position.len()))
    }

    /// One term, or one for each index that the region allows.
    pub(crate) fn terms(&self, by: Option<By>) -> Result<Counts> {
        let (region, extent) = (self.region, self.region.extent(&self.settings.budget)?);
        let last = match by {
            None => 0,
            Some(By::Sum) => region.max_sum().unwrap_or(extent.max_sum),
            Some(By::Max) => (region.max().unwrap_or(extent.free.most)).max(extent.max()),
        };
        self.add_up(by, last)
    }

    /// The terms up to the one at `last`.
    fn add_up(&self, by: Option<By>, last: u64) -> Result<Counts> {
        let (traversal, budget) = (self.traversal()?, &self.settings.budget);
        budget.admit((u128::from(last) + 1) * 2 * size_of::<Integer>() as u128)?;
        let mut counter = Counter::new(self.filter(), by, last as usize + 1);
        let modulus = self.selection.modulus.as_ref();
        let mut is_negated = false;
        let method = if self.extent.is_empty() {
            NO_POSITION.into()
        } else if !self.is_inverted(&*traversal) {
            traversal.count(&self.selection, &mut counter)?
        } else if !counter.has_expression()
            && !self.region.may_exclude()
            && volumes(&self.extent, by, modulus, budget, |term, all| {
                counter.add_exact(term, -all)
            })?
        {
            is_negated = true;
            traversal.count(&self.selection, &mut counter)?
                + "; all positions less those that are P"
        } else {
            self.each_other(&*traversal, &mut |position| counter.add(position))?
                + "; every position was visited"
        };
        let signed = |term: Integer| if is_negated { -term } else { term };
        let terms = counter.finish().into_iter().map(signed).collect();
        Ok(Counts::new(terms, modulus.cloned(), method))
    }

    /// Says so if an expression makes a count visit many positions that it would otherwise not.
    pub(crate) fn caution(&self) -> Option<String> {
        const MANY: f64 = 1e9;
        let expression = self.selection.tested()?;
        let visited = match (self.region.game(), self.selection.outcome) {
            (Game::Graph(_), _) if self.selection.has_circuits() => return None,
            (_, Some(Outcome::N)) => "position",
            (Game::Heaps(_) | Game::Graph(_), _) => "position of that value",
            _ => return None,
        };
        let size = self.extent.rough_count();
        (size > MANY).then(|| {
            format!(
                "{expression} is no plain bound, so every {visited} is visited, of about 10^{:.0} in the region",
                size.log10().min(308.0)
            )
        })
    }
}

/// Passes each selected position to `visit`, in lexicographic order, and returns the method.
/// An error from `visit` ends the job.
pub fn list(
    region: &Region,
    selection: &Selection,
    settings: &Settings,
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<String> {
    Query::new(region, selection, settings)?.list(&mut visit)
}

/// Counts the positions that [`list`] would give.
pub fn count(region: &Region, selection: &Selection, settings: &Settings) -> Result<Count> {
    let query = Query::new(region, selection, settings)?;
    let (extent, selection) = (&query.extent, &query.selection);
    let by_proof = |effort: &_| proved::count(region, extent, selection, effort, settings);
    let steps = first_steps(region.game(), extent.rough_count());
    Ok(with_proof(steps, settings, by_proof, || query.add_up(None, 0))?.total())
}

/// Counts them for each total up to the region's greatest, or for each largest coordinate.
pub fn count_by(
    region: &Region,
    selection: &Selection,
    by: By,
    settings: &Settings,
) -> Result<Counts> {
    Query::new(region, selection, settings)?.terms(Some(by))
}
