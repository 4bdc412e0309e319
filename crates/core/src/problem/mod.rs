//! What a problem, a strategy and a workload are.
//!
//! ```text
//! workload or file -> text -> parse -> case -> strategy -> outcome -> answer
//! ```

mod about;
mod illustration;
pub mod trials;
mod workload;

use std::fmt::{self, Debug, Display};
use std::io;

pub use about::{About, Count, Headline, Idea, Judge, Size, Step};
pub use illustration::{Illustration, Mark, Panel, Series};
pub use trials::Trials;
pub use workload::{Rng, Sweep, Workload, append_case, write_line};

use crate::scan::{InputError, Scanner};

/// A problem: its input, its rules, and the strategies that compete on it.
pub trait Problem: Sized + 'static {
    /// One parsed and validated input.
    type Case: Send + Sync;
    /// The whole end state. Two strategies agree when their outcomes are equal.
    type Outcome: Debug + PartialEq + Send;

    /// Names, prose and sizes.
    const ABOUT: About;
    /// The built-in strategies, plainest first.
    const STRATEGIES: &'static [Entry<Self>];
    /// The named inputs. The first is the default.
    const WORKLOADS: &'static [Workload];
    /// The scaling experiments.
    const SWEEPS: &'static [Sweep] = &[];
    /// Test cases for `race`. Without them, it uses the workloads at every size.
    const TRIALS: Option<Trials> = None;
    /// The limits that `race` compares a program with, and the cases that it excuses.
    const JUDGE: Judge = Judge::UNKNOWN;

    /// What its cases are called, in the plural.
    const CASES: &'static str = "cases";

    /// The smallest piece of a batch, in bytes, that is worth handing to another thread.
    const PIECE_BYTES: usize = 256 << 10;

    /// Reads one case and leaves the scanner just after it.
    fn parse(scanner: &mut Scanner) -> Result<Self::Case, InputError>;

    /// A fast path for batches, which spreads the cost of setting up over many short cases. It appends whole
    /// cases from [`Scanner::rest`] until there are about `enough`, or it has read about
    /// [`GROUP_BYTES`](crate::batch::GROUP_BYTES). It may stop sooner, and must leave a closing mark unread.
    #[doc(hidden)]
    fn parse_many(_scanner: &mut Scanner, _cases: &mut Vec<Self::Case>, _enough: usize) {}

    /// The rules, written as plainly as possible. Every strategy is held to this.
    fn reference(case: &Self::Case) -> Self::Outcome;

    /// The answer to print, or a refusal if solving showed the input to be invalid.
    fn answer(outcome: &Self::Outcome) -> Result<Answer, Refusal>;

    /// The size of a case, in the unit of [`About::size`].
    fn size(case: &Self::Case) -> u64;

    /// Explains the answer step by step.
    fn trace(case: &Self::Case, out: &mut dyn io::Write) -> io::Result<()>;

    /// A picture of one case being played.
    fn illustrate(_case: &Self::Case) -> Option<Illustration> {
        None
    }

    /// The strategy that `solve` uses when none is named.
    fn fastest(_cases: &[Self::Case]) -> &'static dyn Strategy<Self> {
        Self::STRATEGIES[Self::STRATEGIES.len() - 1].strategy
    }

    /// Removes the token that ends a batch, for formats that have one.
    ///
    /// A file is not held whole, so this may be given just a line feed and the token after the last case.
    fn strip_closing_mark(batch: &str) -> &str {
        batch
    }

    /// A guess at where a case begins in `text`, which is cut from the middle of a batch.
    ///
    /// Threads start parsing at such guesses. Each guess is checked, so a wrong one only costs time.
    fn guess_case_start(_text: &[u8]) -> Option<usize> {
        None
    }
}

/// One way to solve the problem `P`.
pub trait Strategy<P: Problem>: Sync {
    /// Its name, and what the report says of it.
    fn idea(&self) -> Idea;

    /// Solves one case, which must be within [`Idea::size_limit`].
    fn solve(&self, case: &P::Case) -> P::Outcome;

    /// Solves cases in order, on the calling thread unless the strategy itself is threaded.
    fn solve_batch(&self, cases: &[P::Case]) -> Vec<P::Outcome> {
        cases.iter().map(|case| self.solve(case)).collect()
    }
}

/// A strategy with the source code that the report shows.
pub struct Entry<P: Problem> {
    /// The strategy.
    pub strategy: &'static dyn Strategy<P>,
    /// The text of its file.
    pub source: &'static str,
}

/// Declares a problem's strategy modules, exports each strategy and lists them as `ALL`.
#[macro_export]
#[doc(hidden)]
macro_rules! __strategies {
    ($problem:ty: $($module:ident::$strategy:ident,)+) => {
        $(mod $module; pub use $module::$strategy;)+

        pub(super) const ALL: &[$crate::problem::Entry<$problem>] = &[$($crate::problem::Entry {
            strategy: &$strategy,
            source: include_str!(concat!(stringify!($module), ".rs")),
        }),+];
    };
}
#[doc(inline)]
pub use __strategies as strategies;

/// The line that is printed for a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A whole number.
    Number(u64),
    /// A fixed word, such as `YES`.
    Word(&'static str),
}

impl Answer {
    /// A number that stands for the answer in a [digest](crate::catalog::digest).
    #[inline]
    pub fn code(self) -> u64 {
        match self {
            Self::Number(number) => number,
            Self::Word(word) => word.bytes().next().map_or(0, u64::from) + ((word.len() as u64) << 8),
        }
    }

    /// Appends the answer and a newline.
    #[inline(always)]
    pub fn write_line(self, out: &mut String) {
        match self {
            // Numbers are so short that pushing their digits is faster than a call to copy them.
            Self::Number(number) => {
                itoa::Buffer::new()
                    .format(number)
                    .bytes()
                    .for_each(|digit| out.push(char::from(digit & 0x7f)));
            }
            Self::Word(word) => out.push_str(word),
        }
        out.push('\n');
    }
}

impl Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => Display::fmt(number, formatter),
            Self::Word(word) => formatter.pad(word),
        }
    }
}

/// Why a case that parsed has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);
