//! Shared by the vector readers: fixed-size views of the text, padded so that no load passes its ends.

/// How far ahead the text is prefetched. The hardware prefetcher stops at each page boundary.
pub(super) const PREFETCH_BYTES: usize = 2_048;

/// `N` bytes of `text` from `start` on, which may be negative. Beyond the text they are spaces.
#[inline(always)]
pub(super) fn window<'a, const N: usize>(
    text: &'a [u8],
    start: isize,
    spare: &'a mut [u8; N],
) -> &'a [u8; N] {
    match text.get(start as usize..).and_then(<[u8]>::first_chunk) {
        Some(inside) => inside,
        None => pad(text, start, spare),
    }
}

#[inline(never)]
fn pad<'a, const N: usize>(text: &[u8], start: isize, spare: &'a mut [u8; N]) -> &'a [u8; N] {
    let (before, text) = (start.min(0).unsigned_abs(), text.get(start.max(0) as usize..).unwrap_or_default());
    let len = text.len().min(N - before);
    spare.fill(b' ');
    spare[before..before + len].copy_from_slice(&text[..len]);
    spare
}

/// A table for classifying bytes with one shuffle. `table[byte & 15] == byte` holds only for ASCII white
/// space and the digits from 1 to `largest`, which must be below 9.
pub(super) const fn spaces_and_digits(largest: u8) -> [u8; 16] {
    let mut table = [b' '; 16];
    (table[9], table[10], table[11], table[12], table[13]) = (b'\t', b'\n', 0x0b, 0x0c, b'\r');
    let mut digit = 1;
    while digit <= largest {
        table[digit as usize] = b'0' + digit;
        digit += 1;
    }
    table
}
