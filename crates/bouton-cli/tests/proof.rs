//! `solve --certificate` and `verify`.

mod common;

use std::fs;

use common::bouton;

#[test]
fn a_certificate_verifies_until_it_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let file = path.to_str().unwrap();
    for position in [
        "wythoff 3 6",
        "kayles 12 --misere",
        "cycle:4 --weights 2,5,3,2",
        "cookie-monster 20 31 _",
    ] {
        let arguments: Vec<_> = ["solve", "--json", "--certificate", file]
            .into_iter()
            .chain(position.split(' '))
            .collect();
        let (code, answer, _) = bouton(&arguments, "");
        let outcome = |line: &str| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["outcome"].clone()
        };
        let text = fs::read_to_string(file).unwrap();
        assert_eq!(
            (code, outcome(&answer)),
            (0, outcome(text.lines().next().unwrap()))
        );
        let (code, verdict, _) = bouton(&["verify", file, "--json"], "");
        assert_eq!((code, outcome(&verdict)), (0, outcome(&answer)));
        let (code, words, _) = bouton(&["verify", "-"], text.replace('\n', "\r\n"));
        assert!(code == 0 && words.starts_with("verified"));
        let (code, words, _) = bouton(&["verify", "-"], text.trim_end_matches("end\n"));
        assert!(code == 1 && words.contains("cut off"));
        assert_eq!(bouton(&["verify", "-", "--timeout", "0"], &text).0, 3);
    }
    assert_eq!(bouton(&["verify", "-"], "a,b\n1,2\n").0, 2);
    assert_eq!(bouton(&["verify", "no-such-file"], "").0, 2);
}

#[test]
fn a_refused_certificate_leaves_the_answer_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    for (position, code, reason) in [
        ("wythoff 165580140 267914295", 3, "Wythoff's theorem"),
        ("cycle:4 --all-starts", 2, "cannot be used"),
        ("nim --batch", 2, "cannot be used"),
    ] {
        let arguments: Vec<_> = ["solve", "--certificate", path.to_str().unwrap()]
            .into_iter()
            .chain(position.split(' '))
            .collect();
        let (exit_code, answer, notes) = bouton(&arguments, "");
        assert!(exit_code == code && notes.contains(reason), "{notes}");
        assert_eq!(answer.is_empty(), code == 2);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn the_examples_in_the_docs_are_what_the_program_writes() {
    let docs = include_str!("../../../docs/certificates.md").replace("\r\n", "\n");
    let examples: Vec<_> = docs
        .split("$ bouton solve ")
        .skip(1)
        .filter_map(|rest| rest.split_once(" --certificate -\n"))
        .filter(|(position, _)| !position.contains('\n'))
        .collect();
    assert!(examples.len() >= 3);
    for (position, rest) in examples {
        let quoted = position
            .strip_prefix('\'')
            .and_then(|text| text.split_once("' "));
        let (game, sizes) = quoted
            .or(position.split_once(' '))
            .unwrap_or((position, ""));
        let arguments: Vec<_> = ["solve", "--certificate", "-", game]
            .into_iter()
            .chain(sizes.split_whitespace())
            .collect();
        assert_eq!(bouton(&arguments, "").1, rest.split("```").next().unwrap());
    }
}
