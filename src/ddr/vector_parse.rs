//! The fast path from text to a song. It gives up on anything unusual.

use fearless_simd::prelude::*;

use super::song::Packed;
use super::{MAX_ARROWS, Song};
use crate::scan::Scratch;
use crate::scan::digits::{self, Digits};
use crate::threads;
use crate::vector::ops::{MAX_BYTES, load, store};
use crate::vector::vectorised;

/// A long song is read in pieces of about this size, on all threads once it has proved long.
const PIECE_BYTES: usize = 256 << 10;
/// The most pieces that are held apart before they are joined.
const MOST_AHEAD: usize = 64;

/// The song and the bytes that it took.
pub(super) fn song(text: &[u8], scratch: &mut Scratch) -> Option<(Song, usize)> {
    let (mut arrows, mut offset) = (Arrows::default(), 0);
    'song: while offset < text.len() && arrows.len <= MAX_ARROWS {
        // Looking ahead by a multiple of what has been read bounds the work wasted past the song's end.
        let ahead = (8 * offset).min(text.len() - offset) / PIECE_BYTES;
        if ahead < 4 || threads::count() == 1 {
            let piece = first_piece(&text[offset..]);
            let bytes = arrows.read(piece, &mut scratch.digits);
            offset += bytes;
            if bytes < piece.len() {
                break;
            }
            continue;
        }
        let mut rest = &text[offset..];
        let pieces: Vec<_> =
            (0..ahead.min(MOST_AHEAD)).filter_map(|_| rest.split_off(..first_piece(rest).len())).collect();
        let parts = threads::map(&pieces, |piece| {
            let mut part = Arrows { packed: Packed::with_capacity(piece.len() / 8 + 1), len: 0 };
            (part.read(piece, &mut Digits::default()), part)
        });
        for (piece, (bytes, part)) in pieces.iter().zip(parts) {
            vectorised!(_simd => arrows.append(&part.packed, part.len));
            offset += bytes;
            if bytes < piece.len() {
                break 'song;
            }
        }
    }
    let closing = offset + text[offset..].iter().position(|byte| !byte.is_ascii_whitespace())?;
    (text[closing] == b'0' && arrows.len <= MAX_ARROWS)
        .then(|| (Song::new(arrows.packed, arrows.len), closing + 1))
}

/// The text up to a space soon after `PIECE_BYTES`, so that no token is cut.
#[inline]
fn first_piece(text: &[u8]) -> &[u8] {
    let space = text.iter().skip(PIECE_BYTES).position(u8::is_ascii_whitespace);
    space.map_or(text, |space| &text[..=PIECE_BYTES + space])
}

/// Packed arrows. The unused bits of the last byte are anything.
#[derive(Default)]
struct Arrows {
    packed: Packed,
    len: usize,
}

impl Arrows {
    /// Appends the arrows with which the text begins, and returns the bytes that they took.
    fn read(&mut self, text: &[u8], digits: &mut Digits) -> usize {
        vectorised!(simd => {
            let (mut offset, mut packed) = (0, [0; digits::CAPACITY / 4 + MAX_BYTES]);
            loop {
                let run = digits.read::<_, 4>(simd, &text[offset..], digits::CAPACITY);
                pack(simd, run.digits, run.count, &mut packed);
                if run.count == digits::CAPACITY {
                    self.packed.reserve((text.len() - offset) / 8);
                }
                self.append(&packed, run.count);
                offset += run.bytes;
                if run.count < digits::CAPACITY {
                    return offset;
                }
            }
        })
    }

    #[inline(always)]
    fn append(&mut self, packed: &[u8], count: usize) {
        let (used_bits, start) = (self.len % 4 * 2, self.len / 4);
        let packed = &packed[..count.div_ceil(4)];
        self.len += count;
        self.packed.extend_from_slice(packed);
        if used_bits > 0 {
            // Pull the new arrows down into the gap that the old last byte had.
            let joined = &mut self.packed[start..];
            joined[0] <<= 8 - used_bits;
            for index in 0..joined.len() - 1 {
                joined[index] = (u16::from_le_bytes([joined[index], packed[index]]) >> (8 - used_bits)) as u8;
            }
            joined[packed.len()] >>= 8 - used_bits;
            self.packed.truncate(self.len.div_ceil(4));
        }
    }
}

/// Four ASCII arrows to a byte.
#[inline(always)]
fn pack<S: Simd>(simd: S, digits: &[u8], count: usize, packed: &mut [u8]) {
    #[inline(always)]
    fn halve<S: Simd>(low: S::u8s, high: S::u8s, bits: u32) -> S::u8s {
        let (low, high): (S::u16s, S::u16s) = (low.bitcast(), high.bitcast());
        (low | low >> (8 - bits))
            .bitcast::<S::u8s>()
            .unzip_low((high | high >> (8 - bits)).bitcast::<S::u8s>())
    }
    let width = S::u8s::LEN;
    for at in (0..count).step_by(4 * width) {
        let (digits, mut arrows) = (&digits[at..at + 4 * width], [S::u8s::splat(simd, 0); 4]);
        for (quarter, arrows) in arrows.iter_mut().enumerate() {
            *arrows = (load::<S, S::u8s>(simd, digits, quarter * width) - 1) & 3;
        }
        let [first, second, third, fourth] = arrows;
        store(halve::<S>(halve::<S>(first, second, 2), halve::<S>(third, fourth, 2), 4), packed, at / 4);
    }
}
