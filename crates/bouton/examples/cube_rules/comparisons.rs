//! Tries every rule of the form "if these comparisons of weights hold, the outcome is known".

use crate::{MAX, Weights, weightings};

const MOST_COMPARISONS: usize = 4;

/// A rule is tried on this many words of weightings before it is tried on all.
const SAMPLE: usize = 64;

struct Comparison {
    text: String,
    /// Where it holds, among the weightings that are N and among those that are P.
    holds: [Vec<u64>; 2],
}

struct Hunt<'a> {
    comparisons: &'a [Comparison],
    wanted: usize,
    /// The weightings that some rule without an exception speaks of.
    explained: Vec<u64>,
    /// Those rules, with the number of weightings that each speaks of.
    rules: Vec<(u32, String)>,
}

pub fn run(is_p: &dyn Fn(&Weights) -> bool) {
    let mut all: Vec<[u8; 12]> = weightings(MAX)
        .map(|weights| weights.map(|weight| weight as u8))
        .collect();
    // In a scrambled order the first few thousand are a fair sample.
    all.sort_by_cached_key(|weights| {
        weights.iter().fold(0, |hash: u64, &weight| {
            (hash.rotate_left(29) ^ u64::from(weight)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    });
    let total = all.len() as f64;
    let (p, n): (Vec<_>, Vec<_>) = all
        .into_iter()
        .partition(|weights| is_p(&weights.map(u64::from)));
    let mut comparisons = Vec::new();
    for (i, j) in (0..12).flat_map(|i| (0..12).map(move |j| (i, j))) {
        let signs = [("<", -9..=-1), ("<=", -9..=0), ("==", 0..=0), ("!=", 0..=0)];
        for (sign, range) in signs
            .into_iter()
            .take(if i < j { 4 } else { 2 * usize::from(i > j) })
        {
            let holds = |w: &[u8; 12]| range.contains(&(w[i] as i8 - w[j] as i8)) != (sign == "!=");
            let word = |some: &[[u8; 12]]| {
                some.iter()
                    .fold(0, |word, w| word << 1 | u64::from(holds(w)))
            };
            comparisons.push(Comparison {
                text: format!("w{} {sign} w{}", i + 1, j + 1),
                holds: [&n, &p].map(|list| list.chunks(64).map(word).collect()),
            });
        }
    }
    for (wanted, outcome) in ["N", "P"].into_iter().enumerate() {
        let explained = vec![0; comparisons[0].holds[wanted].len()];
        let mut hunt = Hunt {
            comparisons: &comparisons,
            wanted,
            explained,
            rules: Vec::new(),
        };
        for length in 1..=MOST_COMPARISONS {
            hunt.extend(&mut Vec::new(), [u64::MAX; SAMPLE], length);
            let explained: u32 = hunt.explained.iter().map(|word| word.count_ones()).sum();
            println!(
                "{outcome} by up to {length} comparisons: {:.2}% of the weightings; widest rule {:?}",
                100.0 * f64::from(explained) / total,
                hunt.rules.iter().max()
            );
        }
    }
}

impl Hunt<'_> {
    /// `exceptions` are the sampled weightings of the other outcome that meet all of `chosen`.
    fn extend(&mut self, chosen: &mut Vec<usize>, exceptions: [u64; SAMPLE], length: usize) {
        for next in chosen.last().map_or(0, |last| last + 1)..self.comparisons.len() {
            let holds = &self.comparisons[next].holds[1 - self.wanted];
            chosen.push(next);
            if chosen.len() < length {
                self.extend(
                    chosen,
                    std::array::from_fn(|word| exceptions[word] & holds[word]),
                    length,
                );
            } else if exceptions
                .iter()
                .zip(holds)
                .all(|(exceptions, holds)| exceptions & holds == 0)
            {
                self.judge(chosen);
            }
            chosen.pop();
        }
    }

    /// A rule that explains nothing new in the sample is left out.
    fn judge(&mut self, chosen: &[usize]) {
        let (comparisons, wanted) = (self.comparisons, self.wanted);
        let meeting = |outcome: usize| {
            let word = move |word: usize| {
                chosen.iter().fold(u64::MAX, |all, &one| {
                    all & comparisons[one].holds[outcome][word]
                })
            };
            (0..comparisons[0].holds[outcome].len()).map(word)
        };
        let adds = meeting(wanted)
            .zip(&self.explained)
            .take(SAMPLE)
            .any(|(new, old)| new & !old != 0);
        if adds && meeting(1 - wanted).all(|exceptions| exceptions == 0) {
            self.explained
                .iter_mut()
                .zip(meeting(wanted))
                .for_each(|(old, new)| *old |= new);
            let texts: Vec<&str> = chosen
                .iter()
                .map(|&one| &comparisons[one].text[..])
                .collect();
            self.rules.push((
                meeting(wanted).map(u64::count_ones).sum(),
                texts.join(" && "),
            ));
        }
    }
}
