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

/// The lines of a strategy's own file that are neither blank nor comments.
pub fn lines_of_code(strategy: &StrategyRecord) -> usize {
    strategy.source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count()
}
