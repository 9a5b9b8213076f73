//! On which parts of the cube doubling every weight can change the outcome.

use std::collections::BTreeSet;

use bouton::{Edge, Game, Graph, GraphGame, Region, Result, Settings};

type Edges = Vec<[usize; 2]>;

/// For each number of edges, the greatest weight after doubling.
const BOUNDS: [(usize, u64); 6] = [(4, 40), (5, 20), (6, 12), (7, 8), (8, 6), (9, 4)];

pub fn run() -> Result<()> {
    for (size, max) in BOUNDS {
        let parts = parts(size);
        println!(
            "{} parts of {size} edges, with weights to {max} after doubling",
            parts.len()
        );
        for edges in parts {
            let graph = Graph::numbered(
                8,
                edges.iter().map(|&[u, v]| Edge::new(u, v, 1u8)).collect(),
            )?;
            let region = Region::new(Game::Graph(GraphGame::new("part", graph))).with_max(max);
            let values = bouton::table(&region, &Settings::default())?.values;
            let is_p = |weights: &[u64], times: u64| {
                let place = weights
                    .iter()
                    .fold(0, |place, weight| place * max + times * weight - 1);
                values[place as usize] == 0
            };
            let half = max / 2;
            let weighting = |number: u64| {
                (0..size as u32)
                    .map(|edge| number / half.pow(edge) % half + 1)
                    .collect::<Vec<_>>()
            };
            for weights in (0..half.pow(size as u32)).map(weighting) {
                if is_p(&weights, 1) != is_p(&weights, 2) {
                    println!("  doubling changes {edges:?} with {weights:?}");
                }
            }
        }
    }
    Ok(())
}

/// The sets of edges with no leaf but the token, up to the symmetries that keep the token.
fn parts(size: usize) -> BTreeSet<Edges> {
    let cube: Edges = (0..8)
        .flat_map(|u| [1, 2, 4].map(|bit| [u, u ^ bit]))
        .filter(|[u, v]| u < v)
        .collect();
    let sets = (0..1u32 << 12).filter(|set| set.count_ones() as usize == size);
    let parts = sets.map(|set| {
        (0..12)
            .filter(|edge| set >> edge & 1 == 1)
            .map(|edge| cube[edge])
            .collect::<Edges>()
    });
    let degree =
        |edges: &Edges, vertex: usize| edges.iter().filter(|ends| ends.contains(&vertex)).count();
    let least_image = |edges: Edges| {
        let orders = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];
        let images = orders.map(|order| {
            let moved = |vertex: usize| (0..3).map(|bit| (vertex >> bit & 1) << order[bit]).sum();
            let mut image: Edges = edges.iter().map(|ends| ends.map(moved)).collect();
            image.sort_unstable();
            image
        });
        images.into_iter().min().unwrap_or_default()
    };
    parts
        .filter(|edges| degree(edges, 0) > 0 && (1..8).all(|vertex| degree(edges, vertex) != 1))
        .map(least_image)
        .collect()
}
