//! Results as text for people and as JSON for programs.

mod answer;
mod json;
mod options;
mod period;
mod sum;
mod table;

pub(crate) use json::{exact, exact_list};
