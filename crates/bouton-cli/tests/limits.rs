//! Memory, time, Ctrl-C, pipes, output files and threads.
//!
//! No test measures time. Each job that is stopped would otherwise never end.
#![cfg(unix)]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use common::bouton;
use rustix::process::{Pid, Signal, kill_process};

const PROGRAM: &str = env!("CARGO_BIN_EXE_bouton");

/// Prints rows for years, in little memory.
const ENDLESS_LIST: &str = "list kayles --piles 6 --max 1000";

/// Prints nothing for years.
const ENDLESS_COUNT: &str = "count kayles --piles 6 --max 1000 --where a*b%7==c*d%5";

const SHORT_LIST: &str = "list wythoff --max 2";
const SHORT_ROWS: &str = "a,b\n0,0\n1,2\n2,1\n";

fn run(command: &str) -> (i32, String, String) {
    bouton(&command.split(' ').collect::<Vec<_>>(), "")
}

fn spawn(command: &str) -> Child {
    let mut program = Command::new(PROGRAM);
    program.args(command.split(' ')).stdin(Stdio::piped());
    program
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Sends Ctrl-C and waits, without closing or reading any pipe.
fn interrupt(child: &mut Child) {
    let _open = child.stdin.take();
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

fn assert_whole_rows(out: &str) {
    assert!(out.ends_with('\n'));
    assert!(
        out.lines()
            .all(|line| line.split(',').filter(|cell| !cell.is_empty()).count() == 6)
    );
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_job_that_cannot_fit_is_refused_with_its_size() {
    for command in [
        "count cookie-monster --piles 3 --max 1000000 --memory 10M",
        "table wythoff --max 100000 --memory 10M",
        "table cycle:12 --max-weight 9 --memory 10M",
        // No machine's default budget holds this.
        "table cookie-monster --piles 3 --max 1000000",
    ] {
        let (code, out, notes) = run(command);
        assert_eq!((code, out.as_str()), (3, ""), "{command}: {notes}");
        assert!(
            notes.contains("needs at least") && notes.contains("--memory"),
            "{notes}"
        );
    }
}

/// A batch waits for its next line, so the peak can be read after the answer.
#[test]
#[cfg(target_os = "linux")]
fn a_large_graph_stays_within_the_memory() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.edgelist");
    let edge = |e: u64| format!("{} {}\n", e % 30_000, e.pow(3) % 1_000_003 % 30_000);
    fs::write(&path, (1..120_000).map(edge).collect::<String>()).unwrap();
    for (mebibytes, flags) in [(44, ""), (56, " --grundy"), (48, " --misere --all-moves")] {
        let command = format!(
            "solve {} --batch --parallel keep --memory {mebibytes}M",
            path.display()
        );
        let mut child = spawn(&(command + flags));
        child.stdin.as_mut().unwrap().write_all(b"2\n").unwrap();
        let (mut pipe, mut answer) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        pipe.read_line(&mut answer).unwrap();
        assert!(answer.contains("of memory"), "{answer}");
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mut words = status
            .split_whitespace()
            .skip_while(|word| *word != "VmHWM:");
        let peak: u64 = words.nth(1).unwrap().parse().unwrap();
        assert!(
            peak <= mebibytes << 10,
            "{peak} KiB for {mebibytes}M{flags}"
        );
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_timeout_leaves_whole_lines() {
    let (code, out, notes) = run(&format!("{ENDLESS_LIST} --timeout 0.3"));
    assert_eq!(code, 3);
    assert!(notes.contains("--timeout"), "{notes}");
    if !out.is_empty() {
        assert_whole_rows(&out);
    }
}

#[test]
fn a_timeout_holds_while_a_pipe_blocks() {
    for command in ["solve -", "solve nim --batch", ENDLESS_LIST] {
        let mut child = spawn(&format!("{command} --timeout 0.1"));
        let _open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{command}");
    }
}

#[test]
fn ctrl_c_leaves_whole_lines_even_if_nobody_reads() {
    let mut child = spawn(ENDLESS_LIST);
    let (mut pipe, mut out) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    pipe.read_line(&mut out).unwrap();
    interrupt(&mut child);
    pipe.read_to_string(&mut out).unwrap();
    assert_whole_rows(&out);
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let mut child = spawn("solve nim --batch");
    child.stdin.as_mut().unwrap().write_all(b"1 2\n").unwrap();
    let mut pipe = BufReader::new(child.stdout.take().unwrap());
    pipe.read_line(&mut String::new()).unwrap();
    interrupt(&mut child);
}

#[test]
fn ctrl_c_leaves_the_earlier_file_and_no_other() {
    for command in [ENDLESS_COUNT, "count - --max-weight 2"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "earlier").unwrap();
        let mut child = spawn(&format!("{command} -o {}", path.display()));
        while files_in(folder.path()) == 1 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        interrupt(&mut child);
        assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
        assert_eq!(files_in(folder.path()), 1);
    }
}

/// Runs `bouton COMMAND` in `folder`, after the shell's commands in `setup`.
fn in_shell(setup: &str, command: &str, folder: &Path) -> Child {
    let script = format!("{setup}; exec \"$0\" {command}");
    let mut shell = Command::new("sh");
    shell.args(["-fc", &script, PROGRAM]).current_dir(folder);
    shell
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    shell.spawn().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn other_signals_clean_up_too_unless_they_are_ignored() {
    for (setup, signals, code) in [
        (":", &[Signal::TERM][..], 143),
        ("trap '' HUP", &[Signal::HUP, Signal::TERM], 143),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = in_shell(setup, &format!("{ENDLESS_COUNT} -o out"), folder.path());
        while files_in(folder.path()) == 0 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        for &signal in signals {
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert_eq!(files_in(folder.path()), 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_budget_follows_ulimit() {
    for setup in ["ulimit -v 2000000", "ulimit -d 2000000"] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = in_shell(setup, "table wythoff --max 30000 -o out", folder.path());
        assert_eq!(child.wait().unwrap().code(), Some(3), "{setup}");
        assert_eq!(files_in(folder.path()), 0);
    }
}

#[test]
fn a_checkpoint_keeps_links_pipes_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let census = |setup, output| {
        let command = format!("census graphs --checkpoint kept -o {output}");
        let ended = in_shell(setup, &command, folder.path())
            .wait_with_output()
            .unwrap();
        assert!(ended.status.success(), "{ended:?}");
        String::from_utf8(ended.stdout).unwrap()
    };
    census(
        "echo Bw > graphs; : > target; chmod 640 target; ln -s target link",
        "link",
    );
    let target = folder.path().join("target");
    assert!(folder.path().join("link").is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "Bw NNN\n");
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o640
    );
    for setup in ["rm kept; mkfifo pipe; (cat pipe &)", "(cat pipe &)"] {
        assert_eq!(census(setup, "pipe"), "Bw NNN\n");
    }
}

#[test]
fn a_closed_pipe_ends_the_work_quietly() {
    for command in [ENDLESS_LIST, ENDLESS_COUNT] {
        let mut child = spawn(command);
        drop(child.stdout.take());
        let ended = child.wait_with_output().unwrap();
        let notes = String::from_utf8(ended.stderr).unwrap();
        assert_eq!(ended.status.code(), Some(0));
        assert!(
            notes.lines().all(|note| note.contains("no plain bound")),
            "{notes}"
        );
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "earlier").unwrap();
    // A limit on file size fails a write half way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {ENDLESS_LIST} -o \"$1\"");
    let ended = Command::new("sh")
        .args(["-c", &script, PROGRAM])
        .arg(&path)
        .output()
        .unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
    assert_eq!(files_in(folder.path()), 1);
}

#[test]
fn an_output_file_keeps_its_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target, ordinary] =
        ["link", "target", "ordinary"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&ordinary, "").unwrap();
    symlink("target", &link).unwrap();
    for expected in [mode(&ordinary), 0o640] {
        assert_eq!(run(&format!("{SHORT_LIST} -o {}", link.display())).0, 0);
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), SHORT_ROWS);
        assert_eq!(mode(&target), expected);
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    }
}

#[test]
fn a_pipe_or_device_is_written_in_place() {
    assert_eq!(run(&format!("{SHORT_LIST} -o /dev/stdout")).1, SHORT_ROWS);
    assert!(
        run(&format!("{SHORT_LIST} -o /dev/fd/2"))
            .2
            .contains(SHORT_ROWS)
    );
    if cfg!(target_os = "linux") {
        let (code, _, notes) = run(&format!("{SHORT_LIST} -o /dev/full"));
        assert_eq!(code, 2);
        assert!(notes.contains("cannot write /dev/full"), "{notes}");
    }
}

#[test]
fn answers_do_not_depend_on_the_threads() {
    for command in [
        "list cookie-monster --piles 3 --max 120",
        "count one-or-two --piles 4 --max-sum 40 --by sum --misere",
        "table wythoff --max 100",
        "list complete:4 --max-weight 4",
        "solve petersen --weights 1,2,1,1,2,1,1,1,2,1,1,1,2,1,1 --all-starts --all-moves --grundy --json",
    ] {
        let [one, eight] = [1, 8].map(|threads| run(&format!("{command} --threads {threads}")));
        assert_eq!(one.0, 0, "{command}: {}", one.2);
        assert!(one == eight, "{command}");
    }
}

#[test]
fn techniques_are_switched_off_by_name() {
    for command in [
        "count cookie-monster --piles 3 --max 70",
        "solve complete:{n} --weights 2 --brief --for n=3..4",
    ] {
        let plain = run(&format!(
            "{command} --without symmetry,vectors --without move-order"
        ));
        assert_eq!((plain.0, plain.1), (0, run(command).1), "{}", plain.2);
        let (code, results, notes) = run(&format!("{command} --without leaves,luck"));
        assert_eq!((code, &*results), (2, ""));
        assert!(notes.contains("no technique 'luck'"), "{notes}");
        assert!(notes.contains("sparse-space"), "{notes}");
    }
}
