use bouton::Result;
use clap_complete::Shell;

use crate::console::Verdict;
use crate::output;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bouton completions bash > ~/.local/share/bash-completion/completions/bouton
  bouton completions fish > ~/.config/fish/completions/bouton.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command) -> Result<Verdict> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "bouton", &mut script);
        output::to(None, |out| Ok(out.write_all(&script)?))?;
        Ok(Verdict::Answered)
    }
}
