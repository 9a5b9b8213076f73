//! The named games that are spelled in `move:` terms.

use crate::error::{Error, Result};
use crate::expr::Source;
use crate::math::parse_small;
use crate::rules::move_set::{MAX_ENTRIES, each_subset, too_many_moves};
use crate::rules::move_term::{MAX_AMOUNTS, MoveTerm, pile_names};

/// A game of the literature on several piles. Each has its parameter, if it takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    /// Fraenkel's form of Wythoff's game.
    Wythoff(u64),
    Euclid,
    FibonacciNim,
    Moore(usize),
    Circular(usize),
    Staircase,
    Greedy,
    EndNim,
}

/// The number after the colon of a name such as `moore:2`.
pub(in crate::rules) fn parameter<T: TryFrom<crate::math::Natural> + Default + PartialEq>(
    name: &str,
    argument: Option<&str>,
) -> Result<T> {
    let given = argument.filter(|argument| !argument.is_empty());
    let number = given.map(|text| parse_small(text, &format!("number after {name}:")));
    (number.transpose()?.filter(|number| *number != T::default())).ok_or_else(|| {
        Error::invalid(format!(
            "{name} takes a number from 1 up after its colon, as in {name}:2"
        ))
    })
}

impl Named {
    /// The number of piles, if the game fixes it.
    pub(in crate::rules) fn piles(self) -> Option<usize> {
        matches!(self, Self::Wythoff(_) | Self::Euclid | Self::FibonacciNim).then_some(2)
    }

    /// The end of the sentence "A move ...".
    pub(in crate::rules) fn words(self) -> String {
        match self {
            Self::Wythoff(gap) => {
                format!(
                    "takes from one pile, or from both with amounts that differ by less than {gap}"
                )
            }
            Self::Euclid => {
                "takes a multiple of one pile from the other, if neither is empty".into()
            }
            Self::FibonacciNim => {
                "takes k from the heap a, at most the limit b, and makes the limit 2*k".into()
            }
            Self::Moore(most) => format!("takes any amounts from at most {most} of the piles"),
            Self::Circular(most) => {
                format!("takes any amounts from among {most} neighbouring piles on a ring")
            }
            Self::Staircase => {
                "moves stones from a pile to the one before it, or from the first out of the game"
                    .into()
            }
            Self::Greedy => "takes from a largest pile".into(),
            Self::EndNim => "takes from the first or the last pile that is not empty".into(),
        }
    }

    /// Its moves on this many piles.
    pub(in crate::rules) fn terms(self, piles: usize) -> Result<Vec<MoveTerm>> {
        let mut terms = Spelling::on(piles);
        let names = pile_names(piles);
        let take = |place: usize| (place, "-take".to_owned());
        let from_one = |terms: &mut Spelling, place, condition: String| {
            terms.add([take(place)], &format!("for take in 1.. if {condition}"))
        };
        match self {
            Self::Wythoff(gap) => {
                terms.add_text("(a-k, b)")?;
                terms.add_text("(a, b-k)")?;
                terms.add_text(&format!("(a-j, b-k) if j-k < {gap} && k-j < {gap}"))?;
            }
            Self::Euclid => {
                terms.add_text("(a-k*b, b) for k in 1..a//max(b, 1) if b > 0")?;
                terms.add_text("(a, b-k*a) for k in 1..b//max(a, 1) if a > 0")?;
            }
            Self::FibonacciNim => terms.add_text("(a-k, 2*k) if k <= b")?,
            Self::Moore(most) => each_subset(piles, most.min(piles), |set| terms.add_any(set))?,
            Self::Circular(most) => {
                for first in 0..if most < piles { piles } else { 1 } {
                    let window = (first..first + most.min(piles)).map(|place| place % piles);
                    terms.add_any(&Vec::from_iter(window))?;
                }
            }
            Self::Staircase => {
                for place in 0..piles {
                    let below = place
                        .checked_sub(1)
                        .map(|below| (below, "+take".to_owned()));
                    terms.add([take(place)].into_iter().chain(below), "for take in 1..")?;
                }
            }
            Self::Greedy => {
                for (place, name) in names.iter().enumerate() {
                    let tests =
                        Vec::from_iter(names.iter().map(|other| format!("{name} >= {other}")));
                    from_one(&mut terms, place, tests.join(" && "))?;
                }
            }
            Self::EndNim => {
                for place in 0..piles {
                    for outer in [&names[..place], &names[place + 1..]] {
                        let total = [&["0".to_owned()], outer].concat().join("+");
                        from_one(&mut terms, place, format!("{total} == 0"))?;
                    }
                }
            }
        }
        Ok(terms.terms)
    }
}

/// Writes out move terms on a number of piles.
pub(in crate::rules) struct Spelling {
    names: Vec<String>,
    pub(in crate::rules) terms: Vec<MoveTerm>,
}

impl Spelling {
    pub(in crate::rules) fn on(piles: usize) -> Self {
        Self {
            names: pile_names(piles),
            terms: Vec::new(),
        }
    }

    fn add_text(&mut self, text: &str) -> Result<()> {
        // An expression takes some hundred times the room of a vector's entry.
        let piles = self.names.len();
        if (self.terms.len() + 1) * piles > MAX_ENTRIES / 32 || piles > 256 {
            return Err(too_many_moves(piles));
        }
        (self.terms).push(MoveTerm::parse(&Source::of_rule(text), 0..text.len())?);
        Ok(())
    }

    /// A term in which the piles at these places have these texts after their names.
    pub(in crate::rules) fn add(
        &mut self,
        changes: impl IntoIterator<Item = (usize, String)>,
        clauses: &str,
    ) -> Result<()> {
        let mut results = self.names.clone();
        (changes.into_iter()).for_each(|(place, change)| results[place] += &change);
        self.add_text(&format!("({}) {clauses}", results.join(", ")))
    }

    /// A term that takes any amounts from these piles.
    fn add_any(&mut self, places: &[usize]) -> Result<()> {
        if places.len() > MAX_AMOUNTS {
            return Err(too_many_moves(self.names.len()));
        }
        let ranges = places
            .iter()
            .map(|place| format!("for take{place} in 0.. "));
        let changes = places.iter().map(|&place| (place, format!("-take{place}")));
        self.add(changes, &String::from_iter(ranges))
    }
}
