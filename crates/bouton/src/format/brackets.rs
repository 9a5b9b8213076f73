//! Nested brackets, as programs print lists. Parts stay slices of the text, so nothing is stored.

use super::rows::skip_string;

/// The parts of `text` between `marks` that stand outside brackets and strings, without the space
/// and comments around each.
pub(crate) fn split<'a>(
    text: &'a str,
    marks: &'static [&'static str],
) -> impl Iterator<Item = &'a str> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let (mut chars, mut depth, mut previous) = (text.char_indices(), 0usize, ' ');
        let (mut start, mut end) = (None, 0);
        while let Some((at, c)) = chars.next() {
            if depth == 0
                && let Some(mark) = marks.iter().find(|mark| text[at..].starts_with(**mark))
            {
                rest = Some(&text[at + mark.len()..]);
                break;
            }
            match c {
                '#' => {
                    while !chars.as_str().starts_with('\n') && chars.next().is_some() {}
                    continue;
                }
                '\'' | '"' if !previous.is_alphanumeric() => _ = skip_string(&mut chars, c),
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if !c.is_whitespace() {
                (start, end) = (start.or(Some(at)), chars.offset());
            }
            previous = c;
        }
        Some(&text[start.unwrap_or(0)..end])
    })
}

/// The two sides of the only one of `marks` in `text`.
pub(crate) fn sides<'a>(text: &'a str, marks: &'static [&'static str]) -> Option<[&'a str; 2]> {
    let mut parts = split(text, marks);
    let both = [parts.next()?, parts.next()?];
    parts.next().is_none().then_some(both)
}

/// A pair of brackets with all that is in them, perhaps after a function's name.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    pub(crate) name: &'a str,
    pub(crate) open: char,
    pub(crate) inside: &'a str,
}

impl<'a> Group<'a> {
    /// The group that all of `text` is.
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._".contains(c));
        let open = rest.chars().next().filter(|c| "([{".contains(*c))?;
        let [inside, after] = sides(&rest[1..], &[")", "]", "}"])?;
        let name = &text[..text.len() - rest.len()];
        after.is_empty().then_some(Self { name, open, inside })
    }

    /// The same, if it has no name.
    pub(crate) fn bare(text: &'a str) -> Option<Self> {
        Self::of(text).filter(|group| group.name.is_empty())
    }
}

/// The items of a list, parted by the first of `separators` that occurs. Only a blank between two
/// commas is kept, as an item that is missing.
pub(crate) fn items<'a>(
    text: &'a str,
    separators: &[&'static [&'static str]],
) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let parts_it = |marks: &&'static [&'static str]| {
        split(text, marks)
            .filter(|part| !part.is_empty())
            .nth(1)
            .is_some()
    };
    let marks = separators.iter().copied().find(parts_it).unwrap_or(COMMAS);
    let mut parts = split(text, marks).peekable();
    std::iter::from_fn(move || {
        loop {
            let part = parts.next()?;
            if !part.is_empty() || (marks == COMMAS && parts.peek().is_some()) {
                return Some(part);
            }
        }
    })
}

pub(crate) const COMMAS: &[&str] = &[","];
pub(crate) const BLANKS: &[&str] = &[" ", "\t", "\n", "\u{a0}"];

/// What follows `name =`, as in a program, or a notebook's `Out[1]=`; else all of the text.
pub(crate) fn assigned(text: &str) -> &str {
    let is_in_name = |c: char| c.is_alphanumeric() || "_. ".contains(c);
    let rest = match text
        .strip_prefix("Out[")
        .and_then(|rest| rest.split_once(']'))
    {
        Some((_, rest)) => rest.strip_prefix([':', '=']),
        None if text.starts_with(char::is_alphabetic) => text
            .trim_start_matches(is_in_name)
            .trim_start_matches(':')
            .strip_prefix('='),
        None => None,
    };
    let value = rest.map(|rest| rest.trim().trim_end_matches(';'));
    value
        .filter(|value| Group::of(value).is_some())
        .unwrap_or(text)
}
