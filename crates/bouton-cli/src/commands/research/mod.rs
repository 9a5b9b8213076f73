//! Commands for studying a game.

mod check;
mod compare;
mod guess;
mod plot;
mod theorems;

use std::fmt::Display;

use bouton::Result;

use crate::console::Verdict;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Check),
    Guess(guess::Guess),
    Compare(compare::Compare),
    Plot(plot::Plot),
    Theorems(theorems::Theorems),
}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {
            Self::Check(command) => command.run(),
            Self::Guess(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Plot(command) => command.run(),
            Self::Theorems(command) => command.run(),
        }
    }
}

/// Prints a result in words, or as JSON.
fn show<T: Display>(result: &T, to_json: fn(&T) -> serde_json::Value, json: bool) -> Result<()> {
    if json {
        output::line(to_json(result))
    } else {
        output::line(result)
    }
}

fn verdict(is_yes: bool) -> Verdict {
    if is_yes {
        Verdict::Answered
    } else {
        Verdict::No
    }
}
