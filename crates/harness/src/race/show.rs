//! A race's result, for people and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use triathlon_record::units::{self, format_ratio};
use triathlon_record::verdict::{MIN_SAMPLES, NOT_SEPARATED};

use super::program::{OUTPUT_BYTES, Termination};
use super::replay::SavedFailure;
use super::result::{RaceResult, ShrunkFailure};
use super::timing::{RaceTimes, TimedInput};
use super::trial::{Failure, Judgement};
use crate::failing_input::preview;
use crate::table::table;

/// The result as one JSON object.
pub fn json(result: &RaceResult, replay: Option<&SavedFailure>) -> Value {
    match &result.outcome {
        Ok(timing) => json!({ "verdict": Judgement::Accepted, "passed": result.passed, "timing": timing }),
        Err(ShrunkFailure { failure, .. }) => json!({
            "verdict": failure.judgement(),
            "passed": result.passed,
            "case": failure.trial.name,
            "reason": reason(failure),
            "input": failure.trial.input,
            "expected": failure.trial.expected,
            "output": format!("{:.4096}", failure.execution.output),
            "stderr": failure.execution.errors,
            "file": replay.map(|replay| replay.file.to_string_lossy()),
            "replay": replay.map(|replay| &replay.command),
        }),
    }
}

/// The result as a terminal shows it.
pub fn text(result: &RaceResult, replay: Option<&SavedFailure>, suite_name: &str) -> String {
    match &result.outcome {
        Ok(timing) => {
            let table = timing.as_ref().map(|times| times_table(times, suite_name)).unwrap_or_default();
            format!("{}: {} cases passed.\n{table}", Judgement::Accepted, result.passed)
        }
        Err(shrunk) => failure(shrunk, result.passed, replay),
    }
}

fn reason(failure: &Failure) -> String {
    match failure.execution.termination {
        Termination::Time(limit) => format!("it was still running after {} s", limit.as_secs_f64()),
        Termination::Memory(limit) => format!("it held more than {} MiB of memory", limit >> 20),
        Termination::Output => format!("it printed more than {} MiB", OUTPUT_BYTES >> 20),
        Termination::Exited(status) if !status.success() => format!("it ended with {status}"),
        Termination::Exited(_) if failure.execution.output.trim().is_empty() => "it printed nothing".into(),
        Termination::Exited(_) => "its output is not the answer".into(),
    }
}

fn failure(
    ShrunkFailure { failure, first_bytes }: &ShrunkFailure,
    passed: usize,
    replay: Option<&SavedFailure>,
) -> String {
    let Failure { trial, execution: run } = failure;
    let mut out = format!("{}: {}.\n", failure.judgement(), reason(failure));
    let _ = writeln!(out, "Case {} failed: {}.", passed + 1, trial.name);
    let input = match trial.input.len() {
        bytes if bytes < *first_bytes => format!("Input, shrunk from {first_bytes} bytes to {bytes}"),
        _ => "Input".into(),
    };
    for (title, text) in [(&*input, &trial.input), ("Expected", &trial.expected), ("Actual", &run.output)] {
        let _ = write!(out, "\n{title}:\n{}", preview::head(text));
    }
    if !run.errors.trim().is_empty() {
        let _ = write!(out, "\nStandard error:\n{}", preview::tail(&run.errors));
    }
    if let Some(SavedFailure { file, command, trace }) = replay {
        let _ = writeln!(out, "\nSaved:    {}\nReplay:   {command}\nExplain:  {trace}", file.display());
    }
    out
}

fn times_table(times: &RaceTimes, suite_name: &str) -> String {
    let heading = ["workload", "program", suite_name, "ratio (95% interval)", "rounds", ""].map(String::from);
    let comparisons = times.workloads.iter().map(|comparison| (comparison, note(comparison)));
    let rows = comparisons.chain([(&times.start_up, "a tiny input")]).map(|(comparison, note)| {
        vec![
            comparison.name.into(),
            units::time(comparison.program_ns),
            units::time(comparison.solve_ns),
            format_ratio(comparison.ratio),
            comparison.rounds.to_string(),
            note.into(),
        ]
    });
    format!(
        "\n{}\nTimes are medians for the whole process, so each includes its start-up. The ratio is the\n\
         program's time over that of `{suite_name} solve`; near start-up it says nothing about solving.\n",
        table([heading.to_vec()].into_iter().chain(rows), &[1, 2, 4])
    )
}

fn note(comparison: &TimedInput) -> &'static str {
    match comparison {
        TimedInput { mostly_start_up: true, .. } => "mostly start-up",
        TimedInput { rounds: ..MIN_SAMPLES, .. } => "few rounds: the range, not an interval",
        TimedInput { separated: false, .. } => NOT_SEPARATED,
        _ => "",
    }
}
