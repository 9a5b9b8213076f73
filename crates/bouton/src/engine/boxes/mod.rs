//! A search that proves each result for a whole box of weightings, on graphs of up to 32 edges.
//!
//! A proof seldom needs the exact weight of an edge, only that it is 0, or above some amount, or
//! below another. So one result serves many positions, and the cost grows like a low power of the
//! weights, where that of a sweep is their product.

mod bounds;
mod layout;
mod lines;
mod memo;

use std::ops::Range;

use bounds::Weight;
use layout::Layout;
use lines::{Lines, Weighting};

use crate::budget::Budget;
use crate::engine::allowance::Attempt;
use crate::graph::Component;
use crate::math::Natural;
use crate::rules::Play;
use crate::theorem::graphs::Choice;

pub(crate) const METHOD: &str = "search that proves each result for a box of weightings";

/// The most edges, with one more for a Grundy value.
pub(crate) const MAX_AXES: usize = 32;

/// Questions about one component. Each may be asked again after its allowance has run out.
pub(crate) trait Boxes: Send {
    /// Goes on until `limit` steps have been taken in all.
    fn allow(&mut self, limit: u64);

    /// Whether more steps would not help, since the weights that matter are too large.
    fn is_overwhelmed(&self) -> bool;

    fn grundy(&mut self) -> Attempt<Natural>;

    /// A move to an option of this Grundy value.
    fn move_to(&mut self, value: &Natural) -> Attempt<Option<Choice>>;

    /// The weights to leave on an edge at the token that give an option of this value.
    fn ranges(&mut self, edge: usize, value: &Natural) -> Attempt<Vec<Range<Natural>>>;
}

/// The search for questions about Grundy values up to `top_value`, if the graph is small enough.
pub(crate) fn fit<'a>(
    graph: &'a Component,
    top_value: &Natural,
    play: Play,
    budget: &Budget,
) -> Option<Box<dyn Boxes + 'a>> {
    let weights = graph.edges.iter().map(|edge| &edge.weight);
    let is_light = || {
        weights
            .chain([top_value])
            .all(|weight| *weight < u8::MAX.into())
    };
    match graph.edges.len() + usize::from(!top_value.is_zero()) {
        _ if graph.edges.is_empty() => None,
        ..=16 if is_light() => Some(Box::new(Fitted::<u8, 16>::new(graph, play, budget))),
        ..=16 => Some(Box::new(Fitted::<u16, 16>::new(graph, play, budget))),
        17..=MAX_AXES => Some(Box::new(Fitted::<u8, MAX_AXES>::new(graph, play, budget))),
        _ => None,
    }
}

struct Fitted<'a, W, const AXES: usize> {
    graph: &'a Component,
    lines: Lines<W, AXES>,
}

fn capped<W: Weight>(weight: &Natural) -> W {
    W::capped(weight.try_into().unwrap_or(u32::MAX))
}

impl<'a, W: Weight, const AXES: usize> Fitted<'a, W, AXES> {
    fn new(graph: &'a Component, play: Play, budget: &Budget) -> Self {
        let ends: Vec<_> = graph.edges.iter().map(|edge| edge.ends).collect();
        let lines = Lines::new(Layout::new(graph.vertices(), &ends), play, budget);
        Self { graph, lines }
    }

    /// The component beside a Nim heap, which makes it P just when that is its value.
    fn beside(&self, heap: W) -> Weighting<W, AXES> {
        let weights = self.graph.edges.iter().map(|edge| capped(&edge.weight));
        let weights = weights.chain((heap > 0.into()).then_some(heap)).enumerate();
        weights.fold(Weighting::zero(), |at, (axis, weight)| {
            at.with(axis, weight)
        })
    }
}

impl<W: Weight, const AXES: usize> Boxes for Fitted<'_, W, AXES> {
    fn allow(&mut self, limit: u64) {
        self.lines.limit = limit;
    }

    fn is_overwhelmed(&self) -> bool {
        self.lines.is_overwhelmed
    }

    fn grundy(&mut self) -> Attempt<Natural> {
        let heap = self.graph.edges.len();
        let line = self.lines.line(self.beside(W::ENDLESS), 0, heap, 0)?;
        debug_assert!(line.wins, "some heap is the value");
        Ok((line.bounds.least[heap].into() - 1).into())
    }

    fn move_to(&mut self, value: &Natural) -> Attempt<Option<Choice>> {
        let edges = self.lines.layout.at[0] & self.lines.layout.edges;
        let verdict = self.lines.wins(self.beside(capped(value)), 0, edges, 0)?;
        Ok(verdict.wins.then(|| Choice {
            edge: verdict.axis,
            left: (verdict.bounds.least[verdict.axis].into() - 1).into(),
        }))
    }

    fn ranges(&mut self, edge: usize, value: &Natural) -> Attempt<Vec<Range<Natural>>> {
        let (at, top) = (self.beside(capped(value)), &self.graph.edges[edge].weight);
        let to = self.graph.edges[edge].ends[1];
        let (mut ranges, mut left) = (Vec::new(), Natural::ZERO);
        while left < *top {
            let (after, axes) = (at.with(edge, capped(&left)), self.lines.layout.at[to]);
            let reply = self.lines.wins(after, to, axes, 0)?;
            let end = match reply.bounds.most[edge] {
                most if most == W::ENDLESS => top.clone(),
                most => top.clone().min((most.into() + 1).into()),
            };
            ranges.extend((!reply.wins).then(|| left..end.clone()));
            left = end;
        }
        Ok(ranges)
    }
}
