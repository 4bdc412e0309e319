//! Shrinks the input on which a strategy failed, by holding it to the reference on each candidate.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use triathlon_core::catalog::{AnyProblem, Listed, WrongAnswer, catch_panic};
use triathlon_core::problem::Workload;
use triathlon_core::problem::trials::OutOfTime;
use triathlon_core::scan::Parser;

use super::split;
use crate::failing_input::Reducer;

const SHRINK_TIME: Duration = Duration::from_secs(3);
/// A huge batch is first narrowed to one block of this many cases, so that it is never held parsed.
/// A power of two keeps each case in its vector lane.
const BLOCK_CASES: usize = 4096;

/// An input on which a strategy fails.
pub struct Counterexample {
    /// Its cases, back to back.
    pub text: String,
    /// How many cases it has.
    pub cases: usize,
    /// How the strategy fails on it.
    pub wrong: WrongAnswer,
}

/// The smallest input found in time on which the strategy makes the same kind of mistake.
pub fn smallest(problem: &dyn AnyProblem, wrong: &WrongAnswer, excerpt: &str) -> Counterexample {
    let deadline = Instant::now() + SHRINK_TIME;
    let strategy = problem.strategies().into_iter().find(|listed| listed.idea.name == wrong.strategy);
    let same_mistake = |text: &str| {
        // The parser or the reference may panic on a candidate, which is then of no use.
        let found = catch_panic(|| check(problem, strategy.as_ref()?, text)).ok()??;
        (discriminant(&found.wrong.mistake) == discriminant(&wrong.mistake)).then_some(found)
    };
    let suspects =
        split::blocks(problem, excerpt, BLOCK_CASES).into_iter().enumerate().filter(|(place, block)| {
            block.len() < excerpt.len() && wrong.case.is_none_or(|case| (case - 1) / BLOCK_CASES == *place)
        });
    let block = suspects.take_while(|_| Instant::now() < deadline).find_map(|(_, block)| same_mistake(block));
    let (wrong, excerpt) = block.as_ref().map_or((wrong, excerpt), |block| (&block.wrong, &block.text));

    let cases = split::cases(problem, excerpt);
    let mut smallest = Counterexample { text: cases.concat(), cases: cases.len(), wrong: wrong.clone() };
    let mut last_check = Duration::ZERO;
    let mut still_fails = |text: &str, time_left: Duration| {
        // A check can't be interrupted, so none is started that is likely to overrun.
        if last_check > time_left {
            return Err(OutOfTime);
        }
        let start = Instant::now();
        let found = same_mistake(text);
        last_check = start.elapsed();
        Ok(found.map(|found| smallest = found).is_some())
    };
    let blamed = wrong.case.and_then(|case| cases.get(case - 1)).cloned();
    let mut reducer = Reducer::new(problem, cases, Workload::SEED, deadline, &mut still_fails);
    // The blamed case alone and small random cases come first, as they are the quickest to check.
    let _ = blamed
        .map_or(Ok(false), |case| reducer.try_cases(vec![case]))
        .and_then(|_| reducer.try_random_cases())
        .and_then(|()| reducer.reduce());
    smallest
}

/// The strategy's failure on a text, if the text is valid and within the strategy's size limit.
fn check(problem: &dyn AnyProblem, strategy: &Listed, text: &str) -> Option<Counterexample> {
    let cases = problem.parse_excerpt(text, Parser::Vector).ok().filter(|cases| cases.count() > 0)?;
    cases.fit(strategy).ok()?;
    let expected = cases.expected(None);
    expected.answers().iter().all(Result::is_ok).then_some(())?;
    let wrong = expected.check(strategy).err()?;
    Some(Counterexample { text: text.into(), cases: cases.count(), wrong })
}
