//! Tells the format from the content.

use super::draft::Input;
use super::text::Source;
use super::{
    Format, adjacency_list, counted, dimacs, dot, edge_list, gml, graph6, json, lgl, matrix_market,
    pajek,
};
use crate::error::Error;
use crate::fault::Checked;

/// The first bytes of files that are often mistaken for text, and the way out.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (
        b"\x1f\x8b",
        "is compressed; unpack it first, as in: gunzip -c FILE | bouton solve -",
    ),
    (
        b"BZh91",
        "is compressed; unpack it first, as in: bunzip2 -c FILE | bouton solve -",
    ),
    (
        b"PK\x03\x04",
        "is a workbook or a zip archive; save the sheet as CSV, or unpack it",
    ),
    (b"\xd0\xcf\x11\xe0", "is a workbook; save the sheet as CSV"),
    (b"\x93NUMPY", "is a NumPy array; save it with numpy.savetxt"),
    (
        b"LEDA.GRAPH",
        "is in LEDA's format; save it as GraphML or an edge list",
    ),
];

pub(super) fn refuse_foreign(bytes: &[u8], source: Source<'_>) -> Checked<()> {
    if let Some((_, cause)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::invalid(format!("{} {cause}", source.name)).into());
    }
    source.text.find('\0').map_or(Ok(()), |at| {
        Err(source.fault(
            at,
            "this is not text; save the graph as an edge list, CSV or GraphML",
        ))
    })
}

pub(super) fn format(input: Input<'_>) -> Checked<Format> {
    let source = input.source;
    let (_, text) = source.after_comments();
    Ok(if edge_list::is_ours(source.text) {
        Format::EdgeList
    } else if matrix_market::banner(source).is_some() {
        Format::MatrixMarket
    } else if ["<?xml", "<!", "<graphml", "<gexf"]
        .iter()
        .any(|start| text.starts_with(start))
    {
        Format::GraphMl
    } else if dot::detect(source) {
        Format::Dot
    } else if gml::detect(source) {
        Format::Gml
    } else if lgl::detect(source) {
        Format::Lgl
    } else if graph6::detect(source) {
        Format::Graph6
    } else if json::detect(text) {
        Format::Json
    } else if pajek::detect(source) {
        Format::Pajek
    } else if dimacs::detect(source) {
        Format::Dimacs
    } else if adjacency_list::detect(source) {
        Format::AdjacencyList
    } else if counted::detect(input)? {
        Format::Counted
    } else {
        Format::Table
    })
}
