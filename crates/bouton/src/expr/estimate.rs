//! Real numbers as floats with a bound on their error. Most floors and signs are clear from these;
//! one that is not counts as an overflow, and is found exactly.

use std::cmp::Ordering;

use super::real::Field;
use super::undefined::Undefined;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    value: f64,
    error: f64,
    is_rational: bool,
}

impl Estimate {
    /// Adds more than the rounding of the value, and of the error itself.
    fn rounded(value: f64, error: f64, is_rational: bool) -> Self {
        let error = error * (1.0 + 8.0 * f64::EPSILON) + value.abs() * 2.0 * f64::EPSILON + 1e-150;
        Self {
            value,
            error,
            is_rational,
        }
    }

    /// Whether the number is sure to be over half as far from 0 as its estimate.
    fn is_clear_of_zero(self) -> bool {
        self.value.abs() > 2.0 * self.error
    }
}

fn if_sure<T>(is_sure: bool, result: T) -> Result<T, Undefined> {
    if is_sure {
        Ok(result)
    } else {
        Err(Undefined::Overflow)
    }
}

impl Field for Estimate {
    type Whole = i64;

    fn whole(value: i64) -> Self {
        Self::rounded(value as f64, 0.0, true)
    }

    fn phi() -> Self {
        Self::rounded(std::f64::consts::GOLDEN_RATIO, 0.0, false)
    }

    fn sqrt(&self) -> Result<Self, Undefined> {
        let root = self.value.sqrt();
        if_sure(
            self.is_rational && self.value > self.error,
            Self::rounded(root, self.error / root, false),
        )
    }

    fn negated(&self) -> Result<Self, Undefined> {
        Ok(Self {
            value: -self.value,
            ..*self
        })
    }

    fn inverse(&self) -> Result<Self, Undefined> {
        let inverse = self.value.recip();
        let error = 2.0 * self.error * inverse * inverse;
        if_sure(
            self.is_clear_of_zero(),
            Self::rounded(inverse, error, self.is_rational),
        )
    }

    fn plus(&self, other: &Self) -> Result<Self, Undefined> {
        Ok(Self::rounded(
            self.value + other.value,
            self.error + other.error,
            self.is_rational && other.is_rational,
        ))
    }

    fn times(&self, other: &Self) -> Result<Self, Undefined> {
        let error = self.error * (other.value.abs() + other.error) + other.error * self.value.abs();
        Ok(Self::rounded(
            self.value * other.value,
            error,
            self.is_rational && other.is_rational,
        ))
    }

    fn sign(&self) -> Result<Ordering, Undefined> {
        if_sure(self.is_clear_of_zero(), self.value.total_cmp(&0.0))
    }

    fn floor(&self) -> Result<i64, Undefined> {
        let toward_zero = self.value as i64;
        let fraction = (self.value - toward_zero as f64).abs();
        let is_clear = fraction.min(1.0 - fraction) > 2.0 * self.error;
        if_sure(
            is_clear,
            toward_zero.wrapping_sub((self.value < 0.0).into()),
        )
    }
}
