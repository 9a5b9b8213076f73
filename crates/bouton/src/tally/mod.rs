//! Questions about every position in a region: lists, counts and tables.

mod counter;
mod extent;
mod general;
mod graphs;
mod heaps;
mod histogram;
mod move_rules;
mod piles;
mod plain;
mod query;
mod region;
mod results;
mod selection;
mod swept;
mod traversal;
mod weightings;

pub(crate) use extent::Extent;
pub(crate) use graphs::test_at_once;
pub use query::{count, count_by, list, table};
pub use region::Region;
pub use results::{By, Count, Counts, Table};
pub use selection::Selection;
