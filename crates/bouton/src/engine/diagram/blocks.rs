//! Solves a box of weightings by halving it, and solves equal blocks once.
//!
//! A *block* is what is left of the box once the bits above some level are fixed. All that it needs
//! from outside is, for each vertex, the *candidates*: the weightings with no winning move out of
//! the block. The low half is solved first, since no move leads from it to the high half. Its
//! P-positions then strike out candidates of the high half.
//!
//! A vertex with no candidate has no P-position, so no move to it matters. Without such vertices
//! the graph falls into parts, which are solved and remembered one by one.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::scope::Scope;
use super::set::Set;
use super::store::{Level, Store};
use crate::engine::allowance::Attempt;
use crate::error::Error;
use crate::math::ones;
use crate::rules::Play;

/// A record starts with its level and the two halves of its set of vertices.
const HEADER: usize = 3;

pub(super) struct Blocks {
    pub(super) scope: Scope,
    /// For each level and vertex, the neighbours along the axes that have a bit at or below it.
    neighbours: Vec<u64>,
    /// For each solved block: the header, the candidates, and the P-positions.
    records: Vec<Set>,
    /// Finds the start of a record.
    starts: HashTable<u32>,
    /// A set for each vertex, for each half that is being solved.
    stack: Vec<Set>,
}

impl Blocks {
    pub(super) fn new(scope: Scope) -> Self {
        Self {
            neighbours: vec![0; scope.vertices],
            scope,
            records: Vec::new(),
            starts: HashTable::new(),
            stack: Vec::new(),
        }
    }

    /// The P-positions of each vertex, for every weighting of the store's levels.
    pub(super) fn solve_box(&mut self, store: &mut Store) -> Attempt<Vec<Set>> {
        let (vertices, all) = (self.scope.vertices, self.scope.all_vertices());
        for level in &store.levels[self.neighbours.len() / vertices..] {
            let (axis, row) = (self.scope.axes[level.axis], self.neighbours.len());
            self.neighbours.extend_from_within(row - vertices..);
            for vertex in ones(axis.vertices(all)) {
                self.neighbours[row + vertex] |= 1 << axis.across(vertex);
            }
        }
        self.stack.clear();
        for vertex in 0..vertices {
            self.stack.push(candidates(&self.scope, vertex, store)?);
        }
        self.solve(store, store.levels.len() - 1, all)?;
        Ok(std::mem::take(&mut self.stack))
    }

    /// Turns the candidates of `among`, on top of the stack, into P-positions.
    fn solve(&mut self, store: &mut Store, level: usize, among: u64) -> Attempt<()> {
        let vertices = self.scope.vertices;
        let (base, row) = (self.stack.len() - vertices, level * vertices);
        let mut alive = ones(among).fold(0, |alive, vertex| {
            alive | u64::from(self.stack[base + vertex] != Set::NONE) << vertex
        });
        while alive != 0 {
            let first = alive.trailing_zeros() as usize;
            let mut part = self.neighbours[row + first] & alive;
            alive &= !(1 << first);
            // With no move left to it, every candidate is P.
            if part == 0 {
                continue;
            }
            part |= 1 << first;
            while let Some(vertex) = ones(part & alive).next() {
                alive ^= 1 << vertex;
                part |= self.neighbours[row + vertex] & alive;
            }
            self.solve_part(store, level, part)?;
        }
        Ok(())
    }

    fn solve_part(&mut self, store: &mut Store, mut level: usize, part: u64) -> Attempt<()> {
        let vertices = self.scope.vertices;
        let base = self.stack.len() - vertices;
        let top = ones(part).fold(0, |top, vertex| {
            top.max(store.top(self.stack[base + vertex]))
        });
        // The halves are equal where neither the candidates nor the moves depend on the bit.
        let (axis, movers) = loop {
            let axis = store.levels[level].axis;
            let ends = self.scope.axes[axis].vertices(part);
            let movers = if ends & !part == 0 { ends } else { 0 };
            if level == top || movers != 0 {
                break (axis, movers);
            }
            level -= 1;
        };
        debug_assert!(level > 0, "a part has a move");
        store.pace.step()?;
        let key = self.stack.len();
        let header = [level as u32, part as u32, (part >> 32) as u32];
        self.stack.extend(header.map(Set));
        for vertex in ones(part) {
            self.stack.push(self.stack[base + vertex]);
        }
        let (records, sought) = (&self.records, &self.stack[key..]);
        let (hash, width) = (FxBuildHasher.hash_one(sought), sought.len());
        let is_it = |&start: &u32| records[start as usize..].starts_with(sought);
        if let Some(&start) = self.starts.find(hash, is_it) {
            for (vertex, &solved) in ones(part).zip(&records[start as usize + width..]) {
                self.stack[base + vertex] = solved;
            }
            self.stack.truncate(key);
            return Ok(());
        }

        let (low, high) = (key + width, key + width + vertices);
        self.stack.resize(high, Set::NONE);
        for vertex in ones(part) {
            [self.stack[low + vertex], self.stack[base + vertex]] =
                store.halves(self.stack[base + vertex], level);
        }
        self.solve(store, level - 1, part)?;
        self.stack.extend_from_within(base..key);
        for vertex in ones(movers) {
            if self.stack[high + vertex] != Set::NONE {
                let target = self.stack[low + self.scope.axes[axis].across(vertex)];
                let wins = store.for_some(target, axis)?;
                self.stack[high + vertex] = store.and(self.stack[high + vertex], !wins)?;
            }
        }
        self.solve(store, level - 1, part)?;
        for vertex in ones(part) {
            let halves = [low, high].map(|half| self.stack[half + vertex]);
            self.stack[base + vertex] = store.join(level, halves)?;
        }

        self.make_room(store, 2 * width)?;
        let start = self.records.len() as u32;
        self.records.extend(&self.stack[key..low]);
        self.records
            .extend(ones(part).map(|vertex| self.stack[base + vertex]));
        let rehash = |&start: &u32| FxBuildHasher.hash_one(key_at(&self.records, start as usize));
        self.starts.insert_unique(hash, start, rehash);
        self.stack.truncate(key);
        Ok(())
    }

    fn make_room(&mut self, store: &mut Store, words: usize) -> Attempt<()> {
        let len = self.records.len();
        if len + words > self.records.capacity() {
            let more = len / 2 + 64 * words;
            if len + more > u32::MAX as usize {
                return Err(Error::beyond("the decision diagram has too many blocks").into());
            }
            store.pace.hold(more * size_of::<Set>())?;
            self.records.reserve_exact(more);
        }
        let blocks = self.starts.len();
        if blocks == self.starts.capacity() {
            store.pace.hold(6 * blocks)?;
            // Filling a new table reads the records in order, where growing the old one would not.
            self.starts = HashTable::new();
            self.starts = HashTable::with_capacity((2 * blocks).max(256));
            let hash = |&start: &u32| FxBuildHasher.hash_one(key_at(&self.records, start as usize));
            let mut start = 0;
            while start < len {
                self.starts
                    .insert_unique(hash(&(start as u32)), start as u32, hash);
                start += 2 * key_at(&self.records, start).len() - HEADER;
            }
        }
        Ok(())
    }
}

/// The header and the candidates of a record.
fn key_at(records: &[Set], start: usize) -> &[Set] {
    let members = records[start + 1].0.count_ones() + records[start + 2].0.count_ones();
    &records[start..start + HEADER + members as usize]
}

/// The weightings that do not win outright. In misère play, those with no move do.
fn candidates(scope: &Scope, vertex: usize, store: &mut Store) -> Attempt<Set> {
    if scope.play == Play::Normal {
        return Ok(Set::ALL);
    }
    let at_vertex = scope.at(vertex).fold(0u64, |set, axis| set | 1 << axis);
    (1..store.levels.len()).try_fold(Set::NONE, |below, level| {
        let Level { axis, .. } = store.levels[level];
        match at_vertex >> axis & 1 {
            0 => Ok(below),
            _ => store.join(level, [below, Set::ALL]),
        }
    })
}
