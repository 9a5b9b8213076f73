//! Gathers the terms of a rule, and makes of them the kind of game with the best engines.

use std::ops::Range;

use super::game::Game;
use super::games::named::{Named, parameter};
use super::general_game::GeneralGame;
use super::heap_game::HeapGame;
use super::heap_moves::HeapTerm;
use super::heap_notation::parse_heap_term;
use super::move_rule::MoveRule;
use super::move_term::MoveTerm;
use super::pile_game::{PileGame, PileTerm};
use crate::budget::Budget;
use crate::error::{Error, Result, counted, quoted};
use crate::expr::Source;

/// The terms that have been read. Those that give moves are kept with their texts.
pub(super) struct Terms<'a> {
    text: &'a str,
    source: Source,
    rule: MoveRule,
    piles: Vec<(String, PileTerm)>,
    heaps: Vec<(&'a str, HeapTerm)>,
    named: Vec<(&'a str, Named)>,
    /// Each with its bytes in the rule.
    written: Vec<(Range<usize>, MoveTerm)>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(name: String, text: &'a str) -> Self {
        Self {
            text,
            source: Source::of_rule(text),
            rule: MoveRule {
                name,
                ..MoveRule::default()
            },
            piles: Vec::new(),
            heaps: Vec::new(),
            named: Vec::new(),
            written: Vec::new(),
        }
    }

    pub(super) fn add_piles(&mut self, text: &str, term: PileTerm) {
        self.piles.push((text.to_owned(), term));
    }

    pub(super) fn add_heaps(
        &mut self,
        text: &'a str,
        name: &str,
        argument: Option<&str>,
    ) -> Result<()> {
        let term = parse_heap_term(name, argument)?;
        self.heaps.extend(term.map(|term| (text, term)));
        Ok(())
    }

    pub(super) fn add_named(&mut self, text: &'a str, named: Named) {
        self.named.push((text, named));
    }

    pub(super) fn add_numbered(
        &mut self,
        text: &'a str,
        name: &str,
        argument: Option<&str>,
    ) -> Result<()> {
        let number = parameter(name, argument)?;
        let most = usize::try_from(number).unwrap_or(usize::MAX);
        match (name, number) {
            ("wythoff", 1) => self.add_piles(text, PileTerm::Wythoff),
            ("moore" | "circular", 1) => self.add_piles(text, PileTerm::Nim),
            ("wythoff", _) => self.add_named(text, Named::Wythoff(number)),
            ("moore", _) => self.add_named(text, Named::Moore(most)),
            ("circular", _) => self.add_named(text, Named::Circular(most)),
            ("slow", _) => self.add_piles(text, PileTerm::Slow { least: 1, most }),
            _ => self.add_piles(text, PileTerm::Slow { least: most, most }),
        }
        Ok(())
    }

    /// Reads a `move:`, `end:`, `avoid:`, `unordered` or `pass`, which is these bytes of the rule.
    pub(super) fn add_rule_term(
        &mut self,
        name: &str,
        bytes: Range<usize>,
        example: &str,
    ) -> Result<()> {
        let (source, rule) = (&self.source, &mut self.rule);
        let colon = self.text[bytes.clone()].find(':');
        let argument = colon.map(|colon| bytes.start + colon + 1..bytes.end);
        let fault = |message: String| Err(source.error(bytes.start, message));
        match (name, argument) {
            ("unordered", None) => rule.unordered = true,
            ("pass", None) if rule.pass => return fault("a rule has one pass at most".into()),
            ("pass", None) => rule.pass = true,
            ("unordered" | "pass", Some(_)) => {
                return fault(format!("{name} takes nothing after a colon"));
            }
            (_, None) => {
                return fault(format!(
                    "{name} needs more after a colon, as in '{example}'"
                ));
            }
            ("end", Some(test)) => rule.ends.push(source.expr(test)?),
            ("avoid", Some(test)) => rule.avoids.push(source.expr(test)?),
            (_, Some(term)) => self.written.push((bytes, MoveTerm::parse(source, term)?)),
        }
        Ok(())
    }

    pub(super) fn game(self) -> Result<Game> {
        let written = self
            .written
            .iter()
            .map(|(bytes, _)| &self.text[bytes.clone()]);
        let on_piles = (self.piles.iter().map(|(text, _)| text.as_str()))
            .chain(self.named.iter().map(|(text, _)| *text))
            .chain(written)
            .next();
        match (
            on_piles.or(self.rule.unordered.then_some("unordered")),
            self.heaps.is_empty(),
        ) {
            (Some(term), false) => Err(Error::invalid(format!(
                "{} belongs to pile games and cannot be joined to a heap game; on one heap, Nim's moves are take:true",
                quoted(term)
            ))),
            (None, false) => self.heap_game(),
            _ if on_piles.is_some() => self.pile_game(),
            _ => Err(Error::invalid(format!(
                "{} has no moves; join it to a game with +, as in {}",
                quoted(self.text),
                quoted(&format!("wythoff+{}", self.text))
            ))),
        }
    }

    fn heap_game(self) -> Result<Game> {
        let is_plain = self.rule.is_plain();
        let (texts, terms): (Vec<_>, _) = self.heaps.into_iter().unzip();
        let game = HeapGame::new(texts.join("+"), terms)?;
        if is_plain {
            return Ok(Game::Heaps(game));
        }
        // A game that splits its heap must be able to go on from there.
        let piles = (!game.moves(&Budget::default())?.can_split()).then_some(1);
        general(MoveRule {
            piles,
            heap_terms: Some(game),
            ..self.rule
        })
    }

    /// The same moves as a pile game, which has the sieve and the theorems, if they make one.
    fn as_rays_and_steps(&self) -> Result<Option<PileGame>> {
        let rule = &self.rule;
        if !(rule.ends.is_empty() && rule.avoids.is_empty() && self.named.is_empty()) || rule.pass {
            return Ok(None);
        }
        let mut terms = self.piles.clone();
        for (bytes, term) in &self.written {
            let Some(vectors) = term.vectors() else {
                return Ok(None);
            };
            terms.push((
                self.text[bytes.clone()].into(),
                PileTerm::Vectors(vectors.into()),
            ));
        }
        let game = PileGame::new(terms)?.with_name(rule.name.clone());
        let is_same = match (rule.unordered, game.piles()) {
            (false, _) => true,
            (true, Some(piles)) => game
                .moves(piles)?
                .vectors()
                .is_ok_and(|moves| moves.is_symmetric()),
            (true, None) => self.piles.iter().all(|(_, term)| term.is_symmetric()),
        };
        Ok(is_same.then_some(game))
    }

    fn pile_game(self) -> Result<Game> {
        let pile_terms = (!self.piles.is_empty()).then(|| PileGame::new(self.piles.clone()));
        let pile_terms = pile_terms.transpose()?;
        let piles = (pile_terms.as_ref().and_then(PileGame::piles))
            .or(self.named.iter().find_map(|(_, named)| named.piles()))
            .or(self.written.first().map(|(_, term)| term.results.len()));
        for (bytes, term) in &self.written {
            if let Some(piles) = piles.filter(|&piles| piles != term.results.len()) {
                let own = counted(term.results.len(), "pile");
                let message = format!(
                    "this move has {own}, and the rest of the rule has {piles}; give a result for each pile"
                );
                return Err(self.source.error(bytes.start, message));
            }
        }
        for (text, named) in &self.named {
            if let Some((own, piles)) = named.piles().zip(piles).filter(|(own, all)| own != all) {
                return Err(Error::invalid(format!(
                    "{text} is played on {own} piles, not {piles}; make the numbers of piles agree"
                )));
            }
        }
        if let Some(game) = self.as_rays_and_steps()? {
            return Ok(Game::Piles(game));
        }
        general(MoveRule {
            piles,
            pile_terms,
            named: self.named.into_iter().map(|(_, named)| named).collect(),
            written: self.written.into_iter().map(|(_, term)| term).collect(),
            ..self.rule
        })
    }
}

fn general(mut rule: MoveRule) -> Result<Game> {
    let older = rule.pile_terms.iter().map(PileGame::to_string);
    let older = older.chain(rule.heap_terms.iter().map(HeapGame::to_string));
    rule.words = rule.describe(
        older
            .map(|game| format!("follows the rule of {game}"))
            .collect(),
    );
    if let Some(piles) = rule.piles {
        rule.check_piles(piles)?;
    }
    Ok(Game::General(GeneralGame::built_in(rule)))
}
