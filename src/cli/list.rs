//! `triathlon list`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;
use triathlon::PROBLEMS;
use triathlon::catalog::AnyProblem;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  triathlon list --json")]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(
                out,
                "{:#}",
                PROBLEMS.iter().map(|&problem| to_json(problem)).collect::<serde_json::Value>()
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        for &problem in PROBLEMS {
            let about = problem.about();
            writeln!(out, "{} (BOJ {}): {}", about.name, about.judge_number, about.title)?;
            for (heading, entries) in sections(problem) {
                writeln!(out, "  {heading}")?;
                entries.iter().try_for_each(|(name, summary)| writeln!(out, "    {name:<12} {summary}"))?;
            }
            let (size, range) = (&about.size, &about.size.range);
            writeln!(
                out,
                "  --size is {}, from {} to {}; the judge's is {}\n",
                size.unit,
                range.start(),
                range.end(),
                size.judge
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
    let mut object = json!({ "name": about.name, "judge_number": about.judge_number, "title": about.title });
    for (heading, entries) in sections(problem) {
        object[heading] =
            entries.iter().map(|(name, summary)| json!({ "name": name, "summary": summary })).collect();
    }
    object
}
