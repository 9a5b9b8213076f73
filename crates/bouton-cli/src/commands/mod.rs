//! One file per command, in folders by purpose.

mod census;
mod completions;
mod games;
mod interactive;
mod proof;
mod research;

use bouton::Result;

use crate::console::Verdict;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one command is made in a run")]
pub enum Command {
    #[command(flatten)]
    Games(games::Command),
    Census(census::Census),
    #[command(flatten)]
    Research(research::Command),
    #[command(flatten)]
    Proof(proof::Command),
    #[command(flatten)]
    Interactive(interactive::Command),
    Completions(completions::Completions),
}

impl Command {
    /// `program` describes the whole command line.
    pub fn run(self, program: fn() -> clap::Command) -> Result<Verdict> {
        match self {
            Self::Games(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Research(command) => command.run(),
            Self::Proof(command) => command.run(),
            Self::Interactive(command) => command.run(),
            Self::Completions(command) => command.run(program()),
        }
    }
}
