//! Saying what is wrong with an input, and on which line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Scanner;
use super::separators::{LineCounter, is_separator, last_token_end};

/// What is wrong with an input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct InputError {
    /// The line, from 1.
    pub line: usize,
    /// What was expected and what was found.
    pub message: String,
}

impl Scanner<'_> {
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
        if self.at_end() {
            let message = format!("expected {expected}, found the end of the input");
            return self.error_at(self.last_token_end(), message);
        }
        let rest = self.rest();
        let start = String::from_utf8_lossy(&rest[..rest.len().min(4 * (QUOTED + 1))]);
        let mut token = start.chars().take_while(|&character| !is_separator(character));
        let quoted: String = token.by_ref().take(QUOTED).flat_map(char::escape_debug).collect();
        let more = if token.next().is_some() { "..." } else { "" };
        let hint = if quoted.contains(['\u{fffd}']) || quoted.contains("\\0") {
            "; save the file as UTF-8, or as UTF-16 with a byte order mark"
        } else {
            ""
        };
        self.error_at(self.position(), format!("expected {expected}, found `{quoted}{more}`{hint}"))
    }

    /// An error at an offset that [`Self::next_token_offset`] gave earlier in the same case.
    #[cold]
    pub fn error_at(&self, offset: usize, message: String) -> InputError {
        let line = match &self.feed {
            Some(feed) => feed.line(offset, &self.text, self.base),
            None => LineCounter::default().after(&self.text[..offset - self.base]).line(),
        };
        InputError { line, message }
    }

    /// The offset just after the last token, once the scanner is at the end.
    pub(crate) fn last_token_end(&self) -> usize {
        let earlier = || self.feed.as_ref().map_or(self.base, |feed| feed.last_token_end);
        last_token_end(&self.text).map_or_else(earlier, |end| self.base + end)
    }

    #[cold]
    #[inline]
    pub(super) fn bad_number(&mut self, what: &str, range: RangeInclusive<u32>) -> InputError {
        self.unexpected(format_args!("{what} from {} to {}", range.start(), range.end()))
    }
}
