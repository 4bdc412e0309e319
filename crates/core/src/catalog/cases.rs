//! Parsed cases of some problem: solving them, and holding a strategy to the reference on them.

use std::ops::Range;
use std::{fmt, io, slice};

use super::difference::first_difference;
use super::{Lineup, Listed, catch_panic};
use crate::batch;
use crate::problem::{Answer, Illustration, Problem, Refusal};

/// Parsed cases of some problem.
pub trait Cases: Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// Whether every case is within the strategy's size limit. The methods that take a strategy
    /// need this to hold.
    fn fit(&self, strategy: &Listed) -> Result<(), Refusal>;

    /// The work that is timed: one call of `solve_batch` on these cases, and the reading of
    /// each answer. Returns the [`digest`] of the answers.
    fn run(&self, strategy: &Listed, cases: Range<usize>) -> u64;

    /// The end states that strategies are held to. They are the reference's, unless a strategy is
    /// named to stand in for it.
    fn expected(&self, stand_in: Option<&Listed>) -> Box<dyn Expected + '_>;

    /// Explains one case step by step.
    fn trace(&self, case: usize, out: &mut dyn io::Write) -> io::Result<()>;

    /// A picture of one case.
    fn illustrate(&self, case: usize) -> Option<Illustration>;

    /// The reference's answer to each case.
    fn reference_answers(&self) -> Vec<Result<Answer, Refusal>> {
        self.expected(None).answers()
    }

    /// Holds each of these strategies to the reference, up to the first that is wrong.
    fn check(&self, strategies: &[Listed]) -> Result<(), WrongAnswer> {
        let expected = self.expected(None);
        strategies.iter().try_for_each(|strategy| expected.check(strategy))
    }
}

/// The right end state of each of some [`Cases`].
pub trait Expected {
    /// The answer to each case.
    fn answers(&self) -> Vec<Result<Answer, Refusal>>;

    /// Compares a strategy's whole end state on every case with the right one. A panic is caught.
    fn check(&self, strategy: &Listed) -> Result<(), WrongAnswer>;

    /// The same, for one call on some of the cases.
    fn check_call(&self, strategy: &Listed, cases: Range<usize>) -> Result<(), WrongAnswer>;
}

/// A strategy's end state is not the reference's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct WrongAnswer {
    /// The strategy's name.
    pub strategy: &'static str,
    /// The case, from 1. There is none if the strategy fails only on the cases together.
    pub case: Option<usize>,
    /// What went wrong.
    pub mistake: Mistake,
}

/// The ways in which a strategy can fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// The first place where the end states differ: "expected 4, found 5".
    Difference(String),
    /// The panic's place and message.
    Panic(String),
}

impl fmt::Display for WrongAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (verb, detail) = match &self.mistake {
            Mistake::Difference(detail) => ("is wrong", detail),
            Mistake::Panic(detail) => ("panicked", detail),
        };
        match self.case {
            Some(case) => write!(out, "`{}` {verb} on case {case}: {detail}", self.strategy),
            None => write!(out, "`{}` {verb} on the cases as a batch: {detail}", self.strategy),
        }
    }
}

/// Folds the [codes](Answer::code) of some answers into one number, cheaply enough to do while timing.
#[inline]
pub fn digest(codes: impl IntoIterator<Item = u64>) -> u64 {
    codes.into_iter().fold(0, |digest: u64, code| digest.rotate_left(5).wrapping_add(code))
}

pub(super) struct Parsed<'a, P: Problem> {
    pub lineup: &'a Lineup<P>,
    pub cases: Vec<P::Case>,
}

impl<P: Problem> Cases for Parsed<'_, P> {
    fn count(&self) -> usize {
        self.cases.len()
    }

    fn fit(&self, strategy: &Listed) -> Result<(), Refusal> {
        self.cases.iter().try_for_each(|case| batch::fit::<P>(&strategy.idea, case))
    }

    fn run(&self, strategy: &Listed, cases: Range<usize>) -> u64 {
        let outcomes = self.lineup.strategy(strategy).solve_batch(&self.cases[cases]);
        digest(outcomes.iter().map(|outcome| P::answer(outcome).map_or(u64::MAX, Answer::code)))
    }

    fn expected(&self, stand_in: Option<&Listed>) -> Box<dyn Expected + '_> {
        let outcomes = match stand_in {
            Some(listed) => self.lineup.strategy(listed).solve_batch(&self.cases),
            None => self.cases.iter().map(P::reference).collect(),
        };
        Box::new(Outcomes { parsed: self, outcomes })
    }

    fn trace(&self, case: usize, out: &mut dyn io::Write) -> io::Result<()> {
        P::trace(&self.cases[case], out)
    }

    fn illustrate(&self, case: usize) -> Option<Illustration> {
        P::illustrate(&self.cases[case])
    }
}

struct Outcomes<'a, P: Problem> {
    parsed: &'a Parsed<'a, P>,
    outcomes: Vec<P::Outcome>,
}

impl<P: Problem> Expected for Outcomes<'_, P> {
    fn answers(&self) -> Vec<Result<Answer, Refusal>> {
        self.outcomes.iter().map(P::answer).collect()
    }

    fn check(&self, listed: &Listed) -> Result<(), WrongAnswer> {
        self.check_call(listed, 0..self.outcomes.len())
    }

    fn check_call(&self, listed: &Listed, call: Range<usize>) -> Result<(), WrongAnswer> {
        let (cases, expected) = (&self.parsed.cases[call.clone()], &self.outcomes[call.clone()]);
        let strategy = self.parsed.lineup.strategy(listed);
        let wrong = |case: Option<usize>, mistake| WrongAnswer {
            strategy: listed.idea.name,
            case: case.map(|index| call.start + index + 1),
            mistake,
        };
        let found = catch_panic(|| strategy.solve_batch(cases)).map_err(|panic| {
            let panics = |case| catch_panic(|| strategy.solve_batch(slice::from_ref(case))).is_err();
            wrong(cases.iter().position(panics), Mistake::Panic(panic))
        })?;
        if found.len() != cases.len() {
            let detail = format!("expected {} outcomes, found {}", cases.len(), found.len());
            return Err(wrong(None, Mistake::Difference(detail)));
        }
        match (0..cases.len()).find(|&case| expected[case] != found[case]) {
            Some(case) => {
                let detail = first_difference(&expected[case], &found[case]);
                Err(wrong(Some(case), Mistake::Difference(detail)))
            }
            None => Ok(()),
        }
    }
}
