//! A row for each edge: plain lists, NCOL, CSV and TSV.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::draft::{Draft, Input, Listed};
use super::header::{Header, INDEX_NAMES, names_weight, plain};
use super::number::is_numeric;
use super::repeats::Repeats;
use super::rows::{Row, Rows, dictionary};
use super::table::{MAX_TITLES, Table, skipped};
use super::text::{is_comment, is_digits, is_one_of, is_spreadsheet_error};
use super::{Format, Reading, check_writable};
use crate::error::quoted;
use crate::fault::{Checked, Field, Remark, remedy};
use crate::graph::Graph;

/// The first line of what [`write_edge_list`] writes.
pub(super) const HEADER: &str = "# source target weight";
const MULTIGRAPH: &str = "# multigraph";

/// Writes a line `name name weight` for each edge, which networkx reads too.
///
/// A vertex without edges gets a loop of weight 0. The order of the vertices is not kept.
pub fn write_edge_list(graph: &Graph, mut out: impl Write) -> io::Result<()> {
    check_writable(graph)?;
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let names: Vec<_> = (graph.names().iter())
        .map(|name| match is_plain(name) {
            true => name.clone(),
            false => format!("\"{}\"", name.replace('"', "\"\"")),
        })
        .collect();
    if super::has_parallel_edges(graph) {
        writeln!(out, "{MULTIGRAPH}")?;
    }
    writeln!(out, "{HEADER}")?;
    let mut isolated = vec![true; names.len()];
    for edge in graph.edges() {
        let [u, v] = edge.ends;
        (isolated[u], isolated[v]) = (false, false);
        writeln!(out, "{} {} {}", names[u], names[v], edge.weight)?;
    }
    let mut alone = names.iter().zip(isolated).filter(|(_, alone)| *alone);
    alone.try_for_each(|(name, _)| writeln!(out, "{name} {name} 0"))
}

/// Whether the text starts as [`write_edge_list`] starts it.
pub(super) fn is_ours(text: &str) -> bool {
    text.lines().find(|line| *line != MULTIGRAPH) == Some(HEADER)
}

fn start<'a>(input: Input<'a>, table: &Table<'_>, titles: &[Row<'_>]) -> Checked<Draft<'a>> {
    // Counting the lines is quick, and refuses a file that is too large before it is parsed.
    let admit = |lines: usize| input.admit(lines.saturating_mul(size_of::<Listed>()));
    admit(
        input
            .source
            .text
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count(),
    )
    .or_else(|_| admit(input.source.lines().count()))?;
    let mut comments = input
        .source
        .text
        .lines()
        .take_while(|line| is_comment(line));
    let repeats = if comments.any(|line| line == MULTIGRAPH) {
        Repeats::Declared
    } else {
        Repeats::Unstated
    };
    let mut draft = Draft::new(input, Format::EdgeList, repeats);
    draft.weights.may_group_with_points = table.rows.separator == ';';
    draft.warnings.extend(skipped(input.source, titles));
    Ok(draft)
}

fn finish(input: Input<'_>, mut draft: Draft<'_>, rows: &Rows<'_>) -> Checked<Reading> {
    if let Some(at) = rows.doubtful_comment {
        draft.warn(format!(
            "line {} is taken as a comment; if it is an edge, put its first name in quotes",
            input.source.line(at)
        ));
    }
    // A spreadsheet or a column of floats turns 1 into 1.0.
    let twin = |id: &&String| {
        id.strip_suffix(".0")
            .is_some_and(|short| draft.vertices.find(short).is_some())
    };
    if let Some(id) = draft.vertices.ids.iter().find(twin) {
        let short = quoted(&id[..id.len() - 2]);
        draft.warn(format!(
            "names are text, so {short} and {} are different vertices",
            quoted(id)
        ));
    }
    draft.finish()
}

fn ends(
    input: Input<'_>,
    draft: &mut Draft<'_>,
    at: usize,
    [u, v]: [&str; 2],
) -> Checked<[u32; 2]> {
    if [u, v]
        .iter()
        .any(|name| name.is_empty() || is_spreadsheet_error(name))
    {
        let cause = "an edge needs two vertices, as in: a b 2; complete the line, or start it with # to skip it";
        return Err(input.source.fault(at, cause));
    }
    Ok([draft.vertex(u)?, draft.vertex(v)?])
}

/// Reads the rows under a header that names the columns.
pub(super) fn read_under<'a>(
    input: Input<'a>,
    table: &Table<'a>,
    header: &Header<'a>,
) -> Checked<Reading> {
    let mut draft = start(input, table, &table.sample[..header.body.saturating_sub(1)])?;
    let body = &table.sample[header.body..];
    let width = header.row.cells.len() + header.shift;
    let others: Vec<(usize, &str, String)> = (header.shift..width)
        .filter(|column| !header.ends.contains(column))
        .map(|column| (column, header.row.cell(column - header.shift)))
        .map(|(column, name)| (column, name, plain(name)))
        .collect();
    let named = |wanted: &str| {
        others
            .iter()
            .find(|(.., plain)| plain == wanted)
            .map(|found| found.0)
    };
    if named("key").is_some() {
        draft.repeats = Repeats::Declared;
    }
    let is_used = |column: usize| body.iter().any(|row| !row.cell(column).is_empty());
    for (column, ..) in others
        .iter()
        .filter(|(column, name, _)| *column > 0 && name.is_empty() && is_used(*column))
        .take(1)
    {
        draft.warn(format!("column {} has no name and is not used", column + 1));
    }
    let kind = named("type");
    let weight = weight_column(input, &others, body, &mut draft)?;

    let first = table.sample.get(header.body.saturating_sub(1));
    let mut rows = table
        .rows
        .from(first.map_or(input.source.text.len(), |row| row.at));
    let mut row = Row::default();
    while rows.read(&mut row)? {
        if !header.is_comment && row.cells == header.row.cells {
            continue;
        }
        if row.width() > width {
            return Err(input.source.fault(row.at, format_args!(
                "this row has {} cells, but the header names {width}; name every column, and put quotes around a cell that holds the separator",
                row.width()
            )));
        }
        if kind.is_some_and(|column| row.cell(column).eq_ignore_ascii_case("directed")) {
            draft.directed(row.at)?;
        }
        let ends = ends(
            input,
            &mut draft,
            row.at,
            header.ends.map(|column| row.cell(column)),
        )?;
        match &weight {
            Some((column, origin)) => draft.edge(row.at, ends, Some(row.cell(*column)), origin)?,
            None => {
                let cells = others
                    .iter()
                    .filter(|(.., plain)| !is_one_of(plain, &INDEX_NAMES));
                draft.edge_with(
                    row.at,
                    ends,
                    cells.map(|(column, name, _)| (*name, row.cell(*column))),
                )?;
            }
        }
    }
    finish(input, draft, &rows)
}

/// A column that holds the weights though it lacks one of the usual names, and its description.
fn weight_column(
    input: Input<'_>,
    others: &[(usize, &str, String)],
    body: &[Row<'_>],
    draft: &mut Draft<'_>,
) -> Checked<Option<(usize, String)>> {
    if input.options.weight_key.is_some() {
        return Ok(None);
    }
    let weights: Vec<_> = others
        .iter()
        .filter(|(.., plain)| plain.contains("weight"))
        .collect();
    let numeric: Vec<_> = (others.iter())
        .filter(|(.., plain)| !is_one_of(plain, &INDEX_NAMES) && plain != "key")
        .filter(|(column, ..)| body.iter().any(|row| is_numeric(row.cell(*column))))
        .collect();
    Ok(match (&weights[..], &numeric[..]) {
        ([(column, name, _)], _) => Some((*column, quoted(name))),
        ([(_, first, _), (_, second, _), ..], _) if !input.options.weights_replaced => {
            return Err(input
                .source
                .fault(
                    body.first().map_or(0, |row| row.at),
                    format_args!(
                        "both {} and {} could be the weight",
                        quoted(first),
                        quoted(second)
                    ),
                )
                .with_remedy(remedy!["choose a column with ", Field::WeightKey]));
        }
        ([], [(column, name, plain)]) => {
            if !names_weight(plain) && !input.options.weights_replaced {
                let name = quoted(name);
                draft.warnings.push(Remark::new(
                    format!("the column {name} is taken as the weights"),
                    remedy!["if it is something else, add ", Field::Weights.set(1)],
                ));
            }
            Some((*column, quoted(name)))
        }
        _ => None,
    })
}

/// Reads rows of two names and perhaps a weight.
pub(super) fn read_bare<'a>(input: Input<'a>, table: &Table<'a>) -> Checked<Reading> {
    let (source, sample) = (input.source, &table.sample);
    let candidates = 0..(sample.len() - 1).min(MAX_TITLES);
    let first = candidates
        .take_while(|&place| opening(&sample[place..]) == Opening::Title)
        .count();
    let (mut draft, body) = (start(input, table, &sample[..first])?, &sample[first..]);
    // pandas heads columns that have no names with 0,1,2.
    let may_be_header = table.rows.separator == ',' && is_numbering(&body[0]);
    if opening(body) == Opening::OddEdge || (may_be_header && first == 0) {
        let line = source.line(body[0].at);
        draft.warn(format!(
            "line {line} is taken as an edge; if it is a title or a header, start it with #"
        ));
    }
    let is_joined = |row: &Row<'_>| {
        let names = row.cell(0).split_once(['-', '–', ',', ':']);
        row.width() == 2
            && names.is_some_and(|(u, v)| {
                !u.is_empty() && !v.is_empty() && !u.starts_with(['(', '[', '{'])
            })
            && is_numeric(row.cell(1))
    };
    if input.options.format != Some(Format::EdgeList) && body.iter().all(is_joined) {
        return Err(source
            .fault(
                body[0].at,
                format_args!("{} could be one name or two", quoted(body[0].cell(0))),
            )
            .with_remedy(remedy![
                "write an edge as: a b 2, or add ",
                Field::Format.set("edgelist"),
                " if it is one"
            ]));
    }
    // pandas numbers the rows of a frame whose columns have no names.
    let is_indexed =
        first > 0 && sample[first - 1].cell(0).is_empty() && is_numbering(&sample[first - 1]);

    let last_row_is_numbers = body[body.len() - 1]
        .filled()
        .filter(|cell| is_numeric(cell))
        .count()
        > 2;
    let (mut rows, mut row) = (table.rows.from(body[0].at), Row::default());
    while rows.read(&mut row)? {
        if rows.separator == '\t' {
            row.cells.retain(|cell| !cell.is_empty());
        }
        if is_indexed {
            row.cells.remove(0);
        }
        if row.width() > 2 && matches!(row.cell(1), "-" | "--" | "–" | "—" | "<->" | "->" | "→")
        {
            if matches!(row.cell(1), "->" | "→") {
                draft.directed(row.at)?;
            }
            row.cells.remove(1);
        }
        if row.width() > 3 && last_row_is_numbers {
            return Err(source.fault(row.at, format_args!(
                "this row has {} cells, too many for an edge; name the columns in a header such as source,target,weight, or for a matrix make it square, with only numbers inside and the same names along its top and left side",
                row.width()
            )));
        }
        if row.width() > 3 {
            return Err(source.fault(row.at, format_args!(
                "this row has {} cells, but an edge is two names and a weight; put quotes around a name with spaces, or add a header such as source,target,weight ",
                row.width()
            )));
        }
        let ends = ends(input, &mut draft, row.at, [row.cell(0), row.cell(1)])?;
        let mut attributes = Vec::new();
        match dictionary(row.cell(2), &mut attributes) {
            Some(()) => draft.edge_with(row.at, ends, attributes.iter().copied())?,
            None => draft.edge(row.at, ends, Some(row.cell(2)), "the third column")?,
        }
    }
    finish(input, draft, &rows)
}

#[derive(PartialEq)]
enum Opening {
    Title,
    /// It has the form of an edge, but its first name is unlike the others, or neither name recurs.
    OddEdge,
    /// An edge, or a faulty one that must not be passed over.
    Edge,
}

fn is_numbering(row: &Row<'_>) -> bool {
    row.filled().eq(["0", "1", "2"]) || row.filled().eq(["0", "1"])
}

/// What the first of `rows` is, judging by the names in the others.
fn opening(rows: &[Row<'_>]) -> Opening {
    let [row, below @ .., last] = rows else {
        return Opening::Edge;
    };
    let has_weight = |row: &Row<'_>| {
        row.filled()
            .skip(2)
            .last()
            .is_some_and(|cell| is_numeric(cell) || cell.starts_with('{'))
    };
    let edges = below
        .iter()
        .filter(|row| row.width() == last.width() && has_weight(row) == has_weight(last));
    let names: FxHashSet<&str> = edges
        .chain([last])
        .flat_map(|row| row.filled().take(2))
        .collect();
    let all_numbers = names.iter().all(|name| is_numeric(name));
    let all_tuples = names.iter().all(|name| name.starts_with('('));
    let longest = names.iter().map(|name| name.len()).max().unwrap_or(0);
    let could_be_name = |word: &str| match (all_numbers, all_tuples) {
        (true, _) => is_numeric(word),
        (_, true) => word.starts_with('('),
        _ => word.len() <= longest,
    };
    let is_foreign = !names.iter().any(|name| is_digits(name));
    if is_numbering(row) && (row.cell(0).is_empty() || is_foreign) {
        return Opening::Title;
    }
    if has_weight(row) && row.width() <= last.width().max(3) {
        return Opening::Edge;
    }
    let words = row
        .filled()
        .flat_map(|cell| cell.split([' ', '\t', ',', ';']))
        .filter(|word| !word.is_empty());
    let is_known = |cell: &str| names.contains(cell);
    let is_pair = row.width() == 2 && last.width() == 2;
    let is_apart = is_pair && !all_numbers && !all_tuples && !row.filled().any(is_known);
    // R heads columns that have no names with V1,V2.
    let stem = row
        .cell(0)
        .strip_suffix('1')
        .filter(|stem| !stem.is_empty() && row.cell(1).strip_suffix('2') == Some(stem));
    if is_apart && stem.is_some_and(|stem| !names.iter().any(|name| name.starts_with(stem))) {
        return Opening::Title;
    }
    if words.take(2).all(could_be_name) || (row.width() == 2 && is_known(row.cell(0))) {
        return if is_apart {
            Opening::OddEdge
        } else {
            Opening::Edge
        };
    }
    let is_uniform = all_numbers || all_tuples || longest <= 2;
    match is_known(row.cell(1)) {
        true if row.width() == 2 && !is_uniform => Opening::Edge,
        true if is_pair => Opening::OddEdge,
        false if is_pair && !is_uniform => Opening::OddEdge,
        _ => Opening::Title,
    }
}
