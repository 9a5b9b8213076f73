//! Reading rules, saying them back, and what is refused.

use std::time::Duration;

use bouton::{Ask, Budget, Engine, Error, Game, Play, Settings};

use crate::{
    PLAYS, assert_certified, certificate, everything, game, grundy, leaving, left_by, settings,
    solved,
};

fn fault(text: &str, numbers: &[u64]) -> String {
    let position = text
        .parse()
        .and_then(|game: Game| game.at(numbers.to_vec()));
    match position.and_then(|position| bouton::solve(&position, everything(), &Settings::default()))
    {
        Err(Error::Invalid(message)) => message,
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn errors_point_at_their_place() {
    // The caret belongs under the character after the @.
    for (marked, words) in [
        ("nim+move:@a-k, b", "in brackets"),
        ("move:@(a-k, b", "never closed"),
        ("move:(a-k, @, b)", "expected a number"),
        ("move:(a-k, b) @when a > b", "expected for, if"),
        ("move:(a-k, b)@+nimm", "a known term"),
        ("move:(a-k, b) if a @= b", "write =="),
        ("move:(a-k, b) if k > 1 @for k in 1..3", "before the if"),
        ("move:(a-k, b) for @k from 1 to 3", "write a range"),
        ("move:(a-k, b) for @b in 1..3", "is a pile"),
        (
            "move:(a-k, b) for k in 1..3 for @k in 1..2",
            "a range already",
        ),
        (
            "move:(a-j, b-k) for j in 1..@k for k in 1..2",
            "before its range",
        ),
        ("move:(a-@amount, b)", "no variable 'amount'"),
        ("wythoff + @move:(a-k, b, c)", "has 3 piles"),
        ("wythoff+end:a+@c < 2", "no variable 'c'"),
        ("nim+avoid:@c == 1", "no variable 'c'"),
        ("nim+pass+@pass", "one pass"),
        ("nim+@end", "needs more"),
        ("nim+move:(a+@k, b)", "k has no bound"),
        ("move:(a-1, b) if a*@n > 0", "n has no bound"),
        ("nim+move:(a-1, b) if a @// b > 0", "division by zero"),
    ] {
        let (text, column) = (marked.replace('@', ""), marked.find('@').unwrap());
        let message = fault(&text, &[2, 1]);
        assert!(message.contains(words), "{message}");
        assert!(
            message.ends_with(&format!("\n  {text}\n  {}^", " ".repeat(column))),
            "{message}"
        );
    }
}

#[test]
fn other_faults_say_their_cause() {
    for (text, numbers, words) in [
        ("nim+move:(b, a)", &[1, 2][..], "round in a circle"),
        (
            "move:(a-k, b+k)+move:(a+k, b-k)",
            &[2, 0],
            "round in a circle",
        ),
        ("pass", &[1], "has no moves"),
        ("kayles+move:(a-k)", &[1], "cannot be joined to a heap game"),
        ("kayles+unordered", &[1], "cannot be joined to a heap game"),
        ("wythoff+pass", &[3, 5], "2 piles and then the pass"),
        ("nim+pass", &[3, 5], "the last number is the pass"),
        ("subtract:1,2+end:a < 2", &[3, 5], "1 heap, not 2"),
        ("nim+avoid:a == b", &[3, 3], "avoids it"),
        ("moore", &[1], "takes a number"),
        ("wythoff:0", &[1, 1], "takes a number"),
        ("euclid:2", &[1, 1], "nothing after a colon"),
        ("euclid+ray:1,1,1", &[1, 1], "2 piles, not 3"),
        ("slow-exact:3", &[1, 1], "at least 3 piles"),
    ] {
        let message = fault(text, numbers);
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn amounts_are_bounded_by_any_part_of_the_term() {
    for (text, same) in [
        (
            "move:(a-j+k, b+j-2*k) if 2*j > 3*k",
            "move:(a-j+k, b+j-2*k) for j in 1..99 for k in 1..99 if 2*j > 3*k",
        ),
        ("move:(a-j*j+k, b-k)", "move:(a-j*j+k, b-k) for j in 1..9"),
        (
            "move:(a-1, k) if k*k <= a",
            "move:(a-1, k) for k in 1..isqrt(a)",
        ),
        ("move:(a-(1 << k), b)", "move:(a-2**k, b) for k in 1..9"),
        (
            "move:(a-floor(k*phi), b)",
            "move:(a-floor(k*phi), b) for k in 1..a",
        ),
        (
            "move:(a-k, b-1) for k in 1..a//b if b > 0",
            "move:(a-k, b-1) if k*b <= a",
        ),
    ] {
        assert_eq!(
            solved(text, &[11, 4], everything()).moves,
            solved(same, &[11, 4], everything()).moves
        );
        assert_eq!(grundy(text, &[11, 4]), grundy(same, &[11, 4]), "{text}");
    }
}

#[test]
fn rays_and_steps_are_recognised_however_they_are_spelled() {
    for text in [
        "move:(a-k, b)+move:(a, b-k)+move:(a-k, b-k)",
        "nim+move:(a-j, b-k) if j == k",
        "nim+move:(a-n, -n+b) for n in 0..min(a, b)",
        "nim+move:(a-k-1, b-1-k) for k in 0.. if k < a && true",
        "unordered+wythoff+move:(a-k, b-k) for k in 2..5",
        "wythoff:1",
    ] {
        let answer = solved(text, &[10u64.pow(18), 7], Ask::default());
        assert!(answer.method.starts_with("Wythoff's theorem"), "{text}");
        assert_eq!(answer.position.game().to_string(), text);
    }
    for text in [
        "move:(a-k, b) if a >= b",
        "move:(a-k, b) for k in 2..",
        "move:(a-k, b) if k < a",
        "move:(a-1, b+1)",
        "unordered+ray:1,2",
    ] {
        assert!(matches!(game(text), Game::General(_)), "{text}");
    }
}

#[test]
fn a_rule_is_said_back_in_words() {
    let position = game("nim+move:(a-k, 2*k) for k in 2..5 if k <= b+end:a < 2+pass")
        .at([3u8, 5, 1])
        .unwrap();
    assert_eq!(
        position.rule(Play::Normal, &Budget::default()).unwrap(),
        "A move takes any amount from one pile, or takes k from a and sets b to 2*k (for any k from 2 to 5, if k <= b). \
         The piles are a, b. A position where a < 2 has no move. Once in the game a player who could move may pass, \
         which turns the last number from 1 to 0. Whoever cannot move loses."
    );
    assert_eq!(game("move:(a-k^2, b)").warnings().len(), 1);
}

#[test]
fn unordered_piles_keep_their_places() {
    let text = "unordered+move:(a, b, c-k) if c-k >= b";
    assert_eq!(
        left_by(&solved(text, &[9, 1, 4], Ask::default()).moves[0]),
        [4, 1, 4]
    );
    let position = game(text).at([9u8, 1, 4]).unwrap();
    assert!(
        position
            .after(&leaving(&game(text), &[1, 4, 5]), &Budget::default())
            .is_ok()
    );
}

#[test]
fn heap_games_take_an_end_and_a_pass() {
    for heap in 0..20 {
        for pass in [0, 1] {
            let same = "move:(a-k) if k == 1 || k == 3+end:a == 4+pass";
            assert_eq!(
                grundy("subtract:1,3+end:n == 4+pass", &[heap, pass]),
                grundy(same, &[heap, pass])
            );
        }
        assert_eq!(
            grundy("kayles+end:a < 0", &[heap]),
            grundy("kayles", &[heap])
        );
        assert_eq!(grundy("kayles+pass", &[heap, 0]), grundy("kayles", &[heap]));
    }
    // If single pins stay, the options of 3 have the values 0 and 1. Those of (2, 1) have 0 and 2.
    assert_eq!(
        [
            grundy("kayles+end:a == 1", &[3]),
            grundy("kayles+pass", &[2, 1])
        ],
        [2, 1]
    );
    for (text, numbers) in [
        ("kayles+end:a == 2", &[7u64][..]),
        ("kayles+pass", &[3, 4, 1]),
        ("take:2*k <= n+avoid:a == 5+pass", &[12, 1]),
    ] {
        for play in PLAYS {
            let position = game(text).at(numbers.to_vec()).unwrap();
            let [found, expected] = [Engine::Auto, Engine::Reference].map(|engine| {
                bouton::solve(&position, everything(), &settings(play, engine)).unwrap()
            });
            assert_eq!(
                (&found.grundy, &found.moves),
                (&expected.grundy, &expected.moves)
            );
            assert_certified(&found);
        }
    }
}

#[test]
fn a_player_may_leave_out_what_the_rule_decides() {
    for (text, numbers, line, left) in [
        ("wythoff+pass", &[3u64, 5, 1][..], "pass", &[3, 5, 0][..]),
        ("wythoff+pass", &[3, 5, 1], "1 3", &[1, 3, 1]),
        ("wythoff+pass", &[3, 5, 1], "take 2 from 1", &[1, 5, 1]),
        ("fibonacci-nim", &[12, 11], "take 3 from 1", &[9, 6]),
        ("staircase", &[1, 2, 3], "take 2 from 3", &[1, 4, 1]),
    ] {
        let position = game(text).at(numbers.to_vec()).unwrap();
        assert_eq!(
            left_by(&position.read_move(line, &Budget::default()).unwrap()),
            left
        );
    }
}

#[test]
fn a_walk_that_finds_no_move_heeds_the_budget() {
    let position = game("move:(a-k) if popcount(k) > 70")
        .at([1u64 << 60])
        .unwrap();
    for engine in [Engine::Auto, Engine::Reference] {
        let budget = Budget::default().with_timeout(Duration::from_millis(20));
        let answer = bouton::solve(
            &position,
            Ask::default(),
            &settings(Play::Normal, engine).with_budget(budget),
        );
        assert!(matches!(answer, Err(Error::Unknown(_))));
    }
}

#[test]
fn a_certificate_fails_if_any_line_is_dropped_or_its_claim_is_changed() {
    let proof = certificate(&solved(
        "nim+move:(a-k, b-2*k) if k <= b//3+end:a+b <= 1+pass",
        &[3, 6, 1],
        Ask::default(),
    ));
    let verifies = |text: &str| bouton_check::verify(text.as_bytes()).is_ok();
    assert!(proof.starts_with(r#"{"bouton_certificate":2,"#) && verifies(&proof));
    let lines = Vec::from_iter(proof.lines());
    for dropped in 0..lines.len() {
        assert!(!verifies(
            &[&lines[..dropped], &lines[dropped + 1..]]
                .concat()
                .join("\n")
        ));
    }
    for (old, new) in [
        (":2,", ":1,"),
        ("normal", "misere"),
        ("\"N\"", "\"P\""),
        ("a+b <= 1", "a+b <= 2"),
        ("\"nim\"", "\"wythoff\""),
        (",\"pass\"", ""),
        ("[3,6,1]", "[6,6,1]"),
    ] {
        assert!(
            proof.contains(old) && !verifies(&proof.replacen(old, new, 1)),
            "{old}"
        );
    }
    // Rays and steps need no new kind of proof.
    assert!(
        certificate(&solved("move:(a-k, b-2*k)+slow:2", &[3, 6], Ask::default()))
            .starts_with(r#"{"bouton_certificate":1,"#)
    );
}
