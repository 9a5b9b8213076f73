use std::io::Write;
use std::process::{Command, Stdio};

use crate::format::nim;

/// The exit code, and all that was printed.
fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton-check"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may rightly exit without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn only_a_verified_certificate_exits_with_0() {
    let path = format!("{}/nim.proof", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, nim()).unwrap();
    for (arguments, input, code, words) in [
        (&[path.as_str()][..], String::new(), 0, "verified: N"),
        (&["-"], nim(), 0, "verified: N"),
        (&["-"], nim().replace("move 1 1", "move 0 0"), 1, "rejected"),
        (&["no-such-file"], nim(), 2, "cannot open"),
        (&["--help"], nim(), 2, "usage"),
        (&[], nim(), 2, "usage"),
        (
            &["-"],
            crate::sized("P", "nim", "2147483648", ""),
            3,
            "gave up",
        ),
    ] {
        let (exit_code, printed) = run(arguments, &input);
        assert!(
            exit_code == code && printed.contains(words),
            "{arguments:?}: {printed}"
        );
    }
}
