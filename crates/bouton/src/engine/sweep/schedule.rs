//! Hands tasks to threads. A task needs the lines of each outer wheel from the task one turn
//! lower, and owns them while it runs, so threads share no memory.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::plan::Sweep;
use super::quads::Quads;
use super::task::{Block, Worker};
use crate::error::{Error, Result};

pub(super) struct Schedule<'a> {
    sweep: &'a Sweep<'a>,
    /// The mirror image of each block of the first task, if the sweep is folded.
    inner_images: Vec<usize>,
    state: Mutex<State>,
    changed: Condvar,
}

/// A task is named by the number of its first block.
#[derive(Default)]
struct State {
    ready: BTreeSet<u128>,
    running: BTreeSet<u128>,
    /// Lines that wait for a task, by task and wheel.
    waiting: FxHashMap<(u128, usize), Quads>,
    /// For each wheel, memory to use again.
    spare: Vec<Vec<Quads>>,
    done: u64,
    failure: Option<Error>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(sweep: &'a Sweep<'a>) -> Self {
        let state = State {
            ready: BTreeSet::from([0]),
            spare: sweep.wheels.iter().map(|_| Vec::new()).collect(),
            ..State::default()
        };
        Self {
            sweep,
            inner_images: (0..sweep.strides[sweep.inner])
                .take_while(|_| sweep.fold.is_some())
                .map(|block| sweep.image(block) as usize)
                .collect(),
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn outer_wheels(&self) -> std::ops::Range<usize> {
        self.sweep.inner..self.sweep.wheels.len()
    }

    /// Runs tasks until none is left.
    pub(super) fn work(&self, visit: &mut dyn FnMut(&Block) -> Result<()>) {
        let mut worker = Worker::new(self.sweep);
        while let Some(task) = self.take(&mut worker) {
            let result = worker.run(visit);
            self.give_back(task, &mut worker, result);
        }
    }

    fn take(&self, worker: &mut Worker) -> Option<u128> {
        let strides = &self.sweep.strides;
        let reach = u128::from(self.sweep.lookahead()) * strides[self.sweep.inner];
        let must_wait = |state: &mut State| match (state.running.first(), state.ready.first()) {
            (Some(&oldest), next) => {
                state.failure.is_none() && next.is_none_or(|&next| next >= oldest + reach)
            }
            (None, _) => false,
        };
        let mut state = self
            .changed
            .wait_while(self.lock(), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        let task = state
            .ready
            .pop_first()
            .filter(|_| state.failure.is_none())?;
        state.running.insert(task);
        for wheel in self.outer_wheels() {
            worker.turns[wheel] = self.sweep.turn(task, wheel);
            let lines = state.waiting.remove(&(task, wheel));
            worker.seen[wheel] = lines
                .or_else(|| state.spare[wheel].pop())
                .unwrap_or_default();
        }
        Some(task)
    }

    fn give_back(&self, task: u128, worker: &mut Worker, result: Result<()>) {
        let sweep = self.sweep;
        let mut state = self.lock();
        for wheel in self.outer_wheels() {
            let lines = std::mem::take(&mut worker.seen[wheel]);
            if worker.turns[wheel] == worker.last_turn(wheel) {
                state.spare[wheel].push(lines);
                continue;
            }
            let next = task + sweep.strides[wheel];
            // Where the folded wheels meet, what was P lower on one was so on the other, mirrored.
            if sweep.is_folded(wheel) && worker.turns[wheel] + 1 == worker.turns[wheel + 1] {
                let room = state.spare[wheel + 1].pop();
                let image = self.mirrored(&lines, room);
                self.deliver(&mut state, sweep.image(next), wheel + 1, image);
            }
            self.deliver(&mut state, next, wheel, lines);
        }
        state.running.remove(&task);
        state.done += 1;
        state.failure = state.failure.take().or(result.err());
        let tasks = sweep.blocks() / sweep.strides[sweep.inner];
        sweep
            .budget
            .report(state.done, tasks.min(u64::MAX.into()) as u64);
        self.changed.notify_all();
    }

    fn deliver(&self, state: &mut State, task: u128, wheel: usize, lines: Quads) {
        state.waiting.insert((task, wheel), lines);
        let has_lines = |wheel: usize| {
            self.sweep.turn(task, wheel) == 0 || state.waiting.contains_key(&(task, wheel))
        };
        if self.outer_wheels().all(has_lines) {
            state.ready.insert(task);
        }
    }

    /// The same lines, in the order of their mirror images.
    fn mirrored(&self, lines: &Quads, room: Option<Quads>) -> Quads {
        let mut image = room.unwrap_or_else(|| Quads::zeros(lines.len()));
        let length = lines.len() / self.inner_images.len();
        for (line, &place) in lines.chunks(length).zip(&self.inner_images) {
            image[place * length..][..length].copy_from_slice(line);
        }
        image
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }
}
