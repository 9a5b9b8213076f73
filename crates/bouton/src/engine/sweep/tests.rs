//! Only large jobs have tasks to fold, so these make the tasks small.

use std::sync::Mutex;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::budget::Budget;
use crate::engine::reference::Reference;
use crate::graph::Adjacency;
use crate::rules::Play;

const VERTICES: usize = 6;

/// Adds each edge with its image, while the reference engine can afford it.
fn symmetric(edges: &[(usize, usize, u64)], swapped: usize, top_value: u64, play: Play) -> Job {
    let mut job = Job {
        vertices: VERTICES,
        ends: Vec::new(),
        tops: Vec::new(),
        top_value,
        play,
    };
    let image = |vertex: usize| vertex ^ usize::from(vertex < 2 * swapped);
    for &(u, v, top) in edges {
        if weightings(&job) > 300 {
            break;
        }
        let is_own_image = [[u, v], [v, u]].contains(&[image(u), image(v)]);
        for ends in [[u, v], [image(u), image(v)]]
            .into_iter()
            .skip(is_own_image.into())
        {
            job.ends.push(ends);
            job.tops.push(top);
        }
    }
    job
}

fn weightings(job: &Job) -> u64 {
    job.tops.iter().map(|top| top + 1).product()
}

#[test]
fn folded_sweeps_agree_with_the_reference() {
    let config = Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    };
    let edges = vec((0..VERTICES, 0..VERTICES, 1..3u64), 3..7);
    let cases = (
        edges,
        1..=3usize,
        prop_oneof![0..2u64, Just(9)],
        any::<bool>(),
        1..200u128,
    );
    let folded = std::cell::Cell::new(0);
    let check = |(mut edges, swapped, top_value, is_misere, task_bytes): (Vec<_>, _, _, _, _),
                 is_replanned: bool| {
        edges.insert(0, (0, 1, 2));
        let play = if is_misere {
            Play::Misere
        } else {
            Play::Normal
        };
        let (job, budget) = (
            symmetric(&edges, swapped, top_value, play),
            Budget::default().with_threads(3),
        );
        let first = is_replanned.then(|| job.ends.len() - 1);
        let mut sweep = Sweep::starting_at(first, &job, task_bytes, &budget).unwrap();
        sweep.lanes.fill_masks(&job);
        folded.set(folded.get() + u32::from(sweep.fold.is_some()));
        let found = Mutex::new(Vec::new());
        sweep
            .run((), |(), block| {
                let mut weights = block.weights.to_vec();
                for bit in 0..sweep.lanes.bits() {
                    if sweep.lanes.weigh(bit, &mut weights) {
                        let tokens: Vec<bool> =
                            (0..VERTICES).map(|token| block.is_p(token, bit)).collect();
                        found
                            .lock()
                            .unwrap()
                            .push((weights.clone(), block.value, tokens));
                    }
                }
                Ok(())
            })
            .unwrap();
        let mut found = found.into_inner().unwrap();
        let visits = found.len() as u64;
        found.sort_unstable();
        found.dedup();
        prop_assert_eq!(
            [visits, found.len() as u64],
            [weightings(&job) * (top_value + 1); 2]
        );
        let rules = Adjacency::new(VERTICES, job.ends.iter().copied().enumerate());
        let mut reference = Reference::new(&rules, play, &budget);
        let record = (top_value == 0).then(|| Record::of(&sweep, vec![4, 1]).unwrap());
        for (weights, value, tokens) in found {
            if let Some(record) = &record {
                prop_assert_eq!(
                    [1, 2, 4].map(|token| record.is_p(&weights, token)),
                    [tokens[1], false, tokens[4]]
                );
            }
            for (token, has_value) in (0..).zip(tokens) {
                let state = [&weights[..], &[token]].concat();
                prop_assert_eq!(has_value, reference.grundy(&state).unwrap() == value);
            }
        }
        Ok(())
    };
    TestRunner::new(config.clone())
        .run(&cases, |case| check(case, false))
        .unwrap();
    assert!(folded.get() > 50, "{}", folded.get());
    // Large jobs also take the matching from other edges.
    TestRunner::new(config)
        .run(&cases, |case| check(case, true))
        .unwrap();
}
