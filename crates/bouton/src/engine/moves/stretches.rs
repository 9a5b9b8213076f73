//! The positions of one case, as stretches of parallel lines.

use super::frame::Frame;
use super::nest::{Basis, Linear, Nest, Point};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::expr::cases::Case;
use crate::expr::line_filter::{LineFilter, Progression};
use crate::math::ones;
use crate::math::polytope::Form;

/// The variable of the first coordinate that is given. The other coordinates follow it.
pub(super) const GIVEN: usize = Case::MAX_VARIABLES;

/// A position by its row and its place there; or the way from one position to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub(super) row: i64,
    pub(super) column: i64,
}

impl Cell {
    #[inline(always)]
    pub(super) fn after(self, count: i64, step: Self) -> Self {
        Self {
            row: self.row + count * step.row,
            column: self.column + count * step.column,
        }
    }
}

pub(super) struct Stretches {
    nest: Nest,
    row: Linear,
    column: Linear,
    /// From each position of a stretch to the next. It never leads back.
    pub(super) step: Cell,
    /// About how many there are.
    pub(super) runs: f64,
    test: Option<Test>,
}

/// The conditions that are not linear.
struct Test {
    filter: LineFilter,
    variables: Vec<Linear>,
    line: Vec<Progression>,
}

impl Stretches {
    /// The positions of the domain in `case`, once the forms `given` are set to the first
    /// coordinates of some position of the domain.
    pub(super) fn new(case: &Case, given: &[Form], frame: &Frame, budget: &Budget) -> Option<Self> {
        let coordinates = Vec::from_iter((GIVEN..).take(frame.sides.len()).map(Form::variable));
        let space = (given.iter().zip(&coordinates))
            .try_fold(case.space.within(&frame.domain), |space, (form, value)| {
                space.with_equal(form, value)
            })?;
        let mut forms = vec![
            frame.row()?.at(&frame.coordinates)?,
            *frame.coordinates.last()?,
        ];
        forms.extend((0..case.names.len()).map(Form::variable));
        let mut basis = Basis::new(space, case.variables(), forms)?;
        let inner = basis.order.last().copied();
        let slope = |form: &Form| inner.map_or(0, |inner| form.coefficients[inner]);
        let step = |forms: &[Form]| Cell {
            row: slope(&forms[0]),
            column: slope(&forms[1]),
        };
        if step(&basis.forms) < Cell::default() {
            basis.replace(inner?, &Form::variable(inner?).times(-1)?)?;
        }
        let known = frame.placed_domain()?.at(&coordinates)?;
        let largest = *frame.sides.iter().max()?;
        let nest = Nest::new(&basis.space, &basis.order, (&known, largest), &basis.forms)?;
        let variables = &basis.forms[2..];
        let test = match &case.tests[..] {
            [] => None,
            tests => Some(Test {
                filter: LineFilter::new(tests, &case.names, budget).ok()?,
                variables: variables.iter().map(Linear::new).collect(),
                line: Vec::from_iter(variables.iter().map(|form| Progression {
                    first: 0,
                    step: slope(form),
                })),
            }),
        };
        Some(Self {
            nest,
            row: Linear::new(&basis.forms[0]),
            column: Linear::new(&basis.forms[1]),
            step: step(&basis.forms),
            runs: basis.runs,
            test,
        })
    }

    pub(super) fn is_linear(&self) -> bool {
        self.test.is_none()
    }

    /// Visits each stretch, as its first position and its length. `point` holds what is given.
    #[inline(always)]
    pub(super) fn each(
        &mut self,
        point: &mut Point,
        meter: &mut Meter,
        mut visit: impl FnMut(Cell, i64, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        self.nest.each(
            point,
            meter,
            #[inline(always)]
            |point, count, meter| {
                let first = Cell {
                    row: self.row.at(point),
                    column: self.column.at(point),
                };
                match &mut self.test {
                    None => visit(first, count, meter),
                    Some(test) => test.each_run(point, count, meter, |start, count, meter| {
                        visit(first.after(start, self.step), count, meter)
                    }),
                }
            },
        )
    }
}

impl Test {
    /// Visits the start and length of each longest run that passes.
    #[inline(never)]
    fn each_run(
        &mut self,
        point: &Point,
        count: i64,
        meter: &mut Meter,
        mut visit: impl FnMut(i64, i64, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        for (variable, form) in self.line.iter_mut().zip(&self.variables) {
            variable.first = form.at(point);
        }
        let mut open = None;
        for base in (0..count).step_by(64) {
            if base > 0 {
                (self.line.iter_mut()).for_each(|variable| variable.first += 64 * variable.step);
            }
            meter.tick(16)?;
            let bits = (self.filter).passing(&self.line, (count - base).min(64) as usize)?;
            for edge in ones(bits ^ (bits << 1 | u64::from(open.is_some()))) {
                let edge = base + edge as i64;
                match open.take() {
                    Some(start) => visit(start, edge - start, meter)?,
                    None => open = Some(edge),
                }
            }
        }
        open.map_or(Ok(()), |start| visit(start, count - start, meter))
    }
}
