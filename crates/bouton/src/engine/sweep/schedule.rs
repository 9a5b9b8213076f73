//! Hands tasks to threads. A task needs the lines of each outer wheel from the task one turn
//! lower, or from an image of that. It owns them while it runs, so threads share no memory.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::mirror::Mirror;
use super::plan::Sweep;
use super::quads::Quads;
use super::task::{Route, Task};
use super::worker::{Block, Worker};
use crate::error::{Error, Result};

pub(super) struct Schedule<'a> {
    sweep: &'a Sweep<'a>,
    /// One for each symmetry.
    mirrors: Vec<Mirror<'a>>,
    tasks: u64,
    state: Mutex<State>,
    changed: Condvar,
}

/// The lines of a wheel, whose image under the symmetry a task needs.
struct Delivery {
    wheel: usize,
    symmetry: usize,
    lines: Quads,
}

#[derive(Default)]
struct State {
    ready: BTreeSet<u128>,
    running: BTreeSet<u128>,
    /// What waits for each task.
    waiting: FxHashMap<u128, Vec<Delivery>>,
    /// Memory to use again, by its length.
    spare: FxHashMap<usize, Vec<Quads>>,
    /// The blocks of all the lines so far.
    allocated: u128,
    done: u64,
    failure: Option<Error>,
}

impl State {
    fn release(&mut self, lines: Quads) {
        self.spare.entry(lines.len()).or_default().push(lines);
    }
}

impl<'a> Schedule<'a> {
    pub(super) fn new(sweep: &'a Sweep<'a>) -> Self {
        let symmetries = 0..sweep.odometer.group.len();
        Self {
            sweep,
            mirrors: Vec::from_iter(symmetries.map(|symmetry| Mirror::new(sweep, symmetry))),
            tasks: sweep.odometer.tasks().try_into().unwrap_or(u64::MAX),
            state: Mutex::new(State {
                ready: BTreeSet::from([0]),
                ..State::default()
            }),
            changed: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs tasks until none is left.
    pub(super) fn work(&self, visit: &mut dyn FnMut(&Block) -> Result<()>) {
        let (odometer, mut worker) = (&self.sweep.odometer, Worker::new(self.sweep));
        while let Some((number, deliveries)) = self.take() {
            let task = Task::new(odometer, number);
            let routes = (odometer.outer()).filter_map(|wheel| Some((wheel, task.route(wheel)?)));
            let routes: Vec<_> = routes.collect();
            let result = (self.unpack(&task, deliveries, &mut worker))
                .and_then(|()| worker.run(&task, &routes, visit));
            self.give_back(&task, result.map(|()| routes), &mut worker);
        }
    }

    fn take(&self) -> Option<(u128, Vec<Delivery>)> {
        let reach = (self.sweep.lookahead()).saturating_mul(self.sweep.odometer.task_blocks());
        let must_wait = |state: &mut State| match (state.running.first(), state.ready.first()) {
            (Some(&oldest), next) => {
                let is_far = |&next: &u128| next.saturating_sub(oldest) >= reach;
                state.failure.is_none() && next.is_none_or(is_far)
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
        Some((task, state.waiting.remove(&task).unwrap_or_default()))
    }

    /// Memory for the lines of a wheel, with anything in it.
    fn room(&self, wheel: usize) -> Quads {
        let odometer = &self.sweep.odometer;
        let blocks = odometer.task_blocks() * odometer.wheels[wheel].moves.len() as u128;
        let quads = blocks as usize * self.sweep.lanes.quads();
        let mut state = self.lock();
        let spare = state.spare.get_mut(&quads).and_then(Vec::pop);
        state.allocated += if spare.is_none() { blocks } else { 0 };
        drop(state);
        spare.unwrap_or_else(|| Quads::zeros(quads))
    }

    /// Gives the worker lines for every outer wheel.
    fn unpack(&self, task: &Task, deliveries: Vec<Delivery>, worker: &mut Worker) -> Result<()> {
        let (odometer, Worker { seen, meter, .. }) = (&self.sweep.odometer, worker);
        let mut reflected = |symmetry: usize, wheel: usize, lines: &Quads| {
            let mut image = self.room(wheel);
            self.mirrors[symmetry].reflect(wheel, lines, &mut image, meter)?;
            Ok::<_, Error>(image)
        };
        for delivery in deliveries {
            let (symmetry, mut lines) = (delivery.symmetry, delivery.lines);
            if symmetry > 0 {
                let image = reflected(symmetry, delivery.wheel, &lines)?;
                self.lock().release(std::mem::replace(&mut lines, image));
            }
            // Wheels that the task's own symmetries exchange get one delivery between them.
            let wheel = odometer.images[symmetry][delivery.wheel];
            debug_assert!(seen[wheel].is_empty() && task.turns[wheel] > 0);
            seen[wheel] = lines;
            for symmetry in task.stabilizer() {
                let twin = odometer.images[symmetry][wheel];
                if seen[twin].is_empty() {
                    seen[twin] = reflected(symmetry, wheel, &seen[wheel])?;
                }
            }
        }
        for wheel in odometer.outer() {
            assert_eq!(seen[wheel].is_empty(), task.turns[wheel] == 0);
            if task.turns[wheel] == 0 {
                seen[wheel] = self.room(wheel);
            }
        }
        Ok(())
    }

    fn give_back(&self, task: &Task, routes: Result<Vec<(usize, Route)>>, worker: &mut Worker) {
        let mut state = self.lock();
        let routes = routes.unwrap_or_else(|error| {
            state.failure.get_or_insert(error);
            Vec::new()
        });
        for (wheel, route) in routes {
            let waiting = state.waiting.entry(route.task).or_default();
            waiting.push(Delivery {
                wheel,
                symmetry: route.symmetry,
                lines: std::mem::take(&mut worker.seen[wheel]),
            });
            if waiting.len() == route.awaited {
                state.ready.insert(route.task);
            }
        }
        for lines in &mut worker.seen[self.sweep.odometer.outer()] {
            if !lines.is_empty() {
                state.release(std::mem::take(lines));
            }
        }
        state.running.remove(&task.number());
        state.done += 1;
        self.sweep.budget.report(state.done, self.tasks);
        self.changed.notify_all();
    }

    pub(super) fn finish(&self) -> Result<()> {
        let mut state = self.lock();
        assert!(state.failure.is_some() || state.done == self.tasks);
        debug_assert!(state.allocated <= self.sweep.outer_blocks());
        state.failure.take().map_or(Ok(()), Err)
    }
}
