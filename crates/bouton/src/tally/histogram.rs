//! Counts positions of several heaps from the values of one, without visiting them.
//!
//! The Walsh-Hadamard transform turns XOR into multiplication. Give each heap the sign (-1)^(the
//! bits that its value shares with a mask), and let f be the sum of the signs. Then f^w, averaged
//! over the masks with the sign of the wanted value, counts the w-tuples of that value. Sorted
//! tuples come from the power sums of the signs, by Newton's identities.
//!
//! To count by total, heap n also carries x^n. With x a large power of two a polynomial is one
//! long integer, and a product of polynomials one multiplication.

use dashu_base::BitTest;

use super::extent::Extent;
use crate::budget::Budget;
use crate::engine::heap::walsh_hadamard;
use crate::error::Result;
use crate::math::{Integer, Natural};

pub(super) struct Histogram<'a> {
    /// The number of masks: a power of two above every value.
    pub(super) span: usize,
    pub(super) extent: Extent,
    pub(super) wanted: u64,
    pub(super) sorted: bool,
    pub(super) budget: &'a Budget,
}

fn sign(mask: usize, value: usize) -> i64 {
    1 - 2 * i64::from((mask & value).count_ones() % 2)
}

impl Histogram<'_> {
    /// The positions of the whole box, from the number of heaps of each value.
    pub(super) fn total(&self, mut balances: Vec<i64>) -> Result<Integer> {
        walsh_hadamard(&mut balances);
        self.count(&balances)
    }

    /// Passes `add` the number of positions of the box with each largest heap.
    pub(super) fn by_max(&self, values: &[u32], mut add: impl FnMut(usize, Integer)) -> Result<()> {
        self.budget.admit(self.span as u128 * 16)?;
        let (mut balances, mut before) = (vec![0; self.span], Integer::ZERO);
        for (heap, &value) in values.iter().enumerate() {
            for (mask, balance) in balances.iter_mut().enumerate() {
                *balance += sign(mask, value as usize);
            }
            let up_to_here = self.count(&balances)?;
            add(heap, &up_to_here - before);
            before = up_to_here;
            self.budget.check()?;
            self.budget.report(heap as u64, self.extent.max);
        }
        Ok(())
    }

    /// `balances` holds the sum of the heaps' signs under each mask.
    fn count(&self, balances: &[i64]) -> Result<Integer> {
        let (width, mut meter) = (self.extent.width, self.budget.meter());
        let mut total = Integer::ZERO;
        for (mask, &balance) in balances.iter().enumerate().filter(|_| self.is_possible()) {
            let mut tuples = Integer::from(balance);
            if self.sorted {
                // Odd power sums are the balance and even ones the number of heaps, which makes
                // Newton's identities a recurrence of two terms.
                let mut before = Integer::ONE;
                for size in 2..=width {
                    meter.tick(tuples.bit_len() as u64 / 64 + 1)?;
                    let next = (&tuples * balance
                        + before * (balances[0] as u64 + size as u64 - 2))
                        / size;
                    before = std::mem::replace(&mut tuples, next);
                }
            } else {
                meter.tick((width as u64).pow(2))?;
                tuples = tuples.pow(width);
            }
            total += tuples * sign(mask, self.wanted as usize);
        }
        Ok(total / balances.len())
    }

    fn is_possible(&self) -> bool {
        self.wanted < self.span as u64
    }

    /// The bits of a coefficient: enough for every tuple under every mask, in every order.
    pub(super) fn slot_bits(&self) -> u128 {
        let bits = |number: u64| u128::from(u64::BITS - number.leading_zeros());
        let Extent { width, max, .. } = self.extent;
        let each = bits(max + if self.sorted { width as u64 } else { 1 });
        (width as u128 * each + bits(self.span as u64) + 1).next_multiple_of(8)
    }

    /// Passes `add` the number of positions of each total.
    pub(super) fn by_sum(&self, values: &[u32], mut add: impl FnMut(usize, Integer)) -> Result<()> {
        let (width, span) = (self.extent.width, self.span);
        let bits = self
            .slot_bits()
            .saturating_mul(u128::from(self.extent.max_sum) + 1);
        self.budget
            .admit((bits / 8).saturating_mul(2 * width as u128 + 24))?;
        let (slot, bits) = (self.slot_bits() as usize / 8, bits as usize);
        let kept = Integer::from((Natural::ONE << bits) - 1u8);
        let times = |x: &Integer, y: &Integer| self.budget.check().map(|()| (x * y) & &kept);
        let mut total = Integer::ZERO;
        for mask in (0..span).filter(|_| self.is_possible()) {
            self.budget.report(mask as u64, span as u64);
            let power_sum = |power: usize| {
                let mut sides = [vec![0; bits / 8], vec![0; bits / 8]];
                for (byte, &value) in (0..bits / 8).step_by(slot * power).zip(values) {
                    sides[usize::from(power % 2 == 1 && sign(mask, value as usize) < 0)][byte] = 1;
                }
                let [plus, minus] = sides.map(|bytes| Natural::from_le_bytes(&bytes));
                Integer::from(plus) - minus
            };
            let sums: Vec<_> = (1..=if self.sorted { width } else { 1 })
                .map(power_sum)
                .collect();
            // When sorted, entry k is k! times the sum over sorted k-tuples, so nothing is divided.
            let mut tuples = vec![Integer::ONE];
            for size in 1..=width {
                let (mut next, mut orders) = (Integer::ZERO, Integer::ONE);
                for (taken, (sum, shorter)) in (1..).zip(sums.iter().zip(tuples.iter().rev())) {
                    next += times(sum, shorter)? * &orders;
                    orders *= size - taken;
                }
                tuples.push(next);
            }
            total += &tuples[width] * sign(mask, self.wanted as usize);
        }
        let orders: Natural = (1..=width)
            .filter(|_| self.sorted)
            .map(Natural::from)
            .product();
        let divisor = orders * span;
        let bytes = (total & kept).into_parts().1.to_le_bytes();
        for (sum, digits) in bytes.chunks(slot).enumerate() {
            add(sum, (Natural::from_le_bytes(digits) / &divisor).into());
        }
        Ok(())
    }
}
