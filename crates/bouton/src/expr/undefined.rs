//! Operations that have no value.

use std::fmt;

/// The most bits in any value on the way to a result.
pub(super) const MAX_BITS: usize = 1 << 20;

/// Why an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Undefined {
    DivisionByZero,
    NegativeExponent,
    NegativeShift,
    NegativeRoot,
    NestedRoot,
    TooManyRoots,
    PrimeTooLarge,
    Overflow,
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::NegativeExponent => "a negative power of a whole number",
            Self::NegativeShift => "a shift by a negative amount",
            Self::NegativeRoot => "the square root of a negative number",
            Self::NestedRoot => "sqrt takes a rational number, not another root",
            Self::TooManyRoots => "too many different square roots",
            Self::PrimeTooLarge => "isprime takes numbers below 2**64",
            Self::Overflow => {
                return write!(f, "overflow: a value of more than {MAX_BITS} bits");
            }
        })
    }
}
