//! Lists, counts and tables, for any kind of game.

use super::counter::{Counter, Filter};
use super::traversal::Traversal;
use super::{By, Count, Counts, Region, Selection, Table, general, graphs, heaps, piles};
use crate::engine::Settings;
use crate::error::Result;
use crate::math::Integer;
use crate::rules::Game;

fn traversal<'a>(region: &'a Region, settings: &'a Settings) -> Result<Box<dyn Traversal + 'a>> {
    settings.budget.check()?;
    let extent = region.extent(&settings.budget)?;
    match region.game() {
        Game::Piles(game) => piles::traversal(game, extent, settings),
        Game::Heaps(game) => heaps::traversal(game, extent, settings),
        Game::Graph(game) => graphs::traversal(&game.token_at(region.start())?, extent, settings),
        Game::General(game) => general::traversal(game, region, extent, settings),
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
    let selection = &selection.compiled(region, &settings.budget)?;
    let mut filter = Filter::new(selection);
    traversal(region, settings)?.each(selection, &mut |position| {
        if filter.keeps(position)? {
            visit(position)
        } else {
            Ok(())
        }
    })
}

/// Counts the positions that [`list`] would give.
pub fn count(region: &Region, selection: &Selection, settings: &Settings) -> Result<Count> {
    let Counts { terms, method } = add_up(region, selection, None, 0, settings)?;
    Ok(Count {
        total: terms.into_iter().sum(),
        method,
    })
}

/// Counts them for each total up to the region's greatest, or for each largest coordinate.
pub fn count_by(
    region: &Region,
    selection: &Selection,
    by: By,
    settings: &Settings,
) -> Result<Counts> {
    let extent = region.extent(&settings.budget)?;
    let last = match by {
        By::Sum => region.max_sum().unwrap_or(extent.max_sum),
        By::Max => region.max().unwrap_or(extent.max),
    };
    add_up(region, selection, Some(by), last, settings)
}

fn add_up(
    region: &Region,
    selection: &Selection,
    by: Option<By>,
    last: u64,
    settings: &Settings,
) -> Result<Counts> {
    let selection = &selection.compiled(region, &settings.budget)?;
    let traversal = traversal(region, settings)?;
    settings
        .budget
        .admit((u128::from(last) + 1) * 2 * size_of::<Integer>() as u128)?;
    let mut counter = Counter::new(Filter::new(selection), by, last as usize + 1);
    let method = traversal.count(selection, &mut counter)?;
    Ok(Counts {
        terms: counter.finish(),
        method,
    })
}

/// The Grundy value of every position of a region that is a box.
pub fn table(region: &Region, settings: &Settings) -> Result<Table> {
    region.require_box()?;
    let traversal = traversal(region, settings)?;
    let extent = region.extent(&settings.budget)?;
    settings
        .budget
        .admit(extent.volume().saturating_mul(size_of::<u32>() as u128))?;
    let mut values = vec![0; extent.volume() as usize];
    let method = traversal.table(&mut values)?;
    Ok(Table {
        shape: Vec::from_iter((0..extent.width).map(|axis| extent.side_at(axis) as usize)),
        least: extent.least,
        values,
        method,
    })
}
