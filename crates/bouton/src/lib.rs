//! A solver for impartial games: name the rules, and it says who wins, how, and why.
//!
//! ```
//! use bouton::{Ask, Game, Move, Outcome, Settings};
//!
//! let wythoff: Game = "wythoff".parse()?;
//! let answer = bouton::solve(&wythoff.at([3u8, 6])?, Ask::default(), &Settings::default())?;
//! assert_eq!(answer.outcome, Outcome::N);
//! assert_eq!(answer.moves, [Move::Piles { to: vec![3u8.into(), 5u8.into()] }]);
//! # Ok::<(), bouton::Error>(())
//! ```
//!
//! [`list`], [`count`] and [`table`] go through every position of a [`Region`]:
//!
//! ```
//! use bouton::{Region, Selection, Settings};
//!
//! let region = Region::new("nim".parse()?).with_piles(3).with_max(7);
//! let count = bouton::count(&region, &Selection::default(), &Settings::default())?;
//! assert_eq!(count.total, 64.into());
//! # Ok::<(), bouton::Error>(())
//! ```
//!
//! A game of your own is a [`Ruleset`]. A front end checks what its user typed with [`request`].
//!
//! A job that outgrows its [`Budget`] returns [`Error::Unknown`], never a guess:
//!
//! ```
//! use bouton::{Ask, Budget, Error, Game, Settings};
//!
//! let position = "cookie-monster".parse::<Game>()?.at([90_000u32, 80_000, 70_000])?;
//! let settings = Settings::default().with_budget(Budget::default().with_memory(1 << 20));
//! let result = bouton::solve(&position, Ask::default(), &settings);
//! assert!(matches!(result, Err(Error::Unknown(_))));
//! # Ok::<(), bouton::Error>(())
//! ```

pub mod census;
pub mod certificate;
pub mod expr;
#[doc(hidden)]
pub mod file;
pub mod format;
pub mod plot;
pub mod request;
pub mod study;

mod budget;
mod engine;
mod error;
mod evidence;
mod fault;
mod graph;
mod math;
mod parallel;
mod proof;
mod report;
mod rules;
mod solve;
mod tally;
mod technique;
mod theorem;

pub use budget::Budget;
pub use engine::{Engine, Settings};
pub use error::{Error, Result, Shortfall};
pub use evidence::Evidence;
pub use fault::{Blame, Checked, Fault, Field, Mention, Remark, Remedy};
pub use graph::{Edge, Graph};
pub use math::{Integer, Natural, parse_natural, parse_sizes};
pub use report::Markup;
#[doc(hidden)]
pub use report::NumberRows;
pub use rules::{
    BoardView, Cell, Game, GeneralGame, GeneralPosition, GraphGame, GraphPosition, GraphRule,
    HeapGame, HeapPosition, KnownGame, Move, OptionList, Outcome, PileGame, PilePosition, Play,
    Position, Remains, Ruleset,
};
pub use solve::{
    Advice, Answer, ArithmeticPeriod, Ask, GraphOption, Hint, Options, Period, Periodicity, Solver,
    SumAnswer, advise, complete, outcome_period, period, solve, solve_all_starts, solve_options,
    solve_sum,
};
pub use solve::{Genus, Quotient, quotient};
pub use tally::{
    By, Count, Counts, Estimate, Region, Sample, Selection, Table, completions, count, count_by,
    list, table,
};
pub use tally::{GenusTable, genus_table};
pub use technique::Technique;

/// Makes the examples in the manual's guide tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
