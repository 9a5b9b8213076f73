//! The trait that states any impartial game.

use std::any::Any;
use std::panic::RefUnwindSafe;

use smallvec::SmallVec;

use super::play::Play;
use crate::budget::Budget;
use crate::error::Result;

/// The rules of an impartial game whose positions are lists of numbers.
///
/// Only [`name`](Self::name) and [`options`](Self::options) are needed. Pass the rules to
/// [`Game::from_ruleset`](crate::Game::from_ruleset), and ask any question of that game.
///
/// ```
/// use bouton::{Ask, Game, OptionList, Ruleset, Settings};
///
/// /// Take a square number of stones from one heap.
/// struct Squares;
///
/// impl Ruleset for Squares {
///     fn name(&self) -> &str {
///         "squares"
///     }
///
///     fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> bouton::Result<()> {
///         (1..=from[0].isqrt()).try_for_each(|root| out.push(&[from[0] - root * root]))
///     }
///
///     fn width(&self) -> Option<usize> {
///         Some(1)
///     }
/// }
///
/// let position = Game::from_ruleset(Squares).at([34u8])?;
/// let answer = bouton::solve(&position, Ask::default(), &Settings::default())?;
/// assert_eq!(answer.outcome, bouton::Outcome::P);
/// # Ok::<(), bouton::Error>(())
/// ```
pub trait Ruleset: Any + Send + Sync + RefUnwindSafe {
    /// What answers call the game.
    fn name(&self) -> &str;

    /// Gives `out` each position that one move leads to, in any order; a repeat does no harm.
    /// Play must end: a circle of moves that the search meets is reported as bad input.
    ///
    /// # Errors
    /// Pass on any error from `out`, which is also how it says that it has seen enough. An error
    /// of your own ends the job and reaches its caller unchanged.
    fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> Result<()>;

    /// Rewrites a position as one that plays alike, such as its mirror image, so that the two are
    /// solved once. The result must be a position that [`options`](Self::options) takes.
    fn canonicalize(&self, _position: &mut Vec<u64>) {}

    /// The Grundy value of a canonical position, if a theorem gives it. It is taken on trust.
    fn known_value(&self, _position: &[u64], _play: Play) -> Option<u64> {
        None
    }

    /// A measure of how hard a position is to solve. Smaller options are tried first.
    fn size(&self, position: &[u64]) -> u64 {
        (position.iter()).fold(0, |total, &number| total.saturating_add(number))
    }

    /// How many numbers a user must give for a position, if that is fixed.
    fn width(&self) -> Option<usize> {
        None
    }

    /// Why these numbers are no position, if they are none. A user who gives them is told so,
    /// and regions leave them out.
    ///
    /// # Errors
    /// As for [`options`](Self::options).
    fn excludes(&self, _position: &[u64]) -> Result<Option<&str>> {
        Ok(None)
    }

    /// No position has a larger number than this right after the numbers `before`. It only lets
    /// a region pass over what [`excludes`](Self::excludes) would refuse.
    fn ceiling(&self, _before: &[u64]) -> u64 {
        u64::MAX
    }

    /// The position that is meant when none is given.
    fn opening(&self) -> Option<Vec<u64>> {
        None
    }

    /// What each number of a position measures, in the singular.
    fn noun(&self) -> &str {
        "pile"
    }

    /// The rule for a player, as the end of the sentence "A move ...".
    fn rule(&self) -> &str {
        "follows the rules of the game"
    }

    /// A position as answers and messages write it.
    fn show(&self, position: &[u64]) -> String {
        let numbers = Vec::from_iter(position.iter().map(u64::to_string));
        format!("({})", numbers.join(", "))
    }

    /// Whether it is played by taking [`cells`](Self::cells) from a grid.
    fn is_on_grid(&self) -> bool {
        false
    }

    /// The cells that are left on the grid, row by row, as `[row, column]` from 0.
    fn cells<'a>(&self, _position: &'a [u64]) -> Box<dyn Iterator<Item = [u64; 2]> + 'a> {
        Box::new(std::iter::empty())
    }
}

/// Is given each option, as its parts.
pub(crate) type VisitParts<'a> = &'a mut dyn FnMut(&[&[u64]]) -> Result<()>;

/// Takes the options of a position from a [`Ruleset`].
pub struct OptionList<'a> {
    pub(crate) visit: VisitParts<'a>,
    /// For built-in rules, which may try many moves between two that are legal.
    pub(crate) budget: &'a Budget,
}

impl OptionList<'_> {
    /// Adds an option.
    ///
    /// # Errors
    /// When no more options are wanted, or the budget is spent. Pass the error on.
    pub fn push(&mut self, position: &[u64]) -> Result<()> {
        (self.visit)(&[position])
    }

    /// Adds an option that has fallen into independent parts: from then on each move is made in
    /// one of them. With no part, the game is over.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    pub fn push_parts(&mut self, parts: &[impl AsRef<[u64]>]) -> Result<()> {
        let parts: SmallVec<[&[u64]; 4]> = parts.iter().map(AsRef::as_ref).collect();
        (self.visit)(&parts)
    }
}
