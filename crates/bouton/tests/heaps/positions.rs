use bouton::{Ask, Budget, Engine, Error, Move, Natural, Outcome, Settings, complete, solve};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{everything, game, heap_games, listed_games, settings, values};

fn to<const N: usize>(heaps: [u64; N]) -> Move {
    Move::Heaps {
        to: heaps.map(Natural::from).into(),
    }
}

#[test]
fn advised_moves_are_moves_of_the_game() {
    let answer = solve(
        &game("subtract:2,3").at([4u8]).unwrap(),
        everything(),
        &Settings::default(),
    );
    assert_eq!(answer.unwrap().moves, [to([1])]);
}

#[test]
fn illegal_moves_are_explained() {
    let position = game("grundy").at([6u8, 3]).unwrap();
    let after = |chosen| position.after(&chosen, &Budget::default());
    assert_eq!(
        after(to([3, 4, 2])).unwrap(),
        game("grundy").at([3u8, 4, 2]).unwrap()
    );
    for (chosen, cause) in [
        (to([3, 3, 3]), "no move from a heap of 6 to 3 and 3"),
        (to([7, 3]), "no move"),
        (to([3, 6]), "must change"),
        (to([1, 5, 1, 2]), "one heap only"),
    ] {
        assert!(
            after(chosen).unwrap_err().to_string().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn misere_kayles() {
    let table = values("kayles", 40, &settings(Engine::Auto, true));
    assert_eq!(
        Vec::from_iter((0..=40).filter(|&row| table[row] == 0)),
        [1, 4, 9, 12, 20]
    );
}

#[test]
fn a_proved_period_answers_for_any_heap() {
    let heap = Natural::from(10u8).pow(100) * 12u8 + 71u8;
    let position = game("kayles").at([heap]).unwrap();
    let answer = solve(
        &position,
        Ask::default().with_grundy(true),
        &Settings::default(),
    )
    .unwrap();
    assert_eq!(answer.grundy, Some(7u8.into()));
    let left = position
        .after(&answer.moves[0], &Budget::default())
        .unwrap();
    assert_eq!(
        solve(&left, Ask::default(), &Settings::default())
            .unwrap()
            .outcome,
        Outcome::P
    );
}

#[test]
fn what_is_out_of_reach_is_unknown() {
    let small = Settings::default().with_budget(Budget::default().with_memory(1 << 20));
    for (name, heap) in [
        ("take:isprime(k)", 1 << 60),
        ("octal:0.6", 1 << 60),
        ("kayles", 1u64 << 60),
    ] {
        let result = solve(&game(name).at([heap]).unwrap(), everything(), &small);
        assert!(matches!(result, Err(Error::Unknown(_))), "{name}");
    }
}

#[test]
fn a_blank_heap_is_filled_in() {
    let filled = |name, other: u8, misere| {
        let sizes = [Some(other.into()), None];
        let answer = complete(
            &game(name),
            &sizes,
            Ask::default(),
            &settings(Engine::Auto, misere),
        );
        answer.unwrap().map(|answer| answer.position.to_string())
    };
    assert_eq!(filled("kayles", 27, false).unwrap(), "kayles at (27, 27)");
    assert_eq!(filled("kayles", 0, true).unwrap(), "kayles at (0, 1)");
    let sizes = [Some(1u8.into()), Some(2u8.into()), None];
    assert_eq!(
        complete(
            &game("subtract:1,2"),
            &sizes,
            Ask::default(),
            &Settings::default()
        )
        .unwrap(),
        None
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn engines_agree(name in heap_games(), heaps in prop::collection::vec(0..9u64, 1..=3), misere: bool) {
        let position = game(&name).at(heaps)?;
        let expected = solve(&position, everything(), &settings(Engine::Reference, misere))?;
        for engine in [Engine::Auto, Engine::Search] {
            let answer = solve(&position, everything(), &settings(engine, misere))?;
            prop_assert_eq!((&answer.grundy, &answer.moves), (&expected.grundy, &expected.moves));
            let one = solve(&position, Ask::default(), &settings(engine, misere))?;
            prop_assert_eq!((one.outcome, one.moves.is_empty()), (expected.outcome, expected.moves.is_empty()));
            for chosen in &one.moves {
                prop_assert!(expected.moves.contains(chosen));
                position.after(chosen, &Budget::default())?;
            }
        }
    }

    /// A condition that is never true keeps the game from having a proved period.
    #[test]
    fn periods_give_every_move(name in listed_games(), heaps in prop::collection::vec(0..700u64, 1..=2)) {
        let solved = |name: &str| solve(&game(name).at(heaps.clone())?, everything(), &Settings::default());
        let (answer, expected) = (solved(&name)?, solved(&format!("{name}+take:k > n"))?);
        prop_assert_eq!((answer.grundy, answer.moves), (expected.grundy, expected.moves));
    }
}
