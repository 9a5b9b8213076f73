//! The built-in rulesets. The registry names them.

pub(super) mod chomp;
pub(super) mod named;
