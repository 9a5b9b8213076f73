//! How threads share one question of the compact search.
//!
//! Each searches the whole question, on one table. It drops a position that another has settled,
//! and puts off a move that another is at work on, as long as that move seems to fail. Once the
//! best reply to it has failed, it seems to win: then the other moves are likely to be wasted work,
//! and every reply is likely to be needed, so the threads divide the replies instead.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::table::{Key, Table};
use crate::budget::Budget;
use crate::engine::allowance::{Attempt, Stop};

const MOVES_PER_CHECK: u64 = if cfg!(test) { 4 } else { 1 << 9 };

/// Each thread's marks, its moves, and its stack.
const BYTES_PER_THREAD: u128 = 1 << 19;
const MARKS_PER_THREAD: usize = 1 << 13;

/// The marks of a position: no thread is there; its best move is being tried; that move has failed.
const FREE: u8 = 0;
const HOPEFUL: u8 = 1;
const DOUBTED: u8 = 2;

/// What the threads have in common, until the question is answered or the table is full.
pub(super) struct Round {
    /// By a hash of the positions that threads are at work on. A wrong mark changes only the order
    /// of moves.
    marks: Box<[AtomicU8]>,
    room: AtomicUsize,
    is_over: AtomicBool,
    result: Mutex<Attempt<bool>>,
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
            marks: (0..marks).map(|_| AtomicU8::new(FREE)).collect(),
            room: room.into(),
            is_over: false.into(),
            result: Err(Stop::Allowance).into(),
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

    fn mark(&self, key: Key) -> &AtomicU8 {
        &self.marks[key.bucket(u64::BITS - self.marks.len().ilog2())]
    }
}

/// Why a thread has come back to a position on its line of play.
pub(super) enum Return {
    /// Another thread has found whether it wins.
    Settled(bool),
    /// A move that was put off there now seems to win.
    Recalled,
}

/// One thread's part in a round.
pub(super) struct Member {
    round: Arc<Round>,
    /// The positions on its line of play, with their marks.
    line: Vec<(Key, u8)>,
    /// So many of them have lasted through a check. Only these and the next are marked, since a
    /// mark costs the other threads a cache miss.
    lasting: usize,
    /// The options that it has put off, each with the depth of the position before it.
    waiting: Vec<(usize, Key)>,
    /// The option that it last came back for, which is not put off again.
    recalled: Option<Key>,
    /// The depth that it is going back to.
    returning: Option<(usize, Return)>,
    /// The room that its table had at the last check.
    room: usize,
}

impl Member {
    pub(super) fn of(round: Arc<Round>, table: &Table) -> Self {
        Self {
            round,
            line: Vec::new(),
            lasting: 0,
            waiting: Vec::new(),
            recalled: None,
            returning: None,
            room: table.room,
        }
    }

    pub(super) fn enter(&mut self, position: Key) {
        if self.line.len() == self.lasting {
            self.round.mark(position).store(HOPEFUL, Relaxed);
        }
        self.line.push((position, HOPEFUL));
    }

    /// Says why, if it was going back to the position that it leaves.
    pub(super) fn leave(&mut self) -> Option<Return> {
        self.stop_waiting();
        let ((position, _), depth) = (self.line.pop()?, self.line.len());
        if depth <= self.lasting {
            self.round.mark(position).store(FREE, Relaxed);
            self.lasting = depth;
        }
        let arrived = self.returning.take_if(|(to, _)| *to == depth);
        arrived.map(|(_, reason)| reason)
    }

    /// Notes that the best move from the latest position has failed.
    pub(super) fn doubt(&mut self) {
        if let Some((_, mark)) = self.line.last_mut() {
            *mark = DOUBTED;
        }
    }

    /// Whether the move to `option` should wait until the others have been tried. The best move
    /// never does, since it often wins.
    pub(super) fn puts_off(&mut self, option: Key) -> bool {
        let is_doubted = matches!(self.line.last(), Some((_, DOUBTED)));
        let waits = is_doubted
            && self.round.mark(option).load(Relaxed) == HOPEFUL
            && self.recalled != Some(option);
        if waits {
            self.waiting.push((self.line.len() - 1, option));
        }
        waits
    }

    /// Forgets the moves that were put off at the latest position.
    pub(super) fn stop_waiting(&mut self) {
        let depth = self.line.len() - 1;
        while self.waiting.pop_if(|(at, _)| *at == depth).is_some() {}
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
        for (depth, &(position, mark)) in self.line.iter().enumerate() {
            if let Some(wins) = table.get(position) {
                self.returning = Some((depth, Return::Settled(wins)));
                return Err(Stop::Allowance);
            }
            if round.mark(position).load(Relaxed) < mark {
                round.mark(position).store(mark, Relaxed);
            }
        }
        for &(depth, option) in &self.waiting {
            if round.mark(option).load(Relaxed) == DOUBTED || table.get(option) == Some(false) {
                (self.returning, self.recalled) = (Some((depth, Return::Recalled)), Some(option));
                return Err(Stop::Allowance);
            }
        }
        Ok(MOVES_PER_CHECK)
    }
}
