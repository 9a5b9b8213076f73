//! A row for each edge.

use super::Format;
use super::draft::{Draft, Input, Sink};
use super::repeats::Repeats;
use crate::error::Result;

pub(super) fn read(input: Input<'_>, sink: Sink<'_>) -> Result<()> {
    let mut draft = Draft::new(input, Format::EdgeList, Repeats::Unstated);
    for line in input.source.lines() {
        let at = input.source.at(line);
        let mut fields = line.split_whitespace();
        let (Some(u), Some(v), weight, None) =
            (fields.next(), fields.next(), fields.next(), fields.next())
        else {
            return Err(input.source.fault(at, "an edge is two names and a weight"));
        };
        let ends = [draft.vertex(u)?, draft.vertex(v)?];
        draft.edge(at, ends, weight, "the third column")?;
    }
    sink(draft.finish()?)
}
