//! LGL, as igraph writes it: `# vertex`, then a line for each neighbour.
//!
//! Read as an edge list with comments, it would be another graph.

use super::Format;
use super::draft::{Draft, Input, Sink};
use super::repeats::Repeats;
use super::text::Source;
use crate::fault::{Checked, Field, remedy};

fn lines(source: Source<'_>) -> impl Iterator<Item = &str> {
    source
        .text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

fn head(line: &str) -> Option<&str> {
    line.strip_prefix("# ")
        .filter(|name| !name.contains(char::is_whitespace))
}

pub(super) fn detect(source: Source<'_>) -> bool {
    let sample: Vec<Vec<_>> = lines(source)
        .take(200)
        .map(|line| line.split_whitespace().take(3).collect())
        .collect();
    let (heads, rows): (Vec<_>, Vec<_>) = sample.iter().partition(|words| words[0] == "#");
    let is_head = |name: &str| heads.iter().any(|words| words.get(1) == Some(&name));
    // A comment is seldom one word that is also a vertex, or a single letter or a number.
    let is_short = |words: &&Vec<&str>| {
        words
            .get(1)
            .is_some_and(|name| name.len() == 1 || name.parse::<u64>().is_ok())
    };
    lines(source).next().and_then(head).is_some()
        && sample
            .iter()
            .all(|words| words.len() <= 2 && !words[0].contains([',', ';']))
        && (rows.iter().any(|words| is_head(words[0]))
            || (!rows.is_empty() && heads.iter().all(is_short)))
}

pub(super) fn read(input: Input<'_>, sink: Sink<'_>) -> Checked<()> {
    let source = input.source;
    let mut draft = Draft::new(input, Format::Lgl, Repeats::Allowed);
    let mut current = None;
    for line in lines(source) {
        if let Some(name) = head(line) {
            current = Some(draft.vertex(name)?);
            continue;
        }
        let (at, mut words) = (source.at(line), line.split_whitespace());
        let (Some(u), Some(name), weight, None) =
            (current, words.next(), words.next(), words.next())
        else {
            return Err(source
                .fault(at, "expected '# vertex', or a neighbour and its weight")
                .with_remedy(remedy![
                    "if this is not LGL, add ",
                    Field::Format.set("edgelist")
                ]));
        };
        let v = draft.vertex(name)?;
        draft.edge(at, [u, v], weight, "the second column")?;
    }
    sink(draft.finish()?)
}
