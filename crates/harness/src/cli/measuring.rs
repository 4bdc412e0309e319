//! What `rank`, `study` and `cargo bench` share.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use triathlon_core::vector;
use triathlon_report::{Destination, RunFolders};

use super::own_inputs;
use super::summary::summary;
use crate::study::{Effort, Fault, Instrument, Plan, Session, Study};
use crate::worker::Workers;
use crate::{App, counterexample};

/// Runs `measure` with worker processes. Each wrong answer is explained as it is found, and fails the command.
pub fn with_session(
    app: &App,
    effort: Effort,
    measure: impl FnOnce(Session) -> Result<()>,
) -> Result<ExitCode> {
    let any_wrong = Cell::new(false);
    let explain = |fault: &Fault| {
        any_wrong.set(true);
        let _ = writeln!(io::stderr(), "error: {}", fault.to_error());
        if let Some((wrong, text)) = &fault.evidence {
            let explanation =
                vector::with_level(fault.level, || counterexample::explain(app, fault.problem, wrong, text));
            let _ = writeln!(io::stderr(), "{}\n", explanation.trim_end());
        }
        Ok(())
    };
    match measure(Session::new(app.suite.name, Workers::new(app)?, effort, &explain)) {
        // Not even a closed pipe may turn a wrong answer into exit code 0.
        Err(error) if any_wrong.get() && super::is_closed_pipe(&error) => Ok(ExitCode::FAILURE),
        result => result.map(|()| ExitCode::from(u8::from(any_wrong.get()))),
    }
}

/// The benchmarks whose names match a regular expression. There is at least one. The files under
/// `inputs`, or else under `data/inputs`, are workloads too.
pub fn plan(app: &App, quick: bool, filter: Option<&str>, inputs: Option<&Path>) -> Result<Plan<'static>> {
    let pattern = Regex::new(filter.unwrap_or_default()).context("the filter is not a regular expression")?;
    let plan = Plan::with_files(app.suite.problems, &own_inputs::load(app, inputs)?, quick, |benchmark| {
        pattern.is_match(benchmark)
    });
    let among = if quick { " in a run that has no sweeps" } else { "" };
    ensure!(
        !plan.benchmarks().is_empty(),
        "no benchmark matches `{pattern}`{among}; `cargo bench -- --list` shows the names"
    );
    Ok(plan)
}

/// Takes the folders for a run of this plan, or fails before any time is spent.
pub fn claim(plan: &Plan, folders: RunFolders) -> Result<Destination> {
    let problems: Vec<_> = plan.problems().iter().map(|problem| problem.about().name).collect();
    Ok(Destination::claim(folders, &problems)?)
}

/// Runs a study, saving and drawing it as it goes, and prints its summary.
pub fn publish(study: Study, instruments: &[&dyn Instrument], mut destination: Destination) -> Result<()> {
    let mut front_page = PathBuf::new();
    let record = study.run(instruments, &mut |record| {
        front_page = destination.save(record)?;
        Ok(())
    })?;
    Ok(writeln!(io::stdout(), "{}\n{}", summary(&record), front_page.display())?)
}
