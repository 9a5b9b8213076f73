//! The row that names the columns of an edge list.

use super::number::{is_missing, is_numeric};
use super::rows::{Row, Rows, SPACES};
use super::table::{MAX_TITLES, Table};
use super::text::{Source, is_digits, is_one_of};
use super::weights::WEIGHT_KEYS;
use crate::fault::Checked;

const SOURCES: [&str; 3] = ["source", "src", "from"];
const TARGETS: [&str; 6] = ["target", "tgt", "dst", "dest", "destination", "to"];

/// These could be vertices too, so they make a header only beside a word for the weight.
const WEAK_PAIRS: [[&str; 2]; 11] = [
    ["u", "v"],
    ["1", "2"],
    ["v1", "v2"],
    ["a", "b"],
    ["i", "j"],
    ["x", "y"],
    ["s", "t"],
    ["start", "end"],
    ["tail", "head"],
    ["row", "col"],
    ["origin", "destination"],
];

pub(super) const INDEX_NAMES: [&str; 8] =
    ["", "unnamed0", "index", "id", "no", "nr", "edge", "edgeid"];

pub(super) struct Header<'a> {
    pub(super) row: Row<'a>,
    pub(super) ends: [usize; 2],
    /// The place in the sample of the first row below the header.
    pub(super) body: usize,
    pub(super) is_comment: bool,
    /// 1 if the rows start with a label that the header leaves out, as R writes them.
    pub(super) shift: usize,
}

/// A column's name in lower case, without spaces and punctuation.
pub(super) fn plain(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether a row or column of this name holds a spreadsheet's sums.
pub(super) fn is_total(name: &str) -> bool {
    is_one_of(
        name.trim_end_matches(':'),
        &["total", "totals", "sum", "grand total"],
    )
}

pub(super) fn names_weight(plain: &str) -> bool {
    is_one_of(plain, &WEIGHT_KEYS) || plain.starts_with("weight") || plain == "edgeweight"
}

impl<'a> Header<'a> {
    pub(super) fn find(source: Source<'a>, table: &Table<'a>) -> Checked<Option<Self>> {
        let (sample, separator) = (&table.sample, table.rows.separator);
        for (place, row) in sample.iter().enumerate().take(MAX_TITLES) {
            let next_is_header = || {
                sample
                    .get(place + 1)
                    .is_some_and(|next| end_columns(next, separator).is_some())
            };
            if let Some(header) = Self::above(row, table, place + 1).filter(|_| !next_is_header()) {
                return Ok(Some(header));
            }
        }
        // NumPy and SNAP put the header in the last comment.
        let preamble = &source.text[..sample.first().map_or(source.text.len(), |row| row.at)];
        let comment = preamble.trim_end().lines().next_back().unwrap_or(preamble);
        let mut row = Row::default();
        let found = Rows::new(
            source,
            comment.trim_start_matches(['#', '%', '/']),
            separator,
        )
        .read(&mut row)?;
        let header = Self::above(&row, table, 0).filter(|header| found && header.shift == 0);
        Ok(header.map(|header| Self {
            is_comment: true,
            ..header
        }))
    }

    /// The header that `row` makes, if it fits the rows from `body` on.
    fn above(row: &Row<'a>, table: &Table<'a>, body: usize) -> Option<Self> {
        let ends = end_columns(row, table.rows.separator)?;
        let (width, below) = (row.width(), &table.sample[body..]);
        // With commas, the extra cell is more likely half of a number such as 2,5.
        let is_numbered = |next: &Row<'_>| next.width() == width + 1 && is_digits(next.cell(0));
        let shift = usize::from(
            table.rows.separator != ','
                && !below.is_empty()
                && below.iter().all(is_numbered)
                && below
                    .windows(2)
                    .all(|pair| pair[0].cell(0) != pair[1].cell(0)),
        );
        let least = if table.rows.separator == SPACES || body == 0 {
            width
        } else {
            2
        };
        let fits =
            |next: &Row<'_>| next.cells.len() >= least && (body > 0 || next.width() <= width);
        let is_matrix = |next: &Row<'_>| row.cell(0).is_empty() && next.cell(0) == row.cell(1);
        (below.is_empty() || (below.iter().any(fits) && !is_matrix(&below[0]))).then(|| Self {
            row: row.clone(),
            ends: ends.map(|column| column + shift),
            body,
            is_comment: false,
            shift,
        })
    }
}

/// Fails if the table starts with a header for only one end and the weight, whose numbers would
/// otherwise pass for vertices.
pub(super) fn check_both_ends(source: Source<'_>, table: &Table<'_>) -> Checked<()> {
    let Some(row) = table.sample.first().filter(|row| row.width() == 2) else {
        return Ok(());
    };
    let names = [0, 1].map(|column| plain(row.cell(column)));
    let is_end = |name: &String| is_one_of(name, &SOURCES) || is_one_of(name, &TARGETS);
    if names.iter().any(is_end) && names.iter().any(|name| names_weight(name)) {
        let cause =
            "the header names a weight and only one end of an edge; add the other end's column";
        return Err(source.fault(row.at, cause));
    }
    Ok(())
}

/// The columns of an edge's ends, if `row` is a header.
fn end_columns(row: &Row<'_>, separator: char) -> Option<[usize; 2]> {
    if row.filled().any(is_numeric) || row.filled().any(|cell| cell.starts_with('{')) {
        return None;
    }
    let names: Vec<_> = row.cells[..row.width()]
        .iter()
        .map(|cell| plain(cell))
        .collect();
    let cores: Vec<_> = (names.iter())
        .map(|name| {
            ["node", "vertex", "id", "name"]
                .iter()
                .fold(name.clone(), |name, noun| name.replace(noun, ""))
        })
        .collect();
    let column = |words: &[&str]| cores.iter().position(|core| is_one_of(core, words));
    if let (Some(source), Some(target)) = (column(&SOURCES), column(&TARGETS)) {
        return Some([source, target]);
    }
    let pair = |[u, v]: &[&str; 2]| Some([column(&[u])?, column(&[v])?]);
    // Beside a longer word, these letters are no vertices whatever the word is.
    let has_word =
        separator != SPACES && row.filled().any(|name| name.len() > 2 && !is_missing(name));
    if let Some(ends) = pair(&["u", "v"]).filter(|_| has_word) {
        return Some(ends);
    }
    let weight = names.iter().position(|name| names_weight(name))?;
    WEAK_PAIRS.iter().find_map(pair).or_else(|| {
        let is_other =
            |&column: &usize| column != weight && !is_one_of(&names[column], &INDEX_NAMES);
        let others: Vec<_> = (0..names.len()).filter(is_other).collect();
        // Between spaces, three words are more often a title than a header in an odd order.
        let is_sure = weight + 1 == names.len() || (separator != SPACES && names[weight] != "w");
        others.try_into().ok().filter(|_| is_sure)
    })
}
