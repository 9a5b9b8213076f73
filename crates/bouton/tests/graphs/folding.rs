//! The sweep with symmetries against the sweep without, which is held to the reference. The
//! reference cannot afford a region that is worth folding.

use std::fmt::Debug;

use bouton::{Budget, By, Engine, Outcome, Play, Region, Selection, Settings, Technique};

use crate::{everything, family, on};

/// Both ways give the same, and the symmetries leave at most this many hundredths of the work.
fn assert_folds<T: PartialEq + Debug>(play: Play, hundredths: u64, job: impl Fn(&Settings) -> T) {
    let [folded, whole] = [
        Budget::default().with_threads(3),
        Budget::default().without(Technique::Symmetry),
    ]
    .map(|budget| on(Engine::Sweep, play).with_budget(budget));
    assert_eq!(job(&folded), job(&whole));
    let [folded, whole] = [folded, whole].map(|settings| settings.budget.work());
    assert!(100 * folded <= hundredths * whole, "{folded} of {whole}");
}

fn region(name: &str, max: u64) -> Region {
    Region::new(name.parse().unwrap()).with_max(max)
}

fn only(condition: &str) -> Selection {
    Selection::default().with_condition(Some(condition.parse().unwrap()))
}

#[test]
fn counts_are_the_same() {
    for (name, max, start, hundredths) in [
        ("hypercube:3", 3, "101", 35),
        ("petersen", 2, "7", 35),
        ("bipartite:3x3", 5, "4", 35),
        ("grid:3x3", 3, "1", 45),
    ] {
        let region = region(name, max).with_start(Some(start));
        // Lower bounds do not change what is swept, and have none of its symmetries.
        let unequal = only("w1 >= 2 and w6 >= 2 and w8 >= 1");
        for (play, by, region, selection) in [
            (Play::Normal, By::Sum, region.clone(), Selection::default()),
            (
                Play::Misere,
                By::Max,
                region.clone().with_min(0),
                unequal.clone().with_outcome(Outcome::N),
            ),
            (
                Play::Normal,
                By::Sum,
                region.with_max_sum(22),
                unequal.with_value(1),
            ),
        ] {
            assert_folds(play, hundredths, |settings| {
                bouton::count_by(&region, &selection, by, settings)
                    .unwrap()
                    .terms
            });
        }
    }
}

#[test]
fn lists_and_tables_are_the_same() {
    let (cube, selection) = (
        region("hypercube:3", 3),
        only("w2 >= 2 and w5 >= 3 and w7 != w9"),
    );
    assert_folds(Play::Misere, 70, |settings| {
        let mut all = Vec::new();
        let keep = |weights: &[u64]| {
            all.push(weights.to_vec());
            Ok(())
        };
        bouton::list(&cube, &selection, settings, keep).unwrap();
        all
    });
    assert_folds(Play::Normal, 85, |settings| {
        bouton::table(&region("complete:5", 2), settings)
            .unwrap()
            .values
    });
}

#[test]
fn values_and_moves_are_the_same() {
    for (name, weights, play, hundredths) in [
        ("hypercube:3", &[3][..], Play::Misere, 35),
        ("cycle:6", &[20, 3, 20, 3, 20, 3], Play::Normal, 80),
    ] {
        assert_folds(play, hundredths, |settings| {
            let answer = bouton::solve(&family(name, weights), everything(), settings).unwrap();
            (answer.grundy, answer.moves)
        });
    }
}
