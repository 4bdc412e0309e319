//! A valid case with its answer, and whether a program passes it.

use triathlon_core::batch::Layout;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::scan::Parser;
use triathlon_record::Judgement;

use super::process::{Execution, Termination};

/// A case that the judge could give.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Where it comes from: "the workload `random`".
    pub name: String,
    pub input: String,
    pub expected: String,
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
    /// The program can't be judged, as when it can't be started.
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
    /// Returns `None` if the judge would not have given this case, or if it is not valid.
    pub fn new(problem: &dyn AnyProblem, name: &str, text: &str) -> Option<Self> {
        let is_tested = |trial: &Self| problem.judge().untested.iter().all(|(_, text)| trial.input != *text);
        Self::within_limits(problem, name, text).filter(is_tested)
    }

    /// The valid cases that the judge evidently never gave.
    pub fn untested(problem: &dyn AnyProblem) -> impl Iterator<Item = Self> {
        problem.judge().untested.iter().filter_map(|(name, text)| Self::within_limits(problem, name, text))
    }

    fn within_limits(problem: &dyn AnyProblem, name: &str, text: &str) -> Option<Self> {
        let cases = problem.parse(text, Layout::Single, Parser::Plain).ok()?;
        let input = problem.trials().map_or_else(|| Some(text.into()), |trials| (trials.for_judge)(text))?;
        let expected = cases.reference_answers().pop()?.ok()?.to_string();
        Some(Self { name: name.into(), input, expected })
    }

    /// White space around the answer is ignored; nothing else is.
    pub fn judge(&self, run: &Execution) -> Judgement {
        match &run.termination {
            Termination::Time(_) => Judgement::Timeout,
            Termination::Memory(_) => Judgement::Crash,
            Termination::Exited(exit) if !exit.is_success() => Judgement::Crash,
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
