//! Goes through a whole box: by squares if they suit the job, and otherwise by rows.

use super::axes::Axes;
use super::band::{Batch, Visit};
use super::job::Job;
use super::lines::{Layout, Lines};
use super::plan::Plan;
use super::symmetry::Symmetry;
use super::{rows, squares};
use crate::budget::Budget;
use crate::error::{Error, Result, Shortfall};
use crate::math::vectorized;

/// A job that is planned and known to fit in memory.
pub(crate) struct Sieve<'a> {
    plan: Plan<'a>,
}

impl<'a> Sieve<'a> {
    pub(crate) fn plan(job: &Job, budget: &'a Budget) -> Result<Self> {
        let mut axes = Axes::arrange(job, budget)?;
        // With the values along the rows, a line of the squares takes only one word.
        if axes.is_pile(axes.last()) {
            axes.spell_out_short_rays();
        }
        let mut shortage = None;
        if let Some(lines) = squares::lines(&axes, budget) {
            match budget.admit(squares::footprint(&axes, &lines, budget)) {
                Ok(()) => return Ok(Self::new(axes, lines, budget)),
                Err(error) => shortage = Some(error),
            }
        }
        // If neither way fits, the user is told the smaller need.
        Self::by_rows(axes, budget).map_err(|error| match (&error, shortage) {
            (
                Error::Unknown(Shortfall::Memory {
                    needed: by_rows, ..
                }),
                Some(shortage @ Error::Unknown(Shortfall::Memory { needed, .. })),
            ) if needed < *by_rows => shortage,
            _ => error,
        })
    }

    fn by_rows(mut axes: Axes, budget: &'a Budget) -> Result<Self> {
        axes.spell_out_short_rays();
        let lines = Lines::plan(&axes, Layout::Rows, budget)?;
        let sieve = Self::new(axes, lines, budget);
        budget.admit(sieve.footprint()).map(|()| sieve)
    }

    fn new(axes: Axes, lines: Lines, budget: &'a Budget) -> Self {
        let plan = Plan {
            axes,
            lines,
            budget,
        };
        Self { plan }
    }

    /// The bytes that `run` allocates.
    pub(crate) fn footprint(&self) -> u128 {
        let plan = &self.plan;
        match plan.lines.layout {
            Layout::Rows => rows::footprint(&plan.axes, &plan.lines),
            Layout::Sheets => squares::footprint(&plan.axes, &plan.lines, plan.budget),
        }
    }

    /// Whether it goes by squares, which are much faster than rows in lexicographic order.
    pub(crate) fn is_by_squares(&self) -> bool {
        matches!(self.plan.lines.layout, Layout::Sheets)
    }

    /// The symmetry under which `run` gives one position per orbit.
    pub(crate) fn symmetry(&self) -> &Symmetry {
        &self.plan.axes.symmetry
    }

    /// Visits the positions in no fixed order, from any thread.
    pub(crate) fn run(&self, visit: Visit) -> Result<()> {
        match self.is_by_squares() {
            true => squares::run(&self.plan, visit),
            false => self.run_in_order(visit),
        }
    }

    /// For a job in lexicographic order, which goes by rows.
    pub(crate) fn run_in_order(&self, visit: &mut dyn FnMut(Batch) -> Result<()>) -> Result<()> {
        assert!(!self.is_by_squares());
        vectorized!(self.plan.budget.level(), simd => rows::run(simd, &self.plan, visit))
    }
}
