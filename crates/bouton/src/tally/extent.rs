//! The bounds of a region, and the walk through it.

use crate::error::Result;
use crate::rules::Ruleset;

/// A region's bounds, checked: each of `width` coordinates lies in `least..=max`, except
/// that a pass is 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) width: usize,
    pub(crate) least: u64,
    pub(crate) max: u64,
    pub(crate) max_sum: u64,
    /// Whether the last coordinate is a pass. It counts in `width`, but in no total.
    pub(crate) pass: bool,
}

impl Extent {
    /// Calls `visit` with every position, in lexicographic order.
    pub(crate) fn each(&self, mut visit: impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
        let mut cursor = Cursor::new(*self, None);
        while let Some(position) = cursor.position() {
            visit(position)?;
            cursor.advance(u64::MAX);
        }
        Ok(())
    }

    /// How many values a coordinate can take.
    pub(crate) fn side(&self) -> u64 {
        (self.max + 1).saturating_sub(self.least)
    }

    /// The same for the coordinate at one place.
    pub(crate) fn side_at(&self, place: usize) -> u64 {
        if place < self.piles() { self.side() } else { 2 }
    }

    /// The number of coordinates that are not a pass.
    pub(crate) fn piles(&self) -> usize {
        self.width - usize::from(self.pass)
    }

    pub(crate) fn total(&self, position: &[u64]) -> u64 {
        position[..self.piles()].iter().sum()
    }

    pub(crate) fn least_total(&self) -> u64 {
        self.least * self.width as u64
    }

    /// The number of positions within `max`, whatever their total; saturating.
    pub(crate) fn volume(&self) -> u128 {
        let piles = u32::try_from(self.piles()).unwrap_or(u32::MAX);
        (u128::from(self.side()).saturating_pow(piles)).saturating_mul(1 + u128::from(self.pass))
    }

    /// The place of a position in the lexicographic order of the box.
    pub(crate) fn place(&self, position: &[u64]) -> u64 {
        (position.iter().enumerate()).fold(0, |place, (axis, size)| {
            debug_assert!((self.least..self.least + self.side_at(axis)).contains(size));
            place * self.side_at(axis) + (size - self.least)
        })
    }
}

/// A place in the lexicographic order of a region. It keeps below the ceilings of a ruleset, but
/// may stop at numbers which that excludes.
pub(crate) struct Cursor<'a> {
    extent: Extent,
    rules: Option<&'a dyn Ruleset>,
    position: Vec<u64>,
    total: u64,
    is_over: bool,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(extent: Extent, rules: Option<&'a dyn Ruleset>) -> Self {
        let total = extent.least_total();
        Self {
            position: vec![extent.least; extent.width],
            total,
            is_over: total > extent.max_sum || extent.width > 0 && extent.side() == 0,
            extent,
            rules,
        }
    }

    #[inline]
    pub(crate) fn position(&self) -> Option<&[u64]> {
        (!self.is_over).then_some(&self.position)
    }

    /// Goes to the next position whose total is less than `limit`.
    #[inline]
    pub(crate) fn advance(&mut self, limit: u64) {
        let Extent {
            least,
            max,
            max_sum,
            ..
        } = self.extent;
        let (mut rest, pass) = self.position.split_at_mut(self.extent.piles());
        if let [pass] = pass {
            *pass ^= 1;
            if *pass == 1 {
                return;
            }
        }
        while let [before @ .., size] = rest {
            if *size < max
                && self.total < max_sum
                && self.total + 1 < limit
                && self.rules.is_none_or(|rules| *size < rules.ceiling(before))
            {
                *size += 1;
                self.total += 1;
                return;
            }
            self.total -= std::mem::replace(size, least) - least;
            rest = before;
        }
        self.is_over = true;
    }
}
