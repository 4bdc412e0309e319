//! A valid case with its answer, and the verdict on a run of it.

use std::fmt;

use serde::Serialize;

use super::program::{End, Run};
use triathlon_core::batch::Layout;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::scan::Parser;

/// A case that the judge could give.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Where it comes from: "the workload `random`".
    pub name: String,
    pub input: String,
    pub expected: String,
}

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Accepted,
    Wrong,
    Crash,
    Timeout,
}

/// A trial, and a run that did not pass it.
#[derive(Clone, Debug)]
pub struct Failure {
    pub trial: Trial,
    pub run: Run,
}

impl Trial {
    /// The one way to make a trial, so none is invalid or outside the judge's limits.
    pub fn new(problem: &dyn AnyProblem, name: &str, text: &str) -> Option<Self> {
        let cases = problem.parse(text, Layout::Single, Parser::Plain).ok()?;
        let input = problem.trials().map_or_else(|| Some(text.into()), |trials| (trials.for_judge)(text))?;
        let expected = cases.reference_answers().pop()?.ok()?.to_string();
        Some(Self { name: name.into(), input, expected })
    }

    /// White space around the answer is ignored; nothing else is.
    pub fn judge(&self, run: &Run) -> Verdict {
        match run.end {
            End::Time(_) => Verdict::Timeout,
            End::Memory(_) => Verdict::Crash,
            End::Exited(status) if !status.success() => Verdict::Crash,
            End::Exited(_) if run.output.trim_ascii() == self.expected => Verdict::Accepted,
            End::Exited(_) | End::Output => Verdict::Wrong,
        }
    }

    /// The run, if it passes.
    pub fn pass(&self, run: Run) -> Result<Run, Box<Failure>> {
        match self.judge(&run) {
            Verdict::Accepted => Ok(run),
            _ => Err(Box::new(Failure { trial: self.clone(), run })),
        }
    }
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        self.trial.judge(&self.run)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "Accepted",
            Self::Wrong => "Wrong answer",
            Self::Crash => "Crash",
            Self::Timeout => "Timeout",
        })
    }
}
