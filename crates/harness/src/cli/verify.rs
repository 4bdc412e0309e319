//! `triathlon verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use triathlon_core::batch::Layout;
use triathlon_core::catalog::{AnyProblem, Cases};
use triathlon_core::scan::Parser;
use triathlon_core::{Suite, pins, vector};

use super::input::Input;
use crate::App;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} verify data/cases")]
pub struct Verify {
    /// A folder of PROBLEM/NAME.in, each with NAME.out or NAME.ans [default: the built-in cases and workloads]
    dir: Option<PathBuf>,
}

impl Verify {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let mut tally = Tally::default();
        match &self.dir {
            Some(dir) => verify_folder(app.suite, dir, &mut tally)?,
            None => app
                .suite
                .problems
                .iter()
                .try_for_each(|&problem| verify_built_in(app.suite, problem, &mut tally))?,
        }
        tally.say(format_args!("{} passed, {} failed", tally.passed, tally.failed));
        Ok(ExitCode::from(u8::from(tally.failed > 0)))
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    /// Checks every strategy against the reference, given what checking the reference found.
    fn check(
        &mut self,
        problem: &dyn AnyProblem,
        name: &str,
        cases: &dyn Cases,
        reference: Result<(), String>,
    ) {
        let (fitting, too_small): (Vec<_>, Vec<_>) =
            problem.strategies().into_iter().partition(|listed| cases.fit(listed).is_ok());
        let name = format!("{}/{name}", problem.about().name);
        match reference.and_then(|()| {
            cases.check(&fitting).map_err(|wrong| format!("{wrong}, at level {}", vector::level()))
        }) {
            Ok(()) => {
                let skipped = too_small.iter().map(|listed| format!("; too large for {}", listed.idea.name));
                self.say(format_args!(
                    "ok    {name} ({} strategies{})",
                    fitting.len(),
                    skipped.collect::<String>()
                ));
                self.passed += 1;
            }
            Err(why) => {
                self.say(format_args!("FAIL  {name}: {why}"));
                self.failed += 1;
            }
        }
    }

    /// A closed pipe must not turn a failed check into exit code 0, so checking goes on without it.
    fn say(&self, line: std::fmt::Arguments) {
        let _ = writeln!(io::stdout(), "{line}");
    }
}

fn matches_answer(cases: &dyn Cases, expected: &str) -> Result<(), String> {
    let found = cases.reference_answers().remove(0).map_err(|refusal| refusal.0)?.to_string();
    match expected.trim() {
        expected if expected == found => Ok(()),
        expected => Err(format!(
            "the answer file says `{:.40}`, the rules give `{found}`",
            expected.escape_debug().to_string()
        )),
    }
}

fn verify_built_in(suite: &Suite, problem: &dyn AnyProblem, tally: &mut Tally) -> Result<()> {
    for known in suite.known_cases(problem.about().name) {
        let cases = problem.parse(known.input, Layout::Single, Parser::Vector)?;
        tally.check(problem, known.name, &*cases, matches_answer(&*cases, known.answer));
    }
    for workload in problem.workloads() {
        let text = pins::text(problem, workload);
        let cases = problem.parse(&text, Layout::Batch, Parser::Vector)?;
        let found = pins::line(problem, workload, &text, &*cases);
        let reference = match pins::pinned(suite, problem, workload) {
            Some(pinned) if pinned != found => Err(format!("pinned as `{pinned}`, generated as `{found}`")),
            _ => Ok(()),
        };
        tally.check(problem, &format!("workload {}", workload.name), &*cases, reference);
    }
    Ok(())
}

fn verify_folder(suite: &Suite, dir: &Path, tally: &mut Tally) -> Result<()> {
    for folder in sorted_entries(dir)?.iter().filter(|path| path.is_dir()) {
        let mut inputs = sorted_entries(folder)?;
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        for path in inputs {
            let Some(problem) = folder.file_name().and_then(|name| suite.find(name.to_str()?)) else {
                bail!("{}: expected a folder named after a problem; see `triathlon list`", folder.display());
            };
            let answer_file = ["out", "ans"]
                .map(|extension| path.with_extension(extension))
                .into_iter()
                .find(|file| file.exists());
            let answer_file = answer_file
                .with_context(|| format!("{}: expected a .out or .ans file beside it", path.display()))?;
            let (input, expected) = (Input::read(&path)?, Input::read(&answer_file)?);
            let text = input.text();
            // Input that is refused, in play too, is bad input rather than a failed check.
            problem.answer(&text, Layout::Single, None).map_err(|error| input.locate(error))?;
            let cases = problem.parse(&text, Layout::Single, Parser::Vector)?;
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            tally.check(problem, &name, &*cases, matches_answer(&*cases, &expected.text()));
        }
    }
    ensure!(
        tally.passed + tally.failed > 0,
        "{}: expected cases laid out as PROBLEM/NAME.in, found none",
        dir.display()
    );
    Ok(())
}

fn sorted_entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = dir.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| dir.display().to_string())?;
    paths.sort();
    Ok(paths)
}
