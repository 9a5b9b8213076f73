//! A rule as cases, in each of which the result of a move is linear.
//!
//! The first variables are the numbers of the position. Under `unordered`, only positions whose
//! piles are in rising order exist.

use crate::budget::Budget;
use crate::error::Result;
use crate::expr::Expr;
use crate::expr::cases::{Case, each};
use crate::math::polytope::{Form, Polytope};
use crate::rules::{MoveRule, MoveTerm};

/// The most numbers in a position.
pub(super) const MAX_WIDTH: usize = Form::VARIABLES - Case::MAX_VARIABLES - 1;
const MAX_MOVES: usize = 1000;

#[derive(Clone)]
pub(super) struct Move {
    pub(super) case: Case,
    /// The position that it leads to. Where that is the same position, there is no move.
    pub(super) to: Vec<Form>,
}

pub(super) struct Rule {
    pub(super) width: usize,
    /// Whether the last number is a pass. The pass itself is not among the moves.
    pub(super) has_pass: bool,
    pub(super) positions: Polytope,
    /// They take no notice of the ends, nor of what is avoided.
    pub(super) moves: Vec<Move>,
    pub(super) ends: Vec<Case>,
    pub(super) avoided: Vec<Case>,
}

impl Rule {
    pub(super) fn new(written: &MoveRule, width: usize, budget: &Budget) -> Result<Option<Self>> {
        let piles = width - usize::from(written.pass);
        if width > MAX_WIDTH {
            return Ok(None);
        }
        let (Some(terms), Some(positions)) =
            (written.move_terms(piles)?, positions(written, width))
        else {
            return Ok(None);
        };
        // No expression sees the pass, so it needs no name.
        let mut names = written.variables(piles);
        names.resize(width, String::new());
        let all = Case::new(names, positions.clone());
        let mut moves = Vec::new();
        for term in &terms {
            budget.check()?;
            match split(term, &all, written.unordered) {
                Some(more) if moves.len() < MAX_MOVES => moves.extend(more),
                _ => return Ok(None),
            }
        }
        let cases = |tests: &[Expr]| tests.iter().flat_map(|test| all.satisfying(test)).collect();
        Ok(Some(Self {
            width,
            has_pass: written.pass,
            positions,
            moves,
            ends: cases(&written.ends),
            avoided: cases(&written.avoids),
        }))
    }
}

fn positions(written: &MoveRule, width: usize) -> Option<Polytope> {
    let mut space = Polytope::of((0..width).map(Form::variable));
    for pile in (1..width - usize::from(written.pass)).filter(|_| written.unordered) {
        space = space.with_order(&Form::variable(pile - 1), 0, &Form::variable(pile))?;
    }
    match written.pass {
        true => space.with_order(&Form::variable(width - 1), 0, &Form::number(1)),
        false => Some(space),
    }
}

fn split(term: &MoveTerm, all: &Case, is_unordered: bool) -> Option<Vec<Move>> {
    let (mut first, width) = (all.clone(), all.names.len());
    (first.names).extend(term.amounts.iter().map(|amount| amount.name.clone()));
    if first.names.len() > Case::MAX_VARIABLES {
        return None;
    }
    let mut cases = vec![first];
    for (place, amount) in (width..).zip(&term.amounts) {
        cases = each(cases, |case| match &amount.least {
            Some(least) => Some(case.limiting(&amount.name, true, least)),
            None => case.ordering(&Form::number(1), 0, &Form::variable(place)),
        })?;
        if let Some(most) = &amount.most {
            cases = each(cases, |case| Some(case.limiting(&amount.name, false, most)))?;
        }
    }
    if let Some(condition) = &term.condition {
        cases = each(cases, |case| Some(case.satisfying(condition)))?;
    }
    let mut moves = Vec::from_iter(cases.into_iter().map(|case| Move { case, to: vec![] }));
    for result in &term.results {
        moves = each(moves, |Move { case, to }| {
            each(case.values(result)?, |(case, size)| {
                let cases = case.ordering(&Form::number(0), 0, &size)?;
                let places = if is_unordered { 0 } else { to.len() }..=to.len();
                each(cases, |case| {
                    inserted(&case, &to, size, places.clone(), is_unordered)
                })
            })
        })?;
    }
    for Move { to, .. } in &mut moves {
        to.extend((to.len()..width).map(Form::variable));
    }
    Some(moves)
}

/// The cases in which `size` goes to each of these places among the earlier results.
fn inserted(
    case: &Case,
    earlier: &[Form],
    size: Form,
    places: impl Iterator<Item = usize>,
    is_sorted: bool,
) -> Option<Vec<Move>> {
    each(places.collect(), |place| {
        let (before, after) = earlier.split_at(place);
        let mut cases = vec![case.clone()];
        if let Some(lower) = before.last().filter(|_| is_sorted) {
            cases = case.ordering(lower, 0, &size)?;
        }
        if let Some(upper) = after.first() {
            cases = each(cases, |case| case.ordering(&size, 1, upper))?;
        }
        let to = || [before, &[size], after].concat();
        Some(Vec::from_iter(
            cases.into_iter().map(|case| Move { case, to: to() }),
        ))
    })
}
