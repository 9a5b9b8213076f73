//! The P-positions of a region, held in memory.

use crate::engine::Settings;
use crate::error::{Error, Result};
use crate::tally::{Extent, Region, Selection, list};

/// Each position is a key: its place in the lexicographic order of the box.
pub(super) struct PSet {
    pub(super) extent: Extent,
    /// In rising order.
    pub(super) keys: Vec<u64>,
    pub(super) method: String,
}

impl PSet {
    /// `held` is the memory, in bytes, that the job uses already.
    pub(super) fn of(region: &Region, held: u128, settings: &Settings) -> Result<Self> {
        let extent = region.extent(&settings.budget)?;
        if extent.width == 0 || extent.side() == 0 {
            return Err(Error::invalid(
                "this needs at least one edge, and a weight of 1 or more",
            ));
        }
        if extent.volume() > u128::from(u64::MAX) {
            return Err(Error::beyond(
                "the box has more than 2^64 positions; use fewer piles or a lower bound",
            ));
        }
        let mut set = Self {
            extent,
            keys: Vec::new(),
            method: String::new(),
        };
        set.method = list(region, &Selection::default(), settings, |position| {
            if set.keys.len() == set.keys.capacity() {
                let more = set.keys.len() / 2 + 64;
                settings
                    .budget
                    .admit(held + set.bytes() + 8 * more as u128)?;
                set.keys.reserve_exact(more);
            }
            set.keys.push(set.key(position));
            Ok(())
        })?;
        Ok(set)
    }

    pub(super) fn bytes(&self) -> u128 {
        size_of_val(&self.keys[..]) as u128
    }

    pub(super) fn key(&self, position: &[u64]) -> u64 {
        self.extent.place(position)
    }

    pub(super) fn decode(&self, mut key: u64, position: &mut [u64]) {
        for (axis, size) in position.iter_mut().enumerate().rev() {
            let side = self.extent.side_at(axis);
            (*size, key) = (key % side + self.extent.least, key / side);
        }
    }

    /// Visits the positions in lexicographic order.
    pub(super) fn each(&self, mut visit: impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
        let mut position = vec![0; self.extent.width];
        self.keys.iter().try_for_each(|&key| {
            self.decode(key, &mut position);
            visit(&position)
        })
    }

    /// The piles of the positions whose pass is this.
    pub(super) fn with_pass(&self, pass: u64) -> Self {
        debug_assert!(self.extent.pass);
        let keys = self.keys.iter().filter(|&key| key % 2 == pass);
        Self {
            extent: Extent {
                width: self.extent.piles(),
                pass: false,
                ..self.extent
            },
            keys: keys.map(|key| key / 2).collect(),
            method: String::new(),
        }
    }

    pub(super) fn contains(&self, position: &[u64]) -> bool {
        (position.iter().enumerate())
            .all(|(axis, &size)| size < self.extent.least + self.extent.side_at(axis))
            && self.keys.binary_search(&self.key(position)).is_ok()
    }
}
