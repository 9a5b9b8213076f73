//! The numbers of vertices and edges, then the edges.
//!
//! Contest input has an edge on each later line, `listg -e` several, and `multig -T` and
//! `directg -T` put a whole graph on one line.

use super::draft::{Draft, Input, Sink};
use super::repeats::Repeats;
use super::text::{Source, without_comment};
use super::{Format, graph6};
use crate::fault::{Checked, Field, remedy};

/// The lines of one graph, checked against its counts.
struct Block<'a> {
    source: Source<'a>,
    first_line: &'a str,
    text: &'a str,
    vertices: usize,
    first_vertex: usize,
    /// The numbers for each edge: two, or three with a weight.
    stride: usize,
    is_one_line: bool,
    /// Whether it could not as well be a plain list of edges.
    is_distinctive: bool,
}

fn lines(source: Source<'_>) -> impl Iterator<Item = &str> {
    source
        .lines()
        .filter(|line| !graph6::is_nauty_remark(line))
        .map(without_comment)
}

/// Reads the next graph's extent. A fault is a line and a cause, which detection need not place.
fn block<'a>(
    source: Source<'a>,
    lines: &mut impl Iterator<Item = &'a str>,
) -> std::result::Result<Option<Block<'a>>, (&'a str, &'static str)> {
    const COUNTS: &str = "expected the numbers of vertices and edges, such as 4 5";
    const EDGES: &str =
        "the edges do not match the numbers of vertices and edges before them; correct those";
    let Some(mut first_line) = lines.next() else {
        return Ok(None);
    };
    let has_heading = graph6::is_listg_heading(first_line);
    if has_heading {
        first_line = lines.next().ok_or((first_line, COUNTS))?;
    }
    let mut words = first_line.split_whitespace();
    let mut count = || {
        words
            .next()
            .and_then(|word| word.parse::<usize>().ok())
            .ok_or((first_line, COUNTS))
    };
    let (vertices, edges) = (count()?, count()?);
    let inline = words.clone().count();
    let (mut stride, mut listed, mut widest, mut last_line) = (0, 0, 0, first_line);
    let (mut least, mut most) = (usize::MAX, 0);
    while listed < edges || (inline > 0 && listed == 0) {
        if inline == 0 {
            last_line = lines.next().ok_or((last_line, EDGES))?;
            words = last_line.split_whitespace();
        }
        let length = words.clone().count();
        if listed == 0 {
            stride = if length == 3 || (inline > 0 && Some(inline) == edges.checked_mul(3)) {
                3
            } else {
                2
            };
        }
        (listed, widest) = (listed + length / stride, widest.max(length));
        if length % stride != 0 || listed > edges || (inline > 0 && listed < edges) {
            return Err((last_line, EDGES));
        }
        for (_, word) in words
            .clone()
            .enumerate()
            .filter(|(place, _)| place % stride < 2)
        {
            let vertex: usize = word.parse().map_err(|_| (last_line, EDGES))?;
            (least, most) = (least.min(vertex), most.max(vertex));
        }
        if most > vertices || (most == vertices && least == 0) {
            return Err((last_line, EDGES));
        }
    }
    let is_nauty = has_heading || inline > 0 || widest > 3 || edges == 0;
    Ok(Some(Block {
        source,
        first_line,
        text: &source.text[source.at(first_line)..source.at(last_line) + last_line.len()],
        vertices,
        first_vertex: usize::from(least > 0 && (!is_nauty || (edges > 0 && most == vertices))),
        stride,
        is_one_line: inline > 0,
        is_distinctive: has_heading || widest > 2,
    }))
}

/// Whether the whole text has this form. It is an error if it has the form of an edge list too.
pub(super) fn detect(input: Input<'_>) -> Checked<bool> {
    const ENOUGH_GRAPHS: usize = 100;
    let (source, mut lines) = (input.source, lines(input.source));
    let (mut first, mut distinctive, mut graphs) = (None, false, 0);
    while !distinctive || graphs < ENOUGH_GRAPHS {
        match block(source, &mut lines) {
            Ok(Some(block)) => {
                graphs += 1;
                distinctive |= block.is_distinctive;
                first = first.or(Some(block).filter(|block| block.stride > 0 && graphs == 1));
            }
            Ok(None) => break,
            // So many lines of this form are no accident, and the reader will name the fault.
            Err(_) => return Ok(distinctive && graphs > 2),
        }
    }
    match first {
        Some(block) if !distinctive => Err(source
            .fault(
                source.at(block.first_line),
                "this could be the numbers of vertices and edges, or an edge",
            )
            .with_remedy(remedy![
                "add ",
                Field::Format.set("counted"),
                " or ",
                Field::Format.set("edgelist")
            ])),
        _ => Ok(distinctive),
    }
}

pub(super) fn read(input: Input<'_>, sink: Sink<'_>) -> Checked<()> {
    let (source, mut lines) = (input.source, lines(input.source));
    let fault = |(line, cause)| source.fault(source.at(line), cause);
    while let Some(block) = block(source, &mut lines).map_err(fault)? {
        let mut draft = Draft::new(input, Format::Counted, Repeats::Allowed);
        block.fill(&mut draft)?;
        sink(draft.finish()?)?;
    }
    Ok(())
}

impl Block<'_> {
    fn fill(&self, draft: &mut Draft<'_>) -> Checked<()> {
        let start = self.source.at(self.first_line);
        draft.number_vertices(start, self.first_vertex, self.vertices)?;
        if self.is_one_line && self.stride == 2 {
            draft.directed(start)?;
        }
        let part = Source {
            text: self.text,
            ..self.source
        };
        let mut words = lines(part).flat_map(str::split_whitespace).skip(2);
        while let (Some(u), Some(v)) = (words.next(), words.next()) {
            let at = self.source.at(u);
            let weight = if self.stride == 3 { words.next() } else { None };
            let ends = [draft.declared(at, u)?, draft.declared(at, v)?];
            draft.edge(at, ends, weight, "each edge's third number")?;
        }
        Ok(())
    }
}
