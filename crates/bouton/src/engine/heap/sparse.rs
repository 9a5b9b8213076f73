//! The value of the next heap in an octal game or Grundy's game, without trying most splits.
//!
//! The splits with a rare part settle every common value. A rare value is nearly always there
//! too, and [`Witnesses`] show it. Only a value that neither settles costs a scan of all splits.
//! A game with no good colouring skips the first step, and pays one scan for each heap.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::colouring::{Colouring, key};
use super::witnesses::{BLOCK, Witnesses};
use crate::math::vectorized;
use crate::rules::{Cut, HeapMoves};

const SPAN: usize = 1 << u16::BITS;
/// The splits that a scan tests in about the time of one other step.
const SCAN_WIDTH: usize = 16;
/// The neighbouring heaps that share one pass over the rare ones.
const GROUP: usize = 8;
const LONGEST_EPOCH: usize = 1 << 18;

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
    /// The heaps until the colouring and the witnesses are chosen afresh.
    epoch: Range<usize>,
    /// For each value, 1 for each heap of the group that is known to have it as an option.
    seen: Box<[[u8; GROUP]; SPAN]>,
    /// For each heap of the group, a value below which all are seen.
    seen_below: [usize; GROUP],
    /// The places in `rare` whose splits were marked for the whole group.
    marked: Range<usize>,
}

impl Sparse {
    pub(super) fn new() -> Option<Self> {
        Some(Self {
            values: Vec::new(),
            mirror: Vec::new(),
            span: 1,
            histogram: vec![0; 2],
            colouring: None,
            rare: Vec::new(),
            witnesses: Witnesses::default(),
            epoch: 0..0,
            seen: vec![[0; GROUP]; SPAN].try_into().ok()?,
            seen_below: [0; GROUP],
            marked: 0..0,
        })
    }

    pub(super) fn is_coloured(&self) -> bool {
        self.colouring.is_some()
    }

    /// The next value in normal play and the steps that it took, unless it exceeds 16 bits.
    pub(super) fn next(&mut self, moves: &HeapMoves, level: Level) -> Option<(u16, u64)> {
        debug_assert!(moves.runs.is_empty() && moves.largest_amount().is_some());
        debug_assert!(self.values.len() <= self.epoch.end);
        if self.values.len() == self.epoch.end {
            self.start_epoch(&moves.cuts);
        }
        let (value, steps) = vectorized!(level, simd => self.least_absent(simd, moves));
        let value = u16::try_from(value).ok()?;
        self.record(value);
        Some((value, steps as u64))
    }

    #[inline(always)]
    fn least_absent<S: Simd>(&mut self, simd: S, moves: &HeapMoves) -> (usize, usize) {
        let n = self.values.len();
        let (member, mut steps) = ((n - self.epoch.start) % GROUP, 1);
        if member == 0 {
            steps += self.mark_group(&moves.cuts);
        }
        steps += self.mark_others(moves, member);
        let mut value = self.seen_below[member];
        loop {
            value += self.seen[value..self.span]
                .iter()
                .take_while(|seen| seen[member] != 0)
                .count();
            let is_present = value < self.span
                && !self
                    .colouring
                    .is_some_and(|colouring| colouring.is_common(n, value))
                && (self.witnesses.search(simd, n, value, &mut steps)
                    || self.scan(&moves.cuts, value as u16, &mut steps));
            if !is_present {
                return (value, steps);
            }
            value += 1;
        }
    }

    /// Marks what the witnesses have shown, and the splits of a rare heap and a larger, known one.
    #[inline(always)]
    fn mark_group(&mut self, cuts: &[Cut]) -> usize {
        const ONES: u64 = u64::MAX / 0xff;
        let (values, seen) = (&self.values[..], &mut *self.seen);
        let n = values.len();
        self.witnesses.turn_to(n);
        for (seen, bits) in seen.iter_mut().zip(self.witnesses.found()) {
            // Bit i goes to byte i.
            let spread = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
            *seen = ((spread + 0x7f * ONES) >> 7 & ONES).to_le_bytes();
        }
        let least_rest = n.saturating_sub(cuts.last().map_or(0, |cut| cut.amount as usize));
        let below = |size: usize| {
            self.rare
                .partition_point(|&(heap, _)| (heap as usize) < size)
        };
        let end = below(least_rest / 2);
        self.marked = below(GROUP).min(end)..end;
        for cut in cuts {
            let rest = n.saturating_sub(cut.amount as usize);
            for &(heap, value) in &self.rare[self.marked.clone()] {
                let others = values[rest - heap as usize..][..GROUP].as_chunks::<4>().0;
                // Two loads before all the stores: a load after one may have to wait for it.
                let splits = [others[0], others[1]].map(|[a, b, c, d]| {
                    let packed =
                        u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
                    packed ^ (u64::from(value) * 0x0001_0001_0001_0001)
                });
                for member in 0..GROUP {
                    seen[usize::from((splits[member / 4] >> (member % 4 * 16)) as u16)][member] = 1;
                }
            }
        }
        self.seen_below = [0; GROUP];
        let mut unbroken = ONES;
        for stretch in seen[..self.span].chunks(u8::MAX.into()) {
            let mut lengths = 0;
            for &seen in stretch {
                unbroken &= u64::from_le_bytes(seen);
                if unbroken == 0 {
                    break;
                }
                lengths += unbroken;
            }
            for (total, length) in self.seen_below.iter_mut().zip(lengths.to_le_bytes()) {
                *total += usize::from(length);
            }
        }
        2 * self.span + cuts.len() * self.marked.len() * GROUP
    }

    /// Marks the other splits with a rare part, and the options that leave one heap or none.
    #[inline(always)]
    fn mark_others(&mut self, moves: &HeapMoves, member: usize) -> usize {
        let (values, seen) = (&self.values[..], &mut *self.seen);
        let n = values.len();
        for cut in &moves.cuts {
            let rest = n.saturating_sub(cut.amount as usize);
            for unmarked in [
                &self.rare[..self.marked.start],
                &self.rare[self.marked.end..],
            ] {
                for &(heap, value) in unmarked {
                    let heap = heap as usize;
                    if heap < rest && !(cut.unequal && 2 * heap == rest) {
                        seen[usize::from(value ^ values[rest - heap])][member] = 1;
                    }
                }
            }
        }
        for &amount in moves
            .amounts
            .iter()
            .take_while(|&&amount| amount < n as u64)
        {
            seen[usize::from(values[n - amount as usize])][member] = 1;
        }
        if moves.whole.last() >= Some(&(n as u64)) && moves.whole.binary_search(&(n as u64)).is_ok()
        {
            seen[0][member] = 1;
        }
        moves.amounts.len() + moves.cuts.len() * (self.rare.len() - self.marked.len())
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
            debug_assert_eq!(usize::from(value), self.span, "no option reaches the span");
            self.span *= 2;
            self.histogram.resize(2 * self.span, 0);
            self.epoch.end = n + 1;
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
        debug_assert!(colouring.is_none() || self.rare.len() == rare);
        let length = (n / 2).clamp(BLOCK, LONGEST_EPOCH);
        self.witnesses = Witnesses::new(&self.values, self.span, cuts, length);
        self.epoch = n..n + length;
    }
}
