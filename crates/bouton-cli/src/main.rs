//! The `bouton` program.

fn main() -> std::process::ExitCode {
    bouton_cli::run(std::env::args_os()).into()
}
