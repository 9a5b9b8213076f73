//! Chomp: bite a corner off a bar of chocolate, and leave the first cell.

use crate::error::{Error, Result, quoted};
use crate::math::parse_small;
use crate::rules::play::Play;
use crate::rules::ruleset::{OptionList, Ruleset};

const MAX_ROWS: usize = 10_000;

/// A position is the length of each row, longest first.
pub(in crate::rules) struct Chomp {
    name: String,
    /// The rows and columns of the full board, if the name gives them.
    board: Option<(usize, u64)>,
}

impl Chomp {
    /// Reads what follows `chomp:`, if anything does.
    pub(in crate::rules) fn parse(argument: Option<&str>) -> Result<Self> {
        let Some(argument) = argument else {
            return Ok(Self {
                name: "chomp".into(),
                board: None,
            });
        };
        let (rows, columns) = argument.split_once(['x', 'X', '×']).ok_or_else(|| {
            Error::invalid(format!(
                "{} is no size of a board; write chomp:5x6, or the rows' lengths after chomp",
                quoted(argument)
            ))
        })?;
        let rows: usize = parse_small(rows, "number of rows")?;
        let columns: u64 = parse_small(columns, "number of columns")?;
        if !(1..=MAX_ROWS).contains(&rows) || columns == 0 {
            return Err(Error::invalid(format!(
                "a board of chomp has from 1 to {MAX_ROWS} rows, and at least 1 column"
            )));
        }
        Ok(Self {
            name: format!("chomp:{rows}x{columns}"),
            board: Some((rows, columns)),
        })
    }
}

impl Ruleset for Chomp {
    fn name(&self) -> &str {
        &self.name
    }

    fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> Result<()> {
        let mut to = from.to_vec();
        for row in (0..from.len()).rev() {
            for left in (u64::from(row == 0)..from[row]).rev() {
                (to[row..].iter_mut().take_while(|length| **length > left))
                    .for_each(|length| *length = left);
                out.push(&to)?;
            }
            to[row..].copy_from_slice(&from[row..]);
        }
        Ok(())
    }

    /// Drops the empty rows, and swaps rows with columns if that leaves fewer, or longer first ones.
    fn canonicalize(&self, rows: &mut Vec<u64>) {
        let count = rows.partition_point(|&length| length > 0);
        rows.truncate(count);
        let width = rows.first().copied().unwrap_or(0);
        if width > count as u64 {
            return;
        }
        let mut height = count;
        for column in 0..width {
            while rows[height - 1] <= column {
                height -= 1;
            }
            rows.push(height as u64);
        }
        if rows[count..] > rows[..count] {
            rows.drain(..count);
        } else {
            rows.truncate(count);
        }
    }

    /// One row is a Nim heap of all its cells but the first.
    fn known_value(&self, position: &[u64], play: Play) -> Option<u64> {
        match (position, play) {
            (&[length @ (1 | 2)], Play::Misere) => Some(2 - length),
            (&[length], _) => length.checked_sub(1),
            _ => None,
        }
    }

    fn width(&self) -> Option<usize> {
        self.board.map(|(rows, _)| rows)
    }

    fn excludes(&self, position: &[u64]) -> Result<Option<&str>> {
        Ok(match position.first() {
            None | Some(0) => Some("the first cell is never taken, so the first row is not empty"),
            Some(&first) if first > self.ceiling(&[]) => Some("it does not fit on the board"),
            _ if !position.is_sorted_by(|a, b| a >= b) => Some("give the longest row first"),
            _ => None,
        })
    }

    fn ceiling(&self, before: &[u64]) -> u64 {
        let columns = self.board.map_or(u64::MAX, |(_, columns)| columns);
        before.last().copied().unwrap_or(columns)
    }

    fn opening(&self) -> Option<Vec<u64>> {
        self.board.map(|(rows, columns)| vec![columns; rows])
    }

    fn noun(&self) -> &str {
        "row"
    }

    fn rule(&self) -> &str {
        "takes a cell with all that lie below it and to its right, but never the first cell"
    }

    fn is_on_grid(&self) -> bool {
        true
    }

    fn cells<'a>(&self, position: &'a [u64]) -> Box<dyn Iterator<Item = [u64; 2]> + 'a> {
        let row = |(row, &length): (u64, &u64)| (0..length).map(move |column| [row, column]);
        Box::new((0..).zip(position).flat_map(row))
    }
}
