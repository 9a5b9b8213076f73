//! The commands, flags, exit codes and JSON keys of release 0.1.0, and a checkpoint that it wrote.
//! Scripts depend on all of them, so nothing here may be changed or removed.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a copy of each fixture.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released");
    for entry in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// Spaces part the arguments, except between single quotes.
fn bouton(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    for (place, piece) in arguments.split('\'').enumerate() {
        match place % 2 {
            0 => command.args(piece.split_whitespace()),
            _ => command.arg(piece),
        };
    }
    command.current_dir(folder);
    command
}

fn read(folder: &TempDir, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).into()
}

/// Whether `now` has all that `released` has. Objects may gain keys, and a method may be reworded.
fn keeps(now: &Value, released: &Value) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released.iter().all(|(key, old)| {
            now.get(key).is_some_and(|new| {
                keeps(new, old) || key == "method" && new.is_string() && old.is_string()
            })
        }),
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len() && now.iter().zip(released).all(|(a, b)| keeps(a, b))
        }
        _ => now == released,
    }
}

/// Runs one case of `commands.txt`, whose head explains the signs.
fn replay(folder: &TempDir, case: &str) -> Result<(), String> {
    let marked = |sign| case.lines().filter_map(move |line| line.strip_prefix(sign));
    let input = folder.path().join("input");
    let typed: String = marked("< ").flat_map(|line| [line, "\n"]).collect();
    fs::write(&input, typed).unwrap();
    let mut command = bouton(folder, case.lines().next().unwrap());
    let result = command.stdin(File::open(input).unwrap()).output().unwrap();
    let output = match marked("@ ").next() {
        Some(name) if folder.path().join(name).exists() => read(folder, name),
        Some(name) => format!("(there is no {name})"),
        None => String::from_utf8_lossy(&result.stdout).into(),
    };
    let code = marked("? ").next().map_or(0, |code| code.parse().unwrap());
    let objects = case.lines().filter(|line| line.starts_with('{'));
    let objects: Vec<Value> = objects.map(|line| line.parse().unwrap()).collect();
    let is_same = if !objects.is_empty() {
        let printed = output.lines().map(|line| line.parse().unwrap_or(json!(0)));
        keeps(&printed.collect::<Vec<Value>>().into(), &objects.into())
    } else if marked("~ ").next().is_some() {
        marked("~ ").all(|part| output.contains(part))
    } else {
        output.lines().eq(marked("= "))
    };
    if is_same && result.status.code() == Some(code) {
        return Ok(());
    }
    let notes = String::from_utf8_lossy(&result.stderr);
    Err(format!(
        "$ {case}\nNOW, {}:\n{output}{notes}",
        result.status
    ))
}

#[test]
fn every_command_and_flag_does_what_it_did() {
    let folder = folder();
    let transcript = read(&folder, "commands.txt");
    let cases: Vec<_> = transcript.split("\n$ ").skip(1).collect();
    assert!(cases.len() > 90);
    let faults = cases.iter().filter_map(|case| replay(&folder, case).err());
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// All the theorems take long, and have the same keys as the first.
#[test]
fn a_theorem_keeps_its_keys() {
    let folder = folder();
    let mut command = bouton(&folder, "theorems --json");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let now: Value = first.unwrap().unwrap().parse().unwrap();
    let released = json!({ "name": "Bouton's theorem", "holds": true, "counterexample": null });
    assert!(keeps(&now, &released), "{now}");
    for key in ["statement", "source", "up_to"] {
        assert!(now[key].is_string(), "{key} in {now}");
    }
}

/// The release was killed after 51 of the 112 graphs.
#[test]
fn a_stored_checkpoint_is_resumed() {
    let folder = folder();
    let flags = "-o outcomes.txt --checkpoint outcomes.checkpoint";
    // Other input is refused, which shows that the census does not just start afresh.
    replay(&folder, &format!("census {flags}\n< Bw\n? 2")).unwrap();
    replay(&folder, &format!("census graphs.g6 {flags}")).unwrap();
    assert_eq!(read(&folder, "outcomes.txt"), read(&folder, "whole.txt"));
}

#[test]
fn the_program_is_a_function_too() {
    fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
        bouton_cli::run(arguments)
    }
    assert_eq!(run(["bouton", "--version"].map(OsString::from)), 0);
    assert_eq!(run(["bouton", "--no-such-flag"].map(OsString::from)), 2);
}
