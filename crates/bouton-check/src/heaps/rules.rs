//! The moves of one heap. A move leaves two parts, the smaller first; either may be 0.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::UBig;

use super::interval::Interval;
use crate::claim::{arguments, split_term, unknown_term};
use crate::conditions::Condition;
use crate::reader::Reader;
use crate::verdict::{Result, gave_up, listed, rejected, require};

/// The bits of an octal digit, and what each lets a move leave.
const LEAVES: [(u8, &str); 3] = [(1, "nothing"), (2, "one heap"), (4, "two heaps")];

/// The splits of Grundy's game.
const UNEQUAL: &str = "a != b";

const TOO_LARGE: &str = "a heap is too large for the game's conditions";

#[derive(Default)]
pub(crate) struct Rules {
    pub(super) misere: bool,
    /// The octal digit of each amount that may be taken.
    digits: BTreeMap<u64, u8>,
    /// A game that has one has no other term.
    pub(super) interval: Option<Interval>,
    takes: Vec<Condition>,
    /// Those that do not mention the heap are tried once for each amount, up to this one.
    tried: u64,
    splits: Vec<Condition>,
    /// A heap and its two parts.
    listed: BTreeSet<[u64; 3]>,
}

pub(crate) fn is_term(term: &str) -> bool {
    matches!(
        split_term(term).0,
        "subtract" | "octal" | "take" | "split" | "moves" | "kayles" | "dawson" | "grundy"
    )
}

impl Rules {
    pub(crate) fn new(terms: &[String], misere: bool) -> Result<Self> {
        let mut rules = Self {
            misere,
            ..Self::default()
        };
        if let [only] = terms
            && let Some(interval) = only.strip_prefix("subtract:").and_then(Interval::new)
        {
            rules.interval = Some(interval);
            return Ok(rules);
        }
        terms.iter().try_for_each(|term| rules.add(term))?;
        Ok(rules)
    }

    fn add(&mut self, term: &str) -> Result<()> {
        match split_term(term) {
            ("kayles", None) => self.add("octal:0.77")?,
            ("dawson", None) => self.add("octal:0.137")?,
            ("grundy", None) => self.add(&format!("split:{UNEQUAL}"))?,
            ("take", Some(text)) => self.takes.push(Condition::new(text, &["n", "k"])?),
            ("split", Some(text)) => self.splits.push(Condition::new(text, &["n", "a", "b"])?),
            ("subtract", Some(list)) if !arguments(list)?.contains(&0) => {
                arguments(list)?
                    .into_iter()
                    .for_each(|amount| self.allow(amount, 3));
            }
            ("octal", Some(code)) => match code.split_once('.') {
                Some((first @ ("0" | "4"), rest))
                    if rest.bytes().all(|digit| matches!(digit, b'0'..=b'7')) =>
                {
                    (0..)
                        .zip(first.bytes().chain(rest.bytes()))
                        .for_each(|(amount, digit)| self.allow(amount, digit - b'0'));
                }
                _ => return Err(unknown_term(term)),
            },
            ("moves", Some(list)) => {
                for one in list.split_terminator(';') {
                    match arguments(one)?[..] {
                        [heap, a, b] if a <= b && b < heap && a <= heap - b => {
                            _ = self.listed.insert([heap, a, b])
                        }
                        _ => return Err(unknown_term(one)),
                    }
                }
            }
            _ => return Err(unknown_term(term)),
        }
        Ok(())
    }

    fn allow(&mut self, amount: u64, digit: u8) {
        *self.digits.entry(amount).or_default() |= digit;
    }

    /// Call this before any move is looked at, since that adds to the digits.
    pub(crate) fn words(&self) -> String {
        let mut ways = Vec::from_iter(self.interval.iter().map(Interval::to_string));
        for (bit, left) in LEAVES {
            let amounts = listed(
                self.digits
                    .keys()
                    .filter(|amount| self.digits[amount] & bit != 0),
            );
            ways.extend(
                (!amounts.is_empty()).then(|| format!("takes one of {amounts} and leaves {left}")),
            );
        }
        ways.extend(
            self.takes
                .iter()
                .map(|take| format!("takes k of its n, 1 <= k <= n, where {}", take.text)),
        );
        ways.extend(self.splits.iter().map(|split| {
            format!(
                "splits its n into a and b, 1 <= a <= b, where {}",
                split.text
            )
        }));
        let moves = listed(
            self.listed
                .iter()
                .map(|[heap, a, b]| format!("{heap} to {a} and {b}")),
        );
        ways.extend(
            (!moves.is_empty()).then(|| format!("is one of those that the claim lists: {moves}")),
        );
        match ways.is_empty() {
            true => "there is no move".into(),
            false => format!("a move changes one heap: it {}", ways.join("; or ")),
        }
    }

    pub(super) fn can_split(&self) -> bool {
        self.digits.values().any(|&digit| digit >= 4)
            || !self.splits.is_empty()
            || self.listed.iter().any(|one| one[1] > 0)
    }

    /// The most that a move takes, if octal digits and Grundy's splits are all the rules.
    pub(super) fn largest_amount(&self) -> Option<u64> {
        let is_octal = self.takes.is_empty()
            && self.listed.is_empty()
            && (self.splits.is_empty() || self.splits_unequally());
        self.digits.keys().last().copied().filter(|_| is_octal)
    }

    pub(super) fn splits_unequally(&self) -> bool {
        !self.splits.is_empty() && self.splits.iter().all(|split| split.text == UNEQUAL)
    }

    /// Fails if a heap has a move.
    pub(super) fn require_no_move(&mut self, heap: &UBig, reader: &mut Reader) -> Result<()> {
        const HAS_MOVE: &str = "the player has a move";
        if let Some(interval) = &self.interval {
            return require(*heap < interval.least, HAS_MOVE);
        }
        match (u64::try_from(heap), self.largest_amount()) {
            (Ok(heap), _) => self.options(heap, reader, |_, _| Err(rejected(HAS_MOVE))),
            // Such a heap is too large for any digit to take it whole.
            (Err(_), Some(_)) => require(
                self.splits.is_empty() && self.digits.values().all(|&digit| digit <= 1),
                HAS_MOVE,
            ),
            (Err(_), None) => Err(gave_up(TOO_LARGE)),
        }
    }

    /// Visits what each move leaves of a heap of `n`, perhaps more than once.
    pub(crate) fn options(
        &mut self,
        n: u64,
        reader: &mut Reader,
        mut visit: impl FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        if let Some(interval) = &self.interval {
            reader.work(n, 4)?;
            let mut amounts = (1..=n).filter(|&k| interval.contains(&k.into()));
            return amounts.try_for_each(|k| visit(0, n - k));
        }
        for take in &self.takes {
            let from = if take.uses_heap { 0 } else { self.tried.min(n) };
            reader.work((n - from).max(1), take.cost)?;
            for k in from + 1..=n {
                match (take.holds(&[n, k], reader)?, take.uses_heap) {
                    (true, true) => visit(0, n - k)?,
                    (true, false) => {
                        reader.hold(1, 32)?;
                        *self.digits.entry(k).or_default() |= 3;
                    }
                    (false, _) => {}
                }
            }
        }
        self.tried = self.tried.max(n);
        for (amount, digit) in self.digits.range(..=n) {
            let rest = n - amount;
            reader.work(1, 4)?;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                visit(0, rest)?;
            }
            if digit & 4 != 0 {
                reader.work(rest / 2, 1)?;
                (1..=rest / 2).try_for_each(|a| visit(a, rest - a))?;
            }
        }
        for split in &self.splits {
            reader.work((n / 2).max(1), split.cost)?;
            for a in 1..=n / 2 {
                if split.holds(&[n, a, n - a], reader)? {
                    visit(a, n - a)?;
                }
            }
        }
        self.listed
            .range([n, 0, 0]..=[n, n, n])
            .try_for_each(|&[_, a, b]| reader.work(1, 4).and_then(|()| visit(a, b)))
    }

    /// Whether one move leaves `a` and `b` of a heap of `n`.
    pub(super) fn allows(&self, n: &UBig, a: &UBig, b: &UBig, reader: &mut Reader) -> Result<bool> {
        if a > b || b >= n || a + b > *n {
            return Ok(false);
        }
        if let Some(interval) = &self.interval {
            return Ok(a.is_zero() && interval.contains(&(n - b)));
        }
        let digit = u64::try_from(n - a - b)
            .ok()
            .and_then(|amount| self.digits.get(&amount));
        let parts = usize::from(!a.is_zero()) + usize::from(!b.is_zero());
        if digit.is_some_and(|digit| digit & LEAVES[parts].0 != 0) {
            return Ok(true);
        }
        let [Ok(n), Ok(a), Ok(b)] = [n, a, b].map(u64::try_from) else {
            return self
                .largest_amount()
                .map(|_| self.splits_unequally() && a != b && a + b == *n)
                .ok_or_else(|| gave_up(TOO_LARGE));
        };
        let (conditions, values) = match a {
            0 => (&self.takes[..], [n, n - b, 0]),
            _ if a + b == n => (&self.splits[..], [n, a, b]),
            _ => (&[][..], [0; 3]),
        };
        for condition in conditions {
            reader.work(1, condition.cost)?;
            if condition.holds(&values, reader)? {
                return Ok(true);
            }
        }
        Ok(self.listed.contains(&[n, a, b]))
    }
}
