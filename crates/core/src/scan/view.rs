//! Reaching any part of a text from any thread, to find a boundary there or to read a piece.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::File;
use std::mem::{replace, swap, take};
use std::ops::Range;

use super::feed::append_from;
use super::separators::is_space;
use super::{Cuts, Parser, Scanner, Scratch, Source};
use crate::threads;

/// A boundary is looked for in this much of a file at first, and then in four times as much, and so on.
const PROBE_BYTES: Range<usize> = 4 << 10..256 << 10;

/// Passed from piece to piece, since the system takes longer to map new memory than a piece takes to fill it.
#[derive(Default)]
struct Buffers {
    window: Vec<u8>,
    scratch: Scratch,
}

thread_local! {
    static BUFFERS: Cell<Buffers> = Cell::default();
}

/// Lends out this thread's buffers, with the window empty.
fn with_buffers<R>(work: impl FnOnce(&mut Buffers) -> R) -> R {
    let mut buffers = scopeguard::guard(BUFFERS.take(), |buffers| BUFFERS.set(buffers));
    buffers.window.clear();
    work(&mut buffers)
}

/// The text that threads can reach at once.
#[derive(Clone, Copy)]
pub(super) enum View<'a> {
    Text { text: &'a [u8], base: usize },
    File(&'a File),
}

impl View<'_> {
    /// Pieces from the start of the wave on. Each ends at a token or at the end of the text.
    pub fn cut(self, wave: Range<usize>, text_end: Option<usize>, cuts: Cuts) -> Vec<Range<usize>> {
        // Each guess is a search, so there are only enough to keep the threads evenly busy.
        let step = cuts.piece_bytes.max(wave.len() / (32 * threads::count().min(64)));
        let searches: Vec<_> = wave.clone().step_by(step).skip(1).collect();
        let guesses = threads::map(&searches, |&from| self.search(from..wave.end.min(from + step), cuts));
        let mut ends: Vec<_> = guesses.into_iter().flatten().collect();
        ends.extend(text_end.filter(|&end| end == wave.end && !ends.is_empty()));
        ends.into_iter().scan(wave.start, |start, end| Some(replace(start, end)..end)).collect()
    }

    /// The first token after a guessed boundary. A cut after white space can't split a token or a character.
    fn search(self, within: Range<usize>, cuts: Cuts) -> Option<usize> {
        let search = |text: &[u8]| {
            let guess = (cuts.guess)(text)?;
            let token = guess + text[guess..].iter().position(|&byte| !is_space(byte))?;
            (is_space(*text[..token].last()?) && text[token].is_ascii()).then_some(within.start + token)
        };
        match self {
            Self::Text { text, base } => search(&text[within.start - base..within.end - base]),
            Self::File(file) => with_buffers(|Buffers { window: probe, .. }| {
                while probe.len() < within.len().min(PROBE_BYTES.end) {
                    let (kept, size) =
                        (probe.len(), PROBE_BYTES.start.max(4 * probe.len()).min(within.len()));
                    append_from(file, within.start + kept..within.start + size, probe, kept).ok()?;
                    if let found @ Some(_) = search(probe) {
                        return found;
                    }
                    (probe.len() == size).then_some(())?;
                }
                None
            }),
        }
    }

    /// Runs `read` on a scanner for one piece.
    pub fn scan<R>(self, piece: Range<usize>, parser: Parser, read: impl FnOnce(&mut Scanner) -> R) -> R {
        with_buffers(|Buffers { window, scratch }| {
            let mut scanner = match self {
                Self::Text { text, base } => Scanner::within(text, base, piece, parser),
                Self::File(file) => Scanner {
                    text: take(window).into(),
                    base: piece.start,
                    ..Scanner::over(Source::File(file, piece.end), parser)
                },
            };
            swap(scratch, &mut scanner.scratch);
            let result = read(&mut scanner);
            *scratch = scanner.scratch;
            if let Cow::Owned(used) = scanner.text {
                *window = used;
            }
            result
        })
    }
}
