//! Runs a sweep on its threads.

use super::job::Job;
use super::plan::Sweep;
use super::schedule::Schedule;
use super::worker::Block;
use crate::engine::threads::joined;
use crate::error::Result;
use crate::math::ones;

/// The position with the greatest weights and the token on 0, as far as values were found.
#[derive(Clone, Default)]
pub(crate) struct Corner {
    pub(crate) value: Option<u64>,
    /// Each option as (edge, weight left, value), in order.
    pub(crate) options: Vec<(usize, u64, u64)>,
}

impl Sweep<'_> {
    /// Passes one block of each set of images to `visit`, in no fixed order, with the state of its
    /// thread.
    pub(crate) fn run<T: Clone + Send>(
        &self,
        state: T,
        visit: impl Fn(&mut T, &Block) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let schedule = Schedule::new(self);
        let work = |mut state: T| {
            schedule.work(&mut |block| visit(&mut state, block));
            state
        };
        let states = std::thread::scope(|scope| {
            let spawn = |state: T| {
                std::thread::Builder::new()
                    .spawn_scoped(scope, || work(state))
                    .ok()
            };
            let others: Vec<_> = (1..self.threads)
                .filter_map(|_| spawn(state.clone()))
                .collect();
            let first = work(state);
            others.into_iter().map(joined).chain([first]).collect()
        });
        schedule.finish().map(|()| states)
    }

    pub(crate) fn corner(&self) -> Result<Corner> {
        let Job { ends, tops, .. } = &self.job;
        let corner = self.lanes.lane(tops);
        let found = self.run(Corner::default(), |found, block| {
            let mut lowered = self
                .odometer
                .wheels
                .iter()
                .filter_map(|wheel| wheel.edge)
                .filter(|&edge| block.weights[edge] < tops[edge]);
            let (lowered, None) = (lowered.next(), lowered.next()) else {
                return Ok(());
            };
            // The greatest weights are their own image, so only the token and its edges move.
            for symmetry in ones(block.views).map(|view| &self.symmetries()[view]) {
                let token = symmetry.origin(0);
                if lowered.is_none() && block.is_p(token, corner) {
                    found.value = Some(block.value);
                }
                for edge in (0..ends.len()).filter(|&edge| ends[edge].contains(&token)) {
                    let (to, stride) = (
                        ends[edge][0] ^ ends[edge][1] ^ token,
                        self.lanes.stride(edge),
                    );
                    let lefts = match lowered {
                        None if stride > 0 => 0..tops[edge],
                        Some(lowered) if lowered == edge => {
                            block.weights[edge]..block.weights[edge] + 1
                        }
                        _ => continue,
                    };
                    let is_p = |&left: &u64| {
                        block.is_p(to, corner - stride * (tops[edge] - left) as usize)
                    };
                    let option = |left| (symmetry.edges[edge], left, block.value);
                    found.options.extend(lefts.filter(is_p).map(option));
                }
            }
            Ok(())
        })?;
        debug_assert!(found.iter().filter(|found| found.value.is_some()).count() <= 1);
        let value = found.iter().find_map(|found| found.value);
        let mut options: Vec<_> = found.into_iter().flat_map(|found| found.options).collect();
        options.sort_unstable();
        // Each option has one value, which is not that of the position.
        debug_assert!(options.is_sorted_by(|a, b| (a.0, a.1) < (b.0, b.1)));
        debug_assert!(options.iter().all(|option| Some(option.2) != value));
        Ok(Corner { value, options })
    }
}
