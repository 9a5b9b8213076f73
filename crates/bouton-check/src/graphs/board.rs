//! The graph of a claim.

use std::collections::HashSet;

use dashu_int::UBig;

use crate::claim::{Claim, natural};
use crate::reader::{Reader, decimal};
use crate::verdict::{Result, gave_up, listed, quoted, unreadable};

/// The checker builds hypercubes itself, since their edges would far outweigh their proofs.
const LARGEST_CUBE: usize = 16;

pub(super) struct Board {
    /// For each vertex, its edges in rising order, each with its other end. A loop is listed once.
    pub(super) links: Vec<Vec<(usize, usize)>>,
    pub(super) weights: Vec<UBig>,
    pub(super) start: usize,
    pub(super) words: String,
}

type Edges = Vec<(usize, usize, UBig)>;

impl Board {
    pub(super) fn new(claim: &Claim, reader: &mut Reader) -> Result<Self> {
        let cube = claim
            .game
            .first()
            .and_then(|term| decimal(term.strip_prefix("hypercube:")?));
        let (names, edges, words) = match (
            &claim.game[..],
            cube,
            &claim.weight,
            &claim.vertices,
            &claim.edges,
            &claim.position,
        ) {
            ([_], Some(dimension @ 1..), Some(weight), None, None, None) => {
                hypercube(dimension, natural(weight)?, reader)?
            }
            ([game], None, None, Some(names), Some(edges), None) if game == "graph" => {
                let edges = edges
                    .iter()
                    .map(|(u, v, weight)| Ok((*u, *v, natural(weight)?)));
                listed_graph(names, edges.collect::<Result<_>>()?)?
            }
            _ => {
                return Err(unreadable(
                    "a graph is \"graph\" with vertices and edges, or \"hypercube:N\" with a weight",
                ));
            }
        };
        let start = names
            .iter()
            .position(|name| Some(name) == claim.start.as_ref());
        let start = start.ok_or_else(|| unreadable("the start is not a vertex"))?;
        let mut links = vec![Vec::new(); names.len()];
        for (edge, &(u, v, _)) in edges.iter().enumerate() {
            links[u].push((edge, v));
            links[v].extend((u != v).then_some((edge, u)));
        }
        let weights = edges.into_iter().map(|(_, _, weight)| weight).collect();
        Ok(Self {
            links,
            weights,
            start,
            words: format!("the token is on {} of {words}", quoted(&names[start])),
        })
    }
}

fn listed_graph(names: &[String], edges: Edges) -> Result<(Vec<String>, Edges, String)> {
    if names.iter().collect::<HashSet<_>>().len() != names.len() {
        return Err(unreadable("two vertices have the same name"));
    }
    if edges.iter().any(|&(u, v, _)| u.max(v) >= names.len()) {
        return Err(unreadable("an edge ends at a vertex that is not listed"));
    }
    let shown = edges.iter().map(|(u, v, weight)| {
        std::fmt::from_fn(move |f| {
            write!(f, "{}-{} {weight}", quoted(&names[*u]), quoted(&names[*v]))
        })
    });
    let words = format!("the graph with these edges and weights: {}", listed(shown));
    Ok((names.to_vec(), edges, words))
}

fn hypercube(
    dimension: usize,
    weight: UBig,
    reader: &mut Reader,
) -> Result<(Vec<String>, Edges, String)> {
    if dimension > LARGEST_CUBE {
        return Err(gave_up("the hypercube has more than 16 dimensions"));
    }
    reader.hold(dimension << dimension, 64 + size_of_val(weight.as_words()))?;
    let names = (0..1 << dimension).map(|vertex| format!("{vertex:0dimension$b}"));
    let pairs = (0..1 << dimension).flat_map(|u| (0..dimension).map(move |bit| (u, u ^ 1 << bit)));
    let edges = pairs
        .filter(|(u, v)| u < v)
        .map(|(u, v)| (u, v, weight.clone()));
    let words = format!(
        "the strings of {dimension} bits, joined by an edge of weight {weight} where they differ in one bit"
    );
    Ok((names.collect(), edges.collect(), words))
}
