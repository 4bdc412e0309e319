//! Turns a strategy's failure into a small saved input, with the command that replays it.

mod replay;
mod search;
mod split;
#[cfg(test)]
mod tests;

use std::path::Path;

use triathlon_core::catalog::{AnyProblem, Mistake, WrongAnswer};
use triathlon_record::units::{several, whole};

use crate::App;
use crate::failing_input::preview;

/// Where counterexamples are saved, relative to the current folder.
pub const FOLDER: &str = "counterexamples";

/// Shrinks and saves the input on which a strategy failed, and returns the lines that report it,
/// each ending in a newline.
///
/// `excerpt` holds all the cases that were checked, and `wrong.case` counts in it from 1. Call it at
/// the vector level at which the strategy failed.
pub fn explain(app: &App, problem: &dyn AnyProblem, wrong: &WrongAnswer, excerpt: &str) -> String {
    explain_in(Path::new(FOLDER), app, problem, wrong, excerpt)
}

fn explain_in(
    folder: &Path,
    app: &App,
    problem: &dyn AnyProblem,
    wrong: &WrongAnswer,
    excerpt: &str,
) -> String {
    let smallest = search::smallest(problem, wrong, excerpt);
    let (before, after) = (whole(excerpt.len() as u64), whole(smallest.text.len() as u64));
    let mut report = match smallest.text.len() < excerpt.len() {
        true => format!("Input, shrunk from {before} bytes to {after}"),
        false => format!("Input of {after} bytes"),
    };
    if smallest.cases > 1 {
        report += &format!(", a batch of {}", several(smallest.cases, "case"));
    }
    report += &match preview::is_whole(&smallest.text) {
        true => format!(":\n{}", preview::head(&smallest.text)),
        false => ": too long to show\n".into(),
    };
    let place = smallest.wrong.case.filter(|_| smallest.cases > 1).map(|case| format!("in case {case}, "));
    let (label, detail) = match &smallest.wrong.mistake {
        Mistake::Difference(detail) => ("Differs:", detail),
        Mistake::Panic(detail) => ("Panics:", detail),
    };
    report += &format!("{label:<10}{}{detail}\n", place.unwrap_or_default());
    report += &match replay::save(folder, app, problem, &smallest) {
        Ok((file, command)) => format!("Saved:    {}\nReplay:   {command}\n", file.display()),
        Err(error) => format!("warning: can't save the input in {}: {error}\n", folder.display()),
    };
    report
}
