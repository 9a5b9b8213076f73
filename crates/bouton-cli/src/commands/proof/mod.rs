//! Commands for certificates.

mod certify;
mod verify;

use bouton::Result;

use crate::console::Verdict;
pub use certify::certify;

#[derive(clap::Subcommand)]
pub enum Command {
    Verify(verify::Verify),
}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {
            Self::Verify(command) => command.run(),
        }
    }
}
