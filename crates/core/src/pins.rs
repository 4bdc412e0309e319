//! Each workload's seed, hash and answer, pinned in a file so that a change to a generator is noticed.

use crate::Suite;
use crate::catalog::{AnyProblem, Cases, fingerprint};
use crate::problem::Workload;

/// The first line of the file.
pub const HEADER: &str = "problem\tworkload\tseed\tsize\tcases\tinput_xxh3\tfirst_answer\tanswers_xxh3";

/// The text that is pinned: the cases that the study times.
pub fn text(problem: &dyn AnyProblem, workload: &Workload) -> String {
    let about = problem.about();
    workload.generate(Workload::SEED, about.size.judge, about.timed_cases)
}

/// The line that the file should have for this [`text`] and its parsed cases.
pub fn line(problem: &dyn AnyProblem, workload: &Workload, text: &str, cases: &dyn Cases) -> String {
    let about = problem.about();
    let answers = cases.reference_answers().into_iter();
    let answers: String =
        answers.map(|answer| answer.map_or("refused\n".into(), |answer| format!("{answer}\n"))).collect();
    let sizes =
        [Workload::SEED, about.size.judge, cases.count() as u64].map(|number| number.to_string()).join("\t");
    let first = answers.lines().next().unwrap_or_default();
    [about.name, workload.name, &sizes, &fingerprint(text), first, &fingerprint(&answers)].join("\t")
}

/// The line that the file has, if the workload is pinned.
pub fn pinned(suite: &Suite, problem: &dyn AnyProblem, workload: &Workload) -> Option<&'static str> {
    suite.pins.lines().find(|line| line.split('\t').take(2).eq([problem.about().name, workload.name]))
}
