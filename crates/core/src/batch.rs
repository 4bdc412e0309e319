//! From a text to its cases or its answers: one case or many, on one thread or all.

use std::ops::Range;

use crate::problem::{Idea, Problem, Refusal, Strategy};
use crate::scan::{InputError, Parser, Scanner};
use crate::threads;

/// How many cases a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Exactly one, as the judge gives it.
    Single,
    /// One or more, back to back.
    Batch,
}

/// Threads meet after this much text, which bounds the answers held twice and the work done past a fault.
const WAVE_BYTES: usize = 16 << 20;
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
        cases.push(P::parse(&mut scanner)?);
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
/// `None` picks the fastest strategy. A large batch is parsed and solved on [`threads::count`]
/// threads, and only a few of its cases are held at a time.
pub fn answer<P: Problem>(
    text: &str,
    layout: Layout,
    strategy: Option<&dyn Strategy<P>>,
) -> Result<String, InputError> {
    let solver = Solver { text: body::<P>(text, layout)?, strategy };
    let mut answers = String::new();
    match layout {
        Layout::Single => {
            let start = Scanner::new(text, 0, Parser::Plain).next_token_offset();
            solver.solve_group(&parse::<P>(text, layout, Parser::Vector)?, &[start], &mut answers)?;
        }
        Layout::Batch => solver.solve_pieces(&mut answers)?,
    }
    Ok(answers)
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

struct Solver<'a, P: Problem> {
    text: &'a str,
    strategy: Option<&'a dyn Strategy<P>>,
}

impl<P: Problem> Solver<'_, P> {
    /// Threads start at guessed case boundaries. The first piece starts at a true one, and a
    /// piece that parses to its very end proves the next one's start. From the first piece that
    /// fails, whether through bad input or a bad guess, the rest is read as one.
    fn solve_pieces(&self, answers: &mut String) -> Result<(), InputError> {
        let mut start = 0;
        'waves: while self.text.len() - start > 2 * P::PIECE_BYTES && threads::count() > 1 {
            let pieces = self.wave_from(start);
            if pieces.is_empty() {
                break;
            }
            let solved = threads::map(&pieces, |piece| {
                let mut answers = String::new();
                self.solve_span(piece.clone(), &mut answers).ok().map(|()| answers)
            });
            for (piece, solved) in pieces.iter().zip(solved) {
                let Some(solved) = solved else { break 'waves };
                answers.push_str(&solved);
                start = piece.end;
            }
        }
        self.solve_span(start..self.text.len(), answers)
    }

    /// Pieces from `start` on, each ending at a guessed start of a case or at the end of the text.
    fn wave_from(&self, start: usize) -> Vec<Range<usize>> {
        let text = self.text.as_bytes();
        let wave_end = text.len().min(start + WAVE_BYTES);
        // Each guess is a search, so there are only enough to keep the threads evenly busy.
        let window_bytes = P::PIECE_BYTES.max((wave_end - start) / (64 * threads::count().min(64)));
        let windows: Vec<_> = (start..wave_end).step_by(window_bytes).skip(1).collect();
        let guesses = threads::map(&windows, |&window| {
            let guess = window + P::guess_case_start(&text[window..wave_end.min(window + window_bytes)])?;
            // A cut after white space can't split a token or a character.
            text[guess - 1].is_ascii_whitespace().then_some(guess)
        });
        let ends = guesses.into_iter().flatten().chain((wave_end == text.len()).then_some(wave_end));
        ends.scan(start, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }

    fn solve_span(&self, span: Range<usize>, answers: &mut String) -> Result<(), InputError> {
        let mut scanner = Scanner::new(&self.text[..span.end], span.start, Parser::Vector);
        let (mut cases, mut starts) = (Vec::new(), Vec::new());
        while !scanner.at_end() {
            starts.push(scanner.next_token_offset());
            let fault = P::parse(&mut scanner).map(|case| cases.push(case)).err();
            let full = cases.len() == GROUP_CASES || scanner.next_token_offset() - starts[0] > GROUP_BYTES;
            // Cases before a fault are still solved: a refusal among them comes first in the file.
            if full || fault.is_some() || scanner.at_end() {
                self.solve_group(&cases, &starts, answers)?;
                cases.clear();
                starts.clear();
            }
            fault.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn solve_group(
        &self,
        cases: &[P::Case],
        starts: &[usize],
        answers: &mut String,
    ) -> Result<(), InputError> {
        let strategy = self.strategy.unwrap_or_else(|| P::fastest(cases));
        let refuse = |start, refusal: Refusal| InputError::at(self.text, start, refusal.0);
        let idea = strategy.idea();
        for (case, &start) in cases.iter().zip(starts) {
            fit::<P>(&idea, case).map_err(|refusal| refuse(start, refusal))?;
        }
        for (outcome, &start) in strategy.solve_batch(cases).iter().zip(starts) {
            P::answer(outcome).map_err(|refusal| refuse(start, refusal))?.write_line(answers);
        }
        Ok(())
    }
}
