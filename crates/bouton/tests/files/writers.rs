//! What the library writes, it reads back.

use std::io;

use bouton::format::{write_dot, write_edge_list, write_json};
use bouton::{Edge, Graph, Natural};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::common::seeded;
use crate::read;

type Writer = fn(&Graph, &mut Vec<u8>) -> io::Result<()>;

const WRITERS: [Writer; 3] = [
    |g, out| write_edge_list(g, out),
    |g, out| write_dot(g, out),
    |g, out| write_json(g, out),
];

fn written(write: Writer, graph: &Graph) -> String {
    let mut bytes = Vec::new();
    write(graph, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The graph apart from the order of its vertices and edges.
fn content(graph: &Graph) -> (Vec<&String>, Vec<([&String; 2], &Natural)>) {
    let mut names: Vec<_> = graph.names().iter().collect();
    let mut edges: Vec<_> = (graph.edges().iter())
        .map(|edge| (edge.ends.map(|end| &graph.names()[end]), &edge.weight))
        .map(|([u, v], weight)| ([u.min(v), u.max(v)], weight))
        .collect();
    names.sort();
    edges.sort();
    (names, edges)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn graphs_survive_writing_and_reading(
        names in btree_set("[0-3]|,from,to,|graph|#REF!|total|source|target|weight|from|to|--|---|=1\\+1|[ab01é \t\n\"'\\\\#%/,;:(){}<>&|N-]{1,4}", 1..6),
        edges in vec((0..6usize, 0..6usize, prop_oneof![1..4u128, 1..u128::MAX]), 0..8),
    ) {
        let size = names.len();
        let edges = edges.into_iter().map(|(u, v, weight)| Edge::new(u % size, v % size, weight));
        let graph = Graph::new(names.into_iter().collect(), edges.collect()).unwrap();
        for write in WRITERS {
            let text = written(write, &graph);
            let again = read(&text).graph;
            prop_assert_eq!(content(&again), content(&graph), "{}", text);
        }
        for write in &WRITERS[1..] {
            let again = read(written(*write, &graph)).graph;
            prop_assert_eq!(again.names(), graph.names());
        }
    }
}

#[test]
fn names_stay_text() {
    let graph = Graph::new(
        vec!["=1+1".into(), "<b>\"];".into()],
        vec![Edge::new(0, 1, 2u8)],
    )
    .unwrap();
    assert!(written(WRITERS[0], &graph).ends_with("\"=1+1\" \"<b>\"\"];\" 2\n"));
    assert!(written(WRITERS[1], &graph).contains(r#"  "=1+1" -- "<b>\"];" [weight=2, label=2];"#));
}

#[test]
fn a_name_that_would_not_read_back_is_refused() {
    let graph = Graph::new(vec!["a\rb".into()], Vec::new()).unwrap();
    assert!(write_dot(&graph, io::sink()).is_err());
    assert!(write_edge_list(&graph, io::sink()).is_err());
    assert_eq!(read(written(WRITERS[2], &graph)).graph, graph);
}
