//! The command line: one file per verb.
//!
//! Exit code 1 is for a failed check. Any other error is bad usage or bad input, and exits 2.

#[cfg(feature = "bench")]
pub mod bench;
mod chosen_input;
mod compare;
mod completions;
mod format;
mod generate;
mod input;
mod list;
mod measuring;
mod names;
mod own_inputs;
mod profile;
mod race;
mod rank;
mod report;
mod solve;
mod study;
mod summary;
mod verify;
mod versus;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use triathlon_core::vector::{self, Level};

use crate::{App, Error};

#[derive(Parser)]
#[command(after_help = "Example:\n  {program} gen {problem} | {program} solve {problem}\n\n\
    Exit codes: 0 fine, 1 a check failed, 2 bad usage or bad input.")]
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
    /// Check the strategies on one input, and rank them
    Rank(rank::Rank),
    /// Show the source lines that cost most and the hottest loop, for one strategy or two side by side
    ///
    /// Valgrind counts the instructions of one call, and simulates its branch and cache misses.
    Profile(profile::Profile),
    /// Rank every strategy on every workload, run the sweeps, and write the report
    ///
    /// This is `cargo bench` without criterion's times, instruction counts and memory, which need the source.
    Study(study::Study),
    /// Time a commit against the working tree or another commit, or several build settings against each other
    ///
    /// Each side is built under target/versus/. Your files, index, branch and stash are left alone.
    Versus(versus::Versus),
    /// List what changed between two records, and exit 1 if instruction counts regressed
    Compare(compare::Compare),
    /// Make the static site from a record, or set several runs side by side
    Report(report::Report),
    /// Check your own programs, then time them against each other and `solve`
    ///
    /// A program reads one case on standard input and prints its answer. A failing input is shrunk and saved.
    Race(race::Race),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

impl Verb {
    fn run(self, app: &App) -> anyhow::Result<ExitCode> {
        match self {
            Self::List(verb) => verb.run(app),
            Self::Solve(verb) => verb.run(app),
            Self::Gen(verb) => verb.run(app),
            Self::Verify(verb) => verb.run(app),
            Self::Rank(verb) => verb.run(app),
            Self::Profile(verb) => verb.run(app),
            Self::Study(verb) => verb.run(app),
            Self::Versus(verb) => verb.run(app),
            Self::Compare(verb) => verb.run(app),
            Self::Report(verb) => verb.run(app),
            Self::Race(verb) => verb.run(app),
            Self::Completions(verb) => verb.run(app),
        }
    }
}

/// The command, with the suite's own names in its help.
fn described_command(app: &App) -> clap::Command {
    let problem = app.suite.problems[0];
    let names = [
        ("{program}", app.suite.name),
        ("{problem}", problem.about().name),
        ("{workload}", problem.workloads()[0].name),
        ("{strategy}", problem.strategies()[0].idea.name),
    ];
    let fill_in = |command: clap::Command| {
        let Some(example) = command.get_after_help().map(ToString::to_string) else { return command };
        command.after_help(names.iter().fold(example, |text, (blank, name)| text.replace(blank, name)))
    };
    let mut command = Cli::command().name(app.suite.name).about(app.suite.about).version(app.version);
    command.build();
    fill_in(command).mut_subcommands(fill_in)
}

fn parse(app: &App) -> Cli {
    // Describing the command takes longer than solving an input, so only help and errors pay for it.
    Cli::try_parse().unwrap_or_else(|_| {
        Cli::from_arg_matches(&described_command(app).get_matches()).unwrap_or_else(|error| error.exit())
    })
}

/// Runs the verb that the arguments name, or a worker's task.
pub fn main(app: &App) -> ExitCode {
    crate::race::serve_as_launcher().or_else(|| app.serve_as_worker()).unwrap_or_else(|| {
        let Cli { verb, vector } = parse(app);
        exit_code(vector::with_level(vector.unwrap_or_else(vector::level), || verb.run(app)))
    })
}

fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        // If standard error is closed too, the exit code still tells.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(if matches!(error.downcast_ref(), Some(Error::Wrong { .. })) { 1 } else { 2 })
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let from_json = cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
        cause.downcast_ref().map(io::Error::kind).or(from_json) == Some(io::ErrorKind::BrokenPipe)
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, up to 86400")
}

fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("expected a limit above 0")
}

fn label(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let is_fit = (1..=80).contains(&text.chars().count()) && !text.contains(char::is_control);
    is_fit.then(|| text.into()).ok_or("expected one line of up to 80 characters")
}
