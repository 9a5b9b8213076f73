//! Reading a sequence: a list, a column, a b-file, pairs, an OEIS entry or a column of a table.

use std::str::FromStr;

use super::Sequence;
use super::rows::{Kind, Row, SEPARATORS, rows};
use crate::budget::Budget;
use crate::error::{Error, Result, counted, quoted};
use crate::fault::{Checked, Fault, Field, Remark, Remedy, remedy};
use crate::math::Integer;

/// Reads as [`Sequence::read`] does, without its warnings.
impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text, None, &Budget::default())?.0)
    }
}

impl Sequence {
    /// Reads terms separated by commas, spaces or line ends; lines or pairs `n a(n)`; or an OEIS
    /// entry. In a table, `column` picks the terms by its name, or by its number from 1.
    ///
    /// The remarks tell of all that was assumed or left out.
    ///
    /// ```
    /// use bouton::{Budget, study::Sequence};
    ///
    /// let (terms, _) = Sequence::read("a,b\n0,0\n1,2\n3,5", Some("b"), &Budget::default())?;
    /// assert_eq!(terms, Sequence::new([0, 2, 5]));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    ///
    /// # Errors
    /// A term is faulty or missing, a table has several columns and none was picked, or the budget
    /// runs out.
    pub fn read(text: &str, column: Option<&str>, budget: &Budget) -> Checked<(Self, Vec<Remark>)> {
        // A term with a row of its own holds about this much.
        const BYTES_PER_WORD: usize = 200;
        let words = text.split(|c: char| !c.is_alphanumeric()).count();
        let mut held = 2 * text.len() + words * BYTES_PER_WORD;
        budget.admit(held as u128)?;
        let mut meter = budget.meter();
        let (rows, offset) = rows(text, &mut meter)?;
        let (headings, rows) =
            rows.split_at(rows.iter().position(|row| !row.is_heading()).unwrap_or(0));
        if rows.is_empty() {
            return Err(Error::invalid(
                "there are no terms; give a list such as 1, 3, 3, 9, or a b-file",
            )
            .into());
        }
        let table = Table {
            rows,
            names: headings.last().map_or(Vec::new(), Row::names),
        };
        let mut remarks = Vec::new();
        let picked = match column {
            Some(column) => Some(table.find(column)?),
            None => table.sole_column(&mut remarks)?,
        };
        let titles =
            &headings[..headings.len() - usize::from(picked.is_some() && table.is_headed())];
        if let [first, ..] = titles {
            let others = if titles.len() > 1 {
                ", as are the words below it"
            } else {
                ""
            };
            remarks.push(Remark::new(
                format!("line {} is taken as a title{others}", first.line),
                None,
            ));
        }
        let mut terms = Vec::new();
        for row in rows {
            for column in picked.map_or(0..row.fields.len(), |column| column..column + 1) {
                let term = row.integer(column)?;
                // A power is longer than its text.
                let bytes = size_of_val(term.as_sign_words().1);
                held += bytes;
                budget.admit(held as u128)?;
                meter.tick(bytes as u64)?;
                terms.push(term);
            }
        }
        let index = table.named("n").unwrap_or(0);
        let offset = match picked.is_some_and(|column| column != index)
            && table.first_gap(index).is_none()
        {
            // `guess` refuses so large an offset, and says why.
            true => rows[0].integer(index)?.try_into().unwrap_or(i64::MAX),
            false => offset.unwrap_or(0),
        };
        Ok((Self::new(terms).with_offset(offset), remarks))
    }
}

/// The rows below the headings, of which there is at least one.
struct Table<'r, 'a> {
    rows: &'r [Row<'a>],
    /// The words of the last heading.
    names: Vec<&'a str>,
}

impl Table<'_, '_> {
    fn width(&self) -> usize {
        self.rows[0].fields.len()
    }

    /// Whether the names are those of the columns. An index column may have none.
    fn is_headed(&self) -> bool {
        !self.names.is_empty() && [self.names.len(), self.names.len() + 1].contains(&self.width())
    }

    /// The first row whose number in `column` does not follow the one above, and the number that is due.
    fn first_gap(&self, column: usize) -> Option<(&Row<'_>, Integer)> {
        let first = self.rows[0].integer(column).unwrap_or_default();
        let mut due = self
            .rows
            .iter()
            .enumerate()
            .map(|(place, row)| (row, &first + place));
        due.find(|(row, due)| !row.integer(column).is_ok_and(|index| index == *due))
    }

    fn pick(&self, lead: &str) -> Remedy {
        let example = match self
            .names
            .last()
            .filter(|name| self.is_headed() && name.chars().all(char::is_alphanumeric))
        {
            Some(name) => name.to_string(),
            None => self.width().to_string(),
        };
        remedy![
            lead,
            "pick a column by its name or its number, as in ",
            Field::Column.set(example)
        ]
    }

    fn check_widths(&self, expected: &str) -> Checked<()> {
        match self.rows.iter().find(|row| row.fields.len() != self.width()) {
            Some(row) => Err(row.fault(format_args!(
                "{} is not {expected}, as the lines before it are; make it so, without thousands separators, or put # before it",
                quoted(row.text)
            ))),
            None => Ok(()),
        }
    }

    fn named(&self, column: &str) -> Option<usize> {
        let names = self.names.iter().enumerate().filter(|_| self.is_headed());
        let named = names.filter(|(_, name)| name.eq_ignore_ascii_case(column));
        let (place, _) = named.min_by_key(|(_, name)| **name != column)?;
        Some(place + self.width() - self.names.len())
    }

    fn find(&self, column: &str) -> Checked<usize> {
        self.check_widths(&counted(self.width(), "cell"))?;
        let named = self.named(column);
        let numbered = column
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        named
            .or(numbered.filter(|&place| place < self.width()))
            .ok_or_else(|| {
                let cause = format!(
                    "there is no column {} among {}",
                    quoted(column),
                    counted(self.width(), "column")
                );
                Fault::invalid(cause, self.pick("")).at(Field::Column)
            })
    }

    /// The column that alone can hold the terms, or `None` if the rows are one list.
    fn sole_column(&self, remarks: &mut Vec<Remark>) -> Checked<Option<usize>> {
        // Lists are seldom broken into narrower lines than this.
        const LEAST_WRAP: usize = 5;
        let (first, width) = (&self.rows[0], self.width());
        let is_numbered = self.rows.len() > 2 && self.first_gap(0).is_none();
        let has_entries = self.rows.iter().any(|row| row.kind == Kind::Entry);
        let is_named = width > 1 && self.names.len() == width;
        let is_wrapped =
            first.kind == Kind::Wrapped || (first.text.ends_with(',') && !is_numbered && !is_named);
        if self.rows.len() == 1 || (is_wrapped && !has_entries && width > 1) {
            return Ok(None);
        }
        if width <= 2 {
            self.check_widths(["one term", "an index and a term"][width - 1])?;
        }
        let is_indexed = self
            .names
            .first()
            .is_some_and(|name| name.len() == 1 || name.eq_ignore_ascii_case("index"));
        if width == 1
            && self.names.len() > 1
            && is_numbered
            && (is_indexed || first.text.ends_with(SEPARATORS))
        {
            return Err(first.fault(format_args!(
                "the column {} is empty; fill it in",
                quoted(self.names[1])
            )));
        }
        if width == 2
            && let Some((row, due)) = self.first_gap(0)
        {
            let cause = format!("the index is {} where {due} is due", row.integer(0)?);
            return Err(row.fault(cause).with_remedy(
                self.pick(
                    "a b-file has a line for every n, in order; if these are two sequences, ",
                ),
            ));
        }
        if width <= 2 {
            return Ok(Some(width - 1));
        }
        let is_even = self.rows.iter().all(|row| row.fields.len() == width);
        let is_table = is_named
            || is_numbered
            || (is_even && (width < LEAST_WRAP || first.text.contains(SEPARATORS)));
        if has_entries || is_table {
            return Err(first
                .fault("this table has more than two columns")
                .with_remedy(self.pick("")));
        }
        if is_even {
            remarks.push(Remark::new(
                "the lines are run together as one list",
                self.pick("if they are a table, "),
            ));
        }
        Ok(None)
    }
}
