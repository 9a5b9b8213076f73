//! An expression as a circuit on the bits of its variables, so that a decision diagram can work it
//! out for all their values at once. Only operations that cannot fail have a circuit.

use std::convert::Infallible;
use std::ops::Not;

use dashu_base::BitTest;

use super::exact::Exact;
use super::relation::Relation;
use super::tree::{Binary, Kind, Logic, Node, Places, Unary};
use crate::budget::Budget;
use crate::math::Integer;

/// No value on the way has more bits.
const MAX_WIDTH: usize = 512;

/// What circuits are made of.
pub(crate) trait Gates {
    type Wire: Copy + Eq + Not<Output = Self::Wire>;
    type Error;
    const OFF: Self::Wire;

    fn and(&mut self, a: Self::Wire, b: Self::Wire) -> Result<Self::Wire, Self::Error>;

    fn or(&mut self, a: Self::Wire, b: Self::Wire) -> Result<Self::Wire, Self::Error> {
        self.and(!a, !b).map(Not::not)
    }

    /// Whether a number is not 0.
    fn any(&mut self, wires: &[Self::Wire]) -> Result<Self::Wire, Self::Error> {
        wires.iter().try_fold(Self::OFF, |any, &x| self.or(any, x))
    }
}

/// Plain bits, which work out one value.
pub(super) struct Bits;

impl Gates for Bits {
    type Wire = bool;
    type Error = Infallible;
    const OFF: bool = false;

    fn and(&mut self, a: bool, b: bool) -> Result<bool, Infallible> {
        Ok(a && b)
    }
}

/// A number in two's complement, lowest bit first. The last wire is its sign.
pub(super) type Wires<G> = Vec<<G as Gates>::Wire>;

/// `None` says that there is no circuit.
type Made<G, T> = Result<T, Option<<G as Gates>::Error>>;

pub(super) struct Circuit<'a, G: Gates> {
    pub(super) gates: &'a mut G,
    pub(super) places: &'a Places,
    /// The bits of each variable, with no sign. Missing variables are 0.
    pub(super) variables: &'a [Wires<G>],
    pub(super) budget: &'a Budget,
}

fn wire<W: Copy>(number: &[W], bit: usize) -> W {
    number[bit.min(number.len() - 1)]
}

impl<G: Gates> Circuit<'_, G> {
    pub(super) fn value(&mut self, node: &Node) -> Made<G, Wires<G>> {
        if let Some(constant) = self.constant(node) {
            return Self::number(&constant);
        }
        let truth = match &node.kind {
            Kind::Variable(name) => {
                let bits = self.variables.get(self.places[name]).into_iter().flatten();
                return Ok(bits.copied().chain([G::OFF]).collect());
            }
            Kind::Unary(Unary::Not, operand) => !self.holds(operand)?,
            Kind::Unary(operator, operand) => {
                let x = self.value(operand)?;
                return self.unary(*operator, &x);
            }
            Kind::Chain(first, links) => {
                let first = self.value(first)?;
                return links.iter().try_fold(first, |left, link| {
                    self.binary(link.operator, &left, &link.operand)
                });
            }
            Kind::Choice(parts) => {
                let condition = self.holds(&parts[0])?;
                let (x, y) = (self.value(&parts[1])?, self.value(&parts[2])?);
                return self.pick(condition, &x, &y);
            }
            Kind::Compare(first, rest) => {
                let (mut left, mut all) = (self.value(first)?, !G::OFF);
                for (relation, next) in rest {
                    let right = self.value(next)?;
                    let holds = self.relates(&left, *relation, &right)?;
                    (left, all) = (right, self.gates.and(all, holds)?);
                }
                all
            }
            Kind::Logic(logic, parts) => {
                let flip = |x: G::Wire| if *logic == Logic::And { !x } else { x };
                let parts: Made<G, Vec<_>> =
                    parts.iter().map(|x| self.holds(x).map(flip)).collect();
                flip(self.gates.any(&parts?)?)
            }
            Kind::Implies(premise, conclusion) => {
                let (premise, conclusion) = (self.holds(premise)?, self.holds(conclusion)?);
                self.gates.or(!premise, conclusion)?
            }
            Kind::Number(_) | Kind::CompareReals(..) | Kind::Floor(_) => return Err(None),
        };
        Ok(vec![truth, G::OFF])
    }

    fn constant(&self, node: &Node) -> Option<Integer> {
        let exact = Exact {
            places: self.places,
            values: &[],
            budget: self.budget,
        };
        node.is_constant().then(|| exact.value(node).ok()).flatten()
    }

    fn number(number: &Integer) -> Made<G, Wires<G>> {
        let wire = |bit| if number.bit(bit) { !G::OFF } else { G::OFF };
        Self::trimmed((0..=number.bit_len() + 1).map(wire).collect())
    }

    fn trimmed(mut wires: Wires<G>) -> Made<G, Wires<G>> {
        while matches!(wires[..], [.., next, sign] if next == sign) {
            wires.pop();
        }
        (wires.len() <= MAX_WIDTH).then_some(wires).ok_or(None)
    }

    fn holds(&mut self, node: &Node) -> Made<G, G::Wire> {
        let value = self.value(node)?;
        Ok(self.gates.any(&value)?)
    }

    fn unary(&mut self, operator: Unary, x: &[G::Wire]) -> Made<G, Wires<G>> {
        match operator {
            Unary::Complement => Ok(x.iter().map(|&wire| !wire).collect()),
            Unary::Negate => self.add(&[G::OFF], x, true),
            Unary::Abs => {
                let negated = self.unary(Unary::Negate, x)?;
                self.pick(x[x.len() - 1], &negated, x)
            }
            _ => Err(None),
        }
    }

    fn binary(&mut self, operator: Binary, x: &[G::Wire], right: &Node) -> Made<G, Wires<G>> {
        let y = &self.value(right)?;
        let amount = self.constant(right).and_then(|y| usize::try_from(y).ok());
        match (operator, amount) {
            (Binary::Add, _) => self.add(x, y, false),
            (Binary::Subtract, _) => self.add(x, y, true),
            (Binary::Multiply, _) => self.multiply(x, y),
            (Binary::And, _) => self.bitwise(x, y, G::and),
            (Binary::Or, _) => self.bitwise(x, y, G::or),
            (Binary::Xor, _) => self.bitwise(x, y, |gates, a, b| choose(gates, a, !b, b)),
            (Binary::Min | Binary::Max, _) => {
                let is_less = self.is_less(x, y)?;
                let takes_x = if operator == Binary::Min {
                    is_less
                } else {
                    !is_less
                };
                self.pick(takes_x, x, y)
            }
            (Binary::ShiftLeft, Some(amount @ ..MAX_WIDTH)) => {
                Self::trimmed([&vec![G::OFF; amount], x].concat())
            }
            (Binary::ShiftRight, Some(amount)) => Ok(x[amount.min(x.len() - 1)..].to_vec()),
            (Binary::Quotient, Some(1..)) => Ok(self.divide(x, y)?.0),
            (Binary::Remainder, Some(1..)) => Ok(self.divide(x, y)?.1),
            _ => Err(None),
        }
    }

    fn bitwise(
        &mut self,
        x: &[G::Wire],
        y: &[G::Wire],
        gate: impl Fn(&mut G, G::Wire, G::Wire) -> Result<G::Wire, G::Error>,
    ) -> Made<G, Wires<G>> {
        let bits =
            (0..x.len().max(y.len())).map(|bit| gate(self.gates, wire(x, bit), wire(y, bit)));
        Self::trimmed(bits.collect::<Result<_, _>>()?)
    }

    fn pick(&mut self, takes_x: G::Wire, x: &[G::Wire], y: &[G::Wire]) -> Made<G, Wires<G>> {
        self.bitwise(x, y, |gates, a, b| choose(gates, takes_x, a, b))
    }

    /// x + y, or x - y.
    fn add(&mut self, x: &[G::Wire], y: &[G::Wire], subtracts: bool) -> Made<G, Wires<G>> {
        let flip = |wire: G::Wire| if subtracts { !wire } else { wire };
        let (mut sum, mut carry) = (Vec::new(), flip(G::OFF));
        for bit in 0..=x.len().max(y.len()) {
            let (a, b) = (wire(x, bit), flip(wire(y, bit)));
            let differ = choose(self.gates, a, !b, b)?;
            sum.push(choose(self.gates, differ, !carry, carry)?);
            carry = choose(self.gates, differ, carry, a)?;
        }
        Self::trimmed(sum)
    }

    fn multiply(&mut self, x: &[G::Wire], y: &[G::Wire]) -> Made<G, Wires<G>> {
        let mut product = vec![G::OFF];
        for (bit, &factor) in y.iter().enumerate() {
            let term = self.pick(factor, &[&vec![G::OFF; bit], x].concat(), &[G::OFF])?;
            product = self.add(&product, &term, bit + 1 == y.len())?;
        }
        Ok(product)
    }

    /// Long division by a positive number, rounding down.
    fn divide(&mut self, x: &[G::Wire], y: &[G::Wire]) -> Made<G, (Wires<G>, Wires<G>)> {
        // The sign alone stands for -1, which is -1 times y, plus y - 1.
        let sign = x[x.len() - 1];
        let below = self.add(y, &[!G::OFF], false)?;
        let (mut quotient, mut rest) = (vec![sign], self.pick(sign, &below, &[G::OFF])?);
        for &next in x.iter().rev().skip(1) {
            rest.insert(0, next);
            let less = self.add(&rest, y, true)?;
            let fits = !less[less.len() - 1];
            rest = self.pick(fits, &less, &rest)?;
            quotient.insert(0, fits);
        }
        Ok((Self::trimmed(quotient)?, rest))
    }

    /// The highest bit in which they differ decides, the other way round if it is the sign.
    fn is_less(&mut self, x: &[G::Wire], y: &[G::Wire]) -> Made<G, G::Wire> {
        let (width, mut less) = (x.len().max(y.len()), G::OFF);
        for bit in 0..width {
            let (a, b) = (wire(x, bit), wire(y, bit));
            let differ = choose(self.gates, a, !b, b)?;
            less = choose(
                self.gates,
                differ,
                if bit + 1 == width { a } else { b },
                less,
            )?;
        }
        Ok(less)
    }

    fn relates(&mut self, x: &[G::Wire], relation: Relation, y: &[G::Wire]) -> Made<G, G::Wire> {
        Ok(match relation {
            Relation::Less => self.is_less(x, y)?,
            Relation::Greater => self.is_less(y, x)?,
            Relation::AtLeast => !self.is_less(x, y)?,
            Relation::AtMost => !self.is_less(y, x)?,
            Relation::Equal => !self.relates(x, Relation::Unequal, y)?,
            Relation::Unequal => {
                let differences = self.bitwise(x, y, |gates, a, b| choose(gates, a, !b, b))?;
                self.gates.any(&differences)?
            }
        })
    }
}

fn choose<G: Gates>(
    gates: &mut G,
    takes_a: G::Wire,
    a: G::Wire,
    b: G::Wire,
) -> Result<G::Wire, G::Error> {
    let (a, b) = (gates.and(takes_a, a)?, gates.and(!takes_a, b)?);
    gates.or(a, b)
}
