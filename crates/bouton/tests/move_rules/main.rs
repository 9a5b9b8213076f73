//! Rules over several piles, and the named games that are spelled in them.

#[path = "../common/mod.rs"]
mod common;
mod literature;
mod named;
mod notation;
mod oracle;
mod random;
mod regions;

use bouton::{Answer, Ask, Budget, Engine, Game, Move, Natural, Play, Region, Selection, Settings};

const PLAYS: [Play; 2] = [Play::Normal, Play::Misere];

fn game(text: &str) -> Game {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn settings(play: Play, engine: Engine) -> Settings {
    Settings::default().with_play(play).with_engine(engine)
}

fn everything() -> Ask {
    Ask::default().with_grundy(true).with_all_moves(true)
}

fn solved(text: &str, numbers: &[u64], ask: Ask) -> Answer {
    let position = game(text).at(numbers.iter().copied()).unwrap();
    bouton::solve(&position, ask, &Settings::default()).unwrap()
}

fn grundy(text: &str, numbers: &[u64]) -> u64 {
    let answer = solved(text, numbers, Ask::default().with_grundy(true));
    answer.grundy.unwrap().try_into().unwrap()
}

fn listed(region: &Region, selection: &Selection, settings: &Settings) -> Vec<Vec<u64>> {
    let mut found = Vec::new();
    let keep = |position: &[u64]| {
        found.push(position.to_vec());
        Ok(())
    };
    bouton::list(region, selection, settings, keep).unwrap();
    found
}

/// Every list whose numbers lie below these sides, in lexicographic order.
fn all_below(sides: &[u64]) -> Vec<Vec<u64>> {
    sides.iter().fold(vec![Vec::new()], |lists, &side| {
        let longer = |list: Vec<u64>| (0..side).map(move |last| [&list[..], &[last]].concat());
        lists.into_iter().flat_map(longer).collect()
    })
}

fn left_by(chosen: &Move) -> Vec<u64> {
    let numbers = match chosen {
        Move::Piles { to } => to.clone(),
        Move::General { to } => to.concat(),
        other => panic!("{other:?}"),
    };
    numbers.iter().map(|n| n.try_into().unwrap()).collect()
}

fn leaving(game: &Game, numbers: &[u64]) -> Move {
    let to = Vec::from_iter(numbers.iter().map(|&number| Natural::from(number)));
    match game {
        Game::Piles(_) => Move::Piles { to },
        _ => Move::General { to: vec![to] },
    }
}

fn certificate(answer: &Answer) -> String {
    let mut proof = Vec::new();
    bouton::certificate::write(answer, &Budget::default(), &mut proof).unwrap();
    String::from_utf8(proof).unwrap()
}

fn assert_certified(answer: &Answer) {
    let proof = certificate(answer);
    let verified = bouton_check::verify(proof.as_bytes());
    let verified = verified.unwrap_or_else(|failure| panic!("{failure}\n{proof}"));
    assert_eq!(verified.outcome.to_string(), answer.outcome.to_string());
}
