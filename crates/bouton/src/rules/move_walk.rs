//! The results of one `move:`, by trying each choice of its amounts.
//!
//! Every choice is tested against the term as it is written. The rest of this file only finds
//! choices that need no test: those that break a linear requirement, and stretches of an amount
//! over which interval arithmetic shows that some requirement fails.

use smallvec::{SmallVec, smallvec};

use super::move_term::{MoveTerm, pile_name};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::expr::{Affine, Expr, Program};
use crate::math::Integer;

/// Interval arithmetic is exact below this, and no amount is sought beyond it.
const LARGEST_ENCLOSED: i64 = 1 << 50;

/// A move term, ready to run. Its values are the piles and then the amounts, each an `i64` in
/// the bits of a `u64`.
pub(super) struct Walk {
    term: MoveTerm,
    /// `None` for a pile that stays as it is.
    results: Vec<Option<Program>>,
    ranges: Vec<[Option<Program>; 2]>,
    condition: Option<Program>,
    /// Forms that are at least 0 at every move: first those over the piles alone, and then, for
    /// each amount, those in which it is the last variable.
    forms: Vec<Vec<Affine>>,
    /// Conditions that hold at every move.
    requirements: Vec<Program>,
    is_linear: bool,
}

/// Is given the piles after each move.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u64]) -> Result<()>;

impl Walk {
    pub(super) fn new(term: MoveTerm) -> Result<Self> {
        let (variables, piles) = (term.variables(), term.results.len());
        let compile = |expr: &Expr| expr.compile(&variables, &Budget::default());
        let optional = |expr: &Option<Expr>| expr.as_ref().map(compile).transpose();
        let mut requirements = term.requirements()?;
        let linear = Vec::from_iter(
            requirements
                .iter()
                .map(|each| each.inequalities(&variables)),
        );
        let changes = Vec::from_iter(term.changes().map(|(pile, to)| format!("({to}) != {pile}")));
        // Euclid's (a - k*b, b) stays where it is for every k if b is 0.
        requirements.extend(changes.join(" || ").parse().ok());
        let result = |(place, expr): (usize, &Expr)| {
            (expr.to_string() != variables[place]).then(|| compile(expr))
        };
        Ok(Self {
            results: (term.results.iter().enumerate().map(result))
                .map(Option::transpose)
                .collect::<Result<_>>()?,
            ranges: (term.amounts.iter())
                .map(|amount| Ok([optional(&amount.least)?, optional(&amount.most)?]))
                .collect::<Result<_>>()?,
            condition: optional(&term.condition)?,
            is_linear: linear.iter().all(Option::is_some),
            forms: by_last_amount(
                linear.into_iter().flatten().flatten(),
                piles..variables.len(),
            ),
            requirements: requirements.iter().map(compile).collect::<Result<_>>()?,
            term,
        })
    }

    /// Visits the results that have no negative size. The piles are below 2^63.
    pub(super) fn each(&self, piles: &[u64], meter: &mut Meter, visit: Visit) -> Result<()> {
        let is_broken = |form: &Affine| form.at(signed(piles)).is_some_and(|value| value < 0);
        meter.tick(1 + piles.len() as u64)?;
        if self.forms[0].iter().any(is_broken) {
            return Ok(());
        }
        let mut to = SmallVec::<[u64; 8]>::from_slice(piles);
        self.choose(&mut SmallVec::from_slice(piles), &mut to, meter, visit)
    }

    /// Goes through the amounts that have no value yet.
    fn choose(
        &self,
        values: &mut SmallVec<[u64; 8]>,
        to: &mut [u64],
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<()> {
        const TRIED_ONE_BY_ONE: u64 = 32;
        meter.tick(to.len() as u64)?;
        if values.len() == to.len() + self.ranges.len() {
            return if self.lands(values, to)? {
                visit(to)
            } else {
                Ok(())
            };
        }
        let mut pending: SmallVec<[_; 8]> = smallvec![self.range(values, meter)?];
        while let Some((least, most)) = pending.pop() {
            if !self.is_linear && least < most && least.abs_diff(most) > TRIED_ONE_BY_ONE {
                let mut ranges = self.enclosure(values);
                ranges[values.len()] = [least as f64, most as f64];
                if !self.is_empty(&ranges, meter)? {
                    let middle = least + (least.abs_diff(most) / 2) as i64;
                    pending.extend([(middle + 1, most), (least, middle)]);
                }
                continue;
            }
            for amount in least..=most {
                values.push(amount as u64);
                self.choose(values, to, meter, visit)?;
                values.pop();
            }
        }
        Ok(())
    }

    /// Whether these values make a move, which is then left in `to`.
    fn lands(&self, values: &[u64], to: &mut [u64]) -> Result<bool> {
        let mut fault = None;
        match self
            .condition
            .as_ref()
            .map(|condition| value(condition, values))
        {
            Some(Ok(0)) => return Ok(false),
            Some(Err(error)) => fault = Some(error),
            _ => {}
        }
        for (result, pile) in self.results.iter().zip(to) {
            match result.as_ref().map(|result| value(result, values)) {
                None => {}
                Some(Ok(..0)) => return Ok(false),
                Some(Ok(i64::MAX)) => fault = fault.or(Some(too_large())),
                Some(Ok(size)) => *pile = size as u64,
                Some(Err(error)) => fault = fault.or(Some(error)),
            }
        }
        fault.map_or(Ok(true), Err)
    }

    /// The first and last value to try for the next amount.
    fn range(&self, values: &[u64], meter: &mut Meter) -> Result<(i64, i64)> {
        let (place, amount) = (values.len(), values.len() - self.results.len());
        let end = |end: &Option<Program>| end.as_ref().map(|end| value(end, values)).transpose();
        let [least, most] = self.ranges[amount].each_ref().map(end);
        let (mut least, mut most) = match (least, most) {
            (Ok(least), Ok(most)) => (i128::from(least.unwrap_or(1)), most.map(i128::from)),
            _ if self.is_empty(&self.enclosure(values), meter)? => return Ok((1, 0)),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        for form in &self.forms[amount + 1] {
            let rest = form.at(signed(values)).ok_or_else(too_large)?;
            match i128::from(form.coefficients[place]) {
                factor @ 1.. => least = least.max(-rest.div_euclid(factor)),
                factor => most = most.into_iter().chain([rest.div_euclid(-factor)]).min(),
            }
        }
        let most = most.map_or_else(|| self.bound(values, meter).map(i128::from), Ok)?;
        if least > most {
            return Ok((1, 0));
        }
        // `value` gives the ends of `i64` for all that lies beyond them.
        let narrow = |end| {
            i64::try_from(end)
                .ok()
                .filter(|end| end.unsigned_abs() < i64::MAX as u64)
        };
        narrow(least).zip(narrow(most)).ok_or_else(too_large)
    }

    /// A bound on the next amount, where no linear requirement gives one.
    fn bound(&self, values: &[u64], meter: &mut Meter) -> Result<i64> {
        let (next, mut ranges) = (values.len(), self.enclosure(values));
        // A bound on one amount may give a bound on another.
        for _ in next..=ranges.len() {
            for place in next..ranges.len() {
                for (side, sign) in [(0, -1.0), (1, 1.0)] {
                    if ranges[place][side].is_infinite() {
                        ranges[place][side] = self.end(&ranges, place, side, sign, meter)?;
                    }
                }
                if ranges[place][0] > ranges[place][1] {
                    return Ok(i64::MIN);
                }
                if ranges[next][1].is_finite() {
                    return Ok(ranges[next][1] as i64);
                }
            }
        }
        let piles = &values[..self.results.len()];
        if piles.iter().any(|&pile| pile > LARGEST_ENCLOSED as u64 / 4) {
            return Err(too_large());
        }
        let name = &self.term.amounts[next - piles.len()].name;
        let sizes = Vec::from_iter(piles.iter().map(u64::to_string)).join(", ");
        Err(self.term.error_at(name, format!(
            "the amount {name} has no bound that can be found at ({sizes}); give it one, as in: for {name} in 1..a"
        )))
    }

    /// An end for one side of an amount's range, within a factor of 2, or an infinity.
    fn end(
        &self,
        ranges: &[[f64; 2]],
        place: usize,
        side: usize,
        sign: f64,
        meter: &mut Meter,
    ) -> Result<f64> {
        let mut beyond = ranges.to_vec();
        for distance in [0]
            .into_iter()
            .chain((0..=LARGEST_ENCLOSED.ilog2()).map(|bits| 1i64 << bits))
        {
            beyond[place][1 - side] = sign * distance as f64;
            if self.is_empty(&beyond, meter)? {
                return Ok(sign * (distance - 1) as f64);
            }
        }
        Ok(ranges[place][side])
    }

    /// A range for each variable: its value, or all that an amount may yet be.
    fn enclosure(&self, values: &[u64]) -> SmallVec<[[f64; 2]; 8]> {
        let open = self.ranges[values.len() - self.results.len()..].iter();
        let least = |least: &Option<Program>| least.as_ref().map_or(Some(1), |end| end.small(&[]));
        let open = open.map(|[end, _]| least(end).map_or(f64::NEG_INFINITY, |end| end as f64));
        (signed(values).map(|value| [value as f64; 2]))
            .chain(open.map(|least| [least, f64::INFINITY]))
            .collect()
    }

    /// Whether it is sure that no move lies within these ranges.
    fn is_empty(&self, ranges: &[[f64; 2]], meter: &mut Meter) -> Result<bool> {
        meter.tick(8 * self.requirements.len() as u64)?;
        Ok((self.requirements.iter()).any(|requirement| requirement.fails_within(ranges)))
    }
}

impl MoveTerm {
    /// Each pile that may change, with its result.
    pub(super) fn changes(&self) -> impl Iterator<Item = (String, &Expr)> {
        let named = (0..).map(pile_name).zip(&self.results);
        named.filter(|(pile, result)| result.to_string() != *pile)
    }

    /// Conditions that together say that the amounts are allowed and no result is negative.
    pub(crate) fn requirements(&self) -> Result<Vec<Expr>> {
        let mut texts = Vec::from_iter(self.changes().map(|(_, to)| format!("({to}) >= 0")));
        for amount in &self.amounts {
            let (name, least) = (&amount.name, amount.least.as_ref());
            texts.push(format!(
                "{name} >= ({})",
                least.map_or("1".into(), Expr::to_string)
            ));
            texts.extend(amount.most.iter().map(|most| format!("{name} <= ({most})")));
        }
        let conjuncts = self.condition.iter().flat_map(Expr::conjuncts).map(Ok);
        texts
            .iter()
            .map(|text| text.parse())
            .chain(conjuncts)
            .collect()
    }

    /// An error that points at the first use of a variable.
    fn error_at(&self, variable: &str, message: String) -> Error {
        (self
            .expressions()
            .find_map(|expr| expr.error_at(variable, &message)))
        .unwrap_or_else(|| self.results[0].error(message))
    }
}

/// Sorts forms that are at least 0 by their last amount. From the last amount back, each lower
/// bound on it is joined with each upper one, which says something of the earlier variables
/// (Fourier and Motzkin).
fn by_last_amount(
    forms: impl Iterator<Item = Affine>,
    amounts: std::ops::Range<usize>,
) -> Vec<Vec<Affine>> {
    const MOST_DERIVED: usize = 256;
    let (mut rest, mut sorted) = (Vec::from_iter(forms), Vec::new());
    for place in amounts.rev() {
        let own: Vec<_>;
        (own, rest) = rest
            .into_iter()
            .partition(|form| form.coefficients[place] != 0);
        let side = |sign| {
            own.iter()
                .filter(move |form| form.coefficients[place].signum() == sign)
        };
        let joined = |(lower, upper): (&Affine, &Affine)| {
            (upper.times(lower.coefficients[place])?)
                .plus(upper.coefficients[place].checked_neg()?, lower)
        };
        let pairs = side(1).flat_map(|lower| side(-1).map(move |upper| (lower, upper)));
        rest.extend(pairs.filter_map(joined).take(MOST_DERIVED));
        rest.sort_unstable();
        rest.dedup();
        sorted.push(own);
    }
    sorted.push(rest);
    sorted.reverse();
    sorted
}

fn signed(values: &[u64]) -> impl Iterator<Item = i64> {
    values.iter().map(|&value| value as i64)
}

/// The value, or the end of `i64` that is nearest to it.
#[inline]
fn value(program: &Program, values: &[u64]) -> Result<i64> {
    if let Some(value) = program.small(values) {
        return Ok(value);
    }
    let exact = program.exact(&Vec::from_iter(signed(values).map(Integer::from)))?;
    let nearest = if exact < Integer::ZERO {
        i64::MIN
    } else {
        i64::MAX
    };
    Ok(i64::try_from(exact).unwrap_or(nearest))
}

pub(super) fn too_large() -> Error {
    Error::beyond(
        "Bouton has no theorem for this answer, and the numbers are too large to work through",
    )
}
