//! An expression tied to a list of variables, ready to run.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Expr;
use super::exact::{Exact, Stop};
use super::fast::Code;
use crate::budget::Budget;
use crate::error::{Error, Result, quoted};
use crate::math::Integer;

/// Where the value of each variable that is used stands.
pub(super) type Places = FxHashMap<String, usize>;

/// Every call takes one value for each variable, in the order that it was compiled with.
#[derive(Clone)]
pub(crate) struct Program(Arc<Compiled>);

struct Compiled {
    code: Code,
    expr: Expr,
    places: Places,
    budget: Budget,
}

impl Program {
    pub(super) fn new(expr: &Expr, variables: Vec<&str>, budget: &Budget) -> Result<Self> {
        let known: FxHashMap<&str, usize> = variables.iter().copied().zip(0..).collect();
        let (mut places, mut unknown) = (Places::default(), None);
        expr.root
            .each_variable(&mut |name, at| match known.get(name) {
                Some(&place) => _ = places.insert(name.into(), place),
                None => unknown = unknown.or(Some((name, at))),
            });
        if let Some((name, at)) = unknown {
            let advice = match &variables[..] {
                [] => "it can have none".into(),
                [first, second, _, _, _, _, _, .., x, y, z] => {
                    format!("use {first}, {second}, ..., {x}, {y}, {z}")
                }
                all => format!("use {}", all.join(", ")),
            };
            return Err(expr.source.error(
                at,
                format!("there is no variable {}; {advice}", quoted(name)),
            ));
        }
        let code = Code::new(&expr.root, &places);
        Ok(Self(Arc::new(Compiled {
            code,
            expr: expr.clone(),
            places,
            budget: budget.clone(),
        })))
    }

    /// Whether the value is not 0.
    #[inline]
    pub(crate) fn holds(&self, values: &[u64]) -> Result<bool> {
        match self.small(values) {
            Some(value) => Ok(value != 0),
            None => Ok(!self.widened(values)?.is_zero()),
        }
    }

    /// The value, if machine integers can find it. Otherwise ask [`value`](Self::value).
    #[inline]
    pub(crate) fn small(&self, values: &[u64]) -> Option<i64> {
        self.0.code.run(values)
    }

    pub(crate) fn value(&self, values: &[u64]) -> Result<Integer> {
        self.small(values)
            .map_or_else(|| self.widened(values), |value| Ok(value.into()))
    }

    #[cold]
    fn widened(&self, values: &[u64]) -> Result<Integer> {
        self.exact(&values.iter().map(|&value| value.into()).collect::<Vec<_>>())
    }

    /// The value for variables of any size.
    pub(crate) fn exact(&self, values: &[Integer]) -> Result<Integer> {
        let Compiled {
            expr,
            places,
            budget,
            ..
        } = &*self.0;
        budget.check()?;
        Exact {
            places,
            values,
            budget,
        }
        .value(&expr.root)
        .map_err(|stop| self.explain(stop, values))
    }

    fn explain(&self, stop: Stop, values: &[Integer]) -> Error {
        let (fault, at) = match stop {
            Stop::Fault(fault, at) => (fault, at.unwrap_or(0)),
            Stop::Budget(error) => return error,
        };
        let mut used: Vec<_> = self
            .0
            .places
            .iter()
            .map(|(name, &place)| (place, name))
            .collect();
        used.sort_unstable();
        let used: Vec<_> = used
            .iter()
            .map(|&(place, name)| format!("{name} = {}", values[place]))
            .collect();
        let lead = if used.is_empty() { "" } else { ", where " };
        self.0
            .expr
            .source
            .error(at, format!("{fault}{lead}{}", used.join(", ")))
    }
}
