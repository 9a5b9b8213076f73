//! Node-link JSON, as networkx, D3 and Cytoscape write it.
//!
//! Values stay slices of the text until they are needed, which keeps numbers exact and gives each
//! fault its line.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::value::RawValue;
use serde_json::{Deserializer, json};

use super::draft::{Draft, Input, MAX_DEPTH, Sink};
use super::repeats::Repeats;
use super::{Format, Reading};
use crate::fault::Checked;
use crate::graph::Graph;

/// Writes node-link JSON, as networkx's `node_link_graph` reads it.
pub fn write_json(graph: &Graph, mut out: impl Write) -> io::Result<()> {
    let names: Vec<_> = graph.names().iter().map(|name| json!(name)).collect();
    let comma = |place: usize| if place == 0 { "" } else { "," };
    let multigraph = super::has_parallel_edges(graph);
    write!(
        out,
        r#"{{"directed":false,"multigraph":{multigraph},"graph":{{}},"nodes":["#
    )?;
    for (place, name) in names.iter().enumerate() {
        write!(out, r#"{}{{"id":{name}}}"#, comma(place))?;
    }
    write!(out, r#"],"edges":["#)?;
    for (place, edge) in graph.edges().iter().enumerate() {
        let ([u, v], weight) = (edge.ends.map(|end| &names[end]), &edge.weight);
        write!(
            out,
            r#"{}{{"source":{u},"target":{v},"weight":{weight}}}"#,
            comma(place)
        )?;
    }
    writeln!(out, "]}}")
}

/// Whether the text starts like an object or a list of objects, and not like a name in brackets.
pub(super) fn detect(text: &str) -> bool {
    let inside = |text: &str, open: char, next: &[char]| {
        text.strip_prefix(open)
            .is_some_and(|rest| rest.trim_start().starts_with(next))
    };
    inside(text, '{', &['"', '}']) || inside(text, '[', &['{', '[', ']'])
}

type Object<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn read(input: Input<'_>, sink: Sink<'_>) -> Checked<()> {
    let (start, text) = input.source.after_comments();
    let reader = Reader(input);
    for document in Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = document.map_err(|error| {
            input.source.fault_below(
                start,
                error.line(),
                format_args!("this is not valid JSON: {error}"),
            )
        })?;
        if !document.get().starts_with('[') {
            sink(reader.graph(document)?)?;
            continue;
        }
        let items = reader.list(document)?;
        match items.first() {
            Some(first) if !reader.object(first)?.contains_key("nodes") => {
                sink(reader.edges(
                    &items,
                    None,
                    Draft::new(input, Format::Json, Repeats::Unstated),
                )?)?;
            }
            _ => items
                .iter()
                .try_for_each(|graph| sink(reader.graph(graph)?))?,
        }
    }
    Ok(())
}

struct Reader<'a>(Input<'a>);

fn field<'a>(object: &Object<'a>, names: &[&str]) -> Option<&'a RawValue> {
    let named = |name: &&str| {
        object
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
    };
    names.iter().find_map(named).map(|(_, value)| *value)
}

impl<'a> Reader<'a> {
    fn graph(&self, document: &'a RawValue) -> Checked<Reading> {
        let top = self.object(document)?;
        let is_set = |name| field(&top, &[name]).filter(|flag| matches!(flag.get(), "true" | "1"));
        let repeats = if is_set("multigraph").is_some() {
            Repeats::Declared
        } else {
            Repeats::Unstated
        };
        let mut draft = Draft::new(self.0, Format::Json, repeats);
        if let Some(flag) = is_set("directed") {
            draft.directed(self.at(flag))?;
        }
        let elements = field(&top, &["elements"])
            .map(|inner| self.object(inner))
            .transpose()?;
        let lists = elements.as_ref().unwrap_or(&top);
        let nodes = field(lists, &["nodes", "vertices"]);
        for (place, node) in nodes
            .map(|nodes| self.list(nodes))
            .transpose()?
            .into_iter()
            .flatten()
            .enumerate()
        {
            if !node.get().starts_with('{') {
                draft.declare(self.at(node), &self.text(node, 0)?)?;
                continue;
            }
            let record = self.record(node)?;
            let id = field(&record, &["id"])
                .map_or(Ok(place.to_string().into()), |id| self.text(id, 0))?;
            let vertex = draft.declare(self.at(node), &id)?;
            for key in ["name", "label"] {
                if let Some(value) = field(&record, &[key]) {
                    draft.vertices.describe(vertex, key, self.text(value, 0)?);
                }
            }
        }
        let edges = field(lists, &["edges", "links"]).ok_or_else(|| {
            self.0.source.fault(
                self.at(document),
                "this JSON has no \"edges\" or \"links\"; save it with networkx's node_link_data",
            )
        })?;
        self.edges(&self.list(edges)?, nodes, draft)
    }

    /// Without a list of `nodes`, the edges introduce the vertices.
    fn edges(
        &self,
        edges: &[&'a RawValue],
        nodes: Option<&RawValue>,
        mut draft: Draft<'_>,
    ) -> Checked<Reading> {
        for edge in edges {
            let (at, record) = (self.at(edge), self.record(edge)?);
            let mut end = |names: [&str; 2]| {
                let missing = || {
                    self.0.source.fault(
                        at,
                        format_args!("this edge has no \"{}\"; add one", names[0]),
                    )
                };
                let id = self.text(field(&record, &names).ok_or_else(missing)?, 0)?;
                if nodes.is_some() {
                    draft.declared(at, &id)
                } else {
                    draft.vertex(&id)
                }
            };
            let ends = [end(["source", "from"])?, end(["target", "to"])?];
            let values = record.iter().filter(|(key, value)| {
                value.get() != "null" && !matches!(key.as_str(), "from" | "to")
            });
            draft.edge_with(
                at,
                ends,
                values.map(|(key, value)| (key.as_str(), value.get().trim_matches('"'))),
            )?;
        }
        draft.finish()
    }

    /// A node's or an edge's fields, which Cytoscape wraps in `data`.
    fn record(&self, value: &'a RawValue) -> Checked<Object<'a>> {
        let mut record = self.object(value)?;
        if let Some(data) = field(&record, &["data"]).filter(|data| data.get().starts_with('{')) {
            record = self.object(data)?.into_iter().chain(record).collect();
        }
        Ok(record)
    }

    /// A name. A list was a tuple in Python, and is written as Python writes it.
    fn text(&self, value: &'a RawValue, depth: usize) -> Checked<Cow<'a, str>> {
        let raw = value.get();
        if depth > MAX_DEPTH {
            return Err(self.0.too_deep(self.at(value)));
        }
        if raw.starts_with('[') {
            let items: Vec<_> = self
                .list(value)?
                .into_iter()
                .map(|item| self.text(item, depth + 1))
                .collect::<Checked<_>>()?;
            return Ok(format!(
                "({}{})",
                items.join(", "),
                if items.len() == 1 { "," } else { "" }
            )
            .into());
        }
        if !raw.starts_with('"') {
            return Ok(raw.into());
        }
        let text: String = serde_json::from_str(raw)
            .map_err(|error| self.0.source.fault(self.at(value), error))?;
        Ok(if depth > 0 { format!("'{text}'") } else { text }.into())
    }

    fn object(&self, value: &'a RawValue) -> Checked<Object<'a>> {
        const EXPECTED: &str = r#"expected an object; a graph looks like {"nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"source": "a", "target": "b"}]}"#;
        serde_json::from_str(value.get()).map_err(|_| self.0.source.fault(self.at(value), EXPECTED))
    }

    fn list(&self, value: &'a RawValue) -> Checked<Vec<&'a RawValue>> {
        let commas = value.get().bytes().filter(|&byte| byte == b',').count();
        self.0.admit(commas * size_of::<&RawValue>())?;
        serde_json::from_str(value.get()).map_err(|_| {
            self.0
                .source
                .fault(self.at(value), "expected a list in square brackets")
        })
    }

    fn at(&self, value: &RawValue) -> usize {
        self.0.source.at(value.get())
    }
}
