//! The `verify` verb.

mod folder;
mod verifier;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use triathlon_core::Suite;
use triathlon_core::batch::Layout;
use triathlon_core::catalog::{AnyProblem, Cases, Expected};
use triathlon_core::pins;
use triathlon_core::scan::{InputError, Parser, Scanner, is_separator};

use self::folder::CaseFiles;
pub(super) use self::folder::identify;
use self::verifier::{Explain, Verifier};
use super::input::InputFile;
use super::names;
use crate::{App, counterexample};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} verify --strategy {strategy}")]
pub struct Verify {
    /// A folder of PROBLEM/NAME.in, each with NAME.out or NAME.ans [default: the built-in cases and workloads]
    dir: Option<PathBuf>,
    /// Check only these strategies [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategy: Vec<String>,
}

impl Verify {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        check_names(app.suite, &self.strategy)?;
        let (mut out, mut errors) = (io::stdout(), io::stderr());
        let explain: Explain =
            &|problem: &_, wrong: &_, text: &_| counterexample::explain(app, problem, wrong, text);
        let mut verifier = Verifier::new(&self.strategy, explain, &mut out, &mut errors);
        match &self.dir {
            Some(dir) => verify_folder(app.suite, dir, &mut verifier)?,
            None => {
                for &problem in app.suite.problems {
                    verify_built_in(app.suite, problem, &mut verifier)?;
                }
            }
        }
        Ok(verifier.finish().into())
    }
}

/// Each name must be that of a strategy of some problem.
fn check_names(suite: &Suite, names: &[String]) -> Result<()> {
    let strategies = suite.problems.iter().flat_map(|problem| problem.strategies());
    let known: BTreeSet<_> = strategies.map(|listed| listed.idea.name).collect();
    match names.iter().find(|name| !known.contains(name.as_str())) {
        Some(name) => Err(names::unknown("strategy", name, known.into_iter())),
        None => Ok(()),
    }
}

fn verify_built_in(suite: &Suite, problem: &dyn AnyProblem, verifier: &mut Verifier) -> Result<()> {
    if verifier.chosen(problem).is_empty() {
        return Ok(());
    }
    for known in suite.known_cases(problem.about().name) {
        let cases = problem.parse(known.input, Layout::Single, Parser::Vector)?;
        let expected = cases.expected(None);
        let fault = answer_fault(&*expected, known.answer);
        verifier.check(problem, known.name, known.input, &*cases, &*expected, fault);
    }
    for workload in problem.workloads() {
        let text = pins::text(problem, workload);
        let cases = problem.parse(&text, Layout::Batch, Parser::Vector)?;
        let found = pins::line(problem, workload, &text, &*cases);
        let changed = pins::pinned(suite, problem, workload).filter(|&pinned| pinned != found);
        let fault = changed.map(|pinned| format!("pinned as `{pinned}`, generated as `{found}`"));
        let name = format!("workload {}", workload.name);
        verifier.check(problem, &name, &text, &*cases, &*cases.expected(None), fault);
    }
    Ok(())
}

fn verify_folder(suite: &Suite, dir: &Path, verifier: &mut Verifier) -> Result<()> {
    let listing = folder::list(suite, dir)?;
    ensure!(
        !listing.cases.is_empty(),
        "{}: expected cases laid out as PROBLEM/NAME.in, found none",
        dir.display()
    );
    for case in listing.cases {
        if let Err(error) = case.and_then(|case| verify_files(&case, verifier)) {
            verifier.not_checked(&error);
        }
    }
    verifier.note_ignored(&listing.other_files);
    Ok(())
}

fn verify_files(case: &CaseFiles, verifier: &mut Verifier) -> Result<()> {
    let (problem, input) = (case.problem, InputFile::read(&case.input)?);
    let text = input.text();
    let cases = parse_one(problem, &text).map_err(|error| input.locate(error))?;
    let chosen = verifier.chosen(problem);
    if let Some(Err(refusal)) = chosen.iter().map(|listed| cases.fit(listed)).reduce(Result::or) {
        bail!("{}: {refusal}", input.name);
    }
    let expected = cases.expected(None);
    // A case that the rules refuse is bad input, not a failed check.
    if let Some(Err(refusal)) = expected.answers().pop() {
        let mut scanner = Scanner::new(&text, 0, Parser::Plain);
        let start = scanner.next_token_offset();
        return Err(input.locate(scanner.error_at(start, refusal.0)));
    }
    let mut fault = None;
    for file in &case.answers {
        fault = fault.or(answer_fault(&*expected, &InputFile::read(file)?.text()));
    }
    verifier.check(problem, &case.name, &text, &*cases, &*expected, fault);
    Ok(())
}

/// The parser's advice for a file of several cases is `--batch`, which this verb doesn't take.
fn parse_one<'a>(problem: &'a dyn AnyProblem, text: &str) -> Result<Box<dyn Cases + 'a>, InputError> {
    problem.parse(text, Layout::Single, Parser::Vector).map_err(|error| {
        match problem.case_spans(text, Layout::Batch).nth(1) {
            Some(Ok(_)) => InputError {
                message: "expected one case, found a second; give each its own file".into(),
                ..error
            },
            _ => error,
        }
    })
}

/// How a known answer disagrees with the reference's, if it does.
fn answer_fault(expected: &dyn Expected, known: &str) -> Option<String> {
    let known = known.trim_matches(is_separator);
    match expected.answers().pop()? {
        Ok(answer) if answer.to_string() == known => None,
        Ok(answer) => {
            let quoted: String = known.escape_debug().take(40).collect();
            Some(format!("the answer file says `{quoted}`, the rules give `{answer}`"))
        }
        Err(refusal) => Some(refusal.0),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::test_problem::SUITE;

    /// The exit code and all that is printed, for two cases of the made-up problem.
    fn verify(strategies: &[&str]) -> (u8, String, String) {
        let dir = tempfile::tempdir().unwrap();
        let files = [("a.in", "9 1 1 1 1 1 1 1 1 1"), ("a.out", "9"), ("b.in", "3 1 1 1"), ("b.out", "3")];
        files.iter().for_each(|(name, text)| fs::write(dir.path().join(name), text).unwrap());
        let names: Vec<_> = strategies.iter().map(ToString::to_string).collect();
        let (mut out, mut errors) = (Vec::new(), Vec::new());
        let mut verifier =
            Verifier::new(&names, &|_, _, text| format!("explained {text}\n"), &mut out, &mut errors);
        verify_folder(&SUITE, dir.path(), &mut verifier).unwrap();
        (verifier.finish(), String::from_utf8(out).unwrap(), String::from_utf8(errors).unwrap())
    }

    #[test]
    fn every_failure_is_reported_and_each_failing_strategy_is_explained_once() {
        let (code, out, _) = verify(&[]);
        for line in [
            "FAIL  sum/a: `stops-at-2` is wrong",
            "FAIL  sum/a: `panics-at-9` panicked",
            "FAIL  sum/b: `stops-at-2` is wrong",
            "FAIL  sum/b: `panics-at-9` is wrong",
        ] {
            assert!(out.contains(line), "{out}");
        }
        assert_eq!((code, out.matches("explained 9 1").count(), out.matches("explained").count()), (1, 2, 2));
    }

    #[test]
    fn only_the_named_strategies_are_checked() {
        let (code, out, _) = verify(&["right", "stops-at-200"]);
        assert!(code == 0 && out.contains("ok    sum/a (2 strategies)"), "{out}");
    }

    #[test]
    fn a_named_strategy_must_take_some_case_and_a_case_some_strategy() {
        let (code, _, errors) = verify(&["right", "short"]);
        assert!(code == 2 && errors.contains("`short` was not checked: sum/a"), "{errors}");
        let (code, _, errors) = verify(&["short"]);
        assert!(code == 2 && errors.contains("b.in: expected at most 2 numbers"), "{errors}");
    }
}
