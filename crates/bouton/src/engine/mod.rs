//! The engines. None imports another.

pub(crate) mod heap;
pub(crate) mod reference;
mod settings;
pub(crate) mod sieve;
pub(crate) mod theorem;

pub use settings::{Engine, Settings};
