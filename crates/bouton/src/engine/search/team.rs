//! How threads share one question of the compact search.
//!
//! Each searches the whole question, on one table. It puts off a move that another is at work on,
//! and drops a position that another has settled.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::table::{Key, Table};
use crate::budget::Budget;
use crate::engine::allowance::{Attempt, Stop};

const MOVES_PER_CHECK: u64 = if cfg!(test) { 4 } else { 1 << 9 };

/// Each thread's marks, its moves, and its stack.
const BYTES_PER_THREAD: u128 = 1 << 19;
const MARKS_PER_THREAD: usize = 1 << 12;

fn tune(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// What the threads have in common, until the question is answered or the table is full.
pub(super) struct Round {
    /// By a hash of the positions that threads are at work on: 1 more than the moves that have
    /// failed there. A wrong mark changes only the order of moves.
    marks: Box<[AtomicU32]>,
    room: AtomicUsize,
    is_over: AtomicBool,
    result: Mutex<Attempt<bool>>,
    t: [usize; 4],
}

impl Round {
    /// As many threads as have room beside the bytes that are `held`.
    pub(super) fn threads_beside(held: u128, budget: &Budget) -> usize {
        let fit = |&threads: &usize| {
            budget
                .admit(held + threads as u128 * BYTES_PER_THREAD)
                .is_ok()
        };
        (2..=budget.threads()).rfind(fit).unwrap_or(1)
    }

    /// The table has `room` for so many entries.
    pub(super) fn new(room: usize, threads: usize) -> Self {
        let marks = (threads * MARKS_PER_THREAD).next_power_of_two();
        Self {
            marks: (0..marks).map(|_| AtomicU32::new(0)).collect(),
            room: room.into(),
            is_over: false.into(),
            result: Err(Stop::Allowance).into(),
            t: [
                tune("TA", 1),
                tune("TB", 1000),
                tune("TC", 0),
                tune("TD", 0),
            ],
        }
    }

    pub(super) fn room(&self) -> usize {
        self.room.load(Relaxed)
    }

    pub(super) fn end_with(&self, found: Attempt<bool>) {
        self.is_over.store(true, Relaxed);
        let mut result = self.result.lock().unwrap_or_else(PoisonError::into_inner);
        if matches!(*result, Err(Stop::Allowance)) {
            *result = found;
        }
    }

    /// [`Stop::Allowance`] if the question needs another round.
    pub(super) fn result(&self) -> Attempt<bool> {
        let mut result = self.result.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut result, Err(Stop::Allowance))
    }

    fn mark(&self, key: Key) -> &AtomicU32 {
        &self.marks[key.bucket(u64::BITS - self.marks.len().ilog2())]
    }
}

/// One thread's part in a round.
pub(super) struct Member {
    round: Arc<Round>,
    /// The positions on its line of play, with the moves that have failed at each.
    line: Vec<(Key, u32)>,
    /// So many of them have lasted through a check. Only these and the next are marked, since a
    /// mark costs the other threads a cache miss.
    lasting: usize,
    /// The depth of a position that another thread has settled, and whether it wins.
    settled: Option<(usize, bool)>,
    /// The room that its table had at the last check.
    room: usize,
}

impl Member {
    pub(super) fn of(round: Arc<Round>, table: &Table) -> Self {
        Self {
            round,
            line: Vec::new(),
            lasting: 0,
            settled: None,
            room: table.room,
        }
    }

    pub(super) fn enter(&mut self, key: Key) {
        if self.line.len() == self.lasting {
            self.round.mark(key).store(1, Relaxed);
        }
        self.line.push((key, 0));
    }

    /// Whether the position that is left wins, if another thread has settled it.
    pub(super) fn leave(&mut self) -> Option<bool> {
        let ((key, _), depth) = (self.line.pop()?, self.line.len());
        if depth <= self.lasting {
            self.round.mark(key).store(0, Relaxed);
            self.lasting = depth;
        }
        let settled = self.settled.take_if(|(at, _)| *at == depth);
        settled.map(|(_, wins)| wins)
    }

    /// Whether the move to `option`, at this place among so many `moves`, should wait for the others.
    pub(super) fn puts_off(&mut self, option: Key, place: usize, moves: usize) -> bool {
        if let Some((_, failed)) = self.line.last_mut() {
            *failed = place as u32;
        }
        let t = self.round.t;
        if place >= moves || place < t[0] {
            return false;
        }
        let mark = self.round.mark(option).load(Relaxed) as usize;
        mark > 0 && mark - 1 + t[3] < t[1] + place * t[2]
    }

    /// The moves until the next check; or [`Stop::Allowance`], to go back along the line.
    #[cold]
    pub(super) fn check_in(&mut self, table: &Table) -> Attempt<u64> {
        let round = &*self.round;
        let added = std::mem::replace(&mut self.room, table.room) - table.room;
        let less = |room: usize| Some(room.saturating_sub(added));
        let room = round.room.fetch_update(Relaxed, Relaxed, less);
        if room.is_ok_and(|room| room <= added) || round.is_over.load(Relaxed) {
            return Err(Stop::Allowance);
        }
        self.lasting = self.line.len();
        for (depth, &(key, failed)) in self.line.iter().enumerate() {
            if let Some(wins) = table.get(key) {
                self.settled = Some((depth, wins));
                return Err(Stop::Allowance);
            }
            if round.mark(key).load(Relaxed) <= failed {
                round.mark(key).store(failed + 1, Relaxed);
            }
        }
        Ok(MOVES_PER_CHECK)
    }
}
