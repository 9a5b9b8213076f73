//! Text in rows and columns, split at one separator.

use super::draft::Input;
use super::rows::{Row, Rows, SPACES};
use super::text::Source;
use crate::fault::{Checked, Remark};

pub(super) const SAMPLE_ROWS: usize = 64;

/// The most rows of titles above a table.
pub(super) const MAX_TITLES: usize = 20;

/// The text, split at one separator.
pub(super) struct Table<'a> {
    pub(super) rows: Rows<'a>,
    /// The first rows.
    pub(super) sample: Vec<Row<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(input: Input<'a>, text: &'a str, separator: char) -> Checked<Self> {
        let mut rows = Rows::new(input.source, text, separator);
        let (mut sample, mut reader, mut row) = (Vec::new(), rows.clone(), Row::default());
        let mut cells = 0;
        while sample.len() < SAMPLE_ROWS && reader.read(&mut row)? {
            cells += row.cells.len();
            input.admit(cells * size_of::<String>())?;
            sample.push(row.clone());
        }
        let indent = |row: &Row<'_>| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        let wide = sample.iter().filter(|row| row.width() > 1);
        rows.margin = wide.map(indent).min().unwrap_or(0);
        for row in &mut sample {
            row.cells.drain(..indent(row).min(rows.margin));
        }
        Ok(Self { rows, sample })
    }

    /// The later half of the sample, which is mostly free of titles.
    pub(super) fn tail(&self) -> &[Row<'a>] {
        &self.sample[self.sample.len() / 2..]
    }

    /// How many of `rows` have the commonest number of cells, and that number.
    pub(super) fn agreement(&self, rows: &[Row<'_>]) -> (usize, usize) {
        let is_split = |row: &&Row<'_>| {
            let has_other = |cell: &str| cell.ends_with([',', ';', '|']);
            row.width() > 1 && !(self.rows.separator == SPACES && row.filled().any(has_other))
        };
        let mut widths: Vec<_> = rows
            .iter()
            .filter(is_split)
            .map(|row| row.cells.len())
            .collect();
        widths.sort_unstable();
        let runs = widths
            .chunk_by(|a, b| a == b)
            .map(|run| (run.len(), run[0]));
        runs.max().unwrap_or((0, 0))
    }
}

/// The warning for rows above a table that were not read.
pub(super) fn skipped(source: Source<'_>, titles: &[Row<'_>]) -> Option<Remark> {
    source.titles(titles.iter().map(|row| row.at))
}
