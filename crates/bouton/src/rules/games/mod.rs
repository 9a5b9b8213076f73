//! The built-in rulesets, a file each. The registry names them.

pub(super) mod chomp;
