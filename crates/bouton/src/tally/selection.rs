//! Which positions of a region are listed or counted.

use super::Region;
use crate::budget::Budget;
use crate::error::Result;
use crate::expr::{Expr, Program};

/// Which positions to keep. The default keeps every P-position.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(crate) value: u64,
    pub(crate) sorted: bool,
    /// Whether the last coordinate is a pass, which has no part in an order or a total.
    pub(super) pass: bool,
    condition: Option<Expr>,
    summand: Option<Expr>,
    /// The two expressions, once they are tied to the columns of a region.
    pub(super) condition_program: Option<Program>,
    pub(super) summand_program: Option<Program>,
}

impl Selection {
    /// Keeps the positions of this Grundy value in place of the P-positions.
    #[must_use]
    pub fn with_value(self, value: u64) -> Self {
        Self { value, ..self }
    }

    /// Whether to keep only positions with a <= b <= c <= ...
    #[must_use]
    pub fn with_sorted(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }

    /// Keeps only positions where the condition holds. Its variables are the region's columns.
    #[must_use]
    pub fn with_condition(self, condition: impl Into<Option<Expr>>) -> Self {
        Self {
            condition: condition.into(),
            ..self
        }
    }

    /// Makes counts add up this expression of each position, in place of 1.
    #[must_use]
    pub fn with_summand(self, summand: impl Into<Option<Expr>>) -> Self {
        Self {
            summand: summand.into(),
            ..self
        }
    }

    pub(super) fn compiled(&self, region: &Region, budget: &Budget) -> Result<Self> {
        let compile = |expr: &Expr| expr.compile(&region.columns(budget)?, budget);
        Ok(Self {
            pass: region.game().has_pass(),
            condition_program: self.condition.as_ref().map(compile).transpose()?,
            summand_program: self.summand.as_ref().map(compile).transpose()?,
            ..self.clone()
        })
    }
}
