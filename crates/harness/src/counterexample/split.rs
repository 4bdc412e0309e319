//! Converts between an excerpt, its cases, and a file that `--batch` reads.
//!
//! The two texts differ in a format with a closing mark. If an excerpt's last case looks like that
//! mark, reading the excerpt as a batch would drop the case.

use triathlon_core::batch::Layout;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::scan::is_separator;

/// The cases of an excerpt, each ending in a newline.
pub fn cases(problem: &dyn AnyProblem, excerpt: &str) -> Vec<String> {
    let spans = problem.case_spans(excerpt, Layout::Batch).map_while(Result::ok);
    let mut end = 0;
    let mut cases: Vec<_> = spans.inspect(|span| end = span.end).map(|span| &excerpt[span]).collect();
    cases.push(&excerpt[end..]);
    let trimmed = cases.into_iter().map(|case| case.trim_matches(is_separator));
    trimmed.filter(|case| !case.is_empty()).map(|case| format!("{case}\n")).collect()
}

/// An excerpt cut after every `count` cases.
pub fn blocks<'a>(problem: &dyn AnyProblem, excerpt: &'a str, count: usize) -> Vec<&'a str> {
    let spans = problem.case_spans(excerpt, Layout::Batch).map_while(Result::ok);
    let ends = spans.step_by(count).skip(1).map(|span| span.start).chain([excerpt.len()]);
    ends.scan(0, |start, end| Some(&excerpt[std::mem::replace(start, end)..end])).collect()
}

/// A batch with the same cases as an excerpt that ends in a newline.
pub fn batch(problem: &dyn AnyProblem, excerpt: &str) -> String {
    let last = problem.case_spans(excerpt, Layout::Batch).map_while(Result::ok).last();
    // Anything after the last span was taken for the closing mark, so it is written once more.
    [excerpt, &excerpt[last.map_or(0, |span| span.end)..]].concat()
}
