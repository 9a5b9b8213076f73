use std::ops::RangeInclusive;

use bouton_check::verify;

use crate::{accepted, fails, rejected, sized};

type Allows = fn(usize, usize, usize) -> bool;

/// Each game, with whether a heap of n may become a <= b, where a + b <= n and b < n.
const GAMES: [(&str, Allows); 9] = [
    ("subtract:2,5 + subtract:2", |n, a, b| {
        a == 0 && [2, 5].contains(&(n - b))
    }),
    ("kayles", |n, a, b| [1, 2].contains(&(n - a - b))),
    ("dawson", |n, a, b| {
        matches!((n - a - b, a, b), (1, 0, 0) | (2, 0, _) | (3, _, _))
    }),
    ("octal:4.02 + subtract:3", |n, a, b| {
        a + b == n || a == 0 && (b > 0 && n - b == 2 || n - b == 3)
    }),
    ("grundy", |n, a, b| a + b == n && a != b),
    ("take:2*k <= n", |n, a, b| a == 0 && 2 * (n - b) <= n),
    ("take:isqrt(k)**2 == k + octal:0.4", |n, a, b| {
        a == 0 && [1, 4, 9].contains(&(n - b)) || a > 0 && n - a - b == 1
    }),
    ("split:2*a < b + take:k == n", |n, a, b| {
        a + b == n && 2 * a < b || b == 0
    }),
    ("moves:1,0,0;3,0,1;4,2,2;5,1,3", |n, a, b| {
        [(1, 0, 0), (3, 0, 1), (4, 2, 2), (5, 1, 3)].contains(&(n, a, b))
    }),
];

fn values(allows: Allows, heaps: usize) -> Vec<usize> {
    let mut values = Vec::new();
    for n in 0..heaps {
        let has = |value: &usize| {
            (0..n).any(|b| {
                (0..=b.min(n - b)).any(|a| allows(n, a, b) && values[a] ^ values[b] == *value)
            })
        };
        values.push((0..n + 1).find(|value| !has(value)).unwrap());
    }
    values
}

fn table(values: &[usize]) -> String {
    values
        .iter()
        .enumerate()
        .fold("values".into(), |table, (heap, value)| {
            format!("{table};{heap} {value}")
        })
}

#[test]
fn just_the_true_values_and_the_legal_moves_are_accepted() {
    for (game, allows) in GAMES {
        let truth = values(allows, 12);
        let holds = |claim, heaps: String, proof: &str| {
            verify(sized(claim, game, &heaps, proof).as_bytes()).is_ok()
        };
        for n in 0..12 {
            let mut wrong = truth.clone();
            wrong[n] ^= 1;
            assert!(!holds("P", "0".into(), &table(&wrong)), "{game} {n}");
            for (a, b) in (0..8).flat_map(|a| (0..8).map(move |b| (a, b))) {
                assert_eq!(
                    holds("P", format!("{n},{a},{b}"), &table(&truth)),
                    truth[n] == truth[a] ^ truth[b]
                );
                // Beside copies of its parts, any move leaves a P-position.
                let is_legal = a <= b && b < n && a + b <= n && allows(n, a, b);
                assert_eq!(
                    holds(
                        "N",
                        format!("{a},{n},{b}"),
                        &format!("move {n} {a} {b};{}", table(&truth))
                    ),
                    is_legal,
                    "{game} {n} {a} {b}"
                );
            }
        }
    }
}

#[test]
fn a_period_needs_enough_values() {
    let twins = format!("{},{}", "12".to_owned() + &"0".repeat(30), 84);
    for (game, heaps, needed, period) in [
        (1, &twins[..], 2 * (71 + 12) + 2, "71 12"),
        (0, "7000000000000000000000,1", 1 + 7 + 5, "1 7"),
    ] {
        let (game, allows) = GAMES[game];
        let truth = values(allows, needed + 9);
        let proof = |count, period| {
            sized(
                "P",
                game,
                heaps,
                &format!("{};period {period}", table(&truth[..count])),
            )
        };
        accepted(&proof(needed, period));
        rejected(&proof(needed - 1, period), "too few values");
        rejected(&proof(needed + 9, "1 5"), "do not have this period");
        rejected(&proof(needed, "1 0"), "both positive");
        rejected(&proof(needed, "0 7"), "both positive");
        rejected(
            &proof(needed, period).replace("end", "0 0\nend"),
            "must end here",
        );
        rejected(&sized("P", game, heaps, &table(&truth)), "stop short");
    }
    let kayles = values(GAMES[1].1, 200);
    let proof = format!("{};period 71 12", table(&kayles[..168]));
    (60..200).for_each(|heap| {
        _ = accepted(&sized(
            "P",
            "kayles",
            &format!(
                "{heap},{}",
                kayles
                    .iter()
                    .position(|&value| value == kayles[heap])
                    .unwrap()
            ),
            &proof,
        ))
    });
    for game in [
        "subtract:1 + take:k == 99",
        "subtract:1 + split:n == 99",
        "subtract:1 + moves:99,0,0",
    ] {
        rejected(
            &sized(
                "P",
                game,
                "1000",
                &format!("{};period 1 2", table(&[0, 1].repeat(9))),
            ),
            "may have a period",
        );
    }
}

#[test]
fn a_move_from_a_huge_heap_needs_octal_rules() {
    let huge = "1".repeat(30);
    rejected(
        &sized("N", "kayles", &huge, &format!("move {huge} 0 0;values")),
        "illegal",
    );
    fails(
        &sized("N", "take:true", &huge, &format!("move {huge} 0 0;values")),
        3,
        "too large",
    );
    fails(
        &sized("P", "take:k << 2**20", "0", "values;0 0;1 1"),
        3,
        "2^20 bits",
    );
    for game in ["take:k > n", "take:false", "split:false", "octal:4.0"] {
        fails(
            &sized("N misere", game, "9000000000000000000", "move none"),
            3,
            "too many steps",
        );
    }
}

#[test]
fn a_huge_heap_has_no_move_only_if_the_digits_say_so() {
    let huge = "1".repeat(30);
    accepted(&sized("N misere", "octal:0.111", &huge, "move none"));
    for game in [
        "octal:0.12",
        "octal:0.04",
        "octal:0.1 + grundy",
        "subtract:5..",
    ] {
        rejected(&sized("N misere", game, &huge, "move none"), "has a move");
    }
}

#[test]
fn an_interval_proves_just_the_true_outcomes() {
    fn is_p(heaps: [usize; 2], amounts: &RangeInclusive<usize>, misere: bool) -> bool {
        let [a, b] = heaps;
        let options = [(a, b), (b, a)].into_iter().flat_map(|(heap, other)| {
            (amounts.clone().filter(move |&k| k <= heap)).map(move |k| [heap - k, other])
        });
        let mut options = options.peekable();
        (options.peek().is_some() || !misere) && options.all(|left| !is_p(left, amounts, misere))
    }
    for (game, amounts) in [
        ("subtract:2..5", 2..=5),
        ("subtract:3..3", 3..=3),
        ("subtract:3..", 3..=20),
    ] {
        for (a, b) in (0..12).flat_map(|a| (0..9).map(move |b| (a, b))) {
            for (claim, misere) in [("P", false), ("P misere", true)] {
                let text = sized(claim, game, &format!("{a},{b}"), "interval");
                assert_eq!(
                    verify(text.as_bytes()).is_ok(),
                    is_p([a, b], &amounts, misere),
                    "{text}"
                );
            }
        }
    }
    accepted(&sized("N", "subtract:2..5", "9", "move 9 0 7;interval"));
    for illegal in ["move 9 0 8", "move 9 0 0", "move 9 1 1"] {
        rejected(
            &sized("N", "subtract:2..5", "9", &format!("{illegal};interval")),
            "illegal",
        );
    }
    rejected(
        &sized("P", "subtract:1,2", "3", "interval"),
        "not an interval",
    );
    for game in ["subtract:0..2", "subtract:3..2", "subtract:1..2 + kayles"] {
        fails(&sized("P", game, "0", "interval"), 2, "knows no game");
    }
}

#[test]
fn misere_values_do_not_add_up() {
    let proof = table(&[1, 1, 0, 0, 1]);
    accepted(&sized("P misere", "subtract:2", "0,3", &proof));
    accepted(&sized("P misere", "octal:0.03", "2", &proof));
    rejected(&sized("P misere", "subtract:2", "4", &proof), "XOR");
    for (game, heaps) in [
        ("subtract:2", "1,1"),
        ("subtract:2", "0"),
        ("octal:0.04", "1"),
        ("grundy", "1"),
        ("moves:2,1,1", "1"),
    ] {
        rejected(&sized("P misere", game, heaps, &proof), "only for one heap");
    }
    accepted(&sized("P misere", "moves:1,0,0", "1", &table(&[1, 0])));
}

#[test]
fn a_strategy_answers_every_move() {
    let proof = "strategy;1: none;2 2: 2 0 1, 2 0 0";
    accepted(&sized("P misere", "subtract:1,2", "2,0,2", proof));
    accepted(&sized(
        "N misere",
        "subtract:1,2",
        "2,4",
        &format!("move 4 0 2;{proof}"),
    ));
    accepted(&sized(
        "P misere",
        "kayles",
        "4",
        "strategy;1: none;1 1 1: 1 0 0;4: 2 0 1, 3 0 1, 1 0 0, 2 0 0",
    ));
    accepted(&sized(
        "P misere",
        "subtract:1",
        "2,1",
        "strategy;1: none;1 2: 2 0 1, 1 0 0",
    ));
    accepted(&sized("P", "subtract:1", "2", "strategy;:;2: 1 0 0"));
    for (old, new, reason) in [
        ("1: none;", "", "not proved"),
        (";2 2: 2 0 1, 2 0 0", "", "the goal is not proved"),
        (", 2 0 0", "", "no reply"),
        ("1: none", "1:", "no reply"),
        ("2 0 0", "2 0 0, none", "more replies"),
        ("2 0 1", "none", "has a move"),
        ("2 0 1", "3 0 1", "no such heap"),
        ("2 0 1", "2 1", "two parts"),
        ("2 0 1", "2 1 1", "illegal"),
        ("1: none", ":", "with no move is won"),
        ("strategy", "plan", "\"values\" or \"strategy\""),
    ] {
        rejected(
            &sized("P misere", "subtract:1,2", "2,2", &proof.replace(old, new)),
            reason,
        );
    }
}

#[test]
fn having_no_move_wins_only_in_misere_play() {
    accepted(&sized("N misere", "grundy", "1,2", "move none"));
    rejected(
        &sized("N misere", "grundy", "1,3", "move none"),
        "has a move",
    );
    rejected(
        &sized("N misere", "grundy", "1,2", "move none;values"),
        "must end here",
    );
    rejected(
        &sized("N", "grundy", "1,2", "move none"),
        "only a misère game",
    );
}

#[test]
fn rules_are_told_in_words_or_refused() {
    let rules = |game| accepted(&sized("P", game, "0", "values")).rules;
    assert_eq!(
        rules("dawson"),
        "a move changes one heap: it takes one of 1, 2, 3 and leaves nothing; or takes one of 2, 3 and leaves one heap; or takes one of 3 and leaves two heaps"
    );
    assert_eq!(
        rules("take:k < 3 + grundy + moves:5,1,2"),
        "a move changes one heap: it takes k of its n, 1 <= k <= n, where k < 3; or splits its n into a and b, 1 <= a <= b, where a != b; or is one of those that the claim lists: 5 to 1 and 2"
    );
    assert_eq!(rules("octal:0.0"), "there is no move");
    for game in [
        "subtract:0",
        "subtract",
        "octal:2.7",
        "octal:0.8",
        "octal:77",
        "take:a",
        "kayles + nim",
        "moves:2,0,2",
        "moves:3,2,2",
        "moves:3,1,0",
        "moves:3,1",
    ] {
        fails(&sized("P", game, "0", "values"), 2, "knows no game");
    }
}
