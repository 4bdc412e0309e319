//! A race's result as a terminal shows it.

use std::fmt::Write;

use triathlon_record::units::several;

use super::against_solve::AgainstSolve;
use super::ranking::ranking;
use crate::failing_input::preview;
use crate::race::diagnosis::Diagnosis;
use crate::race::saved_failure::SavedFailure;
use crate::race::trial::Failure;
use crate::race::{Contestant, RaceResult};

/// Each program's verdict, then the times, then the notices.
pub fn text(result: &RaceResult) -> String {
    let mut parts = Vec::new();
    if let [Ok(lone)] = &result.entered[..] {
        parts.push(verdict(lone));
        parts
            .extend(AgainstSolve::of(result, &lone.record).map(|times| times.table(result.record.program())));
    } else {
        parts.extend(result.entered.iter().map(|entered| match entered {
            Ok(contestant) => format!("== {}\n{}", contestant.record.name, verdict(contestant)),
            Err(left_out) => {
                let error = format!("{:#}", left_out.error);
                format!("== {}\nNo verdict: {}.\n", left_out.name, error.lines().next().unwrap_or_default())
            }
        }));
        parts.extend(ranking(&result.record, result.race()));
    }
    parts.extend(result.record.noise().map(|notice| format!("{notice}\n")));
    parts.join("\n")
}

fn verdict(Contestant { record, failure: failed, .. }: &Contestant) -> String {
    let Some((diagnosis, saved)) = failed else {
        let notes: String = record.notes.iter().map(|note| format!("Note: {note}\n")).collect();
        return format!("{}: {} cases passed.\n{}\n{notes}", record.verdict, record.passed, record.usage());
    };
    failure(diagnosis, record.passed, saved.as_ref())
}

fn failure(diagnosis: &Diagnosis, passed: usize, saved: Option<&SavedFailure>) -> String {
    let Diagnosis { failure, first_bytes, replays, overflow } = diagnosis;
    let Failure { trial, execution: run } = failure;
    let mut out = format!("{}: {}.\n", failure.judgement(), diagnosis.reason());
    let _ = match passed {
        0 if overflow.is_some() || replays.is_intermittent() => writeln!(out, "It failed {}.", trial.name),
        0 => writeln!(
            out,
            "It failed {}. Check that it reads standard input, and prints only the answer.",
            trial.name
        ),
        _ => writeln!(out, "Case {} failed: {}.", passed + 1, trial.name),
    };
    if replays.runs > 0 && !replays.is_intermittent() {
        let _ = writeln!(out, "It also failed {} of the input below.", several(replays.runs, "replay"));
    }
    let input = match trial.input.len() {
        bytes if bytes < *first_bytes => format!("Input, shrunk from {first_bytes} bytes to {bytes}"),
        _ => "Input".into(),
    };
    for (title, text) in [(&*input, &trial.input), ("Expected", &trial.expected), ("Actual", &run.output)] {
        let _ = write!(out, "\n{title}:\n{}", preview::head(text));
    }
    if !run.errors.trim().is_empty() {
        let _ = write!(out, "\nStandard error:\n{}", preview::ends(&run.errors));
    }
    if let Some(SavedFailure { file, command, trace }) = saved {
        let _ = writeln!(out, "\nSaved:    {}\nReplay:   {command}\nExplain:  {trace}", file.display());
    }
    out
}
