//! The game of Euclid (Cole and Davie, 1969). It is a row of Nim heaps, the quotients of Euclid's
//! algorithm, that must be emptied in turn.

use dashu_base::{DivRem, SquareRoot};

use super::options::Options;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::Play;

pub(super) fn is_p(a: &Natural, b: &Natural, play: Play) -> bool {
    let (low, high) = (a.min(b), a.max(b));
    match play {
        _ if low.is_zero() => play == Play::Normal,
        _ if low == high => play == Play::Misere,
        // high/low < φ
        _ => high * (high - low) < low.sqr(),
    }
}

/// The least size above pile/φ.
pub(super) fn least_partner(pile: &Natural) -> Natural {
    (((pile.sqr() * 5u8).sqrt() - pile) >> 1) + 1u8
}

/// With the quotient q the options have the value of the rest, and the first q - 1 other values.
pub(super) fn grundy(a: &Natural, b: &Natural, play: Play, budget: &Budget) -> Result<Natural> {
    let (mut low, mut high) = (a.min(b).clone(), a.max(b).clone());
    let (mut quotients, mut meter) = (Vec::new(), budget.meter());
    while !low.is_zero() {
        meter.tick(1 + high.as_words().len() as u64)?;
        let (quotient, rest) = high.div_rem(&low);
        quotients.push(quotient);
        (low, high) = (rest, low);
    }
    let before = |rest: Natural, quotient: Natural| {
        if quotient > rest {
            quotient
        } else {
            quotient - 1u8
        }
    };
    Ok(quotients
        .into_iter()
        .rev()
        .fold(play.terminal_value().into(), before))
}

pub(super) fn options(
    a: &Natural,
    b: &Natural,
    value: &Natural,
    play: Play,
    out: &mut Options,
) -> Result<()> {
    for (place, high, low) in [(0, a, b), (1, b, a)] {
        if low.is_zero() || high < low {
            continue;
        }
        let rest = high % low;
        let times = match grundy(low, &rest, play, out.budget)? {
            of_rest if *value == of_rest => Natural::ZERO,
            of_rest => value + u8::from(*value < of_rest),
        };
        let left = rest + times * low;
        if left < *high {
            out.push_changed(&[a.clone(), b.clone()], [(place, left)])?;
        }
    }
    Ok(())
}
