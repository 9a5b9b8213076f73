//! Reading a game from its name.

use std::str::FromStr;

use super::heap_notation::{HEAP_TERMS, NAMED_HEAP_GAMES, is_bare_octal_code, parse_heap_term};
use super::pile_game::PileTerm;
use super::roots::positive_roots;
use super::{Game, GraphGame, HeapGame, PileGame};
use crate::error::{Error, Result, quoted};
use crate::graph::{Family, nauty};
use crate::math::parse_small;

const MAX_TERMS: usize = 1000;

const NAMED_PILE_GAMES: [(&str, PileTerm); 9] = [
    ("nim", PileTerm::Nim),
    ("wythoff", PileTerm::Wythoff),
    ("maharaja", PileTerm::Maharaja),
    ("cookie-monster", PileTerm::CookieMonster),
    ("one-or-all", PileTerm::OneOrAll),
    ("one-or-n", PileTerm::OneOrAll),
    ("one-or-two", PileTerm::OneOrTwo),
    ("consecutive", PileTerm::Consecutive),
    ("odd", PileTerm::Odd),
];

const PILE_TERMS: [&str; 5] = ["subset", "sizes", "ray", "step", "roots"];

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (name, argument) = split_term(text);
        if let ("g6", Some(line)) = (name.as_str(), argument) {
            return parse_graph6(text, line).map(Self::Graph);
        }
        if !text.contains('+')
            && let Some(family) = Family::parse(&name, argument)?
        {
            return Ok(Self::Graph(GraphGame::of_family(text.to_owned(), family)));
        }
        let texts = term_texts(text);
        if texts.len() > MAX_TERMS {
            return Err(Error::invalid(format!(
                "a game has at most {MAX_TERMS} terms"
            )));
        }
        let (mut piles, mut heaps) = (Vec::new(), Vec::new());
        for &term in &texts {
            let (name, argument) = split_term(term);
            match parse_heap_term(&name, argument)? {
                Some(parsed) => heaps.push(parsed),
                None => piles.push((term.to_owned(), parse_pile_term(term)?)),
            }
        }
        match piles.first() {
            None => HeapGame::new(texts.join("+"), heaps).map(Self::Heaps),
            Some(_) if heaps.is_empty() => PileGame::new(piles).map(Self::Piles),
            Some((term, _)) => Err(Error::invalid(format!(
                "{} belongs to pile games and cannot be joined to a heap game; on one heap, Nim's moves are take:true",
                quoted(term)
            ))),
        }
    }
}

/// Cuts at each `+`, except that an expression runs to the next one that starts a term.
fn term_texts(text: &str) -> Vec<&str> {
    let (mut terms, mut start, mut at) = (Vec::new(), 0, 0);
    let mut in_expression = false;
    for piece in text.split('+') {
        let (name, argument) = split_term(piece);
        if !in_expression || argument.is_some() || known_names().any(|known| known == name) {
            if at > 0 {
                terms.push(text[start..at - 1].trim());
            }
            (start, in_expression) = (at, name == "take" || name == "split");
        }
        at += piece.len() + 1;
    }
    terms.push(text[start..].trim());
    terms
}

impl Game {
    /// Whether `text` begins with the name of a game or term, and so is not meant as a file name.
    pub fn looks_like_name(text: &str) -> bool {
        let first = text.split([':', '+']).next().unwrap_or_default();
        is_bare_octal_code(first)
            || known_names().any(|name| name.eq_ignore_ascii_case(first.trim()))
    }
}

fn known_names() -> impl Iterator<Item = &'static str> {
    let named = NAMED_PILE_GAMES.iter().map(|(name, _)| *name);
    let heaps = NAMED_HEAP_GAMES
        .map(|named| named.0)
        .into_iter()
        .chain(HEAP_TERMS.map(|term| term.0));
    named
        .chain(PILE_TERMS)
        .chain(heaps)
        .chain(Family::NAMES)
        .chain(["g6"])
}

/// The name in lower case, and what follows the colon.
fn split_term(term: &str) -> (String, Option<&str>) {
    let (name, argument) = term
        .split_once(':')
        .map_or((term, None), |(n, a)| (n, Some(a.trim())));
    (name.trim().to_ascii_lowercase(), argument)
}

fn parse_graph6(name: &str, line: &str) -> Result<GraphGame> {
    let mut decoder = nauty::Decoder::default();
    decoder.read(line.as_bytes())?;
    if decoder.directed {
        return Err(Error::invalid(
            "this is digraph6, a directed graph; g6: takes graph6 or sparse6",
        ));
    }
    Ok(GraphGame::new(name, decoder.graph()?))
}

fn parse_pile_term(term: &str) -> Result<PileTerm> {
    let (name, argument) = split_term(term);
    let term = quoted(term.trim());
    if let Some((_, named)) = NAMED_PILE_GAMES.iter().find(|(known, _)| *known == name) {
        return match argument {
            None => Ok(named.clone()),
            Some(_) => Err(Error::invalid(format!(
                "in {term}, {name} takes nothing after a colon; give the piles after the game, or --piles"
            ))),
        };
    }
    if !PILE_TERMS.contains(&name.as_str()) {
        return Err(unknown_name(&name));
    }
    if name == "roots" {
        return Ok(PileTerm::Roots(
            positive_roots(argument.unwrap_or_default())?.into(),
        ));
    }
    let Some(list) = argument.filter(|list| !list.is_empty()) else {
        return Err(Error::invalid(format!(
            "{name} needs a list of numbers, as in {name}:1,2"
        )));
    };
    if name == "ray" || name == "step" {
        let vector: Vec<u64> = parse_list(list, "entry")?;
        if vector.iter().all(|&entry| entry == 0) {
            return Err(Error::invalid(format!(
                "{term} is the zero vector, which takes nothing; make an entry positive"
            )));
        }
        return Ok(if name == "ray" {
            PileTerm::Ray(vector)
        } else {
            PileTerm::Step(vector)
        });
    }
    let what = if name == "subset" {
        "pile number"
    } else {
        "size"
    };
    let mut numbers: Vec<usize> = parse_list(list, what)?;
    numbers.sort_unstable();
    if numbers[0] == 0 {
        return Err(Error::invalid(format!(
            "{term} has the {what} 0, but they start from 1"
        )));
    }
    if name == "subset" && numbers.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Error::invalid(format!(
            "{term} names a pile twice; list each once, or use ray: to give amounts"
        )));
    }
    Ok(if name == "subset" {
        PileTerm::Subset(numbers)
    } else {
        PileTerm::Sizes(numbers)
    })
}

pub(super) fn parse_list<T: TryFrom<crate::math::Natural>>(
    list: &str,
    what: &str,
) -> Result<Vec<T>> {
    list.split(',')
        .map(|number| parse_small(number, what))
        .collect()
}

fn unknown_name(name: &str) -> Error {
    if name.is_empty() {
        return Error::invalid(
            "a game or term is missing; write one such as nim or nim+subset:1,2",
        );
    }
    if is_bare_octal_code(name) {
        return Error::invalid(format!(
            "for an octal game write {}",
            quoted(&format!("octal:{name}"))
        ));
    }
    if name == "g6" {
        return Error::invalid("write a graph6 game alone, as in g6:Cn");
    }
    if Family::NAMES.contains(&name) {
        return Error::invalid(format!(
            "{name} is a graph game and cannot be joined with +"
        ));
    }
    let likeness = |known: &str| {
        if name.len() > 40 {
            0.0
        } else {
            strsim::jaro(name, known)
        }
    };
    let nearest = known_names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest.filter(|known| likeness(known) > 0.75) {
        Some(known) => format!("did you mean {known}?"),
        None => format!(
            "the names are {}",
            known_names().collect::<Vec<_>>().join(", ")
        ),
    };
    Error::invalid(format!(
        "there is no game or term {}; {advice}",
        quoted(name)
    ))
}
