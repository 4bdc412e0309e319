//! Reading the text ahead of a scanner on all threads.
//!
//! The text is cut at guessed boundaries, such as the starts of cases. The first piece starts at a true
//! one, and a piece that is read to its very end proves the start of the next. From the first piece that
//! fails, whether through bad input or a bad guess, the text is left for the scanner itself to read.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::feed::Feed;
use super::view::View;
use super::{Parser, Scanner, Source};
use crate::threads;

/// How much of a stream is held in memory for threads to share.
const STREAM_WAVE_BYTES: usize = 8 << 20;

/// How a text is cut into pieces.
#[derive(Clone, Copy, Debug)]
pub struct Cuts {
    /// The smallest piece that is worth handing to another thread.
    pub piece_bytes: usize,
    /// The most text in a *wave*, the pieces that are read before the threads meet again.
    pub wave_bytes: usize,
    /// Guesses the first boundary in some text.
    pub guess: fn(&[u8]) -> Option<usize>,
}

/// What came of one wave.
pub struct Wave<T> {
    /// The results of the pieces, up to the first that failed.
    pub parts: Vec<T>,
    /// Whether another wave may get further.
    pub go_on: bool,
}

impl Scanner<'_> {
    /// Calls `read` on a scanner for each piece of one wave, and moves on past those that give a result.
    /// `read` must then have read its whole piece. It is also told whether the piece ends the text, in
    /// which case a result must mean that nothing more is expected.
    #[doc(hidden)]
    pub fn read_pieces<T: Send>(
        &mut self,
        cuts: Cuts,
        read: impl Fn(&mut Scanner, bool) -> Option<T> + Sync,
    ) -> Wave<T> {
        let is_worthwhile = |bytes: usize| bytes.min(cuts.wave_bytes) > 2 * cuts.piece_bytes;
        if self.at_end() || !is_worthwhile(self.bytes_left().unwrap_or(usize::MAX)) || threads::count() == 1 {
            return Wave { parts: Vec::new(), go_on: false };
        }
        if self.bytes_left().is_none() {
            self.slide(STREAM_WAVE_BYTES.max(4 * cuts.piece_bytes));
        }
        let (start, left) = (self.position(), self.bytes_left());
        let ahead = left.unwrap_or(self.rest().len());
        let text_end = left.map(|left| start + left);
        let (view, parser) = (self.view(), self.parser);
        let wave = start..start + if is_worthwhile(ahead) { ahead.min(cuts.wave_bytes) } else { 0 };
        let pieces = view.cut(wave, text_end, cuts);

        let first_failure = AtomicUsize::new(usize::MAX);
        let results = threads::map(&pieces, |piece| {
            if piece.start > first_failure.load(Relaxed) {
                return None;
            }
            let result = view.scan(piece.clone(), parser, |scanner| {
                read(scanner, Some(piece.end) == text_end).filter(|_| scanner.failure().is_none())
            });
            if result.is_none() {
                first_failure.fetch_min(piece.start, Relaxed);
            }
            result
        });
        let parts: Vec<T> = results.into_iter().map_while(|result| result).collect();
        if let Some(last) = pieces[..parts.len()].last() {
            self.jump_to(last.end);
        }
        Wave { go_on: !parts.is_empty() && parts.len() == pieces.len(), parts }
    }

    /// How much text is unread, unless it is a stream whose end has not come yet.
    #[doc(hidden)]
    pub fn bytes_left(&self) -> Option<usize> {
        match self.feed.as_deref() {
            Some(Feed { source: Source::File(_, end), ended: false, .. }) => Some(end - self.position()),
            Some(Feed { ended: false, .. }) => None,
            _ => Some(self.rest().len()),
        }
    }

    /// A scanner for a part of the text that is in this one's window.
    pub(crate) fn within_window(&self, part: Range<usize>, parser: Parser) -> Scanner<'_> {
        Scanner::within(&self.text, self.base, part, parser)
    }

    /// A scanner for a part of a text that starts at the offset `base`.
    pub(super) fn within(text: &[u8], base: usize, part: Range<usize>, parser: Parser) -> Scanner<'_> {
        Scanner { text: text[..part.end - base].into(), base, ..Scanner::new("", part.start - base, parser) }
    }

    fn view(&self) -> View<'_> {
        match self.feed.as_deref() {
            Some(&Feed { source: Source::File(file, _), ended: false, .. }) => View::File(file),
            _ => View::Text { text: &self.text, base: self.base },
        }
    }

    fn jump_to(&mut self, offset: usize) {
        match self.feed {
            Some(_) if offset > self.base + self.text.len() => {
                self.text.to_mut().clear();
                (self.base, self.offset) = (offset, 0);
            }
            _ => self.offset = offset - self.base,
        }
    }
}
