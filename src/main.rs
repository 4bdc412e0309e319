//! The `triathlon` program.

mod cli;
mod race;

fn main() -> std::process::ExitCode {
    cli::main()
}
