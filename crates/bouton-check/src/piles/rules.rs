//! The moves of a pile game, from its terms.

use std::collections::BTreeSet;

use dashu_int::UBig;

use crate::claim::{arguments, split_term, unknown_term};
use crate::reader::Reader;
use crate::verdict::{Result, gave_up, listed, unreadable};

pub(crate) struct Rules {
    /// Each vector that fits the piles, and whether its multiples are moves too. None is zero.
    pub(crate) vectors: Vec<(Vec<u64>, bool)>,
    pub(crate) words: String,
}

pub(super) fn fits(vector: &[u64], piles: &[UBig]) -> bool {
    vector
        .iter()
        .zip(piles)
        .all(|(&entry, pile)| UBig::from(entry) <= *pile)
}

impl Rules {
    pub(crate) fn new(terms: &[String], piles: &[UBig], reader: &mut Reader) -> Result<Self> {
        let count = piles.len() as u64;
        let (mut sizes, mut runs, mut vectors) = (BTreeSet::new(), false, Vec::new());
        reader.work(terms.len() as u64, count)?;
        for term in terms {
            match split_term(term) {
                ("nim", None) => sizes.extend([1]),
                ("wythoff", None) if count == 2 => sizes.extend([1, 2]),
                ("maharaja", None) if count == 2 => {
                    sizes.extend([1, 2]);
                    vectors.extend([(vec![1, 2], false), (vec![2, 1], false)]);
                }
                ("cookie-monster", None) => sizes.extend(1..=count),
                ("one-or-all" | "one-or-n", None) => sizes.extend([1, count]),
                ("one-or-two", None) => sizes.extend([1, 2]),
                ("odd", None) => sizes.extend((1..=count).step_by(2)),
                ("consecutive", None) => runs = true,
                ("sizes", Some(list)) => sizes.extend(arguments(list)?),
                (name @ ("ray" | "step"), Some(list)) => {
                    vectors.push((arguments(list)?, name == "ray"))
                }
                _ => return Err(unknown_term(term)),
            }
        }
        let is_faulty =
            |vector: &[u64]| vector.len() != piles.len() || vector.iter().all(|&entry| entry == 0);
        if terms.is_empty() || vectors.iter().any(|(vector, _)| is_faulty(vector)) {
            return Err(unreadable(
                "a game needs a term, and a vector needs an entry for each pile, not all 0",
            ));
        }
        let words = words(&sizes, runs, &vectors);
        let filled: Vec<usize> = (0..piles.len())
            .filter(|&pile| !piles[pile].is_zero())
            .collect();
        if filled.len() > 24 {
            return Err(gave_up("more than 24 piles are not empty"));
        }
        for set in 1..1u32 << filled.len() {
            let members = || {
                (0..filled.len())
                    .filter(|place| set >> place & 1 == 1)
                    .map(|place| filled[place])
            };
            let is_run = || {
                members()
                    .zip(members().skip(1))
                    .all(|(pile, next)| pile + 1 == next)
            };
            if sizes.contains(&set.count_ones().into()) || runs && is_run() {
                reader.hold(8 + piles.len(), 16)?;
                let mut ray = vec![0; piles.len()];
                members().for_each(|pile| ray[pile] = 1);
                vectors.push((ray, true));
            }
        }
        vectors.retain(|(vector, _)| fits(vector, piles));
        Ok(Self { vectors, words })
    }

    pub(super) fn allows(&self, from: &[UBig], to: &[UBig], reader: &mut Reader) -> Result<bool> {
        if from.len() != to.len() || from.iter().zip(to).any(|(had, left)| left > had) {
            return Ok(false);
        }
        let taken: Vec<UBig> = from.iter().zip(to).map(|(had, left)| had - left).collect();
        let Some(first) = taken.iter().position(|amount| !amount.is_zero()) else {
            return Ok(false);
        };
        reader.work(
            self.vectors.len() as u64,
            size_of_val(taken[first].as_words()) as u64,
        )?;
        Ok(self
            .vectors
            .iter()
            .filter(|(vector, _)| vector[first] != 0)
            .any(|(vector, repeats)| {
                let times = if *repeats {
                    &taken[first] / vector[first]
                } else {
                    UBig::ONE
                };
                vector
                    .iter()
                    .zip(&taken)
                    .all(|(&entry, amount)| &times * entry == *amount)
            }))
    }
}

fn words(sizes: &BTreeSet<u64>, runs: bool, vectors: &[(Vec<u64>, bool)]) -> String {
    let mut ways = Vec::new();
    if !sizes.is_empty() {
        ways.push(format!(
            "takes the same positive amount from any k piles, for k in {{{}}}",
            listed(sizes)
        ));
    }
    if runs {
        ways.push("takes the same positive amount from any run of neighbouring piles".into());
    }
    for (repeats, what) in [(true, "a positive multiple of one of"), (false, "one of")] {
        let chosen = vectors.iter().filter(|vector| vector.1 == repeats);
        let list = listed(chosen.map(|(vector, _)| format!("({})", listed(vector))));
        ways.extend((!list.is_empty()).then(|| format!("subtracts {what} {list}")));
    }
    format!("a move {}", ways.join("; or "))
}
