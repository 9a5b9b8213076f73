//! Bytes as text, however they were saved.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::fault::{Fault, Remark};

const CHUNK: usize = 1 << 16;
const MAX_LINE_BYTES: usize = 1 << 28;

/// The text in `bytes`, with `\n` for every line end.
///
/// It may be UTF-8 or UTF-16, with or without a byte order mark, or in a code page such as
/// Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding(bytes).decode(bytes);
    if text.contains('\r') {
        return text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_label(disarm::api::detect_encoding(bytes).label.as_bytes()).unwrap_or(UTF_8)
}

/// Passes `visit` each line of `input` and its number as soon as the line has arrived. Takes the
/// same encodings and line ends as [`decode`].
///
/// # Errors
/// Reading or `visit` fails, or a line is longer than 256 MiB.
pub fn each_line(input: impl Read, visit: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
    each_line_within(input, &Budget::default(), visit)
}

/// [`each_line`], where a line must also fit the budget.
pub(crate) fn each_line_within<E: From<Error>>(
    mut input: impl Read,
    budget: &Budget,
    mut visit: impl FnMut(usize, &str) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let mut chunk = vec![0; CHUNK];
    let mut decoder = None;
    let (mut text, mut line) = (String::new(), String::new());
    let (mut number, mut after_return) = (0, false);
    loop {
        let length = match input.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result.map_err(Error::from)?,
        };
        let bytes = &chunk[..length];
        text.clear();
        // A byte decodes to at most three, and a few may be left from the last chunk.
        text.reserve(3 * length + 16);
        let _ = decoder
            .get_or_insert_with(|| encoding(bytes).new_decoder())
            .decode_to_string(bytes, &mut text, length == 0);
        for piece in text.split_inclusive(['\r', '\n']) {
            if std::mem::replace(&mut after_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            line += piece;
            if line.ends_with(['\r', '\n']) {
                number += 1;
                visit(number, &line[..line.len() - 1])?;
                line.clear();
            }
        }
        if length == 0 {
            return if line.is_empty() {
                Ok(())
            } else {
                visit(number + 1, &line)
            };
        }
        if line.len() > MAX_LINE_BYTES {
            return Err(Error::invalid(format!(
                "line {} is longer than {} MiB; is this a text file?",
                number + 1,
                MAX_LINE_BYTES >> 20
            ))
            .into());
        }
        if line.len() > CHUNK {
            // The line may be copied as it grows.
            budget.check().and(budget.admit(2 * line.len() as u128))?;
        }
    }
}

/// All of `input`, within the budget's time and memory.
///
/// # Errors
/// Reading fails, or the budget runs out.
pub fn read_bytes(mut input: impl Read, budget: &Budget) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while (&mut input).take(1 << 20).read_to_end(&mut bytes)? > 0 {
        // No text ends like this, and a device such as /dev/zero never ends.
        if bytes.ends_with(&[0; 64]) {
            break;
        }
        budget.check()?;
        budget.admit(bytes.len() as u128)?;
    }
    Ok(bytes)
}

/// A file's text and name. A place in it is a byte offset, which becomes a line only in a message.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) name: &'a str,
    pub(super) text: &'a str,
}

impl<'a> Source<'a> {
    /// The place of a slice of the text.
    pub(super) fn at(self, part: &str) -> usize {
        (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize)
    }

    pub(super) fn line(self, at: usize) -> usize {
        let before = self.text.bytes().take(at);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    pub(super) fn fault(self, at: usize, cause: impl Display) -> Fault {
        self.fault_below(at, 1, cause)
    }

    /// A fault on a `line` that a parser counted from 1 at `start`.
    pub(super) fn fault_below(self, start: usize, line: usize, cause: impl Display) -> Fault {
        let line = self.line(start) + line.saturating_sub(1);
        Error::invalid(format!("{}, line {line}: {cause}", self.name)).into()
    }

    /// The place and the text from the first line that is neither blank nor a comment.
    pub(super) fn after_comments(self) -> (usize, &'a str) {
        let at = self
            .lines()
            .next()
            .map_or(self.text.len(), |line| self.at(line));
        (at, &self.text[at..])
    }

    /// The same, up to the last such line.
    pub(super) fn content(self) -> (usize, &'a str) {
        let (start, _) = self.after_comments();
        let end = self
            .lines()
            .next_back()
            .map_or(start, |line| self.at(line) + line.len());
        (start, &self.text[start..end])
    }

    /// Whether a blank line stands above `line`, which is a slice of the text.
    pub(super) fn follows_blank_line(self, line: &str) -> bool {
        let before = &self.text[..self.at(line)];
        before[before.trim_end().len()..]
            .matches('\n')
            .nth(1)
            .is_some()
    }

    /// The warning for lines above a graph that were not read, from their places.
    pub(super) fn titles(self, mut places: impl Iterator<Item = usize>) -> Option<Remark> {
        let first = self.line(places.next()?);
        let cause = match places.last() {
            None => format!("line {first} is taken as a title"),
            Some(last) => format!("lines {first} to {} are taken as titles", self.line(last)),
        };
        Some(Remark::new(cause, None))
    }

    /// Gives a place to an error that has none.
    pub(super) fn place(self, at: usize, error: Error) -> Fault {
        match error {
            Error::Invalid(cause) => self.fault(at, cause),
            other => other.into(),
        }
    }

    /// The trimmed lines that are neither blank nor comments.
    pub(super) fn lines(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        let lines = self.text.lines().map(str::trim);
        lines.filter(|line| !line.is_empty() && !is_comment(line))
    }
}

pub(crate) fn is_comment(line: &str) -> bool {
    (line.starts_with(['#', '%']) && !is_spreadsheet_error(line))
        || line.starts_with("//")
        || line.strip_prefix("```").is_some_and(is_language)
}

/// Whether only a short word follows a Markdown fence. A line of graph6 may start like one.
fn is_language(rest: &str) -> bool {
    const LONGEST: usize = 20;
    rest.chars()
        .take_while(|c| !c.is_whitespace())
        .nth(LONGEST)
        .is_none()
}

/// The line without the number or bullet of a list item, as in `1. a b`, `2) a b` or `- a b`.
pub(crate) fn without_list_mark(line: &str) -> &str {
    let Some((mark, rest)) = line.trim_start().split_once([' ', '\t']) else {
        return line;
    };
    // NumPy prints whole numbers as `1. 2.`
    let is_float = |word: &str| word.strip_suffix('.').is_some_and(is_digits);
    let is_numbered = mark.strip_suffix(['.', ')']).is_some_and(is_digits);
    let is_mark =
        (is_numbered && !rest.split_whitespace().any(is_float)) || matches!(mark, "-" | "*" | "•");
    if is_mark { rest.trim_start() } else { line }
}

pub(super) fn is_spreadsheet_error(cell: &str) -> bool {
    const ERRORS: [&str; 6] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
    cell.strip_prefix('#')
        .is_some_and(|rest| ERRORS.iter().any(|error| rest.starts_with(error)))
}

/// The line up to a `#` or `//` that starts a word.
pub(super) fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        (at == 0 || line[..at].ends_with(char::is_whitespace)) && is_comment(&line[at..])
    };
    let comment = line.match_indices(['#', '/']).find(starts_comment);
    comment.map_or(line, |(at, _)| line[..at].trim_end())
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` is one of `known`, in any letter case.
pub(super) fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// What follows `prefix`, which may be in any letter case.
pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
