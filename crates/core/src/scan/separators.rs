//! What lies between tokens, and how many lines it ends. The text need not be valid UTF-8.

/// Whether a character separates tokens: any white space, or an invisible mark that editors and
/// web pages leave behind.
#[inline]
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Whether a byte is a separator by itself.
#[inline(always)]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The length of the separator with which the text begins, if it does.
///
/// A caller's crate must see that this changes nothing, or its loops would reload the scanner.
#[cold]
#[inline]
pub(super) fn leading_separator(text: &[u8]) -> Option<usize> {
    // No separator has more than three bytes.
    let width = (text.first()?.leading_ones() as usize).clamp(1, 3);
    str::from_utf8(text.get(..width)?).is_ok_and(|first| first.starts_with(is_separator)).then_some(width)
}

/// The offset just after the last separator.
pub(super) fn last_separator_end(text: &[u8]) -> Option<usize> {
    (0..text.len()).rev().find_map(|at| Some(at + leading_separator(&text[at..])?))
}

/// The offset just after the last token.
pub(super) fn last_token_end(mut text: &[u8]) -> Option<usize> {
    loop {
        text = &text[..=text.iter().rposition(|&byte| !is_space(byte))?];
        let is_separator_at = |&at: &usize| leading_separator(&text[at..]) == Some(text.len() - at);
        match (text.len().saturating_sub(3)..text.len()).find(is_separator_at) {
            Some(at) => text = &text[..at],
            None => return Some(text.len()),
        }
    }
}

/// Counts the lines of a text that is seen a part at a time. A line ends with LF, CR or CRLF.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineCounter {
    ended: usize,
    last_byte: u8,
}

impl LineCounter {
    /// The line reached, from 1.
    pub fn line(self) -> usize {
        self.ended + 1
    }

    /// The count after the next part.
    pub fn after(self, text: &[u8]) -> Self {
        let (Some(first), Some(&last_byte)) = (text.first(), text.last()) else { return self };
        let ends_line =
            |(&before, &byte): (&u8, &u8)| u8::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'));
        // A sum that fits in a byte is one that the compiler vectorises.
        let chunks = text.chunks(128).zip(text[1..].chunks(128));
        let sums = chunks.map(|(befores, bytes)| befores.iter().zip(bytes).map(ends_line).sum::<u8>());
        let ended = sums.chain([ends_line((&self.last_byte, first))]).map(usize::from).sum::<usize>();
        Self { ended: self.ended + ended, last_byte }
    }
}
