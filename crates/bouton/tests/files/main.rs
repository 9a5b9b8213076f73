//! Reading and writing graph files and positions.

#[path = "../common/mod.rs"]
mod common;

mod contests;
mod formats;
mod hostile;
mod inputs;
mod numbers;
mod positions;
mod printed;
mod samples;
mod tables;
mod terms;
mod writers;

use bouton::format::{ReadOptions, Reading, read_graph, read_graphs};
use bouton::{Budget, Graph, Result};

/// The diamond, as [`edges`] shows it.
const DIAMOND: &str = "a-b:2 a-d:2 b-c:5 b-d:4 c-d:3";

fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Reading> {
    read_graph(bytes.as_ref(), "file", options, &Budget::default())
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Reading {
    let text = String::from_utf8_lossy(bytes.as_ref());
    read_with(&bytes, &ReadOptions::default()).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn read_all(bytes: impl AsRef<[u8]>) -> Result<Vec<Reading>> {
    let (options, mut all) = (ReadOptions::default(), Vec::new());
    read_graphs(
        bytes.as_ref(),
        "file",
        &options,
        &Budget::default(),
        |reading| {
            all.push(reading);
            Ok(())
        },
    )?;
    Ok(all)
}

fn edges(graph: &Graph) -> String {
    let shown = graph.edges().iter().map(|edge| {
        let [u, v] = edge.ends.map(|end| &graph.names()[end]);
        format!("{u}-{v}:{}", edge.weight)
    });
    shown.collect::<Vec<_>>().join(" ")
}

/// Checks pairs of a file and its edges, and reports every miss.
#[track_caller]
fn assert_reads(options: &ReadOptions, cases: &[(&str, &str)]) {
    let misses: Vec<_> = (cases.iter())
        .filter_map(|(text, expected)| {
            let found =
                read_with(text, options).map_or_else(|e| e.to_string(), |r| edges(&r.graph));
            (found != *expected).then(|| format!("{text:?} gave {found}"))
        })
        .collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// Checks that each file is refused at the given line, in a message with the given words.
#[track_caller]
fn assert_refused(options: &ReadOptions, cases: &[(&str, usize, &str)]) {
    let misses: Vec<_> = (cases.iter())
        .filter_map(|(text, line, words)| {
            let found =
                read_with(text, options).map_or_else(|e| e.to_string(), |r| edges(&r.graph));
            let is_right =
                found.starts_with(&format!("file, line {line}: ")) && found.contains(words);
            (!is_right).then(|| format!("{text:.200} gave {found}"))
        })
        .collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// A small file in the layout of a public one.
fn input(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/fixtures/inputs/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// The files that real tools saved, by name.
fn samples() -> Vec<(String, Vec<u8>)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/graphs");
    let mut all: Vec<_> = (std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap()))
    .map(|entry| {
        (
            entry.file_name().into_string().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        )
    })
    .filter(|(name, _)| !name.starts_with('.'))
    .collect();
    all.sort();
    all
}
