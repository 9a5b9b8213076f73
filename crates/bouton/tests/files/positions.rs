//! Positions for batches.

use std::io::Read;

use bouton::Result;
use bouton::format::{PositionLines, each_line};

fn positions(input: impl Read) -> Result<String> {
    let (mut lines, mut found) = (PositionLines::default(), Vec::new());
    each_line(input, |_, line| {
        found.extend(lines.read(line)?.map(|sizes| sizes.join(" ")));
        Ok(())
    })?;
    lines.finish().map(|()| found.join("/"))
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
