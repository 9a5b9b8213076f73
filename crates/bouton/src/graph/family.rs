//! Graphs named by a word and a size.

use super::{Edge, Graph};
use crate::budget::Budget;
use crate::error::{Error, Result, quoted};
use crate::math::{Natural, parse_small};

const MAX_DIMENSION: usize = 1_000_000;

/// A member of a family. It is built only when an engine needs its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Hypercube(usize),
    Cycle(usize),
    Path(usize),
    Complete(usize),
    Bipartite(usize, usize),
    Grid(usize, usize),
    Petersen,
}

impl Family {
    /// Reads `name:size`; `None` if `name` is not a family.
    pub(crate) fn parse(name: &str, size: Option<&str>) -> Result<Option<Self>> {
        let needs =
            |example: &str| Error::invalid(format!("write its size as in {name}:{example}"));
        let number = |text: &str, least: usize, most: usize| {
            let number = parse_small(text, &format!("size of {name}"))?;
            if (least..=most).contains(&number) {
                return Ok(number);
            }
            Err(Error::invalid(format!(
                "the size of {name} must be from {least} to {most}"
            )))
        };
        let one = |least, most| number(size.ok_or_else(|| needs("4"))?, least, most);
        let two = || {
            let (m, n) = size
                .and_then(|s| s.split_once(['x', 'X', '×']))
                .ok_or_else(|| needs("3x4"))?;
            Ok::<_, Error>((
                number(m, 1, Graph::MAX_SIZE)?,
                number(n, 1, Graph::MAX_SIZE)?,
            ))
        };
        Ok(Some(match name {
            "hypercube" => Self::Hypercube(one(0, MAX_DIMENSION)?),
            "cycle" => Self::Cycle(one(1, Graph::MAX_SIZE)?),
            "path" => Self::Path(one(1, Graph::MAX_SIZE)?),
            "complete" => Self::Complete(one(1, Graph::MAX_SIZE)?),
            "bipartite" => two().map(|(m, n)| Self::Bipartite(m, n))?,
            "grid" => two().map(|(m, n)| Self::Grid(m, n))?,
            "petersen" if size.is_none() => Self::Petersen,
            "petersen" => return Err(Error::invalid("petersen has no size; write just petersen")),
            _ => return Ok(None),
        }))
    }

    /// The numbers of vertices and edges, saturating.
    pub(crate) fn size(self) -> (u128, u128) {
        let wide = |n: usize| n as u128;
        match self {
            Self::Hypercube(n) if n > 100 => (u128::MAX, u128::MAX),
            Self::Hypercube(n) => (1 << n, (wide(n) << n) / 2),
            Self::Cycle(n) => (wide(n), wide(n)),
            Self::Path(n) => (wide(n), wide(n) - 1),
            Self::Complete(n) => (wide(n), wide(n) * wide(n - 1) / 2),
            Self::Bipartite(m, n) => (wide(m + n), wide(m) * wide(n)),
            Self::Grid(m, n) => (wide(m) * wide(n), 2 * wide(m) * wide(n) - wide(m + n)),
            Self::Petersen => (10, 15),
        }
    }

    /// The name of the vertex at this place.
    pub(crate) fn name(self, vertex: usize) -> String {
        match self {
            Self::Hypercube(0) => String::from("∅"),
            Self::Hypercube(n) => {
                let bits = format!("{vertex:b}");
                "0".repeat(n - bits.len()) + &bits
            }
            _ => vertex.to_string(),
        }
    }

    /// The proper name of the vertex that a user calls `name`.
    pub(crate) fn vertex_name(self, name: &str) -> Result<String> {
        let known = match self {
            Self::Hypercube(_) if name == "∅" => return Ok(self.name(0)),
            Self::Hypercube(n)
                if n > 0 && name.len() == n && name.bytes().all(|b| b"01".contains(&b)) =>
            {
                return Ok(name.to_owned());
            }
            Self::Hypercube(n) => match bits_of_label(name, n) {
                Some(bits) => return Ok(bits),
                None => format!(
                    "strings of {n} bits, such as {}, or the places of their ones in rising order, such as {}",
                    quoted(&self.name(0)),
                    if n < 10 { "12" } else { "1,2" }
                ),
            },
            _ => match name.parse::<usize>() {
                Ok(vertex) if (vertex as u128) < self.size().0 => return Ok(self.name(vertex)),
                _ => format!("numbered from 0 to {}", self.size().0 - 1),
            },
        };
        Err(Error::invalid(format!(
            "there is no vertex {}; the vertices are {known}",
            quoted(name)
        )))
    }

    pub(crate) fn build(self, weight: &Natural, budget: &Budget) -> Result<Graph> {
        let (vertices, edge_count) = self.size();
        if vertices.max(edge_count) > Graph::MAX_SIZE as u128 {
            return Err(Error::beyond(format!(
                "this needs the whole graph, which has more than {} edges",
                Graph::MAX_SIZE
            )));
        }
        let digits = size_of_val(weight.as_words()) as u128;
        let spilled = if digits > 16 { digits * edge_count } else { 0 };
        budget.admit(Graph::footprint(vertices, edge_count) + spilled)?;
        let mut meter = budget.meter();
        let mut names = Vec::with_capacity(vertices as usize);
        let mut edges = Vec::with_capacity(edge_count as usize);
        for u in 0..vertices as usize {
            let before = edges.len();
            names.push(self.name(u));
            self.later_neighbours(u, |v| edges.push(Edge::new(u, v, weight.clone())));
            meter.tick(1 + (edges.len() - before) as u64)?;
        }
        Graph::with_distinct_names(names, edges)
    }

    /// The far ends of the edges that are listed under `u`, in order.
    fn later_neighbours(self, u: usize, visit: impl FnMut(usize)) {
        match self {
            Self::Hypercube(n) => (0..n)
                .map(|bit| u | 1 << bit)
                .filter(|&v| v != u)
                .for_each(visit),
            Self::Cycle(n) => [(u + 1) % n].into_iter().for_each(visit),
            Self::Path(n) => (u + 1..n).take(1).for_each(visit),
            Self::Complete(n) => (u + 1..n).for_each(visit),
            Self::Bipartite(m, n) => (m..if u < m { m + n } else { m }).for_each(visit),
            Self::Grid(rows, columns) => {
                let right = (u % columns + 1 < columns).then_some(u + 1);
                let below = (u / columns + 1 < rows).then_some(u + columns);
                right.into_iter().chain(below).for_each(visit);
            }
            // The pentagon 0..5, the spokes u to u + 5, and the pentagram 5..10.
            Self::Petersen => (u + 1..10)
                .filter(|&v| match (u < 5, v < 5) {
                    (true, true) => matches!(v - u, 1 | 4),
                    (false, false) => matches!(v - u, 2 | 3),
                    _ => v - u == 5,
                })
                .for_each(visit),
        }
    }
}

/// The bit string with ones at the places that a level label lists. From dimension 10 on, commas
/// part the places, so 12 is one place.
fn bits_of_label(label: &str, dimension: usize) -> Option<String> {
    let places: Vec<&str> = match dimension < 10 && !label.contains(',') {
        true => label.split_inclusive(|_| true).collect(),
        false => label.split(',').map(str::trim).collect(),
    };
    let mut bits = String::new();
    for text in places {
        // With a zero in front it is rather a bit string of the wrong length.
        let place: usize = text
            .parse()
            .ok()
            .filter(|_| !text.starts_with(['0', '+']))?;
        if place <= bits.len() || place > dimension {
            return None;
        }
        bits += &"0".repeat(place - 1 - bits.len());
        bits.push('1');
    }
    (!bits.is_empty()).then(|| bits.clone() + &"0".repeat(dimension - bits.len()))
}
