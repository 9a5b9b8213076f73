//! The moves of one heap.

use super::heap_game::HeapTerm;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::expr::{Expr, Program};
use crate::math::{Integer, Natural};

pub(super) const TAKE_VARIABLES: [&str; 2] = ["k", "n"];
pub(super) const SPLIT_VARIABLES: [&str; 3] = ["a", "b", "n"];

/// A move takes an amount from a heap, and leaves no heap, one or two.
#[derive(Clone, Default)]
pub(crate) struct HeapMoves {
    /// The heaps that may be taken whole, in rising order.
    pub(crate) whole: Vec<u64>,
    /// The amounts that may be taken to leave one heap, in rising order.
    pub(crate) amounts: Vec<u64>,
    pub(crate) cuts: Vec<Cut>,
    /// Conditions on the amount alone that no finite list stands for.
    pub(crate) fixed_takes: Vec<Program>,
    /// Conditions on the amount and the heap.
    pub(crate) takes: Vec<Program>,
    pub(crate) splits: Vec<Program>,
}

/// Take an amount, which may be 0, and leave the rest as any two heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub(crate) amount: u64,
    /// Whether the two must differ.
    pub(crate) unequal: bool,
}

impl Cut {
    /// What is left of a heap of `n`, and the most that the smaller of the two may have.
    pub(crate) fn of(self, n: u64) -> (u64, u64) {
        let rest = n.saturating_sub(self.amount);
        (rest, rest.saturating_sub(self.unequal.into()) / 2)
    }
}

impl HeapMoves {
    pub(super) fn new(terms: &[HeapTerm], budget: &Budget) -> Result<Self> {
        let mut moves = Self::default();
        for term in terms {
            match term {
                HeapTerm::Subtract(amounts) => moves.add_amounts(amounts),
                HeapTerm::Octal(digits) => {
                    for (amount, digit) in (0..).zip(digits) {
                        moves.whole.extend((digit & 1 != 0).then_some(amount));
                        moves.amounts.extend((digit & 2 != 0).then_some(amount));
                        moves.cuts.extend((digit & 4 != 0).then_some(Cut {
                            amount,
                            unequal: false,
                        }));
                    }
                }
                HeapTerm::Take(expr) => moves.add_take(expr, budget)?,
                HeapTerm::Split(expr) => moves.add_split(expr, budget)?,
            }
        }
        for list in [&mut moves.whole, &mut moves.amounts] {
            list.sort_unstable();
            list.dedup();
        }
        moves.cuts.sort_unstable();
        moves.cuts.dedup_by_key(|cut| cut.amount);
        Ok(moves)
    }

    fn add_amounts(&mut self, amounts: &[u64]) {
        self.whole.extend(amounts);
        self.amounts.extend(amounts);
    }

    /// A condition such as `k <= 3` becomes a list, so that the game's period can be proved.
    fn add_take(&mut self, expr: &Expr, budget: &Budget) -> Result<()> {
        let program = expr.compile(&TAKE_VARIABLES, budget)?;
        if expr.uses("n") {
            self.takes.push(program);
            return Ok(());
        }
        let end = (0..=16)
            .map(|bits| 1 << bits)
            .find(|&k| program.fails_from(k));
        // A fault in the condition is reported only if a heap is large enough to meet it.
        let listed = |end| {
            let mut amounts = Vec::new();
            let mut add = |run| {
                amounts.extend(run);
                Ok(())
            };
            program
                .each_run(1..end, 0, &mut budget.meter(), &mut add)
                .ok()?;
            Some(amounts)
        };
        match end.and_then(listed) {
            Some(amounts) => self.add_amounts(&amounts),
            None => self.fixed_takes.push(program),
        }
        Ok(())
    }

    fn add_split(&mut self, expr: &Expr, budget: &Budget) -> Result<()> {
        match expr.on_ordered("a", "b") {
            Some((true, if_equal)) => self.cuts.push(Cut {
                amount: 0,
                unequal: !if_equal,
            }),
            _ => self.splits.push(expr.compile(&SPLIT_VARIABLES, budget)?),
        }
        Ok(())
    }

    /// Whether some move may leave two heaps.
    pub(crate) fn can_split(&self) -> bool {
        !self.cuts.is_empty() || !self.splits.is_empty()
    }

    /// The most that a move takes, if the moves are all listed and none has a condition.
    pub(crate) fn largest_amount(&self) -> Option<u64> {
        let is_listed =
            self.fixed_takes.is_empty() && self.takes.is_empty() && self.splits.is_empty();
        let largest = [
            self.whole.last(),
            self.amounts.last(),
            self.cuts.last().map(|cut| &cut.amount),
        ];
        is_listed.then(|| largest.into_iter().flatten().copied().max().unwrap_or(0))
    }

    /// Calls `visit(small, large)` with what each move leaves of a heap of `n`, perhaps more than
    /// once. If the heap is not split, `small` is 0.
    pub(crate) fn options(
        &self,
        n: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        for program in self.fixed_takes.iter().chain(&self.takes) {
            let amounts = 1..n.saturating_add(1);
            program.each_run(amounts, n, meter, &mut |mut run| {
                run.try_for_each(|k| visit(0, n - k))
            })?;
        }
        self.options_without_takes(n, meter, visit)
    }

    #[inline]
    pub(crate) fn options_without_takes(
        &self,
        n: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        meter.tick(1 + n.min(self.amounts.len() as u64))?;
        if self.whole.binary_search(&n).is_ok() {
            visit(0, 0)?;
        }
        for &amount in self.amounts.iter().take_while(|&&amount| amount < n) {
            visit(0, n - amount)?;
        }
        for cut in &self.cuts {
            let (rest, most) = cut.of(n);
            meter.tick(most)?;
            (1..most + 1).try_for_each(|small| visit(small, rest - small))?;
        }
        for program in &self.splits {
            for small in 1..n / 2 + 1 {
                meter.tick(1)?;
                if program.holds(&[small, n - small, n])? {
                    visit(small, n - small)?;
                }
            }
        }
        Ok(())
    }

    /// Whether one move leaves `small` and `large` of a heap of `n`.
    pub(crate) fn allows(&self, n: &Natural, small: &Natural, large: &Natural) -> Result<bool> {
        let Ok(taken) = Natural::try_from(Integer::from(n.clone()) - small - large) else {
            return Ok(false);
        };
        let amount = u64::try_from(&taken).ok();
        let any = |programs: &[Program], values: &[&Natural]| {
            let values: Vec<Integer> = values.iter().map(|&value| value.clone().into()).collect();
            programs
                .iter()
                .try_fold(false, |found, program| -> Result<bool> {
                    Ok(found || !program.exact(&values)?.is_zero())
                })
        };
        if !small.is_zero() {
            let fits = |cut: &Cut| Some(cut.amount) == amount && !(cut.unequal && small == large);
            return Ok(self.cuts.iter().any(fits)
                || taken.is_zero() && any(&self.splits, &[small, large, n])?);
        }
        let listed = if large.is_zero() {
            &self.whole
        } else {
            &self.amounts
        };
        Ok(!taken.is_zero()
            && (amount.is_some_and(|amount| listed.contains(&amount))
                || any(&self.fixed_takes, &[&taken, n])?
                || any(&self.takes, &[&taken, n])?))
    }
}
