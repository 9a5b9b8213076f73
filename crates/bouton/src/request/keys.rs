//! The keys of a JSON request that its question does not take.

use serde_json::{Map, Value};

use crate::error::quoted;
use crate::fault::{Checked, Fault, Field, remedy};

/// Removes the keys that are not among the `taken` fields, and gives them back for the reply to list.
///
/// # Errors
/// If one is so like a taken field's key that it was surely meant as that, as `Misere` or `weight`.
pub fn take_other_keys(object: &mut Map<String, Value>, taken: &[Field]) -> Checked<Vec<String>> {
    let is_taken = |key: &str| taken.iter().any(|field| field.key() == key);
    let others = Vec::from_iter(object.keys().filter(|key| !is_taken(key)).cloned());
    for key in others.iter().filter(|key| key.parse::<Field>().is_err()) {
        if let Some(&meant) = taken.iter().find(|field| is_near(key, field.key())) {
            let cause = format!("there is no key {}", quoted(key));
            return Err(Fault::invalid(cause, remedy!["did you mean ", meant, "?"]).at(meant));
        }
    }
    object.retain(|key, _| is_taken(key));
    Ok(others)
}

/// Whether they differ by case and separators, and by one slip; or two, in a long key.
fn is_near(typed: &str, key: &str) -> bool {
    const LONG: usize = 8;
    let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let slips = match key.len() {
        ..=2 => 0,
        length => 1 + usize::from(length >= LONG),
    };
    typed.len() <= 4 * LONG && strsim::osa_distance(&letters(typed), &letters(key)) <= slips
}
