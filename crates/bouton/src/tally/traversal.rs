//! What each kind of game provides to lists, counts and tables.

use super::Selection;
use super::counter::Counter;
use crate::error::Result;

/// Goes through one region. Each call returns the name of its method.
pub(super) trait Traversal {
    /// Visits the positions of the selected value in lexicographic order. It may skip those that
    /// the rest of the selection would drop, and need not.
    fn each(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<String>;

    /// Adds the positions of the selected value to `counter`, in any order.
    fn count(&self, selection: &Selection, counter: &mut Counter) -> Result<String> {
        self.each(selection, &mut |position| counter.add(position))
    }

    /// Fills in the Grundy values of the whole box, the last axis running fastest.
    fn table(&self, values: &mut [u32]) -> Result<String>;
}
