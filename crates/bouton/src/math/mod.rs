//! Exact integers and the arithmetic that several engines share.

mod bits;
pub(crate) mod gf2;
mod number;
mod simd;

pub(crate) use bits::{ones, window};
pub(crate) use number::parse_small;
pub use number::{Integer, Natural, parse_natural, parse_sizes};
pub(crate) use simd::vectorized;
