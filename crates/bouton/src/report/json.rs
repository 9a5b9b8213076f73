//! Exact integers in JSON.

use std::fmt::Display;

use serde_json::Value;

/// An integer of any size as a JSON number.
pub(crate) fn exact(integer: &impl Display) -> Value {
    integer
        .to_string()
        .parse()
        .map_or(Value::Null, Value::Number)
}

pub(crate) fn exact_list<T: Display>(integers: impl IntoIterator<Item = T>) -> Value {
    integers
        .into_iter()
        .map(|integer| exact(&integer))
        .collect()
}
