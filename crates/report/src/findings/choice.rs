//! What bears on the choice of a strategy.

use triathlon_record::{ProblemRecord, Record, StrategyRecord};

use super::first_call;
use super::leaders::{describe_problem, spans};

/// Which to write for many cases, and which for one.
pub fn advice(record: &Record, problem: &ProblemRecord) -> Vec<(&'static str, String)> {
    let once = spans(problem).next().and_then(|span| first_call::describe_leader(record, span.workload));
    let advice = [("For many cases.", Some(describe_problem(record, problem))), ("For one case.", once)];
    advice
        .into_iter()
        .filter_map(|(need, text)| Some((need, text.filter(|text| !text.is_empty())?)))
        .collect()
}

/// The lines that are neither blank nor comments, in all the files of a strategy's work, if the record has them.
pub fn lines_of_code(problem: &ProblemRecord, strategy: &StrategyRecord) -> usize {
    let files = problem.files.iter().filter(|file| strategy.files.contains(&file.path));
    let lines = files.flat_map(|file| file.lines()).map(|(_, line)| line.trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with("//")).count()
}
