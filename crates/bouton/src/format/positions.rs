//! Positions, one on each line, as people type them and programs list them.

use serde_json::Value;

use super::header::{INDEX_NAMES, plain};
use super::number::{Spelling, is_numeric, whole};
use super::text::{is_comment, is_digits, is_one_of, without_comment};
use crate::error::{Error, Result, counted, quoted};

/// Reads lines such as `3 5`, `3,5`, `3;5`, `(3, 5)`, `[3,5]` or `{"position":[3,5]}`.
///
/// Keep one for a whole file: titles and a header may come before the first position.
///
/// ```
/// let mut lines = bouton::format::PositionLines::default();
/// assert_eq!(lines.read("B;A;grundy")?, None);
/// assert_eq!(lines.read("5,0;3;0")?, Some(vec!["3".into(), "5".into()]));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PositionLines {
    /// The number of columns in the header, and those that hold piles, in order.
    header: Option<(usize, Vec<usize>)>,
    has_started: bool,
    /// The last line of words above the positions.
    heading: Option<String>,
}

impl PositionLines {
    /// The sizes on the line in plain digits, or `_` for one to fill in. `None` if the line is
    /// blank, a comment, a title or a header.
    pub fn read(&mut self, line: &str) -> Result<Option<Vec<String>>> {
        let line = without_comment(line.trim_end().trim_start_matches(' '));
        let line = if line.starts_with("{\"") {
            &listed(line)?
        } else {
            line
        };
        let (separator, cells) = split(line);
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        if filled().next().is_none_or(|first| is_comment(first)) {
            return Ok(None);
        }
        let is_size = |cell: &&str| *cell == "_" || is_numeric(cell);
        let is_word = |cell: &&str| cell.chars().filter(|c| c.is_alphabetic()).count() > 2;
        let is_label = self.header.as_ref().is_some_and(|(width, piles)| {
            cells.len() == *width && piles.iter().all(|&column| is_size(&cells[column]))
        });
        let is_heading = !filled().any(is_size)
            || filled()
                .next()
                .is_some_and(|cell| is_word(cell) && !is_size(cell));
        let numbers_columns =
            cells[0].is_empty() && cells.get(1) == Some(&"0") && cells.get(2) == Some(&"1");
        if !self.has_started
            && !is_label
            && (is_heading || numbers_columns)
            && !cells[0].starts_with(|c: char| c.is_ascii_digit())
        {
            self.heading = Some(line.to_owned());
            self.header = header(&cells, separator);
            return Ok(None);
        }
        // Files that were joined repeat their header.
        if self.heading.as_deref() == Some(line) {
            return Ok(None);
        }
        self.has_started = true;
        let cells = match &self.header {
            Some((width, _)) if cells.len() > *width => {
                return Err(Error::invalid(format!(
                    "this row has {}, but the header names {width}; correct one of them",
                    counted(cells.len(), "cell")
                )));
            }
            Some((_, piles)) => piles
                .iter()
                .map(|&column| cells.get(column).copied().unwrap_or(""))
                .collect(),
            None => cells
                .into_iter()
                .skip_while(|cell| cell.is_empty())
                .collect::<Vec<_>>(),
        };
        cells
            .iter()
            .map(|cell| size(cell, separator))
            .collect::<Result<_>>()
            .map(Some)
    }

    /// Fails if there were words but never a position.
    pub fn finish(self) -> Result<()> {
        match self
            .heading
            .filter(|_| !self.has_started && self.header.is_none())
        {
            Some(line) => Err(Error::invalid(format!(
                "{} is not a position; write sizes such as: 3 5",
                quoted(&line)
            ))),
            None => Ok(()),
        }
    }
}

/// The `position` of a JSON object, as text.
fn listed(line: &str) -> Result<String> {
    let object = serde_json::from_str::<Value>(line).ok();
    let sizes = object
        .as_ref()
        .and_then(|object| object.get("position")?.as_array());
    let sizes =
        sizes.ok_or_else(|| Error::invalid(r#"expected JSON such as {"position": [3, 5]}"#))?;
    Ok(sizes
        .iter()
        .map(Value::to_string)
        .collect::<Vec<_>>()
        .join(" "))
}

/// The separator and the cells, of which there is at least one.
fn split(line: &str) -> (char, Vec<&str>) {
    let mut line = line.trim_end_matches([',', ';', '\t', ' ']);
    for (open, close) in [('"', '"'), ('(', ')'), ('[', ']'), ('{', '}')] {
        let inner = line
            .strip_prefix(open)
            .and_then(|rest| rest.strip_suffix(close));
        line = inner
            .filter(|inner| !inner.contains('"'))
            .map_or(line, |inner| inner.trim().trim_end_matches(','));
    }
    let separator = [';', '\t', ',']
        .into_iter()
        .find(|&c| line.contains(c))
        .unwrap_or(' ');
    let cells: Vec<_> = match separator {
        '\t' if line.contains(',') => line.split('\t').collect(),
        ';' | ',' => line.split(separator).collect(),
        _ if line.contains('\t') && line.contains(char::is_alphabetic) => {
            line.split('\t').collect()
        }
        _ => line
            .split([' ', '\t'])
            .filter(|cell| !cell.is_empty())
            .collect(),
    };
    let mut cells: Vec<_> = cells
        .iter()
        .map(|cell| cell.trim().trim_matches('"').trim())
        .collect();
    cells.resize(cells.len().max(1), "");
    (separator, cells)
}

/// The width of a header and its columns of piles, unless it may as well be a title.
fn header(cells: &[&str], separator: char) -> Option<(usize, Vec<usize>)> {
    let names: Vec<_> = cells.iter().map(|cell| plain(cell)).collect();
    let place = |name: &str| match name.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => ["w", "pile", "heap"].iter().find_map(|prefix| {
            name.strip_prefix(prefix)?
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        }),
    };
    let mut piles: Vec<_> = names
        .iter()
        .enumerate()
        .filter_map(|(column, name)| Some((place(name)?, column)))
        .collect();
    piles.sort_unstable();
    let in_sequence = piles
        .iter()
        .zip(0..)
        .take_while(|((place, _), expected)| place == expected)
        .count();
    let is_extra =
        |name: &String| is_one_of(name, &INDEX_NAMES) || is_one_of(name, &["grundy", "outcome"]);
    let is_prose = separator == ' '
        && names
            .iter()
            .any(|name| place(name).is_none() && !is_extra(name));
    let columns: Vec<_> = match in_sequence {
        _ if is_prose => return None,
        0 | 1 if !names.iter().any(is_extra) && in_sequence < names.len() => return None,
        0 => (0..names.len())
            .filter(|&column| !is_extra(&names[column]))
            .collect(),
        _ => piles[..in_sequence]
            .iter()
            .map(|(_, column)| *column)
            .collect(),
    };
    (!columns.is_empty()).then_some((cells.len(), columns))
}

fn size(cell: &str, separator: char) -> Result<String> {
    let ambiguous = || {
        Error::invalid(format!(
            "{} may be part of a number with separators, or several numbers; write each size in plain digits, with one kind of separator between them",
            quoted(cell)
        ))
    };
    match cell {
        "" => Err(Error::invalid(
            "a size is missing between two separators; write 0 for an empty pile",
        )),
        _ if separator == ',' && cell.contains(' ') => Err(ambiguous()),
        _ if is_digits(cell) && cell.len() == 3 && cell.starts_with('0') && separator != ';' => {
            Err(ambiguous())
        }
        _ if cell == "_" || is_digits(cell) => Ok(cell.to_owned()),
        _ => match whole(cell, "size")? {
            (_, Spelling::ThreeDecimals) => Err(ambiguous()),
            (size, _) => Ok(size.to_string()),
        },
    }
}
