//! From a text to its cases or its answers: one case or many, on one thread or all.

mod solver;

use std::io;
use std::ops::Range;

use solver::Solver;
pub use solver::always_split;

use crate::problem::{Idea, Problem, Refusal, Strategy};
use crate::scan::{InputError, Parser, Scanner, Source};

/// How many cases a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Exactly one, as the judge gives it.
    Single,
    /// One or more, back to back.
    Batch,
}

/// Cases are parsed and solved in groups that stay within the cache. A group ends after this much text.
pub const GROUP_BYTES: usize = 256 << 10;
/// A group has at most this many cases.
pub const GROUP_CASES: usize = 256;

/// Parses and keeps every case of a text.
pub fn parse<P: Problem>(text: &str, layout: Layout, parser: Parser) -> Result<Vec<P::Case>, InputError> {
    if layout == Layout::Batch {
        return parse_to_end::<P>(body::<P>(text, layout)?, parser);
    }
    let mut scanner = Scanner::new(text, 0, parser);
    let case = P::parse(&mut scanner)?;
    scanner.finish()?;
    Ok(vec![case])
}

/// Parses cases that lie back to back, without a closing mark.
pub(crate) fn parse_to_end<P: Problem>(text: &str, parser: Parser) -> Result<Vec<P::Case>, InputError> {
    let (mut scanner, mut cases) = (Scanner::new(text, 0, parser), Vec::new());
    while !scanner.at_end() {
        let held = cases.len();
        P::parse_many(&mut scanner, &mut cases, held + GROUP_CASES);
        if cases.len() == held {
            cases.push(P::parse(&mut scanner)?);
        }
    }
    Ok(cases)
}

/// Where each case lies, up to the first fault. A span runs on to the next case's first token.
pub(crate) fn case_spans<P: Problem>(
    text: &str,
    layout: Layout,
) -> impl Iterator<Item = Result<Range<usize>, InputError>> {
    let mut pending = Some(body::<P>(text, layout).map(|body| Scanner::new(body, 0, Parser::Plain)));
    // A batch of nothing but its closing mark has no case.
    pending.take_if(|scanner| layout == Layout::Batch && scanner.as_mut().is_ok_and(Scanner::at_end));
    std::iter::from_fn(move || {
        Some(pending.take()?.and_then(|mut scanner| {
            let start = scanner.next_token_offset();
            P::parse(&mut scanner)?;
            if layout == Layout::Single {
                scanner.finish()?;
            }
            let end = scanner.next_token_offset();
            pending = (!scanner.at_end()).then_some(Ok(scanner));
            Ok(start..end)
        }))
    })
}

/// The answer to every case of a text, a line each and in order, or the first fault in it.
///
/// `None` picks the fastest strategy. A large batch is parsed and solved on [`threads::count`](crate::threads::count)
/// threads, and only a few of its cases are held at a time.
pub fn answer<P: Problem>(
    text: &str,
    layout: Layout,
    strategy: Option<&dyn Strategy<P>>,
) -> Result<String, InputError> {
    let mut scanner = Scanner::new(body::<P>(text, layout)?, 0, Parser::Vector);
    Solver { strategy, may_close: false }.answer(&mut scanner, layout)
}

/// Like [`answer`], for a text that is read as it is needed and never held whole.
///
/// The outer error says that the source could not be read.
pub fn answer_from<P: Problem>(
    source: Source,
    layout: Layout,
    strategy: Option<&dyn Strategy<P>>,
) -> io::Result<Result<String, InputError>> {
    let mut scanner = Scanner::over(source, Parser::Vector);
    let answers = Solver { strategy, may_close: true }.answer(&mut scanner, layout);
    scanner.failure().map_or(Ok(answers), Err)
}

/// Whether a case is within a strategy's size limit.
pub fn fit<P: Problem>(idea: &Idea, case: &P::Case) -> Result<(), Refusal> {
    match idea.size_limit {
        Some(limit) if P::size(case) > limit => Err(Refusal(format!(
            "expected at most {limit} {unit} for the strategy `{name}`, found {size}; choose another strategy",
            unit = P::ABOUT.size.unit,
            name = idea.name,
            size = P::size(case),
        ))),
        _ => Ok(()),
    }
}

/// The part of a text that holds cases. An empty file is a truncated one, in a batch too.
fn body<P: Problem>(text: &str, layout: Layout) -> Result<&str, InputError> {
    if layout == Layout::Single {
        return Ok(text);
    }
    let mut scanner = Scanner::new(text, 0, Parser::Plain);
    if scanner.at_end() {
        P::parse(&mut scanner)?;
    }
    Ok(P::strip_closing_mark(text))
}
