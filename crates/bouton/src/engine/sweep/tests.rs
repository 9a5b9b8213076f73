//! Only large jobs have tasks to fold, so these make the tasks small and choose the group.

use std::cell::Cell;
use std::sync::Mutex;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::lanes::Packing;
use super::symmetry::Symmetries;
use super::*;
use crate::budget::Budget;
use crate::engine::reference::Reference;
use crate::graph::Adjacency;
use crate::math::ones;
use crate::rules::Play;
use crate::technique::Technique;

const VERTICES: usize = 6;

/// The reference engine affords this many weightings.
const MOST_WEIGHTINGS: u64 = 2000;

fn weightings(tops: &[u64]) -> u64 {
    (tops.iter()).fold(1, |product, top| product.saturating_mul(top + 1))
}

/// A permutation that keeps the pairs 0 and 1, 2 and 3, 4 and 5.
fn permutations() -> impl Strategy<Value = [usize; VERTICES]> {
    (Just([0, 1, 2]).prop_shuffle(), any::<[bool; 3]>()).prop_map(|(pairs, flips)| {
        std::array::from_fn(|v| (2 * pairs[v / 2] + v % 2) ^ usize::from(flips[v / 2]))
    })
}

/// Graphs with a heavy edge from 0 to 1, and with the images of each edge under some permutations.
fn jobs() -> impl Strategy<Value = Job> {
    let edges = vec(
        (0..VERTICES, 0..VERTICES, select(&[0, 1, 1, 1, 2, 2][..])),
        9,
    );
    let graphs = (
        vec(permutations(), 1..3),
        select(&[2, 2, 3, 4, 9][..]),
        edges,
    );
    let values = select(&[0, 0, 1, 5][..]);
    let plays = select(&[Play::Normal, Play::Misere][..]);
    (graphs, values, plays).prop_map(|((permutations, heavy, edges), top_value, play)| {
        let (mut ends, mut tops) = (Vec::new(), Vec::new());
        for (u, v, top) in [(0, 1, heavy)].into_iter().chain(edges) {
            let mut orbit = vec![[u, v]];
            for _ in 0..VERTICES {
                for (edge, permutation) in (0..orbit.len())
                    .flat_map(|edge| permutations.iter().map(move |one| (edge, one)))
                {
                    let [u, v] = orbit[edge].map(|end| permutation[end]);
                    if !orbit.contains(&[u, v]) && !orbit.contains(&[v, u]) {
                        orbit.push([u, v]);
                    }
                }
            }
            let more = [tops.clone(), vec![top; orbit.len()]].concat();
            if weightings(&more) <= MOST_WEIGHTINGS {
                ends.extend(orbit);
                tops = more;
            }
        }
        Job {
            vertices: VERTICES,
            ends,
            tops,
            top_value,
            play,
        }
    })
}

/// Every weighting and value that the sweep passes, with the tokens that have that value.
fn found_by(sweep: &Sweep) -> Vec<(Vec<u64>, u64, [bool; VERTICES])> {
    let found = Mutex::new(Vec::new());
    let visit = |(): &mut (), block: &Block| {
        let mut weights = block.weights.to_vec();
        for bit in 0..sweep.lanes.bits() {
            let is_used = sweep.lanes.weigh(bit, &mut weights);
            for view in ones(if is_used { block.views } else { 0 }) {
                let (symmetry, mut image) = (&sweep.symmetries()[view], weights.clone());
                symmetry.carry(&weights, &mut image);
                let tokens = std::array::from_fn(|token| block.is_p(symmetry.origin(token), bit));
                found.lock().unwrap().push((image, block.value, tokens));
            }
        }
        Ok(())
    };
    sweep.run((), visit).unwrap();
    found.into_inner().unwrap()
}

fn assert_agrees_with_the_reference(sweep: &Sweep) {
    let job = &sweep.job;
    let mut found = found_by(sweep);
    let visits = found.len() as u64;
    found.sort_unstable();
    found.dedup_by(|a, b| (&a.0, a.1) == (&b.0, b.1));
    let expected = weightings(&job.tops) * (job.top_value + 1);
    assert_eq!([visits, found.len() as u64], [expected; 2]);

    let rules = Adjacency::new(VERTICES, job.ends.iter().copied().enumerate());
    let mut reference = Reference::new(&rules, job.play, sweep.budget);
    let mut grundy = |weights: &[u64], token: usize| {
        let state = [weights, &[token as u64]].concat();
        reference.grundy(&state).unwrap()
    };
    let record = (job.top_value == 0).then(|| Record::of(sweep, vec![4, 1]).unwrap());
    for (weights, value, tokens) in found {
        let expected = std::array::from_fn(|token| grundy(&weights, token) == value);
        assert_eq!(tokens, expected, "{weights:?} {value}");
        if let Some(record) = &record {
            let recorded = [1, 2, 4].map(|token| record.is_p(&weights, token));
            assert_eq!(recorded, [tokens[1], false, tokens[4]]);
        }
    }

    let mut options = Vec::new();
    for (edge, &[u, v]) in job.ends.iter().enumerate() {
        for left in (0..job.tops[edge]).filter(|_| u == 0 || v == 0) {
            let mut weights = job.tops.clone();
            weights[edge] = left;
            options.push((edge, left, grundy(&weights, u + v)));
        }
    }
    options.retain(|option| option.2 <= job.top_value);
    let value = Some(grundy(&job.tops, 0)).filter(|&value| value <= job.top_value);
    let corner = sweep.corner().unwrap();
    assert_eq!((corner.value, corner.options), (value, options));
}

#[test]
fn folded_sweeps_agree_with_the_reference() {
    let config = Config {
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    };
    let layouts = (
        proptest::option::weighted(0.2, any::<Index>()),
        select(&[Packing::Fast, Packing::Tight][..]),
        select(&[1, 1, 40, 200][..]),
    );
    let cases = (
        jobs(),
        layouts,
        any::<[Index; 3]>(),
        1..=3usize,
        any::<bool>(),
    );
    let (folded, widely_folded, transposed) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let run =
        TestRunner::new(config).run(&cases, |(job, layout, generators, threads, is_plain)| {
            let (first, packing, task_bytes) = layout;
            let budget = match is_plain {
                true => Budget::default().without(Technique::Vectors),
                false => Budget::default(),
            };
            let first = first.map(|first| first.index(job.ends.len()));
            let mut sweep = Sweep::new(
                &job,
                &matchings::starting_at(&job, first),
                packing,
                task_bytes,
                &budget,
            );
            let symmetries = Symmetries::find(&job, |edge| sweep.lanes.holds(edge));
            let generators = generators.map(|generator| generator.index(symmetries.len()));
            let group = symmetries.generated(&generators).unwrap_or(1);
            sweep.fold(symmetries.members(group), task_bytes);
            sweep.threads = threads;
            sweep.lanes.fill_masks(&job);
            assert_agrees_with_the_reference(&sweep);

            let odometer = &sweep.odometer;
            let saved = odometer.strides[odometer.wheels.len()] as f64
                / (odometer.tasks() * odometer.task_blocks()) as f64;
            let mut exchanges = odometer
                .group
                .iter()
                .map(|one| sweep.lanes.exchanges(&one.edges));
            let transposes = saved > 1.0 && exchanges.any(|pairs| !pairs.is_empty());
            folded.set(folded.get() + u32::from(saved > 1.0));
            widely_folded.set(widely_folded.get() + u32::from(saved > 2.0));
            transposed.set(transposed.get() + u32::from(transposes));
            Ok(())
        });
    run.unwrap();
    let counts = [folded.get(), widely_folded.get(), transposed.get()];
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}
