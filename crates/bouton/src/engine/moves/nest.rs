//! Nested loops through the points of a polytope, some of whose variables are given.

use smallvec::SmallVec;

use crate::budget::Meter;
use crate::error::Result;
use crate::math::polytope::{Form, Polytope};

/// A value for each variable.
pub(super) type Point = [i64; Form::VARIABLES.next_power_of_two()];

/// A [`Form`] that is quick to evaluate.
#[derive(Clone)]
pub(super) struct Linear {
    constant: i64,
    terms: SmallVec<[(usize, i64); 3]>,
}

impl Linear {
    pub(super) fn new(form: &Form) -> Self {
        let terms = form.coefficients.into_iter().enumerate();
        Self {
            constant: form.constant,
            terms: terms.filter(|&(_, factor)| factor != 0).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, point: &Point) -> i64 {
        (self.terms.iter()).fold(self.constant, |sum, &(variable, factor)| {
            sum + factor * point[variable % point.len()]
        })
    }
}

/// One loop. Each `(rest, divisor)` gives a bound `rest // divisor`: on the variable if it is an
/// upper one, and otherwise on its negative.
struct Level {
    variable: usize,
    lower: Vec<(Linear, i64)>,
    upper: Vec<(Linear, i64)>,
}

pub(super) struct Nest {
    /// What the given variables must keep at least 0.
    checks: Vec<Linear>,
    levels: Vec<Level>,
}

impl Nest {
    /// Loops over the variables of `order`, the outermost first. The others are given, lie in
    /// `known`, and are at most `largest`. `None` unless it is sure that each loop ends, and that
    /// neither the loops nor the forms that are `read` can overflow.
    pub(super) fn new(
        space: &Polytope,
        order: &[usize],
        (known, largest): (&Polytope, i64),
        read: &[Form],
    ) -> Option<Self> {
        let mut shadows = vec![space.clone()];
        for &variable in order.iter().rev() {
            shadows.push(shadows.last()?.without(variable)?);
        }
        let (mut known, mut sizes) = (known.clone(), [largest as f64; Form::VARIABLES]);
        let checks = needed(shadows.pop()?.sides().to_vec(), &mut known);
        let (mut levels, mut forms) = (Vec::new(), [read, &checks].concat());
        for &variable in order {
            let mut sides = shadows.pop()?.sides().to_vec();
            sides.retain(|side| side.coefficients[variable] != 0);
            let (mut lower, mut upper, mut most) = (Vec::new(), Vec::new(), 0f64);
            for mut side in needed(sides, &mut known) {
                let factor = std::mem::take(&mut side.coefficients[variable]);
                let bounds = if factor > 0 { &mut lower } else { &mut upper };
                bounds.push((Linear::new(&side), factor.abs()));
                most = most.max(size(&side, &sizes) / factor.abs() as f64 + 1.0);
                forms.push(side);
            }
            if lower.is_empty() || upper.is_empty() {
                return None;
            }
            sizes[variable] = most;
            levels.push(Level {
                variable,
                lower,
                upper,
            });
        }
        (forms.iter().all(|form| size(form, &sizes) < 1e18)).then(|| Self {
            checks: checks.iter().map(Linear::new).collect(),
            levels,
        })
    }

    /// Visits each run of the innermost loop, as its first point and its length.
    #[inline(always)]
    pub(super) fn each(
        &self,
        point: &mut Point,
        meter: &mut Meter,
        mut visit: impl FnMut(&Point, i64, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        if self.checks.iter().any(|check| check.at(point) < 0) {
            return Ok(());
        }
        let (mut lasts, mut depth) = (SmallVec::<[i64; 8]>::new(), 0);
        loop {
            meter.tick(1)?;
            let count = match self.levels.get(depth) {
                Some(level) => {
                    let (first, last) = (-least(&level.lower, point), least(&level.upper, point));
                    point[level.variable] = first;
                    if first <= last && depth + 1 < self.levels.len() {
                        lasts.push(last);
                        depth += 1;
                        continue;
                    }
                    last - first + 1
                }
                None => 1,
            };
            if count > 0 {
                visit(point, count, meter)?;
            }
            loop {
                let Some(&last) = lasts.last() else {
                    return Ok(());
                };
                let value = &mut point[self.levels[depth - 1].variable];
                if *value < last {
                    *value += 1;
                    break;
                }
                lasts.pop();
                depth -= 1;
            }
        }
    }
}

#[inline(always)]
fn least(bounds: &[(Linear, i64)], point: &Point) -> i64 {
    (bounds.iter()).fold(i64::MAX, |least, (rest, divisor)| {
        let rest = rest.at(point);
        least.min(match divisor {
            ..=1 => rest,
            _ => rest.div_euclid(*divisor),
        })
    })
}

fn size(form: &Form, sizes: &[f64]) -> f64 {
    let terms = (form.coefficients.iter().zip(sizes)).map(|(&x, size)| (x as f64 * size).abs());
    terms.sum::<f64>() + (form.constant as f64).abs()
}

/// Leaves out the sides that the others and what is known imply, and adds the rest to that.
fn needed(mut sides: Vec<Form>, known: &mut Polytope) -> Vec<Form> {
    let all = known.within(&Polytope::of(sides.clone()));
    // Where nothing is left, everything is implied, yet the loops must still end.
    if !all.is_empty() {
        for place in (0..sides.len()).rev() {
            let side = sides.remove(place);
            if !(known.within(&Polytope::of(sides.clone()))).orders(&Form::default(), &side) {
                sides.push(side);
            }
        }
    }
    *known = known.within(&Polytope::of(sides.clone()));
    sides
}

/// Changes the variables of a polytope, one to one over the integers, so that its equations need
/// no loop, its thin directions get the outer loops, and the inner loop is long.
pub(super) struct Basis {
    pub(super) space: Polytope,
    /// Forms that follow each change.
    pub(super) forms: Vec<Form>,
    /// The loops, the outermost first.
    pub(super) order: Vec<usize>,
    /// About how many times the inner loop runs.
    pub(super) runs: f64,
    free: Vec<usize>,
}

impl Basis {
    /// The first `variables` are changed; the others are given.
    pub(super) fn new(space: Polytope, variables: usize, forms: Vec<Form>) -> Option<Self> {
        let mut basis = Self {
            space,
            forms,
            order: Vec::new(),
            runs: 1.0,
            free: (0..variables).collect(),
        };
        loop {
            let is_free = |side: &&Form| basis.free_part(side) != Form::default();
            let equation = basis.space.equations().find(is_free).copied();
            if let Some(equation) = equation {
                let (variable, mut rest) = basis.isolate(equation)?;
                match std::mem::take(&mut rest.coefficients[variable]) {
                    sign @ (-1 | 1) => basis.replace(variable, &rest.times(-sign)?)?,
                    _ => basis.order.push(variable),
                }
            } else if basis.free.len() > 1 {
                let (width, side) = basis.thinnest()?;
                let (variable, _) = basis.isolate(side)?;
                basis.runs *= 1.0 + width.max(0) as f64 / 2.0;
                basis.order.push(variable);
            } else {
                basis.order.append(&mut basis.free);
                return Some(basis);
            }
        }
    }

    fn free_part(&self, form: &Form) -> Form {
        let mut part = Form::default();
        (self.free.iter()).for_each(|&free| part.coefficients[free] = form.coefficients[free]);
        part
    }

    /// The side that varies least once the variables that are not free are set, after how much.
    fn thinnest(&self) -> Option<(i64, Form)> {
        let (sides, mut widths) = (self.space.sides(), Vec::new());
        for (place, side) in sides.iter().enumerate() {
            let part = self.free_part(side);
            let step = part.divisor();
            for other in sides[..place].iter().filter(|_| step > 0) {
                if self.free_part(other) == part.times(-1)? {
                    let width = self.space.bound(&side.plus(1, other)?);
                    widths.extend(width.map(|width| (width / step, *side)));
                }
            }
        }
        widths
            .into_iter()
            .min_by_key(|&(width, _)| width)
            .or_else(|| {
                let first = Form::variable(self.free[0]);
                Some((self.space.bound(&first)?, first))
            })
    }

    /// Leaves `form` with one free variable, by Euclid's algorithm, and makes that one not free.
    fn isolate(&mut self, mut form: Form) -> Option<(usize, Form)> {
        loop {
            let mut used = self.free.clone();
            used.retain(|&variable| form.coefficients[variable] != 0);
            used.sort_by_key(|&variable| form.coefficients[variable].abs());
            let (&kept, Some(&other)) = (used.first()?, used.get(1)) else {
                self.free.retain(|&variable| variable != used[0]);
                return Some((used[0], form));
            };
            let times = form.coefficients[other] / form.coefficients[kept];
            let sheared = Form::variable(kept).plus(-times, &Form::variable(other))?;
            form = form.replacing(kept, &sheared)?;
            self.replace(kept, &sheared)?;
        }
    }

    pub(super) fn replace(&mut self, variable: usize, value: &Form) -> Option<()> {
        let replaced = |forms: &[Form]| -> Option<Vec<_>> {
            (forms.iter().map(|form| form.replacing(variable, value))).collect()
        };
        self.space = Polytope::of(replaced(self.space.sides())?);
        self.forms = replaced(&self.forms)?;
        Some(())
    }
}
