//! Shrinks a failing input: test-case reduction, as in property-based testing.
//!
//! The input is a list of cases, usually of one. Three kinds of candidate are tried, for as long as
//! one of them gives a smaller input that still fails:
//!
//! - the list with runs of cases removed, which is delta debugging;
//! - the list with one case edited by the problem's own [`Trials::shrink`];
//! - new random cases, which may fail in the same way where no edit does.

use std::collections::HashSet;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use triathlon_core::catalog::{AnyProblem, catch_panic, fingerprint};
use triathlon_core::problem::trials::{OutOfTime, Shrinker, numbers};
use triathlon_core::problem::{Rng, Trials};

use crate::random_cases;

/// How many series of random cases are tried once edits stop helping.
const RANDOM_SERIES: usize = 5;
/// A longer case is not edited, since each edit copies it several times.
const MOST_EDITED_BYTES: usize = 16 << 20;

/// Given a candidate's text and the time left, says whether it is valid and still fails.
///
/// Each candidate that it accepts is smaller than the one before, so the last is the result.
pub type StillFails<'a> = &'a mut dyn FnMut(&str, Duration) -> Result<bool, OutOfTime>;

/// The search for a smaller failing input.
pub struct Reducer<'a> {
    problem: &'a dyn AnyProblem,
    still_fails: StillFails<'a>,
    deadline: Instant,
    rng: Rng,
    /// The smallest failing input so far. Each case ends in a newline.
    cases: Vec<String>,
    size: Size,
    /// The fingerprints of the candidates that have been tested.
    tested: HashSet<String>,
}

/// Fewer tokens are smaller, and among equally many, lower numbers are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    tokens: usize,
    sum: u64,
}

impl Size {
    fn of(text: &str) -> Self {
        Self { tokens: text.split_whitespace().count(), sum: numbers(text).fold(0, u64::saturating_add) }
    }
}

/// Some cases, which display back to back.
#[derive(Clone)]
struct Selection<'a>(Vec<&'a str>);

impl fmt::Display for Selection<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|case| out.write_str(case))
    }
}

impl<'a> Reducer<'a> {
    /// Starts from cases that fail together, each ending in a newline.
    pub fn new(
        problem: &'a dyn AnyProblem,
        cases: Vec<String>,
        seed: u64,
        deadline: Instant,
        still_fails: StillFails<'a>,
    ) -> Self {
        let size = Size::of(&cases.concat());
        Self { problem, still_fails, deadline, rng: Rng::new(seed), cases, size, tested: HashSet::new() }
    }

    /// Shrinks until no candidate removes a token.
    pub fn reduce(&mut self) -> Result<(), OutOfTime> {
        loop {
            let tokens = self.size.tokens;
            self.remove_cases()?;
            if let Some(trials) = self.problem.trials() {
                (0..self.cases.len()).try_for_each(|index| self.edit_case(trials, index))?;
            }
            for _ in 0..RANDOM_SERIES {
                if self.size.tokens == tokens {
                    self.try_random_cases()?;
                }
            }
            if self.size.tokens == tokens {
                return Ok(());
            }
        }
    }

    /// Tries these cases in place of the whole input, and says whether they were kept.
    pub fn try_cases(&mut self, cases: Vec<String>) -> Result<bool, OutOfTime> {
        let kept = self.test(&cases.concat())?;
        if kept {
            self.cases = cases;
        }
        Ok(kept)
    }

    /// Tries one series of random cases. In place of a batch, each is also tried as a batch of copies.
    pub fn try_random_cases(&mut self) -> Result<(), OutOfTime> {
        let mut rng = self.rng.clone();
        for case in random_cases::series(self.problem, &mut rng) {
            let (copies, tokens) = (self.cases.len(), Size::of(&case).tokens);
            if !self.try_cases(vec![case.clone()])? && copies > 1 && copies * tokens < self.size.tokens {
                self.try_cases(vec![case; copies])?;
            }
        }
        self.rng = rng;
        Ok(())
    }

    fn remove_cases(&mut self) -> Result<(), OutOfTime> {
        let cases = self.cases.clone();
        let mut oracle = |text: &str| self.test(text);
        let mut shrinker = Shrinker::new(Selection(cases.iter().map(String::as_str).collect()), &mut oracle);
        let finished = shrinker.thin(|selection| &mut selection.0);
        self.cases = shrinker.best.0.into_iter().map(String::from).collect();
        finished
    }

    /// The problem's edits are made on another thread, which is left behind at the deadline. They are
    /// written for small cases, so on a large one the next candidate can take minutes to come.
    fn edit_case(&mut self, trials: Trials, index: usize) -> Result<(), OutOfTime> {
        if self.cases[index].len() > MOST_EDITED_BYTES {
            return Ok(());
        }
        let ((offer, candidates), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        let case = self.cases[index].clone();
        let editor = thread::Builder::new().spawn(move || {
            let mut oracle = |text: &str| {
                offer.send(text.to_owned()).map_err(|_| OutOfTime)?;
                replies.recv().map_err(|_| OutOfTime)
            };
            // If the edits panic, the smallest input so far is still worth reporting.
            let _ = catch_panic(|| (trials.shrink)(&case, &mut oracle));
        });
        editor.map_err(|_| OutOfTime)?;
        while let Ok(candidate) = candidates.recv_timeout(self.time_left()?) {
            let mut cases = self.cases.clone();
            cases[index] = candidate;
            let _ = reply.send(self.try_cases(cases)?);
        }
        Ok(())
    }

    /// Whether a text is smaller than the input so far, and still fails.
    fn test(&mut self, text: &str) -> Result<bool, OutOfTime> {
        let (time_left, size) = (self.time_left()?, Size::of(text));
        let kept =
            size < self.size && self.tested.insert(fingerprint(text)) && (self.still_fails)(text, time_left)?;
        if kept {
            self.size = size;
        }
        Ok(kept)
    }

    fn time_left(&self) -> Result<Duration, OutOfTime> {
        self.deadline.checked_duration_since(Instant::now()).ok_or(OutOfTime)
    }
}
