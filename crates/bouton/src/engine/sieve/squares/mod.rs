//! The sieve by squares, for boxes that are broad on three axes or more.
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

mod plane;
mod roles;
mod sheets;
mod square;
mod walk;

use super::axes::{Axes, is_unit};
use super::band::Visit;
use super::lines::{Layout, Lines};
use super::plan::Plan;
use crate::budget::Budget;
use crate::engine::threads::joined;
use crate::error::{Error, Result};
use crate::math::vectorized;
use sheets::Sheets;
use walk::{Partner, Walk};

/// With fewer rows than this, a job takes only milliseconds.
const ROWS_FOR_TWO_THREADS: u128 = 1 << 17;

/// With more lines than this to mark for each P-position, a second thread gains nothing.
const MARKS_FOR_TWO_THREADS: usize = 14;

/// Where a side of the box is this many times the side before it, most squares would be empty.
const THINNEST: u64 = 16;

/// Squares that are mostly outside the box cost more than they save.
const LEAST_SIDE: u64 = 8;

/// The lines for a job that this sieve suits, if they fit in memory. It knows only rays.
pub(super) fn plan(axes: &Axes, budget: &Budget) -> Option<Lines> {
    let [plane, across, along] = *axes.bounds.last_chunk()?;
    let suits = axes.steps.is_empty()
        && axes.one_per_row
        && !axes.ordered
        && across.min(along) >= LEAST_SIDE
        && across.min(along) / THINNEST <= plane
        && along / THINNEST <= across
        && plane > 0;
    let lines = suits.then(|| Lines::plan(axes, Layout::Sheets, budget).ok())??;
    let has_addresses = lines.longest_row < 1 << 31 && lines.bits < 1 << 63;
    (has_addresses && budget.admit(one_copy(&lines)).is_ok()).then_some(lines)
}

pub(super) fn footprint(axes: &Axes, lines: &Lines, budget: &Budget) -> u128 {
    threads(axes, lines, budget) * one_copy(lines)
}

fn threads(axes: &Axes, lines: &Lines, budget: &Budget) -> u128 {
    // With this ray a plane has at most 64 P-positions in a swath, so few wait for the partner.
    let has_straight = axes.rays.iter().any(|ray| is_unit(ray, axes.last() - 1));
    let is_paired = budget.threads() > 1
        && has_straight
        && axes.most_rows() >= ROWS_FOR_TWO_THREADS
        && axes.bounds[axes.last()] >= 128
        && lines.reads.len() + lines.mirrored.len() <= MARKS_FOR_TWO_THREADS
        && budget.admit(4 * one_copy(lines)).is_ok();
    1 + u128::from(is_paired)
}

fn one_copy(lines: &Lines) -> u128 {
    Sheets::footprint(lines.bits >> 32, lines.longest_row)
}

/// Two threads take turns at the swaths. Each has its own sheets, and is sent the P-positions of
/// the other, which cost far less to mark than to find.
pub(super) fn run(plan: &Plan, visit: Visit) -> Result<()> {
    let walk = |partner, visit: Visit| vectorized!(plan.level, simd => Walk::new(plan, partner).run(simd, visit));
    if threads(&plan.axes, &plan.lines, plan.budget) == 1 {
        return walk(None, visit);
    }
    let [first, second] = Partner::pair();
    std::thread::scope(|scope| {
        // The first thread sees every position, so it alone visits them.
        let second = move || walk(Some(second), &mut |_| Ok(()));
        let Ok(second) = std::thread::Builder::new().spawn_scoped(scope, second) else {
            return walk(None, visit);
        };
        let first = walk(Some(first), visit);
        match (first, joined(second)) {
            (Err(Error::Cancelled), Err(cause)) => Err(cause),
            (first, _) => first,
        }
    })
}
