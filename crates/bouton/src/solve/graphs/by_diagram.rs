//! Answers from a diagram, which the positions of one graph share.

use std::sync::Arc;

use dashu_base::BitTest;

use super::found::{Choices, Found, Question};
use crate::budget::Budget;
use crate::engine::allowance::{Attempt, Stop};
use crate::engine::diagram::{Axis, Builder, Diagram, Scope};
use crate::error::{Error, Result};
use crate::graph::Component;
use crate::math::Natural;
use crate::rules::{Outcome, Play};

/// The most ranges of winning choices on one edge.
const MAX_RANGES: usize = 100_000;

/// Grundy values are often small, and a small Nim heap costs far less than one that is sure to do.
const SMALL_HEAP_BITS: usize = 3;

/// A diagram that is wider than one position needs may take this many steps: a second or two.
const MOST_STEPS_TO_WIDEN: u64 = 1 << 23;

/// The last diagram that was built, for the positions that come after.
#[derive(Clone, Default)]
pub(in crate::solve) struct Shared {
    kept: Option<Arc<(Diagram, Origins)>>,
    is_too_rich_to_widen: bool,
}

/// The number in the game's graph of each vertex and each edge of a diagram. An axis past the
/// edges is the Nim heap.
#[derive(Clone)]
struct Origins {
    vertices: Vec<usize>,
    edges: Vec<usize>,
}

/// Where a component lies in a diagram. The diagram's other edges get the weight 0.
struct Placed {
    vertices: Vec<usize>,
    axes: Vec<usize>,
}

impl Origins {
    fn place(&self, graph: &Component, scope: &Scope) -> Option<Placed> {
        let among = |known: &[usize], origins: &[usize]| -> Option<Vec<usize>> {
            let place = |origin| known.iter().position(|other| other == origin);
            origins.iter().map(place).collect()
        };
        let vertices = among(&self.vertices, &graph.vertex_origins)?;
        let axes = among(&self.edges, &graph.edge_origins)?;
        // The diagram may come from another game.
        let is_same = graph.edges.iter().zip(&axes).all(|(edge, &axis)| {
            let [u, v] = edge.ends.map(|end| vertices[end]);
            [Some([u, v]), Some([v, u])].contains(&scope.axes[axis].ends)
        });
        is_same.then_some(Placed { vertices, axes })
    }
}

struct Building {
    builder: Builder,
    origins: Origins,
    is_widened: bool,
}

/// One question, which may be taken up again after its allowance has run out.
pub(super) struct ByDiagram<'a> {
    graph: &'a Component,
    question: &'a Question,
    play: Play,
    pub(super) shared: &'a mut Shared,
    /// The bits that the Nim heap is known to need.
    heap_bits: usize,
    building: Option<Building>,
    /// The steps of the builders before this one.
    spent: u64,
}

impl<'a> ByDiagram<'a> {
    pub(super) fn new(
        graph: &'a Component,
        question: &'a Question,
        play: Play,
        shared: &'a mut Shared,
    ) -> Self {
        Self {
            graph,
            question,
            play,
            shared,
            heap_bits: question.target.bit_len(),
            building: None,
            spent: 0,
        }
    }

    /// Works until about `limit` steps have been taken for this question.
    pub(super) fn find(&mut self, limit: u64, budget: &Budget) -> Attempt<Found> {
        loop {
            let mut building = match self.building.take() {
                Some(building) => building,
                None => match self.look_up(budget)? {
                    Some(found) => return Ok(found),
                    None => self.begin(budget).ok_or(Stop::Allowance)?,
                },
            };
            let left = limit.saturating_sub(self.spent);
            let is_last_try = building.is_widened && left >= MOST_STEPS_TO_WIDEN;
            let left = if is_last_try {
                MOST_STEPS_TO_WIDEN
            } else {
                left
            };
            match building.builder.run(left, budget) {
                Ok(diagram) => self.shared.kept = Some(Arc::new((diagram, building.origins))),
                Err(Stop::Allowance) if !is_last_try => {
                    self.building = Some(building);
                    return Err(Stop::Allowance);
                }
                Err(stop) if building.is_widened && stop.is_lack_of_room() => {
                    self.shared.is_too_rich_to_widen = true;
                }
                Err(stop) => return Err(stop),
            }
            self.spent += building.builder.steps();
        }
    }

    /// Frees the diagram that is being built.
    pub(super) fn give_up(&mut self) {
        self.building = None;
    }

    /// The answer, if the diagram that was kept holds it.
    pub(super) fn look_up(&mut self, budget: &Budget) -> Result<Option<Found>> {
        let (graph, question) = (self.graph, self.question);
        let Some((diagram, origins)) = self.shared.kept.as_deref() else {
            return Ok(None);
        };
        let (scope, heap) = (diagram.scope(), origins.edges.len());
        let Some(placed) = origins.place(graph, scope) else {
            return Ok(None);
        };
        let mut weights = vec![Natural::ZERO; scope.axes.len()];
        for (edge, &axis) in graph.edges.iter().zip(&placed.axes) {
            weights[axis] = edge.weight.clone();
        }
        let heap_bits = scope.axes.get(heap).map_or(0, |axis| axis.bits);
        if scope.play != self.play || heap_bits < self.heap_bits || !scope.holds(&weights) {
            return Ok(None);
        }
        let outcome = Outcome::p_if(diagram.is_p(&weights, placed.vertices[0]));
        let mut grundy = None;
        if question.grundy && outcome == Outcome::N {
            // The value is the one heap beside which the position is P.
            if heap_bits > 0 {
                weights[heap] = (Natural::ONE << heap_bits.min(self.most_heap_bits())) - 1u8;
                let values = diagram.ranges(&weights, heap, placed.vertices[0], 1, budget)?;
                grundy = values.into_iter().next().map(|values| values.start);
            }
            if grundy.is_none() {
                debug_assert!(heap_bits < self.most_heap_bits());
                self.heap_bits = match heap_bits {
                    ..SMALL_HEAP_BITS => SMALL_HEAP_BITS.min(self.most_heap_bits()),
                    _ => self.most_heap_bits(),
                };
                return Ok(None);
            }
        }
        if let Some(heap) = weights.get_mut(heap) {
            heap.clone_from(&question.target);
        }
        let mut choices = Vec::new();
        for edge in 0..graph.token_degree() {
            let (axis, to) = (
                placed.axes[edge],
                placed.vertices[graph.edges[edge].ends[1]],
            );
            let most = if question.all { MAX_RANGES + 1 } else { 1 };
            let ranges = diagram.ranges_below(&weights, axis, to, most, budget)?;
            if ranges.len() > MAX_RANGES {
                return Err(Error::beyond(format!(
                    "the moves on one edge form more than {MAX_RANGES} ranges, too many to list"
                )));
            }
            choices.extend(ranges.into_iter().map(|range| Choices::within(edge, range)));
            if !question.all && !choices.is_empty() {
                break;
            }
        }
        debug_assert!(
            !question.target.is_zero()
                || graph.edges.is_empty()
                || choices.is_empty() == (outcome == Outcome::P)
        );
        Ok(Some(Found {
            outcome,
            ..Found::new(choices, grundy, diagram.method())
        }))
    }

    /// No value exceeds the number of moves, except that a finished misère game has the value 1.
    fn most_heap_bits(&self) -> usize {
        self.graph.moves().bit_len().max(1)
    }

    /// `None` if the graph is too large for any diagram.
    fn begin(&self, budget: &Budget) -> Option<Building> {
        if !Scope::has_room_for(self.graph.vertices(), self.graph.edges.len()) {
            return None;
        }
        let widened = self.widened();
        let is_widened = widened.is_some();
        let (mut scope, origins) = widened.unwrap_or_else(|| self.exact());
        scope.axes.truncate(origins.edges.len());
        scope.axes.extend((self.heap_bits > 0).then_some(Axis {
            ends: None,
            bits: self.heap_bits,
        }));
        Some(Building {
            builder: Builder::new(scope, budget)?,
            origins,
            is_widened,
        })
    }

    fn exact(&self) -> (Scope, Origins) {
        let graph = self.graph;
        let axes = graph.edges.iter().map(|edge| Axis {
            ends: Some(edge.ends),
            bits: edge.weight.bit_len(),
        });
        let scope = Scope {
            vertices: graph.vertices(),
            axes: axes.collect(),
            play: self.play,
        };
        let origins = Origins {
            vertices: graph.vertex_origins.clone(),
            edges: graph.edge_origins.clone(),
        };
        (scope, origins)
    }

    /// The scope that was kept, if only some weights outgrow it. More are likely to follow, so
    /// those edges get as many bits as any.
    fn widened(&self) -> Option<(Scope, Origins)> {
        let (diagram, origins) = self.shared.kept.as_deref()?;
        let mut scope = diagram.scope().clone();
        if self.shared.is_too_rich_to_widen || scope.play != self.play {
            return None;
        }
        let placed = origins.place(self.graph, &scope)?;
        let needed = self.graph.edges.iter().map(|edge| edge.weight.bit_len());
        let most = needed.clone().fold(scope.bits(), usize::max);
        for (bits, axis) in needed.zip(placed.axes) {
            if bits > scope.axes[axis].bits {
                scope.axes[axis].bits = most;
            }
        }
        Some((scope, origins.clone()))
    }
}
