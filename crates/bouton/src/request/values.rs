//! The kinds of value that a field can have. Each is read from JSON, or from text as it is typed.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result, quoted};
use crate::math::{Natural, parse_natural, parse_sizes, read_sizes};
use crate::rules::{Outcome, Play};
use crate::tally::By;
use crate::technique::Technique;

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

pub(super) fn natural(value: &Value, what: &str) -> Result<Natural> {
    // A number that came as one has cost its sender every digit, so it needs no limit.
    let plain = value
        .as_number()
        .and_then(|number| number.as_str().parse().ok());
    plain.map_or_else(|| parse_natural(&text_of(value), what), Ok)
}

/// A list, a lone number, or text such as `3 5`. A null or `_` is a blank.
pub(super) fn numbers(value: &Value, what: &str) -> Result<Vec<Option<Natural>>> {
    match value {
        Value::String(text) => parse_sizes(text, what),
        Value::Array(items) if items.iter().any(Value::is_string) => {
            let word = |item: &Value| {
                if item.is_null() {
                    "_".into()
                } else {
                    text_of(item)
                }
            };
            let words = Vec::from_iter(items.iter().map(word));
            read_sizes(words.iter().map(String::as_str), what, parse_natural)
        }
        Value::Array(items) => {
            let number = |item: &Value| (!item.is_null()).then(|| natural(item, what)).transpose();
            items.iter().map(number).collect()
        }
        single => Ok(vec![Some(natural(single, what)?)]),
    }
}

pub(super) fn without_blanks(numbers: &[Option<Natural>], what: &str) -> Result<Vec<Natural>> {
    let filled: Option<_> = numbers.iter().cloned().collect();
    filled.ok_or_else(|| Error::invalid(format!("give every {what}; only solve fills in a _")))
}

pub(super) fn narrowed<T: TryFrom<Natural>>(number: Natural) -> Result<T> {
    T::try_from(number).map_err(|_| Error::invalid("the number is too large; use a smaller one"))
}

/// A whole number that fits its type.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Value", bound = "T: TryFrom<Natural>")]
pub(super) struct Whole<T>(pub(super) T);

impl<T: TryFrom<Natural>> TryFrom<Value> for Whole<T> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        narrowed(natural(&value, "number")?).map(Self)
    }
}

/// Piles that are held: `c=1`, `b=0,c=1`, a list of such texts, or an object from names to sizes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Held(pub(super) Vec<(String, u64)>);

impl TryFrom<Value> for Held {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let pair = |name: &str, size: &Value| Ok((name.into(), narrowed(natural(size, "size")?)?));
        let read = |text: &str| match text.split_once('=') {
            Some((name, size)) => pair(name.trim(), &size.into()),
            None => Err(Error::invalid(format!(
                "write a name and a size, as in c=1 or w3=2, not {}",
                quoted(text)
            ))),
        };
        let texts = match value {
            Value::Object(sizes) => {
                let pairs = sizes.iter().map(|(name, size)| pair(name, size));
                return pairs.collect::<Result<_>>().map(Self);
            }
            Value::Array(items) => items.iter().map(text_of).collect(),
            single => vec![text_of(&single)],
        };
        let pairs = texts.iter().flat_map(|text| text.split(',')).map(read);
        pairs.collect::<Result<_>>().map(Self)
    }
}

/// A name, names with commas between them, or a list of such texts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Techniques(pub(super) Vec<Technique>);

impl TryFrom<Value> for Techniques {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let texts = match value {
            Value::Array(items) => items.iter().map(text_of).collect(),
            single => vec![text_of(&single)],
        };
        let names = texts.iter().flat_map(|text| text.split(','));
        let techniques = names.map(|name| name.trim().replace('_', "-").parse());
        techniques.collect::<Result<_>>().map(Self)
    }
}

/// A list with no blank.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Numbers(pub(super) Vec<Natural>);

impl TryFrom<Value> for Numbers {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        without_blanks(&numbers(&value, "number")?, "number").map(Self)
    }
}

/// The numbers of a position.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) enum Sizes {
    Whole(Vec<Option<Natural>>),
    /// A list of lists, for a position that has fallen into parts.
    Parts(Vec<Vec<Natural>>),
}

impl Default for Sizes {
    fn default() -> Self {
        Self::Whole(Vec::new())
    }
}

impl TryFrom<Value> for Sizes {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let part = |part| without_blanks(&numbers(part, "size")?, "size");
        match value
            .as_array()
            .filter(|items| items.first().is_some_and(Value::is_array))
        {
            Some(parts) => parts
                .iter()
                .map(part)
                .collect::<Result<_>>()
                .map(Self::Parts),
            None => numbers(&value, "size").map(Self::Whole),
        }
    }
}

/// A word or an expression, which its own type reads.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String", bound = "T: FromStr<Err = Error>")]
pub(super) struct Parsed<T>(pub(super) T);

impl<T: FromStr<Err = Error>> TryFrom<String> for Parsed<T> {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse().map(Self)
    }
}

impl FromStr for Play {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "normal" => Ok(Self::Normal),
            "misere" | "misère" => Ok(Self::Misere),
            _ => Err(neither(text, "normal", "misere")),
        }
    }
}

impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "P" | "p" => Ok(Self::P),
            "N" | "n" => Ok(Self::N),
            _ => Err(neither(text, "P", "N")),
        }
    }
}

impl FromStr for By {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "sum" => Ok(Self::Sum),
            "max" => Ok(Self::Max),
            _ => Err(neither(text, "sum", "max")),
        }
    }
}

fn neither(text: &str, first: &str, second: &str) -> Error {
    Error::invalid(format!("say {first:?} or {second:?}, not {}", quoted(text)))
}

/// A number of bytes, or a size such as `500M`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Bytes(pub(super) u64);

impl TryFrom<Value> for Bytes {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let text = text_of(&value).trim().to_ascii_uppercase();
        if let Ok(bytes) = natural(&value, "size").and_then(narrowed) {
            return Ok(Self(bytes));
        }
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = &text[number.len()..];
        let unit = (unit.strip_suffix("IB").or(unit.strip_suffix('B'))).unwrap_or(unit);
        let power = ["", "K", "M", "G", "T"]
            .iter()
            .position(|known| *known == unit);
        match (number.trim().parse::<f64>(), power) {
            (Ok(number), Some(power)) if number > 0.0 => {
                Ok(Self((number * 1024f64.powi(power as i32)) as u64))
            }
            _ => Err(Error::invalid("write a positive size such as 500M or 2G")),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Seconds(pub(super) Duration);

impl TryFrom<Value> for Seconds {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let text = text_of(&value);
        match text.strip_suffix('s').unwrap_or(&text).parse::<f64>() {
            Ok(seconds) if seconds >= 0.0 => Ok(Self(
                Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            )),
            _ => Err(Error::invalid(
                "write a number of seconds, such as 30 or 0.5",
            )),
        }
    }
}
