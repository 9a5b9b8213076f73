//! Results as text for people and as JSON for programs.

mod advice;
mod answer;
mod board;
mod estimate;
mod evidence;
mod genus;
mod json;
mod markup;
mod on_graph;
mod options;
mod period;
mod quotient;
mod rows;
mod sum;
mod table;

pub(crate) use answer::play_suffix;
pub(crate) use json::{exact, exact_list};
pub use markup::Markup;
pub(crate) use markup::latex_text;
pub use rows::NumberRows;
