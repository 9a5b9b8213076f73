//! What the writers of graph files share.

use std::io;

use crate::error::quoted;
use crate::graph::Graph;

pub(super) fn has_parallel_edges(graph: &Graph) -> bool {
    (0..graph.edges().len()).any(|edge| graph.has_parallel(edge))
}

/// Fails on a name that would not read back from lines of text.
pub(super) fn check_writable(graph: &Graph) -> io::Result<()> {
    match graph
        .names()
        .iter()
        .find(|name| name.is_empty() || name.contains(['\r', '\0']))
    {
        Some(name) => Err(io::Error::new(
            io::ErrorKind::InvalidInput,
            format!(
                "the vertex name {} can be written only as JSON",
                quoted(name)
            ),
        )),
        None => Ok(()),
    }
}
