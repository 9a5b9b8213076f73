//! Interval arithmetic, by which the checker bounds the amounts of a move.

/// Ends beyond this size are moved outwards.
const KEPT: i128 = 1 << 62;
/// Stands for no bound on its side.
const ENDLESS: i128 = 1 << 100;

/// The whole numbers from `low` to `high`.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Span {
    pub(crate) const ALL: Self = Self {
        low: -ENDLESS,
        high: ENDLESS,
    };

    pub(crate) fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -KEPT { -ENDLESS } else { low.min(KEPT) },
            high: if high > KEPT {
                ENDLESS
            } else {
                high.max(-KEPT)
            },
        }
    }

    pub(crate) fn at(number: i64) -> Self {
        Self::new(number.into(), number.into())
    }

    pub(crate) fn has(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number.into())
    }

    pub(crate) fn is_only(self, number: i64) -> bool {
        self.low == self.high && self.has(number)
    }

    pub(crate) fn is_endless(self) -> bool {
        self.high == ENDLESS
    }

    /// 1 for any number but 0.
    pub(super) fn truth(self) -> Self {
        Self::new((!self.has(0)).into(), (!self.is_only(0)).into())
    }

    pub(super) fn least(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.min(other.high))
    }

    pub(super) fn greatest(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.max(other.high))
    }

    pub(super) fn choice(self, yes: Self, no: Self) -> Self {
        match (self.has(0), self.is_only(0)) {
            (false, _) => yes,
            (_, true) => no,
            _ => Self::new(yes.low.min(no.low), yes.high.max(no.high)),
        }
    }

    fn minus(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }

    fn is_below(self, other: Self) -> Self {
        Self::new(
            (self.high < other.low).into(),
            (self.low < other.high).into(),
        )
    }

    fn not(self) -> Self {
        Self::at(1).minus(self.truth())
    }

    /// For an operation that is least and greatest at corners.
    fn corners(self, other: Self, apply: fn(i128, i128) -> i128) -> Self {
        let [a, b] = [self.low, self.high].map(|x| [other.low, other.high].map(|y| apply(x, y)));
        Self::new(
            a[0].min(a[1]).min(b[0]).min(b[1]),
            a[0].max(a[1]).max(b[0]).max(b[1]),
        )
    }

    fn power(self, exponent: Self) -> Self {
        match (self.low, exponent.low) {
            (1.., 0..) | (0.., 1..) => {
                self.corners(exponent, |x, y| x.saturating_pow(y.min(128) as u32))
            }
            _ => Self::ALL,
        }
    }

    /// What it does not follow may have any value.
    pub(super) fn operation(name: &str) -> fn(Self, Self) -> Self {
        match name {
            "<" => Self::is_below,
            ">" => |x, y| y.is_below(x),
            "<=" => |x, y| y.is_below(x).not(),
            ">=" => |x, y| x.is_below(y).not(),
            "==" => |x, y| x.minus(y).not(),
            "!=" => |x, y| x.minus(y).truth(),
            "min" => Self::least,
            "max" => Self::greatest,
            "+" => |x, y| Self::new(x.low + y.low, x.high + y.high),
            "-" => Self::minus,
            "*" => |x, y| x.corners(y, i128::saturating_mul),
            "//" => |x, y| match y.low {
                1.. => x.corners(y, |x, y| {
                    if x.abs() == ENDLESS {
                        x
                    } else {
                        x.div_euclid(y)
                    }
                }),
                _ => Self::ALL,
            },
            "**" => Self::power,
            "<<" => |x, y| x.corners(Self::at(2).power(y), i128::saturating_mul),
            "abs" => |x, _| x.greatest(Self::at(0).minus(x)).greatest(Self::at(0)),
            "isqrt" => |x, _| {
                let high = if x.is_endless() {
                    ENDLESS
                } else {
                    x.high.max(0).isqrt()
                };
                Self::new(x.low.max(0).isqrt(), high)
            },
            _ => |_, _| Self::ALL,
        }
    }
}
