//! The limits hold only if every kind of line is charged for what it takes.

use std::cell::Cell;

use bouton_check::verify_while;

use crate::{certificate, sized, spaced};

/// The steps in units of 2^20, and the kibibytes held at the last of them.
fn charges(text: &str) -> [u64; 2] {
    let charged = Cell::new([0; 2]);
    let note = |held: u64| charged.replace([charged.get()[0] + 1, held >> 10])[0] < 1000;
    verify_while(text.as_bytes(), note).unwrap_or_else(|failure| panic!("{failure}"));
    charged.get()
}

#[track_caller]
fn costs_about(text: &str, expected: [u64; 2]) {
    let charged = charges(text);
    let is_near = |place: usize| charged[place].abs_diff(expected[place]) <= expected[place] / 10;
    assert!(is_near(0) && is_near(1), "{charged:?}");
}

/// Ten piles of 1, in a game that takes from one at a time.
fn parity_proof() -> String {
    (0..512usize).fold("along 9".into(), |proof, row| {
        let piles: Vec<usize> = (0..9).rev().map(|pile| row >> pile & 1).collect();
        format!("{proof};{}: {}", spaced(&piles, " "), row.count_ones() % 2)
    })
}

fn values(game: &str, heaps: usize, value: fn(usize) -> usize) -> String {
    let table: String = (0..heaps)
        .map(|heap| format!(";{heap} {}", value(heap)))
        .collect();
    sized("P", game, "0", &format!("values{table}"))
}

#[test]
fn rows_are_charged_for_their_directions_lines_and_cells() {
    let piles = ["1"; 10].join(",");
    costs_about(&sized("P", "odd", &piles, &parity_proof()), [117, 81_148]);
    let steps: Vec<String> = (0..10)
        .map(|pile| {
            (0..10)
                .map(|other| usize::from(other == pile))
                .collect::<Vec<_>>()
        })
        .map(|step| format!("step:{}", spaced(&step, ",")))
        .collect();
    let steps = vec![steps.join(" + "); 20].join(" + ");
    costs_about(&sized("P", &steps, &piles, &parity_proof()), [22, 170]);
}

#[test]
fn values_are_charged_for_their_moves() {
    costs_about(
        &values("octal:4.0", 8000, |heap| {
            usize::from(heap > 0 && heap % 2 == 0)
        }),
        [17, 125],
    );
    costs_about(&values("split:a > n", 4000, |_| 0), [12, 61]);
    // A condition without the heap is tried once for each amount.
    costs_about(&values("take:k == 1", 20_000, |heap| heap % 2), [3, 236]);
}

#[test]
fn positions_are_charged_for_their_length() {
    let heaps = format!(";{}:", ["1"; 10].join(" "));
    let strategy = format!("strategy;:{}", heaps.repeat(30_000));
    costs_about(&sized("P", "subtract:2", "0", &strategy), [19, 8877]);
    let cube = r#""game":["hypercube:4"],"weight":5,"start":"0000""#;
    let kernels = ["kernel goal: 0 3 12 15"; 10_000].join(";");
    costs_about(&certificate("P", cube, &kernels), [22, 1137]);
}
