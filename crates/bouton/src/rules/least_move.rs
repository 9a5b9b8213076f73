//! Some legal move, found without going through them all.

use std::cmp::Reverse;

use super::general_game::{GeneralPosition, Parts};
use super::graph_game::GraphPosition;
use super::heap_game::HeapPosition;
use super::heap_moves::HeapMoves;
use super::moves::Move;
use super::pile_game::PilePosition;
use super::position::Position;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::math::Natural;

impl Position {
    /// A legal move that takes little, or `None` if the game is over.
    pub fn least_move(&self, budget: &Budget) -> Result<Option<Move>> {
        match self {
            Self::Piles(position) => Ok(on_piles(position)),
            Self::Heaps(position) => on_heaps(position, budget),
            Self::Graph(position) => on_graph(position, budget),
            Self::General(position) => by_ruleset(position, budget),
        }
    }
}

/// The places of the sizes that are not 0, the largest first.
fn by_size(sizes: &[Natural]) -> Vec<usize> {
    let mut places = Vec::from_iter((0..sizes.len()).filter(|&place| !sizes[place].is_zero()));
    places.sort_by_key(|&place| Reverse(&sizes[place]));
    places
}

fn on_piles(position: &PilePosition) -> Option<Move> {
    let (piles, moves) = (position.piles(), position.moves());
    let places = by_size(piles);
    let one_from = |places: &[usize]| {
        let mut vector = vec![0; piles.len()];
        places.iter().for_each(|&place| vector[place] = 1);
        vector
    };
    let of_size = moves.sizes.first().and_then(|&size| places.get(..size));
    let is_in_run = |place: &[usize; 1]| moves.runs.iter().any(|run| run.contains(&place[0]));
    let in_run = places.iter().map(|&place| [place]).find(is_in_run);
    let taken = (of_size.map(one_from).into_iter())
        .chain(in_run.map(|place| one_from(&place)))
        .chain(moves.rays.iter().chain(&moves.steps).cloned())
        .filter(|vector| (vector.iter().zip(piles)).all(|(&entry, pile)| *pile >= entry.into()))
        .min_by_key(|vector| vector.iter().map(|&entry| u128::from(entry)).sum::<u128>())?;
    let to = piles.iter().zip(taken).map(|(pile, entry)| pile - entry);
    Some(Move::Piles { to: to.collect() })
}

fn on_heaps(position: &HeapPosition, budget: &Budget) -> Result<Option<Move>> {
    let (heaps, moves) = (position.heaps(), position.game().moves(budget)?);
    for place in by_size(heaps) {
        let option = match u64::try_from(&heaps[place]) {
            Ok(heap) if heap < u64::MAX => first_options(&moves, heap, 1, budget)?
                .pop()
                .map(|(small, large)| (small.into(), large.into())),
            _ => option_of_huge(&moves, &heaps[place], budget)?,
        };
        if let Some((small, large)) = option {
            return Ok(Some(position.replacing(place, small, large)));
        }
    }
    Ok(None)
}

/// Up to `most` options of a heap, as (small, large).
pub(crate) fn first_options(
    moves: &HeapMoves,
    heap: u64,
    most: usize,
    budget: &Budget,
) -> Result<Vec<(u64, u64)>> {
    let mut options = Vec::new();
    let result = moves.options(heap, &mut budget.meter(), |small, large| {
        if !options.contains(&(small, large)) {
            options.push((small, large));
        }
        // An error is the only way to end the walk.
        (options.len() < most).then_some(()).ok_or(Error::Cancelled)
    });
    if options.len() < most {
        result?;
    }
    Ok(options)
}

fn option_of_huge(
    moves: &HeapMoves,
    heap: &Natural,
    budget: &Budget,
) -> Result<Option<(Natural, Natural)>> {
    const TRIED: u64 = 1000;
    if let Some(run) = moves.runs.first().filter(|run| run.least <= *heap) {
        return Ok(Some((Natural::ZERO, heap - &run.least)));
    }
    let cuts = moves.cuts.iter().map(|cut| (1, cut.amount));
    let candidates = (moves.amounts.iter().map(|&amount| (0, amount)))
        .chain(cuts)
        .chain((1..=TRIED).flat_map(|part| [(0, part), (part, 0)]));
    for (small, taken) in candidates {
        budget.check()?;
        let small = Natural::from(small);
        if *heap < &small + taken {
            continue;
        }
        let large = heap - &small - taken;
        if moves.allows(heap, &small, &large)? {
            return Ok(Some((small, large)));
        }
    }
    if moves.allows(heap, &Natural::ZERO, &Natural::ZERO)? {
        return Ok(Some((Natural::ZERO, Natural::ZERO)));
    }
    match moves.largest_amount() {
        Some(_) => Ok(None),
        None => Err(Error::beyond("a heap is too large to look for its moves")),
    }
}

fn on_graph(position: &GraphPosition, budget: &Budget) -> Result<Option<Move>> {
    let graph = position.game().graph(budget)?;
    let token = graph.vertex(position.start())?;
    let heaviest = (graph.edges().iter().enumerate())
        .filter(|(_, edge)| !edge.weight.is_zero())
        .filter_map(|(place, edge)| Some((place, edge.across(token)?, &edge.weight)))
        .min_by_key(|&(_, _, weight)| Reverse(weight));
    Ok(heaviest.map(|(place, to, weight)| Move::Edge {
        edge: Some(place),
        to: graph.names()[to].clone(),
        weight: weight - 1u8,
    }))
}

fn by_ruleset(position: &GeneralPosition, budget: &Budget) -> Result<Option<Move>> {
    const TRIED: usize = 100;
    if let Some((named, piles)) = position.as_named() {
        return Ok((named.least_move(piles)).map(|to| Move::General { to: vec![to] }));
    }
    let rules = position.game().rules();
    let size = |parts: &&Parts| {
        parts
            .iter()
            .map(|part| u128::from(rules.size(part)))
            .sum::<u128>()
    };
    let options = position.options(TRIED, budget)?;
    Ok(options
        .iter()
        .max_by_key(size)
        .map(|parts| Move::leaving(parts)))
}
