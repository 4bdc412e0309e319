//! A race's result as one JSON object.

use serde_json::{Value, json};

use super::against_solve::AgainstSolve;
use crate::race::result::NotJudged;
use crate::race::{Contestant, RaceResult};

/// The most of a program's output, or of its standard error, that is given.
const SHOWN: usize = 4096;

/// The object of a lone program, or one that lists several.
pub fn json(result: &RaceResult) -> Value {
    let notices = json!({ "notices": result.record.notices });
    if let [Ok(lone)] = &result.entered[..] {
        return merged(program(result, lone), notices);
    }
    let programs = result.entered.iter().map(|entered| match entered {
        Ok(contestant) => program(result, contestant),
        Err(NotJudged { name, error }) => {
            json!({ "name": name, "verdict": null, "error": format!("{error:#}") })
        }
    });
    let ranking = result.race().ranking().into_iter().map(|standing| {
        json!({
            "name": standing.program.name,
            "time_ns": standing.row.time_ns,
            "ratio": standing.row.ratio,
            "separated": standing.ahead.is_some_and(|(_, gap)| gap.is_separated()),
            "peak_memory_bytes": standing.program.peak_memory_bytes,
        })
    });
    merged(json!({ "programs": Value::from_iter(programs), "ranking": Value::from_iter(ranking) }), notices)
}

fn program(result: &RaceResult, Contestant { record, failure, .. }: &Contestant) -> Value {
    let always = json!({
        "name": record.name,
        "verdict": record.verdict,
        "passed": record.passed,
        "language": record.language,
        "compiler": record.compiler,
        "compile_command": record.compile_command,
        "run_command": record.run_command,
        "slowest_ns": record.slowest_ns,
        "peak_memory_bytes": record.peak_memory_bytes,
        "notes": record.notes,
    });
    let by_verdict = match failure {
        None => json!({
            "timing": AgainstSolve::of(result, record),
            "judge": {
                "time_ns": record.judge_time_ns,
                "memory_bytes": record.judge_memory_bytes,
                "within_time": record.is_within_time(),
                "within_memory": record.is_within_memory(),
            },
        }),
        Some((diagnosis, saved)) => {
            let (trial, run) = (&diagnosis.failure.trial, &diagnosis.failure.execution);
            json!({
                "case": trial.name,
                "reason": record.reason,
                "intermittent": diagnosis.replays.is_intermittent(),
                "input": trial.input,
                "expected": trial.expected,
                "output": format!("{:.SHOWN$}", run.output),
                "stderr": both_ends(&run.errors),
                "file": saved.as_ref().map(|saved| saved.file.to_string_lossy()),
                "replay": saved.as_ref().map(|saved| &saved.command),
            })
        }
    };
    merged(always, by_verdict)
}

/// The fields of two objects.
fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

/// A long text without its middle.
fn both_ends(text: &str) -> String {
    const GAP: &str = "\n...\n";
    if text.len() <= SHOWN {
        return text.into();
    }
    let half = (SHOWN - GAP.len()) / 2;
    [&text[..text.floor_char_boundary(half)], &text[text.ceil_char_boundary(text.len() - half)..]].join(GAP)
}
