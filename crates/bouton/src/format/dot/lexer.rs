//! The words and marks of DOT.

use std::borrow::Cow;

use crate::error::quoted;
use crate::fault::{Checked, Fault};
use crate::format::text::{Source, after_prefix};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// Stands on the next token, past space and comments.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    source: Source<'a>,
    rest: &'a str,
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || !c.is_ascii()
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let mut lexer = Self {
            source,
            rest: source.after_comments().1,
        };
        lexer.advance(0);
        lexer
    }

    pub(super) fn at(&self) -> usize {
        self.source.at(self.rest)
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_ascii_start();
        loop {
            let length = if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest.find('\n').unwrap_or(self.rest.len())
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                comment
                    .find("*/")
                    .map_or(self.rest.len(), |inside| inside + 4)
            } else {
                return;
            };
            self.rest = self.rest[length..].trim_ascii_start();
        }
    }

    /// Whether the next token is this mark or keyword.
    pub(super) fn sees(&self, token: &str) -> bool {
        after_prefix(self.rest, token)
            .is_some_and(|after| !(token.starts_with(is_word) && after.starts_with(is_word)))
    }

    pub(super) fn accept(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.advance(token.len());
        }
        seen
    }

    pub(super) fn expect(&mut self, token: &str) -> Checked<()> {
        if self.accept(token) {
            Ok(())
        } else {
            Err(self.expected(token))
        }
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        match self.rest.lines().next() {
            Some(line) => self.source.fault(
                self.at(),
                format_args!("expected {what} before {}", quoted(line)),
            ),
            None => self.source.fault(
                self.source.text.trim_end().len(),
                format_args!("expected {what}, but the file ends; was it cut short?"),
            ),
        }
    }

    /// A word, a number, a string in quotes or HTML in angle brackets.
    pub(super) fn id(&mut self) -> Checked<Cow<'a, str>> {
        let rest = self.rest;
        if rest.starts_with('"') {
            let mut text = self.string()?;
            while self.accept("+") {
                text.to_mut().push_str(&self.string()?);
            }
            return Ok(text);
        }
        if rest.starts_with('<') {
            let mut depth = 0;
            let closes = |c| {
                depth += isize::from(c == '<') - isize::from(c == '>');
                depth == 0
            };
            let end = rest
                .find(closes)
                .ok_or_else(|| self.expected("a > to close the <"))?;
            self.advance(end + 1);
            return Ok(rest[1..end].into());
        }
        let unsigned = rest.strip_prefix('-').unwrap_or(rest);
        let after = unsigned.trim_start_matches(is_word);
        if after.len() == unsigned.len() || KEYWORDS.iter().any(|keyword| self.sees(keyword)) {
            return Err(self.expected("a name, in quotes unless it is a plain word or a number,"));
        }
        let length = rest.len() - after.len();
        self.advance(length);
        if rest[..length].trim().is_empty() {
            let cause =
                "Graphviz takes this no-break space for a name; replace it with a plain space";
            return Err(self.source.fault(self.source.at(rest), cause));
        }
        Ok(rest[..length].into())
    }

    fn string(&mut self) -> Checked<Cow<'a, str>> {
        let mut rest = self
            .rest
            .strip_prefix('"')
            .ok_or_else(|| self.expected("a string"))?;
        let mut text = Cow::Borrowed("");
        loop {
            let mark = rest.find(['"', '\\']).ok_or_else(|| {
                self.source
                    .fault(self.at(), "this string has no closing quote; add one")
            })?;
            text += &rest[..mark];
            let (addition, length) = match rest.as_bytes()[mark..] {
                [b'"', ..] => {
                    self.advance(self.rest.len() - rest.len() + mark + 1);
                    return Ok(text);
                }
                [_, b'"', ..] => ("\"", 2),
                [_, b'\\', ..] => ("\\\\", 2),
                [_, b'\n', ..] => ("", 2),
                _ => ("\\", 1),
            };
            text += addition;
            rest = &rest[mark + length..];
        }
    }
}
