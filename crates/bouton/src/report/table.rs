//! Counts and tables as b-files, CSV, JSON and NumPy arrays.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::json::{exact, exact_list};
use super::rows::NumberRows;
use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::tally::{Count, Counts, Region, Table};

fn add_modulus(object: &mut Value, modulus: &Option<Natural>) {
    if let Some(modulus) = modulus {
        object["mod"] = exact(modulus);
    }
}

impl Region {
    /// On a graph, a sentence that says which edge each of `w1`, `w2`, ... is.
    ///
    /// # Errors
    /// If the graph outgrows the budget.
    pub fn legend(&self, budget: &Budget) -> Result<Option<String>> {
        let (Some(edges), Some(game)) = (self.edges(budget)?, self.game().as_graph()) else {
            return Ok(None);
        };
        let named = edges.iter().enumerate().map(|(place, ends)| {
            let [u, v] = ends.each_ref().map(|end| game.show_vertex(end));
            format!("{} = {u}–{v}", self.column(place))
        });
        Ok((!edges.is_empty()).then(|| format!("Edges: {}", Vec::from_iter(named).join(", "))))
    }
}

impl Count {
    /// The count as a JSON object.
    pub fn to_json(&self) -> Value {
        let mut object = json!({ "count": exact(&self.total), "method": self.method });
        self.add_evidence(&mut object);
        add_modulus(&mut object, &self.modulus);
        object
    }
}

impl Counts {
    /// The counts as a JSON object.
    pub fn to_json(&self) -> Value {
        let mut object = json!({ "counts": exact_list(&self.terms), "method": self.method });
        self.add_evidence(&mut object);
        add_modulus(&mut object, &self.modulus);
        object
    }

    /// Writes an OEIS b-file: a line `n count` for each n from 0.
    pub fn write_b_file(&self, mut out: impl Write) -> io::Result<()> {
        self.terms
            .iter()
            .enumerate()
            .try_for_each(|(n, term)| writeln!(out, "{n} {term}"))
    }
}

impl Table {
    /// The coordinate at index 0 of an axis.
    pub(super) fn least_on(&self, axis: usize) -> u64 {
        match self.pass && axis + 1 == self.shape.len() {
            true => 0,
            false => self.least,
        }
    }

    /// Writes a b-file for one axis, a bare CSV grid with a row for each `a` for two, and for
    /// more a CSV line per position under the names of the [axes](crate::Region::axes). Where there is no
    /// position, the grid's cell is empty and the other two have no line.
    pub fn write_text(&self, columns: &[String], mut out: impl Write) -> io::Result<()> {
        match self.shape[..] {
            [_] => {
                let (mut digits, mut lines) = (itoa::Buffer::new(), String::new());
                let values = (self.least_on(0)..).zip(&self.values);
                for (n, &value) in values.filter(|(_, value)| **value != Self::ABSENT) {
                    lines += digits.format(n);
                    lines.push(' ');
                    lines += digits.format(value);
                    lines.push('\n');
                    if lines.len() >= 1 << 14 {
                        out.write_all(lines.as_bytes())?;
                        lines.clear();
                    }
                }
                out.write_all(lines.as_bytes())
            }
            [_, width] => self.values.chunks(width.max(1)).try_for_each(|row| {
                write_values(&mut out, row, "")?;
                writeln!(out)
            }),
            _ => {
                (columns.iter().filter(|&column| *column != self.entry))
                    .try_for_each(|column| write!(out, "{column},"))?;
                writeln!(out, "{}", self.entry)?;
                let (mut rows, mut numbers) = (NumberRows::new("", "\n"), Vec::new());
                self.each_entry(|position, value| {
                    position.clone_into(&mut numbers);
                    numbers.push(value.into());
                    out.write_all(rows.lines(&numbers, numbers.len()))
                })
            }
        }
    }

    /// Visits each position that has an entry, in order.
    pub(super) fn each_entry(
        &self,
        mut visit: impl FnMut(&[u64], u32) -> io::Result<()>,
    ) -> io::Result<()> {
        let first = Vec::from_iter((0..self.shape.len()).map(|axis| self.least_on(axis)));
        let mut position = first.clone();
        for &value in &self.values {
            if value != Self::ABSENT {
                visit(&position, value)?;
            }
            for ((size, &side), &least) in position.iter_mut().zip(&self.shape).zip(&first).rev() {
                *size += 1;
                if *size < least + side as u64 {
                    break;
                }
                *size = least;
            }
        }
        Ok(())
    }

    /// Writes one JSON object, with the values as nested lists.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let (shape, method) = (json!(self.shape), json!(self.method));
        let evidence = json!(self.evidence());
        write!(
            out,
            r#"{{"shape":{shape},"least":{},"method":{method},"evidence":{evidence},"values":"#,
            self.least
        )?;
        write_nested(&mut out, &self.shape, &self.values)?;
        writeln!(out, "}}")
    }

    /// Writes NumPy's `.npy` format, version 1.0, as unsigned 32-bit integers.
    pub fn write_npy(&self, mut out: impl Write) -> io::Result<()> {
        const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
        const MAX_AXES: usize = 64;
        if self.shape.len() > MAX_AXES {
            return Err(io::Error::other(format!(
                "a NumPy array has at most {MAX_AXES} axes"
            )));
        }
        let shape: String = self.shape.iter().map(|side| format!("{side},")).collect();
        let header = format!("{{'descr': '<u4', 'fortran_order': False, 'shape': ({shape}), }}");
        let before = MAGIC.len() + size_of::<u16>();
        let length = (before + header.len() + 1).next_multiple_of(64) - before;
        out.write_all(MAGIC)?;
        out.write_all(&(length as u16).to_le_bytes())?;
        writeln!(out, "{header:0$}", length - 1)?;
        self.values.chunks(1 << 16).try_for_each(|chunk| {
            let bytes = Vec::from_iter(chunk.iter().map(|value| value.to_le_bytes()));
            out.write_all(bytes.as_flattened())
        })
    }
}

/// Writes them between commas, with the word `absent` where there is no position.
fn write_values(out: &mut dyn Write, values: &[u32], absent: &str) -> io::Result<()> {
    let (mut digits, mut text) = (itoa::Buffer::new(), String::new());
    for (place, &value) in values.iter().enumerate() {
        if place > 0 {
            text.push(',');
        }
        text += match value {
            Table::ABSENT => absent,
            _ => digits.format(value),
        };
        if text.len() >= 1 << 14 {
            out.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    out.write_all(text.as_bytes())
}

fn write_nested(out: &mut dyn Write, shape: &[usize], values: &[u32]) -> io::Result<()> {
    let Some((_, outer)) = shape.split_last() else {
        return write_values(out, values, "null");
    };
    if values.is_empty() {
        return out.write_all(b"[]");
    }
    out.write_all("[".repeat(shape.len()).as_bytes())?;
    for (row, numbers) in values.chunks(shape[outer.len()]).enumerate() {
        if row > 0 {
            let spans = outer.iter().rev().scan(1, |span, side| {
                *span *= side;
                Some(*span)
            });
            let closed = 1 + spans.take_while(|span| row % span == 0).count();
            write!(out, "{},{}", "]".repeat(closed), "[".repeat(closed))?;
        }
        write_values(out, numbers, "null")?;
    }
    out.write_all("]".repeat(shape.len()).as_bytes())
}
