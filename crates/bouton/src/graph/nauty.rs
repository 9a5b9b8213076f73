//! nauty's one-line encodings: graph6, sparse6, incremental sparse6 and digraph6.

use rustc_hash::FxHashSet;

use super::{Edge, Graph};
use crate::error::{Error, Result};

/// sparse6 can claim any number of vertices in a few bytes. Beyond this many, the line must be
/// long enough to give each an edge.
pub(crate) const MAX_UNLISTED_VERTICES: usize = 1 << 20;

const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

/// The last graph read. Keep one for a whole file: an incremental line changes the graph before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decoder {
    pub(crate) vertices: usize,
    /// Each as (smaller, larger), or as (from, to) if `directed`.
    pub(crate) edges: Vec<[usize; 2]>,
    pub(crate) directed: bool,
    has_graph: bool,
}

/// The line without its optional header and surrounding space.
pub(crate) fn strip_header(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii();
    HEADERS
        .iter()
        .find_map(|header| line.strip_prefix(*header))
        .unwrap_or(line)
}

impl Decoder {
    /// Reads one line in any of the encodings.
    pub(crate) fn read(&mut self, line: &[u8]) -> Result<()> {
        let line = strip_header(line);
        let had_graph = std::mem::take(&mut self.has_graph);
        let (kind, body) = match line.split_first() {
            Some((&kind @ (b':' | b';' | b'&'), body)) => (kind, body),
            _ => (b' ', line),
        };
        if let Some(&bad) = body.iter().find(|byte| !(63..=126).contains(*byte)) {
            return Err(Error::invalid(format!(
                "'{}' cannot occur in graph6 or sparse6, which use only the characters from ? to ~",
                bad.escape_ascii()
            )));
        }
        if kind == b';' {
            if !had_graph || self.directed {
                return Err(Error::invalid(
                    "an incremental sparse6 line (;) needs a whole graph on the line before",
                ));
            }
            self.toggle(body);
        } else {
            let (vertices, data) = read_size(body)?;
            self.edges.clear();
            self.vertices = vertices;
            self.directed = kind == b'&';
            if kind == b':' {
                self.read_sparse(data)?
            } else {
                self.read_matrix(data)?
            }
        }
        self.has_graph = true;
        Ok(())
    }

    /// The graph with unit weights, its edges in order of their (smaller, larger) end.
    pub(crate) fn graph(&self) -> Result<Graph> {
        let mut ends = self.edges.clone();
        ends.sort_unstable();
        Graph::numbered(
            self.vertices,
            ends.iter().map(|&[u, v]| Edge::new(u, v, 1u8)).collect(),
        )
    }

    fn read_matrix(&mut self, data: &[u8]) -> Result<()> {
        let n = self.vertices;
        let cells = if self.directed {
            n as u64 * n as u64
        } else {
            n as u64 * n.saturating_sub(1) as u64 / 2
        };
        let expected = cells.div_ceil(6);
        if data.len() as u64 != expected {
            let fault = if (data.len() as u64) < expected {
                "is cut short"
            } else {
                "is too long"
            };
            return Err(Error::invalid(format!(
                "the graph6 text {fault}: {n} vertices need {expected} characters after the size, not {}",
                data.len()
            )));
        }
        Graph::check_size(
            n,
            data.iter()
                .map(|byte| (byte - 63).count_ones() as usize)
                .sum(),
        )?;
        let mut bits = bits(data);
        for v in 0..n {
            for u in 0..if self.directed { n } else { v } {
                if bits.next() == Some(true) {
                    self.edges.push(if self.directed { [v, u] } else { [u, v] });
                }
            }
        }
        if bits.any(|bit| bit) {
            return Err(Error::invalid(
                "the graph6 text is damaged: its padding bits are not 0",
            ));
        }
        Ok(())
    }

    fn read_sparse(&mut self, data: &[u8]) -> Result<()> {
        if self.vertices > MAX_UNLISTED_VERTICES.max(data.len()) {
            return Err(Error::invalid(format!(
                "the sparse6 text claims {} vertices but is too short to join them; is it damaged?",
                self.vertices
            )));
        }
        self.edges.extend(sparse_edges(self.vertices, data));
        Graph::check_size(self.vertices, self.edges.len())
    }

    fn toggle(&mut self, data: &[u8]) {
        let mut edges: FxHashSet<[usize; 2]> = self.edges.drain(..).collect();
        for edge in sparse_edges(self.vertices, data) {
            if !edges.remove(&edge) {
                edges.insert(edge);
            }
        }
        self.edges.extend(edges);
        self.edges.sort_unstable();
    }
}

fn bits(data: &[u8]) -> impl Iterator<Item = bool> {
    data.iter()
        .flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1))
}

fn read_size(body: &[u8]) -> Result<(usize, &[u8])> {
    let (skip, length) = match body {
        [126, 126, ..] => (2, 6),
        [126, ..] => (1, 3),
        _ => (0, 1),
    };
    let field = body.get(skip..skip + length).ok_or_else(|| {
        Error::invalid("the graph6 text is cut short: it ends before the number of vertices")
    })?;
    let vertices = field
        .iter()
        .fold(0u64, |n, byte| n << 6 | u64::from(byte - 63));
    let vertices = usize::try_from(vertices).unwrap_or(usize::MAX);
    Graph::check_size(vertices, 0)?;
    Ok((vertices, &body[skip + length..]))
}

fn sparse_edges(vertices: usize, data: &[u8]) -> impl Iterator<Item = [usize; 2]> {
    let width = usize::BITS - vertices.saturating_sub(1).leading_zeros();
    let mut bits = bits(data);
    let mut v = 0;
    std::iter::from_fn(move || {
        loop {
            v += usize::from(bits.next()?);
            let u = (0..width).try_fold(0, |u, _| Some(u << 1 | usize::from(bits.next()?)))?;
            if v >= vertices {
                return None;
            }
            if u <= v {
                return Some([u, v]);
            }
            v = u;
        }
    })
}
