//! The search on positions that fit in 128 bits.

use std::cmp::Ordering;
use std::sync::Arc;

use fearless_simd::Simd;

use super::order::Features;
use super::packing::{Field, Packing};
use super::shortcuts::Shortcuts;
use super::small_kernel::{Shown, Structure};
use super::small_theorems::by_theorem;
use super::table::{Key, Table};
use super::team::{Member, Return, Round};
use crate::budget::{Budget, Meter};
use crate::engine::allowance::{Attempt, Stop};
use crate::engine::threads::share_out;
use crate::error::Result;
use crate::graph::Component;
use crate::graph::symmetry::Shape;
use crate::math::ones;
use crate::math::vectorized;
use crate::rules::{Outcome, Play};

/// A game lasts no longer than its total weight, and this search recurses.
const MAX_TOTAL_WEIGHT: u64 = 1000;

/// A question that takes fewer moves is not worth starting a thread.
const MOVES_ALONE: u64 = if cfg!(test) { 4 } else { 1 << 15 };

/// An allowance above this can never run out. Only then may threads help, since their count of
/// moves differs from run to run.
const ENDLESS: u64 = u64::MAX / 2;

#[derive(Clone, Copy)]
struct Child {
    position: u128,
    /// Lower is tried first.
    rank: i32,
    field: Field,
    left: u8,
}

enum Verdict {
    Loses,
    Wins,
    WinsBy(Field, u8),
}

pub(crate) struct Compact<'a> {
    packing: Arc<Packing>,
    structure: Box<Structure>,
    table: Table,
    /// The untried moves of every position on the current line of play.
    children: Vec<Child>,
    /// How many more moves may be tried.
    pub(super) allowance: u64,
    budget: &'a Budget,
    meter: Meter<'a>,
    shortcuts: Shortcuts,
    /// Only while it is one of several threads.
    member: Option<Box<Member>>,
}

impl<'a> Compact<'a> {
    /// The search for `graph`, if it is small enough. Ties between moves go by its structure.
    pub(crate) fn fit(
        graph: &Component,
        play: Play,
        allowance: u64,
        budget: &'a Budget,
    ) -> Result<Option<Self>> {
        if graph.edges.len() > 128 {
            return Ok(None);
        }
        let weights: Option<Vec<u8>> = graph
            .edges
            .iter()
            .map(|edge| u8::try_from(&edge.weight).ok())
            .collect();
        let Some(weights) = weights.filter(|weights| {
            weights.iter().copied().map(u64::from).sum::<u64>() <= MAX_TOTAL_WEIGHT
        }) else {
            return Ok(None);
        };
        let mut edges: Vec<_> = (0..)
            .zip(&graph.edges)
            .map(|(e, edge)| (e, edge.ends, weights[e]))
            .collect();
        if Packing::new(graph.vertices(), edges.iter().copied(), play).is_none() {
            return Ok(None);
        }
        let mut meter = budget.meter();
        let ranks = Shape::new(graph, true, &meter)?.ranks(&mut meter)?;
        edges.sort_by_key(|&(_, [u, v], weight)| {
            (ranks[u].min(ranks[v]), ranks[u].max(ranks[v]), weight)
        });
        let packing = Packing::new(graph.vertices(), edges.into_iter(), play);
        Ok(packing
            .map(|packing| Self::on(packing.into(), Table::new(usize::MAX), allowance, budget)))
    }

    /// The search for every graph of unit weights on this many vertices, which then share their
    /// table. The edge from u to v > u has the number v(v-1)/2 + u.
    pub(crate) fn for_all_graphs(
        vertices: usize,
        play: Play,
        table_bytes: usize,
        budget: &'a Budget,
    ) -> Option<Self> {
        if vertices < 2 {
            return None;
        }
        let pairs = (0..vertices).flat_map(|v| (0..v).map(move |u| [u, v]));
        let packing = Packing::new(
            vertices,
            pairs.enumerate().map(|(edge, ends)| (edge, ends, 1)),
            play,
        )?;
        Some(Self::on(
            packing.into(),
            Table::new(table_bytes),
            u64::MAX,
            budget,
        ))
    }

    fn on(packing: Arc<Packing>, table: Table, allowance: u64, budget: &'a Budget) -> Self {
        Self {
            packing,
            structure: Box::new(Structure::new()),
            table,
            children: Vec::new(),
            allowance,
            budget,
            meter: budget.meter(),
            shortcuts: Shortcuts::of(budget),
            member: None,
        }
    }

    pub(super) fn footprint(&self) -> u128 {
        self.table.bytes() as u128
    }

    /// Keeps the table from growing into these bytes of the budget.
    pub(super) fn leave_room_for(&mut self, bytes: u128) {
        self.table.beside = bytes;
    }

    /// Whether these weights fit the packing.
    pub(super) fn holds(&self, weights: &[u64]) -> bool {
        weights.iter().all(|&weight| weight <= MAX_TOTAL_WEIGHT)
            && weights.iter().sum::<u64>() <= MAX_TOTAL_WEIGHT
            && self.packing.holds(weights)
    }

    pub(super) fn has_value(&mut self, weights: &[u64], token: usize, value: u8) -> Attempt<bool> {
        match self.simplify(self.packing.pack(weights), token, value) {
            Ok(position) => Ok(!self.wins_on_threads(position, token, value)?),
            Err(_) => Ok(false),
        }
    }

    /// For a search [`for_all_graphs`](Self::for_all_graphs), a packed position is a set of edges.
    pub(crate) fn packed_has_value(
        &mut self,
        position: u128,
        token: usize,
        value: u8,
    ) -> Attempt<bool> {
        match self.simplify(position, token, value) {
            Ok(position) => Ok(!self.wins_alone(position, token, value)?),
            Err(_) => Ok(false),
        }
    }

    fn wins_alone(&mut self, position: u128, token: usize, heap: u8) -> Attempt<bool> {
        let first = self.children.len();
        let wins =
            vectorized!(self.shortcuts.level, simd => self.wins(simd, position, token, heap));
        self.children.truncate(first);
        wins
    }

    /// When the table is full the threads stop, it grows, and they begin again from what it knows.
    fn wins_on_threads(&mut self, position: u128, token: usize, heap: u8) -> Attempt<bool> {
        if self.allowance < ENDLESS || self.budget.threads() == 1 {
            return self.wins_alone(position, token, heap);
        }
        let allowance = std::mem::replace(&mut self.allowance, MOVES_ALONE);
        let mut found = self.wins_alone(position, token, heap);
        self.allowance += allowance - MOVES_ALONE;
        while matches!(found, Err(Stop::Allowance)) {
            let held = self.table.beside + self.footprint();
            let threads = Round::threads_beside(held, self.budget);
            let round = Arc::new(Round::new(self.table.room, threads));
            share_out(0..threads, threads, |_| {
                let mut search =
                    Self::on(self.packing.clone(), self.table.shared(), 0, self.budget);
                search.member = Some(Member::of(round.clone(), &search.table).into());
                round.end_with(search.wins_alone(position, token, heap));
            });
            self.table.room = round.room();
            if self.table.room == 0 {
                self.table.grow(threads, self.budget);
            }
            found = round.result();
        }
        found
    }

    pub(super) fn kernel(&mut self, weights: &[u64], token: usize) -> Option<u64> {
        let position = self.simplify(self.packing.pack(weights), token, 0).ok()?;
        self.structure.read(&self.packing, position);
        match self.structure.kernel(&self.packing, position, token)? {
            Shown::Loses(members) => Some(members),
            Shown::WinsBy(..) => None,
        }
    }

    pub(super) fn winning_move(
        &mut self,
        weights: &[u64],
        token: usize,
    ) -> Attempt<Option<(usize, u64)>> {
        self.children.clear();
        let verdict = match self.simplify(self.packing.pack(weights), token, 0) {
            Err(field) => Verdict::WinsBy(field, 0),
            Ok(position) => {
                vectorized!(self.shortcuts.level, simd => self.expand(simd, position, token, 0, true))?
            }
        };
        Ok(if let Verdict::WinsBy(field, left) = verdict {
            Some((field.edge.into(), left.into()))
        } else {
            None
        })
    }

    /// Leaves keep only the outcome, so they are pruned only once the heap is empty.
    #[inline(always)]
    fn simplify(&self, position: u128, token: usize, heap: u8) -> std::result::Result<u128, Field> {
        self.packing.prune(
            position,
            token,
            if heap == 0 {
                self.packing.all_vertices() & self.shortcuts.prunable
            } else {
                0
            },
        )
    }

    /// Whether the player to move wins the position beside a Nim heap.
    #[inline(always)]
    fn wins<S: Simd>(&mut self, simd: S, position: u128, token: usize, heap: u8) -> Attempt<bool> {
        if let Some(wins) = self.known(position, token, heap) {
            return Ok(wins);
        }
        let (key, first) = (Key::new(position, token, heap), self.children.len());
        let verdict = loop {
            if let Some(member) = &mut self.member {
                member.enter(key);
            }
            let verdict = self.expand(simd, position, token, heap, false);
            let Some(member) = &mut self.member else {
                break verdict;
            };
            self.children.truncate(first);
            match member.leave() {
                Some(Return::Settled(wins)) => return Ok(wins),
                Some(Return::Recalled) => {}
                None => break verdict,
            }
        };
        let wins = !matches!(verdict?, Verdict::Loses);
        self.table.put(key, wins, self.budget);
        Ok(wins)
    }

    #[inline(always)]
    fn known(&self, position: u128, token: usize, heap: u8) -> Option<bool> {
        if self.packing.live(position) & self.packing.around[token] == 0 {
            return Some(u64::from(heap) != !self.packing.doomed(position) >> token & 1);
        }
        self.table.get(Key::new(position, token, heap))
    }

    /// Recursion would lose the instruction set that was picked; this keeps it.
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        position: u128,
        token: usize,
        heap: u8,
        needs_move: bool,
    ) -> Attempt<Verdict> {
        simd.vectorize(
            #[inline(always)]
            || self.expand_inline(simd, position, token, heap, needs_move),
        )
    }

    #[inline(always)]
    fn expand_inline<S: Simd>(
        &mut self,
        simd: S,
        whole: u128,
        token: usize,
        heap: u8,
        needs_move: bool,
    ) -> Attempt<Verdict> {
        self.meter.tick(1)?;
        if heap > 0
            && let Ok(pruned) = self.simplify(whole, token, 0)
            && !self.wins(simd, pruned, token, 0)?
        {
            return Ok(Verdict::Wins);
        }
        self.structure.read(&self.packing, whole);
        let component = self.structure.reach(token, u64::MAX);
        let position = self
            .packing
            .without(whole, self.packing.all_vertices() & !component);
        // What lies beyond a bridge is then searched once, whatever was left behind.
        let is_trimmed = position != whole && !needs_move;
        if is_trimmed && let Some(wins) = self.table.get(Key::new(position, token, heap)) {
            return Ok(if wins { Verdict::Wins } else { Verdict::Loses });
        }
        if heap == 0 {
            let (packing, structure) = (&*self.packing, &*self.structure);
            if self.shortcuts.seeks_kernels {
                match structure.kernel(packing, position, token) {
                    Some(Shown::Loses(_)) => return Ok(Verdict::Loses),
                    Some(Shown::WinsBy(field, left)) => return Ok(Verdict::WinsBy(field, left)),
                    None => {}
                }
            }
            if !needs_move
                && let Some(outcome) =
                    by_theorem(packing, structure, position, token, component, self.budget)?
            {
                return Ok(if outcome == Outcome::N {
                    Verdict::Wins
                } else {
                    Verdict::Loses
                });
            }
        }
        let first = self.children.len();
        // No value exceeds the number of moves, so that one is left when the smaller are ruled out.
        let mut verdict = match u16::from(heap).cmp(&self.structure.load[token]) {
            Ordering::Less => self.gather(position, token, heap, needs_move)?,
            Ordering::Equal => Verdict::Loses,
            Ordering::Greater => Verdict::Wins,
        };
        if matches!(verdict, Verdict::Loses) {
            if self.shortcuts.orders_moves {
                self.children[first..].sort_by_key(|child| child.rank);
            }
            let (mut place, end) = (first, self.children.len());
            while let Some(&child) = self.children.get(place) {
                let to = child.field.across(token);
                place += 1;
                if let Some(member) = &mut self.member {
                    if place > end {
                        member.stop_waiting();
                    } else if member.puts_off(Key::new(child.position, to, heap)) {
                        self.children.push(child);
                        continue;
                    }
                }
                // Threads take the moves at the root one by one, so that the first to win is given.
                let wins = match needs_move {
                    true => self.wins_on_threads(child.position, to, heap)?,
                    false => self.wins(simd, child.position, to, heap)?,
                };
                if !wins {
                    verdict = Verdict::WinsBy(child.field, child.left);
                    break;
                }
                if let Some(member) = &mut self.member {
                    member.doubt();
                }
            }
        }
        self.children.truncate(first);
        for smaller in 1..heap {
            if matches!(verdict, Verdict::Loses) && !self.wins(simd, position, token, smaller)? {
                verdict = Verdict::Wins;
            }
        }
        if is_trimmed {
            self.table.put(
                Key::new(position, token, heap),
                !matches!(verdict, Verdict::Loses),
                self.budget,
            );
        }
        Ok(verdict)
    }

    /// Lists the moves whose result is not yet known, unless one is known to win.
    #[inline(always)]
    fn gather(
        &mut self,
        position: u128,
        token: usize,
        heap: u8,
        at_root: bool,
    ) -> Attempt<Verdict> {
        let (packing, structure) = (&*self.packing, &*self.structure);
        self.allowance = match self.allowance.checked_sub(structure.load[token].into()) {
            Some(left) => left,
            None => self
                .member
                .as_mut()
                .ok_or(Stop::Allowance)?
                .check_in(&self.table)?,
        };
        let live = packing.live(position);
        let (first, mut entered) = (self.children.len(), 0);
        for field in packing.fields(live & packing.around[token]) {
            let (to, weight) = (field.across(token), field.weight(position));
            if packing.is_simple && ones(entered).any(|twin| structure.are_twins(twin, to)) {
                continue;
            }
            entered |= 1 << to;
            let onward =
                packing.fields(packing.live(field.with_weight(position, 0)) & packing.around[to]);
            let balancing = onward.fold(0, |xor, field| xor ^ field.weight(position));
            for left in 0..weight {
                let suspects = if heap == 0 {
                    1 << token & self.shortcuts.prunable
                } else {
                    0
                };
                let Ok(child) = packing.prune(field.with_weight(position, left), to, suspects)
                else {
                    continue;
                };
                let edges = packing.live(child);
                let features = Features {
                    replies: i32::from(structure.load[to]) - i32::from(weight - left),
                    degree: (edges & packing.around[to]).count_ones() as i32,
                    edges: edges.count_ones() as i32,
                    weight: weight.into(),
                    left: left.into(),
                    balances: left == balancing,
                };
                self.children.push(Child {
                    position: child,
                    rank: features.rank(packing.play),
                    field,
                    left,
                });
            }
        }
        Ok(self.drop_known(first, token, heap, at_root))
    }

    /// Looks up the moves from the `first` on all together, so that their cache misses overlap.
    #[inline(always)]
    fn drop_known(&mut self, first: usize, token: usize, heap: u8, at_root: bool) -> Verdict {
        for child in &self.children[first..] {
            let to = child.field.across(token);
            self.table.fetch(Key::new(child.position, to, heap));
        }
        let (mut end, mut best_failed) = (first, i32::MAX);
        for place in first..self.children.len() {
            let child = self.children[place];
            // At the root, what the table happens to hold must not choose the move.
            match self.known(child.position, child.field.across(token), heap) {
                Some(true) => best_failed = best_failed.min(child.rank),
                Some(false) if !at_root => return Verdict::WinsBy(child.field, child.left),
                _ => (self.children[end], end) = (child, end + 1),
            }
        }
        self.children.truncate(end);
        if let Some(member) = &mut self.member
            && (self.children[first..].iter()).all(|child| child.rank > best_failed)
        {
            member.doubt();
        }
        Verdict::Loses
    }
}
