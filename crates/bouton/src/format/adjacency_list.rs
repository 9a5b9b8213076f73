//! A vertex and its neighbours on each line, as networkx and `listg` write them or as `a: b c`.

use super::draft::{Draft, Input, Sink};
use super::repeats::Repeats;
use super::rows::{Row, Rows, SPACES, dictionary};
use super::text::Source;
use super::{Format, graph6};
use crate::fault::Checked;

/// The name before a colon, and what follows.
fn headed(line: &str) -> Option<(&str, &str)> {
    let (head, rest) = line.split_once(':')?;
    let head = head.trim();
    let is_name = !head.is_empty() && !head.contains([' ', '\t', ',', ';', '"']);
    (is_name && (rest.is_empty() || rest.starts_with([' ', '\t', ';']))).then_some((head, rest))
}

fn neighbours(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split([' ', '\t', ',', ';', '[', ']']);
    words.filter(|word| !word.is_empty())
}

pub(super) fn detect(source: Source<'_>) -> bool {
    // networkx dates these files, and no others.
    if source
        .text
        .lines()
        .take(3)
        .any(|line| line.starts_with("# GMT "))
    {
        return true;
    }
    let mut lines = source.lines().peekable();
    if lines
        .next_if(|line| graph6::is_listg_heading(line))
        .is_some()
    {
        return lines.next().and_then(headed).is_some();
    }
    let rows: Option<Vec<_>> = lines.take(30).map(headed).collect();
    rows.is_some_and(|rows| {
        let mut listed = rows.iter().flat_map(|(_, list)| neighbours(list));
        listed.any(|name| rows.iter().any(|(head, _)| *head == name))
    })
}

pub(super) fn read(input: Input<'_>, sink: Sink<'_>) -> Checked<()> {
    let mut lines = input.source.lines();
    if lines
        .next()
        .is_some_and(|line| headed(line).is_some() || graph6::is_listg_heading(line))
    {
        return read_headed(input, sink);
    }
    // The multiline form gives a vertex and its degree, then a line with data for each neighbour.
    let is_multiline = lines.any(|line| line.ends_with('}'));
    let source = input.source;
    let mut draft = Draft::new(input, Format::AdjacencyList, Repeats::Unstated);
    let (mut rows, mut row) = (Rows::new(source, source.text, SPACES), Row::default());
    while rows.read(&mut row)? {
        let u = draft.vertex(row.cell(0))?;
        if !is_multiline {
            for name in row.filled().skip(1) {
                let v = draft.vertex(name)?;
                draft.edge(row.at, [u, v], None, "")?;
            }
            continue;
        }
        let degree = row
            .cell(1)
            .parse::<usize>()
            .ok()
            .filter(|_| row.width() == 2);
        for _ in 0..degree.ok_or_else(|| {
            source.fault(row.at, "expected a vertex and the number of its neighbours")
        })? {
            let mut attributes = Vec::new();
            if !rows.read(&mut row)? || dictionary(row.cell(1), &mut attributes).is_none() {
                return Err(source.fault(
                    row.at,
                    "expected a neighbour and its data, such as: b {'weight': 2}",
                ));
            }
            let v = draft.vertex(row.cell(0))?;
            draft.edge_with(row.at, [u, v], attributes.iter().copied())?;
        }
    }
    sink(draft.finish()?)
}

fn read_headed(input: Input<'_>, sink: Sink<'_>) -> Checked<()> {
    let source = input.source;
    let mut lines = source.lines().peekable();
    while lines.peek().is_some() {
        lines.next_if(|line| graph6::is_listg_heading(line));
        let mut draft = Draft::new(input, Format::AdjacencyList, Repeats::Unstated);
        let in_graph = |line: &&str| !graph6::is_listg_heading(line);
        for (head, _) in lines.clone().take_while(in_graph).filter_map(headed) {
            draft.declare(source.at(head), head)?;
        }
        let mut current = None;
        while let Some(line) = lines.next_if(in_graph) {
            let at = source.at(line);
            let mut list = line;
            if let Some((head, rest)) = headed(line) {
                (current, list) = (Some(draft.vertex(head)?), rest);
            }
            let u = current.filter(|_| !list.contains([':', '(', '{', '='])).ok_or_else(|| {
                source.fault(at, "expected a vertex and its neighbours, such as a: b c; for weights, write an edge list")
            })?;
            for name in neighbours(list) {
                let v = draft.vertex(name)?;
                draft.edge(at, [u, v], None, "")?;
            }
        }
        sink(draft.finish()?)?;
    }
    Ok(())
}
