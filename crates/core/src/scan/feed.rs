//! Reading a file or a stream a window at a time, so that memory does not grow with the input.
//!
//! Every window but the last ends with a separator, so no parser ever sees half a token. The start of a
//! token that a read cut off goes to the next window.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use super::separators::{LineCounter, last_separator_end, last_token_end};

/// Windows start small, since a short input would spend longer on mapping a large buffer than on being
/// parsed. They grow to a size that stays in the second-level cache.
const WINDOW_BYTES: Range<usize> = 32 << 10..256 << 10;
/// No valid token is this long, apart from its leading zeros, and no message quotes this much.
const LONG_TOKEN: usize = 128;

/// Where a text is read from. It should be UTF-8; bytes that are not are faults like any other.
pub enum Source<'a> {
    /// A regular file and its length. Threads read different parts of it at once.
    File(&'a File, usize),
    /// Anything that can only be read in order, such as a pipe.
    Stream(Box<dyn Read + Send>),
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(if matches!(self, Self::File(..)) { "File" } else { "Stream" })
    }
}

/// What a scanner needs besides its window to go on reading, and to find the line of an offset.
#[derive(Debug)]
pub(super) struct Feed<'a> {
    pub source: Source<'a>,
    /// Whether the window reaches the end of the text, or the place where reading failed.
    pub ended: bool,
    pub failure: Option<io::Error>,
    /// Where the last token before the window ends.
    pub last_token_end: usize,
    carried: Vec<u8>,
    /// A file is read again to find a line. A stream can't be, so its lines are counted as it passes,
    /// and noted for each offset that may yet be asked about.
    lines: LineCounter,
    marks: Vec<usize>,
    marked_lines: Vec<usize>,
}

impl<'a> Feed<'a> {
    pub fn new(source: Source<'a>) -> Self {
        // A text with no token at all is reported at its start.
        let (marks, (lines, carried, marked_lines)) = (vec![0], Default::default());
        Self { source, ended: false, failure: None, last_token_end: 0, carried, lines, marks, marked_lines }
    }

    /// Promises that [`Self::line`] will know this offset, until [`Self::forget_marks`].
    #[inline]
    pub fn mark(&mut self, offset: usize) {
        if matches!(self.source, Source::Stream(_)) && self.marks.last() < Some(&offset) {
            self.marks.push(offset);
        }
    }

    pub fn forget_marks(&mut self) {
        self.marks.clear();
        self.marked_lines.clear();
    }

    /// The line of an offset. The window starts at the offset `base`.
    pub fn line(&self, offset: usize, window: &[u8], base: usize) -> usize {
        match self.source {
            Source::File(file, _) => {
                let count = |lines: LineCounter, start| {
                    let mut part = Vec::new();
                    // The fault is still worth reporting if the file can't be read a second time.
                    _ = append_from(file, start..offset.min(start + WINDOW_BYTES.end), &mut part, 0);
                    lines.after(&part)
                };
                (0..offset).step_by(WINDOW_BYTES.end).fold(LineCounter::default(), count).line()
            }
            Source::Stream(_) => {
                match self.marks.binary_search(&offset).map(|at| self.marked_lines.get(at)) {
                    Ok(Some(&line)) => line,
                    _ => self.lines.after(&window[..offset.saturating_sub(base)]).line(),
                }
            }
        }
    }

    /// Drops the first `done` bytes of the window, and reads on until it holds about `least` bytes or
    /// the usual number, whichever is more. Gives the offset in the window at which the unread text starts.
    pub fn slide(&mut self, window: &mut Vec<u8>, base: &mut usize, done: usize, least: usize) -> usize {
        self.leave(&window[..done], *base);
        *base += done;
        // Growing the window copies it, so it grows seldom, and not at all for an input of the judge's size.
        let usual = (*base / 8).next_power_of_two().clamp(WINDOW_BYTES.start, WINDOW_BYTES.end);
        let (lead, mut kept) = match self.source {
            // A file needs nothing kept, since it can be read again.
            Source::File(..) => {
                self.carried.clear();
                let lead = align(window, *base, usual);
                (lead, lead)
            }
            Source::Stream(_) => {
                window.drain(..done);
                window.append(&mut self.carried);
                (0, window.len())
            }
        };
        *base -= lead;
        loop {
            let (start, wanted) = (*base + kept, usual.max(least.saturating_sub(kept)));
            let read = match &mut self.source {
                Source::File(file, end) => append_from(file, start..(start + wanted).min(*end), window, kept),
                Source::Stream(stream) => stream.take(wanted as u64).read_to_end(window).map(drop),
            };
            self.failure = read.err();
            self.ended = self.failure.is_some() || window.len() < kept + wanted;
            if self.ended {
                return lead;
            }
            if let Some(end) = last_separator_end(&window[lead..]) {
                self.carried.extend(window.drain(lead + end..));
                return lead;
            }
            // One token fills the window. Either it is mostly leading zeros, of which a few are as good
            // as all, or the parser will refuse it without seeing the rest.
            let zeros = window[lead..].iter().take_while(|&&byte| byte == b'0').count();
            if window.len() - lead - zeros > LONG_TOKEN {
                return lead;
            }
            *base += window.drain(lead..lead + zeros - LONG_TOKEN).len();
            kept = window.len();
        }
    }

    /// Notes what must be remembered of a text that is about to be dropped.
    fn leave(&mut self, text: &[u8], base: usize) {
        if let Some(end) = last_token_end(text) {
            self.last_token_end = base + end;
            self.mark(base + end);
        }
        if matches!(self.source, Source::Stream(_)) {
            let mut counted = 0;
            for mark in self.marks[self.marked_lines.len()..].iter().map(|mark| mark - base) {
                (self.lines, counted) = (self.lines.after(&text[counted..mark]), mark);
                self.marked_lines.push(self.lines.line());
            }
            self.lines = self.lines.after(&text[counted..]);
        }
    }
}

/// Makes room for `bytes` of a file from `offset` on, after enough spaces to give them the same place in a
/// cache line as they have in the file. Says how many spaces that is. Without this, the system's copy can take
/// several times as long.
fn align(window: &mut Vec<u8>, offset: usize, bytes: usize) -> usize {
    const LINE: usize = 64;
    window.reserve((LINE + bytes).saturating_sub(window.len()));
    window.resize(window.len().max(LINE), 0);
    let lead = offset.min(offset.wrapping_sub(window.as_ptr().addr()) % LINE);
    window[..lead].fill(b' ');
    lead
}

/// Replaces all but the first `kept` bytes of the buffer with a part of a file, or as much of it as there
/// is. The old bytes are overwritten and not dropped, which saves zeroing the buffer for every read.
pub(super) fn append_from(
    file: &File,
    part: Range<usize>,
    buffer: &mut Vec<u8>,
    kept: usize,
) -> io::Result<()> {
    buffer.resize(kept + part.len(), 0);
    let (mut filled, mut result) = (kept, Ok(()));
    while filled < buffer.len() && result.is_ok() {
        let (room, offset) = (&mut buffer[filled..], (part.start + filled - kept) as u64);
        let read = cfg_select! {
            windows => std::os::windows::fs::FileExt::seek_read(file, room, offset),
            unix => std::os::unix::fs::FileExt::read_at(file, room, offset),
            _ => Err::<usize, _>(io::Error::from(io::ErrorKind::Unsupported)),
        };
        match read {
            Ok(0) => break,
            Ok(bytes) => filled += bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => result = Err(error),
        }
    }
    buffer.truncate(filled);
    result
}
