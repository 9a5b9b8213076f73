//! The sieve by rows, which serves every rule and every order.
//!
//! It scans each row for the first point whose lines are all unmarked, and then marks those lines.

mod bit_rows;
mod crowded;
mod history;
mod tiles;

use fearless_simd::Simd;

use super::axes::Axes;
use super::band::{Band, BandLines, Batch, Point};
use super::lines::Lines;
use super::plan::Plan;
use crate::error::Result;
use tiles::Rows;

pub(super) fn footprint(axes: &Axes, lines: &Lines) -> u128 {
    let band = u128::from(Band::height(axes) - 1) * u128::from(axes.bounds[axes.last() - 1] + 1);
    Rows::footprint(axes, lines).saturating_add(band * 2 * size_of::<Point>() as u128)
}

#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    plan: &Plan,
    visit: &mut dyn FnMut(Batch) -> Result<()>,
) -> Result<()> {
    let Plan {
        axes,
        lines,
        budget,
    } = plan;
    let (mut rows, mut slots) = (Rows::new(axes, lines, budget), vec![0; axes.piles + 2]);
    for band in Band::all(axes) {
        let lines = BandLines::new(lines, band);
        let band = &lines.band;
        let mut emit = |found: &[Point]| {
            found.last().inspect(|&&point| report(plan, band, point));
            visit(Batch {
                axes,
                outer: &band.outer,
                found,
                slots: &mut slots,
            })
        };
        if !axes.one_per_row {
            rows.settle_crowded(simd, &lines, &mut emit)?;
            continue;
        }
        let must_sort = axes.ordered && band.planes.end - band.planes.start > 1;
        let mut found = Vec::new();
        for across in band.tiles() {
            rows.settle_tile(simd, &lines, &across, &mut found)?;
            if !must_sort {
                emit(&found)?;
                found.clear();
            }
        }
        found.sort_by_key(|point| point.plane);
        for found in found.chunks(1 << 12) {
            budget.check()?;
            emit(found)?;
        }
    }
    Ok(())
}

/// Progress is the place on the first axis.
fn report(plan: &Plan, band: &Band, point: Point) {
    let first = plan.axes.first();
    let place = band
        .outer
        .iter()
        .chain(&[point.plane, point.across, point.along])
        .nth(first)
        .copied();
    plan.budget.report(
        place.unwrap_or(0),
        plan.axes.bounds[first].min(plan.axes.max_sum) + 1,
    );
}
