//! Reading tokens, and reporting errors with their line, for every parser.
//!
//! A parser may try a vector fast path on [`Scanner::rest`]. A fast path never reports an error. If it
//! meets anything that it doesn't recognise, it gives up, and the plain methods here read the same text
//! again. So both ways accept the same inputs and give the same messages.

#[doc(hidden)]
pub mod digits;
mod lines;
#[doc(hidden)]
pub mod tokens;
mod window;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use lines::find_line_with;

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

/// What is wrong with an input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct InputError {
    /// The line, from 1.
    pub line: usize,
    /// What was expected and what was found.
    pub message: String,
}

impl InputError {
    #[cold]
    pub(crate) fn at(text: &str, offset: usize, message: String) -> Self {
        let bytes = text.as_bytes();
        let feeds = memchr::memchr_iter(b'\n', &bytes[..offset]).count();
        let lone_returns =
            memchr::memchr_iter(b'\r', &bytes[..offset]).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
        Self { line: 1 + feeds + lone_returns.count(), message }
    }
}

/// Whether a character separates tokens: any white space, or an invisible mark that editors and
/// web pages leave behind.
#[inline]
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Buffers that fast paths reuse from case to case. They start empty.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Scratch {
    pub digits: digits::Digits,
    pub tokens: tokens::Tokens,
}

/// A position in a text of numbers and letters.
#[derive(Debug)]
pub struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    parser: Parser,
    scratch: Scratch,
}

impl<'a> Scanner<'a> {
    /// Starts at byte `offset` of the text.
    #[inline]
    pub fn new(text: &'a str, offset: usize, parser: Parser) -> Self {
        Self { text, offset, parser, scratch: Scratch::default() }
    }

    /// The bytes not yet read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    /// Tries a fast path on [`Self::rest`], which gives what it read and how many bytes that took.
    /// If it gives up, or fast paths are off, the scanner stays where it was.
    #[inline(always)]
    #[doc(hidden)]
    pub fn fast<T>(&mut self, read: impl FnOnce(&'a [u8], &mut Scratch) -> Option<(T, usize)>) -> Option<T> {
        if self.parser == Parser::Plain {
            return None;
        }
        let rest = self.rest();
        let (value, bytes) = read(rest, &mut self.scratch)?;
        let whole_tokens = rest[..bytes].last().is_some_and(u8::is_ascii_whitespace)
            || self.token_ends_at(self.offset + bytes);
        whole_tokens.then(|| {
            self.offset += bytes;
            value
        })
    }

    /// Skips separators, and gives the byte offset of the next token or of the end.
    #[inline]
    pub fn next_token_offset(&mut self) -> usize {
        loop {
            match self.text.as_bytes().get(self.offset) {
                Some(b' ' | b'\t'..=b'\r') => self.offset += 1,
                Some(0x80..) if let Some(width) = self.separator_width(self.offset) => self.offset += width,
                _ => return self.offset,
            }
        }
    }

    /// Whether only separators are left.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        self.next_token_offset() == self.text.len()
    }

    /// Reads a whole number within `range`. `what` names it in an error, as in "a count".
    #[inline(always)]
    pub fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32, InputError> {
        self.try_number(range.clone()).ok_or_else(|| self.bad_number(what, range))
    }

    /// Reads a whole number within `range`. If the next token is anything else, it is left unread.
    #[inline(always)]
    pub fn try_number(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        let (start, bytes) = (self.next_token_offset(), self.text.as_bytes());
        let (mut end, mut value) = (start, 0u64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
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
        let start = self.next_token_offset();
        match self.rest().first().map(u8::to_ascii_uppercase) {
            Some(letter) if letters.contains(&letter) && self.token_ends_at(start + 1) => {
                self.offset += 1;
                Ok(letter)
            }
            _ => Err(self.unexpected(what)),
        }
    }

    /// Checks that nothing follows a single case.
    #[inline]
    pub fn finish(&mut self) -> Result<(), InputError> {
        if self.at_end() {
            return Ok(());
        }
        let mut error = self.unexpected("the end of the input");
        error.message.push_str("; if the file holds several cases, use --batch");
        Err(error)
    }

    /// An error that quotes the next token as what was found.
    #[cold]
    pub fn unexpected(&mut self, expected: impl Display) -> InputError {
        const QUOTED: usize = 24;
        let start = self.next_token_offset();
        let mut token = self.text[start..].chars().take_while(|&character| !is_separator(character));
        let quoted: String = token.by_ref().take(QUOTED).flat_map(char::escape_debug).collect();
        if quoted.is_empty() {
            let last_token_end = self.text.trim_end_matches(is_separator).len();
            return self.error_at(last_token_end, format!("expected {expected}, found the end of the input"));
        }
        let more = if quoted.len() >= QUOTED && token.next().is_some() { "..." } else { "" };
        let hint = if quoted.contains(['\u{fffd}']) || quoted.contains("\\0") {
            "; save the file as UTF-8, or as UTF-16 with a byte order mark"
        } else {
            ""
        };
        self.error_at(start, format!("expected {expected}, found `{quoted}{more}`{hint}"))
    }

    /// An error at an offset that [`Self::next_token_offset`] gave earlier.
    #[inline]
    pub fn error_at(&self, offset: usize, message: String) -> InputError {
        InputError::at(self.text, offset, message)
    }

    #[cold]
    #[inline]
    fn bad_number(&mut self, what: &str, range: RangeInclusive<u32>) -> InputError {
        self.unexpected(format_args!("{what} from {} to {}", range.start(), range.end()))
    }

    #[inline]
    fn token_ends_at(&self, offset: usize) -> bool {
        match self.text.as_bytes().get(offset) {
            None | Some(b' ' | b'\t'..=b'\r') => true,
            Some(_) => self.separator_width(offset).is_some(),
        }
    }

    /// A caller's crate must see that this changes nothing, or its loops would reload the scanner.
    #[cold]
    #[inline]
    fn separator_width(&self, offset: usize) -> Option<usize> {
        self.text[offset..].chars().next().filter(|&character| is_separator(character)).map(char::len_utf8)
    }
}
