//! Checking someone else's program, and timing it against `triathlon solve`.
//!
//! ```text
//! check --passes--> timing
//!   '----fails----> shrink -> save -> replay command
//! ```

mod capture;
mod check;
mod family;
mod program;
mod replay;
mod show;
mod shrink;
mod source;
mod timing;
mod trial;

use std::time::{Duration, Instant};

pub use family::Family;
pub use program::Program;
pub use replay::Replay;
pub use show::{json, text};

use self::check::Checker;
use self::timing::Timing;
use self::trial::{Failure, Verdict};
use triathlon_core::Suite;
use triathlon_core::catalog::AnyProblem;

/// Shrinking has this long, which leaves room to stop its last run within 10 seconds.
const SHRINK_TIME: Duration = Duration::from_millis(9500);
/// A failure found late is shrunk for less, so as to be shown by this time if it can be.
const SHOW_BY: Duration = Duration::from_secs(27);

/// What the user may choose.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Of the generated cases and the workloads.
    pub seed: u64,
    /// For one run on a large input.
    pub time_limit: Duration,
    /// For generated cases beyond those that every program gets.
    pub search_time: Duration,
    /// Whether a program that passes is timed.
    pub timed: bool,
}

/// One program on one problem.
#[derive(Clone, Copy)]
pub struct Race<'a> {
    pub suite: &'a Suite,
    pub problem: &'a dyn AnyProblem,
    pub program: &'a Program,
    pub settings: Settings,
    /// Told of each stage as it begins.
    pub progress: &'a dyn Fn(&str),
}

/// What a race found.
pub struct Finding {
    /// How many cases the program passed.
    pub passed: usize,
    pub result: Result<Option<Timing>, Caught>,
}

/// A failure, as small as it could be made.
pub struct Caught {
    pub failure: Failure,
    /// The length of the input that failed first.
    pub first_bytes: usize,
}

/// Why a race ended early.
enum Stop {
    Failed(Box<Failure>),
    /// No fault of the program's answers: it can't be started, say.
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

impl Race<'_> {
    /// Checks the program, then times it or shrinks its failure.
    pub fn run(&self) -> anyhow::Result<Finding> {
        let (start, mut checker) = (Instant::now(), Checker::new(self));
        let timing = |times: Vec<_>| self.settings.timed.then(|| timing::time(self, &times)).transpose();
        let result = match checker.check().and_then(timing) {
            Ok(timing) => Ok(timing),
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Failed(failure)) => Err(self.caught(*failure, start.elapsed())),
        };
        Ok(Finding { passed: checker.passed, result })
    }

    fn caught(&self, mut failure: Failure, elapsed: Duration) -> Caught {
        let first_bytes = failure.trial.input.len();
        if failure.verdict() != Verdict::Timeout {
            (self.progress)(&format!("failed on {}; shrinking it", failure.trial.name));
            let time = SHOW_BY.checked_sub(elapsed).map_or(SHRINK_TIME, |left| left.min(SHRINK_TIME));
            failure = shrink::shrink(self, failure, time.max(Duration::from_secs(1)));
        }
        Caught { failure, first_bytes }
    }
}
