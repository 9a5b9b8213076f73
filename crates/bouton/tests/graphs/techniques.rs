//! The search with a technique switched off.

use bouton::{Ask, Budget, Engine, Play, Settings, Technique, census};
use proptest::prelude::*;

use crate::agreement::graphs;
use crate::{common, everything, family, game, on, plays};

const SHORTCUTS: [Technique; 3] = [Technique::Kernels, Technique::Leaves, Technique::MoveOrder];

fn without(off: Option<Technique>, play: Play) -> Settings {
    let budget = Budget::default().with_threads(1);
    on(Engine::Search, play).with_budget(off.into_iter().fold(budget, Budget::without))
}

proptest! {
    #![proptest_config(common::seeded(80))]

    #[test]
    fn the_answers_stay_the_same(edges in graphs(6000), play in plays()) {
        let position = game(&edges).token_at(None).unwrap();
        let expected = bouton::solve(&position, everything(), &on(Engine::Reference, play)).unwrap();
        for off in SHORTCUTS.into_iter().chain([Technique::Vectors]) {
            let settings = without(Some(off), play);
            let answer = bouton::solve(&position, everything(), &settings).unwrap();
            prop_assert_eq!((&answer.grundy, &answer.moves), (&expected.grundy, &expected.moves), "{}", off);
            let answer = bouton::solve(&position, Ask::default(), &settings).unwrap();
            prop_assert_eq!(answer.outcome, expected.outcome, "{}", off);
            prop_assert!(answer.moves.iter().all(|chosen| expected.moves.contains(chosen)), "{}", off);
        }
    }
}

#[test]
fn the_work_rises() {
    let position = family("petersen", &[3, 1, 2, 3, 2, 1, 3, 2, 1, 3, 2, 1, 1, 3, 2]);
    let solved = |off| {
        let settings = without(off, Play::Normal);
        let ask = Ask::default().with_all_moves(true);
        let answer = bouton::solve(&position, ask, &settings).unwrap();
        (format!("{:?}", answer.moves), settings.budget.work())
    };
    let listed = |off| {
        let (settings, mut text) = (without(off, Play::Normal), String::new());
        census::run(
            &b"H~Ku]^o\nHtzTb\\n\nHUzvrw}\nHhf~dmN\n"[..],
            &settings,
            |entry| {
                text += &entry.to_string();
                Ok(())
            },
        )
        .unwrap();
        (text, settings.budget.work())
    };
    for job in [&solved as &dyn Fn(_) -> _, &listed] {
        let (expected, usual) = job(None);
        for off in SHORTCUTS {
            let (answer, work) = job(Some(off));
            assert_eq!(answer, expected, "{off}");
            assert!(work > usual, "{off}: {work} against {usual}");
        }
    }
}
