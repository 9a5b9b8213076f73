//! The named games that are spelled in `move:` terms.

use crate::error::{Error, Result};
use crate::math::{Natural, parse_small};
use crate::rules::move_set::each_subset;
use crate::rules::move_spelling::Spelling;
use crate::rules::move_term::{MoveTerm, pile_names};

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
pub(in crate::rules) fn parameter(name: &str, argument: Option<&str>) -> Result<u64> {
    let given = argument.filter(|argument| !argument.is_empty());
    let number = given.map(|text| parse_small(text, &format!("number after {name}:")));
    (number.transpose()?.filter(|&number| number > 0)).ok_or_else(|| {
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
                "shifts stones from a pile to the one before it, or from the first out of the game"
                    .into()
            }
            Self::Greedy => "takes from a largest pile".into(),
            Self::EndNim => "takes from the first or the last pile that is not empty".into(),
        }
    }

    /// Whether the order of the piles makes no difference.
    pub(in crate::rules) fn is_symmetric(self) -> bool {
        matches!(
            self,
            Self::Wythoff(_) | Self::Euclid | Self::Moore(_) | Self::Greedy
        )
    }

    /// Whether one move leads from the one list of piles to the other, at any size.
    pub(crate) fn allows(self, from: &[Natural], to: &[Natural]) -> bool {
        if from.len() != to.len() {
            return false;
        }
        let changed = Vec::from_iter((0..from.len()).filter(|&place| from[place] != to[place]));
        let falls = changed.iter().all(|&place| to[place] < from[place]);
        let taken = |place: usize| &from[place] - &to[place];
        let is_empty = |piles: &[Natural]| piles.iter().all(Natural::is_zero);
        match (self, &changed[..]) {
            (_, []) => false,
            (Self::FibonacciNim, _) => {
                to[0] < from[0] && taken(0) <= from[1] && to[1] == taken(0) * 2u8
            }
            (Self::Staircase, &[below, place]) => {
                below + 1 == place
                    && to[place] < from[place]
                    && to[below] == &from[below] + taken(place)
            }
            _ if !falls => false,
            (Self::Wythoff(_), [_]) | (Self::Staircase, [0]) => true,
            (Self::Wythoff(gap), _) => taken(0) < taken(1) + gap && taken(1) < taken(0) + gap,
            (Self::Euclid, &[place]) => {
                !from[1 - place].is_zero() && (taken(place) % &from[1 - place]).is_zero()
            }
            (Self::Moore(most), _) => changed.len() <= most,
            (Self::Circular(most), _) => {
                // The longest way round between two changed piles is the one to leave out.
                let next = changed[1..]
                    .iter()
                    .copied()
                    .chain([changed[0] + from.len()]);
                (changed.iter().zip(next)).any(|(place, next)| from.len() - (next - place) < most)
            }
            (Self::Greedy, &[place]) => from.iter().all(|pile| *pile <= from[place]),
            (Self::EndNim, &[place]) => is_empty(&from[..place]) || is_empty(&from[place + 1..]),
            (Self::Euclid | Self::Staircase | Self::Greedy | Self::EndNim, _) => false,
        }
    }

    /// The piles after a move that takes little, or `None` if the game is over.
    pub(in crate::rules) fn least_move(self, from: &[Natural]) -> Option<Vec<Natural>> {
        let mut to = from.to_vec();
        let place = match self {
            Self::FibonacciNim => 0,
            Self::Staircase | Self::EndNim => from.iter().position(|pile| !pile.is_zero())?,
            _ => (0..from.len()).max_by_key(|&place| &from[place])?,
        };
        let taken = match self {
            Self::Euclid => from[1 - place].clone(),
            _ => Natural::ONE,
        };
        to[place] = (taken <= from[place]).then(|| &from[place] - taken)?;
        match self {
            Self::FibonacciNim => to[1] = 2u8.into(),
            Self::Staircase if place > 0 => to[place - 1] += 1u8,
            _ => {}
        }
        self.allows(from, &to).then_some(to)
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
