//! The sieve by squares, for Grundy values, and for boxes that are broad on three axes or more.
//!
//! Fix every axis but the last two, and a plane is left. The sieve cuts it into squares of 64 rows
//! by 64 points. The squares that have the same points of their rows form a swath.
//!
//! ```text
//!                     swath 0      swath 1      swath 2
//!            along    0..64        64..128      128..192
//!                   +------------+------------+------------+
//!   across 0..64    |   square   |   square   |   square   |
//!                   +------------+------------+------------+
//!          64..128  |   square   |   square   |   square   |
//!                   +------------+------------+------------+
//! ```
//!
//! One swath is taken through all the planes before the next is begun, since the planes read nearly
//! the same words. Within a square, the lines of a ray through one row are one word. The words for
//! all 64 rows lie together in memory, as [`sheets`] shows.
//!
//! For an example, let a square have only 4 rows of 4 points, and take Nim on piles (a, b, c). This
//! is the first square of the plane a = 1. Each row takes its first point that no ray blocks.
//!
//! ```text
//!            c = 0 1 2 3     the straight ray's word, after the row
//!   b = 0        x P . .     0 1 0 0
//!       1        P x . .     1 1 0 0      x   blocked by taking from a: (0, b, b) is P
//!       2        | | x P     1 1 0 1      |   blocked by taking from b, the straight ray
//!       3        | | P x     1 1 1 1      .   not looked at, since the row is settled
//! ```
//!
//! The straight ray's word is now full, so the squares below this one are passed over. All four
//! rows are settled, so the squares to its right are passed over too.
//!
//! With the Grundy value along the rows, a row is a position and a swath is 64 values. So the box is
//! gone through once for each 64 values, and no value is stored.

mod level;
mod pending;
mod plane;
mod ring;
mod roles;
mod sheets;
mod sloping;
mod strikes;
mod team;
mod walk;

use std::sync::{Mutex, PoisonError};

use super::axes::Axes;
use super::band::{Batch, Visit};
use super::lines::{Layout, Lines};
use super::plan::Plan;
use crate::budget::Budget;
use crate::engine::threads::joined;
use crate::error::Result;
use crate::technique::Technique;
use ring::Ring;
use strikes::Strikes;
use team::Team;
use walk::Walk;

/// Where a side of the box is this many times the side before it, most squares would be empty.
const THINNEST: u64 = 16;

/// Squares that are mostly outside the box cost more than they save.
const LEAST_SIDE: u64 = 8;

/// The P-positions of a swath are kept for as long as a step can reach them from later ones.
const LONGEST_STEP: u64 = 256;

/// The lines for a job that this sieve suits.
pub(super) fn lines(axes: &Axes, budget: &Budget) -> Option<Lines> {
    let (last, [plane, across, along]) = (axes.last(), *axes.bounds.last_chunk()?);
    let is_broad = match axes.is_pile(last) {
        true => {
            across.min(along) >= LEAST_SIDE
                && across.min(along) / THINNEST <= plane
                && along / THINNEST <= across
                && plane > 0
        }
        // Each swath goes through every plane, so the rows of a plane must be among the most.
        false => axes.bounds[..last].iter().all(|bound| bound / 4 <= across),
    };
    let needs_straight_ray = !axes.is_pile(last) || axes.follows(last) || !axes.steps.is_empty();
    let suits = budget.allows(Technique::Squares)
        && is_broad
        && axes.one_per_row
        && !axes.ordered
        && (axes.has_straight_ray() || !needs_straight_ray)
        && Strikes::reach(axes, last) <= LONGEST_STEP
        && along < 1 << 31;
    let lines = suits.then(|| Lines::plan(axes, Layout::Sheets, budget).ok())??;
    (lines.longest_row < 1 << 31 && lines.bits < 1 << 64).then_some(lines)
}

pub(super) fn footprint(axes: &Axes, lines: &Lines, budget: &Budget) -> u128 {
    Team::largest(axes, lines, budget).footprint(axes, lines)
}

pub(super) fn run(plan: &Plan, visit: Visit) -> Result<()> {
    let visit = Mutex::new(visit);
    let visit = |batch: Batch| (visit.lock().unwrap_or_else(PoisonError::into_inner))(batch);
    let run_on = |team: Team| {
        let walk = move |turn, place| Walk::new(plan, team).run(turn, place, &visit);
        std::thread::scope(|scope| {
            let mut places = Ring::places(team.threads);
            let first = places.next()?;
            let others = (1..).zip(places).map(|(turn, place)| {
                let thread = std::thread::Builder::new();
                thread.spawn_scoped(scope, move || walk(turn, place)).ok()
            });
            let others: Vec<_> = others.collect::<Option<_>>()?;
            let first = walk(0, first);
            Some(others.into_iter().map(joined).fold(first, Result::and))
        })
    };
    // If a thread cannot be started, one does it all.
    (run_on(Team::largest(&plan.axes, &plan.lines, plan.budget)))
        .or_else(|| run_on(Team::of_one(&plan.axes, &plan.lines)))
        .expect("a team of one starts no thread")
}
