//! A range of amounts, and the theorem on games that have no other move.

use std::fmt;

use dashu_int::UBig;

use crate::reader::{Reader, decimal};
use crate::verdict::{Result, require};

pub(super) struct Interval {
    pub(super) least: UBig,
    pub(super) most: Option<UBig>,
}

impl Interval {
    /// Reads `L..R`, or `L..` for no end.
    pub(super) fn new(text: &str) -> Option<Self> {
        let (least, most) = text.split_once("..")?;
        let interval = Self {
            least: decimal(least)?,
            most: if most.is_empty() {
                None
            } else {
                Some(decimal(most)?)
            },
        };
        (!interval.least.is_zero() && interval.contains(&interval.least)).then_some(interval)
    }

    pub(super) fn contains(&self, amount: &UBig) -> bool {
        self.least <= *amount && self.most.as_ref().is_none_or(|most| amount <= most)
    }

    /// Each heap is equal to a Nim heap, and those must be P by Bouton's rule.
    pub(super) fn check(&self, goal: &[UBig], misere: bool, reader: &mut Reader) -> Result<()> {
        let period = self.most.as_ref().map(|most| most + &self.least);
        let (mut sum, mut are_small) = (UBig::ZERO, true);
        for heap in goal {
            reader.work(heap.as_words().len() as u64, 1 << 12)?;
            let size = period.as_ref().map_or(heap.clone(), |period| heap % period) / &self.least;
            are_small &= size <= UBig::ONE;
            sum ^= size;
        }
        require(
            sum == UBig::from(misere && are_small),
            "the goal's Nim heaps are not a P-position",
        )
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.most {
            Some(most) => write!(f, "takes any amount from {} to {most}", self.least),
            None => write!(f, "takes any amount from {} up", self.least),
        }
    }
}
