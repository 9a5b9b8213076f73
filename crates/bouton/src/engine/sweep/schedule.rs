//! Hands tasks to threads. A task needs the lines of each outer wheel from the task one turn
//! lower, and owns them while it runs, so threads share no memory.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::quads::Quads;
use super::task::Worker;
use super::{Block, Sweep};
use crate::error::{Error, Result};

pub(super) struct Schedule<'a> {
    sweep: &'a Sweep<'a>,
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
            worker.turns[wheel] = (task % strides[wheel + 1] / strides[wheel]) as u64;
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
            if worker.turns[wheel] == sweep.wheels[wheel].top {
                state.spare[wheel].push(lines);
                continue;
            }
            let next = task + sweep.strides[wheel];
            state.waiting.insert((next, wheel), lines);
            if self
                .outer_wheels()
                .all(|other| worker.turns[other] == 0 || state.waiting.contains_key(&(next, other)))
            {
                state.ready.insert(next);
            }
        }
        state.running.remove(&task);
        state.done += 1;
        state.failure = state.failure.take().or(result.err());
        let tasks = sweep.strides[sweep.wheels.len()] / sweep.strides[sweep.inner];
        sweep
            .budget
            .report(state.done, tasks.min(u64::MAX.into()) as u64);
        self.changed.notify_all();
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }
}
