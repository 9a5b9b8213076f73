//! Files in the layouts of public ones, and others of the same kinds.

use bouton::format::{Format, Parallel, ReadOptions};
use bouton::{Ask, Field, Game, Settings};

use crate::{assert_reads, assert_refused, edges, input, read, read_all, read_with};

const PATH: &str = "a-b:1 b-c:1";

#[test]
fn each_file_gives_its_graph() {
    for (name, vertices, expected) in [
        ("commented-triangle.edgelist", 3, "1-2:1 1-3:1 2-3:1"),
        ("star.lgl", 4, "fort-hub:1 hub-mill:1 hub-quay:1"),
        ("tree.txt", 5, "1-2:2 1-3:1 3-4:3 3-5:1"),
        ("r-write-csv.csv", 5, "1-2:1 2-3:1 3-4:1 4-5:1"),
        ("header-stones.csv", 3, "a-b:2 a-c:1 b-c:3"),
        ("konect-bip.txt", 5, "1-r1:1 2-r1:1 2-r2:1 3-r2:1"),
        ("tuple-list.txt", 4, "0-1:2 0-2:2 1-2:3 2-3:1"),
        ("comma.adjlist", 3, "0-1:1 1-2:1"),
        ("multiline.adjlist", 3, PATH),
        ("star.adjlist", 3, "a-b:1 a-c:1"),
        ("nested-weights.json", 4, "a-b:2 a-d:5 b-c:3 c-d:4"),
        ("capital-id.json", 2, "a-b:1"),
        ("cytoscape-flat.json", 2, "a-b:1"),
        ("comment.graphml", 2, "a-b:5"),
        ("doctype.graphml", 3, PATH),
        ("reopened.dot", 2, "a-b:3"),
        ("key.dot", 2, "a-b:1"),
        ("backslash.dot", 4, r"a\\b-c:1 a\b-d:1"),
        ("no-break-space.dot", 2, "a\u{a0}b-c:1"),
        ("partition.paj", 2, "1-2:1"),
        ("two-mode.net", 3, "1-2:2 1-3:3"),
        ("no-id.gml", 3, "0-1:1"),
        ("entity.gml", 2, "Bär-x:1"),
        ("late.gml", 2, "0-1:1"),
        ("exponent.mtx", 2, "1-2:1234560"),
        ("ruled-comment.col", 2, "1-2:1"),
        (
            "two-spellings.csv",
            3,
            "Café-Mill:2 Café-Quay:1 Mill-Quay:3",
        ),
        ("last-byte-1252.edgelist", 3, "café-x:1 x-y:1"),
    ] {
        let graph = read(input(name)).graph;
        assert_eq!(
            (graph.names().len(), &*edges(&graph)),
            (vertices, expected),
            "{name}"
        );
    }
    assert_eq!(read_all(input("backticks.g6")).unwrap().len(), 3);
    let lists = read_all(input("two-lists.lst")).unwrap();
    let lists: Vec<_> = lists.iter().map(|reading| edges(&reading.graph)).collect();
    assert_eq!(lists, ["1-2:1 2-3:1", "1-2:1 1-3:1 2-3:1"]);
}

#[test]
fn the_advised_way_out_leads_to_the_right_graph() {
    let plain = ReadOptions::default;
    for (name, advice, options, expected) in [
        (
            "bipartite.lgl",
            "--format lgl",
            plain().with_format(Format::Lgl),
            "u1-v1:2 u1-v2:3 u2-v1:4 u2-v2:5",
        ),
        (
            "n-m-start.txt",
            "--format counted",
            plain().with_format(Format::Counted),
            "1-2:3 1-4:2 2-3:2 3-5:1",
        ),
        (
            "snap-directed.txt",
            "--undirected",
            plain().with_undirected(true),
            "0-1:1 1-2:1 2-3:1",
        ),
        (
            "directg.txt",
            "--undirected",
            plain().with_undirected(true),
            "1-2:1",
        ),
    ] {
        let message = read_with(input(name), &plain()).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
        assert_eq!(
            edges(&read_with(input(name), &options).unwrap().graph),
            expected
        );
    }
}

#[test]
fn other_formats_and_totals_are_named_even_if_the_weights_are_replaced() {
    for (bytes, words) in [
        (input("labels.tgf"), "TGF"),
        (input("metis.graph"), "METIS"),
        (input("vcolg.txt"), "vcolg"),
        (
            input("total-row.csv"),
            "line 6: the matrix has a row 'Total'",
        ),
        ("4 4\n2 4\n1 3\n2 4\n1 3".into(), "METIS"),
        ("3 2 001\n2 5\n1 5 3 7\n2 7".into(), "METIS"),
        ("3 0 0 0 0\n3 1 0 0 1  0 2".into(), "vcolg"),
        ("DL n=3\ndata:\n1 2".into(), "UCINET"),
        ("graph TD\nA --> B".into(), "Mermaid"),
        ("a pp b\nb pp c".into(), "no weight"),
        ("New York Boston\nBoston Salem".into(), "quotes"),
        ("a,b,tokens\nb,c,2\nc,a,3".into(), "header"),
        ("4 5\n1 2 3\n2 3 1".into(), "do not match"),
        ("a b 2\nb c 3\nTotal 5".into(), "totals"),
        (
            ",p,q,r,Sum\np,0,1,1,2\nq,1,0,0,1\nr,1,0,0,1".into(),
            "column 'Sum'",
        ),
        (",p,q,Total\np,0,1,1\nq,1,0,1\nTotal,1,1,2".into(), "totals"),
        ("(0, 1) 3\n(1, 2) 4".into(), "one name or two"),
    ] {
        for replaced in [false, true] {
            let options = ReadOptions::default().with_weights_replaced(replaced);
            let found =
                read_with(&bytes, &options).map_or_else(|e| e.to_string(), |r| edges(&r.graph));
            assert!(found.contains(words), "{words}: {found}");
        }
    }
}

#[test]
fn what_is_left_out_is_named() {
    for (bytes, words) in [
        (input("blank-corner.csv"), "the corner is blank"),
        (input("partition.paj"), "'*Partition'"),
        (input("r-write-csv.csv"), "number the rows"),
        (
            "My graph\np edge 2 1\ne 1 2".into(),
            "line 1 is taken as a title",
        ),
        ("p edge 2 1\nn 1 7\ne 1 2".into(), "1 line about vertices"),
        ("My graph\n*Vertices 2".into(), "line 1 is taken as a title"),
        (
            "My note\ngraph [ node [ id 0 ] ]".into(),
            "line 1 is taken as a title",
        ),
        ("# Nodes: 3 Edges: 1\n0 1".into(), "only 2"),
    ] {
        let warnings = read(bytes).warnings.join("\n");
        assert!(warnings.contains(words), "{words}: {warnings}");
    }
}

#[test]
fn remedies_keep_their_fields() {
    let (options, budget) = (ReadOptions::default(), bouton::Budget::default());
    let read =
        |text: &str| bouton::format::read_one_checked(text.as_bytes(), "file", &options, &budget);
    let remarks = [
        read("a -> b").unwrap_err().remark(),
        read("a b {'tokens': 2}").unwrap().remarks()[0].clone(),
    ];
    for (remark, field) in remarks.iter().zip([Field::Undirected, Field::WeightKey]) {
        assert!(
            !remark.spelled(|_| String::new()).contains("--"),
            "{remark}"
        );
        assert_eq!(
            remark
                .remedy
                .as_ref()
                .unwrap()
                .mentions()
                .next()
                .unwrap()
                .field,
            field
        );
    }
}

#[test]
fn a_move_numbers_its_edge_as_a_list_of_weights_does() {
    let options = ReadOptions::default().with_parallel(Parallel::Keep);
    let reading = read_with(input("zero-edge-number.txt"), &options).unwrap();
    assert!(
        reading
            .edge_order()
            .unwrap()
            .ends_with(": 'a'-'c', 'a'-'c'.")
    );
    let (game, settings) = (reading.into_game(), Settings::default());
    let listed = game
        .with_weights(&[1u8.into(), 3u8.into()], &settings.budget)
        .unwrap();
    for game in [game, listed] {
        let position = Game::Graph(game).token_at(None).unwrap();
        let answer = bouton::solve(&position, Ask::default(), &settings).unwrap();
        assert_eq!(answer.to_json()["moves"][0]["edge"], 2);
    }
}

#[test]
fn a_header_is_held_against_the_body() {
    let plain = ReadOptions::default();
    assert_reads(
        &plain,
        &[("# directed: false\n# Nodes: 3 Edges: 2\na b\nb c", PATH)],
    );
    assert_reads(
        &plain.clone().with_undirected(true),
        &[("% asym\na b\nb a\nb c", PATH)],
    );
    assert_refused(
        &plain,
        &[
            ("% asym unweighted\n1 2", 1, "--undirected"),
            ("# Nodes: 4 Edges: 3\n0 1\n1 2", 1, "cut short"),
            ("% sym\n% 2 2 2\n1 2\n2 3", 2, "2 nodes"),
            ("*Vertices 3 1\n*Edges\n2 3", 3, "one side"),
            ("*Vertices 2\n*Matrix\n0 0", 1, "cut short"),
            (
                r#"{"options":{"type":"directed"},"edges":[]}"#,
                1,
                "--undirected",
            ),
        ],
    );
}

#[test]
fn others_of_the_same_kinds() {
    const NUMBERED: &str = "1-2:1 2-3:1";
    assert_reads(
        &ReadOptions::default(),
        &[
            ("# first part\n1 2\n# x\n2 3", NUMBERED),
            ("# left\n1 2\n# right\n2 3", NUMBERED),
            ("# 1\n2 4\n# 2\n3 5", "1-2:4 2-3:5"),
            ("# G\nBg", "0-1:1 1-2:1"),
            ("a b\nb c\nc", PATH),
            ("a b\nb a c\nc b", PATH),
            ("# GMT x\n0;1;2\n1\n2", "0-1:1 0-2:1"),
            ("# GMT x\na,1\nb,{'weight': 2}\nb,0", "a-b:2"),
            ("\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 2 3", NUMBERED),
            (
                ",V1,V2,V3\n1,Ash,Birch,2\n2,Birch,Cedar,5",
                "Ash-Birch:2 Birch-Cedar:5",
            ),
            (",V1,V2,V3\n1,0,1,0\n2,1,0,1\n3,0,1,0", NUMBERED),
            ("\"a\" \"b\"\n\"1\" 1 2\n\"2\" 2 3", NUMBERED),
            ("Edge list weights\n1 2 1\n2 3 1", NUMBERED),
            (
                ",V1,V2,\n1,1,2,\n2,2,3,\n3,3,4,\n4,4,5,",
                "1-2:1 2-3:1 3-4:1 4-5:1",
            ),
            ("stones,v,u\n2,b,a", "a-b:2"),
            ("```json\n{\"edges\": [[1, 2], [2, 3]]}\n```", NUMBERED),
            ("1. a b\n2. b c", PATH),
            ("a -- b;\nb -- c;", PATH),
            ("3 2\na b\nb c", PATH),
            ("a b 10^2\nb c 1_0", "a-b:100 b-c:10"),
            ("a b {'weight': 2, 'Weight': 3}", "a-b:2"),
            (
                "graph { subgraph s { edge [weight=3] } subgraph t { subgraph s { a -- b } } }",
                "a-b:1",
            ),
            (
                "graph { a -- b [key=0]; a -- b [key=1]; b -- a [key=1] }",
                "a-b:1 a-b:1",
            ),
            (
                r#"{"nodes":[{"key":"a"},{"key":"b"}],"edges":[{"source":"a","target":"b"}]}"#,
                "a-b:1",
            ),
            (
                r#"{"edges":[["a","b",2],["b","c",{"weight":5}]]}"#,
                "a-b:2 b-c:5",
            ),
            (
                r#"{"links":[{"source":{"id":"a","value":9},"target":{"id":"b"}}]}"#,
                "a-b:1",
            ),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("1 2 4\n2 1 3\n3 2 4\n4 1 3", 1, "--format adjlist"),
            ("0 --> 1\n1 --> 2", 1, "--undirected"),
            ("1-2 2-3", 1, "one name or two"),
            ("  [,1] [,2]\n[1,] 1 2", 1, "as R prints it"),
            ("4 bcd,adc,abd,acb", 1, "plantri"),
            ("0: 1 2", 1, "--format adjlist"),
            ("a b\nb c\nend", 3, "two vertices"),
        ],
    );
    let typed = ReadOptions::default().with_start(Some("Cafe\u{301}"));
    assert!(
        read_with("Café x", &typed)
            .unwrap()
            .graph
            .vertex("Cafe\u{301}")
            .is_ok()
    );
    assert_eq!(
        read_all("0 1\n1 0\n\n0 1 0\n1 0 1\n0 1 0\n").unwrap().len(),
        2
    );
}
