//! The command line: one file per verb.
//!
//! A verb returns exit code 1 for a failed check. Any error is bad usage or bad input, and exits 2.

mod compare;
mod completions;
mod generate;
mod input;
mod list;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod maths;
mod names;
mod race;
mod rank;
mod report;
mod solve;
mod study;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use triathlon::vector::{self, Level};

/// Three judge problems, many strategies for each, and a study of which is fastest and why.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  triathlon gen ddr | triathlon solve ddr\n\n\
    Exit codes: 0 fine, 1 a check failed, 2 bad usage or bad input."
)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
    /// Use no vector instructions above this level: avx512, avx2, sse4.2 or baseline on x86-64
    #[arg(long, global = true, env = "TRIATHLON_VECTOR", value_name = "LEVEL", display_order = 100)]
    vector: Option<Level>,
}

// Deferred, so that starting one verb does not build the arguments of all.
#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// List the problems, with their strategies and workloads
    List(list::List),
    /// Solve inputs, and print a line for each case
    Solve(solve::Solve),
    /// Write a generated input, the same bytes on every platform
    Gen(generate::Generate),
    /// Check every strategy on cases with known answers
    Verify(verify::Verify),
    /// Check the strategies on one input, and rank them in interleaved rounds
    Rank(rank::Rank),
    /// Rank every strategy on every workload, run the sweeps, and write the report
    ///
    /// This is `cargo bench` without criterion's times, instruction counts and memory, which need the source.
    Study(study::Study),
    /// List what changed between two records, and exit 1 if instruction counts regressed
    Compare(compare::Compare),
    /// Make the static site from a record, or set several runs side by side
    Report(report::Report),
    /// Check your own program, then time it against `triathlon solve`
    ///
    /// The program reads one case on standard input and prints its answer. A failing input is shrunk and saved.
    Race(race::Race),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

impl Verb {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::List(verb) => verb.run(),
            Self::Solve(verb) => verb.run(),
            Self::Gen(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Rank(verb) => verb.run(),
            Self::Study(verb) => verb.run(),
            Self::Compare(verb) => verb.run(),
            Self::Report(verb) => verb.run(),
            Self::Race(verb) => verb.run(),
            Self::Completions(verb) => verb.run(),
        }
    }
}

pub fn main() -> ExitCode {
    let Cli { verb, vector } = Cli::parse();
    let result = match vector {
        Some(level) => vector::with_level(level, || verb.run()),
        None => verb.run(),
    };
    result.unwrap_or_else(|error| {
        if error.chain().any(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        // If standard error is closed too, the exit code still tells.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let from_json = error.downcast_ref().and_then(serde_json::Error::io_error_kind);
    error.downcast_ref().map(io::Error::kind).or(from_json) == Some(io::ErrorKind::BrokenPipe)
}
