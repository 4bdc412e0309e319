//! A race's finding, for people and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::program::{End, OUTPUT_BYTES};
use super::timing::{Row, Timing};
use super::trial::{Failure, Verdict};
use super::{Caught, Finding, Replay};
use triathlon_record::units::{format_duration, format_ratio};
use triathlon_record::verdict::MIN_SAMPLES;

const SHOWN_LINES: usize = 60;
const SHOWN_COLUMNS: usize = 160;

/// The finding as one JSON object.
pub fn json(finding: &Finding, replay: Option<&Replay>) -> Value {
    match &finding.result {
        Ok(timing) => json!({ "verdict": Verdict::Accepted, "passed": finding.passed, "timing": timing }),
        Err(Caught { failure, .. }) => json!({
            "verdict": failure.verdict(),
            "passed": finding.passed,
            "case": failure.trial.name,
            "reason": reason(failure),
            "input": failure.trial.input,
            "expected": failure.trial.expected,
            "output": format!("{:.4096}", failure.run.output),
            "stderr": failure.run.errors,
            "file": replay.map(|replay| replay.file.to_string_lossy()),
            "replay": replay.map(|replay| &replay.command),
        }),
    }
}

/// The finding as a terminal shows it.
pub fn text(finding: &Finding, replay: Option<&Replay>) -> String {
    match &finding.result {
        Ok(timing) => {
            let table = timing.as_ref().map(table).unwrap_or_default();
            format!("{}: {} cases passed.\n{table}", Verdict::Accepted, finding.passed)
        }
        Err(caught) => failure(caught, finding.passed, replay),
    }
}

fn reason(failure: &Failure) -> String {
    match failure.run.end {
        End::Time(limit) => format!("it was still running after {} s", limit.as_secs_f64()),
        End::Memory(limit) => format!("it held more than {} MiB of memory", limit >> 20),
        End::Output => format!("it printed more than {} MiB", OUTPUT_BYTES >> 20),
        End::Exited(status) if !status.success() => format!("it ended with {status}"),
        End::Exited(_) if failure.run.output.trim().is_empty() => "it printed nothing".into(),
        End::Exited(_) => "its output is not the answer".into(),
    }
}

fn failure(Caught { failure, first_bytes }: &Caught, passed: usize, replay: Option<&Replay>) -> String {
    let Failure { trial, run } = failure;
    let mut out = format!("{}: {}.\n", failure.verdict(), reason(failure));
    let _ = writeln!(out, "Case {} failed: {}.", passed + 1, trial.name);
    let input = match trial.input.len() {
        bytes if bytes < *first_bytes => format!("Input, shrunk from {first_bytes} bytes to {bytes}"),
        _ => "Input".into(),
    };
    for (title, text) in [(&*input, &trial.input), ("Expected", &trial.expected), ("Actual", &run.output)] {
        let _ = write!(out, "\n{title}:\n{}", excerpt(text, false));
    }
    if !run.errors.trim().is_empty() {
        let _ = write!(out, "\nStandard error:\n{}", excerpt(&run.errors, true));
    }
    if let Some(Replay { file, command, trace }) = replay {
        let _ = writeln!(out, "\nSaved:    {}\nReplay:   {command}\nExplain:  {trace}", file.display());
    }
    out
}

/// The first or last lines, indented. A program's control characters don't reach the terminal.
fn excerpt(text: &str, last: bool) -> String {
    let count = text.lines().count();
    let hidden = count.saturating_sub(SHOWN_LINES);
    let mut lines = Vec::new();
    for line in text.lines().skip(if last { hidden } else { 0 }).take(SHOWN_LINES) {
        let mut characters = line.chars();
        let shown = characters.by_ref().take(SHOWN_COLUMNS).map(|character| match character {
            '\t' | '\\' | '\'' | '"' => character.to_string(),
            _ => character.escape_debug().to_string(),
        });
        lines.push(shown.collect::<String>() + characters.next().map_or("", |_| " ..."));
    }
    if hidden > 0 {
        lines.insert(if last { 0 } else { lines.len() }, format!("... ({count} lines in all)"));
    } else if count == 0 {
        lines.push("(nothing)".into());
    }
    lines.iter().map(|line| format!("    {line}\n")).collect()
}

fn table(timing: &Timing) -> String {
    let mut out = String::from("\n");
    let mut line = |[name, program, ours, ratio, rounds, note]: [&str; 6]| {
        let line = format!("{name:<12} {program:>9} {ours:>10}  {ratio:<24} {rounds:>6}  {note}");
        out.extend([line.trim_end(), "\n"]);
    };
    line(["workload", "program", "triathlon", "ratio (95% interval)", "rounds", ""]);
    let rows = timing.workloads.iter().map(|row| (row, note(row)));
    for (row, note) in rows.chain([(&timing.start_up, "a tiny input")]) {
        let [program, ours] = [row.program_ns, row.triathlon_ns].map(|time| format_duration(time.value));
        line([row.name, &program, &ours, &format_ratio(row.ratio), &row.rounds.to_string(), note]);
    }
    out + "\nTimes are medians for the whole process, so each includes its start-up. The ratio is the\n\
           program's time over that of `triathlon solve`; near start-up it says nothing about solving.\n"
}

fn note(row: &Row) -> &'static str {
    match row {
        Row { mostly_start_up: true, .. } => "mostly start-up",
        Row { rounds: ..MIN_SAMPLES, .. } => "few rounds: the range, not an interval",
        Row { separated: false, .. } => "not separated",
        _ => "",
    }
}
