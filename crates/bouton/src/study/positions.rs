//! Counting, walking and naming the positions of a region.

use std::fmt::Display;

use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{Game, Play};
use crate::tally::{Extent, Region};

/// "(0, 1, 2)".
pub(super) fn tuple(position: &[impl Display]) -> String {
    let sizes: Vec<_> = position.iter().map(ToString::to_string).collect();
    format!("({})", sizes.join(", "))
}

/// The game with its ending rule and its token: "nim, misère" or "cycle:4 from 0".
pub(crate) fn describe(region: &Region, play: Play) -> String {
    let game = region.game();
    let name = game.token_at(region.start());
    let name = name.map_or_else(|_| game.to_string(), |position| position.to_string());
    name + if play == Play::Misere {
        ", misère"
    } else {
        ""
    }
}

/// "3 piles up to 10 with a total of at most 20".
pub(super) fn bounds(region: &Region, extent: &Extent) -> String {
    let noun = match region.game() {
        Game::Piles(_) => "pile",
        Game::Graph(_) => "weight",
        Game::Heaps(_) => "heap",
    };
    let mut text = crate::error::counted(extent.width, noun);
    if let Some(max) = region.max() {
        text += &format!(" up to {max}");
    }
    if let Some(total) = region.max_sum() {
        text += &format!(" with a total of at most {total}");
    }
    text
}

/// How many positions there are.
pub(super) fn count(extent: &Extent, budget: &Budget) -> Result<Natural> {
    match extent.max_sum.checked_sub(least_total(extent)) {
        Some(spare) => lists(extent.width, side(extent), spare, budget),
        None => Ok(Natural::ZERO),
    }
}

/// The place of `position`, from 1, in order of total and then lexicographically.
pub(super) fn rank(extent: &Extent, position: &[u64], budget: &Budget) -> Result<Natural> {
    let mut spare = position.iter().sum::<u64>() - least_total(extent);
    let up_to = |width, total| lists(width, side(extent), total, budget);
    let mut rank = Natural::ONE;
    if spare > 0 {
        rank += up_to(extent.width, spare - 1)?;
    }
    for (place, size) in position.iter().map(|size| size - extent.least).enumerate() {
        if size > 0 {
            let rest = extent.width - 1 - place;
            rank += up_to(rest, spare)? - up_to(rest, spare - size)?;
            spare -= size;
        }
    }
    Ok(rank)
}

pub(super) fn least_total(extent: &Extent) -> u64 {
    extent.least * extent.width as u64
}

/// How many values a coordinate can take.
pub(super) fn side(extent: &Extent) -> u64 {
    (extent.max + 1).saturating_sub(extent.least)
}

/// The lists of `width` numbers below `side` that add up to at most `total`, by inclusion and
/// exclusion of the numbers that are too large.
fn lists(width: usize, side: u64, total: u64, budget: &Budget) -> Result<Natural> {
    let width = width as u64;
    if side == 0 || total >= (side - 1) * width {
        return Ok(Natural::from(side).pow(width as usize));
    }
    let mut sums = [Natural::ZERO, Natural::ZERO];
    for over in 0..=total / side {
        sums[over as usize % 2] +=
            binomial(width, over, budget)? * binomial(total - over * side + width, width, budget)?;
    }
    let [added, removed] = sums;
    Ok(added - removed)
}

fn binomial(n: u64, k: u64, budget: &Budget) -> Result<Natural> {
    (0..k.min(n - k)).try_fold(Natural::ONE, |product, i| {
        budget.check()?;
        Ok(product * (n - i) / (i + 1))
    })
}

/// A place in the lexicographic order of a region's positions.
pub(super) struct Cursor {
    extent: Extent,
    position: Vec<u64>,
    total: u64,
    is_over: bool,
}

impl Cursor {
    pub(super) fn new(extent: Extent) -> Self {
        let total = least_total(&extent);
        Self {
            position: vec![extent.least; extent.width],
            total,
            is_over: total > extent.max_sum || extent.width > 0 && side(&extent) == 0,
            extent,
        }
    }

    #[inline]
    pub(super) fn position(&self) -> Option<&[u64]> {
        (!self.is_over).then_some(&self.position)
    }

    /// Goes to the next position whose total is less than `ceiling`.
    #[inline]
    pub(super) fn advance(&mut self, ceiling: u64) {
        let Extent {
            least,
            max,
            max_sum,
            ..
        } = self.extent;
        for size in self.position.iter_mut().rev() {
            if *size < max && self.total < max_sum && self.total + 1 < ceiling {
                *size += 1;
                self.total += 1;
                return;
            }
            self.total -= std::mem::replace(size, least) - least;
        }
        self.is_over = true;
    }
}
