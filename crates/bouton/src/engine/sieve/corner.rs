//! The Grundy value of the box's far corner.
//!
//! A value depends only on the positions of that value and of smaller ones. So one thread finds the
//! values below a threshold and passes on which rows it settled, and another finds the rest.

use std::ops::RangeInclusive;
use std::sync::mpsc::channel;

use super::band::{Band, Point, TILE, TileRows};
use super::rows::{BandLines, Rows};
use super::{Job, Sieve, walk};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::vectorized;

/// The threshold comes from the same game in a box this many times shorter.
const SCALE: u64 = 16;

/// Smaller boxes take only milliseconds.
const LEAST_POSITIONS: u128 = 1 << 20;

/// `job` must ask for all values.
pub(super) fn value(job: &Job, budget: &Budget) -> Result<Option<u64>> {
    let sieve = Sieve::plan(job, budget)?;
    let alone = || {
        stage(
            &sieve,
            0..=u64::MAX,
            &mut || Ok([0; TILE as usize]),
            &mut |_| {},
        )
    };
    let Some(threshold) = threshold(job, &sieve)? else {
        return alone();
    };
    let (sender, receiver) = channel();
    std::thread::scope(|scope| {
        let (sieve, first) = (&sieve, std::thread::Builder::new());
        // The second thread's own error says why it stopped listening.
        let lower = move || {
            stage(
                sieve,
                0..=threshold - 1,
                &mut || Ok([0; TILE as usize]),
                &mut |rows| sender.send(rows).unwrap_or_default(),
            )
        };
        let Ok(lower) = first.spawn_scoped(scope, lower) else {
            return alone();
        };
        let upper = stage(
            sieve,
            threshold..=u64::MAX,
            &mut || receiver.recv().map_err(|_| Error::Cancelled),
            &mut |_| {},
        );
        let lower = lower
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(lower.or(upper?))
    })
}

/// A value that shares the work evenly, if a second thread is worth having.
fn threshold(job: &Job, sieve: &Sieve) -> Result<Option<u64>> {
    let budget = sieve.budget;
    let positions = job.bounds.iter().fold(1, |count: u128, &bound| {
        count.saturating_mul(u128::from(bound) + 1)
    });
    let is_broad = job.bounds.iter().filter(|&&bound| bound >= TILE).count() >= 2;
    if budget.threads() < 2
        || positions < LEAST_POSITIONS
        || !is_broad
        || budget.admit(4 * sieve.footprint()).is_err()
    {
        return Ok(None);
    }
    let bounds: Vec<u64> = job.bounds.iter().map(|bound| bound / SCALE).collect();
    let mut counts: Vec<u64> = Vec::new();
    Sieve::plan(
        &Job {
            bounds: &bounds,
            ..*job
        },
        budget,
    )?
    .run(&mut |batch| {
        batch.each(|_, value| {
            counts.resize(counts.len().max(value as usize + 1), 0);
            counts[value as usize] += 1;
            Ok(())
        })
    })?;
    // The lower thread also pays for the rows that it cannot settle.
    let mut share = counts.iter().sum::<u64>() * 9 / 20;
    let below = counts
        .iter()
        .take_while(|&&count| share.checked_sub(count).map(|rest| share = rest).is_some())
        .count();
    let threshold = below as u64 * SCALE;
    let threshold = if sieve.lines.aligned {
        (threshold + 256) / 512 * 512
    } else {
        threshold
    };
    Ok(Some(threshold).filter(|&threshold| threshold > 0))
}

/// Finds the points with these `values`, and returns the corner's if it is one. For each tile,
/// `take` gives the rows that are settled already, and `pass_on` is given those settled here.
fn stage(
    sieve: &Sieve,
    values: RangeInclusive<u64>,
    take: &mut dyn FnMut() -> Result<TileRows>,
    pass_on: &mut dyn FnMut(TileRows),
) -> Result<Option<u64>> {
    let Sieve {
        axes,
        lines,
        budget,
        level,
        ..
    } = sieve;
    let mut rows = Rows::new(axes, lines, values, budget);
    let (mut found, mut corner) = (Vec::new(), None);
    for band in Band::all(axes) {
        let lines = BandLines::new(lines, band);
        let band = &lines.band;
        for across in band.tiles() {
            let mut settled = take()?;
            found.clear();
            vectorized!(level, simd => rows.settle_tile(simd, &lines, &across, &mut settled, &mut found))?;
            pass_on(settled);
            let is_corner = |point: &&Point| {
                band.outer
                    .iter()
                    .chain(&[point.lane, point.across])
                    .eq(&axes.bounds[..axes.last()])
            };
            corner = found.last().filter(is_corner).map(|point| point.along);
            walk::report(
                sieve,
                band,
                Point {
                    lane: band.lanes.start,
                    across: across.start,
                    along: 0,
                },
            );
        }
    }
    Ok(corner)
}
