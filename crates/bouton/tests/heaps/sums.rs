use bouton::{Ask, Budget, Engine, Game, Natural, Outcome, Position, solve_sum};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::{everything, game, heap_games, settings};

fn parts() -> impl Strategy<Value = Position> {
    let weighted = |(name, weights): (String, Vec<u8>)| {
        let Game::Graph(graph) = game(&name) else {
            unreachable!()
        };
        let weights = Vec::from_iter(weights.into_iter().map(Natural::from));
        Game::Graph(graph.with_weights(&weights, &Budget::default()).unwrap())
            .token_at(Some("1"))
            .unwrap()
    };
    prop_oneof![
        (heap_games(), vec(0..6u8, 1..=2)).prop_map(|(name, heaps)| game(&name).at(heaps).unwrap()),
        ("nim|wythoff|maharaja|step:1,1\\+step:0,2", vec(0..4u8, 2))
            .prop_map(|(name, piles)| game(&name).at(piles).unwrap()),
        ("cycle:3|path:4|bipartite:1x3", vec(0..3u8, 3)).prop_map(weighted),
    ]
}

#[test]
fn misere_values_do_not_combine_by_xor() {
    let outcome = |pile: u8| {
        let parts = [
            game("nim").at([pile]).unwrap(),
            game("kayles").at([pile]).unwrap(),
        ];
        solve_sum(&parts, Ask::default(), &settings(Engine::Auto, true))
            .unwrap()
            .outcome
    };
    assert_eq!([outcome(1), outcome(2)], [Outcome::N, Outcome::P]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn engines_agree(parts in vec(parts(), 1..=3), misere: bool) {
        let expected = solve_sum(&parts, everything(), &settings(Engine::Reference, misere))?;
        for engine in [Engine::Auto, Engine::Search].into_iter().take(parts.len()) {
            let answer = solve_sum(&parts, everything(), &settings(engine, misere))?;
            prop_assert_eq!((&answer.grundy, &answer.moves), (&expected.grundy, &expected.moves));
            let one = solve_sum(&parts, Ask::default(), &settings(engine, misere))?;
            prop_assert_eq!((one.outcome, one.moves.is_empty()), (expected.outcome, expected.moves.is_empty()));
            for chosen in &one.moves {
                prop_assert!(expected.moves.contains(chosen));
                parts[chosen.0].after(&chosen.1, &Budget::default())?;
            }
        }
    }
}
