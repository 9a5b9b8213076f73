//! Splits expressions into cases, in each of which they are linear.
//!
//! `min`, `max`, `abs`, choices and logic give several cases, and a quotient by a constant gives
//! one more variable. What is left of a condition is kept, to be evaluated.

use super::Expr;
use super::fast::Code;
use super::relation::Relation;
use super::tree::{Binary, Kind, Logic, Node, Places, Unary};
use crate::math::polytope::{Form, Polytope};

/// A condition that would make more cases than this is evaluated instead.
const MAX_CASES: usize = 48;

/// Some of the values of the variables. No two cases of one split have a point in common.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) space: Polytope,
    /// The conditions that are not linear, in the order of evaluation, each with its truth.
    pub(crate) tests: Vec<(Expr, bool)>,
    /// The names of the first variables. Each later one is a quotient.
    pub(crate) names: Vec<String>,
    quotients: Vec<(Form, i64)>,
}

type Valued = Vec<(Case, Form)>;

impl Case {
    /// This leaves some variables of a [`Form`] to the caller.
    pub(crate) const MAX_VARIABLES: usize = 14;

    pub(crate) fn new(names: Vec<String>, space: Polytope) -> Self {
        Self {
            space,
            tests: Vec::new(),
            names,
            quotients: Vec::new(),
        }
    }

    pub(crate) fn variables(&self) -> usize {
        self.names.len() + self.quotients.len()
    }

    /// The cases in which `condition` holds.
    pub(crate) fn satisfying(&self, condition: &Expr) -> Vec<Self> {
        Splitter::new(condition).truth(self, &condition.root, true)
    }

    /// The cases in which the variable is at least `limit`, or else at most.
    pub(crate) fn limiting(&self, variable: &str, is_least: bool, limit: &Expr) -> Vec<Self> {
        let node = |kind| Node {
            kind,
            span: limit.root.span.clone(),
        };
        let relation = match is_least {
            true => Relation::AtLeast,
            false => Relation::AtMost,
        };
        let variable = node(Kind::Variable(variable.into())).into();
        let comparison = Kind::Compare(variable, vec![(relation, Node::clone(&limit.root))]);
        Splitter::new(limit).truth(self, &node(comparison), true)
    }

    /// The value of `expr` in each case, if it is linear in all.
    pub(crate) fn values(&self, expr: &Expr) -> Option<Valued> {
        Splitter::new(expr).value(self, &expr.root)
    }

    /// The part where `lower + gap <= upper`, if there may be one.
    pub(crate) fn ordering(&self, lower: &Form, gap: i64, upper: &Form) -> Option<Vec<Self>> {
        let mut part = self.clone();
        part.space = part.space.with_order(lower, gap, upper)?;
        Some(Vec::from_iter((!part.space.is_empty()).then_some(part)))
    }

    fn relating(&self, x: &Form, relation: Relation, y: &Form) -> Option<Vec<Self>> {
        match relation {
            Relation::Less => self.ordering(x, 1, y),
            Relation::AtMost => self.ordering(x, 0, y),
            Relation::Greater => self.ordering(y, 1, x),
            Relation::AtLeast => self.ordering(y, 0, x),
            Relation::Equal => each(self.ordering(x, 0, y)?, |case| case.ordering(y, 0, x)),
            Relation::Unequal => Some([self.ordering(x, 1, y)?, self.ordering(y, 1, x)?].concat()),
        }
    }

    /// `low` where `x <= y`, and `high` elsewhere.
    fn choosing(&self, x: &Form, y: &Form, low: Form, high: Form) -> Option<Valued> {
        let (lower, higher) = (self.ordering(x, 0, y)?, self.ordering(y, 1, x)?);
        Some([valued(lower, low), valued(higher, high)].concat())
    }

    fn quotient(&mut self, x: Form, divisor: i64) -> Option<Form> {
        let known = self.quotients.iter().position(|old| *old == (x, divisor));
        let place = self.names.len() + known.unwrap_or(self.quotients.len());
        if divisor < 1 || place >= Self::MAX_VARIABLES {
            return None;
        }
        let multiple = Form::variable(place).times(divisor)?;
        let space = self.space.clone().with_order(&multiple, 0, &x)?;
        self.space = space.with_order(&x, 1 - divisor, &multiple)?;
        self.quotients
            .extend(known.is_none().then_some((x, divisor)));
        Some(Form::variable(place))
    }

    fn applying(mut self, x: Form, operator: Binary, y: Form) -> Option<Valued> {
        let power_of_two = || {
            y.as_number()
                .filter(|y| (0..32).contains(y))
                .map(|y| 1 << y)
        };
        let mut remainder = |divisor: i64| x.plus(-divisor, &self.quotient(x, divisor)?);
        let value = match operator {
            Binary::Min => return self.choosing(&x, &y, x, y),
            Binary::Max => return self.choosing(&x, &y, y, x),
            Binary::Add => x.plus(1, &y),
            Binary::Subtract => x.minus(&y),
            Binary::Multiply => match x.as_number() {
                Some(factor) => y.times(factor),
                None => x.times(y.as_number()?),
            },
            Binary::ShiftLeft => x.times(power_of_two()?),
            Binary::Remainder => remainder(y.as_number()?),
            Binary::And => remainder(y.as_number().filter(|y| y & (y + 1) == 0)? + 1),
            Binary::Quotient => self.quotient(x, y.as_number()?),
            Binary::ShiftRight => self.quotient(x, power_of_two()?),
            _ => None,
        }?;
        Some(vec![(self, value)])
    }
}

fn valued(cases: Vec<Case>, value: Form) -> Valued {
    cases.into_iter().map(|case| (case, value)).collect()
}

/// Splits each case further, unless that makes too many.
pub(crate) fn each<T, U>(
    cases: Vec<T>,
    mut split: impl FnMut(T) -> Option<Vec<U>>,
) -> Option<Vec<U>> {
    cases.into_iter().try_fold(Vec::new(), |mut all, case| {
        all.extend(split(case)?);
        (all.len() <= MAX_CASES).then_some(all)
    })
}

struct Splitter<'a> {
    whole: &'a Expr,
    /// The nodes that may still be visited, so that a long expression costs little.
    patience: usize,
}

impl<'a> Splitter<'a> {
    fn new(whole: &'a Expr) -> Self {
        Self {
            whole,
            patience: 2000,
        }
    }

    fn truth(&mut self, case: &Case, node: &Node, wanted: bool) -> Vec<Case> {
        self.split_truth(case, node, wanted).unwrap_or_else(|| {
            let test = Expr {
                source: self.whole.source.clone(),
                root: node.clone().into(),
            };
            let mut case = case.clone();
            case.tests.push((test, wanted));
            vec![case]
        })
    }

    fn split_truth(&mut self, case: &Case, node: &Node, wanted: bool) -> Option<Vec<Case>> {
        self.patience = self.patience.checked_sub(1)?;
        match &node.kind {
            Kind::Unary(Unary::Not, operand) => Some(self.truth(case, operand, !wanted)),
            Kind::Logic(logic, parts) => {
                let decisive = *logic == Logic::Or;
                let parts = parts.iter().map(|part| (part, decisive));
                self.any(case, parts, wanted == decisive)
            }
            Kind::Implies(premise, conclusion) => {
                self.any(case, [(&**premise, false), (conclusion, true)], wanted)
            }
            Kind::Compare(first, rest) => {
                let (mut open, mut failed) = (self.value(case, first)?, Vec::new());
                for (relation, next) in rest {
                    open = each(open, |(case, x)| {
                        each(self.value(&case, next)?, |(case, y)| {
                            if !wanted {
                                failed.extend(case.relating(&x, opposite(*relation), &y)?);
                            }
                            Some(valued(case.relating(&x, *relation, &y)?, y))
                        })
                    })?;
                }
                match wanted {
                    true => Some(open.into_iter().map(|(case, _)| case).collect()),
                    false => (failed.len() <= MAX_CASES).then_some(failed),
                }
            }
            _ => each(self.value(case, node)?, |(case, x)| {
                let relation = [Relation::Equal, Relation::Unequal][usize::from(wanted)];
                case.relating(&x, relation, &Form::number(0))
            }),
        }
    }

    /// The cases in which some part has the truth beside it, or else those in which none has.
    fn any<'n>(
        &mut self,
        case: &Case,
        parts: impl IntoIterator<Item = (&'n Node, bool)>,
        wanted: bool,
    ) -> Option<Vec<Case>> {
        let (mut open, mut decided) = (vec![case.clone()], Vec::new());
        for (part, decisive) in parts {
            open = each(open, |case| {
                if wanted {
                    decided.extend(self.truth(&case, part, decisive));
                }
                (self.patience > 0).then(|| self.truth(&case, part, !decisive))
            })?;
        }
        Some(if wanted { decided } else { open }).filter(|cases| cases.len() <= MAX_CASES)
    }

    fn value(&mut self, case: &Case, node: &Node) -> Option<Valued> {
        self.patience = self.patience.checked_sub(1)?;
        let mut is_constant = true;
        node.each_variable(&mut |_, _| is_constant = false);
        if is_constant {
            let number = Code::new(node, &Places::default()).run(&[])?;
            return Some(vec![(case.clone(), Form::number(1).times(number)?)]);
        }
        match &node.kind {
            Kind::Variable(name) => {
                let place = case.names.iter().position(|known| known == name)?;
                Some(vec![(case.clone(), Form::variable(place))])
            }
            Kind::Unary(operator @ (Unary::Negate | Unary::Abs), operand) => {
                each(self.value(case, operand)?, |(case, x)| match operator {
                    Unary::Abs => case.choosing(&Form::number(0), &x, x, x.times(-1)?),
                    _ => Some(vec![(case, x.times(-1)?)]),
                })
            }
            Kind::Chain(first, links) => {
                links
                    .iter()
                    .try_fold(self.value(case, first)?, |all, link| {
                        each(all, |(case, x)| {
                            each(self.value(&case, &link.operand)?, |(case, y)| {
                                case.applying(x, link.operator, y)
                            })
                        })
                    })
            }
            Kind::Choice(parts) => {
                each(vec![(true, &parts[1]), (false, &parts[2])], |(is, part)| {
                    let cases = self.truth(case, &parts[0], is);
                    each(cases, |case| self.value(&case, part))
                })
            }
            Kind::Unary(Unary::Not, _)
            | Kind::Compare(..)
            | Kind::Logic(..)
            | Kind::Implies(..) => each(vec![false, true], |is| {
                let cases = self.split_truth(case, node, is)?;
                Some(valued(cases, Form::number(is.into())))
            }),
            _ => None,
        }
    }
}

fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Less => Relation::AtLeast,
        Relation::Equal => Relation::Unequal,
        Relation::AtMost => Relation::Greater,
        Relation::Greater => Relation::AtMost,
        Relation::Unequal => Relation::Equal,
        Relation::AtLeast => Relation::Less,
    }
}
