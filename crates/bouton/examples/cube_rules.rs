//! How much of the weighted 3-cube the known rules explain, and how candidate rules fare.
//!
//! Run with `cargo run --release --example cube_rules`.

use std::collections::{BTreeMap, HashSet};

use bouton::{Ask, Engine, Error, Game, Natural, Region, Result, Selection, Settings};

const MAX: u64 = 4;

/// Weights in the order of the edges of `hypercube:3`, with the token on 000.
type Weights = [u64; 12];

/// The edges at the token, those from level 1 to level 2, and those at 111.
const NEAR: [usize; 3] = [0, 1, 2];
const MIDDLE: [usize; 6] = [3, 4, 5, 6, 8, 9];
const FAR: [usize; 3] = [7, 10, 11];

fn weightings(max: u64) -> impl Iterator<Item = Weights> {
    (0..max.pow(12))
        .map(move |number| std::array::from_fn(|edge| number / max.pow(edge as u32) % max + 1))
}

fn main() -> Result<()> {
    let cube: Game = "hypercube:3".parse()?;
    let mut p_positions: HashSet<Weights> = HashSet::new();
    bouton::list(
        &Region::new(cube.clone()).with_max(MAX),
        &Selection::default(),
        &Settings::default(),
        |weights| {
            p_positions.extend(Weights::try_from(weights));
            Ok(())
        },
    )?;
    known_rules(&cube, &p_positions)?;
    candidates(&|weights| p_positions.contains(weights));
    Ok(())
}

/// Takes every weighting to 2, and every 101st of the larger boxes.
fn known_rules(cube: &Game, p_positions: &HashSet<Weights>) -> Result<()> {
    let Game::Graph(cube) = cube else {
        return Ok(());
    };
    let theorems = Settings::default().with_engine(Engine::Theorem);
    for max in 2..=MAX {
        let mut counts: BTreeMap<String, u32> = BTreeMap::new();
        for weights in weightings(max).step_by(if max == 2 { 1 } else { 101 }) {
            let position =
                Game::Graph(cube.with_weights(&weights.map(Natural::from), &theorems.budget)?)
                    .token_at(None)?;
            let outcome = if p_positions.contains(&weights) {
                "P"
            } else {
                "N"
            };
            let rule = match bouton::solve(&position, Ask::default(), &theorems) {
                Ok(answer) => {
                    assert_eq!(answer.outcome.to_string(), outcome);
                    answer
                        .method
                        .split(':')
                        .next()
                        .unwrap_or_default()
                        .to_owned()
                }
                Err(Error::Unknown(_)) => "no rule".into(),
                Err(error) => return Err(error),
            };
            *counts.entry(format!("{outcome}, {rule}")).or_default() += 1;
        }
        let total: u32 = counts.values().sum();
        for (rule, count) in counts {
            println!(
                "weights to {max}: {:5.2}% {rule}",
                100.0 * f64::from(count) / f64::from(total)
            );
        }
    }
    Ok(())
}

fn candidates(is_p: &dyn Fn(&Weights) -> bool) {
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
