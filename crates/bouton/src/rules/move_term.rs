//! One `move:` of a rule, and how it is read.

use std::ops::Range;

use crate::error::{Result, quoted};
use crate::expr::{Expr, Source};

/// Each amount is a loop within the last, so this bounds their depth.
pub(super) const MAX_AMOUNTS: usize = 100;

/// A move to the position that the results give, for any amounts at which the condition holds.
///
/// A result with a negative size, or equal to the position, is no move. An expression that has no
/// value is an error only where the rest of the term does not rule the move out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveTerm {
    /// One for each pile.
    pub(crate) results: Vec<Expr>,
    /// The range of each uses only the piles and the amounts before it.
    pub(crate) amounts: Vec<Amount>,
    pub(crate) condition: Option<Expr>,
}

/// A number that the player chooses. Both ends belong to its range, and they may be negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub(crate) name: String,
    /// 1 unless it is given.
    pub(crate) least: Option<Expr>,
    pub(crate) most: Option<Expr>,
}

/// The variable of the pile at this place: `a` to `z`, then `p27`, `p28`, ...
pub(crate) fn pile_name(place: usize) -> String {
    match u8::try_from(place) {
        Ok(letter @ 0..26) => char::from(b'a' + letter).to_string(),
        _ => format!("p{}", place + 1),
    }
}

pub(crate) fn pile_names(piles: usize) -> Vec<String> {
    (0..piles).map(pile_name).collect()
}

impl MoveTerm {
    /// The piles, and then the amounts.
    pub(crate) fn variables(&self) -> Vec<String> {
        let amounts = self.amounts.iter().map(|amount| amount.name.clone());
        let mut names = pile_names(self.results.len());
        names.extend(amounts);
        names
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let ends = (self.amounts.iter()).flat_map(|amount| amount.least.iter().chain(&amount.most));
        self.results.iter().chain(ends).chain(&self.condition)
    }

    /// Reads what follows `move:`, which is these bytes of the rule.
    pub(super) fn parse(rule: &Source, bytes: Range<usize>) -> Result<Self> {
        let reader = Reader { rule };
        let (results, mut rest) = reader.tuple(bytes)?;
        let (mut ranged, mut condition) = (Vec::new(), None);
        loop {
            rest = reader.trimmed(rest);
            let (word, after) = reader.word(rest.clone());
            match word {
                "" if rest.is_empty() => break,
                "for" => {
                    let end = reader.find_word(after.clone(), &["for", "if"]);
                    ranged.push(reader.range(after.start..end)?);
                    rest.start = end;
                }
                "if" => {
                    let late = reader.find_word(after.clone(), &["for"]);
                    if late < after.end {
                        return Err(rule.error(late, "put each for before the if"));
                    }
                    condition = Some(rule.expr(after)?);
                    break;
                }
                _ => {
                    let found = quoted(&rule.text()[rest.clone()]);
                    let message = format!("expected for, if, or + and a known term, not {found}");
                    return Err(rule.error(rest.start, message));
                }
            }
        }
        reader.with_amounts(results, ranged, condition)
    }
}

struct Reader<'a> {
    rule: &'a Source,
}

impl<'a> Reader<'a> {
    fn trimmed(&self, bytes: Range<usize>) -> Range<usize> {
        let text = self.rule.text()[bytes.clone()].trim_start();
        let start = bytes.end - text.len();
        start..start + text.trim_end().len()
    }

    /// The first word, and the bytes after it.
    fn word(&self, bytes: Range<usize>) -> (&'a str, Range<usize>) {
        let bytes = self.trimmed(bytes);
        let text = &self.rule.text()[bytes.clone()];
        let word = text.split(|c| !is_in_word(c)).next().unwrap_or_default();
        (word, bytes.start + word.len()..bytes.end)
    }

    /// The characters that stand in no bracket, each after its byte.
    fn outermost(&self, bytes: Range<usize>) -> impl Iterator<Item = (usize, char)> {
        let mut depth = 0;
        let characters = self.rule.text()[bytes.clone()].char_indices();
        characters.filter_map(move |(at, c)| {
            let is_outermost = depth == 0;
            depth += i64::from(c == '(') - i64::from(c == ')');
            is_outermost.then_some((bytes.start + at, c))
        })
    }

    /// The byte of the first of these words that stands in no bracket, or else the end.
    fn find_word(&self, bytes: Range<usize>, words: &[&str]) -> usize {
        let begins = |&(at, c): &(usize, char)| {
            is_in_word(c)
                && !self.rule.text()[..at].ends_with(is_in_word)
                && words.contains(&self.word(at..bytes.end).0)
        };
        (self.outermost(bytes.clone()).find(begins)).map_or(bytes.end, |(at, _)| at)
    }

    /// The results, and the bytes after their bracket.
    fn tuple(&self, bytes: Range<usize>) -> Result<(Vec<Expr>, Range<usize>)> {
        let Range { start: open, end } = self.trimmed(bytes);
        if !self.rule.text()[open..end].starts_with('(') {
            let advice = "write the piles after the move in brackets, as in move:(a-k, b)";
            return Err(self.rule.error(open, advice));
        }
        let (mut results, mut start) = (Vec::new(), open + 1);
        for (at, c) in self
            .outermost(start..end)
            .filter(|&(_, c)| c == ',' || c == ')')
        {
            // Python writes a tuple of one as (a-k,).
            if c == ',' || results.is_empty() || !self.trimmed(start..at).is_empty() {
                results.push(self.rule.expr(start..at)?);
            }
            start = at + 1;
            if c == ')' {
                return Ok((results, start..end));
            }
        }
        Err(self.rule.error(open, "this bracket is never closed"))
    }

    /// Reads `k in LO..HI`, and gives the byte of the name too.
    fn range(&self, bytes: Range<usize>) -> Result<(usize, Amount)> {
        let at = self.trimmed(bytes.clone()).start;
        let (name, rest) = self.word(bytes);
        let (word, rest) = self.word(rest);
        let dots = self.rule.text()[rest.clone()].find("..");
        let (true, "in", Some(dots)) = (name.starts_with(char::is_alphabetic), word, dots) else {
            return Err(self.rule.error(at, "write a range as in: for k in 1..a"));
        };
        let most = self.trimmed(rest.start + dots + 2..rest.end);
        let amount = Amount {
            name: name.into(),
            least: Some(self.rule.expr(rest.start..rest.start + dots)?),
            most: (!most.is_empty())
                .then(|| self.rule.expr(most))
                .transpose()?,
        };
        Ok((at, amount))
    }

    /// Adds the amounts that have no range, and sees that every variable is known where it is used.
    fn with_amounts(
        &self,
        results: Vec<Expr>,
        ranged: Vec<(usize, Amount)>,
        condition: Option<Expr>,
    ) -> Result<MoveTerm> {
        let (places, ranged): (Vec<_>, Vec<_>) = ranged.into_iter().unzip();
        let piles = pile_names(results.len());
        let mut term = MoveTerm {
            results,
            amounts: ranged,
            condition,
        };
        if let Some(&at) = places.get(MAX_AMOUNTS) {
            let limit = format!("a move has at most {MAX_AMOUNTS} ranges");
            return Err(self.rule.error(at, limit));
        }
        let named = term.variables();
        let is_free =
            |name: &String| !named.contains(name) && term.expressions().any(|expr| expr.uses(name));
        let free = Vec::from_iter(pile_names(26).into_iter().filter(is_free));
        let mut known = [&piles[..], &free].concat();
        for (amount, at) in term.amounts.iter().zip(places) {
            let name = &amount.name;
            let is_variable = name.parse().is_ok_and(|expr: Expr| expr.uses(name));
            if known.contains(name) || !is_variable {
                let fault = match (piles.contains(name), is_variable) {
                    (true, _) => "is a pile; name the amount by a later letter",
                    (_, true) => "has a range already",
                    (_, false) => "has a meaning of its own; name the amount by a letter",
                };
                return Err(self.rule.error(at, format!("{name} {fault}")));
            }
            for end in amount.least.iter().chain(&amount.most) {
                let later = named
                    .iter()
                    .find(|name| !known.contains(name) && end.uses(name));
                if let Some(later) = later {
                    return Err(end.error(format!(
                        "this uses {later} before its range is given; put the for of {later} first"
                    )));
                }
            }
            known.push(name.clone());
        }
        for expr in term.expressions() {
            expr.check_variables(&known)?;
        }
        let unranged = |name| Amount {
            name,
            least: None,
            most: None,
        };
        term.amounts.splice(..0, free.into_iter().map(unranged));
        Ok(term)
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
