//! Rules over several piles, on the command line.

mod common;

use common::bouton;

const FIBONACCI: &str = "move:(a-k, 2*k) if k <= b";

#[test]
fn a_written_rule_is_said_back_beside_the_answer() {
    let (code, out, err) = bouton(&["solve", FIBONACCI, "13", "12"], "");
    assert!(code == 0 && out.contains("at (13, 12): P"), "{out}");
    assert!(err.contains("takes k from a and sets b to 2*k"), "{err}");
    assert_eq!(bouton(&["solve", "fibonacci-nim", "13", "12"], "").2, "");
}

#[test]
fn a_part_of_a_sum_needs_no_inner_quotes() {
    let part = format!("{FIBONACCI} 12 11");
    let (_, out, err) = bouton(&["sum", &part, "nim + end:a == 0 6", "--grundy"], "");
    assert!(out.contains("Grundy value: 0"), "{out}{err}");
}

#[test]
fn a_circle_and_an_amount_with_no_bound_are_bad_input() {
    for (rule, cause) in [
        ("move:(b, a)", "circle"),
        ("move:(a+k, b)", "k has no bound"),
    ] {
        for question in [
            &["solve", rule, "1", "2"][..],
            &["list", rule, "--max", "3"],
        ] {
            let (code, _, err) = bouton(question, "");
            assert!(code == 2 && err.contains(cause), "{err}");
        }
    }
}

#[test]
fn the_number_of_piles_leaves_out_the_pass() {
    let (_, out, _) = bouton(&["list", "nim+pass", "--piles", "1", "--max", "2"], "");
    assert_eq!(out, "a,b\n0,0\n0,1\n");
    let solve = |piles| bouton(&["solve", "nim+pass", "3", "5", "1", "--piles", piles], "").0;
    assert_eq!([solve("2"), solve("3")], [0, 2]);
}

#[test]
fn a_player_may_pass_once() {
    let (_, out, _) = bouton(
        &["play", "wythoff+pass", "4", "9", "1"],
        "pass\npass\nquit\n",
    );
    assert!(out.contains("You: pass, leaving (4, 9, 0)"), "{out}");
    assert!(out.contains("the pass has been used"), "{out}");
}
