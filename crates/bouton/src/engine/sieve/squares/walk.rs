//! Takes one thread through its swaths.

use fearless_simd::Simd;

use super::super::band::{Band, Batch, Point};
use super::super::job::Goal;
use super::super::plan::Plan;
use super::pending::PendingBand;
use super::plane::Plane;
use super::ring::{Broken, Parcel, Ring};
use super::roles::Roles;
use super::sheets::{Sheets, Window};
use super::strikes::Strikes;
use super::team::Team;
use crate::budget::Meter;
use crate::error::Result;
use crate::math::vectorized;
use crate::technique::Technique;

/// The visitor of a run, which its threads share.
pub(super) type SharedVisit<'a> = &'a (dyn Fn(Batch) -> Result<()> + Sync);

pub(super) struct Walk<'a> {
    plan: &'a Plan<'a>,
    team: Team,
    swath: u64,
    sheets: Sheets,
    roles: Roles,
    strikes: Option<Strikes<'a>>,
    meter: Meter<'a>,
    windows: Vec<Window>,
    /// The P-positions of the current band.
    found: Vec<Point>,
    slots: Vec<u64>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, team: Team) -> Self {
        Self {
            plan,
            team,
            swath: 0,
            sheets: Sheets::new(&plan.lines, plan.budget.allows(Technique::Summaries)),
            roles: Roles::default(),
            strikes: (!plan.axes.steps.is_empty()).then(|| Strikes::new(&plan.axes)),
            meter: plan.budget.meter(),
            windows: Vec::new(),
            found: Vec::new(),
            slots: vec![0; plan.axes.piles + 2],
        }
    }

    /// Does the swaths of the thread that has this `turn`, until no row is pending.
    pub(super) fn run(mut self, turn: usize, mut ring: Ring, visit: SharedVisit) -> Result<()> {
        let Plan { axes, budget, .. } = self.plan;
        let swaths = axes.bounds[axes.last()] / 64 + 1;
        let mut first_swath = Band::all(axes).map(|band| Parcel {
            pending: PendingBand::new(axes, &band),
            band,
            recent: Vec::new(),
        });
        for swath in (turn as u64..swaths).step_by(self.team.threads) {
            // Later swaths of a pile have more rows, or more squares to pass over.
            let power = 1 + u32::from(axes.is_pile(axes.last()));
            budget.report(swath.pow(power), swaths.pow(power));
            self.swath = swath;
            self.sheets.clear_level_lines();
            let mut is_last = true;
            loop {
                let next = match swath {
                    0 => Ok(first_swath.next()),
                    _ => ring.next(),
                };
                let mut parcel = match next {
                    Ok(Some(parcel)) => parcel,
                    Ok(None) => break,
                    Err(Broken) => return Ok(()),
                };
                let work = self.work_on(&mut parcel, visit)?;
                if swath + 1 < swaths && !(parcel.recent.is_empty() && parcel.pending.is_empty()) {
                    is_last = false;
                    if ring.pass_on(parcel, work).is_err() {
                        return Ok(());
                    }
                }
            }
            if is_last || ring.end_swath().is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Takes a band through the swath, and gives a count of the work.
    fn work_on(&mut self, parcel: &mut Parcel, visit: SharedVisit) -> Result<u64> {
        let (Plan { axes, lines, .. }, swath) = (self.plan, self.swath);
        self.meter.tick(1)?;
        self.roles.assign(axes, lines, &parcel.band.outer, swath);
        // Marking what other threads found costs far less than finding it.
        let others = since(
            &parcel.recent,
            (swath + 1).saturating_sub(self.team.threads as u64),
        );
        for &address in &self.roles.sloping {
            self.sheets.set_all(address, others);
        }
        if let Some(strikes) = &mut self.strikes {
            strikes.begin_band(&parcel.band.outer, swath);
            let least = (64 * swath).saturating_sub(self.team.step_reach);
            let near = since(&parcel.recent, least / 64).iter().copied();
            strikes.add_earlier(&Vec::from_iter(near.filter(|point| point.along >= least)));
        }
        self.found.clear();
        let work = vectorized!(self.plan.budget.level(), simd => self.settle(simd, parcel))?;
        if let Some(older) = self.team.recent_swaths().checked_sub(1) {
            let kept = since(&parcel.recent, swath.saturating_sub(older));
            parcel.recent = [kept, &self.found].concat();
        }
        self.visit(&parcel.band, visit)?;
        Ok(work)
    }

    /// The last row of a plane that can have points in the swath.
    #[inline(always)]
    fn last_row(&self, band: &Band, plane: u64) -> Option<u64> {
        let (axes, last) = (&self.plan.axes, self.plan.axes.last());
        let along = 64 * self.swath;
        let room = (band.room - plane).checked_sub(if axes.is_pile(last) { along } else { 0 })?;
        let mirror = if axes.follows(last) {
            along + 63
        } else {
            u64::MAX
        };
        let most = axes.bounds[last - 1].min(mirror).min(room);
        (axes.least(last - 1, plane) <= most).then_some(most)
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, parcel: &mut Parcel) -> Result<u64> {
        let (axes, band, mut all_work) = (&self.plan.axes, &parcel.band, 1);
        let outside = !0 << 1 << (axes.bounds[axes.last()] - 64 * self.swath).min(63);
        let misere_moves = axes.misere_moves.as_ref().filter(|_| self.swath == 0);
        let is_listed =
            axes.goal != Goal::Corner || self.strikes.is_some() || !self.roles.mirrored.is_empty();
        let mut bits = [0; 64];
        for (place, plane) in band.planes.clone().enumerate() {
            let Some(last_row) = self.last_row(band, plane) else {
                break;
            };
            let pending = parcel.pending.plane(place);
            if pending.is_empty() {
                continue;
            }
            let mut plane = Plane {
                is_listed: is_listed || plane == axes.bounds[axes.last() - 2],
                bits: &mut bits,
                last_row,
                outside,
                work: 1,
                marked: self.found.len(),
                first_playable_row: misere_moves
                    .map_or(0, |moves| first_playable_row(moves, &band.outer, plane)),
                axes,
                roles: &self.roles,
                sheets: &mut self.sheets,
                strikes: self.strikes.as_mut(),
                pending,
                found: &mut self.found,
                origin: Point {
                    plane,
                    across: 0,
                    along: 64 * self.swath,
                },
            };
            plane.settle(simd, &mut self.windows);
            all_work += plane.work;
            self.meter.tick(plane.work)?;
        }
        Ok(all_work)
    }

    /// Squares reach past the greatest total, and what is found there is left out. It can block
    /// only points with a still greater total.
    fn visit(&mut self, band: &Band, visit: SharedVisit) -> Result<()> {
        let (axes, last) = (&self.plan.axes, self.plan.axes.last());
        let along = u64::from(axes.is_pile(last));
        let fits = |point: &&Point| point.plane + point.across + along * point.along <= band.room;
        let is_cut = band.room < axes.bounds[last - 2..].iter().sum();
        let fitting = is_cut.then(|| Vec::from_iter(self.found.iter().filter(fits).copied()));
        let found = fitting.as_deref().unwrap_or(&self.found);
        if found.is_empty() {
            return Ok(());
        }
        visit(Batch {
            axes,
            outer: &band.outer,
            found,
            slots: &mut self.slots,
        })
    }
}

/// The first row of a plane whose first point has one of these moves.
fn first_playable_row(moves: &[Vec<u64>], outer: &[u64], plane: u64) -> u64 {
    let playable = moves.iter().filter_map(|vector| {
        let tail = Point::tail_of(vector);
        let fits = vector.iter().zip(outer).all(|(entry, size)| entry <= size);
        (fits && tail.plane <= plane && tail.along == 0).then_some(tail.across)
    });
    playable.min().unwrap_or(u64::MAX)
}

/// The `points` from this swath on.
fn since(points: &[Point], swath: u64) -> &[Point] {
    &points[points.partition_point(|point| point.along / 64 < swath)..]
}
