//! Files that networkx, igraph, nauty, Graphviz, pandas and SciPy saved.

use bouton::format::{Parallel, ReadOptions, Reading, decode};
use bouton::{Ask, Settings};

use crate::{DIAMOND, edges, read, read_all, read_with, samples};

fn sample(name: &str) -> Vec<u8> {
    samples()
        .into_iter()
        .find(|(found, _)| found == name)
        .unwrap()
        .1
}

fn starting(prefix: &str) -> Vec<(String, Vec<u8>)> {
    let found: Vec<_> = samples()
        .into_iter()
        .filter(|(name, _)| name.starts_with(prefix))
        .collect();
    assert!(!found.is_empty());
    found
}

/// The Grundy value at each vertex, in order of their names.
fn values(reading: Reading) -> String {
    let mut names = reading.graph.names().to_vec();
    names.sort();
    let game = bouton::Game::Graph(reading.into_game());
    let value = |name: &String| {
        let (position, ask) = (
            game.token_at(Some(name)).unwrap(),
            Ask::default().with_grundy(true),
        );
        bouton::solve(&position, ask, &Settings::default())
            .unwrap()
            .grundy
            .unwrap()
            .to_string()
    };
    names.iter().map(value).collect()
}

#[test]
fn diamonds_keep_their_weights() {
    for (name, bytes) in starting("diamond.") {
        let reading = read(bytes);
        let lost = name.contains("weights-lost");
        assert_eq!(reading.summary().contains("unit weights"), lost, "{name}");
        if reading.graph.vertex("a").is_ok() {
            assert_eq!(edges(&reading.graph), DIAMOND, "{name}");
        }
        let mut values = values(reading).into_bytes();
        values.sort_unstable();
        assert_eq!(values, if lost { b"0011" } else { b"0044" }, "{name}");
    }
}

#[test]
fn cubes_have_value_one_everywhere() {
    for (name, bytes) in starting("cube3.") {
        let reading = read(bytes);
        assert_eq!(reading.graph.edges().len(), 12, "{name}");
        assert_eq!(values(reading), "11111111", "{name}");
    }
}

#[test]
fn tuples_have_the_same_names_in_every_format() {
    for name in [
        "nx-node-link-edges.json",
        "nx-pajek.net",
        "pandas-edgelist.csv",
        "pydot.dot",
        "nx-weighted-no-weights.edgelist",
    ] {
        let graph = read(sample(&format!("cube3.{name}"))).graph;
        assert_eq!(
            edges(&graph),
            edges(&read(sample("cube3.nx.graphml")).graph),
            "{name}"
        );
    }
}

#[test]
fn every_graph_of_a_file_is_read() {
    for (name, bytes) in starting("many-connected4") {
        let all = read_all(&bytes).unwrap();
        let sizes: Vec<_> = all
            .iter()
            .map(|reading| reading.graph.edges().len())
            .collect();
        assert_eq!(sizes, [3, 3, 4, 4, 5, 6], "{name}");
        assert_eq!(all[5].name, "file#6");
        let error = read_with(bytes, &ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains("several graphs"));
    }
    let all = read_all(sample("many-diamond-weights-1-2.nauty-multig.txt")).unwrap();
    assert_eq!(all.len(), 14);
    assert_eq!(edges(&all[1].graph), "0-2:1 0-3:1 1-2:1 1-3:1 2-3:2");
}

#[test]
fn traps_are_read_rightly() {
    for (name, expected) in [
        ("trap-zero-weight.edgelist", "0010"),
        ("trap-self-loop.edgelist", "5435"),
        ("trap-both-directions.edgelist", "0404"),
        ("trap-parallel-edge.json", "0201"),
        ("trap-isolated-z.graphml", "04040"),
        ("trap-k2-padding.nauty.s6", "11"),
        ("trap-one-vertex.nauty.g6", "0"),
    ] {
        assert_eq!(values(read(sample(name))), expected, "{name}");
    }
    let big = read(sample("trap-big-weight.nx.gml")).graph;
    assert!(edges(&big).contains("b-c:9007199254740993"));
}

#[test]
fn traps_are_refused_with_a_way_out_that_works() {
    let plain = ReadOptions::default;
    let replaced = || plain().with_weights_replaced(true);
    for (name, words, options, expected) in [
        (
            "trap-parallel-edge.edgelist",
            &["line 2", "line 1", "--parallel keep"][..],
            plain().with_parallel(Parallel::Keep),
            6,
        ),
        (
            "trap-directed.graphml",
            &["--undirected"],
            plain().with_undirected(true),
            5,
        ),
        (
            "trap-directed-cube3.nauty.d6",
            &["--undirected"],
            plain().with_undirected(true),
            12,
        ),
        (
            "trap-fractional-weight.edgelist",
            &["line 4", "--weights"],
            replaced(),
            5,
        ),
        (
            "trap-one-weight-missing.edgelist",
            &["line 4", "--weights"],
            replaced(),
            5,
        ),
        (
            "trap-big-weight-rounded.igraph.ncol",
            &["line 3", "rounded"],
            replaced(),
            5,
        ),
    ] {
        let message = read_with(sample(name), &plain()).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
        assert_eq!(
            read_with(sample(name), &options)
                .unwrap()
                .graph
                .edges()
                .len(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn encodings_line_ends_and_comments_change_nothing() {
    let graphs = |bytes: &[u8]| -> Option<Vec<_>> {
        Some(
            read_all(bytes)
                .ok()?
                .into_iter()
                .map(|reading| reading.graph)
                .collect(),
        )
    };
    for (name, bytes) in samples() {
        let text = decode(&bytes);
        let wide =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let variants: [Vec<u8>; 9] = [
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            text.trim_end().into(),
            [b"\n# caf\xe9 au lait\n", text.as_bytes()].concat(),
            wide(&format!("\u{feff}{text}"), u16::to_le_bytes),
            wide(&format!("\u{feff}{text}"), u16::to_be_bytes),
            wide(&text, u16::to_le_bytes),
        ];
        for (place, variant) in variants.iter().enumerate() {
            assert_eq!(graphs(variant), graphs(&bytes), "{name}, variant {place}");
        }
    }
    assert_eq!(edges(&read(b"Z\xfcrich \x80 2").graph), "Zürich-€:2");
}
