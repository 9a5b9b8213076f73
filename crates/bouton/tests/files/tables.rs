//! Edge lists and matrices, as people type them and spreadsheets save them.

use bouton::format::{Format, Parallel, ReadOptions};

use crate::{assert_reads, assert_refused, read};

const PATH: &str = "a-b:2 b-c:5";

#[test]
fn separators_headers_and_titles() {
    let files = [
        "a b 2\nb c 5",
        "  a   b\t2 # first\n% other\n// comments\nb\tc\t5",
        "a\t\tb\t2\nb\t\tc\t5",
        "a, b, 2\nb, c, 5",
        "a;b;2,0\nb;c;5,0",
        "a b 2,0\nb c 5,0",
        "a\u{a0}b\u{a0}2\nb c 5",
        "\"a\",\"b\",\"2\"\n\"b\",\"c\",\"5\"",
        "a,b,2,,\n,,,,\nb,c,5,,",
        ",,a,b,2\n,,b,c,5",
        "a -- b 2\nb -- c 5",
        "sep=;\nfrom;to;weight\na;b;2\nb;c;5",
        "| From | To | Weight |\n|---|---|--:|\n| a | b | 2 |\n| b | c | 5 |",
        "WEIGHT,Target,source\n2,b,a\n5,c,b",
        "w u v\n2 a b\n5 b c",
        "weight,target,source,\n2,b,a,0\n5,c,b,1",
        ",from,to,weight\n#N/A,a,b,2\n1,b,c,5",
        "```\na b 2\nb c 5\n```",
        "a,b,weight\na,b,2\nb,c,5",
        "Node 1,Node 2,Edge weight (tokens)\na,b,2\nb,c,5",
        "Von;Nach;Gewicht\na;b;2\nb;c;5",
        "source,target,tokens\na,b,2\nb,c,5",
        "Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,2.0\nb,c,Undirected,1,,5.0",
        "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 5",
        "Unnamed: 0,source,target,weight\n0,a,b,2\n1,b,c,5",
        "#,source,target,weight\n1,a,b,2\n2,b,c,5",
        "# weight source target\n2 a b\n5 b c",
        "0,1,2\na,b,2\nb,c,5",
        ",0,1,2\n0,a,b,2\n1,b,c,5",
        "source,target,weight\na,b,2\nsource,target,weight\nb,c,5",
        "My graph\na b 2\nb c 5",
        "Graph with weights\na b 2\nb c 5",
        "Edges from source to target\n\nsource target weight\na b 2\nb c 5",
        "Table 1, from the paper\nExported 2024-01-02\n\nfrom\tto\tweight\na\tb\t2\nb\tc\t5",
        "a b {'weight': np.int64(2), 'note': 'x, y: }'}\nb c {'pos': (1, 2), \"weight\": np.float64(5.0)}",
        "a,b,{'color': 'red', 'weight': 2}\nb,c,{'color': 'red', 'weight': 5}",
    ];
    assert_reads(&ReadOptions::default(), &files.map(|file| (file, PATH)));
}

#[test]
fn names_are_text() {
    assert_reads(
        &ReadOptions::default(),
        &[
            ("010 10 2\n10 1 3", "1-10:3 10-010:2"),
            ("(0, 0) (0, 1) 3", "(0, 0)-(0, 1):3"),
            ("[0, 0] [0, 1] 3", "[0, 0]-[0, 1]:3"),
            (
                "New York,Boston\nBoston,Salt Lake City",
                "Boston-New York:1 Boston-Salt Lake City:1",
            ),
            (
                "New York\tBoston\t2\nBoston\tSan Jose\t3",
                "Boston-New York:2 Boston-San Jose:3",
            ),
            ("\"a \"\"x\"\"\" \"b\nc\" 2", "a \"x\"-b\nc:2"),
            ("a' (b 2\n(b c 3", "(b-a':2 (b-c:3"),
            ("u v\nv w", "u-v:1 v-w:1"),
            ("Room 0,Room 2", "Room 0-Room 2:1"),
            ("edge ID,source,target\n0,0,1", "0-1:1"),
            (
                "source target 3\ntarget sink 2",
                "sink-target:2 source-target:3",
            ),
            ("node1 node2\nnode2 node10", "node1-node2:1 node2-node10:1"),
            ("c d 3\np e 2", "c-d:3 e-p:2"),
            ("graph theory {'weight': 2}", "graph-theory:2"),
            (
                "Alexandria Rome\nRome Bern",
                "Alexandria-Rome:1 Bern-Rome:1",
            ),
            ("Von,Nach\n1,2\n2,3", "1-2:1 2-3:1"),
            ("0 1\n1 2", "0-1:1 1-2:1"),
            ("s t 4\ns 0 2\nt 0 3", "0-s:2 0-t:3 s-t:4"),
            ("0 1 2\n1 2 3\n2 0 4", "0-1:2 0-2:4 1-2:3"),
        ],
    );
}

#[test]
fn weights_are_exact_or_refused() {
    assert_reads(
        &ReadOptions::default(),
        &[
            ("a b 2.000e+00\nb c +5.", PATH),
            ("a b 2.000\nb c 5.000", PATH),
            ("a b 1.5e1", "a-b:15"),
            ("a;b;1 000\nb;c;1.000.000", "a-b:1000 b-c:1000000"),
            (
                "a b 123456789012345678901234567890",
                "a-b:123456789012345678901234567890",
            ),
        ],
    );
    assert_refused(
        &ReadOptions::default(),
        &[
            ("a b 2\nb c -1", 2, "negative"),
            ("a b 2\nb c nan", 2, "not a number"),
            ("a b x\nb c 2", 1, "not a number"),
            ("a b\nb c 2\nc d 3", 1, "no weight"),
            ("x y\na b 2\nb c 2", 1, "no weight"),
            ("a b {}\nb c {'weight': 2}", 1, "no weight"),
            ("from,to,weight\na,b,2\nb,c,", 3, "no weight"),
            ("a;b;1,000", 1, "thousands"),
            ("a;b;1.000", 1, "thousands"),
            ("a b 5\nb c 1.000", 2, "thousands"),
            ("a b 1.23457E+11", 1, "rounded"),
            ("a b 9007199254740993.0", 1, "rounded"),
            ("a b 1e+999999999", 1, "rounded"),
            ("a b 1e999999999", 1, "million digits"),
            ("from,to,weight\na,b,2,5", 2, "4 cells"),
            ("from,to,old weight,new weight\na,b,2,5", 2, "--weight-key"),
        ],
    );
}

#[test]
fn doubtful_rows_are_refused() {
    assert_refused(
        &ReadOptions::default(),
        &[
            ("a b 2\nb\nc d 1", 2, "two vertices"),
            ("a b 2\nNew York Boston 3", 2, "quotes"),
            ("a b 2\nb,c,3\nc,d,1\nd,e,1", 1, "two vertices"),
            ("from,to\n#REF!,b\nb,c", 2, "two vertices"),
            ("a-b 2\nb-c 5", 1, "one name or two"),
            ("a -> b\nb -> c", 1, "--undirected"),
            ("Source,Target,Type\na,b,Directed", 2, "--undirected"),
        ],
    );
}

#[test]
fn what_was_assumed_is_said() {
    for (text, words) in [
        ("My graph\na b 2\nb c 5", "line 1 is taken as a title"),
        (
            "Northern Railways\nRome Bern\nBern Oslo",
            "line 1 is taken as an edge",
        ),
        ("a b {'tokens': 2}", "'tokens' are not used"),
        ("from,to,year\na,b,2020", "'year' is taken as the weights"),
        ("a b 1e+06", "may have been rounded"),
        ("0,1,2\n1,2,1", "line 1 is taken as an edge"),
        ("1 2\n2.0 3", "'2' and '2.0'"),
        ("from,to\n#1,#2\na,b", "line 2 is taken as a comment"),
        ("a b 0\nb c 1", "1 edge of weight 0"),
    ] {
        let warnings = read(text).warnings.join("\n");
        assert!(warnings.contains(words), "{text:?} gave {warnings:?}");
    }
    assert_eq!(read("a b 0\nb c 1").graph.names(), ["a", "b", "c"]);
}

#[test]
fn a_key_chooses_the_weights() {
    let options = ReadOptions::default().with_weight_key(Some("Tokens"));
    assert_reads(
        &options,
        &[
            ("a b {'tokens': 2, 'weight': 0.5}\nb c {'tokens': 5}", PATH),
            ("from,to,weight,tokens\na,b,1,2\nb,c,1,5", PATH),
        ],
    );
    assert_refused(&options, &[("a b {'size': 2}", 1, "one of 'size'")]);
}

#[test]
fn edges_are_in_order_of_their_ends() {
    let reading = read("v10 v2 1\nv2 v1 2\nv1 v10 3");
    assert_eq!(reading.graph.names(), ["v10", "v2", "v1"]);
    assert_eq!(crate::edges(&reading.graph), "v1-v2:2 v1-v10:3 v2-v10:1");
    assert!(
        reading
            .edge_order()
            .unwrap()
            .ends_with("'v1'-'v2', 'v1'-'v10', 'v2'-'v10'.")
    );
    assert_eq!(read("a b\na c").edge_order(), None);
}

#[test]
fn repeated_edges() {
    let plain = ReadOptions::default;
    assert_reads(
        &plain(),
        &[
            ("a b 2\nb a 2\na a 1", "a-a:1 a-b:2"),
            ("source,target,key,weight\na,b,0,2\na,b,1,2", "a-b:2 a-b:2"),
        ],
    );
    assert_refused(
        &plain(),
        &[
            ("a b 2\nb a 2\nb c 1", 2, "--parallel merge"),
            ("a b 2\nb a 3", 2, "--parallel keep"),
            ("a a 2\na a 2", 2, "--parallel keep"),
        ],
    );
    assert_reads(
        &plain().with_parallel(Parallel::Keep),
        &[
            ("a b 2\nb a 2", "a-b:2 a-b:2"),
            (",a,b\na,0,2\nb,2,0", "a-b:2"),
        ],
    );
    let merge = plain().with_parallel(Parallel::Merge);
    assert_reads(&merge, &[("a b 2\na b 2\nb c 5", PATH)]);
    assert_refused(&merge, &[("a b 2\na b 3", 2, "weights differ")]);
}

#[test]
fn matrices() {
    let named = [
        ",a,b,c\na,0,2,0\nb,2,0,5\nc,0,5,0",
        "Weights;;;\n;;;\nvertex;a;b;c\na;;2,0;\nb;2,0;;5,0\nc;;5,0;",
        ",c,a,b\na,0,0,2\nb,5,2,0\nc,0,0,5",
        "a,b,c\n0,2,0\n2,0,5\n0,5,0",
        ",A,B,C\na,0,2,0\nb,2,0,5\nc,0,5,0",
        "  a b c\na 0 2 0\nb 2 0 5\nc 0 5 0",
        "a\t0\t2\t0\nb\t2\t0\t5\nc\t0\t5\t0",
    ];
    assert_reads(&ReadOptions::default(), &named.map(|file| (file, PATH)));
    assert_reads(
        &ReadOptions::default(),
        &[
            (",0,1,2\n0,0,2,0\n1,2,0,5\n2,0,5,0", "0-1:2 1-2:5"),
            (",0,1\n0,3,2\n1,2,0", "0-0:3 0-1:2"),
            ("u,v,w\n0,1,3\n1,0,0\n3,0,0", "u-v:1 u-w:3"),
            ("a,0,2\nb,2,0", "a-b:2"),
            ("0,1,2,3\n0,1,0,0\n1,0,0,0\n0,0,7,0\n0,0,0,0", "0-1:1 2-2:7"),
            (
                "The adjacency matrix\n0 1 0 0\n1 0 0 0\n0 0 0 2\n0 0 2 0",
                "0-1:1 2-3:2",
            ),
            (",from,to,x\nfrom,0,1,0\nto,1,0,0\nx,0,0,0", "from-to:1"),
        ],
    );
    let size = 80;
    let row = |u: usize| {
        (0..size)
            .map(|v| if u.abs_diff(v) == 1 { "1 " } else { "0 " })
            .collect::<String>()
            + "\n"
    };
    assert_eq!(
        read((0..size).map(row).collect::<String>())
            .graph
            .edges()
            .len(),
        size - 1
    );
}

#[test]
fn doubtful_matrices() {
    let (square, triangle) = ("0 2 1\n2 0 5\n1 5 0", ",a,b,c\na,,2,\nb,,,5\nc,,,");
    assert_refused(
        &ReadOptions::default(),
        &[
            (square, 1, "--format matrix"),
            ("0 1\n1 0", 1, "--format matrix"),
            ("0,1,2\n0,2,1\n2,0,5\n1,5,0", 2, "--format matrix"),
            (triangle, 2, "--undirected"),
            (",a,b\na,0,NaN\nb,2,0", 2, "'NaN'"),
            (",1,2,3\n1,,5,4\n2,5,,6\n3,4,6,", 1, "names or weights"),
            ("0 1 0 0\n1 0 0 0\n0 0 0 x\n0 0 1 0", 3, "'x'"),
            ("0 1 0 0\n1 0 0 0\n0 0 0 1", 1, "square"),
        ],
    );
    assert_reads(
        &ReadOptions::default().with_format(Format::Matrix),
        &[(square, "0-1:2 0-2:1 1-2:5")],
    );
    assert_reads(
        &ReadOptions::default().with_format(Format::EdgeList),
        &[("0 1 2\n1 2 3\n2 3 4", "0-1:2 1-2:3 2-3:4")],
    );
    let undirected = ReadOptions::default().with_undirected(true);
    assert_reads(&undirected, &[(triangle, PATH)]);
    assert_refused(&undirected, &[(",a,b\na,0,2\nb,3,0", 3, "weights differ")]);
}

#[test]
fn a_header_that_lacks_one_end_is_refused() {
    let cases =
        ["source,weight\na,2\nb,3", "Cost\tTo\n2\ta\n3\tb"].map(|text| (text, 1, "only one end"));
    assert_refused(&ReadOptions::default(), &cases);
}
