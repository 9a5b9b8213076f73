//! Sees when a `move:` is only rays and steps, however it is spelled.

use super::move_set::Vectors;
use super::move_term::MoveTerm;
use crate::expr::Affine;

/// More choices of amounts than this are not written out as steps.
const MAX_STEPS: usize = 1024;

/// A linear term, with each pile written as what is left of it plus what is taken. All its forms
/// are then over the amounts alone.
struct Taking {
    /// What is taken from each pile.
    taken: Vec<Affine>,
    /// Forms that are at least 0 for the amounts that are allowed.
    limits: Vec<Affine>,
    /// Forms that must be at least 0 for those too, or else the position matters.
    margins: Vec<Affine>,
}

impl MoveTerm {
    /// Its moves, if they are all the same wherever the piles are large enough to give them.
    pub(super) fn vectors(&self) -> Option<Vectors> {
        let mut taking = Taking::of(self)?;
        while taking.drop_dependent_amount().is_some() {}
        let mut vectors = Vectors {
            piles: self.results.len(),
            rays: Vec::new(),
            steps: Vec::new(),
        };
        let ranges = (0..self.amounts.len()).map(|amount| taking.range(amount));
        let ranges: Vec<_> = ranges.collect::<Option<_>>()?;
        match ranges.iter().position(|(_, most)| most.is_none()) {
            Some(endless) => vectors.rays.push(taking.ray(&ranges, endless)?),
            None => vectors.steps = taking.steps(&ranges)?,
        }
        Some(vectors)
    }
}

impl Taking {
    fn of(term: &MoveTerm) -> Option<Self> {
        let (variables, piles) = (term.variables(), term.results.len());
        let over_amounts = |form: &Affine| Affine {
            coefficients: form.coefficients[piles..].to_vec(),
            constant: form.constant,
        };
        let has_piles =
            |form: &Affine| form.coefficients[..piles].iter().any(|&factor| factor != 0);
        let mut taking = Self {
            taken: Vec::new(),
            limits: Vec::new(),
            margins: Vec::new(),
        };
        for (place, result) in term.results.iter().enumerate() {
            let taken =
                Affine::variable(place, variables.len()).plus(-1, &result.affine(&variables)?)?;
            taking
                .taken
                .push((!has_piles(&taken)).then(|| over_amounts(&taken))?);
        }
        for requirement in term.requirements().ok()? {
            for form in requirement.inequalities(&variables)? {
                // A form that grows with the piles is least where the move empties them.
                let add = |sum: Affine, (&factor, taken): (&i64, &Affine)| {
                    sum.plus(factor, taken).filter(|_| factor >= 0)
                };
                let emptied = (form.coefficients.iter().zip(&taking.taken))
                    .try_fold(over_amounts(&form), add)?;
                match has_piles(&form) {
                    true => taking.margins.push(emptied),
                    false => taking.limits.push(emptied),
                }
            }
        }
        Some(taking)
    }

    fn forms(&mut self) -> impl Iterator<Item = &mut Affine> {
        self.taken
            .iter_mut()
            .chain(&mut self.limits)
            .chain(&mut self.margins)
    }

    /// Uses an equation such as `j == 2*k` to put one amount in terms of the others. That amount
    /// is then held at 0.
    fn drop_dependent_amount(&mut self) -> Option<()> {
        let is_equation = |form: &&Affine| {
            form.coefficients
                .iter()
                .filter(|&&factor| factor != 0)
                .count()
                > 1
                && form
                    .times(-1)
                    .is_some_and(|opposite| self.limits.contains(&opposite))
        };
        let (amount, zero) = self.limits.iter().filter(is_equation).find_map(|form| {
            Some((
                form.coefficients.iter().position(|&factor| factor == 1)?,
                form.clone(),
            ))
        })?;
        let replaced =
            |form: &mut Affine| form.plus(form.coefficients[amount].checked_neg()?, &zero);
        let forms: Vec<_> = self.forms().map(replaced).collect::<Option<_>>()?;
        self.forms().zip(forms).for_each(|(old, new)| *old = new);
        let held = Affine::variable(amount, zero.coefficients.len());
        self.limits.extend([held.times(-1)?, held]);
        Some(())
    }

    /// The ends of an amount, from the limits that have no other.
    fn range(&self, amount: usize) -> Option<(i64, Option<i64>)> {
        let is_own = |form: &&Affine| {
            form.last_variable() == Some(amount)
                && form.coefficients[..amount]
                    .iter()
                    .all(|&factor| factor == 0)
        };
        let (mut least, mut most) = (None, None::<i64>);
        for form in self.limits.iter().filter(is_own) {
            let factor = form.coefficients[amount];
            let end = form.constant.div_euclid(factor.checked_abs()?);
            match factor {
                1.. => least = least.max(Some(end.checked_neg()?)),
                _ => most = Some(most.map_or(end, |most| most.min(end))),
            }
        }
        Some((least?, most))
    }

    /// What is taken at these amounts, if it is nothing negative and the position does not matter.
    fn vector(&self, amounts: &[i64]) -> Option<Vec<u64>> {
        let at = |form: &Affine| u64::try_from(form.at(amounts.iter().copied())?).ok();
        self.margins
            .iter()
            .try_for_each(|form| at(form).map(drop))?;
        self.taken.iter().map(at).collect()
    }

    fn allows(&self, amounts: &[i64]) -> Option<bool> {
        let holds = |form: &Affine| Some(form.at(amounts.iter().copied())? >= 0);
        (self.limits.iter()).try_fold(true, |all, form| Some(all && holds(form)?))
    }

    fn ray(&self, ranges: &[(i64, Option<i64>)], endless: usize) -> Option<Vec<u64>> {
        let least = Vec::from_iter(ranges.iter().map(|(least, _)| *least));
        let is_held = |amount: usize| amount == endless || ranges[amount].1 == Some(least[amount]);
        let slope = |form: &Affine| u64::try_from(form.coefficients[endless]).ok();
        let ray: Vec<u64> = self.taken.iter().map(slope).collect::<Option<_>>()?;
        let first = self.vector(&least)?;
        let is_ray = (0..ranges.len()).all(is_held)
            && self.allows(&least)?
            && self
                .limits
                .iter()
                .chain(&self.margins)
                .all(|form| slope(form).is_some())
            && !is_zero(&ray)
            && (first == ray || is_zero(&first));
        is_ray.then_some(ray)
    }

    fn steps(&self, ranges: &[(i64, Option<i64>)]) -> Option<Vec<Vec<u64>>> {
        let mut choices = vec![Vec::new()];
        for &(least, most) in ranges {
            let longer = |choice: Vec<i64>| {
                (least..=most.unwrap_or(least)).map(move |amount| [&choice[..], &[amount]].concat())
            };
            choices = choices
                .into_iter()
                .flat_map(longer)
                .take(MAX_STEPS + 1)
                .collect();
            if choices.len() > MAX_STEPS {
                return None;
            }
        }
        let mut steps = Vec::new();
        for choice in choices {
            if self.allows(&choice)? {
                steps.extend(Some(self.vector(&choice)?).filter(|step| !is_zero(step)));
            }
        }
        Some(steps)
    }
}

fn is_zero(vector: &[u64]) -> bool {
    vector.iter().all(|&entry| entry == 0)
}
