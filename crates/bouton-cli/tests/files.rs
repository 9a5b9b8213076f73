//! Graph files and batches on the command line.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::bouton;
use serde_json::Value;

const DIAMOND: &str = "a b 2\na d 2\nb c 5\nb d 4\nc d 3\n";

fn field(output: &str, name: &str) -> Vec<String> {
    let value = |line| serde_json::from_str::<Value>(line).unwrap()[name].to_string();
    output.lines().map(value).collect()
}

fn values(flags: &[&str], file: &str) -> (String, String) {
    let (code, out, notes) = bouton(
        &[&["solve", "-", "--all-starts", "--grundy", "--json"], flags].concat(),
        file,
    );
    assert_eq!(code, 0, "{notes}");
    (field(&out, "grundy").concat(), notes)
}

#[test]
fn a_file_is_read_and_described() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nim+diamond");
    std::fs::write(&path, DIAMOND).unwrap();
    let (code, out, notes) = bouton(
        &[
            "solve",
            path.to_str().unwrap(),
            "--start",
            "b",
            "--grundy",
            "--json",
        ],
        "",
    );
    assert_eq!((code, field(&out, "grundy").concat()), (0, "4".into()));
    assert!(notes.contains("edge list, 4 vertices, 5 edges, weights from the third column"));
}

#[test]
fn flags_settle_what_a_file_leaves_open() {
    assert_eq!(
        values(&["--parallel", "keep"], &format!("a b 1\n{DIAMOND}")).0,
        "0210"
    );
    assert_eq!(
        values(&["--undirected"], "digraph { a -> b [weight=3] }").0,
        values(&[], "a b 3").0
    );
    assert_eq!(values(&["--format", "matrix"], "0 1\n1 0").0, "11");
    assert_eq!(values(&["--weight-key", "n"], "a a {'n': 7}").0, "7");
}

#[test]
fn given_weights_replace_unplayable_ones() {
    let (found, notes) = values(
        &["--weights", "2,2,5,4,3"],
        "a b 0.5\nb d -1\nd c\nc b x\nd a 1",
    );
    assert_eq!(found, "0440");
    assert!(
        notes.contains("'a'-'b', 'a'-'d', 'b'-'c', 'b'-'d', 'c'-'d'"),
        "{notes}"
    );
}

#[test]
fn each_graph_of_a_file_gets_an_answer() {
    let (code, out, notes) = bouton(&["solve", "-", "--json"], "A_\nA?\nBw\n");
    assert_eq!(
        (code, field(&out, "outcome").concat()),
        (0, r#""N""P""N""#.into())
    );
    assert!(notes.contains("3 graphs"));
}

#[test]
fn bad_input_is_explained() {
    for (arguments, input, words) in [
        (
            &["solve", "-"][..],
            "a b 2\nb c 2.5",
            "standard input, line 2",
        ),
        (
            &["solve", "-", "--start", "z"],
            DIAMOND,
            "'a', 'b', 'd', 'c'",
        ),
        (&["solve", "-", "--format", "excel"], DIAMOND, "graphml"),
        (&["solve", "missing.csv"], "", "cannot read missing.csv"),
        (&["solve", "."], "", "cannot read ."),
        (&["solve", "wytoff", "1", "2"], "", "did you mean wythoff?"),
        (
            &["solve", "nim", "--batch"],
            "a,b\n\n1,x",
            "standard input, line 3",
        ),
    ] {
        let (code, out, notes) = bouton(arguments, input);
        assert_eq!((code, out.as_str()), (2, ""), "{arguments:?}");
        assert!(notes.contains(words), "{notes}");
    }
}

#[test]
fn a_batch_takes_what_list_prints() {
    for (game, bound) in [("wythoff", "--max"), ("cycle:4", "--max-weight")] {
        let (_, listed, _) = bouton(&["list", game, bound, "3"], "");
        let (code, out, _) = bouton(&["solve", game, "--batch", "--json"], &listed);
        assert_eq!(code, 0);
        assert_eq!(
            field(&out, "outcome"),
            vec![r#""P""#; listed.lines().count() - 1]
        );
    }
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_bouton"))
        .args(["solve", "wythoff", "--batch", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, outcome) in [("(3, 5)\n", r#""P""#), ("3;6\r", r#""N""#)] {
        questions.write_all(position.as_bytes()).unwrap();
        assert_eq!(
            field(&answers.next().unwrap().unwrap(), "outcome"),
            [outcome]
        );
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_batch_may_count_its_cases() {
    let outcomes = |flags: &[&str], input: &str| {
        let (code, out, notes) = bouton(&[&["solve", "--batch", "--json"], flags].concat(), input);
        (
            code,
            field(&out, "outcome").concat().replace('"', ""),
            notes,
        )
    };
    let contest = "3\n2\n6 6\n3\n1 4 5\n4\n2 3 4 7\n";
    assert_eq!(
        outcomes(&["nim", "--cases"], contest),
        (0, "PPN".into(), String::new())
    );
    assert!(outcomes(&["nim"], contest).2.contains("--cases"));
    let pairs = "2\n3 5\n4 4\n";
    assert_eq!(outcomes(&["wythoff", "--cases"], pairs).1, "PN");
    assert_eq!(outcomes(&["nim", "--cases", "--piles", "2"], pairs).1, "NP");
    assert_eq!(
        outcomes(&["cycle:4", "--cases"], "2\n1 1 1 1\n2 5 3 4\n").1,
        "PN"
    );
    assert!(outcomes(&["wythoff"], pairs).2.contains("--cases"));
}

#[test]
fn guess_takes_one_column_of_a_table() {
    let (_, listed, _) = bouton(&["list", "wythoff", "--max", "60", "--sorted"], "");
    let (code, _, notes) = bouton(&["guess"], &listed);
    assert_eq!(code, 2);
    assert!(notes.contains("--column b"), "{notes}");
    let (code, out, _) = bouton(
        &["guess", "--column", "b", "--extend", "1", "--json"],
        &listed,
    );
    assert_eq!((code, field(&out, "next").concat()), (0, "[62]".into()));
}
