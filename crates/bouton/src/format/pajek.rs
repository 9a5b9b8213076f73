//! Pajek's networks.

use super::Format;
use super::draft::{Draft, Input, Sink};
use super::repeats::Repeats;
use super::rows::{Row, Rows, SPACES};
use super::text::{Source, after_prefix, is_one_of};
use crate::error::quoted;
use crate::fault::Checked;

/// What may follow an edge's ends in place of a weight: its colour, width, pattern or label.
const PARAMETERS: [&str; 6] = ["c", "w", "p", "l", "s", "a"];

pub(super) fn detect(source: Source<'_>) -> bool {
    source
        .lines()
        .take(5)
        .any(|line| after_prefix(line, "*vertices").is_some())
}

pub(super) fn read(input: Input<'_>, sink: Sink<'_>) -> Checked<()> {
    const START: &str = "expected the number of vertices, as in: *Vertices 4";
    let source = input.source;
    let (mut rows, mut row) = (Rows::new(source, source.text, SPACES), Row::default());
    let (mut current, mut section, mut matrix_rows) = (None::<Draft<'_>>, String::new(), 0);
    while rows.read(&mut row)? {
        let at = row.at;
        if row.cell(0).starts_with('*') {
            section = row.cell(0).to_ascii_lowercase();
            if section == "*vertices" {
                current
                    .take()
                    .map_or(Ok(()), |draft| sink(draft.finish()?))?;
                let count = row.cell(1).parse().map_err(|_| source.fault(at, START))?;
                matrix_rows = 0;
                current
                    .insert(Draft::new(input, Format::Pajek, Repeats::Allowed))
                    .number_vertices(at, 1, count)?;
            }
            continue;
        }
        // Anything before the first section is a title.
        if section.is_empty() {
            continue;
        }
        let draft = current.as_mut().ok_or_else(|| source.fault(at, START))?;
        if section.starts_with("*arcs") {
            draft.directed(at)?;
        }
        match section.as_str() {
            "*vertices" => {
                let vertex = draft.declared(at, row.cell(0))?;
                draft.vertices.describe(vertex, "label", row.cell(1).into());
            }
            "*edges" | "*arcs" => {
                let ends = [
                    draft.declared(at, row.cell(0))?,
                    draft.declared(at, row.cell(1))?,
                ];
                let weight = Some(row.cell(2)).filter(|word| !is_one_of(word, &PARAMETERS));
                draft.edge(at, ends, weight, "each edge's third number")?;
            }
            "*edgeslist" | "*arcslist" => {
                let u = draft.declared(at, row.cell(0))?;
                for id in row.filled().skip(1) {
                    draft.edge(at, [u, draft.declared(at, id)?], None, "")?;
                }
            }
            "*matrix" => {
                let size = draft.vertices.ids.len();
                if row.cells.len() != size || matrix_rows as usize >= size {
                    return Err(source.fault(at, format_args!("the matrix must have {size} rows of {size} entries, one for each vertex")));
                }
                draft.repeats = Repeats::Mirrored;
                for (v, cell) in (0..).zip(&row.cells) {
                    draft.cell(at, [matrix_rows, v], cell)?;
                }
                matrix_rows += 1;
            }
            _ => {
                let cause = "is not part of a network; save the network alone, as a .net file";
                return Err(
                    source.fault(at, format_args!("the section {} {cause}", quoted(&section)))
                );
            }
        }
    }
    current.map_or(Ok(()), |draft| sink(draft.finish()?))
}
