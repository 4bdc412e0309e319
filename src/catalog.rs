//! The one list of problems, and a view of them that names no problem's types.

use std::io;
use std::ops::Range;

use crate::batch::{self, Layout};
use crate::problem::{
    About, Answer, Entry, Idea, Illustration, Problem, Refusal, Strategy, Sweep, Trials, Workload,
};
use crate::scan::{InputError, Parser};

/// Declares the problems' modules and lists them as `PROBLEMS`.
macro_rules! problems {
    ($($module:ident::$problem:ident,)+) => {
        $(pub mod $module;)+

        /// Every built-in problem.
        pub const PROBLEMS: &[&dyn catalog::AnyProblem] =
            &[$(&catalog::Lineup::<$module::$problem>::new()),+];
    };
}
pub(crate) use problems;

/// The built-in problem with this name or judge's number.
pub fn find(name: &str) -> Option<&'static dyn AnyProblem> {
    let number = name.parse().ok();
    crate::PROBLEMS.iter().copied().find(|problem| {
        let about = problem.about();
        about.name == name || Some(about.judge_number) == number
    })
}

/// The hash by which inputs and answers are pinned and compared: XXH3, as 16 hex digits.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

/// A strategy as [`AnyProblem`] lists it.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// Its place in the problem's list.
    pub index: usize,
    /// Its name and prose.
    pub idea: Idea,
    /// The text of its file; empty for a strategy from outside the crate.
    pub source: &'static str,
}

/// A problem and its strategies, for code that treats all problems alike.
pub trait AnyProblem: Sync {
    /// Names, prose and sizes.
    fn about(&self) -> About;
    /// The strategies, plainest first.
    fn strategies(&self) -> Vec<Listed>;
    /// The named inputs. The first is the default.
    fn workloads(&self) -> &'static [Workload];
    /// The scaling experiments.
    fn sweeps(&self) -> &'static [Sweep];
    /// Cases for `race`, if the problem has its own.
    fn trials(&self) -> Option<Trials>;

    /// Parses and keeps every case of a text.
    fn parse(&self, text: &str, layout: Layout, parser: Parser) -> Result<Box<dyn Cases + '_>, InputError>;

    /// Text to answers, a line each, as [`batch::answer`] does it. `None` picks the fastest strategy.
    fn answer(&self, text: &str, layout: Layout, strategy: Option<&Listed>) -> Result<String, InputError>;
}

/// Parsed cases of some problem.
pub trait Cases: Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// Keeps only the first `count`.
    fn truncate(&mut self, count: usize);

    /// Whether every case is within the strategy's size limit. The methods that take a strategy
    /// need this to hold.
    fn fit(&self, strategy: &Listed) -> Result<(), Refusal>;

    /// The work that is timed: one call of `solve_batch` on these cases, and the reading of
    /// each answer. Returns a digest of the answers, equal between strategies that agree.
    /// `None` picks the fastest strategy.
    fn run(&self, strategy: Option<&Listed>, cases: Range<usize>) -> u64;

    /// The reference's answer to each case.
    fn reference_answers(&self) -> Vec<Result<Answer, Refusal>>;

    /// Compares the whole end state of every case, under each of these strategies, with the
    /// reference's.
    fn check(&self, strategies: &[Listed]) -> Result<(), WrongAnswer>;

    /// Explains one case step by step.
    fn trace(&self, case: usize, out: &mut dyn io::Write) -> io::Result<()>;

    /// A picture of one case.
    fn illustrate(&self, case: usize) -> Option<Illustration>;
}

/// A strategy's end state is not the reference's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{strategy}` is wrong on case {case}: expected {expected}, found {found}")]
pub struct WrongAnswer {
    /// The strategy's name.
    pub strategy: &'static str,
    /// The case, from 1.
    pub case: usize,
    /// The beginning of the reference's end state.
    pub expected: String,
    /// The beginning of the strategy's.
    pub found: String,
}

/// The built-in strategies of `P`, and any of your own.
pub struct Lineup<P: Problem> {
    added: Vec<Entry<P>>,
}

impl<P: Problem> Lineup<P> {
    /// The built-in strategies.
    pub const fn new() -> Self {
        Self { added: Vec::new() }
    }

    /// Adds a strategy from outside the crate.
    #[must_use]
    pub fn with(mut self, strategy: &'static dyn Strategy<P>) -> Self {
        self.added.push(Entry { strategy, source: "" });
        self
    }

    fn entries(&self) -> impl Iterator<Item = &Entry<P>> {
        P::STRATEGIES.iter().chain(&self.added)
    }

    fn strategy(&self, listed: &Listed) -> &'static dyn Strategy<P> {
        self.entries().nth(listed.index).expect("the strategy was listed by this lineup").strategy
    }
}

impl<P: Problem> Default for Lineup<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem> AnyProblem for Lineup<P> {
    fn about(&self) -> About {
        P::ABOUT
    }

    fn strategies(&self) -> Vec<Listed> {
        let list = |(index, entry): (usize, &Entry<P>)| Listed {
            index,
            idea: entry.strategy.idea(),
            source: entry.source,
        };
        self.entries().enumerate().map(list).collect()
    }

    fn workloads(&self) -> &'static [Workload] {
        P::WORKLOADS
    }

    fn sweeps(&self) -> &'static [Sweep] {
        P::SWEEPS
    }

    fn trials(&self) -> Option<Trials> {
        P::TRIALS
    }

    fn parse(&self, text: &str, layout: Layout, parser: Parser) -> Result<Box<dyn Cases + '_>, InputError> {
        Ok(Box::new(Parsed { lineup: self, cases: batch::parse::<P>(text, layout, parser)? }))
    }

    fn answer(&self, text: &str, layout: Layout, strategy: Option<&Listed>) -> Result<String, InputError> {
        batch::answer::<P>(text, layout, strategy.map(|listed| self.strategy(listed)))
    }
}

struct Parsed<'a, P: Problem> {
    lineup: &'a Lineup<P>,
    cases: Vec<P::Case>,
}

impl<P: Problem> Cases for Parsed<'_, P> {
    fn count(&self) -> usize {
        self.cases.len()
    }

    fn truncate(&mut self, count: usize) {
        self.cases.truncate(count);
    }

    fn fit(&self, strategy: &Listed) -> Result<(), Refusal> {
        self.cases.iter().try_for_each(|case| batch::fit::<P>(&strategy.idea, case))
    }

    fn run(&self, strategy: Option<&Listed>, cases: Range<usize>) -> u64 {
        let cases = &self.cases[cases];
        let strategy = strategy.map_or_else(|| P::fastest(cases), |listed| self.lineup.strategy(listed));
        strategy.solve_batch(cases).iter().fold(0, |digest: u64, outcome| {
            digest.rotate_left(5).wrapping_add(match P::answer(outcome) {
                Ok(Answer::Number(number)) => number,
                Ok(Answer::Word(word)) => word.bytes().next().map_or(0, u64::from),
                Err(_) => u64::MAX,
            })
        })
    }

    fn reference_answers(&self) -> Vec<Result<Answer, Refusal>> {
        self.cases.iter().map(|case| P::answer(&P::reference(case))).collect()
    }

    fn check(&self, strategies: &[Listed]) -> Result<(), WrongAnswer> {
        let expected: Vec<_> = self.cases.iter().map(P::reference).collect();
        let brief = |outcome: Option<&P::Outcome>| match outcome {
            Some(outcome) => format!("{:.200}", format!("{outcome:?}")),
            None => "no outcome".into(),
        };
        for listed in strategies {
            let found = self.lineup.strategy(listed).solve_batch(&self.cases);
            let longer = expected.len().max(found.len());
            if let Some(case) = (0..longer).find(|&case| expected.get(case) != found.get(case)) {
                let (expected, found) = (brief(expected.get(case)), brief(found.get(case)));
                return Err(WrongAnswer { strategy: listed.idea.name, case: case + 1, expected, found });
            }
        }
        Ok(())
    }

    fn trace(&self, case: usize, out: &mut dyn io::Write) -> io::Result<()> {
        P::trace(&self.cases[case], out)
    }

    fn illustrate(&self, case: usize) -> Option<Illustration> {
        P::illustrate(&self.cases[case])
    }
}
