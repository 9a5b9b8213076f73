//! What each structured format allows, beyond the saved samples.

use bouton::format::{Format, ReadOptions};

use crate::{assert_reads, assert_refused, edges, read, read_all, read_with};

const PATH: &str = "a-b:2 b-c:5";
const NUMBERED_PATH: &str = "1-2:2 2-3:5";

#[test]
fn dot() {
    assert_reads(
        &ReadOptions::default(),
        &[
            (
                "// note\nGRAPH \"G\" { rankdir=LR; /* c -- d */ a:n -- b:p:s [weight=\"2.0\"]\n# x\nb--c[color=red][weight=5] }",
                PATH,
            ),
            ("graph { a -- {b c} -- d }", "a-b:1 a-c:1 b-d:1 c-d:1"),
            (
                "graph { edge [weight=5]; subgraph s { edge [weight=2]; a -- b } b -- c }",
                PATH,
            ),
            ("graph { x -- subgraph { a -- b } }", "a-b:1 a-x:1 b-x:1"),
            (
                "strict graph { a -- b [weight=1]; b -- a [weight=2]; b -- c [weight=5]; b -- c }",
                PATH,
            ),
            ("graph { a -- b; a -- b }", "a-b:1 a-b:1"),
            ("graph { a -- b [label=road] }", "a-b:1"),
            (
                "graph { a -- b [label=<2>]; b -- c [label=9, weight=5]; a -- b [weight=0] }",
                "file, line 1: this edge has no weight, though others have one; give it one, or replace the weights with --weights",
            ),
            ("graph { \"a\\\"\" + \"x\" -- -1.5 }", "-1.5-a\"x:1"),
            ("graph { 0 [label=a]; 1 [label=b]; 0 -- 1 }", "a-b:1"),
            ("graph { a [label=Start]; a -- b }", "a-b:1"),
            ("graph { 0 [label=x]; 1 [label=x]; 0 -- 1 }", "0-1:1"),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("digraph { a -> b }", 1, "--undirected"),
            ("graph {\na -> b }", 2, "expected --"),
            ("graph {\na -- b\nb -- a }", 3, "--parallel"),
            (
                "graph {\na -- b [label=2]\nb -- c [label=x] }",
                3,
                "not a number",
            ),
            ("graph {\na -- b\n", 2, "cut short"),
        ],
    );
    let undirected = ReadOptions::default().with_undirected(true);
    assert_reads(
        &undirected,
        &[(
            "digraph { a -> b [weight=2]; b -> a [weight=2]; b -> c [weight=5] }",
            PATH,
        )],
    );
    assert_refused(
        &undirected,
        &[(
            "digraph { a -> b [weight=2]\nb -> a [weight=3] }",
            2,
            "--parallel keep",
        )],
    );
}

#[test]
fn the_start_chooses_between_ids_and_labels() {
    for (start, names) in [
        (None, ["a", "b"]),
        (Some("1"), ["0", "1"]),
        (Some("b"), ["a", "b"]),
    ] {
        let options = ReadOptions::default().with_start(start);
        let reading = read_with("graph { 0 [label=a]; 1 [label=b] }", &options).unwrap();
        assert_eq!(reading.graph.names(), names);
    }
}

#[test]
fn graphml() {
    let file = |keys: &str, edges: &str| {
        format!(
            r#"<graphml>{keys}<graph edgedefault="undirected">{edges}<node id="a"/><node id="b"/><node id="c"/></graph></graphml>"#
        )
    };
    let two_keys = file(
        r#"<key id="d1" for="edge" attr.name="weight" attr.type="double"/><key id="d0" for="edge" attr.name="weight"/>"#,
        r#"<edge source="a" target="b"><data key="d0">2</data></edge><edge source="b" target="c"><data key="d1"> 5.0 </data></edge>"#,
    );
    let node_default = file(
        r#"<key id="d0" for="node" attr.name="weight"><default>7</default></key>"#,
        r#"<edge source="a" target="b"/>"#,
    );
    let yed = r#"<graphml xmlns:y="y"><graph><node id="n0"><data key="g"><y:ShapeNode><y:NodeLabel>a &amp; b</y:NodeLabel></y:ShapeNode></data></node>
        <edge source="n0" target="n0"><data key="e"><y:PolyLineEdge><y:EdgeLabel>3</y:EdgeLabel></y:PolyLineEdge></data></edge></graph></graphml>"#;
    assert_reads(
        &ReadOptions::default(),
        &[
            (&two_keys, PATH),
            (&node_default, "a-b:1"),
            (yed, "a & b-a & b:3"),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            (
                &file("", "\n<edge source=\"a\" target=\"z\"/>"),
                2,
                "'z' is not among",
            ),
            (
                &file("", r#"<edge source="a" target="b" directed="true"/>"#),
                1,
                "--undirected",
            ),
            (&file("", "<hyperedge/>"), 1, "hyperedges"),
            ("\n<graphml>\n<graph></graphml>", 3, "well-formed"),
            (
                "<?xml version='1.0'?><gexf/>",
                1,
                "save the graph as GraphML",
            ),
        ],
    );
}

#[test]
fn gml() {
    assert_reads(
        &ReadOptions::default(),
        &[
            (
                "graph[edge[source 1 target 2 value 2]node[id 1 label \"a\" graphics[x 1]]node[id 2 label \"b\"]]",
                "a-b:2",
            ),
            (
                "graph [ node [ id 0 label \"&#233;&quot;&x\" ] edge [ source 0 target 0 ] ]",
                "é\"&x-é\"&x:1",
            ),
            (
                "graph [ multigraph 1 node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 key 0 ] edge [ source 1 target 0 key 1 ] ]",
                "0-1:1 0-1:1",
            ),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("graph [\ndirected 1 ]", 2, "--undirected"),
            ("graph [ node [ id 0 ]\nnode [ id 0 ] ]", 2, "two vertices"),
            ("graph [\nnode [ id 0 ]", 2, "cut short"),
        ],
    );
}

#[test]
fn json() {
    assert_reads(
        &ReadOptions::default(),
        &[
            (
                r#"{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":0,"target":1,"value":"2"}]}"#,
                "a-b:2",
            ),
            (
                r#"[{"source":"a","target":"b","weight":2.0},{"source":"b","target":"c","weight":5}]"#,
                PATH,
            ),
            (
                r#"{"elements":{"nodes":[{"data":{"id":"1"}},{"data":{"id":"2"}}],"edges":[{"data":{"source":1,"target":2,"weight":9007199254740993}}]}}"#,
                "1-2:9007199254740993",
            ),
            (
                r#"{"edges":[{"source":["a",1],"target":[2]}]}"#,
                "(2,)-('a', 1):1",
            ),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("{\"edges\":[],\n\"directed\":true}", 2, "--undirected"),
            (
                "{\"edges\":[{\"source\":0,\"target\":1},\n{\"source\":0,\"target\":1}]}",
                2,
                "--parallel keep",
            ),
            (
                "{\"nodes\":[{\"id\":1}],\n\"edges\":[{\"source\":0,\"target\":1}]}",
                2,
                "'0' is not among",
            ),
            ("{\"nodes\":[]}", 1, "node_link_data"),
            ("{\"edges\":\n[,]}", 2, "not valid JSON"),
        ],
    );
}

#[test]
fn pajek_dimacs_and_matrix_market() {
    assert_reads(
        &ReadOptions::default(),
        &[
            (
                "*Network x\n*Vertices 3\n1 \"a\"\n3 \"c\"\n2 \"b\"\n*Arcs\n*Edges\n1 2 2 c Blue\n2 3 5",
                PATH,
            ),
            ("*vertices 3\n*edgeslist\n1 2 3", "1-2:1 1-3:1"),
            ("*Vertices 3\n*Matrix\n0 2 0\n2 0 5\n0 5 0", NUMBERED_PATH),
            ("My graph\np edge 3 1\ne 1 2", "1-2:1"),
            (
                "My graph\n%%MatrixMarket matrix coordinate integer symmetric\n2 2 1\n2 1 2",
                "1-2:2",
            ),
            ("c note\np edge 3 2\ne 1 2 2\ne 2 3 5", NUMBERED_PATH),
            (
                "p sp 3 4\na 1 2 2\na 2 1 2\na 2 3 5\na 3 2 5",
                NUMBERED_PATH,
            ),
            (
                "%%MatrixMarket matrix coordinate real general\n3 3 4\n1 2 2e0\n2 1 2\n2 3 5\n3 2 5",
                NUMBERED_PATH,
            ),
            (
                "%%MatrixMarket matrix coordinate integer symmetric\n2 2 2\n1 1 3\n2 1 2",
                "1-1:3 1-2:2",
            ),
            (
                "%%MatrixMarket matrix array integer general\n2 2\n3\n2\n2\n0",
                "1-1:3 1-2:2",
            ),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("*Vertices 2\n*Arcs\n1 2 1", 3, "--undirected"),
            ("*Vertices 2\n*Edges\n0 1", 3, "from '1' to '2'"),
            ("p edge 3 3\ne 1 2\ne 2 3", 1, "cut short"),
            ("p min 2 1\na 1 2 0 4 1", 2, "at most one weight"),
            (
                "%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 3",
                3,
                "--undirected",
            ),
            (
                "%%MatrixMarket matrix coordinate integer symmetric\n3 3 2\n2 1 3",
                2,
                "cut short",
            ),
            (
                "%%MatrixMarket matrix coordinate complex general\n2 2 0",
                1,
                "weighted graph",
            ),
            ("%%MatrixMarket matrix array real general\n2 3", 2, "square"),
        ],
    );
}

#[test]
fn counts_before_the_edges() {
    assert_reads(
        &ReadOptions::default(),
        &[
            ("3 2\n1 2 2\n2 3 5", NUMBERED_PATH),
            ("3 2\n0 1 2\n1 2 5", "0-1:2 1-2:5"),
            ("3 2\n0 2  1 2", "0-2:1 1-2:1"),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("3 2\n1 2\n2 3", 1, "--format counted"),
            ("3 2 0 2 2 1", 1, "--undirected"),
        ],
    );
    let options = ReadOptions::default().with_format(Format::Counted);
    assert_eq!(
        read_with("4 2\n1 2\n2 3", &options).unwrap().graph.names(),
        ["1", "2", "3", "4"]
    );
}

#[test]
fn lists_of_neighbours_are_not_taken_for_edge_lists() {
    assert_reads(
        &ReadOptions::default(),
        &[
            (
                "#prog\n# GMT Mon Jan  1 00:00:00 2024\n# \n0 1 2\n1 2\n2",
                "0-1:1 0-2:1 1-2:1",
            ),
            (
                "#prog\n# GMT Mon Jan  1 00:00:00 2024\n# \na 1\nb {'weight': 2}\nb 1\nc {'weight': 5}\nc 0",
                PATH,
            ),
            ("a: b, c\nb: a\nc: a", "a-b:1 a-c:1"),
            (
                "Graph 1, order 3.\n  0 : 2;\n  1 : 2;\n  2 : 0\n  1;",
                "0-2:1 1-2:1",
            ),
            ("# a\nb 2\n# b\nc 5", PATH),
            ("# edges\n0 1\n1 2", "0-1:1 1-2:1"),
        ],
    );
}

#[test]
fn graph6() {
    // 60 vertices make the first character a brace, 28 a bracket, and 63 need a longer size.
    for (size, vertices) in [("{", 60usize), ("[", 28), ("~??~", 63)] {
        let line = format!(
            "{size}{}",
            "?".repeat((vertices * (vertices - 1) / 2).div_ceil(6))
        );
        assert_eq!(read(line).graph.names().len(), vertices);
    }
    assert_eq!(
        edges(&read(">A geng -c 2\nA_\n>Z 1 graphs generated").graph),
        "0-1:1"
    );
    assert_refused(
        &ReadOptions::default(),
        &[("D?", 1, "cut short"), ("A_\nA_?", 2, "too long")],
    );
}

#[test]
fn other_formats_hold_many_graphs_too() {
    for one in [
        "graph { a -- b }",
        "graph [ node [ id 0 ] ]",
        "p edge 2 1\ne 1 2",
        "*Vertices 1",
        r#"{"edges":[]}"#,
        "2 1\n1 2 5",
        "Graph 1, order 2.\n2 1\n0 1",
    ] {
        assert_eq!(read_all([one; 3].join("\n")).unwrap().len(), 3, "{one}");
    }
}

#[test]
fn what_is_no_graph_is_named() {
    for (bytes, words) in [
        (&b""[..], "no graph"),
        (b"# only this", "no graph"),
        (b"source,target", "no graph"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"PK\x03\x04", "CSV"),
        (b"abc\0\0", "not text"),
    ] {
        let message = read_all(bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
