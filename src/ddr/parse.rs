//! Text to songs.

use super::song::Packed;
use super::{MAX_ARROWS, Song, vector_parse};
use crate::scan::{InputError, Scanner, is_separator};

pub(super) fn song(scanner: &mut Scanner) -> Result<Song, InputError> {
    scanner.fast(vector_parse::song).map_or_else(|| plain_song(scanner), Ok)
}

fn plain_song(scanner: &mut Scanner) -> Result<Song, InputError> {
    let (mut packed, mut len, mut byte) = (Packed::new(), 0, 0);
    loop {
        let start = scanner.next_token_offset();
        let Some(arrow) = scanner.try_number(0..=4) else {
            return Err(scanner.unexpected("an arrow from 1 to 4, or the closing 0"));
        };
        if arrow == 0 {
            packed.push(byte);
            return Ok(Song::new(packed, len));
        }
        if len == MAX_ARROWS {
            return Err(scanner.error_at(
                start,
                format!("expected the closing 0 after at most {MAX_ARROWS} arrows, found `{arrow}`"),
            ));
        }
        byte |= (arrow as u8 - 1) << (len % 4 * 2);
        len += 1;
        if len % 4 == 0 {
            packed.push(std::mem::take(&mut byte));
        }
    }
}

/// Removes the extra `0` that may end a batch. It is told from a song's closing `0` by having no arrows
/// before it.
pub(super) fn strip_closing_zero(batch: &str) -> &str {
    fn before_last_zero(text: &str) -> Option<&str> {
        let before = text.trim_end_matches(is_separator).strip_suffix('0')?.trim_end_matches('0');
        (before.is_empty() || before.ends_with(is_separator)).then_some(before)
    }
    let is_lone = |before: &&str| before.chars().all(is_separator) || before_last_zero(before).is_some();
    before_last_zero(batch).filter(is_lone).unwrap_or(batch)
}
