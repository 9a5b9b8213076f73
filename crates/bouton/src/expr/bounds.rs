//! Interval arithmetic, so that a condition is decided for a whole stretch of values at once.

use super::program::Places;
use super::tree::{Binary, Kind, Logic, Node, Relation, Unary};

/// Whole numbers up to this size are exact as floats. Larger bounds are rounded outwards.
const EXACT: f64 = (1u64 << 52) as f64;

/// Encloses a whole number. An infinite end means that there is no bound on that side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    low: f64,
    high: f64,
}

/// Gives `None` if an operation might fail, or is one that intervals do not follow.
pub(super) type Enclosure = Box<dyn Fn(&[Interval]) -> Option<Interval> + Send + Sync>;

impl Interval {
    pub(super) fn new(low: f64, high: f64) -> Self {
        Self {
            low: if low < -EXACT {
                f64::NEG_INFINITY
            } else {
                low.min(EXACT)
            },
            high: if high > EXACT {
                f64::INFINITY
            } else {
                high.max(-EXACT)
            },
        }
    }

    fn around(corners: [f64; 4]) -> Self {
        let fold = |pick: fn(f64, f64) -> f64| corners.into_iter().fold(corners[0], pick);
        Self::new(fold(f64::min), fold(f64::max))
    }

    fn of_truth(truth: Option<bool>) -> Self {
        Self::new(
            f64::from(truth == Some(true)),
            f64::from(truth != Some(false)),
        )
    }

    pub(super) fn truth(self) -> Option<bool> {
        if self.low > 0.0 || self.high < 0.0 {
            return Some(true);
        }
        (self.low == self.high).then_some(false)
    }

    fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    fn corners(self, other: Self, apply: impl Fn(f64, f64) -> f64) -> Self {
        let (x, y) = (self, other);
        Self::around([
            apply(x.low, y.low),
            apply(x.low, y.high),
            apply(x.high, y.low),
            apply(x.high, y.high),
        ])
    }

    fn times(self, other: Self) -> Self {
        self.corners(other, |x, y| if x == 0.0 || y == 0.0 { 0.0 } else { x * y })
    }

    fn quotient(self, divisor: Self) -> Option<Self> {
        let floor = |x: f64, y: f64| match x.is_finite() {
            true => (x as i64).div_euclid(y as i64) as f64,
            false => x,
        };
        (divisor.low > 0.0).then(|| self.corners(divisor, floor))
    }

    fn relates(self, relation: Relation, other: Self) -> Option<bool> {
        let possible = u8::from(self.low < other.high)
            | u8::from(self.low <= other.high && other.low <= self.high) << 1
            | u8::from(self.high > other.low) << 2;
        match possible & relation as u8 {
            0 => Some(false),
            admitted => (admitted == possible).then_some(true),
        }
    }
}

fn unary(operator: Unary, x: Interval) -> Option<Interval> {
    let root = |x: f64| {
        if x.is_finite() {
            (x as u64).isqrt() as f64
        } else {
            x
        }
    };
    match operator {
        Unary::Negate => Some(x.negated()),
        Unary::Not => Some(Interval::of_truth(x.truth().map(|truth| !truth))),
        Unary::Abs => Some(Interval::new(
            x.low.max(-x.high).max(0.0),
            x.high.max(-x.low),
        )),
        Unary::Isqrt if x.low >= 0.0 => Some(Interval::new(root(x.low), root(x.high))),
        _ => None,
    }
}

fn binary(operator: Binary, x: Interval, y: Interval) -> Option<Interval> {
    match operator {
        Binary::Add => Some(x.plus(y)),
        Binary::Subtract => Some(x.plus(y.negated())),
        Binary::Multiply => Some(x.times(y)),
        Binary::Quotient => x.quotient(y),
        Binary::Remainder => {
            let rest = x.plus(x.quotient(y)?.times(y).negated());
            Some(Interval::new(
                rest.low.max(0.0),
                rest.high.min(y.high - 1.0),
            ))
        }
        Binary::Power if y.low == y.high && (1.0..=8.0).contains(&y.low) => {
            Some((1..y.low as u8).fold(x, |power, _| power.times(x)))
        }
        Binary::Min => Some(x.corners(y, f64::min)),
        Binary::Max => Some(x.corners(y, f64::max)),
        _ => None,
    }
}

/// Conjunction or disjunction, which looks no further than evaluation would.
fn logic(decisive: bool, parts: impl Iterator<Item = Option<Option<bool>>>) -> Option<Interval> {
    let mut truth = Some(!decisive);
    for part in parts {
        match part? {
            Some(part) if part == decisive => return Some(Interval::of_truth(Some(decisive))),
            Some(_) => {}
            None => truth = None,
        }
    }
    Some(Interval::of_truth(truth))
}

pub(super) fn enclosure(node: &Node, places: &Places) -> Enclosure {
    let of = |node: &Node| enclosure(node, places);
    match &node.kind {
        Kind::Number(number) => {
            let number = number.to_f64().value();
            Box::new(move |_| Some(Interval::new(number, number)))
        }
        Kind::Variable(name) => {
            let place = places[name];
            Box::new(move |v| v.get(place).copied())
        }
        Kind::Unary(operator, operand) => {
            let (operator, x) = (*operator, of(operand));
            Box::new(move |v| unary(operator, x(v)?))
        }
        Kind::Chain(first, links) => {
            let first = of(first);
            let links: Vec<_> = links
                .iter()
                .map(|link| (link.operator, of(&link.operand)))
                .collect();
            Box::new(move |v| {
                links
                    .iter()
                    .try_fold(first(v)?, |x, (operator, y)| binary(*operator, x, y(v)?))
            })
        }
        Kind::Compare(first, rest) => {
            let first = of(first);
            let rest: Vec<_> = rest
                .iter()
                .map(|(relation, node)| (*relation, of(node)))
                .collect();
            Box::new(move |v| {
                let mut left = first(v)?;
                let each = rest.iter().map(|(relation, next)| {
                    let right = next(v)?;
                    Some(std::mem::replace(&mut left, right).relates(*relation, right))
                });
                logic(false, each)
            })
        }
        Kind::Logic(kind, parts) => {
            let decisive = *kind == Logic::Or;
            let parts: Vec<_> = parts.iter().map(of).collect();
            Box::new(move |v| {
                logic(
                    decisive,
                    parts.iter().map(|part| part(v).map(Interval::truth)),
                )
            })
        }
        _ => Box::new(|_| None),
    }
}
