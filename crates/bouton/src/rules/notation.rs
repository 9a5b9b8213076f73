//! Reading a game from its name.

use std::str::FromStr;

use super::game::Game;
use super::graph_game::GraphGame;
use super::heap_game::HeapGame;
use super::heap_notation::{is_bare_octal_code, parse_heap_term};
use super::hints::hint;
use super::pile_game::PileGame;
use super::pile_notation::parse_pile_term;
use super::registry::{KnownGame, Reader};
use crate::error::{Error, Result, quoted};
use crate::graph::{Family, nauty};

const MAX_TERMS: usize = 1000;

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (name, argument) = split_term(text);
        match (KnownGame::named(&name).map(|known| &known.reader), argument) {
            (Some(Reader::Graph6), Some(line)) => return parse_graph6(text, line).map(Self::Graph),
            _ if text.contains('+') => {}
            (Some(Reader::Ruleset(read)), _) => return read(argument).map(Self::General),
            _ => {
                if let Some(family) = Family::parse(&name, argument)? {
                    return Ok(Self::Graph(GraphGame::of_family(text.to_owned(), family)));
                }
            }
        }
        parse_terms(&term_texts(text))
    }
}

/// The game whose moves are those of all the terms.
fn parse_terms(texts: &[&str]) -> Result<Game> {
    if texts.len() > MAX_TERMS {
        return Err(Error::invalid(format!(
            "a game has at most {MAX_TERMS} terms"
        )));
    }
    let (mut piles, mut heaps) = (Vec::new(), Vec::new());
    for &text in texts {
        let ((name, argument), term) = (split_term(text), quoted(text));
        let known = KnownGame::named(&name).ok_or_else(|| unknown_name(&name, text))?;
        let refusal = match (&known.reader, argument) {
            (Reader::Piles(named), None) => {
                piles.push((text.to_owned(), named.clone()));
                continue;
            }
            (Reader::PileTerm, _) => {
                piles.push((text.to_owned(), parse_pile_term(&name, argument, &term)?));
                continue;
            }
            (Reader::HeapTerm, _) => {
                heaps.extend(parse_heap_term(&name, argument)?);
                continue;
            }
            (Reader::Piles(_), Some(_)) => {
                format!(
                    "in {term}, {name} takes nothing after a colon; give the piles after the game"
                )
            }
            (Reader::Graph6, _) => "write a graph6 game alone, as in g6:Cn".into(),
            (Reader::Family, _) => format!("{name} is a graph game and cannot be joined with +"),
            (Reader::Ruleset(_), _) => format!("{name} cannot be joined with +"),
        };
        return Err(Error::invalid(refusal));
    }
    match piles.first() {
        None => HeapGame::new(texts.join("+"), heaps).map(Game::Heaps),
        Some(_) if heaps.is_empty() => PileGame::new(piles).map(Game::Piles),
        Some((term, _)) => Err(Error::invalid(format!(
            "{} belongs to pile games and cannot be joined to a heap game; on one heap, Nim's moves are take:true",
            quoted(term)
        ))),
    }
}

/// Cuts at each `+`, except that an expression runs to the next one that starts a term.
fn term_texts(text: &str) -> Vec<&str> {
    let (mut terms, mut start, mut at) = (Vec::new(), 0, 0);
    let mut in_expression = false;
    for piece in text.split('+') {
        let (name, argument) = split_term(piece);
        if !in_expression || argument.is_some() || KnownGame::named(&name).is_some() {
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
    #[doc(hidden)]
    pub fn looks_like_name(text: &str) -> bool {
        let first = text.split([':', '+']).next().unwrap_or_default();
        is_bare_octal_code(first)
            || known_names().any(|name| name.eq_ignore_ascii_case(first.trim()))
    }

    /// Whether `text`, which names a game, means it even where a file has that name.
    pub(crate) fn name_beats_file(text: &str) -> bool {
        let beats =
            |term| KnownGame::named(&split_term(term).0).is_some_and(|known| known.beats_file);
        term_texts(text).into_iter().all(beats)
    }
}

fn known_names() -> impl Iterator<Item = &'static str> {
    KnownGame::all().iter().map(KnownGame::name)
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

fn unknown_name(name: &str, term: &str) -> Error {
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
    if let Some(hint) = hint(term) {
        return Error::invalid(format!("there is no game or term {}; {hint}", quoted(term)));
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
