//! Linear equations over GF(2), added and withdrawn one at a time.

use fearless_simd::Level;

use crate::budget::Meter;
use crate::error::Result;
use crate::math::vectorized;

/// An equation whose lowest unknown is its pivot. Only the words from the pivot's to the last
/// that is not zero are kept, so a banded system stays small.
struct Row {
    words: Box<[u64]>,
    sum: bool,
}

/// A system in echelon form.
pub(crate) struct System {
    rows: Vec<Option<Row>>,
    /// The pivots, in the order of adding.
    pivots: Vec<usize>,
    scratch: Vec<u64>,
    words_held: usize,
    level: Level,
}

impl System {
    pub(crate) fn new(unknowns: usize, level: Level) -> Self {
        Self {
            rows: (0..unknowns).map(|_| None).collect(),
            pivots: Vec::new(),
            scratch: vec![0; unknowns.div_ceil(64)],
            words_held: 0,
            level,
        }
    }

    /// Adds the equation that these unknowns sum to `sum`; false if it contradicts the others.
    pub(crate) fn add(
        &mut self,
        unknowns: impl IntoIterator<Item = usize>,
        mut sum: bool,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (mut word, mut end) = (usize::MAX, 0);
        for unknown in unknowns {
            self.scratch[unknown / 64] ^= 1 << (unknown % 64);
            (word, end) = (word.min(unknown / 64), end.max(unknown / 64 + 1));
        }
        let mut work = 1;
        let pivot = vectorized!(self.level, _ => loop {
            if word >= end {
                break None;
            }
            if self.scratch[word] == 0 {
                word += 1;
                continue;
            }
            let lowest = 64 * word + self.scratch[word].trailing_zeros() as usize;
            let Some(row) = &self.rows[lowest] else { break Some(lowest) };
            self.scratch[word..].iter_mut().zip(&row.words).for_each(|(ours, theirs)| *ours ^= theirs);
            sum ^= row.sum;
            end = end.max(word + row.words.len());
            work += 1 + row.words.len() as u64 / 16;
        });
        meter.tick(work)?;
        let Some(pivot) = pivot else { return Ok(!sum) };
        let words = &mut self.scratch[word..end];
        let used = words
            .iter()
            .rposition(|&bits| bits != 0)
            .map_or(0, |last| last + 1);
        self.words_held += used;
        // Rows of many lengths come and go, and leave holes between them.
        meter.admit(Self::least_footprint(self.rows.len()) as usize + 9 * self.words_held)?;
        self.rows[pivot] = Some(Row {
            words: words[..used].into(),
            sum,
        });
        words.fill(0);
        self.pivots.push(pivot);
        Ok(true)
    }

    /// The number of independent equations.
    pub(crate) fn rank(&self) -> usize {
        self.pivots.len()
    }

    /// Withdraws the equations that were added since the rank was `rank`.
    pub(crate) fn withdraw_to(&mut self, rank: usize) {
        for pivot in self.pivots.drain(rank..) {
            self.words_held -= self.rows[pivot].take().map_or(0, |row| row.words.len());
        }
    }

    /// The bytes besides the words of the rows, with room for a solution and a name for each unknown.
    pub(crate) fn least_footprint(unknowns: usize) -> u128 {
        80 * unknowns as u128
    }

    /// The solution whose free unknowns are 0.
    pub(crate) fn solution(&self) -> Vec<bool> {
        let mut words = vec![0u64; self.scratch.len()];
        for (pivot, row) in self.rows.iter().enumerate().rev() {
            let Some(row) = row else { continue };
            let known = row
                .words
                .iter()
                .zip(&words[pivot / 64..])
                .fold(0, |sum, (a, b)| sum ^ (a & b));
            words[pivot / 64] |=
                u64::from((known.count_ones() % 2 == 1) != row.sum) << (pivot % 64);
        }
        (0..self.rows.len())
            .map(|unknown| words[unknown / 64] >> (unknown % 64) & 1 == 1)
            .collect()
    }
}
