//! Rules that might decide the cube, each with its least exception.

use crate::{MAX, Weights, weightings};

/// The edges at the token, those from level 1 to level 2, and those at 111.
const NEAR: [usize; 3] = [0, 1, 2];
const MIDDLE: [usize; 6] = [3, 4, 5, 6, 8, 9];
const FAR: [usize; 3] = [7, 10, 11];

pub fn run(is_p: &dyn Fn(&Weights) -> bool) {
    let least = |weights: &Weights, edges: &[usize]| {
        edges.iter().map(|&edge| weights[edge]).min().unwrap_or(0)
    };
    let most = |weights: &Weights, edges: &[usize]| {
        edges.iter().map(|&edge| weights[edge]).max().unwrap_or(0)
    };
    let top = |weights: &Weights| weights.iter().copied().max().unwrap_or(0);
    let raised = |weights: &Weights, edges: &[usize]| -> Option<Weights> {
        (most(weights, edges) < MAX)
            .then(|| std::array::from_fn(|edge| weights[edge] + u64::from(edges.contains(&edge))))
    };
    let all: Vec<usize> = (0..12).collect();
    let test = |claim: &str, holds: &dyn Fn(&Weights) -> Option<bool>| {
        let (mut tried, mut held, mut first) = (0u32, 0u32, None);
        for weights in weightings(MAX) {
            let Some(holds) = holds(&weights) else {
                continue;
            };
            tried += 1;
            held += u32::from(holds);
            if !holds
                && first
                    .is_none_or(|known: Weights| weights.iter().sum::<u64>() < known.iter().sum())
            {
                first = Some(weights);
            }
        }
        println!(
            "{claim}: holds in {held} of {tried} ({:.2}%); least exception {first:?}",
            100.0 * f64::from(held) / f64::from(tried)
        );
    };
    test("adding 1 to every weight keeps the outcome", &|w| {
        raised(w, &all).map(|up| is_p(&up) == is_p(w))
    });
    test("doubling every weight keeps the outcome", &|w| {
        (2 * top(w) <= MAX).then(|| is_p(&w.map(|x| 2 * x)) == is_p(w))
    });
    test("only the order of the weights matters", &|w| {
        let ranks = w.map(|x| (1..=x).filter(|y| w.contains(y)).count() as u64);
        (ranks != *w).then(|| is_p(&ranks) == is_p(w))
    });
    test("N stays N when an edge at the token is raised", &|w| {
        raised(w, &NEAR[..1])
            .filter(|_| !is_p(w))
            .map(|up| !is_p(&up))
    });
    test("P stays P when all middle edges are raised", &|w| {
        raised(w, &MIDDLE).filter(|_| is_p(w)).map(|up| is_p(&up))
    });
    test("N stays N when all far edges are raised", &|w| {
        raised(w, &FAR).filter(|_| !is_p(w)).map(|up| !is_p(&up))
    });
    test(
        "N if every edge at the token outweighs every middle edge",
        &|w| (least(w, &NEAR) > most(w, &MIDDLE)).then(|| !is_p(w)),
    );
    test("P if every middle edge outweighs all the others", &|w| {
        (least(w, &MIDDLE) > most(w, &NEAR).max(most(w, &FAR))).then(|| is_p(w))
    });
    test(
        "N if the middle edges pair up equally at each vertex of level 2",
        &|w| (w[3] == w[5] && w[4] == w[8] && w[6] == w[9]).then(|| !is_p(w)),
    );
    test("N if an edge at the token is the heaviest alone", &|w| {
        (most(w, &NEAR) > most(w, &MIDDLE).max(most(w, &FAR))).then(|| !is_p(w))
    });
}
