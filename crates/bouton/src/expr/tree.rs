//! An expression as a tree. Every node stands for a whole number.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::real::Real;
use super::relation::Relation;
use crate::math::Integer;

/// Where the value of each variable that is used stands.
pub(super) type Places = FxHashMap<String, usize>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) kind: Kind,
    /// Its bytes in the text.
    pub(super) span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(Integer),
    Variable(String),
    Unary(Unary, Box<Node>),
    /// Applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<Link>),
    Compare(Box<Node>, Vec<(Relation, Node)>),
    CompareReals(Box<Real<Node>>, Vec<(Relation, Real<Node>)>),
    Logic(Logic, Vec<Node>),
    Implies(Box<Node>, Box<Node>),
    /// The condition, then the value if it holds, then the value if not.
    Choice(Box<[Node; 3]>),
    Floor(Box<Real<Node>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) operator: Binary,
    /// The operator's byte in the text.
    pub(super) at: usize,
    pub(super) operand: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Complement,
    Not,
    Abs,
    Isqrt,
    Popcount,
    BitLength,
    IsPrime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Power,
    Multiply,
    Quotient,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
    Min,
    Max,
    Gcd,
    Lcm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Logic {
    And,
    Or,
}

impl Node {
    /// Another node at the same place in the text.
    pub(super) fn with(&self, kind: Kind) -> Self {
        Self {
            kind,
            span: self.span.clone(),
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        let mut is_constant = true;
        self.each_variable(&mut |_, _| is_constant = false);
        is_constant
    }

    /// Visits the name and the place of each variable, from the left.
    pub(super) fn each_variable<'a>(&'a self, visit: &mut dyn FnMut(&'a str, usize)) {
        if let Kind::Variable(name) = &self.kind {
            return visit(name, self.span.start);
        }
        let mut descend = |node: &'a Self| node.each_variable(visit);
        match &self.kind {
            Kind::Number(_) | Kind::Variable(_) => {}
            Kind::Unary(_, operand) => descend(operand),
            Kind::Chain(first, links) => {
                descend(first);
                links.iter().for_each(|link| descend(&link.operand));
            }
            Kind::Compare(first, rest) => {
                descend(first);
                rest.iter().for_each(|(_, node)| descend(node));
            }
            Kind::CompareReals(first, rest) => {
                first.each_leaf(&mut descend);
                rest.iter()
                    .for_each(|(_, real)| real.each_leaf(&mut descend));
            }
            Kind::Logic(_, parts) => parts.iter().for_each(descend),
            Kind::Implies(premise, conclusion) => {
                descend(premise);
                descend(conclusion);
            }
            Kind::Choice(parts) => parts.iter().for_each(descend),
            Kind::Floor(real) => real.each_leaf(&mut descend),
        }
    }
}
