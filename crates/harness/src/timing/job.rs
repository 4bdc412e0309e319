//! A piece of work to be measured, named so that another process can do it.

use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use triathlon_core::scan::Parser;
use triathlon_core::threads;
use triathlon_core::vector::{self, Level};

/// Work on the cases of an input, which it takes in calls of a few cases each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub work: Work,
    /// The name of the vector level.
    pub level: String,
    pub threads: usize,
    pub cases_per_call: usize,
    /// The digest that each call must give. Work that is not checked has none.
    pub digests: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    /// The named strategy solves the cases.
    Solve(String),
    /// The named strategy solves copies of the call's first case.
    Replay(String),
    /// The named parser reads the text.
    Parse(String),
    /// The default strategy goes from text to answers, as `solve --batch` does, but on threads however small the batch is.
    Answer,
    /// The text is read, and nothing is done with it.
    Read,
    /// The reference solves the cases.
    Reference,
}

impl Job {
    /// Unchecked work on one thread, at the current vector level.
    pub fn new(work: Work, cases_per_call: usize) -> Self {
        Self { work, level: vector::level().name().into(), threads: 1, cases_per_call, digests: Vec::new() }
    }

    /// How many calls take all of so many cases.
    pub fn calls(&self, cases: usize) -> usize {
        cases.div_ceil(self.cases_per_call)
    }

    /// The cases of one call, out of so many.
    pub fn cases_of(&self, call: usize, cases: usize) -> Range<usize> {
        call * self.cases_per_call..cases.min((call + 1) * self.cases_per_call)
    }

    /// Lower than the one named where the processor, or valgrind, has no such level.
    pub fn level(&self) -> Result<Level> {
        self.level.parse().map_err(|error| anyhow!("{error}"))
    }

    pub fn parser(&self) -> Result<Parser> {
        let Work::Parse(name) = &self.work else { bail!("{} is not a parser", self.label()) };
        let parser = Parser::ALL.into_iter().find(|parser| parser.name() == name);
        parser.with_context(|| format!("no parser is named `{name}`"))
    }

    /// Does `work` with the job's threads, at a level that [`Self::level`] gave.
    pub fn in_setting<R>(&self, level: Level, work: impl FnOnce() -> R) -> R {
        vector::with_level(level, || threads::with_count(self.threads, work))
    }

    /// What messages call it.
    pub fn label(&self) -> String {
        match &self.work {
            Work::Solve(strategy) | Work::Replay(strategy) => format!("`{strategy}`"),
            Work::Parse(parser) => format!("`parse-{parser}`"),
            Work::Answer => "the default strategy".into(),
            Work::Read => "reading".into(),
            Work::Reference => "the reference".into(),
        }
    }
}
