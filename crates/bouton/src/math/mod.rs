//! Exact integers and the arithmetic that several engines share.

mod bits;
pub(crate) mod gf2;
mod number;
mod permutation;
pub(crate) mod polytope;
mod simd;

pub(crate) use bits::{ones, window};
pub use number::{Integer, Natural, parse_natural, parse_sizes};
pub(crate) use number::{
    MAX_SIZES, is_zero_led_group, may_be_grouped, parse_list, parse_small, read_sizes, unbracketed,
};
pub(crate) use permutation::next_permutation;
pub(crate) use simd::vectorized;
