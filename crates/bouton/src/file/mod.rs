//! Output files that appear whole or not at all, and locks that keep a second run away.
//!
//! An existing file keeps its permissions, and a symbolic link is followed. Pipes and devices are
//! written in place.

mod lock;
mod replacement;
mod target;

pub use lock::Lock;
pub use replacement::{Replacement, discard_all, write};
pub(crate) use target::Target;
