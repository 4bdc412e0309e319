//! The `study` verb.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use triathlon_record::{Notice, Scope};
use triathlon_report::RunFolders;

use super::measuring::{claim, plan, publish, with_session};
use crate::App;
use crate::shell::shell_words;
use crate::study::{self, Effort};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} study --quick --out my-report")]
pub struct Study {
    /// Fewer passes, and no sweeps
    #[arg(long)]
    quick: bool,
    /// Only the benchmarks whose names match, as PROBLEM/WORKLOAD/STRATEGY or PROBLEM/sweep/SWEEP/CURVE
    #[arg(long, value_name = "REGEX")]
    filter: Option<String>,
    /// A folder of PROBLEM/NAME.txt, each of which is a further workload [default: data/inputs]
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
    /// What the report calls this run [default: whatever sets it apart from the runs beside it]
    #[arg(long, value_name = "TEXT", value_parser = super::label)]
    label: Option<String>,
    /// The folder for the report. Every finished record is also kept under runs/ in it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Study {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let Self { quick, filter, inputs, label, out } = self;
        let plan = plan(app, quick, filter.as_deref(), inputs.as_deref())?;
        let destination = claim(&plan, RunFolders { runs: out.join("runs"), site: out, previous: None })?;
        let words = [app.suite.name, "study"].into_iter().chain(quick.then_some("--quick"));
        let words = words
            .chain(filter.iter().flat_map(|filter| ["--filter", filter]))
            .chain(inputs.iter().flat_map(|_| ["--inputs", "INPUTS"]))
            .chain(["--out", "DIR"]);
        let scope = Scope { command: shell_words(words), quick, filter, label, finished: false };
        with_session(app, Effort::of_study(quick), |mut session| {
            session.note(Some(Notice::skipped(
                format!(
                    "`{} study` leaves out criterion's times, instruction counts and memory.",
                    app.suite.name
                ),
                "Run `cargo bench` in a clone of the source to get them.",
            )));
            publish(study::Study::prepare(app, session, &plan, scope)?, &[], destination)
        })
    }
}
