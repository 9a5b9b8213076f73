//! The techniques that a search may use.

use fearless_simd::Level;

use crate::budget::Budget;
use crate::technique::Technique;

#[derive(Clone, Copy)]
pub(super) struct Shortcuts {
    pub(super) seeks_kernels: bool,
    /// The vertices that may be pruned as leaves: all or none.
    pub(super) prunable: u64,
    pub(super) orders_moves: bool,
    pub(super) level: Level,
}

impl Shortcuts {
    pub(super) fn of(budget: &Budget) -> Self {
        Self {
            seeks_kernels: budget.allows(Technique::Kernels),
            prunable: u64::from(budget.allows(Technique::Leaves)).wrapping_neg(),
            orders_moves: budget.allows(Technique::MoveOrder),
            level: budget.level(),
        }
    }
}
