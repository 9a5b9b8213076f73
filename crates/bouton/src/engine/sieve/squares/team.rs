//! How many threads go through a box by squares, and the memory that they take.

use super::super::axes::Axes;
use super::super::band::{Point, TILE};
use super::super::lines::Lines;
use super::pending::PendingBand;
use super::ring::Parcel;
use super::sheets::Sheets;
use super::strikes::Strikes;
use crate::budget::Budget;

/// With fewer rows or bands than these for each thread, they would mostly wait for each other.
const ROWS_PER_THREAD: u128 = 1 << 16;
const BANDS_PER_THREAD: u128 = 2;

/// Every thread marks the sloping lines of every P-position. With more than this many, that is most
/// of the work.
const MOST_SHARED_MARKS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Team {
    pub(super) threads: usize,
    has_sloping_lines: bool,
    /// How far along a row a step reaches.
    pub(super) step_reach: u64,
}

impl Team {
    pub(super) fn of_one(axes: &Axes, lines: &Lines) -> Self {
        Self {
            threads: 1,
            has_sloping_lines: sloping_marks(lines) > 0,
            step_reach: Strikes::reach(axes, axes.last()),
        }
    }

    /// As many threads as pay, in at most half of the memory.
    pub(super) fn largest(axes: &Axes, lines: &Lines, budget: &Budget) -> Self {
        let one = Self::of_one(axes, lines);
        if !axes.has_straight_ray() || sloping_marks(lines) > MOST_SHARED_MARKS {
            return one;
        }
        let most = (axes.most_points(axes.last()) / ROWS_PER_THREAD)
            .min(most_bands(axes) / BANDS_PER_THREAD)
            .min((axes.bounds[axes.last()] / 64 + 1).into())
            .min(budget.threads() as u128);
        let teams = (2..=most as usize).map(|threads| Self { threads, ..one });
        (teams.rev())
            .find(|team| {
                budget
                    .admit(team.footprint(axes, lines).saturating_mul(2))
                    .is_ok()
            })
            .unwrap_or(one)
    }

    /// A swath must be told the P-positions of this many before it.
    pub(super) fn recent_swaths(self) -> u64 {
        let others = (self.threads as u64 - 1) * u64::from(self.has_sloping_lines);
        others.max(self.step_reach.div_ceil(64))
    }

    pub(super) fn footprint(self, axes: &Axes, lines: &Lines) -> u128 {
        const POINT: u128 = size_of::<Point>() as u128;
        let across = axes.last() - 1;
        let (planes, rows) = (
            axes.most_points(across),
            u128::from(axes.bounds[across]) + 1,
        );
        // The straight ray leaves a plane only 64 P-positions in a swath.
        let found = |swaths: u64| match axes.has_straight_ray() {
            true => rows.min(64 * u128::from(swaths)) * POINT,
            false => rows * POINT * u128::from(swaths.min(1)),
        };
        let pending = 8 * PendingBand::plane_words(rows.div_ceil(64) as usize) as u128;
        let parcels =
            most_bands(axes).saturating_mul((size_of::<Parcel>() + 8 * across + 32) as u128);
        let each = (Sheets::footprint(lines).saturating_add(Strikes::footprint(axes)))
            .saturating_add(planes.min(TILE.into()) * found(1));
        (planes.saturating_mul(pending + found(self.recent_swaths())))
            .saturating_add(parcels)
            .saturating_add(each.saturating_mul(self.threads as u128))
    }
}

fn sloping_marks(lines: &Lines) -> usize {
    let all = lines.reads.iter().chain(&lines.mirrored);
    all.filter(|address| !lines.is_level(address)).count()
}

fn most_bands(axes: &Axes) -> u128 {
    let plane = axes.last() - 2;
    (axes.most_points(plane)).saturating_mul((axes.bounds[plane] / TILE + 1).into())
}
