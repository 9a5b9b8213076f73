//! Moore's Nim (1910), in which a move lowers at most K piles.

use dashu_base::BitTest;

use super::options::Options;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{Play, each_subset};

fn columns(piles: &[Natural]) -> usize {
    piles.iter().map(BitTest::bit_len).max().unwrap_or(0)
}

/// K + 1, or any number beyond the count of piles, which does as well.
fn modulus(piles: &[Natural], most: usize) -> usize {
    most.min(piles.len()) + 1
}

/// The binary columns whose sums are no multiple of K + 1, as bits.
pub(super) fn odd_columns(piles: &[Natural], most: usize, budget: &Budget) -> Result<Natural> {
    let (mut odd, mut meter) = (Natural::ZERO, budget.meter());
    for bit in 0..columns(piles) {
        meter.tick(piles.len() as u64)?;
        if piles.iter().filter(|pile| pile.bit(bit)).count() % modulus(piles, most) != 0 {
            odd.set_bit(bit);
        }
    }
    Ok(odd)
}

pub(super) fn is_p(piles: &[Natural], most: usize, play: Play, budget: &Budget) -> Result<bool> {
    if play == Play::Misere && columns(piles) <= 1 {
        return Ok(piles.iter().filter(|pile| pile.is_one()).count() % modulus(piles, most) == 1);
    }
    Ok(odd_columns(piles, most, budget)?.is_zero())
}

/// The columns are mended from the highest down. A pile that has been lowered is free: it may have
/// either digit in the columns below. Every way to mend one column can be carried on to the last.
pub(super) fn winning_options(
    piles: &[Natural],
    most: usize,
    play: Play,
    out: &mut Options,
) -> Result<()> {
    let mender = Mender {
        piles,
        most: modulus(piles, most) - 1,
    };
    let large = piles.iter().filter(|pile| pile.bit_len() > 1).count();
    if play == Play::Misere && large <= mender.most {
        let small = |pile: &Natural| Natural::from(pile.is_one());
        mender.mend(&Vec::from_iter(piles.iter().map(small)), 0, 1, out)?;
    }
    let mut mended = vec![piles.to_vec()];
    for bit in (0..columns(piles)).rev() {
        let mut next = Options::new(out.all, out.budget);
        (mended.iter()).try_for_each(|so_far| mender.mend(so_far, bit, 0, &mut next))?;
        mended = next.found;
    }
    mended.retain(|to| play == Play::Normal || columns(to) > 1);
    mended.into_iter().try_for_each(|to| out.push(to))?;
    out.found.retain(|to| to != piles);
    Ok(())
}

struct Mender<'a> {
    piles: &'a [Natural],
    most: usize,
}

impl Mender<'_> {
    /// Gives each way to make a column add up to `wanted`, modulo K + 1. In `so_far` the free piles
    /// are those that have changed, and their digits from this column down are 0.
    fn mend(&self, so_far: &[Natural], bit: usize, wanted: usize, out: &mut Options) -> Result<()> {
        let places = || 0..so_far.len();
        let free = Vec::from_iter(places().filter(|&place| so_far[place] != self.piles[place]));
        let ones = Vec::from_iter(places().filter(|&place| so_far[place].bit(bit)));
        let modulus = self.most + 1;
        for lowered in 0..=ones.len().min(self.most - free.len()) {
            let raised = (wanted + modulus - (ones.len() - lowered) % modulus) % modulus;
            if raised > free.len() || out.is_done() {
                continue;
            }
            // Among as many as are needed there is just one choice.
            let (among_ones, among_free) = match out.all {
                true => (ones.len(), free.len()),
                false => (lowered, raised),
            };
            each_subset(among_ones, lowered, |lowered| {
                each_subset(among_free, raised, |raised| {
                    let mut to = so_far.to_vec();
                    for place in lowered.iter().map(|&one| ones[one]) {
                        to[place] = &to[place] >> (bit + 1) << (bit + 1);
                    }
                    (raised.iter()).for_each(|&place| to[free[place]].set_bit(bit));
                    out.push(to)
                })
            })?;
        }
        Ok(())
    }
}
