//! Exact integers and the arithmetic that several engines share.

mod number;

pub(crate) use number::parse_small;
pub use number::{Integer, Natural, parse_natural};
