//! Runs one task: a full turn of the inner wheels.

use fearless_simd::{Level, prelude::*, u64x4};

use super::plan::Sweep;
use super::quads::{Quad, Quads};
use super::task::{Route, Task};
use crate::budget::Meter;
use crate::error::Result;
use crate::math::vectorized;
use crate::rules::Play;

/// The positions of one Grundy value, for one weighting of the edges outside the matching.
pub(crate) struct Block<'a> {
    /// The weight of each edge; 0 on the matching.
    pub(crate) weights: &'a [u64],
    pub(crate) value: u64,
    /// The block stands for its image under each of these [symmetries](Sweep::symmetries), as
    /// bits. The images of all blocks are every block once.
    pub(crate) views: u64,
    at: &'a [Quads],
    level: Level,
}

impl Block<'_> {
    /// One bit for each weighting of the matching that has the value, with the token on `vertex`.
    pub(crate) fn bits(&self, vertex: usize) -> &[u64] {
        self.at[vertex].as_flattened()
    }

    pub(super) fn is_p(&self, vertex: usize, bit: usize) -> bool {
        self.bits(vertex)[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// How many of those bits are in these words, under their masks.
    pub(crate) fn count(&self, vertex: usize, masks: &[(usize, u64)]) -> u64 {
        let bits = self.bits(vertex);
        vectorized!(self.level, _ => {
            masks.iter().map(|&(word, mask)| u64::from((bits[word] & mask).count_ones())).sum()
        })
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, quad: &Quad) -> u64x4<S> {
    u64x4::load_array_ref(simd, quad)
}

/// What one thread works with.
pub(super) struct Worker<'a> {
    sweep: &'a Sweep<'a>,
    pub(super) meter: Meter<'a>,
    /// For each wheel, and each of its moves on each line: the bits that were P lower down.
    pub(super) seen: Vec<Quads>,
    /// Where each wheel stands.
    turns: Vec<u64>,
    /// For each wheel, the turn from which nothing needs its lines.
    last_turns: Vec<u64>,
    weights: Vec<u64>,
    blocks: Vec<Quads>,
    /// For each vertex its moves, as a wheel and an offset within that wheel's line.
    moves: Vec<Vec<(usize, usize)>>,
    scratch: [Vec<u64>; 3],
}

impl<'a> Worker<'a> {
    pub(super) fn new(sweep: &'a Sweep<'a>) -> Self {
        let odometer = &sweep.odometer;
        let mut moves = vec![Vec::new(); sweep.job.vertices];
        for (place, wheel) in odometer.wheels.iter().enumerate() {
            for (offset, &[from, _]) in wheel.moves.iter().enumerate() {
                moves[from].push((place, offset * sweep.lanes.quads()));
            }
        }
        let mut seen = Vec::from_iter(odometer.wheels.iter().map(|_| Quads::default()));
        let inner = odometer.wheels[..odometer.inner]
            .iter()
            .zip(&odometer.strides);
        for (seen, (wheel, &stride)) in seen.iter_mut().zip(inner) {
            *seen = Quads::zeros(stride as usize * wheel.moves.len() * sweep.lanes.quads());
        }
        Self {
            sweep,
            meter: sweep.budget.meter(),
            seen,
            turns: Vec::new(),
            last_turns: odometer.wheels.iter().map(|wheel| wheel.top).collect(),
            weights: vec![0; sweep.job.ends.len()],
            blocks: (0..sweep.job.vertices)
                .map(|_| Quads::zeros(sweep.lanes.quads()))
                .collect(),
            moves,
            scratch: Default::default(),
        }
    }

    /// Of the outer wheels, only those with a route have their lines brought up to date.
    pub(super) fn run(
        &mut self,
        task: &Task,
        routes: &[(usize, Route)],
        visit: &mut dyn FnMut(&Block) -> Result<()>,
    ) -> Result<()> {
        let odometer = &self.sweep.odometer;
        self.turns.clone_from(&task.turns);
        self.last_turns[odometer.outer()].fill(0);
        for &(wheel, _) in routes {
            self.last_turns[wheel] = odometer.wheels[wheel].top;
        }
        vectorized!(self.sweep.level, simd => self.run_on(simd, task.views(), visit))
    }

    #[inline(always)]
    fn run_on<S: Simd>(
        &mut self,
        simd: S,
        views: u64,
        visit: &mut dyn FnMut(&Block) -> Result<()>,
    ) -> Result<()> {
        let sweep = self.sweep;
        let quads = sweep.lanes.quads();
        let none = Quads::zeros(quads);
        let odometer = &sweep.odometer;
        let mut places = vec![0; odometer.wheels.len()];
        for _ in 0..odometer.task_blocks() as u64 {
            let mut value = 0;
            for (wheel, &turn) in odometer.wheels.iter().zip(&self.turns) {
                *wheel
                    .edge
                    .map_or(&mut value, |edge| &mut self.weights[edge]) = turn;
            }
            for (block, moves) in self.blocks.iter_mut().zip(&self.moves) {
                let playable = moves.iter().filter(|&&(wheel, _)| self.turns[wheel] > 0);
                let mut won = playable
                    .map(|&(wheel, offset)| &self.seen[wheel][places[wheel] + offset..][..quads]);
                let (first, second) = (won.next().unwrap_or(&none), won.next().unwrap_or(&none));
                for (((bits, used), first), second) in block
                    .iter_mut()
                    .zip(&sweep.lanes.used)
                    .zip(first)
                    .zip(second)
                {
                    (load(simd, used) & !(load(simd, first) | load(simd, second)))
                        .store_array(bits);
                }
                for more in won {
                    block.iter_mut().zip(more).for_each(
                        #[inline(always)]
                        |(bits, more)| (load(simd, bits) & !load(simd, more)).store_array(bits),
                    );
                }
            }
            if sweep.job.play == Play::Misere && value == 0 {
                self.clear_ended();
            }
            sweep
                .lanes
                .settle(simd, &mut self.blocks, &mut self.scratch);
            for (((wheel, (&turn, &last_turn)), seen), place) in odometer
                .wheels
                .iter()
                .zip(self.turns.iter().zip(&self.last_turns))
                .zip(&mut self.seen)
                .zip(&mut places)
            {
                for (offset, &[_, to]) in
                    wheel.moves.iter().enumerate().filter(|_| turn < last_turn)
                {
                    let seen = &mut seen[*place + offset * quads..][..quads];
                    if turn == 0 {
                        seen.copy_from_slice(&self.blocks[to]);
                        continue;
                    }
                    for (seen, bits) in seen.iter_mut().zip(&*self.blocks[to]) {
                        (load(simd, seen) | load(simd, bits)).store_array(seen);
                    }
                }
                *place += wheel.moves.len() * quads;
                if *place == seen.len() {
                    *place = 0;
                }
            }
            visit(&Block {
                weights: &self.weights,
                value,
                views,
                at: &self.blocks,
                level: sweep.level,
            })?;
            self.meter.tick(quads as u64)?;
            odometer.advance(&mut self.turns);
        }
        Ok(())
    }

    /// In misère play a position with no move is N.
    fn clear_ended(&mut self) {
        let sweep = self.sweep;
        for (vertex, block) in self.blocks.iter_mut().enumerate() {
            if sweep
                .job
                .ends
                .iter()
                .zip(&self.weights)
                .all(|(ends, &weight)| weight == 0 || !ends.contains(&vertex))
            {
                match sweep.lanes.playable(vertex) {
                    Some(playable) => block
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(playable.as_flattened())
                        .for_each(|(bits, mask)| *bits &= mask),
                    None => block.fill(Quad::default()),
                }
            }
        }
    }
}
