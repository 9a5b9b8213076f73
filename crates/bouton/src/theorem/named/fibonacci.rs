//! Fibonacci Nim (Whinihan, 1963). Misère play is normal play with one stone set aside.

use super::options::Options;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::Play;

/// Visits the terms of Zeckendorf's sum from the largest, each with the total of those after it.
fn each_term(
    number: &Natural,
    budget: &Budget,
    mut visit: impl FnMut(&Natural, &Natural) -> Result<()>,
) -> Result<()> {
    let (mut term, mut next, mut meter) = (Natural::ONE, Natural::ONE, budget.meter());
    let cost = 1 + number.as_words().len() as u64;
    while next <= *number {
        meter.tick(cost)?;
        term += &next;
        std::mem::swap(&mut term, &mut next);
    }
    let mut rest = number.clone();
    while !rest.is_zero() {
        meter.tick(cost)?;
        if term <= rest {
            rest -= &term;
            visit(&term, &rest)?;
        }
        next -= &term;
        std::mem::swap(&mut term, &mut next);
    }
    Ok(())
}

/// The stones that are played for; `None` if a misère game is over.
fn contested(heap: &Natural, limit: &Natural, play: Play) -> Option<Natural> {
    match play {
        Play::Normal => Some(heap.clone()),
        Play::Misere => (!heap.is_zero() && !limit.is_zero()).then(|| heap - 1u8),
    }
}

pub(super) fn is_p(heap: &Natural, limit: &Natural, play: Play, budget: &Budget) -> Result<bool> {
    let Some(stones) = contested(heap, limit, play) else {
        return Ok(false);
    };
    let mut is_p = true;
    each_term(&stones, budget, |term, _| {
        is_p = limit < term;
        Ok(())
    })?;
    Ok(is_p)
}

/// A winning move takes the last few terms, and less than half of the term before them.
pub(super) fn winning_options(
    heap: &Natural,
    limit: &Natural,
    play: Play,
    out: &mut Options,
) -> Result<()> {
    let (stones, budget) = (contested(heap, limit, play).unwrap_or_default(), out.budget);
    let mut take = |amount: &Natural| match !amount.is_zero() && amount <= limit {
        true => out.push(vec![heap - amount, amount * 2u8]),
        false => Ok(()),
    };
    take(&stones)?;
    each_term(&stones, budget, |term, rest| {
        if rest * 2u8 < *term {
            take(rest)
        } else {
            Ok(())
        }
    })
}
