//! Holds the chosen strategies to the reference, prints what it finds, and keeps the count.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Arguments;
use std::io::Write;
use std::path::PathBuf;

use triathlon_core::catalog::{AnyProblem, Cases, Expected, Listed, WrongAnswer};
use triathlon_core::vector;
use triathlon_record::units::several;

/// Gives the lines that follow a strategy's first failure, from the text of the cases.
pub type Explain<'a> = &'a dyn Fn(&dyn AnyProblem, &WrongAnswer, &str) -> String;

/// The names of a problem and of one of its strategies.
type StrategyId = (&'static str, &'static str);

/// One run of `verify`.
pub struct Verifier<'a> {
    /// The strategies that the user named. With none, all are checked.
    names: &'a [String],
    explain: Explain<'a>,
    out: &'a mut dyn Write,
    errors: &'a mut dyn Write,
    checked: HashSet<StrategyId>,
    explained: HashSet<StrategyId>,
    /// The first case that was too large for each strategy.
    left_out: BTreeMap<StrategyId, String>,
    passed: usize,
    failed: usize,
    not_checked: usize,
}

impl<'a> Verifier<'a> {
    pub fn new(
        names: &'a [String],
        explain: Explain<'a>,
        out: &'a mut dyn Write,
        errors: &'a mut dyn Write,
    ) -> Self {
        let (checked, explained, left_out) = Default::default();
        Self {
            names,
            explain,
            out,
            errors,
            checked,
            explained,
            left_out,
            passed: 0,
            failed: 0,
            not_checked: 0,
        }
    }

    /// The problem's strategies that are to be checked.
    pub fn chosen(&self, problem: &dyn AnyProblem) -> Vec<Listed> {
        let mut strategies = problem.strategies();
        strategies
            .retain(|listed| self.names.is_empty() || self.names.iter().any(|name| name == listed.idea.name));
        strategies
    }

    /// Checks each chosen strategy that can take these cases, which were parsed from `text`.
    /// `reference_fault` says how the reference itself differs from the known answer, if it does.
    pub fn check(
        &mut self,
        problem: &dyn AnyProblem,
        name: &str,
        text: &str,
        cases: &dyn Cases,
        expected: &dyn Expected,
        reference_fault: Option<String>,
    ) {
        let name = format!("{}/{name}", problem.about().name);
        let mut passed = reference_fault.is_none();
        if let Some(fault) = reference_fault {
            self.say(format_args!("FAIL  {name}: {fault}"));
        }
        let (mut count, mut too_large) = (0, String::new());
        for listed in self.chosen(problem) {
            let id = (problem.about().name, listed.idea.name);
            if cases.fit(&listed).is_err() {
                too_large += &format!("; too large for {}", listed.idea.name);
                self.left_out.entry(id).or_insert_with(|| name.clone());
                continue;
            }
            count += 1;
            self.checked.insert(id);
            let Err(wrong) = expected.check(&listed) else { continue };
            passed = false;
            self.say(format_args!("FAIL  {name}: {wrong}, at level {}", vector::level()));
            if self.explained.insert(id) {
                let explanation = (self.explain)(problem, &wrong, text);
                self.say(format_args!("\n{explanation}"));
            }
        }
        if !passed {
            self.failed += 1;
            return;
        }
        self.passed += 1;
        match count {
            0 => self.say(format_args!("ok    {name} (only the reference{too_large})")),
            1 => self.say(format_args!("ok    {name} (1 strategy{too_large})")),
            _ => self.say(format_args!("ok    {name} ({count} strategies{too_large})")),
        }
    }

    /// Reports a case that could not be judged.
    pub fn not_checked(&mut self, error: &anyhow::Error) {
        self.not_checked += 1;
        let _ = writeln!(self.errors, "error: {error:#}");
    }

    /// Mentions files that are not named as cases, in case one was meant to be.
    pub fn note_ignored(&mut self, files: &[PathBuf]) {
        if let Some(first) = files.first() {
            let (count, first) = (several(files.len(), "file"), first.display());
            let _ =
                writeln!(self.errors, "note: ignored {count} not named .in, .out or .ans, such as {first}");
        }
    }

    /// Prints the totals, and returns the exit code.
    pub fn finish(mut self) -> u8 {
        let unchecked = self.unchecked();
        for message in &unchecked {
            let _ = writeln!(self.errors, "error: {message}");
        }
        let Self { passed, failed, not_checked, .. } = self;
        match not_checked {
            0 => self.say(format_args!("{passed} passed, {failed} failed")),
            _ => self.say(format_args!("{passed} passed, {failed} failed, {not_checked} not checked")),
        }
        if not_checked > 0 || !unchecked.is_empty() { 2 } else { u8::from(failed > 0) }
    }

    /// A message for each named strategy that ran on no case.
    fn unchecked(&self) -> Vec<String> {
        let message = |name: &String| {
            let never_fitted = |id: &StrategyId| id.1 == name && !self.checked.contains(id);
            let reason = match self.left_out.iter().find(|(id, _)| never_fitted(id)) {
                Some((_, case)) => format!("{case} is too large for it, as is every case of that problem"),
                None if self.checked.iter().any(|id| id.1 == name) => return None,
                None => "no case of its problem was run".into(),
            };
            Some(format!("`{name}` was not checked: {reason}"))
        };
        self.names.iter().filter_map(message).collect()
    }

    /// A failed write is ignored, because a closed pipe must not turn a failed check into exit code 0.
    fn say(&mut self, line: Arguments) {
        let _ = writeln!(self.out, "{line}");
    }
}
