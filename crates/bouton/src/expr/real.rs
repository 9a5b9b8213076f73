//! The parts of an expression that need not be whole: quotients, `phi` and square roots.

use std::cmp::Ordering;

use super::relation::Relation;
use super::undefined::Undefined;

/// A real number built from whole ones of type `L`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Real<L> {
    Whole(L),
    Phi,
    Unary(RealUnary, Box<Self>),
    Binary(RealBinary, Box<Self>, Box<Self>),
    Power(Box<Self>, L),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RealUnary {
    Negate,
    Abs,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RealBinary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// Exact arithmetic on some of the real numbers.
pub(super) trait Field: Clone {
    type Whole: TryInto<i64> + From<i8>;

    fn whole(value: Self::Whole) -> Self;
    fn phi() -> Self;
    fn sqrt(&self) -> Result<Self, Undefined>;
    fn negated(&self) -> Result<Self, Undefined>;
    fn inverse(&self) -> Result<Self, Undefined>;
    fn plus(&self, other: &Self) -> Result<Self, Undefined>;
    fn times(&self, other: &Self) -> Result<Self, Undefined>;
    fn sign(&self) -> Result<Ordering, Undefined>;
    fn floor(&self) -> Result<Self::Whole, Undefined>;

    fn compare(&self, other: &Self) -> Result<Ordering, Undefined> {
        self.plus(&other.negated()?)?.sign()
    }

    fn power(&self, exponent: Self::Whole) -> Result<Self, Undefined> {
        let exponent: i64 = exponent.try_into().map_err(|_| Undefined::Overflow)?;
        let base = if exponent < 0 {
            self.inverse()?
        } else {
            self.clone()
        };
        let exponent = exponent.unsigned_abs();
        let Some(top) = exponent.checked_ilog2() else {
            return Ok(Self::whole(1.into()));
        };
        (0..top).rev().try_fold(base.clone(), |power, bit| {
            let square = power.times(&power)?;
            if exponent >> bit & 1 == 1 {
                square.times(&base)
            } else {
                Ok(square)
            }
        })
    }
}

impl<L> Real<L> {
    pub(super) fn each_leaf<'a>(&'a self, visit: &mut dyn FnMut(&'a L)) {
        match self {
            Self::Whole(leaf) => visit(leaf),
            Self::Phi => {}
            Self::Unary(_, operand) => operand.each_leaf(visit),
            Self::Binary(_, left, right) => {
                left.each_leaf(visit);
                right.each_leaf(visit);
            }
            Self::Power(base, exponent) => {
                base.each_leaf(visit);
                visit(exponent);
            }
        }
    }

    pub(super) fn map<M>(&self, change: &impl Fn(&L) -> M) -> Real<M> {
        match self {
            Self::Whole(leaf) => Real::Whole(change(leaf)),
            Self::Phi => Real::Phi,
            Self::Unary(operator, operand) => Real::Unary(*operator, operand.map(change).into()),
            Self::Binary(operator, left, right) => {
                Real::Binary(*operator, left.map(change).into(), right.map(change).into())
            }
            Self::Power(base, exponent) => Real::Power(base.map(change).into(), change(exponent)),
        }
    }

    pub(super) fn value<F: Field, E: From<Undefined>>(
        &self,
        leaf: &impl Fn(&L) -> Result<F::Whole, E>,
    ) -> Result<F, E> {
        Ok(match self {
            Self::Whole(whole) => F::whole(leaf(whole)?),
            Self::Phi => F::phi(),
            Self::Unary(operator, operand) => {
                let x: F = operand.value(leaf)?;
                match operator {
                    RealUnary::Sqrt => x.sqrt()?,
                    RealUnary::Abs if x.sign()?.is_ge() => x,
                    RealUnary::Abs | RealUnary::Negate => x.negated()?,
                }
            }
            Self::Binary(operator, left, right) => {
                let (x, y): (F, F) = (left.value(leaf)?, right.value(leaf)?);
                match operator {
                    RealBinary::Add => x.plus(&y)?,
                    RealBinary::Subtract => x.plus(&y.negated()?)?,
                    RealBinary::Multiply => x.times(&y)?,
                    RealBinary::Divide => x.times(&y.inverse()?)?,
                    RealBinary::Min if x.compare(&y)?.is_le() => x,
                    RealBinary::Max if x.compare(&y)?.is_ge() => x,
                    RealBinary::Min | RealBinary::Max => y,
                }
            }
            Self::Power(base, exponent) => base.value::<F, E>(leaf)?.power(leaf(exponent)?)?,
        })
    }

    /// Whether a chain of comparisons that starts with this number holds.
    pub(super) fn relates<F: Field, E: From<Undefined>>(
        &self,
        rest: &[(Relation, Self)],
        leaf: &impl Fn(&L) -> Result<F::Whole, E>,
    ) -> Result<bool, E> {
        let mut left: F = self.value(leaf)?;
        for (relation, next) in rest {
            let right = next.value(leaf)?;
            if !relation.admits(left.compare(&right)?) {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }
}
