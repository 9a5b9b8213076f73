//! What each kind of game provides to lists, counts and tables.

use super::Selection;
use super::counter::Counter;
use crate::error::Result;

/// Goes through one region. Each call returns the name of its method.
pub(super) trait Traversal {
    /// Visits the positions of the selected value that the extent encloses, in lexicographic order.
    /// It may skip those that a `Filter` would drop, and need not.
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String>;

    /// The same in runs of many positions, back to back. `None` leaves them to `each`.
    fn each_run(
        &self,
        _selection: &Selection,
        _visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<Option<String>> {
        Ok(None)
    }

    /// The same, in whichever order is fastest.
    fn each_in_any_order(
        &self,
        selection: &Selection,
        visit: &mut (dyn FnMut(&[u64]) -> Result<()> + Send),
    ) -> Result<String> {
        self.each(selection, visit)
    }

    /// Adds the same positions to `counter`.
    fn count(&self, selection: &Selection, counter: &mut Counter) -> Result<String> {
        self.each_in_any_order(selection, &mut |position| counter.add(position))
    }

    /// Whether it minds the selection's outcome. Otherwise it goes by the value alone.
    fn finds_n_positions(&self) -> bool {
        false
    }

    /// Fills in the Grundy values of the whole box, the last axis running fastest.
    fn table(&self, values: &mut [u32]) -> Result<String>;
}
