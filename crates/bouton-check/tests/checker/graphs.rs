use crate::{accepted, certificate, fails, rejected, spaced};

/// Each edge is a word: two digits for its ends, then its weight. The token is on vertex 0.
fn on(claim: &str, edges: &str, proof: &str) -> String {
    let edges: Vec<_> = edges
        .split_whitespace()
        .map(|edge| format!("[{},{},{}]", &edge[..1], &edge[1..2], &edge[2..]))
        .collect();
    let fields = format!(
        r#""game":["graph"],"start":"a","vertices":["a","b","c","d","e","f"],"edges":[{}]"#,
        edges.join(",")
    );
    certificate(claim, &fields, proof)
}

fn cube(claim: &str, dimension: usize, start: &str, proof: &str) -> String {
    certificate(
        claim,
        &format!(r#""game":["hypercube:{dimension}"],"weight":5,"start":"{start}""#),
        proof,
    )
}

#[test]
fn a_kernel_is_independent_and_balanced() {
    let huge = "7".repeat(50);
    let square = format!("013 123 23{huge} 30{huge}");
    accepted(&on("P", &square, "kernel goal: 0 2"));
    accepted(&on("P", "013 012 011", "kernel goal: 0"));
    accepted(&on(
        "N",
        &format!("{square} 024"),
        "move 4 0;kernel goal: 0 2",
    ));
    rejected(&on("P", &(square.clone() + "7"), "kernel goal: 0 2"), "XOR");
    rejected(&on("P", &square, "kernel goal: 0"), "XOR");
    rejected(&on("P", &square, "kernel goal: 1 3"), "hold the token");
    rejected(&on("P", &square, "kernel goal: 0 2 6"), "no such vertex");
    rejected(
        &on("P", &(square + " 021"), "kernel goal: 0 2"),
        "joins two members",
    );
    rejected(&on("P", "001", "kernel goal: 0"), "joins two members");
}

#[test]
fn a_misere_kernel_must_also_win_when_a_player_is_stuck() {
    // Only the far side has an odd degree on arrival.
    accepted(&on("P misere", "011 011 011 121 121", "kernel goal: 0 2"));
    rejected(
        &on("P misere", "011 011", "kernel goal: 0"),
        "by being stuck",
    );
    rejected(
        &on("P misere", "011 011 011 121 121 121", "kernel goal: 0 2"),
        "by being stuck",
    );
    rejected(
        &on("P misere", "011 011 012", "kernel goal: 0"),
        "by being stuck",
    );
    rejected(
        &on("P misere", "011 011 011 121 121", "kernel goal: 0"),
        "XOR",
    );
    rejected(&on("P misere", "011", "kernel 0 | 1 | 1: 0"), "XOR");
    rejected(&on("P misere", "", "kernel goal: 0"), "by being stuck");
}

#[test]
fn the_goal_is_reduced_by_its_leaves_and_to_its_component() {
    for (claim, edges, reduced) in [
        ("P", "015 127", "0 | 0 0 |: 0"),
        ("P", "015 127 139 342 451", "0 | 0 0 0 0 0 |: 0"),
        ("P", "014 014 123 235 459", "0 | 4 4 0 0 0 |: 0"),
        ("P", "01300 01300 221", "0 | 300 300 0 |: 0"),
        ("P misere", "011", "0 | 0 | 0: 0"),
        ("P misere", "015 127 231", "0 | 0 0 0 | 0: 0"),
        ("P misere", "012 012 021 131 451", "0 | 2 2 0 0 0 | 0 1: 0"),
    ] {
        accepted(&on(claim, edges, &format!("kernel {reduced}")));
    }
    for (claim, edges, other) in [
        ("P", "015", "0 | 0 |: 0"),
        ("P", "015 127", "1 | 0 0 |: 1"),
        ("P", "01300 01301", "0 | 300 300 |: 0"),
        ("P", "01255 01254", "0 | 255 255 |: 0"),
        ("P misere", "012", "0 | 0 | 0: 0"),
        ("P misere", "", "0 | | 0: 0"),
    ] {
        rejected(
            &on(claim, edges, &format!("kernel {other}")),
            "the goal is not proved",
        );
    }
}

#[test]
fn a_strategy_answers_every_move() {
    let proof = "kernel 0 | 0 0 |: 0;replies 0 | 1 1 |: 1 0, 0 0;replies goal: 1 0, 1 1, 0 0, 0 1";
    accepted(&on("P", "012 012", proof));
    accepted(&on("N", "012 012 005", "move 2 0;kernel 0 | 2 2 0 |: 0"));
    for (old, new, reason) in [
        (
            "kernel 0 | 0 0 |: 0;",
            "",
            "a reply leads to a position that is not proved",
        ),
        (", 0 1", "", "no reply"),
        (", 0 1", ", 0 1, 0 0", "more replies"),
        (", 0 1", ", 0 2", "illegal"),
        (", 0 1", ", 2 0", "illegal"),
        (", 0 1", ", 0", "an edge and a weight"),
        (", 0 1", ", none", "has not won"),
        ("0 | 1 1 |", "6 | 1 1 |", "does not fit"),
        ("0 | 1 1 |", "0 | 1 |", "does not fit"),
        ("0 | 1 1 |", "0 | 1 1", "parted by |"),
        ("replies goal", "answers goal", "must start with"),
    ] {
        rejected(&on("P", "012 012", &proof.replace(old, new)), reason);
    }
}

#[test]
fn a_loop_is_one_edge() {
    accepted(&on("P misere", "001", "replies goal: none"));
    accepted(&on(
        "P",
        "001 001",
        "kernel 0 | 0 0 |: 0;replies goal: 1 0, 0 0",
    ));
}

#[test]
fn having_no_move_wins_only_in_misere_play() {
    accepted(&on("N misere", "010 121", "move none"));
    rejected(
        &on("N misere", "", "move none;kernel goal: 0"),
        "must end here",
    );
    rejected(&on("N misere", "011", "move none"), "has not won");
    rejected(&on("N", "", "move none"), "has not won");
    rejected(&on("P misere", "", "replies goal:"), "has won");
    accepted(&on("P", "", "replies goal:"));
}

#[test]
fn hypercubes_are_built_from_their_name() {
    let doubled = |half: usize| (0..3).map(|bit| (half >> bit & 1) * (3 << (2 * bit))).sum();
    let kernel = format!(
        "kernel goal: {}",
        spaced(&(0..8).map(doubled).collect::<Vec<_>>(), " ")
    );
    let verified = accepted(&cube("P", 6, "000011", &kernel));
    assert_eq!(
        verified.position,
        "the token is on \"000011\" of the strings of 6 bits, joined by an edge of weight 5 where they differ in one bit"
    );
    rejected(&cube("P", 6, "000001", &kernel), "hold the token");
    // The edges are 0-1, 0-2, 1-3 and 2-3, in that order.
    accepted(&cube(
        "P",
        2,
        "00",
        "kernel 0 | 1 2 1 2 |: 0 3;kernel goal: 0 3",
    ));
    accepted(&cube("N", 3, "001", "move 3 0;kernel goal: 0 3 5"));
    rejected(&cube("P", 16, &"0".repeat(16), ""), "not proved");
    fails(&cube("P", 17, "0", ""), 3, "16 dimensions");
    let heavy = cube("P", 16, "0", "").replace(":5,", &format!(":{},", "9".repeat(1000)));
    fails(&heavy, 3, "too much memory");
}

#[test]
fn a_graph_is_told_in_words_or_refused() {
    let text = on("P", "015 127", "kernel goal: 0");
    let verified = accepted(&text.replace("\"b\"", "\"\\u001b[2J\\n\""));
    assert_eq!(
        verified.position,
        r#"the token is on "a" of the graph with these edges and weights: "a"-"\u{1b}[2J\n" 5, "\u{1b}[2J\n"-"c" 7"#
    );
    assert!(verified.rules.contains("lowers that edge's weight"));
    for (old, new, reason) in [
        ("\"b\"", "\"c\"", "same name"),
        ("[1,2,7]", "[1,6,7]", "not listed"),
        ("[1,2,7]", "[6,1,7]", "not listed"),
        ("\"start\":\"a\"", "\"start\":\"z\"", "not a vertex"),
        ("\"graph\"", "\"petersen\"", "a graph is"),
        ("\"graph\"", "\"hypercube:2\"", "a graph is"),
    ] {
        fails(&text.replace(old, new), 2, reason);
    }
}
