//! An expression tied to a list of variables, ready to run.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use dashu_base::UnsignedAbs;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Expr;
use super::bounds::{Encloser, Enclosure, Interval};
use super::circuit::{Bits, Circuit, Gates, Wires};
use super::ends::Wide;
use super::exact::{Exact, Stop};
use super::fast::Code;
use super::runs::{self, Run};
use super::tree::{Node, Places};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result, quoted};
use crate::math::{Integer, Natural};

/// Every call takes one value for each variable, in the order that it was compiled with.
#[derive(Clone)]
pub(crate) struct Program(Arc<Compiled>);

struct Compiled {
    code: Code,
    enclosure: Enclosure<f64>,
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
            enclosure: Encloser {
                places: &places,
                constant: &|_| None,
            }
            .whole(&expr.root),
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

    /// The wires of its value, from those of the variables; or `None` if it has no circuit.
    pub(crate) fn circuit<G: Gates>(
        &self,
        gates: &mut G,
        variables: &[Wires<G>],
    ) -> std::result::Result<Option<Wires<G>>, G::Error> {
        let mut circuit = Circuit {
            gates,
            places: &self.0.places,
            variables,
            budget: &self.0.budget,
        };
        let value = circuit.value(&self.0.expr.root);
        value.map(Some).or_else(|error| error.map_or(Ok(None), Err))
    }

    pub(crate) fn has_circuit(&self) -> bool {
        matches!(self.circuit(&mut Bits, &[]), Ok(Some(_)))
    }

    /// Every run of positive values of its first variable, the only one used, over which it holds.
    /// `None` if they cannot be told, or if it has no value somewhere.
    pub(crate) fn all_runs(&self) -> Result<Option<Vec<Run>>> {
        let holds = |value: &Natural| match u64::try_from(value) {
            Ok(value) => self.holds(&[value]),
            Err(_) => Ok(!self.exact(&[value.clone().into()])?.is_zero()),
        };
        match runs::find(&self.wide(|_| {}), holds, &mut self.0.budget.meter()) {
            Err(Error::Invalid(_)) => Ok(None),
            found => self.0.budget.check().and(found),
        }
    }

    /// The size of the largest number that it names, as 10**6 names a million.
    pub(crate) fn largest_constant(&self) -> Natural {
        let largest = RefCell::new(Natural::ZERO);
        drop(
            self.wide(|number| {
                _ = largest.replace_with(|old| number.unsigned_abs().max(old.clone()))
            }),
        );
        largest.into_inner()
    }

    /// An exact enclosure, which shows `see` each constant that it works out.
    fn wide(&self, see: impl Fn(&Integer)) -> Enclosure<Wide> {
        let Compiled {
            expr,
            places,
            budget,
            ..
        } = &*self.0;
        let exact = Exact {
            places,
            values: &[],
            budget,
        };
        let constant = |node: &Node| {
            node.is_constant()
                .then(|| exact.value(node).ok())?
                .inspect(&see)
        };
        Encloser {
            places,
            constant: &constant,
        }
        .whole(&expr.root)
    }

    fn truth(&self, variables: &[Interval<f64>]) -> Option<bool> {
        (self.0.enclosure)(variables)?.truth()
    }

    /// Whether it is sure to be false wherever each variable lies between its two ends.
    pub(crate) fn fails_within(&self, ranges: &[[f64; 2]]) -> bool {
        let between = |&[low, high]: &[f64; 2]| Interval::new(low, high);
        self.truth(&ranges.iter().map(between).collect::<SmallVec<[_; 8]>>()) == Some(false)
    }

    /// For two variables: visits the longest runs of the first, within `range`, over which it holds.
    pub(crate) fn each_run(
        &self,
        range: Range<u64>,
        second: u64,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Range<u64>) -> Result<()>,
    ) -> Result<()> {
        const TRIED_ONE_BY_ONE: u64 = 64;
        let mut run = range.start..range.start;
        let mut add = |more: Range<u64>| {
            if run.end != more.start {
                let ended = std::mem::replace(&mut run, more.clone());
                if !ended.is_empty() {
                    visit(ended)?;
                }
            }
            run.end = more.end;
            Ok::<_, Error>(())
        };
        let mut pending: SmallVec<[_; 32]> = smallvec![range];
        while let Some(Range { start, end }) = pending.pop() {
            if end - start <= TRIED_ONE_BY_ONE {
                meter.tick(4 * (end - start))?;
                for first in start..end {
                    if self.holds(&[first, second])? {
                        add(first..first + 1)?;
                    }
                }
                continue;
            }
            meter.tick(32)?;
            let between = |low: u64, high: u64| Interval::new(low as f64, high as f64);
            let middle = start.midpoint(end);
            match self.truth(&[between(start, end - 1), between(second, second)]) {
                Some(true) => add(start..end)?,
                Some(false) => {}
                None => pending.extend([middle..end, start..middle]),
            }
        }
        if run.is_empty() { Ok(()) } else { visit(run) }
    }

    fn explain(&self, stop: Stop, values: &[Integer]) -> Error {
        let (undefined, at) = match stop {
            Stop::Undefined(undefined, at) => (undefined, at.unwrap_or(0)),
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
            .error(at, format!("{undefined}{lead}{}", used.join(", ")))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.expr, f)
    }
}

impl Expr {
    /// The value, given a name and a value for each variable.
    pub fn evaluate(&self, variables: &[(&str, Integer)]) -> Result<Integer> {
        let (names, values): (Vec<_>, Vec<_>) = variables.iter().cloned().unzip();
        self.compile(&names, &Budget::default())?.exact(&values)
    }

    /// Prepares it for values given in the order of `variables`. Fails on any other variable.
    pub(crate) fn compile(
        &self,
        variables: &[impl AsRef<str>],
        budget: &Budget,
    ) -> Result<Program> {
        Program::new(self, variables.iter().map(AsRef::as_ref).collect(), budget)
    }

    /// Fails, pointing at it, on any variable but these.
    pub(crate) fn check_variables(&self, variables: &[impl AsRef<str>]) -> Result<()> {
        self.compile(variables, &Budget::default()).map(drop)
    }
}
