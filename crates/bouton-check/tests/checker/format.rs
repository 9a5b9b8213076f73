use std::io::{self, BufReader, Read};

use bouton_check::{Failure, verify, verify_while};

use crate::{accepted, fails, rejected, sized};

pub fn nim() -> String {
    sized("N", "nim", "1,2", "move 1 1;along 1;0: 0;1: 1")
}

#[test]
fn the_claim_is_told_in_words_and_in_json() {
    let verified = accepted(&nim());
    let rules = "a move takes the same positive amount from any k piles, for k in {1}";
    let expected = format!(
        "verified: N, the player to move wins\ngame:     nim\nrules:    {rules}\nplay:     normal: a player with no move loses\nposition: piles of 1, 2"
    );
    assert_eq!(verified.to_string(), expected);
    assert!(
        verified.to_json().contains(r#""outcome":"N""#)
            && verified.to_json().contains(r#""play":"normal""#)
    );
    let misere = accepted(&sized("P misere", "nim", "1", "along 0;: 1")).to_string();
    assert!(
        misere.starts_with("verified: P, the player to move loses")
            && misere.contains("no move wins")
    );
}

#[test]
fn long_lists_say_that_they_are_cut() {
    let verified = accepted(&sized(
        "P",
        &["kayles"; 21].join(" + "),
        &["0"; 203].join(","),
        "values",
    ));
    assert!(verified.game.ends_with("kayles+... (21 terms)"));
    assert!(verified.position.ends_with("0, 0 and 3 more"));
    assert!(
        accepted(&sized("P", &["kayles"; 20].join(" + "), "0", "values"))
            .game
            .ends_with("+kayles")
    );
}

#[test]
fn line_ends_marks_and_blank_lines_do_not_matter() {
    let saved = format!("\u{feff}{}", nim().replace('\n', " \r\n\r\n"));
    assert_eq!(accepted(&saved), accepted(nim().trim_end()));
}

#[test]
fn a_file_cut_anywhere_is_noticed() {
    let whole = nim();
    (0..whole.len() - 1).for_each(|length| assert!(verify(&whole.as_bytes()[..length]).is_err()));
    rejected(
        whole.trim_end_matches("end\n"),
        "rejected: line 5: the file is cut off",
    );
    rejected(&format!("{whole}end"), "line 7: there is more after");
}

#[test]
fn a_first_line_that_is_no_claim_is_unreadable() {
    fails("", 2, "not a readable certificate: the file is empty");
    for (old, new, reason) in [
        ("{", "", "must be a claim in JSON"),
        (":1,", ":3,\"new\":0,", "it has version 3"),
        ("\"N\"", "\"N\",\"outcome\":\"P\"", "duplicate field"),
        ("\"N\"", "\"N\",\"name\":\"wythoff\"", "unknown field"),
        ("\"N\"", "\"N\",\"\\u001b\":0", "`\\u{1b}`"),
        ("\"N\"", "\"N\",\"weight\":1", "either a position"),
        ("[1,2]", "[1,-2]", "whole numbers"),
        ("[1,2]", "[1,2.0]", "whole numbers"),
        ("nim", "chess", "knows no game with \"chess\""),
    ] {
        fails(&nim().replace(old, new), 2, reason);
    }
    assert!(matches!(
        verify(&b"\xff\n"[..]),
        Err(Failure::Unreadable(_))
    ));
}

#[test]
fn damaged_lines_are_rejected() {
    rejected(&nim().replace("0: 0", "0: +0"), "line 4: a number");
    rejected(
        &nim().replace("0: 0", "0: 99999999999999999999"),
        "a number",
    );
    rejected(&nim().replace("0: 0", "0 0"), "colon");
    rejected(
        &nim().replace("along", "alone"),
        "must start with \"along\"",
    );
    let zeros = |count| nim().replace("0: 0", &format!("0: {}", "0".repeat(count)));
    accepted(&zeros(1_000_000));
    assert!(verify(zeros(1_000_001).as_bytes()).is_err());
}

#[test]
fn giving_up_is_not_verifying() {
    assert!(matches!(
        verify_while(nim().as_bytes(), |_| false),
        Err(Failure::GaveUp(_))
    ));
    let endless = BufReader::with_capacity(1 << 20, io::repeat(b' ').take(1 << 28));
    assert_eq!(
        verify(endless).unwrap_err().to_string(),
        "not verified, the checker gave up: a line has 256 MiB or more"
    );
}
