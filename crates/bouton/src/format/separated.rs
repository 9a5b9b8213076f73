//! Text in rows and columns: finds its separator, and whether it lists edges or is a matrix.

use super::Format;
use super::draft::{Input, Sink};
use super::header::{Header, check_both_ends};
use super::number::is_numeric;
use super::rows::{Row, SPACES};
use super::table::Table;
use super::text::{Source, after_prefix, is_digits};
use super::{bare_rows, edge_list, matrix};
use crate::fault::Checked;

const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', SPACES];

pub(super) fn read(input: Input<'_>, format: Format, sink: Sink<'_>) -> Checked<()> {
    let source = input.source;
    // The House of Graphs puts a blank line between matrices.
    if format != Format::EdgeList
        && let Some(squares) = squares(source)
    {
        return squares.into_iter().try_for_each(|square| {
            let text = &source.text[..source.at(square) + square.len()];
            let input = Input {
                source: Source { text, ..source },
                ..input
            };
            matrix::read(input, &Table::new(input, square, SPACES)?, true)?
                .map_or(Ok(()), &mut *sink)
        });
    }
    // Excel names the separator in a first line of its own.
    let stated = after_prefix(source.text, "sep=").and_then(|rest| {
        let mut chars = rest.chars();
        let separator = chars.next().filter(|&c| c != '\n')?;
        Some((separator, chars.as_str().strip_prefix('\n')?))
    });
    let stated = stated.or(edge_list::is_ours(source.text).then_some((SPACES, source.text)));
    let tables = match stated {
        Some((separator, rest)) => vec![Table::new(input, rest, separator)?],
        None => (SEPARATORS.iter())
            .map(|&separator| Table::new(input, source.text, separator))
            .collect::<Checked<_>>()?,
    };
    if format != Format::Matrix {
        for table in &tables {
            if let Some(header) = Header::find(source, table)? {
                if header.body == table.sample.len() && !header.is_comment {
                    return Ok(());
                }
                // A header such as u,v,w may be the top of a matrix.
                let is_terse =
                    format == Format::Table && header.row.filled().all(|name| name.len() <= 2);
                let matrix = if is_terse {
                    matrix::read(input, table, false)?
                } else {
                    None
                };
                return sink(
                    matrix.map_or_else(|| edge_list::read_under(input, table, &header), Ok)?,
                );
            }
        }
    }
    let table = likeliest(&tables);
    if table.sample.is_empty() {
        return Ok(());
    }
    if format != Format::EdgeList
        && let Some(reading) = matrix::read(input, table, format == Format::Matrix)?
    {
        return sink(reading);
    }
    check_both_ends(source, table)?;
    sink(bare_rows::read(input, table)?)
}

fn likeliest<'t, 'a>(tables: &'t [Table<'a>]) -> &'t Table<'a> {
    let spaced = &tables[tables.len() - 1];
    let score = |table: &&Table<'_>| table.agreement(table.tail());
    let best = tables
        .iter()
        .rev()
        .max_by_key(|table| score(table).0)
        .unwrap_or(spaced);
    let ((agreeing, width), (spaced_agreeing, spaced_width)) = (score(&best), score(&spaced));
    // As in `a b 2,0`, where the comma separates nothing.
    let ends_in_weight = |row: &Row<'_>| {
        row.width() == 3
            && is_numeric(row.cell(2))
            && !row
                .filled()
                .take(2)
                .any(|name| name.contains(best.rows.separator))
    };
    let splits_weight = width == 2 && spaced.tail().iter().all(ends_in_weight);
    let mixes_tabs = best.rows.separator == '\t'
        && width == spaced_width
        && spaced.agreement(&spaced.sample).0 > best.agreement(&best.sample).0;
    if agreeing == 0 || (spaced_agreeing == agreeing && (splits_weight || mixes_tabs)) {
        return spaced;
    }
    best
}

/// The stretches between blank lines, if there are several and each is a square of numbers.
fn squares(source: Source<'_>) -> Option<Vec<&str>> {
    let (mut found, mut lines) = (Vec::new(), source.lines());
    while let Some(first) = lines.next() {
        let (size, mut last) = (first.split_whitespace().count(), first);
        for place in 0..size {
            let line = if place == 0 { first } else { lines.next()? };
            let entries = line.split_whitespace();
            let is_row = entries.clone().count() == size
                && entries.clone().all(is_digits)
                && entries.clone().nth(place) == Some("0");
            if !is_row
                || (source.follows_blank_line(line) != (place == 0)
                    && !(found.is_empty() && place == 0))
            {
                return None;
            }
            last = line;
        }
        found.push(&source.text[source.at(first)..source.at(last) + last.len()]);
    }
    (found.len() > 1).then_some(found)
}
