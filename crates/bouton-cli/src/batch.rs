//! Positions from standard input, a line at a time.

use std::io::{self, Read};

use bouton::format::{self, PositionLines};
use bouton::{Error, Result};

use crate::output;

/// Passes the fields of each position on standard input to `visit` as soon as its line has
/// arrived. Errors name their line.
pub fn each_line(mut visit: impl FnMut(&[String]) -> Result<()>) -> Result<()> {
    let mut positions = PositionLines::default();
    let placed = |place: &str, error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("standard input{place}: {cause}")),
        other => other,
    };
    output::gathered(|| {
        format::each_line(Prompting, |number, line| {
            let answered = positions
                .read(line)
                .and_then(|fields| fields.map_or(Ok(()), |fields| visit(&fields)));
            answered.map_err(|error| placed(&format!(", line {number}"), error))
        })
    })?;
    positions.finish().map_err(|error| placed("", error))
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
