//! Counting, walking and naming the positions of a region.

use std::fmt::Display;

use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::report::play_suffix;
use crate::rules::Play;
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
    name + play_suffix(play)
}

/// "3 piles up to 10 with a total of at most 20".
pub(super) fn bounds(region: &Region, extent: &Extent) -> String {
    let mut text = crate::error::counted(extent.piles(), region.game().noun());
    if let Some(max) = region.max() {
        text += &format!(" up to {max}");
    }
    if let Some(total) = region.max_sum() {
        text += &format!(" with a total of at most {total}");
    }
    if extent.pass {
        text += ", with the pass and without";
    }
    text
}

/// Counts by a walk, since a ruleset may exclude any position.
fn walked(region: &Region, last: Option<&[u64]>, budget: &Budget) -> Result<Natural> {
    let extent = region.extent(budget)?;
    let order = |position: &[u64]| (extent.total(position), position.to_vec());
    let (last, mut count) = (last.map(order), 0u64);
    let limit = last.as_ref().map_or(u64::MAX, |(total, _)| total + 1);
    region.each(limit, budget, |position| {
        count += u64::from(last.as_ref().is_none_or(|last| order(position) <= *last));
        Ok(())
    })?;
    Ok(count.into())
}

/// How many positions there are.
pub(super) fn count(region: &Region, budget: &Budget) -> Result<Natural> {
    if region.game().ruleset().is_some() {
        return walked(region, None, budget);
    }
    volume(&region.extent(budget)?, budget)
}

/// How many lists of numbers lie within the bounds.
pub(super) fn volume(extent: &Extent, budget: &Budget) -> Result<Natural> {
    match extent.max_sum.checked_sub(extent.least_total()) {
        Some(spare) => {
            Ok(lists(extent.piles(), extent.side(), spare, budget)? << usize::from(extent.pass))
        }
        None => Ok(Natural::ZERO),
    }
}

/// The place of `position`, from 1, in order of total and then lexicographically.
pub(super) fn rank(region: &Region, position: &[u64], budget: &Budget) -> Result<Natural> {
    if region.game().ruleset().is_some() {
        return walked(region, Some(position), budget);
    }
    let extent = &region.extent(budget)?;
    let mut spare = position.iter().sum::<u64>() - extent.least_total();
    let up_to = |width, total| lists(width, extent.side(), total, budget);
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
