//! Commands for studying a game.

mod check;
mod compare;
mod guess;
mod plot;
mod theorems;

use bouton::Result;

use crate::console::Verdict;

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
