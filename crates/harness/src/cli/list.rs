//! The `list` verb.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::Size;

use crate::App;
use crate::table::table;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} list --json")]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, app: &App) -> anyhow::Result<ExitCode> {
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(
                out,
                "{:#}",
                app.suite.problems.iter().map(|&problem| to_json(problem)).collect::<serde_json::Value>()
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        for &problem in app.suite.problems {
            let about = problem.about();
            let number = about.judge().map(|number| format!(" (BOJ {number})"));
            writeln!(out, "{}{}: {}", about.name, number.unwrap_or_default(), about.title)?;
            for (heading, entries) in sections(problem) {
                let rows =
                    entries.iter().map(|(name, summary)| vec![format!("    {name}"), (*summary).into()]);
                write!(out, "  {heading}\n{}", table(rows, &[]))?;
            }
            let Size { unit, judge: usual, range } = &about.size;
            let whose = if about.judge().is_some() { "the judge's" } else { "the study's" };
            writeln!(
                out,
                "  --size is {unit}, from {} to {}; {whose} is {usual}\n",
                range.start(),
                range.end()
            )?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Under each heading, names with their summaries.
fn sections(problem: &dyn AnyProblem) -> [(&'static str, Vec<(&'static str, &'static str)>); 2] {
    [
        (
            "strategies",
            problem.strategies().iter().map(|listed| (listed.idea.name, listed.idea.summary)).collect(),
        ),
        ("workloads", problem.workloads().iter().map(|workload| (workload.name, workload.summary)).collect()),
    ]
}

fn to_json(problem: &dyn AnyProblem) -> serde_json::Value {
    let about = problem.about();
    let mut object = json!({ "name": about.name, "judge_number": about.judge(), "title": about.title });
    for (heading, entries) in sections(problem) {
        object[heading] =
            entries.iter().map(|(name, summary)| json!({ "name": name, "summary": summary })).collect();
    }
    object
}
