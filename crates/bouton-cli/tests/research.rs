//! The research commands, as a user calls them.

mod common;

use common::bouton;
use serde_json::{Value, json};

fn answer(arguments: &[&str], input: &str) -> (i32, Value) {
    let (code, out, err) = bouton(&[arguments, &["--json"]].concat(), input);
    (code, serde_json::from_str(&out).expect(&err))
}

#[test]
fn check_exits_1_with_the_counterexample() {
    let run = |game| {
        answer(
            &[
                "check",
                game,
                "--piles",
                "3",
                "--max",
                "9",
                "P => a^b^c == 0",
            ],
            "",
        )
    };
    let (code, found) = run("cookie-monster");
    assert_eq!(
        (code, &found["holds"], &found["counterexample"]),
        (1, &json!(false), &json!([0, 1, 2]))
    );
    let (code, found) = run("odd");
    assert_eq!(
        (code, &found["holds"], &found["checked"]),
        (0, &json!(true), &json!(1000))
    );
    assert_eq!(
        bouton(&["check", "wythoff", "--max", "9", "c > 0"], "").0,
        2
    );
    assert_eq!(
        bouton(&["check", "cycle:3", "--max-weight", "3", "!P"], "").0,
        0
    );
}

#[test]
fn guess_reads_what_count_prints() {
    let guess = |game| {
        let (_, counts, _) = bouton(
            &[
                "count",
                game,
                "--piles",
                "3",
                "--max-sum",
                "31",
                "--by",
                "sum",
            ],
            "",
        );
        answer(&["guess", "--extend", "3"], &counts)
    };
    let (code, found) = guess("nim");
    assert_eq!((code, &found["next"]), (0, &json!([3, 0, 9])));
    let (code, found) = guess("cookie-monster");
    assert_eq!((code, &found["found"]), (1, &json!(false)));
    let (_, found) = answer(
        &["guess", "2,", "1", "0", "-1", "-2", "-3", "--extend", "1"],
        "",
    );
    assert_eq!(found["next"], json!([-4]));
}

#[test]
fn compare_gives_the_jaccard_index() {
    let (code, found) = answer(&["compare", "nim", "wythoff", "--max", "2"], "");
    assert_eq!(
        (code, &found["jaccard"], &found["first_difference"]),
        (0, &json!(0.2), &json!([1, 1]))
    );
}

#[test]
fn plot_takes_its_format_from_the_name_and_leaves_no_file_on_failure() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |game, name| {
        let path = folder.path().join(name);
        let (code, _, _) = bouton(
            &["plot", game, "--max", "9", "-o", path.to_str().unwrap()],
            "",
        );
        (
            code,
            std::fs::read(path).ok().map(|bytes| bytes[..4].to_vec()),
        )
    };
    assert_eq!(plot("wythoff", "a.PNG"), (0, Some(b"\x89PNG".into())));
    assert_eq!(plot("kayles", "b.svg"), (0, Some(b"<svg".into())));
    assert_eq!(plot("wythoff", "c.pdf"), (2, None));
    assert_eq!(plot("nim", "d.png"), (2, None));
}
