//! Graph files and other text, as people and their tools save them.
//!
//! The format is told from the content. What a file leaves in doubt is refused, with its line and
//! the [`ReadOptions`] that would settle it.
//!
//! ```
//! use bouton::Budget;
//! use bouton::format::{ReadOptions, read_graph};
//!
//! let file = b"a b 2\nb c 5\n";
//! let reading = read_graph(file, "path.txt", &ReadOptions::default(), &Budget::default())?;
//! assert_eq!(reading.graph.names(), ["a", "b", "c"]);
//! let position = reading.into_game().token_at(Some("b"))?;
//! # Ok::<(), bouton::Error>(())
//! ```

mod draft;
mod edge_list;
mod number;
mod options;
mod reading;
mod repeats;
mod text;
mod vertices;
mod weights;

pub use options::{Format, Parallel, ReadOptions};
pub use reading::Reading;
pub use text::{decode, each_line, read_bytes};

use crate::budget::Budget;
use crate::error::{Error, Result};
use draft::{Input, Sink};
use text::Source;

/// Passes `visit` each graph of a file, of which there is at least one. Messages and answers call
/// the file `name`.
pub fn read_graphs(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    budget: &Budget,
    mut visit: impl FnMut(Reading) -> Result<()>,
) -> Result<()> {
    // A graph waits for the next, which shows whether it needs a number.
    let (mut waiting, mut count) = (None, 0);
    let numbered = |reading: Reading, number: usize| Reading {
        name: format!("{name}#{number}"),
        ..reading
    };
    let result = read(bytes, name, options, budget, &mut |reading| {
        if let Some(earlier) = waiting.take() {
            visit(numbered(earlier, count))?;
        }
        (waiting, count) = (Some(reading), count + 1);
        Ok(())
    });
    match waiting {
        Some(last) if count > 1 => visit(numbered(last, count)).and(result),
        Some(only) => result.and_then(|()| visit(only)),
        None => result.and(Err(no_graph(name))),
    }
}

/// The graph of a file that holds exactly one.
pub fn read_graph(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    budget: &Budget,
) -> Result<Reading> {
    let mut only = None;
    read(
        bytes,
        name,
        options,
        budget,
        &mut |reading| match only.replace(reading) {
            None => Ok(()),
            Some(_) => Err(Error::invalid(format!(
                "{name} holds several graphs, but only one can be used here; save that one in a file of its own"
            ))),
        },
    )?;
    only.ok_or_else(|| no_graph(name))
}

fn no_graph(name: &str) -> Error {
    Error::invalid(format!(
        "{name} holds no graph; write an edge on each line, such as: a b 2"
    ))
}

fn read(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    budget: &Budget,
    sink: Sink<'_>,
) -> Result<()> {
    let text = &decode(bytes);
    let source = Source { name, text };
    edge_list::read(
        Input {
            source,
            options,
            budget,
        },
        sink,
    )
}
