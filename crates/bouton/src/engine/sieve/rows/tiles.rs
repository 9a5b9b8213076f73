//! Finds the P-positions of rows: the points at which no line is marked and no step reaches one.

use std::ops::Range;

use fearless_simd::Simd;

use super::super::axes::Axes;
use super::super::band::{Band, BandAddress, BandLines, Point, TILE};
use super::super::lines::Lines;
use super::bit_rows::{BitRows, View, is_set, word_at};
use super::crowded::Crowded;
use super::history::History;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::math::ones;
use crate::technique::Technique;

/// What is known of the P-positions so far.
pub(super) struct Rows<'a> {
    axes: &'a Axes,
    meter: Meter<'a>,
    bits: BitRows,
    history: History<'a>,
    crowded: Crowded,
    point: Vec<u64>,
    /// For each ray, where the current row starts.
    starts: Vec<u64>,
}

impl<'a> Rows<'a> {
    pub(super) fn footprint(axes: &Axes, lines: &Lines) -> u128 {
        let residues: u128 = lines
            .periods
            .iter()
            .map(|&period| u128::from(period) * 8)
            .sum();
        let addresses =
            ((lines.reads.len() + lines.mirrored.len()) * 2 * size_of::<BandAddress>()) as u128;
        BitRows::footprint(lines.bits)
            .saturating_add(History::footprint(axes))
            .saturating_add(residues + addresses)
    }

    pub(super) fn new(axes: &'a Axes, lines: &Lines, budget: &'a Budget) -> Self {
        Self {
            axes,
            meter: budget.meter(),
            bits: BitRows::new(
                lines.bits as usize,
                axes.bounds[axes.last()],
                lines.aligned,
                budget.allows(Technique::Summaries),
            ),
            history: History::new(axes),
            crowded: Crowded::new(axes, lines),
            point: vec![0; axes.slots.len()],
            starts: vec![0; lines.reads.len()],
        }
    }

    fn mark(&mut self, lines: &BandLines, found: &[Point]) {
        let mut bits = self.bits.view();
        for &address in lines.reads.iter().chain(&lines.mirrored) {
            // A processor may hold back a load until it knows where the stores before it go, so
            // the addresses are worked out first.
            for points in found.chunks(64) {
                let mut addresses = [0; 64];
                addresses
                    .iter_mut()
                    .zip(points)
                    .for_each(|(slot, &point)| *slot = address.at(point));
                addresses[..points.len()]
                    .iter()
                    .for_each(|&address| bits.set(address));
            }
        }
    }

    /// The part of a tile's range that lies in the box for this plane.
    #[inline(always)]
    fn clip(&self, band: &Band, plane: u64, across: &Range<u64>) -> Range<u64> {
        let last = self.axes.last();
        let room = (band.room - plane) >> u32::from(self.axes.follows(last));
        let most = if self.axes.is_pile(last - 1) {
            room
        } else {
            u64::MAX
        };
        let start = across.start.max(self.axes.least(last - 1, plane));
        start..across.end.min(most.saturating_add(1))
    }

    /// The first and last point of a row that can be P.
    #[inline(always)]
    fn span(&mut self, band: &Band, plane: u64, across: u64) -> (u64, u64) {
        let (axes, last) = (self.axes, self.axes.last());
        let mut first = axes.least(last, across);
        if let Some(moves) = &axes.misere_moves {
            Point::row(plane, across).place(&mut self.point);
            first = first.max(axes.ended(moves, &self.point));
        }
        let room = band.room - plane - if axes.is_pile(last - 1) { across } else { 0 };
        (
            first,
            axes.bounds[last].min(if axes.is_pile(last) { room } else { u64::MAX }),
        )
    }

    /// Appends the P-positions of a tile whose rows have one each.
    #[inline(always)]
    pub(super) fn settle_tile<S: Simd>(
        &mut self,
        simd: S,
        lines: &BandLines,
        tile: &Range<u64>,
        found: &mut Vec<Point>,
    ) -> Result<()> {
        self.point[..lines.band.outer.len()].copy_from_slice(&lines.band.outer);
        for plane in lines.band.planes.clone() {
            let across = self.clip(&lines.band, plane, tile);
            if across.is_empty() {
                continue;
            }
            let (first, _) = self.span(&lines.band, plane, across.start);
            let has_ended_rows = first != self.axes.least(self.axes.last(), across.start);
            let is_plain = self.axes.steps.is_empty() && !has_ended_rows;
            let run = Point::row(plane, across.start);

            let (rows, before) = (
                u64::MAX >> (TILE - (across.end - across.start)),
                found.len(),
            );
            // With the number of rays known, the loops over them are unrolled.
            let reads = match (lines.reads.len(), is_plain) {
                (2, true) => self.settle_plain::<S, 2>(simd, lines, run, rows, found),
                (3, true) => self.settle_plain::<S, 3>(simd, lines, run, rows, found),
                (4, true) => self.settle_plain::<S, 4>(simd, lines, run, rows, found),
                (5, true) => self.settle_plain::<S, 5>(simd, lines, run, rows, found),
                (6, true) => self.settle_plain::<S, 6>(simd, lines, run, rows, found),
                (7, true) => self.settle_plain::<S, 7>(simd, lines, run, rows, found),
                _ => self.settle_any(simd, lines, run, rows, found),
            };

            let marks = (found.len() - before) * lines.mirrored.len();
            self.meter.tick(
                (1 + reads) * (1 + lines.reads.len() + self.axes.steps.len()) as u64 + marks as u64,
            )?;
        }
        Ok(())
    }

    /// Settles the set of `rows` from `run` in one plane, and returns how often it read their lines.
    #[inline(always)]
    fn settle_any<S: Simd>(
        &mut self,
        simd: S,
        lines: &BandLines,
        run: Point,
        rows: u64,
        found: &mut Vec<Point>,
    ) -> u64 {
        let (plane, mut reads) = (run.plane, 0);
        for across in ones(rows).map(|offset| run.across + offset as u64) {
            let mut point = Point::row(plane, across);
            if lines
                .settled
                .is_some_and(|address| is_set(self.bits.view().bytes(), address.at(point)))
            {
                continue;
            }
            self.starts
                .iter_mut()
                .zip(&lines.reads)
                .for_each(|(start, read)| *start = read.at(point));
            let (mut from, limit) = self.span(&lines.band, plane, across);
            let mut bits = self.bits.view();
            while from <= limit {
                point.along = bits.first_open(simd, &self.starts, from, limit, &mut reads);
                point.place(&mut self.point);
                if point.along <= limit && self.history.admits(&self.point) {
                    mark_own(&mut bits, lines, &self.starts, point);
                    lines
                        .mirrored
                        .iter()
                        .for_each(|address| bits.set(address.at(point)));
                    found.push(point);
                    break;
                }
                from = point.along + 1;
            }
        }
        reads
    }

    /// The same, much faster, where there are only `RAYS` to mind.
    fn settle_plain<S: Simd, const RAYS: usize>(
        &mut self,
        simd: S,
        lines: &BandLines,
        run: Point,
        rows: u64,
        found: &mut Vec<Point>,
    ) -> u64 {
        let (axes, last) = (self.axes, self.axes.last());
        let Some(rays) = lines.reads.first_chunk::<RAYS>() else {
            return 0;
        };
        let (origins, strides) = (
            rays.each_ref().map(|ray| ray.at(run)),
            rays.each_ref().map(|ray| ray.stride()),
        );
        let (is_linear, strides) = (
            !strides.contains(&None),
            strides.map(Option::unwrap_or_default),
        );
        let (bound, room) = (
            axes.bounds[last],
            if axes.is_pile(last) {
                lines.band.room - run.plane
            } else {
                u64::MAX
            },
        );
        let (rises, uses_room) = (
            u64::from(axes.follows(last)),
            u64::from(axes.is_pile(last - 1)),
        );
        let settled = lines.settled.map(|address| address.at(run));
        let linear = |offset: u64| -> [u64; RAYS] {
            std::array::from_fn(|ray| origins[ray].wrapping_add(strides[ray].wrapping_mul(offset)))
        };

        let (aligned, bits) = (self.bits.is_aligned() && is_linear, &mut self.bits);
        let (points, reads) = simd.vectorize(
            #[inline(always)]
            || {
                let (mut bits, mut points, mut reads) = (bits.view(), std::mem::take(found), 0);
                if aligned && lines.mirrored.is_empty() && room == u64::MAX {
                    for offset in ones(rows).map(|offset| offset as u64) {
                        let (across, starts) = (run.across + offset, linear(offset));
                        let along = bits.first_open_aligned(&starts, bound, &mut reads);
                        if along <= bound {
                            let point = Point {
                                across,
                                along,
                                ..run
                            };
                            mark_own(&mut bits, lines, &starts, point);
                            points.push(point);
                        }
                    }
                    return (points, reads);
                }
                let mut unsettled =
                    !settled.map_or(0, |address| word_at(bits.bytes(), address)) & rows;
                while unsettled != 0 {
                    let offset = u64::from(unsettled.trailing_zeros());
                    unsettled &= unsettled - 1;
                    let row = Point {
                        across: run.across + offset,
                        ..run
                    };
                    let mut starts = linear(offset);
                    if !is_linear {
                        (0..RAYS).for_each(|ray| starts[ray] = rays[ray].at(row));
                    }
                    let limit = bound.min(room - uses_room * row.across);
                    let along =
                        bits.first_open(simd, &starts, rises * row.across, limit, &mut reads);
                    if along <= limit {
                        let point = Point { along, ..row };
                        mark_own(&mut bits, lines, &starts, point);
                        lines
                            .mirrored
                            .iter()
                            .for_each(|address| bits.set(address.at(point)));
                        points.push(point);
                        // Mirrored, this is the P-position of the row at `along`.
                        if rises == 1 && along - run.across < TILE {
                            unsettled &= !(1 << (along - run.across));
                        }
                    }
                }
                (points, reads)
            },
        );
        *found = points;
        reads
    }

    /// Passes `emit` the P-positions of a band of one plane whose rows may have many.
    #[inline(always)]
    pub(super) fn settle_crowded<S: Simd>(
        &mut self,
        simd: S,
        lines: &BandLines,
        emit: &mut dyn FnMut(&[Point]) -> Result<()>,
    ) -> Result<()> {
        let (band, plane) = (&lines.band, lines.band.planes.start);
        self.point[..band.outer.len()].copy_from_slice(&band.outer);
        let mut found = Vec::new();
        for across in self.clip(band, plane, &band.across) {
            let row = Point::row(plane, across);
            let (mut along, limit) = self.span(band, plane, across);
            row.place(&mut self.point);
            self.crowded.begin_row(&self.point, &mut self.history);
            self.starts
                .iter_mut()
                .zip(&lines.reads)
                .for_each(|(start, read)| *start = read.at(row));
            self.meter
                .tick(1 + (self.starts.len() + self.axes.steps.len()) as u64)?;
            while along <= limit && !self.crowded.is_full() {
                let mut reads = 16;
                along = self
                    .bits
                    .view()
                    .first_open(simd, &self.starts, along, limit, &mut reads);
                let Some(remaining) = limit.checked_sub(along) else {
                    break;
                };
                let taken = self.starts.iter().fold(0, |union, start| {
                    union | word_at(self.bits.view().bytes(), start + along)
                });
                Point { along, ..row }.place(&mut self.point);
                let word = self.crowded.settle_word(
                    &mut self.point,
                    !taken & u64::MAX >> (63 - remaining.min(63)),
                    &mut self.history,
                );
                found.clear();
                found.extend(ones(word).map(|bit| Point {
                    along: along + bit as u64,
                    ..row
                }));
                self.mark(lines, &found);
                emit(&found)?;
                self.meter
                    .tick(reads * (1 + self.starts.len() + self.axes.steps.len()) as u64)?;
                along += 64;
            }
        }
        Ok(())
    }
}

/// Marks the lines through a P-position, whose row has its first lines at `starts`.
#[inline(always)]
fn mark_own(bits: &mut View, lines: &BandLines, starts: &[u64], point: Point) {
    debug_assert!(lines.start_at(starts.iter().copied(), point));
    debug_assert!(
        !(starts.iter()).any(|start| is_set(bits.bytes(), start + point.along)),
        "a line holds at most one P-position"
    );
    starts
        .iter()
        .for_each(|start| bits.set(start + point.along));
}
