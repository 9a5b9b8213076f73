//! Hypercubes (Erickson and Shreve), from the names of their vertices.

use super::{Settled, kernel};
use crate::graph::Component;
use crate::math::Natural;
use crate::rules::{Outcome, Play};

/// The outcome of a whole cube with one weight. Where it is N, cutting any edge wins.
pub(crate) fn settle(
    dimension: usize,
    weight: &Natural,
    play: Play,
) -> Option<(Outcome, &'static str)> {
    match (play, dimension % 2 == 1) {
        _ if dimension == 0 => None,
        (Play::Normal, _) if weight.is_zero() => Some((Outcome::P, super::settle::GAME_OVER)),
        _ if weight.is_zero() => None,
        (Play::Normal, true) => Some((
            Outcome::N,
            "hypercube theorem (Erickson and Shreve): in odd dimension the first player wins by always moving to a neighbour of the start",
        )),
        (Play::Normal, false) => Some((
            Outcome::P,
            "hypercube theorem (Erickson and Shreve): in even dimension the second player has a reply to every move",
        )),
        (Play::Misere, false) if weight.is_one() => Some((
            Outcome::N,
            "hypercube theorem: every degree is even, so the first player is stuck at the start in the end",
        )),
        (Play::Misere, _) => None,
    }
}

/// The neighbours of a vertex, those on the level below first.
pub(crate) fn neighbours(vertex: &str) -> impl Iterator<Item = String> {
    let flipped = |from: char, to: char| {
        vertex
            .match_indices(from)
            .map(move |(at, _)| format!("{}{to}{}", &vertex[..at], &vertex[at + 1..]))
    };
    flipped('1', '0').chain(flipped('0', '1'))
}

/// The paper's strategy, at any point of a game: move to level 1, if that makes level 1 a kernel.
/// `names` are those of the graph that `graph` was taken from.
pub(crate) fn stay_low(graph: &Component, names: &[String]) -> Option<Settled> {
    let level = |&origin: &usize| {
        let name = names[origin].as_bytes();
        let is_bits = name.len() == names[0].len()
            && name.len() > 1
            && name.iter().all(|bit| b"01".contains(bit));
        is_bits.then(|| name.iter().filter(|&&bit| bit == b'1').count())
    };
    let first_level: Vec<bool> = graph
        .vertex_origins
        .iter()
        .map(|origin| Some(level(origin)? == 1))
        .collect::<Option<_>>()?;
    let method = "Erickson and Shreve's strategy: always move to level 1, which keeps the token on levels ∅, 1 and 2";
    kernel::move_into(graph, &first_level).map(|choice| Settled::by(method, Some(choice)))
}
