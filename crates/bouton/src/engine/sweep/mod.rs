//! The sweep: every weighting of a graph up to given weights, thousands at a time.
//!
//! The weightings of a matching's edges are the bits of a *block*, one block for each vertex. The
//! other weights are counted through like an odometer, and for each edge and end a block of bits
//! says that a lower weight was P. A Nim heap is one more wheel, which gives Grundy values.

mod lanes;
mod quads;
mod schedule;
mod task;

use std::cmp::Reverse;

use fearless_simd::Level;

use crate::budget::Budget;
use crate::error::Result;
use crate::rules::Play;
use lanes::Lanes;
use quads::Quad;
pub(crate) use task::Block;

pub(crate) const METHOD: &str = "sweep: every weighting up to these weights, thousands at a time";

/// A task covers at least this many bytes of blocks, so that scheduling costs little.
const TASK_BYTES: u128 = 32 << 10;

/// The weightings to go through.
pub(crate) struct Job {
    pub(crate) vertices: usize,
    pub(crate) ends: Vec<[usize; 2]>,
    /// The greatest weight of each edge.
    pub(crate) tops: Vec<u64>,
    /// Grundy values up to this one are found.
    pub(crate) top_value: u64,
    pub(crate) play: Play,
}

/// The position with the greatest weights and the token on 0, as far as values were found.
#[derive(Clone, Default)]
pub(crate) struct Corner {
    pub(crate) value: Option<u64>,
    /// Each option as (edge, weight left, value), in order.
    pub(crate) options: Vec<(usize, u64, u64)>,
}

/// A wheel of the odometer: an edge outside the matching, or the Nim heap.
struct Wheel {
    edge: Option<usize>,
    top: u64,
    /// Lowering the wheel moves the token from the first vertex of a pair to the second.
    moves: Vec<[usize; 2]>,
}

/// A job that is planned and known to fit in memory.
pub(crate) struct Sweep<'a> {
    job: Job,
    lanes: Lanes,
    /// Fastest first.
    wheels: Vec<Wheel>,
    /// A task turns the first this many wheels; the others tell the tasks apart.
    inner: usize,
    /// The number of blocks between two turns of each wheel, and lastly in all.
    strides: Vec<u128>,
    budget: &'a Budget,
    level: Level,
}

impl<'a> Sweep<'a> {
    pub(crate) fn plan(job: Job, budget: &'a Budget) -> Result<Self> {
        let mut edges: Vec<usize> = (0..job.ends.len()).collect();
        edges.sort_by_key(|&edge| Reverse(job.tops[edge]));
        let longest = edges.first().map_or(0, |&edge| u128::from(job.tops[edge]));
        budget.admit((longest / 8).saturating_mul(2 * job.vertices as u128 + 64))?;
        let lanes = Lanes::new(&job, &edges);
        // The slowest wheel needs the most memory, and the less the more weights it has.
        let outside = edges.into_iter().rev().filter(|&edge| !lanes.holds(edge));
        let mut wheels: Vec<Wheel> = outside
            .map(|edge| {
                let [u, v] = job.ends[edge];
                Wheel {
                    edge: Some(edge),
                    top: job.tops[edge],
                    moves: if u == v {
                        vec![[u, u]]
                    } else {
                        vec![[u, v], [v, u]]
                    },
                }
            })
            .collect();
        if job.top_value > 0 {
            let heap = Wheel {
                edge: None,
                top: job.top_value,
                moves: (0..job.vertices).map(|v| [v, v]).collect(),
            };
            let slowest = wheels.last().map_or(0, |wheel| wheel.top);
            let is_better_last =
                u128::from(slowest) * job.vertices as u128 <= 2 * u128::from(heap.top);
            wheels.insert(if is_better_last { wheels.len() } else { 0 }, heap);
        }
        let mut strides = vec![1u128];
        wheels.iter().for_each(|wheel| {
            strides.push(strides[strides.len() - 1].saturating_mul(u128::from(wheel.top) + 1))
        });
        let block_bytes = (lanes.quads() * size_of::<Quad>()) as u128;
        let inner = strides[..wheels.len()]
            .iter()
            .take_while(|&&stride| stride < TASK_BYTES.div_ceil(block_bytes))
            .count();
        let sweep = Self {
            job,
            lanes,
            wheels,
            inner,
            strides,
            budget,
            level: Level::new(),
        };
        budget.admit(sweep.footprint())?;
        Ok(sweep)
    }

    /// The bytes that `run` allocates.
    pub(crate) fn footprint(&self) -> u128 {
        let (threads, ahead) = (self.threads() as u128, u128::from(self.lookahead()));
        let task = self.strides[self.inner];
        let blocks =
            self.wheels
                .iter()
                .zip(&self.strides)
                .enumerate()
                .map(|(place, (wheel, &stride))| {
                    let lines = if place < self.inner {
                        stride.saturating_mul(threads)
                    } else {
                        stride.saturating_add(task.saturating_mul(ahead))
                    };
                    lines.saturating_mul(wheel.moves.len() as u128)
                });
        let own = threads * (self.job.vertices as u128 + 5) + self.lanes.masks() as u128;
        blocks
            .fold(own, u128::saturating_add)
            .saturating_mul((self.lanes.quads() * size_of::<Quad>()) as u128)
    }

    /// Roughly how many vector operations `run` takes.
    pub(crate) fn cost(&self) -> u128 {
        let passes = self
            .wheels
            .iter()
            .map(|wheel| 2 * wheel.moves.len())
            .sum::<usize>()
            + 3 * self.lanes.masks();
        self.strides[self.wheels.len()].saturating_mul((passes * (self.lanes.quads() + 4)) as u128)
    }

    pub(crate) fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    fn threads(&self) -> usize {
        if self.wheels.len() < self.inner + 2 {
            1
        } else {
            self.budget.threads()
        }
    }

    /// How far a task may lie ahead of the first unfinished one. The next task waits for this
    /// one, so a second thread finds work a whole turn of the first outer wheel ahead.
    fn lookahead(&self) -> u64 {
        let turn = self.wheels.get(self.inner).map_or(0, |wheel| wheel.top + 1);
        turn.saturating_mul(2 * (self.threads() as u64 - 1))
            .saturating_add(1)
    }

    /// Passes every block to `visit`, in no fixed order, with the state of its thread.
    pub(crate) fn run<T: Clone + Send>(
        &self,
        state: T,
        visit: impl Fn(&mut T, &Block) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let schedule = schedule::Schedule::new(self);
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
            let others: Vec<_> = (1..self.threads())
                .filter_map(|_| spawn(state.clone()))
                .collect();
            let first = work(state);
            let joined = others.into_iter().map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([first]).collect()
        });
        schedule.finish().map(|()| states)
    }

    pub(crate) fn corner(&self) -> Result<Corner> {
        let Job { ends, tops, .. } = &self.job;
        let at_token: Vec<usize> = (0..ends.len())
            .filter(|&edge| ends[edge].contains(&0))
            .collect();
        let corner = self.lanes.lane(tops);
        let found = self.run(Corner::default(), |found, block| {
            let mut lowered = self
                .wheels
                .iter()
                .filter_map(|wheel| wheel.edge)
                .filter(|&edge| block.weights[edge] < tops[edge]);
            let (lowered, None) = (lowered.next(), lowered.next()) else {
                return Ok(());
            };
            if lowered.is_none() && block.is_p(0, corner) {
                found.value = Some(block.value);
            }
            for &edge in &at_token {
                let (to, stride) = (ends[edge][0] ^ ends[edge][1], self.lanes.stride(edge));
                let lefts = match lowered {
                    None if stride > 0 => 0..tops[edge],
                    Some(lowered) if lowered == edge => {
                        block.weights[edge]..block.weights[edge] + 1
                    }
                    _ => continue,
                };
                let is_p =
                    |&left: &u64| block.is_p(to, corner - stride * (tops[edge] - left) as usize);
                found
                    .options
                    .extend(lefts.filter(is_p).map(|left| (edge, left, block.value)));
            }
            Ok(())
        })?;
        let value = found.iter().find_map(|found| found.value);
        let mut options: Vec<_> = found.into_iter().flat_map(|found| found.options).collect();
        options.sort_unstable();
        Ok(Corner { value, options })
    }
}
