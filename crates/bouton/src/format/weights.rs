//! Finds the weight among an edge's attributes, and checks that all edges agree on where it is.

use super::ReadOptions;
use super::number::{Spelling, is_numeric, whole};
use super::text::{Source, is_one_of};
use crate::error::{Error, quoted};
use crate::fault::{Checked, Field, Remark, remedy};
use crate::math::Natural;

/// Names for a weight, the likeliest first. From `label` on they count only if they hold numbers.
pub(super) const WEIGHT_KEYS: [&str; 12] = [
    "weight", "weights", "w", "wt", "capacity", "value", "cost", "length", "label", "xlabel",
    "count", "distance",
];
const FIRST_DOUBTFUL: usize = 8;
const NEVER_WEIGHTS: [&str; 7] = ["", "id", "key", "index", "source", "target", "fontsize"];
const MOST_KEYS_NAMED: usize = 5;

#[derive(Default)]
pub(super) struct Weights {
    /// The rank of the best key so far, and its description.
    origin: Option<(usize, String)>,
    first_edge: Option<usize>,
    first_missing: Option<usize>,
    first_refused: Option<(usize, Error)>,
    any_numeric: bool,
    is_in_cells: bool,
    /// Whether `2.000` could mean two thousand in this file.
    pub(super) may_group_with_points: bool,
    first_three_decimals: Option<(usize, String)>,
    first_abridged: Option<(usize, String)>,
    unused_keys: Vec<String>,
}

impl Weights {
    /// The weight of an edge that has one place for it, which `origin` describes.
    pub(super) fn of_cell(&mut self, at: usize, cell: Option<&str>, origin: &str) -> Natural {
        self.is_in_cells = true;
        self.take(at, cell.map(|text| (0, text)), || origin.to_owned())
    }

    /// The weight of an edge with named attributes. Of two with one name the later counts.
    pub(super) fn of_attributes<'t>(
        &mut self,
        at: usize,
        attributes: impl Iterator<Item = (&'t str, &'t str)> + Clone,
        options: &ReadOptions,
    ) -> Natural {
        let rank = |key: &str| match &options.weight_key {
            Some(wanted) => wanted.eq_ignore_ascii_case(key).then_some(0),
            None => WEIGHT_KEYS.iter().position(|k| k.eq_ignore_ascii_case(key)),
        };
        let best = (attributes.clone())
            .filter(|(_, value)| !value.is_empty())
            .filter_map(|(key, value)| Some((rank(key)?, key, value)))
            .reduce(|best, next| {
                // A key in the expected letter case beats one in another.
                let exact =
                    |rank: usize| options.weight_key.as_deref().unwrap_or(WEIGHT_KEYS[rank]);
                let order = |(rank, key, _): (usize, &str, &str)| (rank, key != exact(rank));
                if order(next) <= order(best) {
                    next
                } else {
                    best
                }
            });
        for (key, value) in attributes {
            if best.is_none_or(|(_, chosen, text)| key != chosen && value != text)
                && self.unused_keys.len() < MOST_KEYS_NAMED
                && !is_one_of(key, &NEVER_WEIGHTS)
                && !self.unused_keys.iter().any(|known| known == key)
                && is_numeric(value)
            {
                self.unused_keys.push(key.to_owned());
            }
        }
        let origin = || best.map(|(_, key, _)| quoted(key)).unwrap_or_default();
        self.take(at, best.map(|(rank, _, value)| (rank, value)), origin)
    }

    /// Faults wait for [`Self::finish`], since a later edge may show a better key.
    fn take(
        &mut self,
        at: usize,
        found: Option<(usize, &str)>,
        origin: impl FnOnce() -> String,
    ) -> Natural {
        let earlier = self.first_edge;
        self.first_edge.get_or_insert(at);
        let best = self.origin.as_ref().map_or(usize::MAX, |(rank, _)| *rank);
        let Some((rank, text)) = found.filter(|&(rank, text)| rank <= best && !text.is_empty())
        else {
            self.first_missing.get_or_insert(at);
            return Natural::ONE;
        };
        if rank < best {
            self.origin = Some((rank, origin()));
            (self.first_missing, self.first_refused) = (earlier, None);
        }
        self.any_numeric = self.any_numeric || is_numeric(text);
        let (weight, spelling) = match whole(text, "weight") {
            Ok(read) => read,
            Err(error) => {
                self.first_refused.get_or_insert((at, error));
                return Natural::ONE;
            }
        };
        let example = || (at, quoted(text));
        match spelling {
            Spelling::Digits => self.may_group_with_points |= !weight.is_zero(),
            Spelling::ThreeDecimals => _ = self.first_three_decimals.get_or_insert_with(example),
            Spelling::Abridged => _ = self.first_abridged.get_or_insert_with(example),
            Spelling::Decimal => {}
        }
        weight
    }

    /// Where the weights came from, if from anywhere.
    pub(super) fn finish(
        self,
        source: Source<'_>,
        options: &ReadOptions,
        warnings: &mut Vec<Remark>,
    ) -> Checked<Option<String>> {
        // The cause ends in its own advice, which the remedy continues.
        let replaceable = |at, message: &str| {
            let (cause, advice) = message.rsplit_once("; ").unwrap_or((message, "correct it"));
            let remedy = remedy![advice, ", or replace the weights with ", Field::Weights];
            source.fault(at, cause).with_remedy(remedy)
        };
        let origin = self
            .origin
            .filter(|(rank, _)| *rank < FIRST_DOUBTFUL || self.any_numeric);
        let origin = origin.map(|(_, origin)| origin);
        if options.weights_replaced {
            return Ok(origin);
        }
        let unused: Vec<_> = self.unused_keys.iter().map(|key| quoted(key)).collect();
        if let (Some(key), Some(at)) = (&options.weight_key, self.first_edge) {
            if !origin
                .as_ref()
                .is_some_and(|o| o.eq_ignore_ascii_case(&quoted(key)))
            {
                let advice = match unused.join(", ") {
                    none if none.is_empty() => remedy!["leave out ", Field::WeightKey],
                    keys => remedy!["give ", Field::WeightKey, " one of ", keys],
                };
                return Err(source
                    .fault(at, format_args!("no edge has {}", quoted(key)))
                    .with_remedy(advice));
            }
        } else if !unused.is_empty() {
            warnings.push(Remark::new(
                format!("the numbers under {} are not used", unused.join(", ")),
                remedy!["if they are the weights, say so with ", Field::WeightKey],
            ));
        }
        if origin.is_none() {
            return Ok(None);
        }
        if let Some((at, error)) = self.first_refused {
            return Err(replaceable(at, &error.to_string()));
        }
        if let Some(at) = self.first_missing {
            let advice = match self.is_in_cells && self.first_edge == Some(at) {
                true => "start the line with # if it is no edge, else give it one",
                false => "give it one",
            };
            return Err(replaceable(
                at,
                &format!("this edge has no weight, though others have one; {advice}"),
            ));
        }
        if let Some((at, text)) = self
            .first_three_decimals
            .filter(|_| self.may_group_with_points)
        {
            let cause = "may have decimals or a thousands separator; write it in plain digits";
            return Err(source.fault(at, format_args!("the weight {text} {cause}")));
        }
        if let Some((at, text)) = self.first_abridged {
            warnings.push(Remark::new(format!(
                "the weight {text} on line {} is taken as exact, but may have been rounded when it was saved",
                source.line(at)
            ), None));
        }
        Ok(origin)
    }
}
