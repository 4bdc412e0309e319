//! Answering a text as it is read, with only a few of its cases held at a time.

use std::cell::Cell;
use std::sync::Mutex;

use super::{GROUP_BYTES, GROUP_CASES, Layout, fit};
use crate::problem::{Problem, Refusal, Strategy};
use crate::scan::{Cuts, InputError, Parser, Scanner};
use crate::threads;

/// Threads meet after this much text, which bounds the answers that are held twice.
const WAVE_BYTES: usize = 32 << 20;

thread_local! {
    static ALWAYS_SPLIT: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` so that any batch which it answers is shared between threads, even one too small to gain.
pub fn always_split<R>(work: impl FnOnce() -> R) -> R {
    let _restore = scopeguard::guard(ALWAYS_SPLIT.replace(true), |outer| ALWAYS_SPLIT.set(outer));
    work()
}

pub(super) struct Solver<'a, P: Problem> {
    pub strategy: Option<&'a dyn Strategy<P>>,
    /// Whether the text may still end with a closing mark.
    pub may_close: bool,
}

/// Cases that are parsed and wait to be solved together.
struct Group<P: Problem> {
    cases: Vec<P::Case>,
    /// Where the cases start. The last offset may stand for a whole run that was read by
    /// [`Problem::parse_many`]; that text is then still in the scanner's window.
    starts: Vec<usize>,
}

impl<P: Problem> Solver<'_, P> {
    pub fn answer(&self, scanner: &mut Scanner, layout: Layout) -> Result<String, InputError> {
        let mut answers = String::new();
        // An empty batch is read as a case too, which reports it as truncated.
        if layout == Layout::Single || self.may_close && scanner.at_end() {
            let mut group =
                Group { starts: vec![scanner.next_token_offset()], cases: vec![P::parse(scanner)?] };
            scanner.finish()?;
            self.solve(&mut group, scanner, &mut answers)?;
        } else {
            self.answer_on_threads(scanner, &mut answers);
            self.answer_alone(scanner, &mut Group::empty(), self.may_close, &mut answers)?;
        }
        Ok(answers)
    }

    fn answer_on_threads(&self, scanner: &mut Scanner, answers: &mut String) {
        let piece_bytes = match scanner.bytes_left().filter(|_| ALWAYS_SPLIT.get()) {
            Some(bytes) => (bytes / (4 * threads::count())).clamp(1, P::PIECE_BYTES),
            None => P::PIECE_BYTES,
        };
        let cuts = Cuts { piece_bytes, wave_bytes: WAVE_BYTES, guess: P::guess_case_start };
        // A group's memory is used again for later pieces, since new memory is slow to map.
        let spare_groups = Mutex::new(Vec::new());
        loop {
            let wave = scanner.read_pieces(cuts, |piece, ends_text| {
                let (mut group, mut answers) =
                    (spare_groups.lock().ok()?.pop().unwrap_or_else(Group::empty), String::new());
                self.answer_alone(piece, &mut group, self.may_close && ends_text, &mut answers).ok()?;
                spare_groups.lock().ok()?.push(group);
                Some(answers)
            });
            answers.extend(wave.parts);
            if !wave.go_on {
                return;
            }
        }
    }

    fn answer_alone(
        &self,
        scanner: &mut Scanner,
        group: &mut Group<P>,
        may_close: bool,
        answers: &mut String,
    ) -> Result<(), InputError> {
        while !scanner.at_end() {
            let held = group.cases.len();
            group.starts.push(scanner.next_token_offset());
            P::parse_many(scanner, &mut group.cases, GROUP_CASES);
            let is_run = group.cases.len() > held;
            let read = if is_run { Ok(None) } else { next_case::<P>(scanner, may_close) };
            let fault = read.map(|case| group.cases.extend(case)).err();
            let is_full =
                group.cases.len() >= GROUP_CASES || scanner.position() - group.starts[0] > GROUP_BYTES;
            // Cases before a fault are still solved: a refusal among them comes first in the file.
            if is_run || is_full || fault.is_some() {
                self.solve(group, scanner, answers)?;
            }
            fault.map_or(Ok(()), Err)?;
        }
        self.solve(group, scanner, answers)
    }

    /// Appends the answers of a group, and empties it.
    fn solve(
        &self,
        group: &mut Group<P>,
        scanner: &mut Scanner,
        answers: &mut String,
    ) -> Result<(), InputError> {
        for (first, cases) in (0..).step_by(GROUP_CASES).zip(group.cases.chunks(GROUP_CASES)) {
            let refuse =
                |index, Refusal(message)| scanner.error_at(group.start_of(first + index, scanner), message);
            let strategy = self.strategy.unwrap_or_else(|| P::fastest(cases));
            let idea = strategy.idea();
            for (index, case) in cases.iter().enumerate() {
                fit::<P>(&idea, case).map_err(|refusal| refuse(index, refusal))?;
            }
            for (index, outcome) in strategy.solve_batch(cases).iter().enumerate() {
                P::answer(outcome).map_err(|refusal| refuse(index, refusal))?.write_line(answers);
            }
        }
        group.cases.clear();
        group.starts.clear();
        scanner.forget_offsets();
        Ok(())
    }
}

impl<P: Problem> Group<P> {
    fn empty() -> Self {
        Self { cases: Vec::new(), starts: Vec::new() }
    }

    /// Where a case starts. Only a refusal needs this, so a run is read again to find out.
    #[cold]
    fn start_of(&self, case: usize, scanner: &Scanner) -> usize {
        let last = self.starts.len() - 1;
        if case <= last {
            return self.starts[case];
        }
        let mut again = scanner.within_window(self.starts[last]..scanner.position(), Parser::Plain);
        (last..case).for_each(|_| _ = P::parse(&mut again));
        again.next_token_offset()
    }
}

/// Reads the case that the scanner is at, unless that is the mark which closes the batch.
///
/// Only the end of the text shows whether a token is that mark, and any amount of white space may come
/// first. So the token is read as a case regardless, and the result is dropped if nothing follows it.
fn next_case<P: Problem>(scanner: &mut Scanner, may_close: bool) -> Result<Option<P::Case>, InputError> {
    let is_mark = |token: &&[u8]| {
        P::strip_closing_mark(&["\n", &String::from_utf8_lossy(token)].concat()).trim().is_empty()
    };
    let mark_end =
        may_close.then(|| scanner.token()).filter(is_mark).map(|mark| scanner.position() + mark.len());
    let case = P::parse(scanner);
    if mark_end.is_some_and(|end| scanner.nothing_follows(end)) { Ok(None) } else { case.map(Some) }
}
