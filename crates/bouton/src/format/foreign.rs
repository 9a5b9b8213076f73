//! Formats that are not read. Each is named in its refusal, and never taken for a list of edges.

use rustc_hash::FxHashSet;

use super::adjacency_list::is_symmetric;
use super::text::{Source, after_prefix, is_comment, is_digits};
use crate::error::Error;
use crate::fault::{Checked, Field, remedy};

const COMPRESSED: &str = "is compressed; unpack it first, as with gunzip";
const SAVE: &str = "save the graph as an edge list, CSV or GraphML";

/// The first bytes of files that are often mistaken for text, and the way out.
const NOT_TEXT: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", COMPRESSED),
    (b"BZh91", "is compressed; unpack it first, as with bunzip2"),
    (b"\xfd7zXZ", "is compressed; unpack it first, as with unxz"),
    (
        b"\x28\xb5\x2f\xfd",
        "is compressed; unpack it first, as with unzstd",
    ),
    (
        b"PK\x03\x04",
        "is a workbook or a zip archive; save the sheet as CSV, or unpack it",
    ),
    (b"\xd0\xcf\x11\xe0", "is a workbook; save the sheet as CSV"),
    (b"\x93NUMPY", "is a NumPy array; save it with numpy.savetxt"),
    (
        b"MATLAB 5",
        "is a MATLAB file; save the matrix with writematrix",
    ),
    (
        b">>planar_code",
        "is in planar code; have plantri write graph6",
    ),
];

/// How one of the first lines starts, in any letter case, and the format that this shows.
const OPENINGS: [(&str, &str); 14] = [
    ("LEDA.GRAPH", "LEDA's format"),
    ("dl n=", "UCINET's DL"),
    ("dl n =", "UCINET's DL"),
    ("format = fullmatrix", "UCINET's DL"),
    ("format = edgelist", "UCINET's DL"),
    ("nodedef>", "GDF"),
    ("*node data", "VNA"),
    ("(tlp ", "Tulip's format"),
    ("33D32945", "SteinLib's format"),
    ("EDGE_WEIGHT_TYPE", "TSPLIB's format"),
    ("@startuml", "PlantUML"),
    ("flowchart ", "Mermaid"),
    ("[,1] ", "a matrix as R prints it"),
    ("IGRAPH ", "igraph's summary"),
];

pub(super) fn refuse_binary(bytes: &[u8], name: &str) -> Checked<()> {
    match NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some((_, cause)) => Err(Error::invalid(format!("{name} {cause}")).into()),
        None => Ok(()),
    }
}

pub(super) fn refuse_nul(source: Source<'_>) -> Checked<()> {
    let refusal = |at| Err(source.fault(at, format_args!("this is not text; {SAVE}")));
    source.text.find('\0').map_or(Ok(()), refusal)
}

pub(super) fn refuse_text(source: Source<'_>) -> Checked<()> {
    let opens = |line: &str| {
        let is_mermaid = ["graph TD", "graph TB", "graph LR"].contains(&line.trim_end_matches(';'));
        let found = (OPENINGS.iter()).find(|(start, _)| after_prefix(line, start).is_some());
        found
            .map(|found| found.1)
            .or(is_mermaid.then_some("Mermaid"))
            .or(is_plantri(line).then_some("plantri's ascii code"))
    };
    let name = (source.lines().take(8).find_map(opens))
        .or_else(|| is_tgf(source).then_some("the Trivial Graph Format (TGF)"))
        .or_else(|| is_metis(source).map(|()| "METIS's format"));
    let Some(name) = name else { return Ok(()) };
    let cause = format!("this looks like {name}, which is not read");
    let remedy = remedy![
        SAVE,
        ", or if it is something else name that with ",
        Field::Format
    ];
    Err(source
        .fault(source.after_comments().0, cause)
        .with_remedy(remedy))
}

/// `4 bcd,adc,abd,acb`
fn is_plantri(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(size, lists)| {
        size.parse() == Ok(lists.split(',').count())
            && lists.matches(',').count() > 2
            && lists
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b',')
    })
}

/// Vertices with their labels, a line `#`, and then edges between those vertices.
fn is_tgf(source: Source<'_>) -> bool {
    let (_, text) = source.after_comments();
    let mut marks = text.match_indices("\n#").map(|(at, _)| at);
    let is_alone = |&at: &usize| {
        text[at + 2..]
            .lines()
            .next()
            .is_none_or(|rest| rest.trim().is_empty())
    };
    let Some(mark) = marks.find(is_alone) else {
        return false;
    };
    let lines = |text| Source { text, ..source }.lines().map(str::split_whitespace);
    let mut ids = FxHashSet::default();
    lines(&text[..mark]).all(|mut words| ids.insert(words.next()))
        && lines(&text[mark..]).next().is_some()
        && lines(&text[mark..])
            .all(|mut words| ids.contains(&words.next()) && ids.contains(&words.next()))
}

/// The numbers of vertices and edges and perhaps flags for weights, then each vertex's neighbours.
fn is_metis(source: Source<'_>) -> Option<()> {
    let mut lines = source
        .after_comments()
        .1
        .lines()
        .filter(|line| !is_comment(line));
    let head: Vec<_> = lines.next()?.split_whitespace().take(5).collect();
    let number = |place: usize| head.get(place).and_then(|word| word.parse::<usize>().ok());
    let (vertices, edges, flags) = (number(0)?, number(1)?, number(2).unwrap_or(0));
    let is_head = head.len() <= 4 && head.iter().all(|word| is_digits(word));
    (is_head && edges > 0 && [0, 1, 10, 11].contains(&flags)).then_some(())?;
    let (skipped, step) = (flags / 10 * number(3).unwrap_or(1), 1 + flags % 10);
    let arcs = (1usize..).zip(lines).flat_map(|(u, line)| {
        let neighbours = line.split_whitespace().skip(skipped).step_by(step);
        neighbours.map(move |v| (u, v.parse().unwrap_or(usize::MAX)))
    });
    let mut listed = 0;
    let in_range = |(u, v): (usize, usize)| {
        listed += 1;
        u != v && u.max(v) <= vertices
    };
    (arcs.clone().all(in_range) && listed / 2 == edges && is_symmetric(arcs)).then_some(())
}
