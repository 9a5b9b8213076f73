//! How much of the weighted 3-cube the known rules explain, and how candidate rules fare.
//!
//! Run with `cargo run --release --example cube_rules`.

mod candidates;
mod comparisons;
mod doubling;

use std::collections::{BTreeMap, HashSet};

use bouton::{Ask, Engine, Error, Game, Natural, Region, Result, Selection, Settings};

const MAX: u64 = 4;

/// Weights in the order of the edges of `hypercube:3`, with the token on 000.
type Weights = [u64; 12];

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
    let is_p = |weights: &Weights| p_positions.contains(weights);
    candidates::run(&is_p);
    comparisons::run(&is_p);
    doubling::run()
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
