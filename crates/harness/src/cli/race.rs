//! The `race` verb.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use triathlon_core::problem::Workload;

use super::names::ProblemName;
use crate::App;
use crate::race::{self, Program, SavedFailure, Settings, Supervisor};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} race {problem} -- python3 solution.py")]
pub struct Race {
    #[command(flatten)]
    problem: ProblemName,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Print a JSON object with the verdict
    #[arg(long)]
    json: bool,
    /// Stop after checking
    #[arg(long)]
    no_timing: bool,
    /// The time for one run on a large input; a small one gets half
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = super::positive_seconds)]
    time_limit: Duration,
    /// The most memory that the program and its children may hold
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// The time for generated cases, beyond those that every program gets
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = super::seconds)]
    search: Duration,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = Workload::SEED)]
    seed: u64,
    /// Where to save a failing input [default: the current folder]
    #[arg(long, value_name = "DIR")]
    save_in: Option<PathBuf>,
}

impl Race {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let Self { seed, time_limit, search, .. } = self;
        let race = race::Race {
            suite: app.suite,
            problem: self.problem.find(app.suite)?,
            program: &Program {
                command: self.command,
                memory_limit: u64::from(self.memory_limit) << 20,
                supervisor: Supervisor::install().context("can't take charge of child processes")?,
            },
            settings: Settings { seed, time_limit, search_time: search, timed: !self.no_timing },
            progress: &|stage| _ = writeln!(io::stderr(), "{stage}"),
        };
        let result = race::run(&race)?;
        // If the input can't be saved, the result is still shown.
        let replay = result.outcome.as_ref().err().and_then(|shrunk| {
            let saved =
                SavedFailure::save(&race, &shrunk.failure.trial.input, &self.save_in.unwrap_or_default());
            saved.inspect_err(|error| (race.progress)(&format!("warning: {error:#}; try --save-in DIR"))).ok()
        });
        let shown = match self.json {
            true => format!("{}\n", race::json(&result, replay.as_ref())),
            false => race::text(&result, replay.as_ref(), app.suite.name),
        };
        // A closed pipe is ignored here, because passing it on would turn a failure into exit code 0.
        match io::stdout().write_all(shown.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(ExitCode::from(u8::from(result.outcome.is_err()))),
        }
    }
}
