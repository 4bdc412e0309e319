//! Vector kernels from text to packed arrows.

use fearless_simd::prelude::*;

use crate::vector::ops::{self, load, store};

/// How far ahead the text is prefetched. The hardware prefetcher stops at each page boundary.
const PREFETCH_BYTES: usize = 2_048;

/// Packs ASCII arrows, four vectors of them at a time.
#[inline(always)]
pub(super) fn pack_digits<S: Simd>(simd: S, digits: &[u8], count: usize, packed: &mut [u8]) {
    let width = S::u8s::LEN;
    for step in 0..count.div_ceil(4 * width) {
        let (digits, mut arrows) = (&digits[step * 4 * width..][..4 * width], [S::u8s::splat(simd, 0); 4]);
        for (quarter, arrows) in arrows.iter_mut().enumerate() {
            *arrows = (load::<S, S::u8s>(simd, digits, quarter * width) - b'1') & 3;
        }
        store(ops::restore_order::<S>(pack::<S>(arrows), 4), packed, step * width);
    }
}

/// Packs arrows for as long as each is followed by the same white space as the first, `STRIDE` bytes in
/// all, and `packed` has room. Returns how many: a multiple of four vectors.
///
/// Programs write songs so, and the arrows then need no searching for. Subtracting the pattern `1`, space,
/// `1`, space from the text must leave 0 to 3 where the arrows are, and 0 everywhere else.
#[inline(always)]
pub(super) fn pack_evenly_spaced<S: Simd, const STRIDE: usize>(
    simd: S,
    text: &[u8],
    packed: &mut [u8],
) -> usize {
    let Some(mut unit) = text.first_chunk::<STRIDE>().copied() else { return 0 };
    if !unit[1..].iter().all(u8::is_ascii_whitespace) {
        return 0;
    }
    unit[0] = b'1';
    let (width, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    let (mut patterns, mut must_be_zero) = ([zero; STRIDE], [zero; STRIDE]);
    for vector in 0..STRIDE {
        let phases = S::u8s::from_fn(simd, |lane| ((vector * width + lane) % STRIDE) as u8);
        for (phase, byte) in (0..).zip(unit) {
            patterns[vector] = phases.simd_eq(phase).select(zero + byte, patterns[vector]);
        }
        must_be_zero[vector] = phases.simd_eq(0).select(zero + !3, !zero);
    }
    let mut count = 0;
    for (block, packed) in text.chunks_exact(4 * STRIDE * width).zip(packed.chunks_exact_mut(width)) {
        ops::prefetch(block.as_ptr().wrapping_add(PREFETCH_BYTES), block.len());
        let (mut arrows, mut seen) = ([zero; 4], [zero; STRIDE]);
        for (quarter, arrows) in arrows.iter_mut().enumerate() {
            let mut spaced = patterns;
            for vector in 0..STRIDE {
                spaced[vector] =
                    load::<S, S::u8s>(simd, block, (quarter * STRIDE + vector) * width) - patterns[vector];
                seen[vector] |= spaced[vector];
            }
            *arrows = close_up::<S, STRIDE>(spaced);
        }
        let mut faults = zero;
        for vector in 0..STRIDE {
            faults |= seen[vector] & must_be_zero[vector];
        }
        if faults.simd_eq(0).any_false() {
            break;
        }
        store(ops::restore_order::<S>(pack::<S>(arrows), if STRIDE == 2 { 8 } else { 4 }), packed, 0);
        count += 4 * width;
    }
    count
}

/// Every `STRIDE`th byte of some vectors whose other bytes are zero. Two are narrowed block by block.
#[inline(always)]
fn close_up<S: Simd, const STRIDE: usize>(spaced: [S::u8s; STRIDE]) -> S::u8s {
    match *spaced.as_slice() {
        [low, high] => ops::narrow_blocks::<S, S::i16s>(low.bitcast(), high.bitcast()),
        // A vector's length is no multiple of three, so no two of these have an arrow in the same lane.
        [first, second, third] => {
            let lanes = S::u8s::from_fn(first.token(), |arrow| (3 * arrow % S::u8s::LEN) as u8);
            (first | second | third).swizzle_dyn(lanes)
        }
        _ => unreachable!("arrows are two or three bytes apart"),
    }
}

/// Four arrows to a byte, narrowed block by block.
#[inline(always)]
fn pack<S: Simd>([first, second, third, fourth]: [S::u8s; 4]) -> S::u8s {
    /// The arrows `a b c d` become the bytes `a + 16c` and `b + 16d`. A multiplication leaves the first plus
    /// four times the second in the high byte.
    #[inline(always)]
    fn fours<S: Simd>(low: S::u8s, high: S::u8s) -> S::i16s {
        let (low, high) =
            (ops::weigh_pairs::<S>(low.bitcast(), 16), ops::weigh_pairs::<S>(high.bitcast(), 16));
        (ops::narrow_blocks::<S, _>(low, high).bitcast::<S::i16s>() * (1 << 8 | 4)) >> 8
    }
    ops::narrow_blocks::<S, _>(fours::<S>(first, second), fours::<S>(third, fourth))
}
