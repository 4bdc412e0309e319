//! `triathlon compare`.

mod lines;
mod output;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use triathlon_record::units::several;
use triathlon_record::{Comparison, Gate, Reason, Record};

use self::output::Judged;
use super::format::FormatFlags;
use crate::App;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} compare reports/previous reports/latest --threshold 5\n\n\
    Exit codes: 0 all was judged and nothing regressed, 1 a regression, 2 something could not be judged.")]
pub struct Compare {
    /// The earlier results.json, or its folder
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// By how many percent a figure may grow
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent)]
    threshold: f64,
    /// Fail on times too. They move between runs of the same code, so raise the threshold
    #[arg(long)]
    times: bool,
    /// Accept that the workloads whose PROBLEM/WORKLOAD matches have other inputs, or have gone
    #[arg(long, value_name = "REGEX", value_parser = Regex::new)]
    accept_inputs: Option<Regex>,
    #[command(flatten)]
    format: FormatFlags,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("expected a percentage, such as 2 or 0.5")
}

impl Compare {
    pub fn run(self, _: &App) -> Result<ExitCode> {
        let (old, new) = (Record::load(&self.old)?, Record::load(&self.new)?);
        let accept_inputs = self.accept_inputs.as_ref();
        let gate = Gate { threshold: self.threshold / 100.0, times: self.times, accept_inputs };
        let comparison = Comparison::new(&old, &new, gate);
        let (summary, gaps) = (self.summary(&comparison), self.gaps(&comparison));
        let judged = Judged { old: &old, new: &new, comparison: &comparison, summary, gaps };
        let written = io::stdout().write_all(judged.render(self.format.chosen()).as_bytes());
        // A closed pipe must not turn a failed gate into a pass, so the write is checked last.
        ensure!(comparison.is_complete(), "the comparison is incomplete:\n  {}", judged.gaps.join("\n  "));
        if comparison.regressions().next().is_some() {
            return Ok(ExitCode::FAILURE);
        }
        written?;
        Ok(ExitCode::SUCCESS)
    }

    fn gated_figures(&self) -> &'static str {
        if self.times { "instruction counts and times" } else { "instruction counts" }
    }

    fn summary(&self, comparison: &Comparison) -> Vec<String> {
        let (judged, regressions) = (comparison.judged().count(), comparison.regressions().count());
        let (what, threshold) = (self.gated_figures(), self.threshold);
        let totals = format!("{regressions} of {judged} {what} regressed by more than {threshold}%.");
        let reach =
            "The times of sweeps, lower vector levels, single cases and first calls are not compared.";
        self.times.then(|| reach.into()).into_iter().chain((judged > 0).then_some(totals)).collect()
    }

    /// Why the comparison is incomplete, if it is.
    fn gaps(&self, comparison: &Comparison) -> Vec<String> {
        let mut faults = Vec::new();
        if comparison.unfinished {
            faults.push("the new record is unfinished; run it again to the end".to_owned());
        }
        if comparison.wrong {
            faults.push("a strategy or a parser gave a wrong answer in the new run".to_owned());
        }
        let reasons: BTreeSet<_> = comparison.unjudged().map(|omission| omission.reason).collect();
        for &reason in &reasons {
            let count = comparison.unjudged().filter(|omission| omission.reason == reason).count();
            let advice = match reason {
                Reason::NotCounted => "; counts are taken by `cargo bench`, with valgrind installed",
                _ if reason.can_be_accepted() => {
                    "; if that is meant, pass --accept-inputs with a regular expression for PROBLEM/WORKLOAD"
                }
                _ => "",
            };
            faults
                .push(format!("{} could not be judged, because {reason}{advice}", several(count, "figure")));
        }
        if comparison.is_empty() && reasons.is_empty() {
            faults.push(match comparison.changes.is_empty() {
                true => {
                    format!("nothing is comparable: the records have no {} in common", self.gated_figures())
                }
                false => "nothing is comparable: no benchmark has an instruction count in both records; \
                    run `cargo bench` with valgrind installed, or pass --times"
                    .to_owned(),
            });
        }
        faults
    }
}
