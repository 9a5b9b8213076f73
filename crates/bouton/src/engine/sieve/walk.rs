//! Goes through the bands, on one thread or on two.
//!
//! Two threads take turns at the bands, each a few tiles behind the other. Each keeps its own
//! copy of the lines and is sent the other's P-positions, which cost far less to mark than to
//! find. Shared lines would need atomic words, which rule out vector loads.

use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::Simd;

use super::Sieve;
use super::axes::Axes;
use super::band::{Band, Batch, Point, TILE};
use super::lines::Lines;
use super::rows::{BandLines, Rows};
use crate::error::{Error, Result};
use crate::math::vectorized;

type Visit<'a> = &'a mut dyn FnMut(Batch) -> Result<()>;

/// The bytes that one thread needs.
pub(super) fn footprint(axes: &Axes, lines: &Lines) -> u128 {
    let band = u128::from(Band::height(axes) - 1) * u128::from(axes.bounds[axes.last() - 1] + 1);
    Rows::footprint(axes, lines).saturating_add(band * 2 * size_of::<Point>() as u128)
}

/// Whether the bands are many, and long enough for two to overlap. Grundy values are hardly
/// cheaper to mark than to find.
pub(super) fn is_worth_pairing(axes: &Axes) -> bool {
    let last = axes.last();
    axes.one_per_row
        && axes.is_pile(last)
        && !axes.ordered
        && axes.bounds[last - 2] >= 2 * TILE
        && axes.bounds[last - 1] >= 8 * TILE
}

pub(super) fn run(sieve: &Sieve, visit: Visit) -> Result<()> {
    let walk = |turn, partner, visit: Visit| {
        let rows = Rows::new(&sieve.axes, &sieve.lines, 0..=u64::MAX, sieve.budget);
        let mut walk = Walk {
            sieve,
            rows,
            partner,
            visit,
            slots: vec![0; sieve.axes.piles + 2],
        };
        vectorized!(sieve.level, simd => walk.run(simd, turn))
    };
    if !sieve.is_paired {
        return walk(0, None, visit);
    }
    let ((to_second, from_first), (to_first, from_second)) = (channel(), channel());
    std::thread::scope(|scope| {
        // The first thread sees every position, so it alone visits them.
        let second = std::thread::Builder::new().spawn_scoped(scope, move || {
            walk(1, Some(Partner::new(to_first, from_first)), &mut |_| Ok(()))
        });
        let Ok(second) = second else {
            return walk(0, None, visit);
        };
        let first = walk(0, Some(Partner::new(to_second, from_second)), visit);
        match (
            first,
            second
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        ) {
            (Err(Error::Cancelled), Err(cause)) => Err(cause),
            (first, _) => first,
        }
    })
}

/// The other thread. Each message holds the P-positions of its next tile.
struct Partner {
    to: Sender<Vec<Point>>,
    from: Receiver<Vec<Point>>,
    /// Its latest band, and where that band's next tile starts.
    band: Option<(BandLines, u64)>,
}

impl Partner {
    fn new(to: Sender<Vec<Point>>, from: Receiver<Vec<Point>>) -> Self {
        Self {
            to,
            from,
            band: None,
        }
    }
}

struct Walk<'a, 'v> {
    sieve: &'a Sieve<'a>,
    rows: Rows<'a>,
    partner: Option<Partner>,
    visit: Visit<'v>,
    slots: Vec<u64>,
}

impl Walk<'_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, turn: usize) -> Result<()> {
        let Sieve { axes, lines, .. } = self.sieve;
        for (number, band) in Band::all(axes).enumerate() {
            let lines = BandLines::new(lines, band);
            if self.partner.is_some() && number % 2 != turn {
                self.catch_up(u64::MAX)?;
                let start = lines.band.across.start;
                if let Some(partner) = &mut self.partner {
                    partner.band = Some((lines, start));
                }
            } else if axes.one_per_row {
                self.settle_band(simd, &lines)?;
            } else {
                let Self {
                    sieve,
                    rows,
                    visit,
                    slots,
                    ..
                } = self;
                rows.settle_crowded(simd, &lines, &mut |found| {
                    found
                        .last()
                        .inspect(|&&point| report(sieve, &lines.band, point));
                    visit(Batch {
                        axes,
                        outer: &lines.band.outer,
                        found,
                        slots,
                    })
                })?;
            }
        }
        self.catch_up(u64::MAX)
    }

    #[inline(always)]
    fn settle_band<S: Simd>(&mut self, simd: S, lines: &BandLines) -> Result<()> {
        let (axes, band) = (&self.sieve.axes, &lines.band);
        let must_sort = axes.ordered && band.lanes.end - band.lanes.start > 1;
        let mut found = Vec::new();
        for across in band.tiles() {
            self.catch_up(if across.end == band.across.end {
                u64::MAX
            } else {
                across.end
            })?;
            report(
                self.sieve,
                band,
                Point {
                    lane: band.lanes.start,
                    across: across.start,
                    along: 0,
                },
            );
            self.rows
                .settle_tile(simd, lines, &across, &mut [0; TILE as usize], &mut found)?;
            if !must_sort {
                (self.visit)(Batch {
                    axes,
                    outer: &band.outer,
                    found: &found,
                    slots: &mut self.slots,
                })?;
                if let Some(partner) = &self.partner {
                    // A partner that has stopped is noticed when its next tile does not come.
                    let _ = partner.to.send(found.clone());
                }
                found.clear();
            }
        }
        found.sort_by_key(|point| point.lane);
        found.chunks(1 << 12).try_for_each(|found| {
            self.sieve.budget.check()?;
            (self.visit)(Batch {
                axes,
                outer: &band.outer,
                found,
                slots: &mut self.slots,
            })
        })
    }

    /// Takes in the partner's tiles that start before `end`.
    fn catch_up(&mut self, end: u64) -> Result<()> {
        let Some(Partner {
            from,
            band: Some((lines, next)),
            ..
        }) = &mut self.partner
        else {
            return Ok(());
        };
        while *next < end.min(lines.band.across.end) {
            let found = from.recv().map_err(|_| Error::Cancelled)?;
            self.rows.learn(lines, &found)?;
            (self.visit)(Batch {
                axes: &self.sieve.axes,
                outer: &lines.band.outer,
                found: &found,
                slots: &mut self.slots,
            })?;
            *next += TILE;
        }
        Ok(())
    }
}

/// Progress is the place on the first axis.
pub(super) fn report(sieve: &Sieve, band: &Band, point: Point) {
    let first = sieve.axes.first();
    let place = band
        .outer
        .iter()
        .chain(&[point.lane, point.across, point.along])
        .nth(first)
        .copied();
    sieve.budget.report(
        place.unwrap_or(0),
        sieve.axes.bounds[first].min(sieve.axes.max_sum) + 1,
    );
}
