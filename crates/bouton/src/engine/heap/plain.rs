//! The value of the next heap under any rules: the least that no option has.

use std::ops::Range;

use super::window::Window;
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::{HeapMoves, Play};

/// From this length a run of amounts is cheaper to follow by its ends.
const LONG_RUN: usize = 16;

#[derive(Default)]
pub(super) struct Plain {
    /// For each value, 1 more than the last heap that had it among its scattered options.
    stamps: Vec<u32>,
    window: Window,
    runs: Vec<Range<usize>>,
    /// The amounts so far that the conditions without `n` allow.
    scattered_amounts: Vec<usize>,
    amount_runs: Vec<Range<usize>>,
}

impl Plain {
    /// The value of the heap after `values`. In misère play no move may split.
    pub(super) fn next(
        &mut self,
        moves: &HeapMoves,
        play: Play,
        values: &[u32],
        meter: &mut Meter,
    ) -> Result<u32> {
        let n = values.len();
        debug_assert!(play == Play::Normal || !moves.can_split());
        self.learn_amount(moves, n)?;
        self.make_room(values.last().copied().unwrap_or(0));
        let (stamps, stamp) = (&mut self.stamps[..], n as u32 + 1);
        let mut mark = |value: u32| stamps[value as usize] = stamp;
        moves.options_without_takes(n as u64, meter, |small, large| {
            let other = if small == 0 {
                0
            } else {
                values[small as usize]
            };
            mark(other ^ values[large as usize]);
            Ok(())
        })?;
        self.scattered_amounts
            .iter()
            .for_each(|amount| mark(values[n - amount]));
        let left_by = |amounts: &Range<usize>| n + 1 - amounts.end..n + 1 - amounts.start;
        self.runs.extend(self.amount_runs.iter().map(left_by));
        let runs = moves.runs_up_to(n as u64);
        self.runs
            .extend(runs.map(|run| left_by(&(run.start as usize..run.end as usize))));
        for program in &moves.takes {
            program.each_run(1..n as u64 + 1, n as u64, meter, &mut |amounts| {
                match left_by(&(amounts.start as usize..amounts.end as usize)) {
                    heaps if heaps.len() >= LONG_RUN => self.runs.push(heaps),
                    heaps => values[heaps].iter().copied().for_each(&mut mark),
                }
                Ok(())
            })?;
        }
        let counted = self.window.shift(&mut self.runs, values);
        meter.tick(counted + (self.scattered_amounts.len() + moves.runs.len()) as u64)?;
        let mut least = self.window.next_absent(0);
        while stamps.get(least) == Some(&stamp) {
            least = self.window.next_absent(least + 1);
        }
        let is_over = || self.window.is_empty() && !stamps.contains(&stamp);
        Ok(least as u32 + u32::from(play == Play::Misere && least == 0 && is_over()))
    }

    /// With a power of two above every value, their XORs fit too.
    pub(super) fn make_room(&mut self, value: u32) {
        if value as usize >= self.stamps.len() {
            self.stamps
                .resize((value as usize + 1).next_power_of_two(), 0);
        }
    }

    fn learn_amount(&mut self, moves: &HeapMoves, amount: usize) -> Result<()> {
        let mut is_allowed = false;
        for program in moves.fixed_takes.iter().filter(|_| amount > 0) {
            is_allowed |= program.holds(&[amount as u64; 2])?;
        }
        match self.amount_runs.last_mut() {
            _ if !is_allowed => {}
            Some(run) if run.end == amount => run.end += 1,
            _ => {
                let scattered = &mut self.scattered_amounts;
                scattered.push(amount);
                if let Some(first) = scattered.len().checked_sub(LONG_RUN)
                    && scattered[first] + LONG_RUN == amount + 1
                {
                    self.amount_runs.push(scattered[first]..amount + 1);
                    scattered.truncate(first);
                }
            }
        }
        Ok(())
    }
}
