//! Exact arithmetic with any square roots of rational numbers.
//!
//! Square roots of which no two have a rational ratio are linearly independent over the rationals
//! (Besicovitch). So a sum of them is zero only if it has no terms, and enough digits give its sign.

use std::cmp::Ordering;

use dashu_base::{BitTest, DivEuclid, Gcd, SquareRoot, UnsignedAbs};

use super::real::Field;
use super::undefined::{MAX_BITS, Undefined};
use crate::math::{Integer, Natural};

const MAX_ROOTS: usize = 64;

/// Each term is factor·√radicand. No factor is 0, and no two radicands multiply to a square.
#[derive(Clone, Default)]
struct Sum(Vec<(Integer, Natural)>);

/// A quotient of two sums, of which the lower is positive.
#[derive(Clone)]
pub(super) struct Surds {
    upper: Sum,
    lower: Sum,
}

fn exact_root(number: &Natural) -> Option<Natural> {
    Some(number.sqrt()).filter(|root| root * root == *number)
}

impl Sum {
    fn of(value: Integer) -> Self {
        Self(Vec::from_iter(
            (!value.is_zero()).then_some((value, Natural::ONE)),
        ))
    }

    fn add_term(&mut self, mut factor: Integer, mut radicand: Natural) -> Result<(), Undefined> {
        if let Some(root) = exact_root(&radicand) {
            (factor, radicand) = (factor * root, Natural::ONE);
        }
        if factor.is_zero() {
            return Ok(());
        }
        let like = self
            .0
            .iter()
            .enumerate()
            .find_map(|(place, (held, known))| {
                let common = known.gcd(&radicand);
                let merged = held * exact_root(&(known / &common))?
                    + &factor * exact_root(&(&radicand / &common))?;
                Some((place, merged, common))
            });
        if let Some((place, merged, common)) = like {
            self.0.swap_remove(place);
            (factor, radicand) = (merged, common);
        }
        if !factor.is_zero() {
            self.0.push((factor, radicand));
        }
        match self.0.len() {
            roots if roots > MAX_ROOTS => Err(Undefined::TooManyRoots),
            _ if self.bits() > MAX_BITS => Err(Undefined::Overflow),
            _ => Ok(()),
        }
    }

    fn bits(&self) -> usize {
        self.0
            .iter()
            .map(|(factor, radicand)| factor.bit_len() + radicand.bit_len())
            .sum()
    }

    fn plus(mut self, other: Self) -> Result<Self, Undefined> {
        for (factor, radicand) in other.0 {
            self.add_term(factor, radicand)?;
        }
        Ok(self)
    }

    fn times(&self, other: &Self) -> Result<Self, Undefined> {
        let mut product = Self::default();
        for (x, r) in &self.0 {
            for (y, s) in &other.0 {
                let common = r.gcd(s);
                product.add_term(x * y * &common, (r / &common) * (s / &common))?;
            }
        }
        Ok(product)
    }

    fn negated(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|(factor, radicand)| (-factor, radicand.clone()))
                .collect(),
        )
    }

    /// The sum times 2^digits, off by less than the number of terms.
    fn scaled(&self, digits: usize) -> Integer {
        let term = |(factor, radicand): &(Integer, Natural)| {
            factor.signum() * ((factor.sqr() * radicand) << (2 * digits)).sqrt()
        };
        self.0.iter().map(term).sum()
    }

    /// A number of binary digits at which the scaled sum, not zero, has more than `bits` bits.
    fn digits_for(&self, bits: usize) -> Result<usize, Undefined> {
        let mut digits = bits + 16;
        while self.scaled(digits).unsigned_abs().bit_len() <= bits {
            digits *= 2;
            if digits > 4 * MAX_BITS {
                return Err(Undefined::Overflow);
            }
        }
        Ok(digits)
    }

    fn sign(&self) -> Result<Ordering, Undefined> {
        Ok(match &self.0[..] {
            [] => Ordering::Equal,
            [(factor, _)] => factor.cmp(&Integer::ZERO),
            _ => self.scaled(self.digits_for(16)?).cmp(&Integer::ZERO),
        })
    }
}

impl Surds {
    /// The numerator and the positive denominator, if the number is rational.
    fn rational(&self) -> Result<Option<(Integer, Integer)>, Undefined> {
        // If upper = q·lower, they are in that ratio root by root; so compare one root of each.
        let first = Sum(self.lower.0.iter().take(1).cloned().collect());
        let rational_part = |sum: &Sum| -> Result<Integer, Undefined> {
            let term = sum
                .times(&first)?
                .0
                .into_iter()
                .find(|(_, radicand)| radicand.is_one());
            Ok(term.map(|(factor, _)| factor).unwrap_or_default())
        };
        let (upper, lower) = (rational_part(&self.upper)?, rational_part(&self.lower)?);
        let difference = (self.upper.times(&Sum::of(lower.clone()))?)
            .plus(self.lower.times(&Sum::of(-&upper))?)?;
        Ok(difference.0.is_empty().then_some((upper, lower)))
    }
}

impl Field for Surds {
    type Whole = Integer;

    fn whole(value: Integer) -> Self {
        Self {
            upper: Sum::of(value),
            lower: Sum::of(Integer::ONE),
        }
    }

    fn phi() -> Self {
        Self {
            upper: Sum(vec![
                (Integer::ONE, Natural::ONE),
                (Integer::ONE, 5u8.into()),
            ]),
            lower: Sum::of(2.into()),
        }
    }

    fn sqrt(&self) -> Result<Self, Undefined> {
        let (upper, lower) = self.rational()?.ok_or(Undefined::NestedRoot)?;
        let radicand = Natural::try_from(upper * &lower).map_err(|_| Undefined::NegativeRoot)?;
        let mut root = Sum::default();
        root.add_term(Integer::ONE, radicand)?;
        Ok(Self {
            upper: root,
            lower: Sum::of(lower),
        })
    }

    fn negated(&self) -> Result<Self, Undefined> {
        Ok(Self {
            upper: self.upper.negated(),
            lower: self.lower.clone(),
        })
    }

    fn inverse(&self) -> Result<Self, Undefined> {
        let (upper, lower) = match self.sign()? {
            Ordering::Equal => return Err(Undefined::DivisionByZero),
            Ordering::Greater => (self.lower.clone(), self.upper.clone()),
            Ordering::Less => (self.lower.negated(), self.upper.negated()),
        };
        Ok(Self { upper, lower })
    }

    fn plus(&self, other: &Self) -> Result<Self, Undefined> {
        Ok(Self {
            upper: self
                .upper
                .times(&other.lower)?
                .plus(other.upper.times(&self.lower)?)?,
            lower: self.lower.times(&other.lower)?,
        })
    }

    fn times(&self, other: &Self) -> Result<Self, Undefined> {
        Ok(Self {
            upper: self.upper.times(&other.upper)?,
            lower: self.lower.times(&other.lower)?,
        })
    }

    fn sign(&self) -> Result<Ordering, Undefined> {
        self.upper.sign()
    }

    fn floor(&self) -> Result<Integer, Undefined> {
        // Each try gives the quotient more correct digits, and the signs say when it has enough.
        let mut bits = 64;
        loop {
            let digits = self.lower.digits_for(bits)?;
            let estimate = self
                .upper
                .scaled(digits)
                .div_euclid(self.lower.scaled(digits));
            if estimate.bit_len() + 16 > bits {
                bits = estimate.bit_len() + 64;
                continue;
            }
            let mut floor = estimate + Integer::ONE;
            while self.compare(&Self::whole(floor.clone()))?.is_lt() {
                floor -= Integer::ONE;
            }
            return Ok(floor);
        }
    }
}
