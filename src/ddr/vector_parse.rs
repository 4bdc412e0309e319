//! The fast paths from text to songs. They stop before anything unusual.

use fearless_simd::prelude::*;

use super::Song;
use super::builder::SongBuilder;
use super::packing::{pack_digits, pack_evenly_spaced};
use super::song::Packed;
use crate::scan::digits::{CAPACITY, Digits};
use crate::vector::ops::{MAX_BYTES, load};

/// The arrows that 128 bits hold, if the first of them is the last of its byte.
const MOST_IN_NUMBER: usize = 61;

/// Adds the arrows with which the text begins to a song, until it has `most_arrows`. Gives the bytes taken.
#[inline(always)]
pub(super) fn arrows<S: Simd>(
    simd: S,
    text: &[u8],
    digits: &mut Digits,
    song: &mut SongBuilder,
    most_arrows: usize,
) -> usize {
    let (mut rest, mut packed) = (text, [0; CAPACITY / 2]);
    loop {
        rest = rest.trim_ascii_start();
        let allowed = most_arrows.saturating_sub(song.len());
        let room = packed.len().min(allowed / 4);
        let (count, stride) = match pack_evenly_spaced::<S, 2>(simd, rest, &mut packed[..room]) {
            0 => (pack_evenly_spaced::<S, 3>(simd, rest, &mut packed[..room]), 3),
            count => (count, 2),
        };
        song.append(&packed, count);
        rest = &rest[stride * count..];
        if count == 4 * packed.len() {
            continue;
        }
        let run = digits.read::<S, 1, 4>(simd, rest, allowed - count);
        pack_digits(simd, run.digits, run.count, &mut packed);
        song.append(&packed, run.count);
        rest = &rest[run.bytes..];
        if run.count < CAPACITY {
            return text.len() - rest.len();
        }
    }
}

/// Reads a buffer of digits, zeros included, and appends the songs that end in it. Gives the bytes taken.
#[inline(always)]
pub(super) fn short_songs<S: Simd>(
    simd: S,
    text: &[u8],
    digits: &mut Digits,
    songs: &mut Vec<Song>,
) -> usize {
    if memchr::memchr(b'0', &text[..text.len().min(CAPACITY)]).is_none() {
        return 0;
    }
    let run = digits.read::<S, 0, 4>(simd, text, CAPACITY);
    // A zero with no arrows before it and nothing known after it may be the mark that closes the batch.
    let is_doubtful = matches!(run.digits[..run.count], [b'0'] | [.., b'0', b'0']);
    let count = run.count - usize::from(is_doubtful);

    // A short song is cut from the packed form of all the digits, and a longer one is packed by itself.
    let (mut start, [mut all, mut own]) = (0, [[0; CAPACITY / 4 + MAX_BYTES]; 2]);
    pack_digits(simd, run.digits, count, &mut all);
    for at in (0..count).step_by(MAX_BYTES) {
        let mut zeros = 0;
        for lane in (0..MAX_BYTES).step_by(S::u8s::LEN) {
            zeros |= load::<S, S::u8s>(simd, run.digits, at + lane).simd_eq(b'0').to_bitmask() << lane;
        }
        zeros &= !u64::MAX.unbounded_shl((count - at) as u32);
        while zeros != 0 {
            let len = at + zeros.trailing_zeros() as usize - start;
            if len <= MOST_IN_NUMBER {
                let bytes = all[start / 4..].first_chunk().expect("the buffer has room past its last digit");
                let last = run.digits[(start + len).saturating_sub(1)].wrapping_sub(b'1') & 3;
                songs.push(Song::short(u128::from_le_bytes(*bytes) >> (start % 4 * 2), len, last));
            } else {
                pack_digits(simd, &run.digits[start..], len, &mut own);
                songs.push(Song::new(Packed::from_slice(&own[..len.div_ceil(4)]), len));
            }
            (start, zeros) = (start + len + 1, zeros & (zeros - 1));
        }
    }
    memchr::memrchr_iter(b'0', &text[..run.bytes]).nth(is_doubtful.into()).map_or(0, |zero| zero + 1)
}
