//! The value of the next heap in an octal game or Grundy's game, without trying most splits.
//!
//! The splits with a rare part settle every common value. A rare value is nearly always there
//! too, and [`Witnesses`] show it. Only a value that neither settles costs a scan of all splits.
//! A game with no good colouring skips the first step, and pays one scan for each heap.

use fearless_simd::{Level, dispatch};

use super::colouring::{Colouring, key};
use super::witnesses::{BLOCK, Witnesses};
use crate::rules::{Cut, HeapMoves};

const SPAN: usize = 1 << u16::BITS;
/// The splits that a scan tests in about the time of one other step.
const SCAN_WIDTH: usize = 16;
const LONGEST_EPOCH: usize = 1 << 17;

pub(super) struct Sparse {
    values: Vec<u16>,
    /// The values from its end backwards, so that a scan reads both parts forwards.
    mirror: Vec<u16>,
    /// A power of two above every value.
    span: usize,
    histogram: Vec<i64>,
    colouring: Option<Colouring>,
    /// The rare heaps in rising order, with their values.
    rare: Vec<(u32, u16)>,
    witnesses: Witnesses,
    /// The heap at which the colouring and the witnesses are chosen afresh.
    epoch_end: usize,
    /// All ones for each value that an option is known to have.
    seen: Box<[u8; SPAN]>,
    level: Level,
}

impl Sparse {
    pub(super) fn new() -> Self {
        Self {
            values: Vec::new(),
            mirror: Vec::new(),
            span: 1,
            histogram: vec![0; 2],
            colouring: None,
            rare: Vec::new(),
            witnesses: Witnesses::default(),
            epoch_end: 0,
            seen: Box::new([0; SPAN]),
            level: Level::new(),
        }
    }

    pub(super) fn is_coloured(&self) -> bool {
        self.colouring.is_some()
    }

    /// The next value in normal play and the steps that it took, unless it exceeds 16 bits.
    pub(super) fn next(&mut self, moves: &HeapMoves) -> Option<(u16, u64)> {
        if self.values.len() == self.epoch_end {
            self.start_epoch(&moves.cuts);
        }
        let (value, steps) = dispatch!(self.level, _ => self.least_absent(moves));
        let value = u16::try_from(value).ok()?;
        self.record(value);
        Some((
            value,
            steps as u64 + std::mem::take(&mut self.witnesses.loads),
        ))
    }

    #[inline(always)]
    fn least_absent(&mut self, moves: &HeapMoves) -> (usize, usize) {
        let n = self.values.len();
        let lane = self.witnesses.turn_to(n);
        let mut steps = self.mark_options(moves);
        let mut value = 0;
        loop {
            let known = self.seen[value..self.span]
                .iter()
                .zip(&self.witnesses.found[value..]);
            value += known
                .take_while(|&(&seen, found)| (seen as i8 as u64 | found) & lane != 0)
                .count();
            let is_present = value < self.span
                && !self
                    .colouring
                    .is_some_and(|colouring| colouring.is_common(n, value))
                && (self.witnesses.search(n, lane, value)
                    || self.scan(&moves.cuts, value as u16, &mut steps));
            if !is_present {
                return (value, steps + value + 1);
            }
            value += 1;
        }
    }

    /// Marks the options that leave one heap or none, and the splits with a rare part.
    #[inline(always)]
    fn mark_options(&mut self, moves: &HeapMoves) -> usize {
        let (values, seen) = (&self.values[..], &mut *self.seen);
        let n = values.len();
        seen[..self.span].fill(0);
        let mut steps = moves.amounts.len();
        for cut in &moves.cuts {
            let rest = n.saturating_sub(cut.amount as usize);
            let had_zero = seen[0];
            let too_large = self
                .rare
                .iter()
                .rev()
                .take_while(|&&(heap, _)| heap as usize >= rest)
                .count();
            let others = &self.mirror[self.mirror.len() - rest..];
            // others[i] is the value of rest - 1 - i.
            for &(heap, value) in &self.rare[..self.rare.len() - too_large] {
                seen[usize::from(value ^ others[heap as usize - 1])] = u8::MAX;
            }
            if cut.unequal && rest.is_multiple_of(2) {
                // That 0 may have come from equal parts. It is rare here, so it gets another look.
                seen[0] = had_zero;
            }
            steps += self.rare.len();
        }
        for &amount in moves
            .amounts
            .iter()
            .take_while(|&&amount| amount < n as u64)
        {
            seen[usize::from(values[n - amount as usize])] = u8::MAX;
        }
        if moves.whole.binary_search(&(n as u64)).is_ok() {
            seen[0] = u8::MAX;
        }
        steps
    }

    /// Whether any split has this value.
    #[inline(always)]
    fn scan(&self, cuts: &[Cut], value: u16, steps: &mut usize) -> bool {
        const CHUNK: usize = 256;
        for cut in cuts {
            let (rest, most) = cut.of(self.values.len() as u64);
            if most == 0 {
                continue;
            }
            let smaller = self.values[1..][..most as usize].chunks(CHUNK);
            let larger = self.mirror[self.mirror.len() - rest as usize..].chunks(CHUNK);
            for (smaller, larger) in smaller.zip(larger) {
                *steps += CHUNK / SCAN_WIDTH;
                let pairs = smaller.iter().zip(larger);
                if pairs.fold(u16::MAX, |least, (x, y)| least.min(x ^ y ^ value)) == 0 {
                    return true;
                }
            }
        }
        false
    }

    fn record(&mut self, value: u16) {
        let n = self.values.len();
        self.values.push(value);
        if n == self.mirror.len() {
            self.mirror.splice(..0, std::iter::repeat_n(0, n.max(64)));
        }
        let last = self.mirror.len() - 1;
        self.mirror[last - n] = value;
        if usize::from(value) >= self.span {
            self.span *= 2;
            self.histogram.resize(2 * self.span, 0);
            self.epoch_end = n + 1;
        }
        if n > 0 {
            self.histogram[key(n, value.into())] += 1;
            self.witnesses.record(n, value.into());
            if self
                .colouring
                .is_some_and(|colouring| !colouring.is_common(n, value.into()))
            {
                self.rare.push((n as u32, value));
            }
        }
    }

    #[cold]
    fn start_epoch(&mut self, cuts: &[Cut]) {
        let n = self.values.len();
        let (best, rare) = Colouring::best(&self.histogram, cuts);
        let colouring = (rare * SCAN_WIDTH < n).then_some(best);
        if colouring != self.colouring {
            let heaps = (0..).zip(self.values.iter().copied()).skip(1);
            let is_rare = |&(heap, value): &(u32, u16)| {
                colouring.is_some_and(|colouring| !colouring.is_common(heap as usize, value.into()))
            };
            self.rare = heaps.filter(is_rare).collect();
            self.colouring = colouring;
        }
        let length = (n / 4).clamp(4 * BLOCK, LONGEST_EPOCH);
        self.witnesses = Witnesses::new(&self.values, self.span, cuts, length);
        self.epoch_end = n + length;
    }
}
