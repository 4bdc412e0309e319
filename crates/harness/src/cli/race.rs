//! The `race` verb.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::Workload;
use triathlon_report::{Destination, RunFolders};

use super::input::InputFile;
use super::names::{self, ProblemName};
use crate::App;
use crate::race::{self, Contestant, Entry, Languages, Settings, SourceFile, Supervisor, show};

/// Every source goes into the record, whose size is limited.
const MOST_SOURCE_BYTES: usize = 1 << 20;
const MOST_PROGRAMS: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} race {problem} mine.cpp theirs.py --strategy {strategy}\n  \
    {program} race {problem} -- ./a.out")]
pub struct Race {
    #[command(flatten)]
    problem: ProblemName,
    /// Source files in C, C++, Rust, Python, Java, Kotlin, JavaScript or Go, built with the judge's settings
    #[arg(value_name = "SOURCE", required_unless_present_any = ["command", "strategy"])]
    sources: Vec<PathBuf>,
    /// A program and its arguments, run as it is and without a shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Built-in strategies to enter too
    #[arg(long, value_name = "A,B...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// A TOML file that changes how a language is built and run, or adds one
    #[arg(long, value_name = "FILE", env = "TRIATHLON_LANGUAGES")]
    languages: Option<PathBuf>,
    /// Write a record and a page, which shows each program's source, to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a JSON object with the verdicts
    #[arg(long)]
    json: bool,
    /// Stop after checking
    #[arg(long)]
    no_timing: bool,
    /// Only run one program once, on standard input, and show what it prints
    #[arg(long, conflicts_with_all = ["json", "out"])]
    run: bool,
    /// The time for one run on a large input; a small one gets half
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = super::positive_seconds)]
    time_limit: Duration,
    /// The most memory that a program and its children may hold
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Each program's time for generated cases, beyond those that every program gets
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = super::seconds)]
    search: Duration,
    /// The time that timing aims to take; slow programs need more
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = super::seconds)]
    timing: Duration,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = Workload::SEED)]
    seed: u64,
    /// Where to save a failing input [default: the current folder]
    #[arg(long, value_name = "DIR")]
    save_in: Option<PathBuf>,
}

impl Race {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let problem = self.problem.find(app.suite)?;
        let entries = self.entries(problem)?;
        let claim = |out: &PathBuf| {
            Destination::claim(RunFolders { site: out.clone(), runs: out.join("runs"), previous: None }, &[])
        };
        let mut destination = self.out.as_ref().map(claim).transpose()?;
        let race = race::Race {
            app,
            problem,
            settings: Settings {
                seed: self.seed,
                time_limit: self.time_limit,
                memory_limit: u64::from(self.memory_limit) << 20,
                search_time: self.search,
                timing_time: (!self.no_timing).then_some(self.timing),
            },
            supervisor: &Supervisor::install()
                .context("can't set up a temporary folder and child processes")?,
            save_in: self.save_in.as_deref().unwrap_or(Path::new("")),
            progress: &|stage| _ = writeln!(io::stderr(), "{stage}"),
        };
        if self.run {
            return run_once(&race, &entries);
        }

        let result = race::run(&race, entries)?;
        let shown = if self.json { format!("{}\n", show::json(&result)) } else { show::text(&result) };
        print(&shown)?;
        match destination.as_mut().map(|destination| destination.save(&result.record)).transpose()? {
            Some(page) if self.json => (race.progress)(&page.to_string_lossy()),
            Some(page) => print(&format!("\n{}\n", page.display()))?,
            None => {}
        }
        Ok(ExitCode::from(result.exit_code()))
    }

    /// Reads everything that is named, so that a slip of the hand is found before any time is spent.
    fn entries(&self, problem: &dyn AnyProblem) -> Result<Vec<Entry>> {
        let languages = match &self.languages {
            Some(path) => Languages::with_changes(&InputFile::read(path)?.text())
                .with_context(|| path.display().to_string())?,
            None => Languages::with_changes("")?,
        };
        let options =
            Vec::from_iter(self.languages.iter().flat_map(|path| ["--languages".into(), path.into()]));
        let source = |path: &PathBuf| {
            let language = languages.of(path)?.clone();
            let text = InputFile::read(path)?.text().into_owned();
            ensure!(text.len() <= MOST_SOURCE_BYTES, "{}: expected at most 1 MiB of source", path.display());
            Ok(Entry::Source(Box::new(SourceFile { path: path.clone(), text, language }), options.clone()))
        };
        let command = (!self.command.is_empty()).then(|| Ok(Entry::Command(self.command.clone())));
        let strategies = self.strategy.iter().map(|name| names::strategy(problem, name).map(Entry::Strategy));
        let entries =
            self.sources.iter().map(source).chain(command).chain(strategies).collect::<Result<Vec<_>>>()?;
        ensure!(
            entries.len() <= MOST_PROGRAMS,
            "expected at most {MOST_PROGRAMS} programs, found {}",
            entries.len()
        );
        Ok(entries)
    }
}

/// Runs a program on standard input, just as a race would.
fn run_once(race: &race::Race, entries: &[Entry]) -> Result<ExitCode> {
    ensure!(entries.len() == 1, "--run takes one program, not several");
    let program = Contestant::prepare(race, &entries[0], "")?.program;
    let run = program.run(&InputFile::read(Path::new("-"))?.text(), race.settings.time_limit)?;
    print(&run.output)?;
    let _ = write!(io::stderr(), "{}", run.errors);
    if !run.succeeded() {
        (race.progress)(&run.reason());
    }
    Ok(ExitCode::from(u8::from(!run.succeeded())))
}

/// A closed pipe is ignored, because passing it on would turn a failure into exit code 0.
fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
