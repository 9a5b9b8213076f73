//! Systems of linear inequalities over the integers, by Fourier and Motzkin's elimination.
//!
//! A function gives `None` if a number overflows or a system grows too large.

use std::array;

/// `constant`, plus each variable times its coefficient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    pub(crate) coefficients: [i64; Self::VARIABLES],
    pub(crate) constant: i64,
}

impl Form {
    pub(crate) const VARIABLES: usize = 23;

    pub(crate) fn number(constant: i64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }

    pub(crate) fn variable(place: usize) -> Self {
        Self {
            coefficients: array::from_fn(|other| (other == place).into()),
            constant: 0,
        }
    }

    /// The sum of the first `count` variables.
    pub(crate) fn total(count: usize) -> Self {
        Self {
            coefficients: array::from_fn(|place| (place < count).into()),
            constant: 0,
        }
    }

    pub(crate) fn as_number(&self) -> Option<i64> {
        (self.coefficients == [0; Self::VARIABLES]).then_some(self.constant)
    }

    /// Itself plus `factor` times `other`.
    pub(crate) fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        // Every number stays small enough to be negated, or added to another.
        let add = |x: i64, y: i64| {
            let sum = x.checked_add(y.checked_mul(factor)?)?;
            (sum.unsigned_abs() < 1 << 61).then_some(sum)
        };
        for (own, &added) in self.coefficients.iter_mut().zip(&other.coefficients) {
            *own = add(*own, added)?;
        }
        self.constant = add(self.constant, other.constant)?;
        Some(self)
    }

    pub(crate) fn minus(self, other: &Self) -> Option<Self> {
        self.plus(-1, other)
    }

    pub(crate) fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// Its value where the variables, from the first, are these forms.
    pub(crate) fn at(&self, values: &[Self]) -> Option<Self> {
        (values.iter().zip(self.coefficients))
            .filter(|&(_, factor)| factor != 0)
            .try_fold(Self::number(self.constant), |sum, (value, factor)| {
                sum.plus(factor, value)
            })
    }

    /// Its value where one variable is this form.
    pub(crate) fn replacing(mut self, variable: usize, value: &Self) -> Option<Self> {
        let factor = std::mem::take(&mut self.coefficients[variable]);
        self.plus(factor, value)
    }

    /// The greatest common divisor of the coefficients.
    pub(crate) fn divisor(&self) -> i64 {
        let mut divisor = 0;
        for mut factor in self.coefficients.iter().map(|factor| factor.abs()) {
            while factor != 0 && divisor != 1 {
                (divisor, factor) = (factor, divisor % factor);
            }
        }
        divisor
    }

    fn opposes(&self, other: &Self) -> bool {
        (self.coefficients.iter().zip(&other.coefficients)).all(|(&x, &y)| x == -y)
    }
}

/// The integer points at which each of some forms is at least 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polytope {
    /// In lowest terms, and no two with the same coefficients. A constant one is negative.
    sides: Vec<Form>,
}

impl Polytope {
    const MAX_SIDES: usize = 300;

    pub(crate) fn of(sides: impl IntoIterator<Item = Form>) -> Self {
        sides.into_iter().fold(Self::default(), Self::with)
    }

    pub(crate) fn sides(&self) -> &[Form] {
        &self.sides
    }

    /// The part where `side >= 0`.
    pub(crate) fn with(mut self, mut side: Form) -> Self {
        let divisor = side.divisor();
        if divisor == 0 && side.constant >= 0 {
            return self;
        }
        if divisor > 1 {
            side.coefficients = side.coefficients.map(|factor| factor / divisor);
            side.constant = side.constant.div_euclid(divisor);
        }
        match (self.sides.iter_mut()).find(|old| old.coefficients == side.coefficients) {
            Some(old) => old.constant = old.constant.min(side.constant),
            None => self.sides.push(side),
        }
        self
    }

    /// The part where `lower + gap <= upper`.
    pub(crate) fn with_order(self, lower: &Form, gap: i64, upper: &Form) -> Option<Self> {
        Some(self.with(upper.minus(lower)?.minus(&Form::number(gap))?))
    }

    pub(crate) fn with_equal(self, left: &Form, right: &Form) -> Option<Self> {
        self.with_order(left, 0, right)?.with_order(right, 0, left)
    }

    pub(crate) fn within(&self, other: &Self) -> Self {
        other.sides.iter().copied().fold(self.clone(), Self::with)
    }

    /// The same conditions, where the variables are these forms.
    pub(crate) fn at(&self, values: &[Form]) -> Option<Self> {
        (self.sides.iter()).try_fold(Self::default(), |all, side| {
            Some(all.with(side.at(values)?))
        })
    }

    /// The sides that are 0 throughout, since their negatives are sides too.
    pub(crate) fn equations(&self) -> impl Iterator<Item = &Form> {
        self.sides.iter().filter(|side| self.is_equation(side))
    }

    fn is_equation(&self, side: &Form) -> bool {
        (self.sides.iter()).any(|other| side.constant == -other.constant && side.opposes(other))
    }

    /// A polytope in the other variables that holds the shadow of this one.
    pub(crate) fn without(&self, variable: usize) -> Option<Self> {
        let factor = |side: &Form| side.coefficients[variable];
        let mut shadow = Self {
            sides: Vec::from_iter(self.sides.iter().copied().filter(|side| factor(side) == 0)),
        };
        // With an equation for the variable, the other pairs say nothing new.
        let equation = (self.sides.iter())
            .filter(|side| factor(side) > 0 && self.is_equation(side))
            .min_by_key(|side| factor(side));
        for lower in self.sides.iter().filter(|side| factor(side) > 0) {
            for upper in self.sides.iter().filter(|side| factor(side) < 0) {
                if equation.is_none_or(|side| side == lower || side.opposes(upper)) {
                    shadow = shadow.with(lower.times(-factor(upper))?.plus(factor(lower), upper)?);
                }
            }
            if shadow.sides.len() > Self::MAX_SIDES {
                return None;
            }
        }
        Some(shadow)
    }

    /// Eliminates all but the last variable, the cheapest first.
    fn shadow(mut self) -> Option<Self> {
        loop {
            if let Some(&absurd) = self.sides.iter().find(|side| side.as_number().is_some()) {
                return Some(Self::of([absurd]));
            }
            let mut counts = [[0i64; 2]; Form::VARIABLES];
            for side in &self.sides {
                for (counts, &factor) in counts.iter_mut().zip(&side.coefficients) {
                    if factor != 0 {
                        counts[usize::from(factor < 0)] += 1;
                    }
                }
            }
            let growth = |variable: usize| {
                let [lower, upper] = counts[variable];
                (lower + upper > 0).then_some((lower * upper - lower - upper, variable))
            };
            match (0..Form::VARIABLES - 1).filter_map(growth).min() {
                Some((_, variable)) => self = self.without(variable)?,
                None => return Some(self),
            }
        }
    }

    /// Whether it is proved to have no point.
    pub(crate) fn is_empty(&self) -> bool {
        let shadow = self.clone().shadow();
        shadow.is_some_and(|shadow| shadow.sides.iter().any(|side| side.as_number().is_some()))
    }

    /// Whether it is proved that `lower <= upper` throughout.
    pub(crate) fn orders(&self, lower: &Form, upper: &Form) -> bool {
        (self.clone().with_order(upper, 1, lower)).is_some_and(|beyond| beyond.is_empty())
    }

    /// A number that `form` never exceeds. The last variable must be unused.
    pub(crate) fn bound(&self, form: &Form) -> Option<i64> {
        const LAST: usize = Form::VARIABLES - 1;
        let shadow = (self.clone().with_order(&Form::variable(LAST), 0, form)?).shadow()?;
        let bounds = shadow.sides.iter().map(|side| match side.as_number() {
            Some(_) => -1,
            None => side.constant,
        });
        bounds.min()
    }
}
