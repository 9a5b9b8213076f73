//! Numbers with one square root, in machine integers. Whatever does not fit is an overflow.

use std::cmp::Ordering;

use super::real::Field;
use super::undefined::Undefined;

/// (whole + roots·√radicand) / divisor. The divisor is positive, and unless `roots` is 0 the
/// radicand is not a square.
#[derive(Clone, Copy)]
pub(super) struct Quadratic {
    whole: i64,
    roots: i64,
    radicand: i64,
    divisor: i64,
}

fn narrow(value: i128) -> Result<i64, Undefined> {
    // Without the least i64, a sum of two products always fits in 128 bits.
    i64::try_from(value)
        .ok()
        .filter(|&value| value != i64::MIN)
        .ok_or(Undefined::Overflow)
}

fn product(x: i64, y: i64) -> i128 {
    i128::from(x) * i128::from(y)
}

impl Quadratic {
    fn shared_radicand(&self, other: &Self) -> Result<i64, Undefined> {
        match (self.roots, other.roots) {
            (0, _) => Ok(other.radicand),
            (_, 0) => Ok(self.radicand),
            _ if self.radicand == other.radicand => Ok(self.radicand),
            _ => Err(Undefined::Overflow),
        }
    }

    fn square_of_roots(&self) -> Result<i128, Undefined> {
        product(self.roots, self.roots)
            .checked_mul(self.radicand.into())
            .ok_or(Undefined::Overflow)
    }

    fn floor_of_numerator(&self) -> Result<i64, Undefined> {
        let square = self.square_of_roots()?;
        let root =
            u64::try_from(square).map_or_else(|_| square.isqrt(), |small| small.isqrt().into());
        narrow(i128::from(self.whole) + if self.roots < 0 { -root - 1 } else { root })
    }
}

impl Field for Quadratic {
    type Whole = i64;

    fn whole(whole: i64) -> Self {
        Self {
            whole,
            roots: 0,
            radicand: 0,
            divisor: 1,
        }
    }

    fn phi() -> Self {
        Self {
            whole: 1,
            roots: 1,
            radicand: 5,
            divisor: 2,
        }
    }

    fn sqrt(&self) -> Result<Self, Undefined> {
        if self.roots != 0 {
            return Err(Undefined::NestedRoot);
        }
        let radicand = narrow(product(self.whole, self.divisor))?;
        let root = radicand.checked_isqrt().ok_or(Undefined::NegativeRoot)?;
        let (whole, roots) = if root * root == radicand {
            (root, 0)
        } else {
            (0, 1)
        };
        Ok(Self {
            whole,
            roots,
            radicand,
            ..*self
        })
    }

    fn negated(&self) -> Result<Self, Undefined> {
        let whole = self.whole.checked_neg().ok_or(Undefined::Overflow)?;
        Ok(Self {
            whole,
            roots: -self.roots,
            ..*self
        })
    }

    fn inverse(&self) -> Result<Self, Undefined> {
        let (whole, norm) = match self.roots {
            0 => (1, narrow(self.whole.into())?),
            _ => (
                self.whole,
                narrow(product(self.whole, self.whole) - self.square_of_roots()?)?,
            ),
        };
        if norm == 0 {
            return Err(Undefined::DivisionByZero);
        }
        let scale = self.divisor * norm.signum();
        Ok(Self {
            whole: narrow(product(whole, scale))?,
            roots: narrow(product(-self.roots, scale))?,
            radicand: self.radicand,
            divisor: norm.abs(),
        })
    }

    fn plus(&self, other: &Self) -> Result<Self, Undefined> {
        let sum = |x, y| narrow(product(x, other.divisor) + product(y, self.divisor));
        Ok(Self {
            whole: sum(self.whole, other.whole)?,
            roots: sum(self.roots, other.roots)?,
            radicand: self.shared_radicand(other)?,
            divisor: narrow(product(self.divisor, other.divisor))?,
        })
    }

    fn times(&self, other: &Self) -> Result<Self, Undefined> {
        let radicand = self.shared_radicand(other)?;
        let roots = narrow(product(self.roots, other.roots))?;
        Ok(Self {
            whole: narrow(product(self.whole, other.whole) + product(roots, radicand))?,
            roots: narrow(product(self.whole, other.roots) + product(self.roots, other.whole))?,
            radicand,
            divisor: narrow(product(self.divisor, other.divisor))?,
        })
    }

    fn sign(&self) -> Result<Ordering, Undefined> {
        // An irrational number lies strictly above its floor.
        Ok(self
            .floor_of_numerator()?
            .cmp(&0)
            .then(self.roots.abs().cmp(&0)))
    }

    fn floor(&self) -> Result<i64, Undefined> {
        Ok(self.floor_of_numerator()?.div_euclid(self.divisor))
    }
}
