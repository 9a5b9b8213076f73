//! Evaluation in machine integers, as a tree of closures. It gives `None` wherever a value does
//! not fit or an operation fails, and exact evaluation then takes over.

use dashu_base::Gcd;

use super::estimate::Estimate;
use super::quadratic::Quadratic;
use super::real::Field;
use super::relation::Relation;
use super::tree::Places;
use super::tree::{Binary, Kind, Link, Logic, Node, Unary};
use super::undefined::Undefined;

type Closure = Box<dyn Fn(&[u64]) -> Option<i64> + Send + Sync>;

/// Constants and variables are read in place, which saves half of the calls.
pub(super) enum Code {
    Constant(i64),
    Variable(usize),
    Call(Closure),
}

fn call(closure: impl Fn(&[u64]) -> Option<i64> + Send + Sync + 'static) -> Code {
    Code::Call(Box::new(closure))
}

impl Code {
    #[inline(always)]
    pub(super) fn run(&self, values: &[u64]) -> Option<i64> {
        match self {
            Self::Constant(constant) => Some(*constant),
            Self::Variable(place) => i64::try_from(*values.get(*place)?).ok(),
            Self::Call(closure) => closure(values),
        }
    }

    pub(super) fn new(node: &Node, places: &Places) -> Self {
        let code = Self::unfolded(node, places);
        // What has a value without any variable is a constant.
        code.run(&[]).map_or(code, Self::Constant)
    }

    fn unfolded(node: &Node, places: &Places) -> Self {
        let code = |node: &Node| Self::new(node, places);
        match &node.kind {
            Kind::Number(number) => {
                i64::try_from(number).map_or_else(|_| call(|_| None), Self::Constant)
            }
            Kind::Variable(name) => Self::Variable(places[name]),
            Kind::Unary(operator, operand) => {
                let (operator, x) = (*operator, code(operand));
                call(move |v| unary(operator, x.run(v)?))
            }
            Kind::Chain(first, links) => chain(code(first), links, places),
            Kind::Compare(first, rest) => comparisons(
                code(first),
                rest.iter().map(|(r, node)| (*r, code(node))).collect(),
            ),
            Kind::CompareReals(first, rest) => {
                let first = first.map(&code);
                let rest: Vec<_> = rest.iter().map(|(r, real)| (*r, real.map(&code))).collect();
                call(move |v| {
                    let leaf = |code: &Self| code.run(v).ok_or(Undefined::Overflow);
                    let holds = first.relates::<Estimate, _>(&rest, &leaf);
                    holds
                        .or_else(|_| first.relates::<Quadratic, _>(&rest, &leaf))
                        .ok()
                        .map(i64::from)
                })
            }
            Kind::Logic(logic, parts) => {
                let decisive = *logic == Logic::Or;
                let parts: Vec<_> = parts.iter().map(code).collect();
                call(move |v| {
                    for part in &parts {
                        if (part.run(v)? != 0) == decisive {
                            return Some(decisive.into());
                        }
                    }
                    Some((!decisive).into())
                })
            }
            Kind::Implies(premise, conclusion) => {
                let (x, y) = (code(premise), code(conclusion));
                call(move |v| Some((x.run(v)? == 0 || y.run(v)? != 0).into()))
            }
            Kind::Choice(parts) => {
                let [condition, yes, no] = parts.each_ref().map(code);
                call(move |v| {
                    if condition.run(v)? != 0 {
                        yes.run(v)
                    } else {
                        no.run(v)
                    }
                })
            }
            Kind::Floor(real) => {
                let real = real.map(&code);
                call(move |v| {
                    let leaf = |code: &Self| code.run(v).ok_or(Undefined::Overflow);
                    let floor = real.value::<Estimate, _>(&leaf).and_then(|x| x.floor());
                    floor
                        .or_else(|_| real.value::<Quadratic, _>(&leaf)?.floor())
                        .ok()
                })
            }
        }
    }
}

fn chain(first: Code, links: &[Link], places: &Places) -> Code {
    // Nested closures are faster than a loop, but each takes a stack frame.
    const MOST_NESTED: usize = 8;
    let links = links
        .iter()
        .map(|link| (link.operator, Code::new(&link.operand, places)));
    if links.len() <= MOST_NESTED {
        return links.fold(first, |x, (operator, y)| pair(operator, x, y));
    }
    let links: Vec<_> = links.collect();
    call(move |v| {
        links.iter().try_fold(first.run(v)?, |x, (operator, y)| {
            binary(*operator, x, y.run(v)?)
        })
    })
}

fn pair(operator: Binary, x: Code, y: Code) -> Code {
    macro_rules! one_closure_each {
        ($($known:ident),*) => {
            match operator {
                $(Binary::$known => call(move |v| binary(Binary::$known, x.run(v)?, y.run(v)?)),)*
                _ => call(move |v| binary(operator, x.run(v)?, y.run(v)?)),
            }
        };
    }
    match (operator, &y) {
        (Binary::Power, Code::Constant(2)) => {
            call(move |v| x.run(v).and_then(|x| x.checked_mul(x)))
        }
        (Binary::Remainder, &Code::Constant(y @ 1..)) if y.count_ones() == 1 => {
            pair(Binary::And, x, Code::Constant(y - 1))
        }
        (Binary::Quotient, &Code::Constant(y @ 1..)) if y.count_ones() == 1 => {
            pair(Binary::ShiftRight, x, Code::Constant(y.ilog2().into()))
        }
        _ => one_closure_each!(
            Add, Subtract, Multiply, Quotient, Remainder, ShiftRight, And, Xor, Or, Min, Max
        ),
    }
}

fn comparisons(first: Code, rest: Vec<(Relation, Code)>) -> Code {
    match <[_; 1]>::try_from(rest) {
        Ok([(relation, y)]) => {
            call(move |v| Some(relation.admits(first.run(v)?.cmp(&y.run(v)?)).into()))
        }
        Err(rest) => call(move |v| {
            let mut left = first.run(v)?;
            for (relation, next) in &rest {
                let right = next.run(v)?;
                if !relation.admits(left.cmp(&right)) {
                    return Some(0);
                }
                left = right;
            }
            Some(1)
        }),
    }
}

#[inline(always)]
pub(super) fn unary(operator: Unary, x: i64) -> Option<i64> {
    match operator {
        Unary::Negate => x.checked_neg(),
        Unary::Complement => Some(!x),
        Unary::Not => Some((x == 0).into()),
        Unary::Abs => x.checked_abs(),
        Unary::Isqrt => x.checked_isqrt(),
        Unary::Popcount => Some(x.unsigned_abs().count_ones().into()),
        Unary::BitLength => Some((u64::BITS - x.unsigned_abs().leading_zeros()).into()),
        Unary::IsPrime => Some(u64::try_from(x).is_ok_and(is_prime).into()),
    }
}

#[inline(always)]
pub(super) fn binary(operator: Binary, x: i64, y: i64) -> Option<i64> {
    let rounds_up = |rest: i64| rest != 0 && (rest ^ y) < 0;
    let gcd = || {
        if x | y == 0 {
            0
        } else {
            x.unsigned_abs().gcd(y.unsigned_abs())
        }
    };
    match operator {
        Binary::Power => x.checked_pow(y.try_into().ok()?),
        Binary::Multiply => x.checked_mul(y),
        Binary::Quotient => Some(x.checked_div(y)? - i64::from(rounds_up(x % y))),
        Binary::Remainder => x
            .checked_rem(y)
            .map(|rest| if rounds_up(rest) { rest + y } else { rest }),
        Binary::Add => x.checked_add(y),
        Binary::Subtract => x.checked_sub(y),
        Binary::ShiftLeft => (0..63).contains(&y).then(|| x.checked_mul(1 << y))?,
        Binary::ShiftRight => (y >= 0).then(|| x >> y.min(63)),
        Binary::And => Some(x & y),
        Binary::Xor => Some(x ^ y),
        Binary::Or => Some(x | y),
        Binary::Min => Some(x.min(y)),
        Binary::Max => Some(x.max(y)),
        Binary::Gcd => gcd().try_into().ok(),
        Binary::Lcm => x
            .checked_div(gcd().try_into().ok()?)?
            .checked_mul(y)?
            .checked_abs(),
    }
}

/// Miller and Rabin's test. The first twelve primes decide every number below 2^64 (Sorenson and
/// Webster), and the first four those below 3,215,031,751 (Pomerance, Selfridge and Wagstaff).
pub(super) fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 41 * 41 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return n > 1
            && BASES
                .iter()
                .all(|&base| n == base || !n.is_multiple_of(base));
    }
    let times = |x: u64, y: u64| (u128::from(x) * u128::from(y) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let passes = |&base: &u64| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = times(power, power);
            if odd >> bit & 1 == 1 {
                times(square, base)
            } else {
                square
            }
        });
        let squares = std::iter::successors(Some(power), |&x| Some(times(x, x)));
        power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    };
    BASES[..if n < 3_215_031_751 { 4 } else { 12 }]
        .iter()
        .all(passes)
}
