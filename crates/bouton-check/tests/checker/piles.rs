use std::collections::BTreeSet;

use bouton_check::verify;

use crate::{accepted, fails, rejected, sized, spaced};

type Point = Vec<usize>;

fn points(bounds: &[usize]) -> Vec<Point> {
    let widen = |points: Vec<Point>, &bound: &usize| {
        points
            .iter()
            .flat_map(|point| (0..=bound).map(move |size| [point, &[size][..]].concat()))
            .collect()
    };
    bounds.iter().fold(vec![Vec::new()], widen)
}

/// Each vector is a word of digits, and a ray unless it ends in `!`.
fn options(vectors: &str, from: &[usize]) -> Vec<Point> {
    let multiples = |vector: &str| {
        let less = |times: usize| {
            from.iter()
                .zip(vector.bytes())
                .map(|(pile, digit)| pile.checked_sub(times * usize::from(digit - b'0')))
                .collect()
        };
        (1..=if vector.ends_with('!') { 1 } else { usize::MAX })
            .map_while(less)
            .collect::<Vec<Point>>()
    };
    vectors.split(' ').flat_map(multiples).collect()
}

fn p_positions(vectors: &str, bounds: &[usize], misere: bool) -> BTreeSet<Point> {
    let mut found = BTreeSet::new();
    for point in points(bounds) {
        let options = options(vectors, &point);
        if !(misere && options.is_empty() || options.iter().any(|option| found.contains(option))) {
            found.insert(point);
        }
    }
    found
}

fn rows(listed: &BTreeSet<Point>, goal: &[usize], axis: usize) -> String {
    let mut proof = format!("along {axis}");
    for row in points(&[&goal[..axis], &goal[axis + 1..]].concat()) {
        let cells: Point = (0..=goal[axis])
            .filter(|&cell| listed.contains(&[&row[..axis], &[cell], &row[axis..]].concat()))
            .collect();
        proof += &format!(";{}: {}", spaced(&row, " "), spaced(&cells, " "));
    }
    proof
}

#[test]
fn just_the_true_lists_and_the_legal_moves_are_accepted() {
    for (game, vectors, bounds) in [
        ("nim", "100 010 001", &[2, 3, 3][..]),
        ("wythoff", "10 01 11", &[5, 7]),
        ("maharaja", "10 01 11 12! 21!", &[6, 6]),
        ("cookie-monster", "100 010 001 110 101 011 111", &[2, 2, 4]),
        ("one-or-all", "100 010 001 111", &[2, 3, 3]),
        ("one-or-two", "100 010 001 110 101 011", &[2, 2, 4]),
        ("odd", "100 010 001 111", &[2, 2, 3]),
        ("consecutive", "100 010 001 110 011 111", &[3, 2, 3]),
        ("consecutive", "1000 0010 0001 0011", &[2, 0, 2, 2]),
        ("sizes:2 + step:0,0,2", "110 101 011 002!", &[2, 2, 5]),
        ("ray:2,0 + ray:0,3 + ray:2,1 + ray:9,9", "20 03 21", &[7, 8]),
        ("ray:0,3 + ray:1,1 + step:1,2", "03 11 12!", &[2, 9]),
        ("step:1,2 + step:3,0", "12! 30!", &[6, 6]),
    ] {
        for (misere, play) in [(false, "normal"), (true, "misere")] {
            let truth = p_positions(vectors, bounds, misere);
            let holds = |outcome, at: &[usize], proof: &str| {
                verify(
                    sized(&format!("{outcome} {play}"), game, &spaced(at, ","), proof).as_bytes(),
                )
                .is_ok()
            };
            let last = truth
                .iter()
                .max_by_key(|point| point.iter().sum::<usize>())
                .unwrap();
            let last_rows = rows(&truth, last, 0);
            let after_last: Point = last
                .iter()
                .zip(bounds)
                .map(|(size, &bound)| size + bound.min(2))
                .collect();
            for point in points(&after_last) {
                let is_legal = options(vectors, &point).contains(last);
                assert_eq!(
                    holds(
                        "N",
                        &point,
                        &format!("move {};{last_rows}", spaced(last, " "))
                    ),
                    is_legal,
                    "{game} {point:?}"
                );
            }
            for point in points(bounds) {
                assert_eq!(
                    holds("N", &point, "move none"),
                    misere && options(vectors, &point).is_empty()
                );
                let wrong = &truth ^ &BTreeSet::from([point.clone()]);
                let is_below = point.iter().zip(last).all(|(size, bound)| size <= bound);
                for axis in 0..bounds.len() {
                    assert_eq!(
                        holds("P", &point, &rows(&truth, &point, axis)),
                        truth.contains(&point),
                        "{game} {play} {point:?}"
                    );
                    assert_eq!(
                        holds("P", last, &rows(&wrong, last, axis)),
                        !is_below,
                        "{game} {play} {point:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn rows_of_many_words_are_checked() {
    let truth = p_positions("10 01 11 12 21", &[60, 135], false);
    let goal = truth.iter().max_by_key(|point| point[1]).unwrap();
    accepted(&sized(
        "P",
        "wythoff + ray:1,2 + ray:2,1",
        &spaced(goal, ","),
        &rows(&truth, goal, 1),
    ));
}

/// The caller is asked once in a million steps, and covered stretches must be jumped over.
#[test]
fn wythoffs_game_takes_steps_in_proportion_to_its_proof() {
    let (mut partners, mut gap) = (vec![None; 60_000], 0);
    let mut proof = String::from("along 1");
    for size in 0..=17_712 {
        if partners[size].is_none() {
            (partners[size], partners[size + gap]) = (Some(size + gap), Some(size));
            gap += 1;
        }
        proof += &format!(";{size}: {}", partners[size].unwrap());
    }
    let text = sized(
        "P",
        "wythoff",
        &format!("17712,{}", partners[17_712].unwrap()),
        &proof,
    );
    let questions = std::cell::Cell::new(0);
    bouton_check::verify_while(text.as_bytes(), |_| {
        questions.replace(questions.get() + 1) < 20
    })
    .unwrap();
}

#[test]
fn a_move_may_be_of_any_size() {
    let huge = "1".repeat(40);
    accepted(&sized(
        "N",
        "nim",
        &format!("{huge},1"),
        "move 1 1;along 0;0: 0;1: 1",
    ));
    rejected(
        &sized("N", "nim", &format!("{huge},1"), "move 0 0;along 0;0: 0"),
        "illegal",
    );
}

#[test]
fn the_rows_must_be_those_of_the_box() {
    for (claim, proof, reason) in [
        ("P", "along 2;0: 0;1: 1", "no such pile"),
        ("P", "along 1;0: 0", "rows are missing"),
        ("P", "along 1;1: 1", "not the next row"),
        ("P", "along 1;0: 0;1: 1;2: 2", "must end here"),
        ("P", "along 1;0: 0 5;1: 1", "not P"),
        ("N", "move 0;along 0;: 0", "illegal"),
        ("N", "move 1 1;along 1;0: 0;1: 1", "illegal"),
    ] {
        rejected(&sized(claim, "nim", "1,1", proof), reason);
    }
    rejected(
        &sized("N misere", "nim", "0", "move none;along 0"),
        "must end here",
    );
}

#[test]
fn rules_must_fit_the_piles() {
    for game in [
        "wythoff",
        "maharaja",
        "ray:1,1",
        "step:0,0,0",
        "ray:1,x,1",
        "nim:1",
        "nim + kayles",
    ] {
        fails(&sized("P", game, "0,0,0", "along 0;0 0: 0"), 2, "");
    }
    fails(
        &sized("P", "nim", "0", "along 0;: 0").replace("\"nim\"", ""),
        2,
        "needs a term",
    );
    let rules = accepted(&sized(
        "P",
        "consecutive + ray:1,2 + step:3,0",
        "0,0",
        "along 0;0: 0",
    ))
    .rules;
    assert_eq!(
        rules,
        "a move takes the same positive amount from any run of neighbouring piles; or subtracts a positive multiple of one of (1, 2); or subtracts one of (3, 0)"
    );
}

#[test]
fn a_short_proof_of_a_huge_box_ends_soon() {
    fails(&sized("P", "nim", &["1"; 25].join(","), ""), 3, "24 piles");
    rejected(
        &sized("P", "nim", "2000000000,2000000000", "along 0;0: 0"),
        "rows are missing",
    );
    let steps = ["step:2000000000"; 50].join(" + ");
    fails(
        &sized("P misere", &steps, "2000000000", "along 0;: 2000000000"),
        3,
        "too many steps",
    );
}
