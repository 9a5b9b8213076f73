//! Playing a game out: the solver's move, and hints with their reasons.

use super::answer::{Answer, Ask};
use super::position::Solver;
use super::reason;
use crate::budget::Budget;
use crate::engine::Settings;
use crate::error::{Result, within_reach};
use crate::rules::{Move, Outcome, Play, Position};

/// A winning move, and why it wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub chosen: Move,
    /// Why the position that it leaves is lost.
    pub reason: String,
}

/// What the player to move should do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The position that it is about.
    pub position: Position,
    /// Who wins, or `None` if that is out of reach.
    pub outcome: Option<Outcome>,
    /// Why that player wins, or why it is not known.
    pub reason: String,
    /// The theorem or engine that decided it.
    pub method: Option<String>,
    /// Winning moves, at most [`Advice::MAX_HINTS`] of them.
    pub hints: Vec<Hint>,
    /// Whether `hints` is known to hold every winning move.
    pub complete: bool,
    /// The move to make: a winning one if any is known, else a small one, which keeps the game
    /// going. `None` if the game is over.
    pub reply: Option<Move>,
}

impl Advice {
    /// The most hints that are given.
    pub const MAX_HINTS: usize = 32;
}

/// Advises the player to move, with one hint or with `all_moves`.
///
/// A position that outgrows the budget is no error: it still gets a legal reply, and no outcome.
///
/// ```
/// use bouton::{Game, Settings};
///
/// let position = "nim".parse::<Game>()?.at([1u8, 2, 4])?;
/// let advice = bouton::advise(&position, true, &Settings::default())?;
/// assert_eq!(advice.hints[0].reason, "1 ⊕ 2 ⊕ 3 = 0");
/// # Ok::<(), bouton::Error>(())
/// ```
pub fn advise(position: &Position, all_moves: bool, settings: &Settings) -> Result<Advice> {
    advise_with(position, all_moves, &mut Solver::new(settings))
}

impl Solver<'_> {
    /// Like [`advise`], within a `budget` for this move alone. The moves of a game on a graph
    /// then share one diagram.
    ///
    /// # Errors
    ///
    /// Fails if the budget is cancelled, or if the engine does not play this kind of game.
    pub fn advise(
        &mut self,
        position: &Position,
        all_moves: bool,
        budget: &Budget,
    ) -> Result<Advice> {
        let settings = self.settings.clone().with_budget(budget.clone());
        let mut solver = Solver::new(&settings);
        solver.graphs = std::mem::take(&mut self.graphs);
        let advice = advise_with(position, all_moves, &mut solver);
        self.graphs = solver.graphs;
        advice
    }
}

fn advise_with(position: &Position, all_moves: bool, solver: &mut Solver) -> Result<Advice> {
    let settings @ Settings { play, budget, .. } = solver.settings;
    let mut advice = Advice {
        position: position.clone(),
        outcome: None,
        reason: String::new(),
        method: None,
        hints: Vec::new(),
        complete: false,
        reply: position.least_move(budget)?,
    };
    if advice.reply.is_none() {
        return Ok(Advice {
            outcome: Some(Outcome::p_if(*play == Play::Normal)),
            reason: "no move is left".into(),
            method: Some("the rules".into()),
            complete: true,
            ..advice
        });
    }
    let mut answer = match within_reach(solver.solve(position, Ask::default()))? {
        Ok(answer) => answer,
        Err(shortfall) => {
            advice.reason = shortfall.cause();
            return Ok(advice);
        }
    };
    advice.reason = reason::of_position(&answer, solver)?;
    advice.hints = hints(&answer, solver, settings)?;
    advice.complete = answer.outcome == Outcome::P;
    // Refuting the other moves can be far harder than finding one that wins.
    if all_moves
        && !advice.complete
        && let Ok(all) = within_reach(solver.solve(position, Ask::default().with_all_moves(true)))?
        && let Ok(hints) = within_reach(hints(&all, solver, settings))?
    {
        advice.complete = hints.len() == all.moves.len();
        (advice.hints, answer) = (hints, all);
    }
    Ok(Advice {
        outcome: Some(answer.outcome),
        method: Some(answer.method),
        reply: answer.moves.into_iter().next().or(advice.reply),
        ..advice
    })
}

fn hints(answer: &Answer, solver: &mut Solver, settings: &Settings) -> Result<Vec<Hint>> {
    let hint = |chosen: &Move| {
        let left = answer.position.after(chosen, &settings.budget)?;
        Ok(Hint {
            chosen: chosen.clone(),
            reason: reason::of_option(&left, solver, settings)?,
        })
    };
    let listed = answer.moves.iter().take(Advice::MAX_HINTS);
    listed.map(hint).collect()
}
