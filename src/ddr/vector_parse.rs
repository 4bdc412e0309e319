//! The fast path from text to a song. It gives up on anything unusual.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::prelude::*;
use smallvec::smallvec;

use super::song::Packed;
use super::{MAX_ARROWS, Song};
use crate::scan::Scratch;
use crate::scan::digits::{self, Digits};
use crate::vector::ops::{load, store};
use crate::vector::vectorised;
use crate::{huge_pages, threads};

/// The calling thread reads this much of a song alone. Only a longer one is worth waking threads for.
const OPENING_BYTES: usize = 4 << 20;
/// The rest is cut into pieces for the threads, each a multiple of this size.
const UNIT_BYTES: usize = 256 << 10;
/// An arrow takes at least two bytes of text, and a quarter of a byte packed.
const TEXT_PER_PACKED_BYTE: usize = 8;

/// The song and the bytes that it took.
pub(super) fn song(text: &[u8], scratch: &mut Scratch) -> Option<(Song, usize)> {
    let (mut packed, mut end) = (Packed::new(), text.len().min(OPENING_BYTES));
    let mut read = read_arrows(&text[..end], &mut scratch.digits, |arrows| {
        if packed.is_empty() && arrows.len() == digits::CAPACITY / 4 {
            packed.reserve_exact(end.min(UNIT_BYTES) / TEXT_PER_PACKED_BYTE);
        }
        packed.extend_from_slice(arrows);
    });
    while read.bytes == end && end < text.len() && read.arrows <= MAX_ARROWS {
        // In a batch the song may end long before the text does. So the buffer grows in steps, and is
        // not sized for the whole text at once.
        end = text.len().min(end.saturating_mul(64));
        read_on(&text[..end], &mut packed, &mut read)?;
    }
    let closing = read.bytes + text[read.bytes..].iter().position(|byte| !byte.is_ascii_whitespace())?;
    let closed = text[closing] == b'0' && is_between_tokens(text, closing) && read.arrows <= MAX_ARROWS;
    closed.then(|| (Song::new(packed, read.arrows), closing + 1))
}

#[derive(Clone, Copy, Default)]
struct Progress {
    arrows: usize,
    bytes: usize,
}

fn is_between_tokens(text: &[u8], offset: usize) -> bool {
    offset == 0 || text[offset - 1..=offset].iter().any(u8::is_ascii_whitespace)
}

/// Reads the arrows with which the text begins, and hands them over packed, in whole bytes.
#[inline]
fn read_arrows(text: &[u8], digits: &mut Digits, mut keep: impl FnMut(&[u8])) -> Progress {
    vectorised!(simd => {
        let (mut read, mut packed) = (Progress::default(), [0; digits::CAPACITY / 4]);
        loop {
            let run = digits.read::<_, 4>(simd, &text[read.bytes..], digits::CAPACITY);
            pack(simd, run.digits, run.count, &mut packed);
            keep(&packed[..run.count.div_ceil(4)]);
            read = Progress { arrows: read.arrows + run.count, bytes: read.bytes + run.bytes };
            if run.count < digits::CAPACITY {
                return read;
            }
        }
    })
}

/// Reads more of a long song, in pieces on all threads.
///
/// A thread can't know how many arrows precede its piece. It assumes one for every two bytes of text,
/// which is the most possible and the usual case. If there were fewer, the gap is closed afterwards.
fn read_on(text: &[u8], packed: &mut Packed, read: &mut Progress) -> Option<()> {
    let (rest, kept) = (&text[read.bytes..], read.arrows.div_ceil(4));
    // Pieces are few and large, because threads that fault on the same huge page wait for each other.
    let piece_bytes =
        (rest.len() / (4 * threads::count())).clamp(1, 64 * UNIT_BYTES).next_multiple_of(UNIT_BYTES);
    let room_bytes = piece_bytes / TEXT_PER_PACKED_BYTE;
    let mut larger: Packed = smallvec![0; kept + rest.len().div_ceil(piece_bytes) * room_bytes];
    huge_pages::prefer_huge(&mut larger);
    larger[..kept].copy_from_slice(&packed[..kept]);
    let pieces: Vec<_> = rest
        .chunks(piece_bytes)
        .zip(larger[kept..].chunks_mut(room_bytes).map(Mutex::new))
        .enumerate()
        .collect();
    let last_piece = AtomicUsize::new(usize::MAX);
    let parts = threads::map(&pieces, |(index, (piece, room))| {
        if *index > last_piece.load(Ordering::Relaxed) {
            return Progress::default();
        }
        let mut room = room.lock().expect("each room is locked once");
        let part = read_arrows(piece, &mut Digits::default(), |arrows| {
            room.split_off_mut(..arrows.len()).expect("a room holds its piece").copy_from_slice(arrows);
        });
        if part.bytes < piece.len() {
            last_piece.fetch_min(*index, Ordering::Relaxed);
        }
        part
    });
    drop(pieces);
    for (index, part) in parts.iter().enumerate().take(last_piece.into_inner().saturating_add(1)) {
        is_between_tokens(text, read.bytes).then_some(())?;
        close_gap(&mut larger, read.arrows, kept + index * room_bytes, part.arrows);
        *read = Progress { arrows: read.arrows + part.arrows, bytes: read.bytes + part.bytes };
    }
    larger.truncate(read.arrows.div_ceil(4));
    larger.shrink_to_fit();
    *packed = larger;
    Some(())
}

/// Moves `count` arrows, which start at the byte `from`, so that they directly follow the first `kept`
/// arrows.
fn close_gap(packed: &mut [u8], kept: usize, from: usize, count: usize) {
    let (to, bytes, spare_bits) = (kept.div_ceil(4), count.div_ceil(4), kept.wrapping_neg() % 4 * 2);
    if from > to {
        packed.copy_within(from..from + bytes, to);
    }
    if spare_bits > 0 {
        let joined = &mut packed[to - 1..to + bytes];
        joined[0] <<= spare_bits;
        for index in 0..bytes {
            joined[index] = joined[index] >> spare_bits | joined[index + 1] << (8 - spare_bits);
        }
        joined[bytes] >>= spare_bits;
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
