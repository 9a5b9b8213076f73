//! Interval arithmetic, so that a condition is decided for a whole stretch of values at once.

use super::ends::End;
use super::real::{Real, RealBinary, RealUnary};
use super::relation::Relation;
use super::tree::{Binary, Kind, Logic, Node, Places, Unary};
use crate::math::Integer;

/// Encloses a number between whole ones.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Interval<E> {
    low: E,
    high: E,
}

/// Gives `None` if an operation might fail, or is one that intervals do not follow.
pub(super) type Enclosure<E> = Box<dyn Fn(&[Interval<E>]) -> Option<Interval<E>> + Send + Sync>;

fn least<E: End>(x: E, y: E) -> E {
    if y < x { y } else { x }
}

fn greatest<E: End>(x: E, y: E) -> E {
    if y > x { y } else { x }
}

impl<E: End> Interval<E> {
    pub(super) fn new(low: E, high: E) -> Self {
        let (low, high) = E::outwards(low, high);
        Self { low, high }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        Self {
            low: E::small((truth == Some(true)).into()),
            high: E::small((truth != Some(false)).into()),
        }
    }

    pub(super) fn truth(self) -> Option<bool> {
        if self.low > E::small(0) || self.high < E::small(0) {
            return Some(true);
        }
        (self.low == self.high).then_some(false)
    }

    fn negated(&self) -> Self {
        Self::new(self.high.negated(), self.low.negated())
    }

    fn plus(&self, other: &Self) -> Self {
        Self::new(self.low.plus(&other.low), self.high.plus(&other.high))
    }

    /// Encloses a real number, if this encloses its floor.
    fn unrounded(self) -> Self {
        self.plus(&Self::of_truth(None))
    }

    fn corners(&self, other: &Self, apply: impl Fn(&E, &E) -> E) -> Self {
        let (x, y) = (self, other);
        let [a, b, c, d] = [
            apply(&x.low, &y.low),
            apply(&x.low, &y.high),
            apply(&x.high, &y.low),
            apply(&x.high, &y.high),
        ];
        let low = least(least(a.clone(), b.clone()), least(c.clone(), d.clone()));
        Self::new(low, greatest(greatest(a, b), greatest(c, d)))
    }

    fn times(&self, other: &Self) -> Self {
        self.corners(other, E::times)
    }

    fn quotient(&self, divisor: &Self) -> Option<Self> {
        (divisor.low > E::small(0)).then(|| self.corners(divisor, E::over))
    }

    /// For a base from 1 and an exponent from 0, so that the power rises with both.
    fn rising_power(&self, exponent: &Self) -> Self {
        const FOLLOWED: i8 = 64;
        let power = |base: &E, exponent: &E| {
            let factors = (0..FOLLOWED).take_while(|&done| E::small(done) < *exponent);
            let point = |end: &E| Self::new(end.clone(), end.clone());
            factors.fold(point(&E::small(1)), |power, _| power.times(&point(base)))
        };
        let high = match exponent.high <= E::small(FOLLOWED) {
            true => power(&self.high, &exponent.high).high,
            false => E::above_all(),
        };
        Self::new(power(&self.low, &exponent.low).low, high)
    }

    fn relates(&self, relation: Relation, other: &Self) -> Option<bool> {
        let possible = u8::from(self.low < other.high)
            | u8::from(self.low <= other.high && other.low <= self.high) << 1
            | u8::from(self.high > other.low) << 2;
        match possible & relation as u8 {
            0 => Some(false),
            admitted => (admitted == possible).then_some(true),
        }
    }
}

fn unary<E: End>(operator: Unary, x: Interval<E>) -> Option<Interval<E>> {
    match operator {
        Unary::Negate => Some(x.negated()),
        Unary::Not => Some(Interval::of_truth(x.truth().map(|truth| !truth))),
        Unary::Abs => {
            let opposite = x.negated();
            let low = greatest(greatest(x.low, opposite.low), E::small(0));
            Some(Interval::new(low, greatest(x.high, opposite.high)))
        }
        Unary::Isqrt if x.low >= E::small(0) => Some(Interval::new(x.low.root(), x.high.root())),
        _ => None,
    }
}

fn binary<E: End>(operator: Binary, x: Interval<E>, y: Interval<E>) -> Option<Interval<E>> {
    match operator {
        Binary::Add => Some(x.plus(&y)),
        Binary::Subtract => Some(x.plus(&y.negated())),
        Binary::Multiply => Some(x.times(&y)),
        Binary::Quotient => x.quotient(&y),
        Binary::Remainder => {
            let rest = x.plus(&x.quotient(&y)?.times(&y).negated());
            Some(Interval::new(
                greatest(rest.low, E::small(0)),
                least(rest.high, y.high.plus(&E::small(-1))),
            ))
        }
        Binary::Power if x.low >= E::small(1) && y.low >= E::small(0) => Some(x.rising_power(&y)),
        Binary::ShiftLeft if y.low >= E::small(0) => {
            Some(x.times(&Interval::new(E::small(2), E::small(2)).rising_power(&y)))
        }
        Binary::Power if y.low == y.high => {
            let exponent = (1..=8).find(|&exponent| y.low == E::small(exponent))?;
            Some((1..exponent).fold(x.clone(), |power, _| power.times(&x)))
        }
        Binary::Min => Some(Interval::new(least(x.low, y.low), least(x.high, y.high))),
        Binary::Max => Some(Interval::new(
            greatest(x.low, y.low),
            greatest(x.high, y.high),
        )),
        _ => None,
    }
}

/// Conjunction or disjunction, which looks no further than evaluation would.
fn logic<E: End>(
    decisive: bool,
    parts: impl Iterator<Item = Option<Option<bool>>>,
) -> Option<Interval<E>> {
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

fn comparison<E: End, T>(
    first: &T,
    rest: &[(Relation, T)],
    of: impl Fn(&T) -> Enclosure<E>,
) -> Enclosure<E> {
    let first = of(first);
    let rest = Vec::from_iter(rest.iter().map(|(relation, next)| (*relation, of(next))));
    Box::new(move |v| {
        let mut left = first(v)?;
        let each = rest.iter().map(|(relation, next)| {
            let before = std::mem::replace(&mut left, next(v)?);
            Some(before.relates(*relation, &left))
        });
        logic(false, each)
    })
}

fn exactly<E: End>(number: &Integer) -> Enclosure<E> {
    let point = Interval::new(E::of(number), E::of(number));
    Box::new(move |_| Some(point.clone()))
}

/// Builds enclosures.
pub(super) struct Encloser<'a> {
    pub(super) places: &'a Places,
    /// The value of a part that has no variable, if it is worth working out.
    pub(super) constant: &'a dyn Fn(&Node) -> Option<Integer>,
}

impl Encloser<'_> {
    pub(super) fn whole<E: End>(&self, node: &Node) -> Enclosure<E> {
        if let Some(number) = (self.constant)(node) {
            return exactly(&number);
        }
        let of = |node: &Node| self.whole::<E>(node);
        match &node.kind {
            Kind::Number(number) => exactly(number),
            Kind::Variable(name) => {
                let place = self.places[name];
                Box::new(move |v| v.get(place).cloned())
            }
            Kind::Unary(operator, operand) => {
                let (operator, x) = (*operator, of(operand));
                Box::new(move |v| unary(operator, x(v)?))
            }
            Kind::Chain(first, links) => {
                // The start of a chain, as in 10**9 - k, may be a constant.
                let is_constant = first.is_constant();
                let fixed =
                    (links.iter()).take_while(|link| is_constant && link.operand.is_constant());
                let (head, tail) = links.split_at(fixed.count());
                let start =
                    (!head.is_empty()).then(|| node.with(Kind::Chain(first.clone(), head.into())));
                let (first, links) = match start.and_then(|start| (self.constant)(&start)) {
                    Some(number) => (exactly(&number), tail),
                    None => (of(first), &links[..]),
                };
                let links =
                    Vec::from_iter(links.iter().map(|link| (link.operator, of(&link.operand))));
                Box::new(move |v| {
                    links
                        .iter()
                        .try_fold(first(v)?, |x, (operator, y)| binary(*operator, x, y(v)?))
                })
            }
            Kind::Compare(first, rest) => comparison(&**first, rest, of),
            Kind::CompareReals(first, rest) => {
                comparison(&**first, rest, |real| self.real(real, node))
            }
            Kind::Floor(real) => self.real(real, node),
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
            Kind::Implies(premise, conclusion) => {
                let (premise, conclusion) = (of(premise), of(conclusion));
                Box::new(move |v| {
                    let parts = [unary(Unary::Not, premise(v)?), conclusion(v)];
                    logic(
                        true,
                        parts.into_iter().map(|part| part.map(Interval::truth)),
                    )
                })
            }
            Kind::Choice(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(of);
                Box::new(move |v| match condition(v)?.truth()? {
                    true => then(v),
                    false => otherwise(v),
                })
            }
        }
    }

    fn real<E: End>(&self, real: &Real<Node>, within: &Node) -> Enclosure<E> {
        let of = |real| self.real::<E>(real, within);
        if let Real::Whole(node) = real {
            return self.whole(node);
        }
        let mut is_constant = true;
        real.each_leaf(&mut |leaf| is_constant &= leaf.is_constant());
        let floor = is_constant.then(|| within.with(Kind::Floor(real.clone().into())));
        if let Some(floor) = floor.and_then(|floor| (self.constant)(&floor)) {
            let floor = exactly(&floor);
            return Box::new(move |v| Some(floor(v)?.unrounded()));
        }
        match real {
            Real::Unary(operator, operand) => {
                let x = of(operand);
                match (operator, &**operand) {
                    (RealUnary::Negate, _) => Box::new(move |v| unary(Unary::Negate, x(v)?)),
                    (RealUnary::Abs, _) => Box::new(move |v| unary(Unary::Abs, x(v)?)),
                    (RealUnary::Sqrt, Real::Whole(_)) => {
                        Box::new(move |v| Some(unary(Unary::Isqrt, x(v)?)?.unrounded()))
                    }
                    (RealUnary::Sqrt, _) => Box::new(|_| None),
                }
            }
            Real::Binary(operator, x, y) => {
                let (x, y) = (of(x), of(y));
                let operator = match operator {
                    RealBinary::Add => Binary::Add,
                    RealBinary::Subtract => Binary::Subtract,
                    RealBinary::Multiply => Binary::Multiply,
                    RealBinary::Min => Binary::Min,
                    RealBinary::Max => Binary::Max,
                    RealBinary::Divide => {
                        return Box::new(move |v| Some(x(v)?.quotient(&y(v)?)?.unrounded()));
                    }
                };
                Box::new(move |v| binary(operator, x(v)?, y(v)?))
            }
            Real::Phi => Box::new(|_| Some(Interval::new(E::small(1), E::small(2)))),
            _ => Box::new(|_| None),
        }
    }
}
