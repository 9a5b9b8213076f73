//! All the positive values of one variable at which a condition holds, as runs of any size.

use super::bounds::{Enclosure, Interval};
use super::ends::{End, Wide};
use super::relation::Relation;
use super::tree::{Binary, Kind, Node};
use crate::budget::Meter;
use crate::error::Result;
use crate::math::{Integer, Natural};

/// Consecutive numbers, with both ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub(crate) least: Natural,
    /// `None` if it never ends.
    pub(crate) most: Option<Natural>,
}

impl Run {
    pub(crate) fn new(least: impl Into<Natural>, most: impl Into<Natural>) -> Self {
        Self {
            least: least.into(),
            most: Some(most.into()),
        }
    }

    pub(crate) fn contains(&self, number: &Natural) -> bool {
        self.least <= *number && self.most.as_ref().is_none_or(|most| number <= most)
    }

    /// The same numbers in as few runs as can be, in rising order.
    pub(crate) fn joined(mut runs: Vec<Self>) -> Vec<Self> {
        runs.sort_unstable();
        runs.dedup_by(|next, last| {
            let touches = (last.most.as_ref()).is_none_or(|most| next.least <= most + 1u8);
            if touches {
                last.most = last
                    .most
                    .take()
                    .zip(next.most.take())
                    .map(|(x, y)| x.max(y));
            }
            touches
        });
        runs
    }
}

/// The runs, unless they are too many or intervals cannot show where the last one lies.
pub(super) fn find(
    enclosure: &Enclosure<Wide>,
    holds: impl Fn(&Natural) -> Result<bool>,
    meter: &mut Meter,
) -> Result<Option<Vec<Run>>> {
    const MOST_TRIES: usize = 1 << 18;
    let at = |number: &Natural| Wide::of(&Integer::from(number.clone()));
    let truth = |least: &Natural, most: Wide| enclosure(&[Interval::new(at(least), most)])?.truth();
    let mut starts = (0..Wide::MAX_BITS.ilog2()).map(|power| Natural::ONE << (1 << power));
    let Some((holds_far, start)) =
        starts.find_map(|start| Some((truth(&start, Wide::Above)?, start)))
    else {
        return Ok(None);
    };
    let (mut pending, mut runs) = (vec![(Natural::ONE, &start - 1u8)], Vec::new());
    runs.extend(holds_far.then_some(Run {
        least: start,
        most: None,
    }));
    for _ in 0..MOST_TRIES {
        let Some((least, most)) = pending.pop() else {
            return Ok(Some(Run::joined(runs)));
        };
        meter.tick(64)?;
        let decided = match least == most {
            true => Some(holds(&least)?),
            false => truth(&least, at(&most)),
        };
        match decided {
            Some(true) => runs.push(Run::new(least, most)),
            Some(false) => {}
            None => {
                let middle: Natural = (&least + &most) >> 1;
                pending.extend([(&middle + 1u8, most), (least, middle)]);
            }
        }
    }
    Ok(None)
}

/// The condition for a `variable` that never exceeds `cap`: `k <= cap` becomes true, and
/// `k <= min(cap, x)` becomes `k <= x`.
pub(super) fn uncapped(node: &Node, variable: &str, cap: &str) -> Node {
    let is = |node: &Node, wanted| matches!(&node.kind, Kind::Variable(name) if name == wanted);
    // What is left of a bound on the variable, or `None` if nothing is.
    let rest_of = |bound: &Node| match &bound.kind {
        Kind::Chain(first, links) if links.iter().all(|link| link.operator == Binary::Min) => {
            let mut links = links.clone();
            links.retain(|link| !is(&link.operand, cap));
            let first = match is(first, cap) {
                true => links.pop()?.operand.into(),
                false => first.clone(),
            };
            Some(bound.with(Kind::Chain(first, links)))
        }
        _ => (!is(bound, cap)).then(|| bound.clone()),
    };
    node.with(match &node.kind {
        Kind::Logic(logic, parts) => {
            let parts = parts.iter().map(|part| uncapped(part, variable, cap));
            Kind::Logic(*logic, parts.collect())
        }
        Kind::Compare(first, rest) => {
            let (mut first, mut rest) = ((**first).clone(), rest.clone());
            let before_last = rest.iter().rev().nth(1).map_or(&first, |(_, node)| node);
            if is(before_last, variable)
                && let Some((relation, bound)) = rest.pop_if(|last| last.0 == Relation::AtMost)
            {
                rest.extend(rest_of(&bound).map(|bound| (relation, bound)));
            }
            if matches!(rest.first(), Some((Relation::AtLeast, second)) if is(second, variable)) {
                first = rest_of(&first).unwrap_or_else(|| rest.remove(0).1);
            }
            Kind::Compare(first.into(), rest)
        }
        other => other.clone(),
    })
}
