//! The engine for any ruleset.
//!
//! It asks of a position only "is your value g?". The value is g when no option has that value and
//! each lower value is that of some option. So the values are tried from 0 up, and each is ruled out
//! by the first option that has it; the other options need not be solved. In normal play the parts
//! of an option combine by XOR: all but the largest get their exact value, and the largest is asked
//! the one question that is left. In misère play an option is one position, whatever its parts.

mod knowledge;
mod search;
mod table;

pub(crate) use search::General;

pub(crate) const METHOD: &str = "search over the options, with a table of solved positions";
pub(crate) const REGION_METHOD: &str = "each position from its options, in a table of the region";
