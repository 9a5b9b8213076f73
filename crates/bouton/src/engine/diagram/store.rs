//! Sets of weightings as binary decision diagrams, which share their nodes.
//!
//! Each level tests one bit of one axis, and higher bits are tested first. Equal sets have equal
//! numbers, and a set differs from its complement in the lowest bit of its number.

use std::hash::BuildHasher;
use std::mem::take;
use std::ops::Not;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::cache::{Cache, Unary};
use super::pace::Pace;
use super::set::Set;
use crate::engine::allowance::Attempt;
use crate::error::Error;

/// Leaves the highest numbers free to name operations in the cache.
const MAX_NODES: usize = 1 << 30;

/// A node and its entry in the table of indices.
const BYTES_PER_NODE: usize = size_of::<Node>() + 6;

/// A new store has room for this many nodes.
const FIRST_NODES: usize = 1 << 8;

/// What a level tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Level {
    pub(super) axis: usize,
    pub(super) bit: usize,
}

/// Its low half is never a complement.
#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    halves: [Set; 2],
    /// The first node whose newer half this is. Only later ones need the hash table.
    parent: u32,
}

impl Node {
    #[inline(always)]
    fn hash(self) -> u64 {
        let [low, high] = self.halves.map(|half| u64::from(half.0));
        FxBuildHasher.hash_one((low << 32 | high, self.level))
    }
}

pub(super) struct Store {
    /// From the bottom up. Level 0 tests nothing: it holds only the empty set and its complement.
    pub(super) levels: Vec<Level>,
    nodes: Vec<Node>,
    /// Finds the index of a node that is not the first parent of its newer half.
    indices: HashTable<u32>,
    cache: Cache,
    pub(super) pace: Pace,
}

impl Store {
    pub(super) fn new(pace: Pace) -> Self {
        let mut nodes = Vec::with_capacity(FIRST_NODES);
        nodes.push(Node::default());
        Self {
            levels: vec![Level::default()],
            nodes,
            indices: HashTable::new(),
            cache: Cache::new(FIRST_NODES),
            pace,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The highest level that the set tests.
    #[inline(always)]
    pub(super) fn top(&self, set: Set) -> usize {
        self.nodes[set.index()].level as usize
    }

    /// The set where the bit of `level` is 0, and where it is 1.
    #[inline(always)]
    pub(super) fn halves(&self, set: Set, level: usize) -> [Set; 2] {
        let node = self.nodes[set.index()];
        debug_assert!(node.level as usize <= level);
        if node.level as usize == level {
            node.halves.map(|half| half.signed_as(set))
        } else {
            [set; 2]
        }
    }

    /// The set with these halves.
    #[inline]
    pub(super) fn join(&mut self, level: usize, [low, high]: [Set; 2]) -> Attempt<Set> {
        debug_assert!(self.top(low) < level && self.top(high) < level);
        if low == high {
            return Ok(low);
        }
        let node = Node {
            level: level as u32,
            halves: [low, high].map(|half| half.signed_as(low)),
            parent: 0,
        };
        if self.nodes.len() == self.nodes.capacity() {
            self.grow()?;
        }
        let (new, nodes) = (self.nodes.len() as u32, &mut self.nodes);
        let newer = low.max(high).index();
        let is_it = |&index: &u32| {
            let other = nodes[index as usize];
            (other.level, other.halves) == (node.level, node.halves)
        };
        let index = match nodes[newer].parent {
            0 => {
                nodes[newer].parent = new;
                new
            }
            parent if is_it(&parent) => parent,
            _ => {
                let rehash = |&index: &u32| nodes[index as usize].hash();
                *self
                    .indices
                    .entry(node.hash(), is_it, rehash)
                    .or_insert(new)
                    .get()
            }
        };
        if index == new {
            nodes.push(node);
        }
        Ok(Set(2 * index).signed_as(low))
    }

    /// Doubles the room for nodes.
    #[cold]
    fn grow(&mut self) -> Attempt<()> {
        let len = self.nodes.len();
        if len >= MAX_NODES / 2 {
            return Err(Error::beyond("the decision diagram has too many nodes").into());
        }
        self.pace.hold(len * BYTES_PER_NODE)?;
        self.nodes.reserve_exact(len);
        self.cache.make_room_for(2 * len, &mut self.pace)
    }

    #[inline(always)]
    pub(super) fn and(&mut self, a: Set, b: Set) -> Attempt<Set> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Set::NONE || a == !b {
            Ok(Set::NONE)
        } else if a == Set::ALL || a == b {
            Ok(b)
        } else {
            self.and_nodes(a, b)
        }
    }

    fn and_nodes(&mut self, a: Set, b: Set) -> Attempt<Set> {
        if let Some(known) = self.cache.recall([b.0, a.0]) {
            return Ok(known);
        }
        self.pace.step()?;
        self.cache.note_miss(&mut self.pace)?;
        let level = self.top(a).max(self.top(b));
        let ([a0, a1], [b0, b1]) = (self.halves(a, level), self.halves(b, level));
        let halves = [self.and(a0, b0)?, self.and(a1, b1)?];
        let result = self.join(level, halves)?;
        Ok(self.cache.remember([b.0, a.0], result))
    }

    #[inline(always)]
    pub(super) fn or(&mut self, a: Set, b: Set) -> Attempt<Set> {
        self.and(!a, !b).map(Not::not)
    }

    /// The weightings that are in the set for some value of the bits of `axis`.
    pub(super) fn for_some(&mut self, set: Set, axis: usize) -> Attempt<Set> {
        if set.index() == 0 {
            return Ok(set);
        }
        let key = Unary::ForSome.key(set, 0, axis);
        if let Some(known) = self.cache.recall(key) {
            return Ok(known);
        }
        self.pace.step()?;
        let level = self.top(set);
        let [low, high] = self.halves(set, level);
        let low = self.for_some(low, axis)?;
        let result = if self.levels[level].axis != axis {
            let high = self.for_some(high, axis)?;
            self.join(level, [low, high])?
        } else if low == Set::ALL {
            low
        } else {
            let high = self.for_some(high, axis)?;
            self.or(low, high)?
        };
        Ok(self.cache.remember(key, result))
    }

    /// The weightings that lowering `axis` takes into the set, on the levels up to `level`.
    pub(super) fn above(&mut self, set: Set, axis: usize, level: usize) -> Attempt<Set> {
        let top = self.top(set);
        let matters = |&level: &usize| level == top || self.levels[level].axis == axis;
        let Some(level) = (1..=level).rfind(matters) else {
            return Ok(Set::NONE);
        };
        let key = Unary::Above.key(set, level, axis);
        if let Some(known) = self.cache.recall(key) {
            return Ok(known);
        }
        self.pace.step()?;
        let [low, high] = self.halves(set, level);
        let mut halves = [
            self.above(low, axis, level - 1)?,
            self.above(high, axis, level - 1)?,
        ];
        if self.levels[level].axis == axis {
            let into_low = self.for_some(low, axis)?;
            halves[1] = self.or(halves[1], into_low)?;
        }
        let result = self.join(level, halves)?;
        Ok(self.cache.remember(key, result))
    }

    /// The set that is left once the bit of `level` is known.
    pub(super) fn with_bit(&mut self, set: Set, level: usize, bit: usize) -> Attempt<Set> {
        let top = self.top(set);
        if top <= level {
            return Ok(self.halves(set, level)[bit]);
        }
        let key = [Unary::WithZero, Unary::WithOne][bit].key(set, level, 0);
        if let Some(known) = self.cache.recall(key) {
            return Ok(known);
        }
        self.pace.step()?;
        let [low, high] = self.halves(set, top);
        let halves = [
            self.with_bit(low, level, bit)?,
            self.with_bit(high, level, bit)?,
        ];
        let result = self.join(top, halves)?;
        Ok(self.cache.remember(key, result))
    }

    /// Frees every node that `roots` do not use, and gives them their new numbers.
    pub(super) fn keep(&mut self, roots: Vec<&mut Set>) -> Attempt<()> {
        // A node comes after its halves, so one pass down marks and one pass up copies.
        let mut copies = vec![Set::NONE; self.len()];
        roots
            .iter()
            .for_each(|root| copies[root.index()] = Set::ALL);
        for index in (1..self.len()).rev() {
            if copies[index] == Set::ALL {
                let halves = self.nodes[index].halves;
                halves
                    .iter()
                    .for_each(|half| copies[half.index()] = Set::ALL);
            }
        }
        copies[0] = Set::NONE;
        let (levels, nodes) = (take(&mut self.levels), take(&mut self.nodes));
        *self = Self::new(self.pace.emptied());
        self.levels = levels;
        for (index, node) in nodes.iter().enumerate() {
            if copies[index] == Set::ALL {
                let halves = node.halves.map(|half| copies[half.index()].signed_as(half));
                copies[index] = self.join(node.level as usize, halves)?;
            }
        }
        for root in roots {
            *root = copies[root.index()].signed_as(*root);
        }
        Ok(())
    }
}
