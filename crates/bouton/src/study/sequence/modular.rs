//! Linear algebra modulo a prime, where numbers cannot swell, and the way back to fractions.

use dashu_ratio::RBig;

use crate::math::Integer;

const PRIME: u64 = (1 << 61) - 1;

pub(super) fn reduce(number: &Integer) -> u64 {
    (number % PRIME as i64).rem_euclid(PRIME as i64) as u64
}

pub(super) fn subtract(x: u64, y: u64) -> u64 {
    if x >= y { x - y } else { x + PRIME - y }
}

pub(super) fn multiply(x: u64, y: u64) -> u64 {
    let product = u128::from(x) * u128::from(y);
    ((product as u64 & PRIME) + (product >> 61) as u64) % PRIME
}

pub(super) fn power(base: u64, exponent: u64) -> u64 {
    let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
    bits.fold(1, |result, bit| match exponent >> bit & 1 {
        0 => multiply(result, result),
        _ => multiply(multiply(result, result), base),
    })
}

pub(super) fn divide(x: u64, y: u64) -> u64 {
    multiply(x, power(y, PRIME - 2))
}

/// Takes `times` times `other` from `vector`.
pub(super) fn subtract_multiple(vector: &mut [u64], times: u64, other: &[u64]) {
    for (entry, &unit) in vector.iter_mut().zip(other) {
        *entry = subtract(*entry, multiply(times, unit));
    }
}

/// The integer nearest 0 with this residue.
pub(super) fn lift(residue: u64) -> i64 {
    residue as i64 - if residue > PRIME / 2 { PRIME as i64 } else { 0 }
}

/// The fraction with this residue whose two parts are smallest, by Euclid's algorithm.
fn lift_fraction(residue: u64) -> RBig {
    let (mut before, mut now) = ((i128::from(PRIME), 0), (i128::from(residue), 1i128));
    let mut best = now;
    while now.0 != 0 {
        if (now.0 * now.1).abs() < (best.0 * best.1).abs() {
            best = now;
        }
        let quotient = before.0 / now.0;
        let next = (before.0 - quotient * now.0, before.1 - quotient * now.1);
        (before, now) = (now, next);
    }
    RBig::from_parts_signed(best.0.into(), best.1.into())
}

/// Writes `target` as a combination of as few of the first `columns` as will do, with at least
/// `spare` rows left over. Gives the coefficients, and how many rows it took to fix them.
pub(super) fn express(
    target: &[u64],
    columns: impl IntoIterator<Item = Vec<u64>>,
    spare: usize,
) -> Option<(Vec<RBig>, usize)> {
    // Below its rows, each vector records how much of each column has gone into it.
    let rows = target.len();
    let mut rest = target.to_vec();
    let mut basis: Vec<(usize, Vec<u64>)> = Vec::new();
    let mut columns = columns.into_iter();
    while rest[..rows].iter().any(|&entry| entry != 0) {
        let mut column = columns.next()?;
        column.resize(rest.len(), 0);
        column.push(1);
        rest.push(0);
        for (pivot, vector) in &basis {
            let times = column[*pivot];
            subtract_multiple(&mut column, times, vector);
        }
        if let Some(pivot) = column[..rows].iter().position(|&entry| entry != 0) {
            let scale = divide(1, column[pivot]);
            column.iter_mut().for_each(|x| *x = multiply(*x, scale));
            let times = rest[pivot];
            subtract_multiple(&mut rest, times, &column);
            basis.push((pivot, column));
        }
    }
    let coefficients = rest[rows..].iter().map(|&x| -lift_fraction(x));
    (basis.len() + spare <= rows).then(|| (coefficients.collect(), basis.len()))
}
