//! The engines. None imports another.

pub(crate) mod heap;
pub(crate) mod reference;
mod settings;

pub use settings::{Engine, Settings};
