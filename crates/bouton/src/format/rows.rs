//! Splits text into rows of cells.
//!
//! A CSV library would not do: tuples such as `(0, 1)` and dictionaries are single cells even
//! without quotes, and cells may be separated by any run of spaces.

use std::borrow::Cow;

use super::text::{Source, is_comment};
use crate::fault::Checked;

/// Stands for any run of white space.
pub(super) const SPACES: char = ' ';

const MAX_COLUMNS: usize = 100_000;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Row<'a> {
    pub(super) at: usize,
    pub(super) cells: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// The cell, or nothing past the end.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// The number of cells, without the blank ones at the end.
    pub(super) fn width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells
            .iter()
            .map(|cell| &**cell)
            .filter(|cell| !cell.is_empty())
    }
}

/// The rows that are neither blank nor comments.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    source: Source<'a>,
    rest: &'a str,
    pub(super) separator: char,
    /// Blank columns to the left of the table.
    pub(super) margin: usize,
    /// A comment that could as well be a row whose first name starts with `#`.
    pub(super) doubtful_comment: Option<usize>,
}

impl<'a> Rows<'a> {
    /// The rows of `part`, which is a slice of the source.
    pub(super) fn new(source: Source<'a>, part: &'a str, separator: char) -> Self {
        Self {
            source,
            rest: part,
            separator,
            margin: 0,
            doubtful_comment: None,
        }
    }

    /// The same table from the row at `at` on.
    pub(super) fn from(&self, at: usize) -> Self {
        Self {
            rest: &self.source.text[at..],
            ..self.clone()
        }
    }

    /// Fills `row`, and says whether there was one.
    pub(super) fn read(&mut self, row: &mut Row<'a>) -> Checked<bool> {
        while !self.rest.is_empty() {
            row.at = self.source.at(self.rest);
            let text = self.rest.trim_start_matches([' ', '\t']);
            if is_comment(text) {
                let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
                if self.separator != SPACES
                    && line[1..].starts_with(char::is_alphanumeric)
                    && line
                        .trim_end_matches(self.separator)
                        .contains(self.separator)
                {
                    self.doubtful_comment.get_or_insert(row.at);
                }
                self.rest = rest;
                continue;
            }
            self.rest = match self.split(row, true) {
                Some(rest) => rest,
                None => self.split(row, false).unwrap_or(""),
            };
            if row.cells.len() > MAX_COLUMNS {
                let cause = format!(
                    "a row has at most {MAX_COLUMNS} cells; put each edge on a line of its own"
                );
                return Err(self.source.fault(row.at, cause));
            }
            let margin = row.cells.iter().take(self.margin);
            let blank = margin.take_while(|cell| cell.is_empty()).count();
            row.cells.drain(..blank);
            let is_rule =
                |cell: &str| cell.contains("--") && cell.bytes().all(|b| b"-:".contains(&b));
            let is_quoted_comment = row.width() == 1 && is_comment(row.cell(0));
            if !row.filled().all(is_rule) && !is_quoted_comment {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Splits off one row and returns the text after it, unless a bracket stays open.
    fn split(&self, row: &mut Row<'a>, brackets: bool) -> Option<&'a str> {
        let separator = self.separator;
        let is_padding =
            |c: char| c != '\n' && c.is_whitespace() && (c != separator || c == SPACES);
        let separates = |c: char| c == separator || (separator == SPACES && c.is_whitespace());
        let ends_row = |rest: &str| {
            rest.is_empty()
                || rest.starts_with('\n')
                || rest.starts_with("# ")
                || (separator == SPACES && !rest.starts_with('%') && is_comment(rest))
        };
        let mut rest = self.rest.trim_start_matches(is_padding);
        row.cells.clear();
        while !ends_row(rest) && row.cells.len() <= MAX_COLUMNS {
            let quoted = unquote(rest).filter(|(_, after)| {
                after.starts_with(separates) || {
                    let after = after.trim_start_matches(is_padding);
                    after.starts_with(separates) || ends_row(after)
                }
            });
            let (cell, after) = match quoted {
                Some(found) => found,
                None => {
                    let stops = |c: char, rest: &str| {
                        separates(c) || (c == ' ' && rest[1..].starts_with("# "))
                    };
                    let (cell, after) = rest.split_at(cell_length(rest, brackets, stops)?);
                    (cell.trim_end().into(), after)
                }
            };
            row.cells.push(cell);
            rest = after.trim_start_matches(is_padding);
            if let Some(next) = rest.strip_prefix(separator) {
                rest = next.trim_start_matches(is_padding);
                if ends_row(rest) {
                    row.cells.push("".into());
                }
            }
        }
        Some(rest.split_once('\n').map_or("", |(_, rest)| rest))
    }
}

/// The text in the double quotes that `text` starts with, and what follows them.
fn unquote(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let inner = text.strip_prefix('"')?;
    let mut length = inner.find('"')?;
    while inner[length..].starts_with("\"\"") {
        length += 2 + inner[length + 2..].find('"')?;
    }
    let (cell, after) = (&inner[..length], &inner[length + 1..]);
    Some((
        if cell.contains('"') {
            cell.replace("\"\"", "\"").into()
        } else {
            cell.into()
        },
        after,
    ))
}

/// The bytes before the line's end or the first character outside brackets that `stops`.
fn cell_length(text: &str, brackets: bool, stops: impl Fn(char, &str) -> bool) -> Option<usize> {
    let mut depth = 0usize;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\n' => return (depth == 0).then_some(at),
            '(' | '[' | '{' if brackets => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\'' | '"' if depth > 0 => skip_string(&mut chars, c)?,
            _ if depth == 0 && stops(c, &text[at..]) => return Some(at),
            _ => {}
        }
    }
    (depth == 0).then_some(text.len())
}

pub(super) fn skip_string(chars: &mut std::str::CharIndices<'_>, quote: char) -> Option<()> {
    loop {
        match chars.next()?.1 {
            '\n' => return None,
            '\\' => _ = chars.next().filter(|&(_, c)| c != '\n')?,
            c if c == quote => return Some(()),
            _ => {}
        }
    }
}

/// The keys and values of a Python dictionary, without their quotes.
pub(super) fn dictionary<'t>(cell: &'t str, entries: &mut Vec<(&'t str, &'t str)>) -> Option<()> {
    fn take<'t>(rest: &mut &'t str, end: char) -> Option<&'t str> {
        let text = rest.trim_start();
        let mut chars = text.char_indices();
        if text.starts_with(['\'', '"']) {
            let quote = chars.next()?.1;
            skip_string(&mut chars, quote)?;
        }
        let length = chars.offset() + cell_length(chars.as_str(), true, |c, _| c == end)?;
        *rest = text.get(length + 1..).unwrap_or("");
        Some(text[..length].trim_end().trim_matches(['\'', '"']))
    }
    let mut rest = cell.strip_prefix('{')?.strip_suffix('}')?.trim();
    while !rest.is_empty() {
        let key = take(&mut rest, ':')?;
        if rest.is_empty() {
            return None;
        }
        entries.push((key, take(&mut rest, ',')?));
    }
    Some(())
}
