//! The positive roots of a finite root system, from its Cartan matrix in Bourbaki's numbering.

use std::collections::BTreeSet;

use crate::error::{Error, Result, quoted};

const MAX_RANK: usize = 100;

/// The positive roots of a system such as `B3`, in simple-root coordinates.
pub(super) fn positive_roots(name: &str) -> Result<Vec<Vec<u64>>> {
    let cartan = cartan_matrix(name).ok_or_else(|| {
        Error::invalid(format!(
            "there is no root system {}; use A1, B2, C2 or D3, the same with a rank up to {MAX_RANK}, or E6, E7, E8, F4 or G2",
            quoted(name)
        ))
    })?;
    let rank = cartan.len();
    let simple = |i| (0..rank).map(|j| u64::from(i == j)).collect();
    let mut pending: Vec<Vec<u64>> = (0..rank).map(simple).collect();
    let mut roots = BTreeSet::from_iter(pending.clone());
    // Every other positive root is the reflection of a lower one in a simple root.
    while let Some(root) = pending.pop() {
        for (i, row) in cartan.iter().enumerate() {
            let pairing: i64 = row.iter().map(|&(j, entry)| entry * root[j] as i64).sum();
            if pairing < 0 {
                let mut higher = root.clone();
                higher[i] += pairing.unsigned_abs();
                if roots.insert(higher.clone()) {
                    pending.push(higher);
                }
            }
        }
    }
    Ok(roots.into_iter().collect())
}

/// Row i lists (j, the pairing of root j with coroot i) wherever that is not 0.
fn cartan_matrix(name: &str) -> Option<Vec<Vec<(usize, i64)>>> {
    let (letter, rank) = name.split_at_checked(1)?;
    let n = rank
        .trim_start_matches('_')
        .parse()
        .ok()
        .filter(|&n| n <= MAX_RANK)?;
    let path = |first: usize, last: usize| (first..last).map(|i| (i, i + 1, 1));
    // The Dynkin diagram: the shorter root, the longer one and the number of lines.
    let bonds: Vec<(usize, usize, i64)> = match (letter.to_ascii_uppercase().as_str(), n) {
        ("A", 1..) => path(1, n).collect(),
        ("B", 2..) => path(1, n - 1).chain([(n, n - 1, 2)]).collect(),
        ("C", 2..) => path(1, n - 1).chain([(n - 1, n, 2)]).collect(),
        ("D", 3..) => path(1, n - 1).chain([(n - 2, n, 1)]).collect(),
        ("E", 6..=8) => path(3, n).chain([(1, 3, 1), (2, 4, 1)]).collect(),
        ("F", 4) => vec![(1, 2, 1), (3, 2, 2), (3, 4, 1)],
        ("G", 2) => vec![(1, 2, 3)],
        _ => return None,
    };
    let mut rows: Vec<_> = (0..n).map(|i| vec![(i, 2)]).collect();
    for (short, long, lines) in bonds {
        rows[short - 1].push((long - 1, -lines));
        rows[long - 1].push((short - 1, -1));
    }
    Some(rows)
}
