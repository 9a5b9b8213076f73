//! Commands that solve positions, one at a time or a region at once.

mod count;
mod list;
mod period;
mod solve;
mod sum;
mod table;

use bouton::Result;

use crate::console::Verdict;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Sum(sum::Sum),
    List(list::List),
    Count(count::Count),
    Table(table::Table),
    Period(period::Period),
}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Sum(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Table(command) => command.run(),
            Self::Period(command) => command.run(),
        }
    }
}
