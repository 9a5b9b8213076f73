//! Commands for certificates.

use bouton::Result;

use crate::console::Verdict;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {}
    }
}
