//! The `bouton` command line, as a function, so that other front ends can install it too.

mod batch;
mod commands;
mod console;
mod flags;
mod help;
mod input;
mod output;
mod watchdog;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::commands::Command;

/// Says who wins an impartial game, how, and why.
///
/// P means that the player to move loses, N that this player wins.
#[derive(Parser)]
#[command(name = "bouton", bin_name = "bouton", version, after_help = help::after_commands())]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command in `arguments`, the first of which is the program's name, and returns the
/// exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => console::exit_code(cli.command.run(Cli::command)),
        Err(usage) => {
            // Nothing more can be said if even this cannot be printed.
            let _ = usage.print();
            if usage.use_stderr() {
                console::BAD_INPUT
            } else {
                0
            }
        }
    }
}
