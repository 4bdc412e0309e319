//! A job, looked up and ready to be run on cases in memory.

use std::hint::black_box;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use triathlon_core::batch::{Layout, always_split};
use triathlon_core::catalog::{AnyProblem, Cases, Listed, catch_panic};
use triathlon_core::scan::Parser;
use triathlon_core::threads::Placement;
use triathlon_core::vector::Level;

use super::{Job, Work};

/// A helper sleeps through the turns of other jobs, and is a fifth slower for a millisecond after it wakes.
const THREADED_WARM_UP: Duration = Duration::from_millis(2);

/// The text of some cases. It is parsed when a job first needs that.
pub struct LoadedInput<'a> {
    pub problem: &'a dyn AnyProblem,
    text: String,
    /// Where each case begins, and the last one ends.
    bounds: Vec<usize>,
    cases: OnceLock<Box<dyn Cases + 'a>>,
    /// For each call of a replay, the copies of its first case.
    copies: OnceLock<Vec<Box<dyn Cases + 'a>>>,
}

/// A job that had passed its check gave other answers than the reference, or panicked.
#[derive(Debug, thiserror::Error)]
#[error("while it was timed, {0}")]
pub struct WrongWhileTimed(String);

/// Works on a range of cases, and returns the digest of the answers, if there are any.
type Call<'a> = Box<dyn Fn(Range<usize>) -> u64 + Sync + 'a>;

pub struct Runner<'a> {
    pub job: &'a Job,
    /// How many cases the input has.
    pub cases: usize,
    pub level: Level,
    call: Call<'a>,
}

impl<'a> LoadedInput<'a> {
    pub fn new(problem: &'a dyn AnyProblem, text: String, bounds: Vec<usize>) -> Self {
        Self { problem, text, bounds, cases: OnceLock::new(), copies: OnceLock::new() }
    }

    pub fn runner<'r>(&'r self, job: &'r Job) -> Result<Runner<'r>> {
        let (problem, cases) = (self.problem, self.bounds.len() - 1);
        let call: Call = match &job.work {
            Work::Solve(name) => {
                let (strategy, parsed) = (self.strategy(name)?, self.parsed()?);
                Box::new(move |cases| parsed.run(&strategy, cases))
            }
            Work::Replay(name) => {
                let (strategy, copies) = (self.strategy(name)?, self.copies(job)?);
                Box::new(move |cases| copies[cases.start / job.cases_per_call].run(&strategy, 0..cases.len()))
            }
            Work::Parse(_) => {
                let parser = job.parser()?;
                Box::new(move |cases| {
                    black_box(problem.parse_excerpt(self.text(cases), parser)).is_ok().into()
                })
            }
            Work::Answer => Box::new(move |cases| {
                let answers = always_split(|| problem.answer(self.text(cases), Layout::Batch, None));
                xxhash_rust::xxh3::xxh3_64(answers.unwrap_or_default().as_bytes())
            }),
            // UTF-8 never has this byte, so the search reads to the end.
            Work::Read => {
                Box::new(|cases| memchr::memchr(0xff, self.text(cases).as_bytes()).is_some().into())
            }
            Work::Reference => Box::new(move |cases| {
                let parsed = problem.parse_excerpt(self.text(cases), Parser::Plain);
                parsed.map_or(0, |parsed| parsed.reference_answers().len() as u64)
            }),
        };
        Ok(Runner { job, cases, level: job.level()?, call })
    }

    pub fn text(&self, cases: Range<usize>) -> &str {
        &self.text[self.bounds[cases.start]..self.bounds[cases.end]]
    }

    pub fn strategy(&self, name: &str) -> Result<Listed> {
        let found = self.problem.strategies().into_iter().find(|listed| listed.idea.name == name);
        found.with_context(|| format!("no strategy is named `{name}`"))
    }

    /// By the plain parser, so that a fault in the other one is not blamed on a strategy.
    pub fn parsed(&self) -> Result<&dyn Cases> {
        if self.cases.get().is_none() {
            let _ = self.cases.set(self.problem.parse_excerpt(&self.text, Parser::Plain)?);
        }
        Ok(self.cases.get().expect("it was just set").as_ref())
    }

    fn copies(&self, job: &Job) -> Result<&[Box<dyn Cases + 'a>]> {
        if self.copies.get().is_none() {
            let copy = |call| {
                let cases = job.cases_of(call, self.bounds.len() - 1);
                let text = self.text(cases.start..cases.start + 1).repeat(cases.len());
                self.problem.parse_excerpt(&text, Parser::Plain)
            };
            let _ =
                self.copies.set((0..job.calls(self.bounds.len() - 1)).map(copy).collect::<Result<_, _>>()?);
        }
        Ok(self.copies.get().expect("it was just set"))
    }
}

impl Runner<'_> {
    /// How many calls take every case once. That is one *lap*.
    pub fn calls(&self) -> usize {
        self.job.calls(self.cases)
    }

    /// Makes these calls, and checks their answers.
    pub fn run(&self, calls: impl IntoIterator<Item = usize>) -> Result<(), WrongWhileTimed> {
        let is_right = |call: usize| {
            let digest = black_box((self.call)(black_box(self.job.cases_of(call, self.cases))));
            self.job.digests.get(call).is_none_or(|&expected| digest == expected)
        };
        let mistake = match catch_panic(|| self.in_setting(|| calls.into_iter().all(is_right))) {
            Ok(true) => return Ok(()),
            Ok(false) => "gave a wrong answer".into(),
            Err(panic) => format!("panicked: {panic}"),
        };
        Err(WrongWhileTimed(format!("{} {mistake}", self.job.label())))
    }

    /// Makes these calls once, or for a threaded job until its helpers are warm too.
    pub fn warm_up(&self, calls: impl IntoIterator<Item = usize> + Clone) -> Result<(), WrongWhileTimed> {
        let start = Instant::now();
        self.run(calls.clone())?;
        while self.job.threads > 1 && start.elapsed() < THREADED_WARM_UP {
            self.run(calls.clone())?;
        }
        Ok(())
    }

    /// The nanoseconds that [`Self::run`] takes.
    pub fn time(&self, calls: impl IntoIterator<Item = usize>) -> Result<f64, WrongWhileTimed> {
        let start = Instant::now();
        self.run(calls)?;
        // A coarse clock can read zero, and times are divided by.
        Ok((start.elapsed().as_nanos() as f64).max(1.0))
    }

    /// Works on any range of cases in one call, unchecked.
    pub fn run_range(&self, cases: Range<usize>) {
        black_box(self.in_setting(|| (self.call)(cases)));
    }

    /// Keeps the job's threads on separate processors until the result is dropped.
    pub fn place_threads(&self) -> Option<Placement> {
        Placement::spread(self.job.threads)
    }

    fn in_setting<R>(&self, work: impl FnOnce() -> R) -> R {
        self.job.in_setting(self.level, work)
    }
}
