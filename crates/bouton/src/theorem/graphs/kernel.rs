//! Kernels. Let S be an independent set that holds the token, such that at every other vertex the
//! weights into S XOR to 0. The position is P: answer each move with a Nim move back into S.
//!
//! The XORs are linear equations over GF(2). On a bipartite graph independence comes free, and
//! with equal weights the token either has a kernel or a move into one (Fraenkel, Scheinerman and
//! Ullman, 1993). Elsewhere a bounded search looks among the solutions for an independent one.

use dashu_base::BitTest;

use super::{Choice, Effort, Settled};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::graph::Component;
use crate::math::{Natural, gf2};

pub(super) const HOLDS_TOKEN: &str =
    "GF(2) kernel: every move can be answered with a Nim move back into an independent set";
pub(super) const ONE_MOVE_AWAY: &str =
    "GF(2) kernel: the move enters an independent set into which every reply can be answered";

/// A kernel that holds the token, as a flag for each vertex, if one is found.
pub(crate) fn find(
    graph: &Component,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Vec<bool>>> {
    Kernels::new(graph, effort, budget)?.holding_token(None)
}

pub(super) fn settle(
    graph: &Component,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Settled>> {
    let mut kernels = Kernels::new(graph, effort, budget)?;
    if kernels.holding_token(None)?.is_some() {
        return Ok(Some(Settled::by(HOLDS_TOKEN, None)));
    }
    let mut winning = None;
    if !kernels.is_bipartite {
        winning = kernels.cut_into_kernel(0..1)?;
    }
    if winning.is_none() {
        winning = kernels
            .beside_token()?
            .and_then(|set| move_into(graph, &set));
    }
    if winning.is_none() && !kernels.is_bipartite {
        winning = kernels.cut_into_kernel(1..graph.token_degree())?;
    }
    Ok(winning.map(|choice| Settled::by(ONE_MOVE_AWAY, Some(choice))))
}

/// The Nim move from the token into `set`, if that makes `set` a kernel.
pub(crate) fn move_into(graph: &Component, set: &[bool]) -> Option<Choice> {
    let into_set = |vertex: usize| {
        graph
            .adjacency
            .at(vertex)
            .iter()
            .filter(|link| set[link.to()])
    };
    let xor = |vertex: usize| {
        into_set(vertex).fold(Natural::ZERO, |sum, link| {
            sum ^ &graph.edges[link.edge()].weight
        })
    };
    let is_settled = |vertex: usize| {
        if set[vertex] {
            into_set(vertex).next().is_none()
        } else {
            xor(vertex).is_zero()
        }
    };
    if set[0] || !(1..graph.vertices()).all(is_settled) {
        return None;
    }
    let change = xor(0);
    let mut choices = into_set(0).map(|link| Choice {
        edge: link.edge(),
        left: &graph.edges[link.edge()].weight ^ &change,
    });
    choices.find(|choice| choice.left < graph.edges[choice.edge].weight)
}

struct Kernels<'a> {
    graph: &'a Component,
    meter: Meter<'a>,
    /// The equations of the vertices that are neither the token's nor next to it.
    system: gf2::System,
    /// Each vertex's unknown. The near side comes first, which keeps the system banded.
    unknowns: Vec<usize>,
    neighbours: std::ops::Range<usize>,
    is_bipartite: bool,
    cases_left: u64,
    effort: u64,
}

impl<'a> Kernels<'a> {
    fn new(graph: &'a Component, effort: Effort, budget: &'a Budget) -> Result<Self> {
        let vertices = graph.vertices();
        budget.admit(gf2::System::least_footprint(vertices))?;
        let mut next = [0, graph.is_far.iter().filter(|&&far| !far).count()];
        let unknown = |&far: &bool| {
            next[usize::from(far)] += 1;
            next[usize::from(far)] - 1
        };
        let distant = 1 + graph
            .adjacency
            .at(0)
            .iter()
            .map(|link| link.to())
            .max()
            .unwrap_or(0);
        let mut kernels = Self {
            graph,
            meter: budget.meter(),
            system: gf2::System::new(vertices, budget.level()),
            unknowns: graph.is_far.iter().map(unknown).collect(),
            neighbours: 1..distant,
            is_bipartite: graph.is_bipartite(),
            cases_left: 0,
            // A case costs about as much as the graph is large.
            effort: (effort as u64).min(1 + (1 << 26) / (graph.edges.len() as u64 + 1)),
        };
        kernels.balance(distant..vertices)?;
        Ok(kernels)
    }

    /// The sets of unknowns that must each sum to 0 for the weights at `vertex` to XOR to 0: one
    /// for each bit of a basis of those weights, however long they are.
    fn equations(&mut self, vertex: usize) -> Result<Vec<Vec<usize>>> {
        let mut basis: Vec<(Natural, Vec<usize>)> = Vec::new();
        for link in self.graph.adjacency.at(vertex) {
            let mut weight = self.graph.edges[link.edge()].weight.clone();
            self.meter
                .tick(1 + (basis.len() * weight.as_words().len()) as u64)?;
            for (element, equation) in &mut basis {
                if weight.bit(element.bit_len() - 1) {
                    weight ^= &*element;
                    equation.push(self.unknowns[link.to()]);
                }
            }
            if !weight.is_zero() {
                basis.push((weight, vec![self.unknowns[link.to()]]));
            }
        }
        Ok(basis
            .into_iter()
            .rev()
            .map(|(_, equation)| equation)
            .collect())
    }

    /// Requires an XOR of 0 at each of `vertices`; false if that cannot be.
    fn balance(&mut self, vertices: impl Iterator<Item = usize>) -> Result<bool> {
        for vertex in vertices {
            for equation in self.equations(vertex)? {
                if !self.system.add(equation, false, &mut self.meter)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn balance_neighbours(&mut self, except: Option<usize>) -> Result<bool> {
        self.balance(
            self.neighbours
                .clone()
                .filter(|&vertex| Some(vertex) != except),
        )
    }

    fn require(&mut self, vertex: usize, inside: bool) -> Result<bool> {
        self.system
            .add([self.unknowns[vertex]], inside, &mut self.meter)
    }

    /// Puts `vertex` in the set and its neighbours out, except the one across `cut`.
    fn include(&mut self, vertex: usize, cut: Option<usize>) -> Result<bool> {
        let mut possible = self.require(vertex, true)?;
        for link in self
            .graph
            .adjacency
            .at(vertex)
            .iter()
            .filter(|link| Some(link.edge()) != cut)
        {
            possible = possible && self.require(link.to(), false)?;
        }
        Ok(possible)
    }

    /// A kernel that holds the token; with `cut`, once that edge is gone, and both its ends.
    fn holding_token(&mut self, cut: Option<usize>) -> Result<Option<Vec<bool>>> {
        let (rank, across) = (
            self.system.rank(),
            cut.map(|edge| self.graph.edges[edge].ends[1]),
        );
        self.cases_left = if cut.is_none() {
            self.effort
        } else {
            self.cases_left
        };
        let mut set = None;
        if self.include(0, cut)?
            && across.map_or(Ok(true), |vertex| self.include(vertex, cut))?
            && self.balance_neighbours(across)?
        {
            set = self.independent(cut)?;
        }
        self.system.withdraw_to(rank);
        Ok(set)
    }

    fn cut_into_kernel(&mut self, edges: std::ops::Range<usize>) -> Result<Option<Choice>> {
        self.cases_left = self.effort;
        for edge in edges.take(self.effort as usize) {
            if self.holding_token(Some(edge))?.is_some() {
                return Ok(Some(Choice::cut(edge)));
            }
        }
        Ok(None)
    }

    /// A set that is a kernel but for the token's vertex, where the XOR is not 0.
    fn beside_token(&mut self) -> Result<Option<Vec<bool>>> {
        let start = self.system.rank();
        self.cases_left = self.effort;
        self.require(0, false)?;
        self.balance_neighbours(None)?;
        let mut set = None;
        for equation in self.equations(0)? {
            let rank = self.system.rank();
            if set.is_none() && self.system.add(equation, true, &mut self.meter)? {
                set = self.independent(None)?;
            }
            self.system.withdraw_to(rank);
        }
        self.system.withdraw_to(start);
        Ok(set)
    }

    /// A solution with no edge inside it, `cut` aside.
    fn independent(&mut self, cut: Option<usize>) -> Result<Option<Vec<bool>>> {
        let mut untried = Vec::new();
        let mut possible = true;
        loop {
            if possible {
                self.meter.tick(self.graph.edges.len() as u64)?;
                let solution = self.system.solution();
                let set: Vec<bool> = self
                    .unknowns
                    .iter()
                    .map(|&unknown| solution[unknown])
                    .collect();
                let mut edges = self.graph.edges.iter().enumerate();
                let Some((_, inside)) = edges
                    .find(|&(e, edge)| Some(e) != cut && set[edge.ends[0]] && set[edge.ends[1]])
                else {
                    return Ok(Some(set));
                };
                let Some(cases_left) = self.cases_left.checked_sub(1) else {
                    return Ok(None);
                };
                self.cases_left = cases_left;
                untried.push((self.system.rank(), inside.ends[0]));
                possible = self.include(inside.ends[0], cut)?;
            } else {
                let Some((rank, vertex)) = untried.pop() else {
                    return Ok(None);
                };
                self.system.withdraw_to(rank);
                possible = self.require(vertex, false)?;
            }
        }
    }
}
