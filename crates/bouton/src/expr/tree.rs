//! An expression as a tree. Every node stands for a whole number.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Expr;
use super::real::Real;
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

/// A comparison: one bit each for less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Less = 1,
    Equal = 2,
    AtMost = 3,
    Greater = 4,
    Unequal = 5,
    AtLeast = 6,
}

impl Relation {
    #[inline]
    pub(super) fn admits(self, ordering: Ordering) -> bool {
        self as u8 >> (ordering as i8 + 1) & 1 == 1
    }
}

/// Why an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    DivisionByZero,
    NegativeExponent,
    NegativeShift,
    NegativeRoot,
    NestedRoot,
    TooManyRoots,
    PrimeTooLarge,
    Overflow,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::NegativeExponent => "a negative power of a whole number",
            Self::NegativeShift => "a shift by a negative amount",
            Self::NegativeRoot => "the square root of a negative number",
            Self::NestedRoot => "sqrt takes a rational number, not another root",
            Self::TooManyRoots => "too many different square roots",
            Self::PrimeTooLarge => "isprime takes numbers below 2**64",
            Self::Overflow => {
                return write!(f, "overflow: a value of more than {} bits", Expr::MAX_BITS);
            }
        })
    }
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
