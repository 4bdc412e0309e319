//! A valid case with its answer, and whether a program passes it.

use std::fmt;

use serde::Serialize;

use super::program::{Execution, Termination};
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

/// Whether a program passed a trial, and if not, how it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Accepted,
    Wrong,
    Crash,
    Timeout,
}

/// A trial, and a run that did not pass it.
#[derive(Clone, Debug)]
pub struct Failure {
    pub trial: Trial,
    pub execution: Execution,
}

/// Why checking or timing ended early.
pub enum Stop {
    /// The program failed a trial.
    Failed(Box<Failure>),
    /// The race itself can't go on, as when the program can't be started.
    Error(anyhow::Error),
}

impl From<Box<Failure>> for Stop {
    fn from(failure: Box<Failure>) -> Self {
        Self::Failed(failure)
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

impl Trial {
    /// Returns `None` if the text is not a valid case within the judge's limits.
    pub fn new(problem: &dyn AnyProblem, name: &str, text: &str) -> Option<Self> {
        let cases = problem.parse(text, Layout::Single, Parser::Plain).ok()?;
        let input = problem.trials().map_or_else(|| Some(text.into()), |trials| (trials.for_judge)(text))?;
        let expected = cases.reference_answers().pop()?.ok()?.to_string();
        Some(Self { name: name.into(), input, expected })
    }

    /// White space around the answer is ignored; nothing else is.
    pub fn judge(&self, run: &Execution) -> Judgement {
        match run.termination {
            Termination::Time(_) => Judgement::Timeout,
            Termination::Memory(_) => Judgement::Crash,
            Termination::Exited(status) if !status.success() => Judgement::Crash,
            Termination::Exited(_) if run.output.trim_ascii() == self.expected => Judgement::Accepted,
            Termination::Exited(_) | Termination::Output => Judgement::Wrong,
        }
    }

    /// Returns the run if it is accepted, and otherwise the failure.
    pub fn pass(&self, run: Execution) -> Result<Execution, Box<Failure>> {
        match self.judge(&run) {
            Judgement::Accepted => Ok(run),
            _ => Err(Box::new(Failure { trial: self.clone(), execution: run })),
        }
    }
}

impl Failure {
    pub fn judgement(&self) -> Judgement {
        self.trial.judge(&self.execution)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "Accepted",
            Self::Wrong => "Wrong answer",
            Self::Crash => "Crash",
            Self::Timeout => "Timeout",
        })
    }
}
