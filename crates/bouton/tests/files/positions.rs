//! Positions for batches.

use std::io::Read;

use bouton::format::PositionLines;
use bouton::{Budget, Checked, Error, Natural, Shortfall};

use crate::input;

/// The positions, and the warnings.
fn read(lines: PositionLines, input: impl Read, budget: &Budget) -> Checked<(String, String)> {
    let (mut found, mut warnings) = (Vec::new(), String::new());
    let show = |size: Option<Natural>| size.map_or("_".into(), |size| size.to_string());
    let warn = |remark| warnings += &format!("{remark}\n");
    lines.read_all(input, "batch", budget, warn, |sizes| {
        found.push(sizes.into_iter().map(show).collect::<Vec<_>>().join(" "));
        Ok(())
    })?;
    Ok((found.join("/"), warnings))
}

fn plain(input: impl Read) -> Checked<(String, String)> {
    read(PositionLines::default(), input, &Budget::default())
}

fn positions(input: impl Read) -> Checked<String> {
    Ok(plain(input)?.0)
}

#[test]
fn every_common_spelling_is_read() {
    for text in [
        "3 5\n4 7\n",
        "3,5\r4, 7",
        "\u{feff}a,b\r\n3,5\r\n\r\n4,7\r\n",
        "(3, 5),\n[4,7]",
        "\"(3, 5)\"\n{4, 7}",
        "3;5;;\n;;;\n4;7;;",
        "# note\n3\t5 # first\n  4   7 // second",
        "\"3\",\"5\"\n4.0,7.0",
        "3,0;5,0\n4e0;+7",
        "Table 1: Wythoff pairs\n\nPile 1;Pile 2\n3;5\n4;7",
        "My positions\n3 5\n4 7",
        "x,y\n3,5\n4,7",
        "B,A\n5,3\n7,4",
        ",a,b\n0,3,5\n1,4,7",
        ",0,1\n0,3,5\n1,4,7",
        "\ta\tb\n0\t3\t5\n1\t4\t7",
        "name,a,b,grundy\nfirst,3,5,0\nsecond,4,7,0",
        "w1,w2\n3,5\n4,7",
        "1) 3 5\n2) 4 7",
        "- (3, 5)\n- (4, 7)",
        "3. 5.\n4. 7.",
        "first = (3, 5)\nsecond = [4, 7];",
        "| a | b |\n|--:|--:|\n| 3 | 5 |\n| 4 | 7 |",
        "3e0 5^1\n2**2 0_7",
        "a,b\n3,5\na,b\n4,7",
        "{\"position\":[3,5]}\n{\"outcome\":\"P\",\"position\":[4,7]}",
    ] {
        assert_eq!(
            positions(text.as_bytes()).unwrap_or_else(|error| error.to_string()),
            "3 5/4 7",
            "{text:?}"
        );
    }
    assert_eq!(positions(&b"_ 5\n3,_"[..]).unwrap(), "_ 5/3 _");
    assert_eq!(positions(&b"a,b\n"[..]).unwrap(), "");
}

#[test]
fn doubtful_lines_are_refused() {
    for (text, words) in [
        ("3 x", "not a number"),
        ("x 5", "not a number"),
        ("3 5\nthree five", "not a number"),
        ("three five", "not a position"),
        ("3 -5", "negative"),
        ("3 2.5", "not a whole number"),
        ("3,,5", "missing"),
        ("a,b,c\n3,5,", "missing"),
        ("a,b\n3,5,7", "header"),
        ("1,234 5,678", "separators"),
        ("1,000", "separators"),
        ("1.000;5", "separators"),
        ("NaN,5\n4,7", "line 1"),
        ("a,b\nnone,none\n4,7", "line 2"),
        ("piles 2 5 7\n4 7", "line 1"),
        ("[[3, 5], [4, 7]]\n4 7", "line 1"),
        ("3,5\n,7", "missing"),
        ("1.23457E+11 5", "rounded"),
    ] {
        let message = positions(text.as_bytes()).unwrap_or_else(|error| error.to_string());
        assert!(message.contains(words), "{text:?} gave {message}");
    }
}

#[test]
fn input_may_arrive_in_any_pieces() {
    let text = "\u{feff}a,b\r\n3,5\r\n4,7\r\n";
    for bytes in [
        text.into(),
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    ] {
        for cut in 1..bytes.len() {
            assert_eq!(
                positions(bytes[..cut].chain(&bytes[cut..])).unwrap(),
                "3 5/4 7"
            );
        }
    }
}

#[test]
fn labels_are_not_piles_and_no_row_is_lost() {
    assert_eq!(
        positions(&input("numbered-list.txt")[..]).unwrap(),
        "2 5 7/4 4/1 2 4"
    );
    assert_eq!(
        positions(&input("assignment.txt")[..]).unwrap(),
        "2 5 7/1 4 6"
    );
    let fault = positions(&input("batch-first-row.csv")[..]).unwrap_err();
    assert!(fault.to_string().starts_with("batch, line 2: "), "{fault}");
}

#[test]
fn what_is_left_out_is_named() {
    for (text, words) in [
        ("Table 1\n3 5", "line 1: 'Table 1' is taken as a title"),
        ("a,b,d\n3,5,7", "the column 'd' is not used"),
        (",5\n,7", "blank column"),
        ("1. 3 5", "label"),
        ("2\n3 5\n4 7", "--cases and --piles 2"),
    ] {
        let (_, warnings) = plain(text.as_bytes()).unwrap();
        assert!(warnings.contains(words), "{text:?} gave {warnings}");
    }
    for text in ["a,b,grundy\n3,5,0", "1\n2\n3\n4\n5", "# note\n3 5"] {
        assert_eq!(plain(text.as_bytes()).unwrap().1, "", "{text:?}");
    }
}

#[test]
fn contests_count_their_cases() {
    let cases = |text: &[u8], piles: Option<usize>| {
        let lines = PositionLines::default().with_cases(true).with_piles(piles);
        read(lines, text, &Budget::default()).map_or_else(|fault| fault.to_string(), |read| read.0)
    };
    let file = input("contest-cases.txt");
    assert_eq!(cases(&file, None), "6 6/1 4 5/2 3 4 7");
    assert!(plain(&file[..]).unwrap().1.ends_with("add --cases\n"));
    assert_eq!(cases(b"2 1 5\n3 1\n2\n3", None), "5/1 2 3");
    assert_eq!(cases(b"2\n3 5\n4 7", Some(2)), "3 5/4 7");
    assert_eq!(cases(b"0", None), "");
    for (text, words) in [
        (&b"2\n2\n3 5"[..], "ends after 1"),
        (b"1\n2\n3", "ends after 0"),
        (
            b"1\n2\n3 5 7",
            "line 3: the input starts by claiming 1 case",
        ),
        (b"1\n1e9 5", "a million at most"),
        (b"", "empty"),
    ] {
        assert!(cases(text, None).contains(words), "{}", cases(text, None));
    }
}

#[test]
fn long_lines_keep_to_the_budget() {
    let budget = Budget::default().with_memory(1 << 20);
    let (piles, case) = (
        "1 ".repeat(100_000),
        format!("1 100000\n{}", "1\n".repeat(100_000)),
    );
    let lines = PositionLines::default;
    for result in [
        read(lines(), piles.as_bytes(), &budget),
        read(lines(), std::io::repeat(b'1'), &budget),
        read(lines().with_cases(true), case.as_bytes(), &budget),
    ] {
        let fault = result.unwrap_err();
        assert!(
            matches!(fault.error(), Error::Unknown(Shortfall::Memory { .. })),
            "{fault}"
        );
    }
}
