//! What is known about each packed position: in an array within a box, and hashed outside it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::knowledge::Knowledge;
use crate::budget::Budget;
use crate::error::Result;

/// A search that has lost half of its table this often is not getting anywhere.
const MAX_PURGES: u32 = 32;

/// Each number in groups of seven bits. The whole key is kept, so no two positions are confused.
type Key = SmallVec<[u8; 16]>;

#[derive(Clone, Copy)]
struct Entry {
    knowledge: Knowledge,
    /// The number of bits in the work that it took, which decides what a purge keeps.
    effort: u8,
}

#[derive(Default)]
pub(super) struct Table {
    /// The positions of one part whose numbers lie below the `sides`, in lexicographic order.
    dense: Vec<u32>,
    sides: Vec<u64>,
    hashed: FxHashMap<Key, Entry>,
    /// The bytes of the keys that are too long to lie in their slots.
    spilled: u128,
    purges: u32,
    key: Key,
}

impl Table {
    pub(super) fn with_box(sides: Vec<u64>) -> Self {
        Self {
            dense: vec![0; sides.iter().product::<u64>() as usize],
            sides,
            ..Self::default()
        }
    }

    #[inline]
    fn place(&self, packed: &[u64]) -> Option<usize> {
        let (&length, numbers) = packed.split_first()?;
        let width = self.sides.len();
        if self.dense.is_empty() || length != width as u64 || numbers.len() != width {
            return None;
        }
        let next = |place: u64, (&number, &side)| (number < side).then(|| place * side + number);
        (numbers.iter().zip(&self.sides).try_fold(0, next)).map(|place| place as usize)
    }

    fn encode(&mut self, packed: &[u64]) {
        self.key.clear();
        for mut number in packed.iter().copied() {
            while number >= 0x80 {
                self.key.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.key.push(number as u8);
        }
    }

    #[inline]
    pub(super) fn get(&mut self, packed: &[u64]) -> Knowledge {
        if let Some(place) = self.place(packed) {
            return Knowledge(self.dense[place]);
        }
        self.encode(packed);
        (self.hashed.get(&self.key[..])).map_or_else(Knowledge::default, |entry| entry.knowledge)
    }

    /// Makes room for one more position beside the bytes that are `held` elsewhere. If memory is
    /// short, the half of the table that was cheapest to find is forgotten.
    pub(super) fn make_room(&mut self, held: u128, budget: &Budget) -> Result<()> {
        // While the map doubles, the old slots stand beside the new.
        let is_full = self.hashed.len() == self.hashed.capacity();
        let growth = if is_full { 2 * self.slot_bytes() } else { 0 };
        let refusal = budget.admit(held + self.bytes() + growth);
        if refusal.is_err() && self.purges < MAX_PURGES && self.purge() {
            return budget.admit(held + self.bytes());
        }
        refusal
    }

    pub(super) fn set(&mut self, packed: &[u64], knowledge: Knowledge, work: u64) {
        if let Some(place) = self.place(packed) {
            self.dense[place] = knowledge.0;
            return;
        }
        self.encode(packed);
        let effort = (u64::BITS - work.leading_zeros()) as u8;
        match self.hashed.get_mut(&self.key[..]) {
            Some(entry) => {
                debug_assert!(entry.knowledge.value().is_none(), "a value never changes");
                (entry.knowledge, entry.effort) = (knowledge, entry.effort.max(effort));
            }
            None => {
                let key = Key::from_slice(&self.key);
                self.spilled += spilled_bytes(&key);
                self.hashed.insert(key, Entry { knowledge, effort });
            }
        }
    }

    pub(super) fn bytes(&self) -> u128 {
        size_of_val(&self.dense[..]) as u128 + self.slot_bytes() + self.spilled
    }

    /// An eighth of the slots stays free, and each has a byte of its hash.
    fn slot_bytes(&self) -> u128 {
        (self.hashed.capacity() as u128 * 8 / 7 + 4) * (size_of::<(Key, Entry)>() as u128 + 1)
    }

    /// Whether it freed much. The positions on the path stay, since they show a circle.
    fn purge(&mut self) -> bool {
        let mut counts = [0; u64::BITS as usize + 1];
        (self.hashed.values()).for_each(|entry| counts[usize::from(entry.effort)] += 1);
        let (before, mut dropped) = (self.hashed.len(), 0);
        let highest_dropped = counts.iter().position(|count| {
            dropped += count;
            dropped >= before / 2
        });
        let is_kept = |(_, entry): &(Key, Entry)| {
            entry.knowledge.is_on_path() || Some(usize::from(entry.effort)) > highest_dropped
        };
        // A new map, unlike one with entries removed, gives its memory back.
        let kept = Vec::from_iter(std::mem::take(&mut self.hashed).into_iter().filter(is_kept));
        self.spilled = kept.iter().map(|(key, _)| spilled_bytes(key)).sum();
        self.hashed.extend(kept);
        self.purges += 1;
        self.hashed.len() < before - before / 4
    }

    /// Lets each new question have its own run of purges.
    pub(super) fn begin_question(&mut self) {
        self.purges = 0;
    }
}

fn spilled_bytes(key: &Key) -> u128 {
    const ALLOCATION: u128 = 16;
    u128::from(key.spilled()) * (ALLOCATION + key.capacity() as u128)
}
