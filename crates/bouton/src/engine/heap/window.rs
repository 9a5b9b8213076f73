//! The values of long runs of options, kept from one heap to the next.
//!
//! Under a rule such as `2*k <= n` the options of n and n+1 are nearly the same run of heaps, so
//! only its ends are counted in or out.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Window {
    runs: Vec<Range<usize>>,
    /// How many heaps of the runs have each value.
    counts: Vec<u32>,
    /// Level 0 has a bit for each value that is present, and each higher one a bit for each full
    /// word of the level below.
    levels: [Vec<u64>; 6],
}

impl Window {
    pub(super) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Takes `runs` as its own, leaves it empty, and returns the number of heaps that it counted.
    pub(super) fn shift(&mut self, runs: &mut Vec<Range<usize>>, values: &[u32]) -> u64 {
        debug_assert!(
            runs.iter()
                .all(|run| !run.is_empty() && run.end <= values.len())
        );
        let mut steps = 0;
        for place in 0..runs.len().max(self.runs.len()) {
            let [old, new] =
                [&self.runs, &*runs].map(|runs| runs.get(place).cloned().unwrap_or(0..0));
            for (run, other, enters) in [(&new, &old, true), (&old, &new, false)] {
                let outside =
                    (run.start..run.end.min(other.start)).chain(run.start.max(other.end)..run.end);
                for heap in outside {
                    self.count(values[heap] as usize, enters);
                    steps += 1;
                }
            }
        }
        std::mem::swap(&mut self.runs, runs);
        runs.clear();
        steps
    }

    fn count(&mut self, value: usize, enters: bool) {
        if value >= self.counts.len() {
            self.counts.resize(value + 1, 0);
            for (level, words) in (1..).zip(&mut self.levels) {
                words.resize((value as u64 >> (6 * level)) as usize + 1, 0);
            }
        }
        let count = &mut self.counts[value];
        debug_assert!(
            enters || *count > 0,
            "only a heap that was counted can leave"
        );
        *count = if enters { *count + 1 } else { *count - 1 };
        if *count != u32::from(enters) {
            return;
        }
        let mut bit = value;
        for words in &mut self.levels {
            let (word, mask) = (&mut words[bit / 64], 1 << (bit % 64));
            *word ^= mask;
            if *word | mask != u64::MAX {
                break;
            }
            bit /= 64;
        }
    }

    /// The least value from `least` on that no run holds.
    pub(super) fn next_absent(&self, least: usize) -> usize {
        self.next_clear(0, least)
    }

    fn next_clear(&self, level: usize, bit: usize) -> usize {
        let Some(word) = self.levels.get(level).and_then(|words| words.get(bit / 64)) else {
            return bit;
        };
        match !word >> (bit % 64) {
            0 => self.next_clear(level, 64 * self.next_clear(level + 1, bit / 64 + 1)),
            clear => bit + clear.trailing_zeros() as usize,
        }
    }
}
