//! The results of recent operations on sets. A new one may push out an old one.

use super::pace::Pace;
use super::set::Set;
use crate::engine::allowance::Attempt;

/// A result that is forgotten takes its whole recursion with it, so a small cache is slow.
const ENTRIES_PER_NODE: usize = 2;

/// An intersection may visit many pairs and make few nodes, so misses enlarge the cache too.
const MISSES_PER_ENTRY: usize = 4;

/// The operations on one set. In the cache they take the place of a second set.
#[derive(Clone, Copy)]
pub(super) enum Unary {
    ForSome,
    Above,
    WithZero,
    WithOne,
}

impl Unary {
    #[inline(always)]
    pub(super) fn key(self, set: Set, level: usize, axis: usize) -> [u32; 2] {
        debug_assert!(level < 1 << 20 && axis < 1 << 8);
        [set.0, !((level << 10 | axis << 2 | self as usize) as u32)]
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: [u32; 2],
    result: Set,
}

pub(super) struct Cache {
    /// Their number is a power of two.
    entries: Vec<Entry>,
    /// Since it last grew.
    misses: usize,
}

impl Cache {
    pub(super) fn new(nodes: usize) -> Self {
        let entries = vec![Entry::default(); (nodes * ENTRIES_PER_NODE).next_power_of_two()];
        Self { entries, misses: 0 }
    }

    /// Nodes that were made together are used together, so their results are kept close.
    #[inline(always)]
    fn place(&self, [set, other]: [u32; 2]) -> usize {
        let offset = u64::from(other).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (set as usize).wrapping_add(offset as usize) & (self.entries.len() - 1)
    }

    #[inline(always)]
    pub(super) fn recall(&self, key: [u32; 2]) -> Option<Set> {
        let entry = self.entries[self.place(key)];
        (entry.key == key).then_some(entry.result)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, key: [u32; 2], result: Set) -> Set {
        let place = self.place(key);
        self.entries[place] = Entry { key, result };
        result
    }

    #[inline(always)]
    pub(super) fn note_miss(&mut self, pace: &mut Pace) -> Attempt<()> {
        self.misses += 1;
        if self.misses < MISSES_PER_ENTRY * self.entries.len() {
            return Ok(());
        }
        self.make_room_for(2 * self.entries.len() / ENTRIES_PER_NODE, pace)
    }

    #[cold]
    pub(super) fn make_room_for(&mut self, nodes: usize, pace: &mut Pace) -> Attempt<()> {
        let (old, new) = (self.entries.len(), nodes * ENTRIES_PER_NODE);
        if new > old {
            // Both tables exist for a moment.
            pace.admit(new * size_of::<Entry>())?;
            pace.hold((new - old) * size_of::<Entry>())?;
            for entry in std::mem::replace(self, Self::new(nodes)).entries {
                self.remember(entry.key, entry.result);
            }
        }
        Ok(())
    }
}
