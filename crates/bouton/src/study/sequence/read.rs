//! Reading a sequence: a b-file, a column or a list.

use std::str::FromStr;

use super::Sequence;
use crate::error::{Error, Result, quoted};
use crate::math::{Integer, parse_natural};

/// A line that holds something.
struct Row<'a> {
    number: usize,
    text: &'a str,
    fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn new(number: usize, line: &'a str) -> Option<Self> {
        let text = line.split('#').next()?.trim();
        let separates = |c: char| c.is_whitespace() || ",;|[]{}()`\"'\u{feff}".contains(c);
        let mut fields: Vec<_> = text.split(separates).filter(|f| !f.is_empty()).collect();
        // A list may trail off.
        fields.pop_if(|last| last.chars().all(|c| ".…".contains(c)));
        (!fields.is_empty()).then_some(Self {
            number,
            text,
            fields,
        })
    }

    /// Whether this is a title or the names of columns.
    fn is_heading(&self) -> bool {
        let is_word =
            |field: &str| !field.starts_with(|c: char| c.is_ascii_digit() || "+-−–".contains(c));
        let numbers = self.fields.iter().filter(|field| !is_word(field)).count();
        // A word and one number may be a damaged line of a b-file, which must not be lost.
        let is_damaged = self.fields.len() == 2 && numbers == 1;
        is_word(self.fields[0]) && 2 * numbers <= self.fields.len() && !is_damaged
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        match self.number {
            1 => Error::invalid(cause.to_string()),
            line => Error::invalid(format!("line {line}: {cause}")),
        }
    }

    fn integer(&self, field: &str) -> Result<Integer> {
        let unsigned = field.strip_prefix(['-', '−', '–']);
        let digits = unsigned.unwrap_or(field);
        let digits = match digits.split_once('.') {
            Some((whole, "" | "0" | "00" | "..")) => whole,
            _ => digits,
        };
        if digits.len() == 3 && digits.starts_with('0') && self.fields.len() > 1 {
            return Err(self.fault(format_args!(
                "{} looks like a group of digits; write terms without thousands separators",
                quoted(field)
            )));
        }
        let size = parse_natural(digits, "term").map_err(|error| self.fault(error))?;
        Ok(Integer::from(size) * if unsigned.is_some() { -1 } else { 1 })
    }
}

/// Reads lines `n a(n)`, or terms separated by commas, spaces or line ends. Headings, and comments
/// after `#`, are skipped.
impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let lines = (1..).zip(text.split(line_end));
        let rows: Vec<Row> = lines
            .filter_map(|(number, line)| Row::new(number, line))
            .collect();
        let headings = rows.iter().position(|row| !row.is_heading()).unwrap_or(0);
        let rows = &rows[headings..];
        let Some(first) = rows.first() else {
            return Err(Error::invalid(
                "there are no terms; give a list such as 1, 3, 3, 9, or a b-file",
            ));
        };
        // A list that is broken over lines has long lines, or commas at their ends.
        let width = first.fields.len();
        let is_wrapped = first.text.ends_with(',') && !(rows.len() > 2 && is_numbered(rows));
        let is_table = rows.len() > 1 && (width == 1 || width == 2 && !is_wrapped);
        if is_table && let Some(row) = rows.iter().find(|row| row.fields.len() != width) {
            let expected = ["one term", "an index and a term"][width - 1];
            return Err(row.fault(format_args!(
                "{} is not {expected}, as the lines before it are; make it so, without thousands separators, or put # before it",
                quoted(row.text)
            )));
        }
        if is_table && width == 2 {
            return b_file(rows);
        }
        if rows.len() > 2 && width > 2 && is_numbered(rows) {
            return Err(
                first.fault("this table has more than two columns; keep the index and one term")
            );
        }
        let terms = rows
            .iter()
            .flat_map(|row| row.fields.iter().map(|field| row.integer(field)));
        terms.collect::<Result<Vec<_>>>().map(Self::new)
    }
}

/// Whether the lines begin with consecutive numbers.
fn is_numbered(rows: &[Row]) -> bool {
    let index = |row: &Row| row.fields[0].parse::<i64>().ok();
    let follows = |pair: &[Row]| index(&pair[1])?.checked_sub(index(&pair[0])?);
    rows.windows(2).all(|pair| follows(pair) == Some(1))
}

fn b_file(rows: &[Row]) -> Result<Sequence> {
    let offset = rows[0].integer(rows[0].fields[0])?;
    let mut terms = Vec::with_capacity(rows.len());
    for row in rows {
        let (index, expected) = (row.integer(row.fields[0])?, &offset + terms.len());
        if index != expected {
            return Err(row.fault(format_args!(
                "the index is {index} where {expected} is due; a b-file has a line for every n, in order"
            )));
        }
        terms.push(row.integer(row.fields[1])?);
    }
    // `guess` refuses so large an offset, and says why.
    Ok(Sequence::new(terms).with_offset(offset.try_into().unwrap_or(i64::MAX)))
}
