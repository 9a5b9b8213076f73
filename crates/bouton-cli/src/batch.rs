//! Positions from standard input, a line at a time.

use std::io::{self, Read};

use bouton::format::PositionLines;
use bouton::{Budget, Natural, Result};

use crate::{console, output};

/// Passes the fields of each position on standard input to `visit` as soon as it has arrived.
/// Errors name their line.
pub fn each_line(
    positions: PositionLines,
    budget: &Budget,
    mut visit: impl FnMut(&[String]) -> Result<()>,
) -> Result<()> {
    let field = |size: Option<Natural>| size.map_or("_".into(), |size| size.to_string());
    output::gathered(|| {
        Ok(positions.read_all(
            Prompting,
            "standard input",
            budget,
            console::warn,
            |sizes| Ok(visit(&sizes.into_iter().map(field).collect::<Vec<_>>())?),
        )?)
    })
}

/// Standard input that prints the answers so far before it waits, since the writer may be waiting
/// for them.
struct Prompting;

impl Read for Prompting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        output::flush()?;
        io::stdin().read(buffer)
    }
}
