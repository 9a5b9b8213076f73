//! The engines. None imports another.

pub(crate) mod allowance;
pub(crate) mod boxes;
pub(crate) mod chomp;
pub(crate) mod diagram;
pub(crate) mod general;
pub(crate) mod heap;
pub(crate) mod kayles;
pub(crate) mod moves;
pub(crate) mod reference;
pub(crate) mod search;
mod settings;
pub(crate) mod sieve;
pub(crate) mod sweep;
pub(crate) mod threads;

pub use settings::{Engine, Settings};
