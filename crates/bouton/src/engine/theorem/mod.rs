//! Theorems, on integers of any size. Each is recognised from the moves, not from a name.

mod nim;
mod piles;
mod wythoff;

pub(crate) use piles::PileTheorem;
