//! The `gen` verb.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;
use triathlon_core::problem::{Rng, Workload, append_case};

use super::names::{self, ProblemName};
use crate::App;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} gen {problem} --workload {workload} --count 16 > cases.txt")]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemName,
    /// The workload [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    workload: Option<String>,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = Workload::SEED)]
    seed: u64,
    /// The size of each case; `list` gives the unit [default: the size that the study times]
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// How many cases to write back to back; read more than one with --batch
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
}

impl Generate {
    pub fn run(self, app: &App) -> anyhow::Result<ExitCode> {
        const FLUSH_BYTES: usize = 64 << 10;
        let problem = self.problem.find(app.suite)?;
        let workload = names::workload(problem, self.workload.as_deref())?;
        let sizes = problem.about().size;
        let size = self.size.unwrap_or(sizes.judge);
        let (least, most) = (sizes.range.start(), sizes.range.end());
        ensure!(
            sizes.range.contains(&size),
            "expected a --size from {least} to {most} {}, found {size}",
            sizes.unit
        );

        let (mut rng, mut text, mut out) = (Rng::new(self.seed), String::new(), io::stdout().lock());
        for written in 1..=self.count {
            append_case(workload.write_case, &mut rng, size, &mut text);
            if text.len() >= FLUSH_BYTES || written == self.count {
                out.write_all(text.as_bytes())?;
                text.clear();
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
