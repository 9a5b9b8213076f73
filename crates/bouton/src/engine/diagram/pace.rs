//! Counts the steps and the bytes of a diagram, which may outlive the budget that it began with.

use crate::budget::Budget;
use crate::engine::allowance::{Attempt, Stop};

const STEPS_PER_CHECK: u64 = 1 << 12;

#[derive(Clone)]
pub(super) struct Pace {
    budget: Budget,
    steps: u64,
    /// The count of steps at the last check.
    checked: u64,
    /// The count of steps at which the allowance ends.
    limit: u64,
    bytes: usize,
}

impl Pace {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            steps: 0,
            checked: 0,
            limit: u64::MAX,
            bytes: 0,
        }
    }

    /// The same count of steps, with no bytes held.
    pub(super) fn emptied(&self) -> Self {
        Self {
            bytes: 0,
            ..self.clone()
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// Goes on under `budget`, until `limit` steps have been taken in all.
    pub(super) fn allow(&mut self, limit: u64, budget: &Budget) {
        (self.limit, self.budget) = (limit, budget.clone());
    }

    #[inline(always)]
    pub(super) fn step(&mut self) -> Attempt<()> {
        self.steps_of(1)
    }

    #[inline(always)]
    pub(super) fn steps_of(&mut self, steps: u64) -> Attempt<()> {
        self.steps += steps;
        if self.steps >= self.checked + STEPS_PER_CHECK {
            return self.check();
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Attempt<()> {
        let unchecked = self.steps - std::mem::replace(&mut self.checked, self.steps);
        self.budget.meter().tick(unchecked)?;
        self.budget.check()?;
        if self.steps > self.limit {
            return Err(Stop::Allowance);
        }
        Ok(())
    }

    /// Call it before allocating `bytes` more for good.
    pub(super) fn hold(&mut self, bytes: usize) -> Attempt<()> {
        self.admit(bytes)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Call it before allocating `bytes` more for a while.
    pub(super) fn admit(&self, bytes: usize) -> Attempt<()> {
        Ok(self.budget.admit(self.bytes as u128 + bytes as u128)?)
    }
}
