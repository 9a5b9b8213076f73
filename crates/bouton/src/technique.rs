//! The ways in which engines save work, each of which can be switched off.

use std::fmt;
use std::str::FromStr;

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::error::{Error, Result, quoted};

/// A way in which engines save work. [`Budget::without`](crate::Budget::without) switches one off,
/// to test it or to measure it. Who wins, and every value and count, stay the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// The sieve and the sweep go through one position of each set of mirror images.
    Symmetry,
    /// The sieve goes by squares of 64 rows, and not row by row.
    Squares,
    /// The sieve passes over words of lines that are all taken.
    Summaries,
    /// Loops use the processor's widest vector instructions.
    Vectors,
    /// The search of a small graph stops at a position with a kernel, which shows who wins.
    Kernels,
    /// The search of a small graph deletes the moves that leaves show to be losing.
    Leaves,
    /// The search of a small graph tries the likeliest moves first.
    MoveOrder,
    /// The heap engine looks first at the few heaps with rare values.
    SparseSpace,
}

impl fmt::Display for Technique {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.into())
    }
}

impl FromStr for Technique {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::iter().find(|known| <&str>::from(known).eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            let names = Vec::from_iter(Self::iter().map(<&str>::from)).join(", ");
            Error::invalid(format!(
                "there is no technique {}; the techniques are {names}",
                quoted(text)
            ))
        })
    }
}
