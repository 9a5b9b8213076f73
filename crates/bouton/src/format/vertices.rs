//! The vertices of a file: their ids, their labels and their order.

use std::borrow::Cow;
use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use unicode_normalization::UnicodeNormalization;

use super::text::is_digits;
use crate::fault::Remark;

const ABSENT: u32 = u32::MAX;

/// Attributes that may hold a vertex's real name, the likeliest first.
const LABEL_KEYS: [&str; 2] = ["name", "label"];

#[derive(Default)]
pub(super) struct Vertices {
    pub(super) ids: Vec<String>,
    /// Most large files number their vertices, and an array is much faster than a hash table.
    by_number: Vec<u32>,
    by_text: FxHashMap<Box<str>, u32>,
    numbers_below: usize,
    labels: [FxHashMap<u32, String>; LABEL_KEYS.len()],
    /// About how much memory all this holds.
    pub(super) bytes: usize,
}

impl Vertices {
    pub(super) fn new(numbers_below: usize) -> Self {
        Self {
            numbers_below,
            ..Self::default()
        }
    }

    pub(super) fn find(&self, id: &str) -> Option<u32> {
        match self.number(id) {
            Some(number) => self.by_number.get(number).copied().filter(|&v| v != ABSENT),
            None => self.by_text.get(&*composed(id)).copied(),
        }
    }

    /// The vertex with this id, which is added if it is new.
    pub(super) fn add(&mut self, id: &str) -> u32 {
        const OVERHEAD: usize = 96;
        if let Some(vertex) = self.find(id) {
            return vertex;
        }
        let vertex = self.ids.len() as u32;
        self.ids.push(id.to_owned());
        self.bytes += OVERHEAD + id.len();
        if let Some(number) = self.number(id) {
            let added = (number + 1).saturating_sub(self.by_number.len());
            self.by_number.extend(std::iter::repeat_n(ABSENT, added));
            self.by_number[number] = vertex;
            self.bytes += added * size_of::<u32>();
        } else {
            self.by_text.insert(composed(id).into(), vertex);
            // While the table grows, the old one and the new one are both there.
            self.bytes += 3 * OVERHEAD / 2 + id.len();
        }
        vertex
    }

    fn number(&self, id: &str) -> Option<usize> {
        let is_plain = id == "0" || id.starts_with(|c| matches!(c, '1'..='9'));
        let number = id.parse().ok();
        number.filter(|&number| is_plain && number < self.numbers_below)
    }

    /// Notes an attribute of a vertex, in case it is the vertex's name.
    pub(super) fn describe(&mut self, vertex: u32, key: &str, value: Cow<'_, str>) {
        let rank = LABEL_KEYS.iter().position(|k| k.eq_ignore_ascii_case(key));
        if let Some(rank) = rank.filter(|_| !value.is_empty()) {
            self.bytes += 192 + 2 * value.len();
            self.labels[rank].insert(vertex, value.into_owned());
        }
    }

    /// The labels if the ids are mere serial numbers, else the ids; but whichever has `start`.
    pub(super) fn into_names(
        mut self,
        start: Option<&str>,
        warnings: &mut Vec<Remark>,
    ) -> Vec<String> {
        // A name takes the spelling that the user typed.
        if let Some(start) = start.filter(|start| !start.is_ascii()) {
            let labels = self
                .labels
                .iter_mut()
                .flat_map(|labels| labels.values_mut());
            let same = self
                .ids
                .iter_mut()
                .chain(labels)
                .filter(|name| composed(name) == composed(start));
            same.for_each(|name| *name = start.to_owned());
        }
        let has_start = |names: &[String]| start.is_some_and(|s| names.iter().any(|n| n == s));
        let is_serial = |id: &String| {
            is_digits(
                id.strip_prefix("node")
                    .or(id.strip_prefix(['n', 'N']))
                    .unwrap_or(id),
            )
        };
        let Some(labels) = self.labels.iter().find(|labels| !labels.is_empty()) else {
            return self.ids;
        };
        let names: Vec<String> = (0..)
            .zip(&self.ids)
            .map(|(vertex, id)| labels.get(&vertex).unwrap_or(id).clone())
            .collect();
        let prefer_labels = match (has_start(&self.ids), has_start(&names)) {
            (in_ids, in_labels) if in_ids != in_labels => in_labels,
            _ => self.ids.iter().all(is_serial),
        };
        if !prefer_labels {
            return self.ids;
        }
        if names
            .iter()
            .map(|name| composed(name))
            .collect::<FxHashSet<_>>()
            .len()
            < names.len()
        {
            warnings.push(Remark::new(
                "several vertices share a label, so all are named by their ids",
                None,
            ));
            return self.ids;
        }
        names
    }
}

/// One spelling for `é` and for `e` with a combining accent.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().collect::<String>().into()
    }
}

/// For each name its place in natural order: 2 before 10, and `v2` before `v10`.
pub(super) fn ranks(names: &[String]) -> Vec<u32> {
    // Numbers get a key that settles most comparisons without touching the text.
    let key = |name: &String| name.parse::<u32>().unwrap_or(u32::MAX);
    let mut order: Vec<(u32, u32)> = names.iter().map(key).zip(0..).collect();
    order.sort_unstable_by(|a, b| {
        let by_text = || natural_order(&names[a.1 as usize], &names[b.1 as usize]);
        a.0.cmp(&b.0).then_with(by_text)
    });
    let mut ranks = vec![0; names.len()];
    for (rank, (_, vertex)) in (0..).zip(order) {
        ranks[vertex as usize] = rank;
    }
    ranks
}

fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (bool, usize, &[u8])> {
        let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
        name.as_bytes().chunk_by(same_kind).map(|run| {
            let is_number = run[0].is_ascii_digit();
            (!is_number, if is_number { run.len() } else { 0 }, run)
        })
    }
    runs(a).cmp(runs(b))
}
