//! The ends of an interval: floats, which are quick, or integers of any size.

use dashu_base::{BitTest, DivEuclid, SquareRoot, UnsignedAbs};

use crate::math::Integer;

/// A whole number, or an infinity that stands for no bound on its side.
pub(super) trait End: Clone + PartialOrd + Send + Sync + 'static {
    fn of(number: &Integer) -> Self;
    fn small(number: i8) -> Self;
    fn above_all() -> Self;
    /// A lower and an upper end, moved apart if they are too large to keep.
    fn outwards(low: Self, high: Self) -> (Self, Self);
    fn negated(&self) -> Self;
    /// The two are never opposite infinities.
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// Rounded down. The divisor is positive.
    fn over(&self, divisor: &Self) -> Self;
    /// Rounded down. It is not negative.
    fn root(&self) -> Self;
}

impl End for f64 {
    fn above_all() -> Self {
        Self::INFINITY
    }

    fn of(number: &Integer) -> Self {
        number.to_f64().value()
    }

    fn small(number: i8) -> Self {
        number.into()
    }

    fn outwards(low: Self, high: Self) -> (Self, Self) {
        /// Whole numbers up to this size are exact as floats.
        const EXACT: f64 = (1u64 << 52) as f64;
        let down = |x: f64| {
            if x < -EXACT {
                f64::NEG_INFINITY
            } else {
                x.min(EXACT)
            }
        };
        (down(low), -down(-high))
    }

    fn negated(&self) -> Self {
        -self
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        if *self == 0.0 || *other == 0.0 {
            0.0
        } else {
            self * other
        }
    }

    fn over(&self, divisor: &Self) -> Self {
        match self.is_finite() {
            true => (*self as i64).div_euclid(*divisor as i64) as f64,
            false => *self,
        }
    }

    fn root(&self) -> Self {
        match self.is_finite() {
            true => (*self as u64).isqrt() as f64,
            false => *self,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wide {
    Below,
    At(Integer),
    Above,
}

impl Wide {
    pub(super) const MAX_BITS: usize = 1 << 15;
}

impl End for Wide {
    fn above_all() -> Self {
        Self::Above
    }

    fn of(number: &Integer) -> Self {
        Self::At(number.clone())
    }

    fn small(number: i8) -> Self {
        Self::At(number.into())
    }

    fn outwards(low: Self, high: Self) -> (Self, Self) {
        let down = |end: Self| match &end {
            Self::At(x) if x.unsigned_abs().bit_len() <= Self::MAX_BITS => end,
            _ if end < Self::small(0) => Self::Below,
            _ => Self::At(Integer::ONE << (Self::MAX_BITS - 1)),
        };
        (down(low), down(high.negated()).negated())
    }

    fn negated(&self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::At(x) => Self::At(-x),
            Self::Above => Self::Below,
        }
    }

    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::At(x), Self::At(y)) => Self::At(x + y),
            (Self::At(_), infinite) | (infinite, _) => infinite.clone(),
        }
    }

    fn times(&self, other: &Self) -> Self {
        let zero = Self::small(0);
        match (self, other) {
            (Self::At(x), Self::At(y)) => Self::At(x * y),
            _ if *self == zero || *other == zero => zero,
            _ if (*self < zero) == (*other < zero) => Self::Above,
            _ => Self::Below,
        }
    }

    fn over(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Self::At(x), Self::At(y)) => Self::At(x.div_euclid(y)),
            (Self::At(x), _) => Self::small(-i8::from(*x < Integer::ZERO)),
            _ => self.clone(),
        }
    }

    fn root(&self) -> Self {
        match self {
            Self::At(x) => Self::At(x.unsigned_abs().sqrt().into()),
            _ => self.clone(),
        }
    }
}
