//! Reading tokens, and reporting errors with their line, for every parser.
//!
//! A parser may try a vector fast path on [`Scanner::rest`]. A fast path never reports an error. It stops
//! before anything that it doesn't recognise, and the plain methods here go on from there. So both ways
//! accept the same inputs and give the same messages.

#[doc(hidden)]
pub mod digits;
mod errors;
mod feed;
mod lines;
mod pieces;
mod separators;
#[doc(hidden)]
pub mod tokens;
mod view;
mod window;
mod words;

use std::borrow::Cow;
use std::io;
use std::ops::RangeInclusive;

pub use errors::InputError;
use feed::Feed;
pub use feed::Source;
pub use lines::find_line_with;
#[doc(hidden)]
pub use pieces::{Cuts, Wave};
pub use separators::is_separator;
use separators::{is_space, leading_separator};

/// Which of two equivalent ways a text is read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parser {
    /// A byte at a time.
    Plain,
    /// Vector fast paths, falling back on the plain way. This is what `solve` uses.
    Vector,
}

impl Parser {
    /// Both parsers, plainest first.
    pub const ALL: [Self; 2] = [Self::Plain, Self::Vector];

    /// `plain` or `vector`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Vector => "vector",
        }
    }
}

/// Buffers that fast paths reuse from case to case. They start empty.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Scratch {
    pub digits: digits::Digits,
    pub tokens: tokens::Buffers,
}

/// A position in a text of numbers and letters.
#[derive(Debug)]
pub struct Scanner<'a> {
    /// The whole text, or with a feed the window of it that is in memory.
    text: Cow<'a, [u8]>,
    /// How many bytes come before `text`, and how many of `text` have been read.
    base: usize,
    offset: usize,
    feed: Option<Box<Feed<'a>>>,
    parser: Parser,
    scratch: Scratch,
}

impl<'a> Scanner<'a> {
    /// Starts at byte `offset` of the text.
    #[inline]
    pub fn new(text: &'a str, offset: usize, parser: Parser) -> Self {
        Self {
            text: text.as_bytes().into(),
            base: 0,
            offset,
            feed: None,
            parser,
            scratch: Scratch::default(),
        }
    }

    /// Reads a source as it goes. If reading fails, the text seems to end there: see [`Self::failure`].
    pub(crate) fn over(source: Source<'a>, parser: Parser) -> Self {
        Self { feed: Some(Box::new(Feed::new(source))), ..Self::new("", 0, parser) }
    }

    /// Takes the reason why the source could not be read to its end.
    pub(crate) fn failure(&mut self) -> Option<io::Error> {
        self.feed.as_mut()?.failure.take()
    }

    /// The bytes not yet read. Of a file or a stream, only some whole tokens are in memory at a time.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.text[self.offset..]
    }

    /// Runs a fast path on [`Self::rest`], unless fast paths are off. It must read whole tokens only, and
    /// say how many bytes they took.
    #[inline(always)]
    #[doc(hidden)]
    pub fn fast(&mut self, read: impl FnOnce(&[u8], &mut Scratch) -> usize) {
        if self.parser == Parser::Vector && !self.at_end() {
            self.offset += read(&self.text[self.offset..], &mut self.scratch);
        }
    }

    /// Skips separators, and gives the byte offset of the next token or of the end.
    #[inline]
    pub fn next_token_offset(&mut self) -> usize {
        self.skip_separators();
        let position = self.position();
        if let Some(feed) = &mut self.feed {
            feed.mark(position);
        }
        position
    }

    /// Whether only separators are left.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        self.skip_separators() == self.text.len()
    }

    /// Reads a whole number within `range`. `what` names it in an error, as in "a count".
    #[inline(always)]
    pub fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32, InputError> {
        self.try_number(range.clone()).ok_or_else(|| self.bad_number(what, range))
    }

    /// Reads a whole number within `range`. If the next token is anything else, it is left unread.
    #[inline(always)]
    pub fn try_number(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        let start = self.skip_separators();
        let (mut end, mut value) = (start, 0u64);
        while let Some(digit @ b'0'..=b'9') = self.text.get(end) {
            value = value * 10 + u64::from(digit - b'0');
            if value > u64::from(*range.end()) {
                return None;
            }
            end += 1;
        }
        (end > start && value >= u64::from(*range.start()) && self.token_ends_at(end)).then(|| {
            self.offset = end;
            value as u32
        })
    }

    /// Reads one of the upper-case `letters`, in either case.
    #[inline]
    pub fn letter(&mut self, what: &str, letters: &[u8]) -> Result<u8, InputError> {
        let start = self.skip_separators();
        match self.rest().first().map(u8::to_ascii_uppercase) {
            Some(letter) if letters.contains(&letter) && self.token_ends_at(start + 1) => {
                self.offset += 1;
                Ok(letter)
            }
            _ => Err(self.unexpected(what)),
        }
    }

    /// The bytes of the token that the scanner is at.
    pub(crate) fn token(&self) -> &[u8] {
        let end = (self.offset..).find(|&end| self.token_ends_at(end));
        &self.text[self.offset..end.expect("the text has an end")]
    }

    /// Whether no token comes after this offset, which is behind the scanner or in its window.
    pub(crate) fn nothing_follows(&mut self, offset: usize) -> bool {
        self.offset = self.offset.max(offset.saturating_sub(self.base));
        self.at_end() && self.last_token_end() <= offset
    }

    /// Says that no offset given so far will be used for an error.
    pub(crate) fn forget_offsets(&mut self) {
        self.feed.iter_mut().for_each(|feed| feed.forget_marks());
    }

    /// The offset in the whole text.
    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.base + self.offset
    }

    /// Gives the offset in the window.
    #[inline(always)]
    fn skip_separators(&mut self) -> usize {
        loop {
            match self.text.get(self.offset) {
                Some(&byte) if is_space(byte) => self.offset += 1,
                Some(0x80..) if let Some(width) = leading_separator(self.rest()) => self.offset += width,
                None if self.feed.as_ref().is_some_and(|feed| !feed.ended) => self.slide(0),
                _ => return self.offset,
            }
        }
    }

    /// Moves the window up to the scanner.
    #[cold]
    fn slide(&mut self, least_bytes: usize) {
        if let Some(feed) = &mut self.feed {
            self.offset = feed.slide(self.text.to_mut(), &mut self.base, self.offset, least_bytes);
        }
    }

    #[inline]
    fn token_ends_at(&self, offset: usize) -> bool {
        self.text
            .get(offset)
            .is_none_or(|&byte| is_space(byte) || leading_separator(&self.text[offset..]).is_some())
    }
}
