//! The options of a graph position, in words and in JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::json::{exact, exact_list};
use crate::rules::Position;
use crate::solve::{GraphOption, Options};

impl Options {
    /// The names of the options, in the groups that `first` tells apart.
    fn groups(&self, first: fn(&GraphOption) -> usize) -> Vec<Vec<&str>> {
        let mut groups: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        self.options
            .iter()
            .for_each(|option| groups.entry(first(option)).or_default().push(&option.to));
        groups.into_values().collect()
    }

    /// The answer's JSON object, with `options` and their `isomorphic` and `identical` groups.
    pub fn to_json(&self) -> Value {
        let option = |option: &GraphOption| {
            let winning: Value = option
                .winning
                .iter()
                .map(|range| exact_list([range.start(), range.end()]))
                .collect();
            json!({ "to": option.to, "weight": exact(&option.weight), "winning": winning })
        };
        let mut object = self.answer.to_json();
        object["options"] = self.options.iter().map(option).collect();
        object["isomorphic"] = json!(self.groups(|option| option.isomorphic));
        object["identical"] = json!(self.groups(|option| option.identical));
        object
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer.fmt(f)?;
        let Position::Graph(position) = &self.answer.position else {
            return Ok(());
        };
        let name = |name: &str| position.game().show_vertex(name);
        write!(
            f,
            "\nOptions:{}",
            if self.options.is_empty() { " none" } else { "" }
        )?;
        for option in &self.options {
            let amounts: Vec<String> = (option.winning.iter())
                .map(|range| match (range.start(), range.end()) {
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least}-{most}"),
                })
                .collect();
            let choices = if amounts.is_empty() {
                "no choice wins".into()
            } else {
                format!("taking {} wins", amounts.join(", "))
            };
            write!(
                f,
                "\n  {}, weight {}: {choices}",
                name(&option.to),
                option.weight
            )?;
        }
        for (kind, groups) in [
            ("Isomorphic", self.groups(|option| option.isomorphic)),
            ("Identical", self.groups(|option| option.identical)),
        ] {
            let listed = |group: &Vec<&str>| {
                format!(
                    "{{{}}}",
                    group
                        .iter()
                        .map(|to| name(to))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            };
            let groups: Vec<String> = groups
                .iter()
                .filter(|group| group.len() > 1)
                .map(listed)
                .collect();
            write!(
                f,
                "\n{kind} options: {}",
                if groups.is_empty() {
                    "none".into()
                } else {
                    groups.join(" ")
                }
            )?;
        }
        Ok(())
    }
}
