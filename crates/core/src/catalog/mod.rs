//! A view of any problem that does not name its types, for code that treats all problems alike.

mod cases;
mod difference;
mod panics;

use std::io;
use std::ops::Range;

use cases::Parsed;
pub use cases::{Cases, Expected, Mistake, WrongAnswer, digest};
pub use panics::catch_panic;

use crate::batch::{self, Layout};
use crate::problem::{About, Entry, Idea, Judge, Problem, Strategy, Sweep, Trials, Workload};
use crate::scan::{InputError, Parser, Source};

/// Declares the problems' modules and lists them as `PROBLEMS`.
#[macro_export]
#[doc(hidden)]
macro_rules! __problems {
    ($($module:ident::$problem:ident,)+) => {
        $(pub mod $module;)+

        /// Every problem of this crate.
        // A static is compiled once, here, so every program that uses it runs the same machine code.
        pub static PROBLEMS: &[&dyn $crate::catalog::AnyProblem] =
            &[$(&$crate::catalog::Lineup::<$module::$problem>::new()),+];
    };
}
#[doc(inline)]
pub use __problems as problems;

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

/// The place of each case in a text, up to the first fault.
pub type CaseSpans<'a> = Box<dyn Iterator<Item = Result<Range<usize>, InputError>> + 'a>;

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
    /// How the judge ran programs on it.
    fn judge(&self) -> Judge {
        Judge::UNKNOWN
    }
    /// What its cases are called, in the plural.
    fn cases_noun(&self) -> &'static str {
        "cases"
    }

    /// Parses and keeps every case of a text.
    fn parse(&self, text: &str, layout: Layout, parser: Parser) -> Result<Box<dyn Cases + '_>, InputError>;

    /// The bytes that each case of a text takes up. No case is kept, so a text of any size can be walked.
    fn case_spans<'a>(&self, text: &'a str, layout: Layout) -> CaseSpans<'a>;

    /// Parses and keeps whole cases that were cut from a text, at [`Self::case_spans`].
    fn parse_excerpt(&self, excerpt: &str, parser: Parser) -> Result<Box<dyn Cases + '_>, InputError>;

    /// Text to answers, a line each, as [`batch::answer`] does it. `None` picks the fastest strategy.
    fn answer(&self, text: &str, layout: Layout, strategy: Option<&Listed>) -> Result<String, InputError>;

    /// The same for a file or a stream, as [`batch::answer_from`] does it.
    fn answer_from(
        &self,
        source: Source,
        layout: Layout,
        strategy: Option<&Listed>,
    ) -> io::Result<Result<String, InputError>>;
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

    fn judge(&self) -> Judge {
        P::JUDGE
    }

    fn cases_noun(&self) -> &'static str {
        P::CASES
    }

    fn parse(&self, text: &str, layout: Layout, parser: Parser) -> Result<Box<dyn Cases + '_>, InputError> {
        Ok(Box::new(Parsed { lineup: self, cases: batch::parse::<P>(text, layout, parser)? }))
    }

    fn case_spans<'a>(&self, text: &'a str, layout: Layout) -> CaseSpans<'a> {
        Box::new(batch::case_spans::<P>(text, layout))
    }

    fn parse_excerpt(&self, excerpt: &str, parser: Parser) -> Result<Box<dyn Cases + '_>, InputError> {
        Ok(Box::new(Parsed { lineup: self, cases: batch::parse_to_end::<P>(excerpt, parser)? }))
    }

    fn answer(&self, text: &str, layout: Layout, strategy: Option<&Listed>) -> Result<String, InputError> {
        batch::answer::<P>(text, layout, strategy.map(|listed| self.strategy(listed)))
    }

    fn answer_from(
        &self,
        source: Source,
        layout: Layout,
        strategy: Option<&Listed>,
    ) -> io::Result<Result<String, InputError>> {
        batch::answer_from::<P>(source, layout, strategy.map(|listed| self.strategy(listed)))
    }
}
