//! Graphs under their counts, as contests give them.

use bouton::format::{Format, ReadOptions};

use crate::{assert_reads, assert_refused, edges, read, read_all};

#[test]
fn every_layout_of_the_counts() {
    let weighted = [
        "3\n1 2 2\n2 3 5",
        "3\n2\n1 2 2\n2 3 5",
        "1\n3 2\n1 2 2\n2 3 5",
        "3 2\n1 2 2\n2 3 5\n1 3",
        "3 2 1 3\n1 2 2\n2 3 5",
    ];
    assert_reads(
        &ReadOptions::default(),
        &weighted.map(|file| (file, "1-2:2 2-3:5")),
    );
    assert_reads(
        &ReadOptions::default(),
        &[
            ("3\n1 2\n2 3", "1-2:1 2-3:1"),
            ("3 2 1\n1 2\n2 3", "1-2:1 2-3:1"),
            ("3\n1 2\n2 3\n3 1", "1-2:1 1-3:1 2-3:1"),
            ("3\n0 2 1\n2 0 2\n1 2 0", "0-1:2 0-2:1 1-2:2"),
            ("4\n0 1 0 0\n1 0 0 0\n0 0 0 2\n0 0 2 0", "0-1:1 2-3:2"),
            ("3 2 2  0 2 1 1 2 3", "0-2:1 1-2:3"),
            ("3 2\n1 2 2\n2 3 5\n0 0", "1-2:2 2-3:5"),
            ("5 1\n4 1\n2 4\n3 5", "1-4:1 1-5:1 2-4:1 3-5:1"),
            ("2 1 5\n0 1 3\n2 0 4", "0-1:3 0-2:4 1-2:5"),
        ],
    );
    let square = "3 3 2\n1 2 2\n2 3 5";
    assert_refused(
        &ReadOptions::default(),
        &[
            (square, 1, "--format counted"),
            ("3 2 1 0 1 1 2", 1, "--undirected"),
        ],
    );
    assert_reads(
        &ReadOptions::default().with_format(Format::Counted),
        &[(square, "1-2:2 2-3:5")],
    );
}

#[test]
fn a_number_that_may_be_the_start_is_named() {
    for text in ["3 2 2\n1 2\n2 3", "3 2\n1 2\n2 3\n2"] {
        assert!(read(text).warnings[0].ends_with("--start 2"), "{text}");
    }
}

#[test]
fn each_case_is_a_graph() {
    for text in ["2\n2 1\n1 2\n3 2\n1 2\n2 3", "2\n2\n1 2\n3\n1 2\n2 3"] {
        let all = read_all(text).unwrap();
        let all: Vec<_> = all.iter().map(|reading| edges(&reading.graph)).collect();
        assert_eq!(all, ["1-2:1", "1-2:1 2-3:1"]);
    }
}
