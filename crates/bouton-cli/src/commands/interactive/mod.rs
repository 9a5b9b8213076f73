//! Commands for playing and exploring.

mod play;
mod serve;

use bouton::Result;

use crate::console::Verdict;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::PlayGame),
    Serve(serve::Serve),
}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {
            Self::Play(command) => command.run(),
            Self::Serve(command) => command.run(),
        }
    }
}
