//! Graphs as Python, Sage, Mathematica and MATLAB print them.

use bouton::format::{Format, ReadOptions};

use crate::{assert_reads, assert_refused, read, read_all};

#[test]
fn without_weights() {
    let files = [
        "[(0, 1), (1, 2)]",
        "edges = [\n  (0, 1),  # the first, or so's said\n  (1, 2),\n]",
        "EdgeView([(0, 1), (1, 2)])",
        "[(0, 1, None), (1, 2, None)]",
        "[(0, 1, {}), (1, 2, {})]",
        "{(0, 1), (1, 2)}",
        "(0, 1)\n(1, 2)",
        "(0, 1), (1, 2)",
        "[[0, 1], [1, 2]]",
        "[('0', \"1\"), (np.int64(1), 2)]",
        "{0: [1], 1: [0, 2], 2: [1]}",
        "{\n  \"0\": [\"1\"],\n  \"1\": [\"2\"]\n}",
        "{0: {1}, 1: {2}, 2: set()}",
        "G = Graph({1: [0, 2]})",
        "[[1], [0, 2], [1]]",
        "{0 <-> 1, 1 <-> 2}",
        "0<->1, 1<->2",
        "Out[3]= {0 \\[UndirectedEdge] 1, 1 \\[UndirectedEdge] 2}",
        "Graph[{0, 1, 2}, {UndirectedEdge[0, 1], UndirectedEdge[1, 2]}]",
        "sage: G.edges()\n[(0, 1, None), (1, 2, None)]",
    ];
    assert_reads(
        &ReadOptions::default(),
        &files.map(|file| (file, "0-1:1 1-2:1")),
    );
}

#[test]
fn with_weights() {
    let files = [
        "[(0, 1, 2), (1, 2, 5)]",
        "EdgeDataView([(0, 1, {'weight': 2}),\n (1, 2, {'color': 'a, b', 'weight': 5.0})])",
        "{0: {1: {'weight': 2}}, 1: {0: {'weight': 2}, 2: {'weight': 5}}, 2: {1: {'weight': 5}}}",
        "{0: {1: 2}, 1: {2: 5}}",
        "{0: [(1, 2)], 1: [(2, 5)]}",
        "{(0, 1): 2, (1, 2): 5}",
        "Graph[{0 <-> 1, 1 <-> 2}, EdgeWeight -> {2, 5}]",
        "[[0, 2, 0], [2, 0, 5], [0, 5, 0]]",
        "[[0. 2. 0.]\n [2. 0. 5.]\n [0. 5. 0.]]",
        "array([[0, 2, 0],\n       [2, 0, 5],\n       [0, 5, 0]], dtype=int32)",
        "[0 2 0 0]\n[2 0 5 0]\n[0 5 0 0]\n[0 0 0 0]",
        "{{0, 2, 0}, {2, 0, 5}, {0, 5, 0}}",
        "A = [0 2 0; 2 0 5; 0 5 0];",
    ];
    assert_reads(
        &ReadOptions::default(),
        &files.map(|file| (file, "0-1:2 1-2:5")),
    );
}

#[test]
fn tuples_are_names_too() {
    let files = [
        "[((0, 0), (0, 1))]",
        "{(0, 0): [(0, 1)]}",
        "(0, 0),(0, 1)",
        "((0, 0), (0, 1))",
    ];
    assert_reads(
        &ReadOptions::default(),
        &files.map(|file| (file, "(0, 0)-(0, 1):1")),
    );
    assert_eq!(
        read("MultiEdgeView([(0, 1, 0), (0, 1, 1)])")
            .graph
            .edges()
            .len(),
        2
    );
    assert_eq!(read_all("[(0, 1)]\n[(0, 1), (1, 2)]").unwrap().len(), 2);
}

#[test]
fn doubts_are_refused() {
    let (square, cycle) = (
        "[[0, 1, 2], [1, 0, 3], [2, 4, 0]]",
        "[[1, 3], [0, 2], [1, 3], [0, 2]]",
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            (square, 1, "--format matrix"),
            (cycle, 1, "--format adjlist"),
            ("{1 -> 2}", 1, "--undirected"),
            ("OutEdgeView([(0, 1)])", 1, "--undirected"),
            ("DiGraph({0: [1]})", 1, "--undirected"),
            ("LineGraph[{1 <-> 2}]", 1, "'LineGraph'"),
            ("{'nodes': [0, 1], 'edges': [(0, 1)]}", 1, "edges alone"),
            ("{0: {1: {0: {'weight': 2}}}}", 1, "attributes"),
            ("[(0, 1),\n (1, 2, 3, 4)]", 2, "an edge"),
            ("[{'source': 0, 'target': 1}]", 1, "a vertex"),
            ("[(0, 1), ..., (8, 9)]", 1, "an edge"),
            ("[(0, 1),\n (1, 2", 2, "cut short"),
        ],
    );
    let stated = |format: Format| ReadOptions::default().with_format(format);
    assert_reads(
        &stated(Format::AdjacencyList),
        &[(cycle, "0-1:1 0-3:1 1-2:1 2-3:1")],
    );
    assert_reads(&stated(Format::Matrix), &[("[[0, 3], [3, 0]]", "0-1:3")]);
}
