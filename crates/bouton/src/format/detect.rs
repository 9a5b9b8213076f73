//! Tells the format from the content.
//!
//! Some formats announce themselves. The rest are words on lines, and each is chosen only if all of
//! the text fits it. Where a table of edges fits too, the text is refused.

use super::claims::Claims;
use super::draft::Input;
use super::{
    Format, adjacency_list, counted, dimacs, dot, edge_list, foreign, gml, graph6, json, lgl,
    matrix_market, pajek, printed,
};
use crate::fault::Checked;

pub(super) fn format(input: Input<'_>) -> Checked<Format> {
    let source = input.source;
    let (_, text) = source.after_comments();
    let is_xml = |start: &&str| text.starts_with(start);
    Ok(if edge_list::is_ours(source.text) {
        Format::EdgeList
    } else if matrix_market::banner(source).is_some() {
        Format::MatrixMarket
    } else if ["<?xml", "<!", "<graphml", "<gexf"].iter().any(is_xml) {
        Format::GraphMl
    } else if dot::detect(source) {
        Format::Dot
    } else if json::detect(text) {
        Format::Json
    } else if gml::detect(source) {
        Format::Gml
    } else if pajek::detect(source) {
        Format::Pajek
    } else if dimacs::detect(source) {
        Format::Dimacs
    } else if adjacency_list::is_announced(source) {
        Format::AdjacencyList
    } else {
        foreign::refuse_text(source)?;
        unannounced(input)?
    })
}

fn unannounced(input: Input<'_>) -> Checked<Format> {
    let source = input.source;
    Ok(if lgl::detect(source)? && !graph6::fits(source) {
        Format::Lgl
    } else if graph6::detect(source) {
        Format::Graph6
    } else if printed::detect(source) || Claims::find(source).has_sides {
        Format::Table
    } else if counted::detect(source)? {
        Format::Counted
    } else if adjacency_list::detect(input)? {
        Format::AdjacencyList
    } else {
        Format::Table
    })
}
