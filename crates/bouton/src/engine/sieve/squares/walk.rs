//! Takes one thread through its swaths, and trades P-positions with the other thread.

use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::Simd;

use super::super::band::{Band, Batch, Point, Visit};
use super::super::plan::Plan;
use super::plane::Plane;
use super::roles::Roles;
use super::sheets::{Sheets, Window};
use crate::budget::Meter;
use crate::error::{Error, Result};

/// The other thread. Each message holds the P-positions of one band in one swath.
pub(super) struct Partner {
    /// The first swath of the thread that holds this.
    turn: u64,
    to: Sender<Vec<Point>>,
    from: Receiver<Vec<Point>>,
}

impl Partner {
    pub(super) fn pair() -> [Self; 2] {
        let ((to_second, from_first), (to_first, from_second)) = (channel(), channel());
        [(0, to_second, from_second), (1, to_first, from_first)].map(|(turn, to, from)| Self {
            turn,
            to,
            from,
        })
    }
}

pub(super) struct Walk<'a> {
    plan: &'a Plan<'a>,
    partner: Option<Partner>,
    sheets: Sheets,
    meter: Meter<'a>,
    windows: Vec<Window>,
    slots: Vec<u64>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, partner: Option<Partner>) -> Self {
        Self {
            plan,
            partner,
            sheets: Sheets::new(plan.lines.bits >> 32, plan.lines.longest_row),
            meter: plan.budget.meter(),
            windows: Vec::new(),
            slots: vec![0; plan.axes.piles + 2],
        }
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, visit: Visit) -> Result<()> {
        let Plan {
            axes,
            lines,
            budget,
            ..
        } = self.plan;
        let swaths = axes.bounds[axes.last()] / 64 + 1;
        let (turn, step) = self
            .partner
            .as_ref()
            .map_or((0, 1), |partner| (partner.turn, 2));
        let mut found = Vec::new();
        // After its last swath, the first thread may have one of its partner's left to visit.
        for swath in (turn..swaths + step - 1 - turn).step_by(step as usize) {
            budget.report(swath * swath, swaths * swaths);
            for band in Band::all(axes) {
                self.meter.tick(1)?;
                let has_rows = |swath: u64| {
                    swath < swaths && self.rows(&band, band.planes.start, swath).is_some()
                };
                let is_told = self.partner.is_some() && swath.checked_sub(1).is_some_and(has_rows);
                let is_own = has_rows(swath);
                let Some(roles) = (is_told || is_own)
                    .then(|| Roles::new(axes, lines, &band))
                    .flatten()
                else {
                    continue;
                };
                if let Some(partner) = self.partner.as_ref().filter(|_| is_told) {
                    found = partner.from.recv().map_err(|_| Error::Cancelled)?;
                    debug_assert!(
                        found.iter().all(|point| band.planes.contains(&point.plane)
                            && point.along / 64 == swath - 1)
                    );
                    for address in roles.all() {
                        self.sheets.set_all(*address, &found);
                    }
                    self.visit(&band, &found, visit)?;
                }
                if is_own {
                    found.clear();
                    self.settle(simd, &band, &roles, swath, &mut found)?;
                    self.visit(&band, &found, visit)?;
                    if let Some(partner) = &self.partner {
                        // A partner that has stopped is noticed when its next band does not come.
                        let _ = partner.to.send(std::mem::take(&mut found));
                    }
                }
            }
        }
        Ok(())
    }

    /// The rows of a plane that have points in the swath, if any do.
    #[inline(always)]
    fn rows(&self, band: &Band, plane: u64, swath: u64) -> Option<RangeInclusive<u64>> {
        let (axes, last) = (&self.plan.axes, self.plan.axes.last());
        let room =
            (band.room - plane).checked_sub(if axes.is_pile(last) { 64 * swath } else { 0 })?;
        let first = axes.least(last - 1, plane);
        let most = axes.bounds[last - 1]
            .min(if axes.follows(last) {
                64 * swath + 63
            } else {
                u64::MAX
            })
            .min(if axes.is_pile(last - 1) {
                room
            } else {
                u64::MAX
            });
        (first <= most).then_some(first..=most)
    }

    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        band: &Band,
        roles: &Roles,
        swath: u64,
        found: &mut Vec<Point>,
    ) -> Result<()> {
        let axes = &self.plan.axes;
        let mut has_ended = axes
            .misere_moves
            .as_ref()
            .filter(|_| swath == 0)
            .map(|moves| {
                let mut point = [&band.outer[..], &[0; 3]].concat();
                move |row: Point| {
                    row.place(&mut point);
                    axes.ended(moves, &point) > 0
                }
            });
        for plane in band.planes.clone() {
            let Some(rows) = self.rows(band, plane, swath) else {
                break;
            };
            let work = Plane {
                axes,
                roles,
                sheets: &mut self.sheets,
                windows: &mut self.windows,
                found,
                origin: Point {
                    plane,
                    across: 0,
                    along: 64 * swath,
                },
                has_ended: has_ended
                    .as_mut()
                    .map(|test| test as &mut dyn FnMut(Point) -> bool),
            }
            .settle(simd, rows);
            self.meter.tick(work)?;
        }
        Ok(())
    }

    /// Squares reach past the greatest total, and what is found there is left out. It can block
    /// only points with a still greater total.
    fn visit(&mut self, band: &Band, found: &[Point], visit: Visit) -> Result<()> {
        let (axes, last) = (&self.plan.axes, self.plan.axes.last());
        let [across, along] = [last - 1, last].map(|axis| u64::from(axes.is_pile(axis)));
        let fits =
            |point: &&Point| point.plane + across * point.across + along * point.along <= band.room;
        let is_cut = band.room < axes.bounds[last - 2..].iter().sum();
        let fitting: Option<Vec<Point>> =
            is_cut.then(|| found.iter().filter(fits).copied().collect());
        let found = fitting.as_deref().unwrap_or(found);
        visit(Batch {
            axes,
            outer: &band.outer,
            found,
            slots: &mut self.slots,
        })
    }
}
