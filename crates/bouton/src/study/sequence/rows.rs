//! The text of a sequence as rows of fields, without what programs and the OEIS print around them.

use std::fmt::Display;

use crate::budget::Meter;
use crate::error::{Error, quoted};
use crate::fault::{Checked, Fault};
use crate::format::brackets::assigned;
use crate::format::text::{is_comment, is_digits};
use crate::math::{Integer, is_zero_led_group, parse_natural};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '|'];
const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];

/// Functions that only hold what they are given.
const WRAPPERS: [&str; 7] = [
    "a",
    "array",
    "c",
    "np.array",
    "np.int64",
    "np.int32",
    "np.float64",
];

/// A line that holds something, or one of its pairs.
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) fields: Vec<&'a str>,
    pub(super) kind: Kind,
}

/// What a row's punctuation says about it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Nothing: it may be a row of a table, or part of a list.
    Line,
    /// Brackets or a colon make it one entry, such as `(1, 4)`.
    Entry,
    /// It is part of a list that is broken over lines.
    Wrapped,
}

impl<'a> Row<'a> {
    fn new(line: usize, text: &'a str, kind: Kind) -> Option<Self> {
        let is_space = |c: char| c.is_whitespace() || "[]{})`\"':=>\u{feff}".contains(c);
        let words = |cell: &'a str| {
            let pieces = cell
                .split("->")
                .flat_map(|piece| piece.split_inclusive('('));
            let words = pieces.flat_map(move |piece| piece.split(is_space));
            let is_noise = |word: &str| {
                word.strip_suffix('(')
                    .map_or(
                        word,
                        |name| if WRAPPERS.contains(&name) { "" } else { name },
                    )
                    .is_empty()
            };
            let mut words = words.filter(move |word| !is_noise(word)).peekable();
            words
                .peek()
                .is_none()
                .then_some("")
                .into_iter()
                .chain(words)
        };
        let cells = text.split(SEPARATORS).flat_map(words);
        let mut fields: Vec<_> = cells.skip_while(|field| field.is_empty()).collect();
        // A list may trail off.
        while fields
            .pop_if(|last| last.chars().all(|c| ".…".contains(c)))
            .is_some()
        {}
        let is_rule = fields
            .iter()
            .all(|field| field.starts_with("--") && !field.contains(char::is_numeric));
        (!is_rule).then_some(Self {
            line,
            text,
            fields,
            kind,
        })
    }

    /// Whether this is a title or the names of columns.
    pub(super) fn is_heading(&self) -> bool {
        let is_word =
            |field: &str| !field.starts_with(|c: char| c.is_ascii_digit() || "+-−–".contains(c));
        let numbers = self.fields.iter().filter(|field| !is_word(field)).count();
        // A word and one number may be a damaged line of a b-file, which must not be lost.
        let is_damaged = self.fields.len() == 2 && numbers == 1;
        is_word(self.fields[0]) && 2 * numbers <= self.fields.len() && !is_damaged
    }

    /// The names that it gives to columns, if it is a heading.
    pub(super) fn names(&self) -> Vec<&'a str> {
        let is_marked = self.text.contains(SEPARATORS) || self.text.contains('\t');
        let names = self
            .text
            .split(|c| SEPARATORS.contains(&c) || c == '\t' || (c == ' ' && !is_marked));
        names
            .map(|name| name.trim().trim_matches('"'))
            .filter(|name| !name.is_empty())
            .collect()
    }

    pub(super) fn fault(&self, cause: impl Display) -> Fault {
        let fault = Fault::from(Error::invalid(cause.to_string()));
        match self.line {
            1 => fault,
            line => fault.within(format_args!("line {line}")),
        }
    }

    pub(super) fn integer(&self, column: usize) -> Checked<Integer> {
        let field = self.fields.get(column).filter(|field| !field.is_empty());
        let field =
            field.ok_or_else(|| self.fault("a term is missing; write it, even if it is 0"))?;
        let unsigned = field.strip_prefix(['-', '−', '–']);
        let digits = unsigned.unwrap_or(field);
        let digits = match digits.split_once('.') {
            Some((whole, "" | "0" | "00" | "..")) => whole,
            _ => digits,
        };
        if is_zero_led_group(digits) && column > 0 {
            return Err(self.fault(format_args!(
                "{} looks like a group of digits; write terms without thousands separators",
                quoted(field)
            )));
        }
        let size = parse_natural(digits, "term").map_err(|error| self.fault(error))?;
        Ok(Integer::from(size) * if unsigned.is_some() { -1 } else { 1 })
    }
}

/// The rows of the text, and the first index if an OEIS entry gives it.
pub(super) fn rows<'a>(
    text: &'a str,
    meter: &mut Meter<'_>,
) -> Checked<(Vec<Row<'a>>, Option<i64>)> {
    let (mut rows, mut offset, mut entry) = (Vec::<Row>::new(), None, None);
    // Old entries give the sizes under %S, and the terms with their signs under %V.
    let tags = if text.contains("\n%V") {
        ["%V", "%W", "%X"]
    } else {
        ["%S", "%T", "%U"]
    };
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut printed, mut is_open) = (0, false);
    for (line, whole) in (1..).zip(text.split(line_end)) {
        meter.tick(1 + whole.len() as u64)?;
        let comment = whole
            .match_indices('#')
            .find(|&(at, _)| is_comment(&whole[at..]));
        let text = &whole[..comment.map_or(whole.len(), |(at, _)| at)];
        let mut text = text.trim_start_matches('\u{feff}').trim();
        let (tag, tagged) = text.split_once(' ').unwrap_or((text, ""));
        if tags.contains(&tag) || tag == "%O" {
            text = tagged;
        } else if is_comment(text) {
            continue;
        }
        let number = text
            .get(..7)
            .filter(|word| word.strip_prefix('A').is_some_and(is_digits));
        text = &text[number.map_or(0, str::len)..];
        if tag == "%O" {
            offset = text
                .split(',')
                .next()
                .and_then(|first| first.trim().parse().ok());
            continue;
        }
        // R starts each line with the place of its first term.
        let place = text
            .strip_prefix('[')
            .and_then(|rest| rest.split_once("] "));
        let place = place.filter(|(place, _)| place.parse() == Ok(printed + 1));
        text = assigned(place.map_or(text, |(_, rest)| rest));
        is_open |= text.contains(OPENERS) && !text.contains(CLOSERS);
        let is_list = is_open || place.is_some() || number.is_some() || tags.contains(&tag);
        let kind = if is_list && !text.contains(": ") {
            Kind::Wrapped
        } else {
            Kind::Line
        };
        let Some(row) = Row::new(line, text, kind) else {
            continue;
        };
        // An unknown function is a faulty term, and its brackets enclose no entry.
        if row.is_heading() || row.fields.iter().any(|field| field.ends_with('(')) {
            rows.push(row);
            continue;
        }
        if number.is_some() && *entry.get_or_insert(number) != number {
            return Err(row.fault("this is a second sequence; give one at a time"));
        }
        printed += place.map_or(0, |_| row.fields.len());
        let has_keys = text.trim_start_matches(':').contains([':', '=', '>']);
        let pieces = text.split_inclusive(if has_keys { &SEPARATORS } else { &CLOSERS });
        rows.extend(pieces.filter_map(|piece| {
            let is_entry = has_keys || (piece.contains(OPENERS) && piece.ends_with(CLOSERS));
            Row::new(line, piece, if is_entry { Kind::Entry } else { kind })
        }));
    }
    Ok((rows, offset))
}
