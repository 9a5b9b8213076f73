//! A position of any kind as a list of numbers, for engines that go through its options.

use std::sync::Arc;

use super::answer::machine_sized;
use super::general;
use super::heap_search::{HeapRules, chosen_moves};
use crate::budget::Budget;
use crate::engine::reference::{Rules, Visit};
use crate::error::{Error, Result};
use crate::graph::{Adjacency, Graph};
use crate::rules::{GeneralPosition, HeapPosition, Move, Position, Vectors, packed, slices};

pub(super) struct Part<'a> {
    kind: Kind<'a>,
    state: Vec<u64>,
    budget: &'a Budget,
}

enum Kind<'a> {
    Piles(Vectors),
    Heaps(HeapRules<'a>, &'a HeapPosition),
    Graph(Adjacency, Arc<Graph>),
    General(&'a GeneralPosition),
}

impl<'a> Part<'a> {
    pub(super) fn new(position: &'a Position, budget: &'a Budget) -> Result<Self> {
        let (kind, state) = match position {
            Position::Piles(position) => (
                Kind::Piles(position.moves().vectors()?),
                machine_sized(position.piles())?,
            ),
            Position::Heaps(position) => {
                let rules = HeapRules {
                    moves: position.game().moves(budget)?,
                    budget,
                };
                (
                    Kind::Heaps(rules, position),
                    machine_sized(position.heaps())?,
                )
            }
            Position::Graph(position) => {
                let graph = position.game().graph(budget)?;
                let mut state = machine_sized(graph.edges().iter().map(|edge| &edge.weight))?;
                state.push(graph.vertex(position.start())? as u64);
                (Kind::Graph(Adjacency::of(&graph), graph), state)
            }
            Position::General(position) => (
                Kind::General(position),
                packed(&slices(&position.machine_parts()?)),
            ),
        };
        Ok(Self {
            kind,
            state,
            budget,
        })
    }

    pub(super) fn state(&self) -> &[u64] {
        &self.state
    }

    /// The moves, all or the first, to the states that are chosen.
    pub(super) fn moves_where(
        &self,
        all: bool,
        mut is_chosen: impl FnMut(&[u64]) -> Result<bool>,
    ) -> Result<Vec<Move>> {
        match &self.kind {
            Kind::Heaps(rules, position) => {
                return chosen_moves(position, &rules.moves, all, self.budget, is_chosen);
            }
            Kind::General(position) => {
                let options = position.options(usize::MAX, self.budget)?;
                return general::chosen_moves(&options, all, |left| is_chosen(&packed(left)));
            }
            Kind::Piles(_) | Kind::Graph(..) => {}
        }
        let (mut moves, mut meter) = (Vec::new(), self.budget.meter());
        self.each_option(&self.state, &mut |option| {
            if (all || moves.is_empty()) && is_chosen(option)? {
                moves.push(self.move_to(option));
            }
            meter.tick(option.len() as u64)
        })?;
        Ok(moves)
    }

    fn move_to(&self, option: &[u64]) -> Move {
        let Kind::Graph(_, graph) = &self.kind else {
            return Move::Piles {
                to: option.iter().map(|&pile| pile.into()).collect(),
            };
        };
        let edge = option
            .iter()
            .zip(&self.state)
            .take_while(|(left, had)| left == had)
            .count();
        Move::Edge {
            edge: Some(edge),
            to: graph.names()[option[option.len() - 1] as usize].clone(),
            weight: option[edge].into(),
        }
    }
}

impl Rules for Part<'_> {
    fn each_option(&self, from: &[u64], visit: Visit) -> Result<()> {
        match &self.kind {
            Kind::Piles(rules) => rules.each_option(from, visit),
            Kind::Heaps(rules, _) => rules.each_option(from, visit),
            Kind::Graph(rules, _) => rules.each_option(from, visit),
            Kind::General(position) => position.game().within(self.budget).each_option(from, visit),
        }
    }

    fn circle(&self, path: &[&[u64]]) -> Error {
        match &self.kind {
            Kind::General(position) => position.game().circle(path),
            Kind::Piles(rules) => rules.circle(path),
            Kind::Heaps(rules, _) => rules.circle(path),
            Kind::Graph(rules, _) => rules.circle(path),
        }
    }
}
