//! `triathlon study`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::slice;

use anyhow::{Context, Result};
use triathlon::measure::{self, Plan};
use triathlon::record::Notice;
use triathlon::{PROBLEMS, report};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  triathlon study --quick --out my-report")]
pub struct Study {
    /// Fewer rounds, and no sweeps
    #[arg(long)]
    quick: bool,
    /// The folder for the report. An earlier study there is replaced; other files are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Study {
    pub fn run(self) -> Result<ExitCode> {
        report::claim(&self.out)?;
        let study = measure::Study {
            plan: &Plan::new(PROBLEMS, self.quick, |_| true),
            command: format!("triathlon study{} --out DIR", if self.quick { " --quick" } else { "" }),
            filter: None,
            instruments: Vec::new(),
            notices: vec![Notice::skipped(
                "`triathlon study` leaves out criterion's times, instruction counts and memory.",
                "Run `cargo bench` in a clone of the source to get them.",
            )],
        };
        let mut index = PathBuf::new();
        let outcome = study.run(|record| {
            record.save(&self.out).with_context(|| format!("cannot write to {}", self.out.display()))?;
            index = report::write_site(slice::from_ref(record), &self.out)?;
            Ok(())
        });
        match outcome {
            Ok(record) => writeln!(io::stdout(), "{}\n{}", measure::summary(&record), index.display())?,
            Err(error) => return super::rank::stopped(error),
        }
        Ok(ExitCode::SUCCESS)
    }
}
