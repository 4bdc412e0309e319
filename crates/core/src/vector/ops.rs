//! Operations that fearless_simd lacks, or that are best done differently on each level.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;

/// The most bytes in a vector of any level.
pub const MAX_BYTES: usize = 64;
/// The most 32-bit lanes in a vector of any level.
pub const MAX_WORDS: usize = MAX_BYTES / 4;

/// A value that starts a cache line, so that no vector in it straddles two.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

impl<T> Deref for Aligned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// The part of a buffer that starts at its first cache line boundary. Fewer than 64 bytes are skipped.
#[inline(always)]
pub fn align<T>(buffer: &mut [T]) -> &mut [T] {
    let skipped = (buffer.as_ptr().addr().wrapping_neg() % MAX_BYTES) / size_of::<T>();
    buffer.get_mut(skipped..).unwrap_or_default()
}

/// The vector that starts at `items[at]`.
#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, items: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &items[at..at + V::LEN])
}

/// Writes a vector from `items[at]` on.
#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(vector: V, items: &mut [V::Element], at: usize) {
    vector.store_slice(&mut items[at..at + V::LEN]);
}

/// Asks for the cache lines of some bytes that will soon be read. The address need not be valid.
#[inline(always)]
pub fn prefetch(start: *const u8, bytes: usize) {
    for line in (0..bytes).step_by(64).map(|offset| start.wrapping_add(offset)) {
        cfg_select! {
            // SAFETY: a prefetch reads nothing and never faults, and every x86-64 has SSE.
            target_arch = "x86_64" => unsafe { std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line.cast()) },
            _ => _ = line,
        }
    }
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::u32s {
    S::u32s::from_fn(simd, |lane| lane as u32)
}

/// How many lanes are set.
#[inline(always)]
pub fn count<S: Simd>(mask: impl SimdMask<S>) -> usize {
    mask.to_bitmask().count_ones() as usize
}

/// The 16 bytes in every 128-bit block, for look-ups by `swizzle_dyn_within_blocks`.
#[inline(always)]
pub fn repeat_block<S: Simd>(simd: S, block: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(fearless_simd::u8x16::load_array_ref(simd, block))
}

/// A look-up table of four rows of sixteen bytes, held in registers and read by byte shuffles.
#[derive(Clone, Copy)]
pub struct ByteTable<S: Simd>([S::u8s; 4]);

impl<S: Simd> ByteTable<S> {
    /// Whether one vector holds the whole table. Narrower vectors hold one row each.
    const WHOLE: bool = S::u8s::LEN == 64;

    #[inline(always)]
    pub fn new(simd: S, rows: &[[u8; 16]; 4]) -> Self {
        let [first, second, third, fourth] = rows;
        Self(match Self::WHOLE {
            true => [load(simd, rows.as_flattened(), 0); 4],
            false => [
                repeat_block(simd, first),
                repeat_block(simd, second),
                repeat_block(simd, third),
                repeat_block(simd, fourth),
            ],
        })
    }

    /// For each lane, the entry in the row that bits 4 and 5 of `row` give, and in a column below 16.
    #[inline(always)]
    pub fn look_up(&self, row: S::u8s, column: S::u8s) -> S::u8s {
        let [first, second, third, fourth] = self.0;
        if Self::WHOLE {
            return first.swizzle_dyn(row & 0x30 | column);
        }
        let (odd, high) = ((row & 0x10).simd_eq(0x10), (row & 0x20).simd_eq(0x20));
        high.select(
            odd.select(fourth.swizzle_dyn_within_blocks(column), third.swizzle_dyn_within_blocks(column)),
            odd.select(second.swizzle_dyn_within_blocks(column), first.swizzle_dyn_within_blocks(column)),
        )
    }
}

/// Turns one row of 16 bytes per lane into 16 vectors, each holding a column.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, rows: &[[u8; 16]]) -> [S::u8s; 16] {
    let mut vectors = [S::u8s::splat(simd, 0); 16];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = load(simd, rows.as_flattened(), index * S::u8s::LEN);
    }
    // A round of deinterleaving rotates the bits of each byte's index right by one. After four rounds,
    // the four bits that gave the column are on top, where they select the vector.
    for _ in 0..4 {
        let before = vectors;
        for pair in 0..8 {
            (vectors[pair], vectors[pair + 8]) = before[2 * pair].deinterleave(before[2 * pair + 1]);
        }
    }
    vectors
}

/// For each lane, its byte of `rows[index / unit]`, where `unit` is a power of two. It selects between
/// pairs of rows on each bit of the index in turn, which costs less than a scalar look-up per lane.
#[inline(always)]
pub fn pick<S: Simd, const N: usize>(rows: &[S::u8s; N], index: S::u8s, unit: u8) -> S::u8s {
    let mut rows = *rows;
    for level in 0..N.next_power_of_two().ilog2() {
        let (odd, len) = ((index & unit << level).simd_eq(unit << level), N.div_ceil(1 << level));
        for pair in 0..len.div_ceil(2) {
            rows[pair] = odd.select(rows[(2 * pair + 1).min(len - 1)], rows[2 * pair]);
        }
    }
    rows[0]
}

/// For each lane, `table[lane * ROW + index]`.
#[inline(always)]
pub fn look_up_in_rows<S: Simd, const ROW: usize>(simd: S, table: &[u32], indices: &[u8]) -> S::u32s {
    let mut found = [0; MAX_WORDS];
    for lane in 0..S::u32s::LEN {
        found[lane] = table[lane * ROW + usize::from(indices[lane])];
    }
    load(simd, &found, 0)
}

/// Zero-extends the first bytes of a slice, one into each 32-bit lane.
#[inline(always)]
pub fn widen_bytes<S: Simd>(simd: S, bytes: &[u8]) -> S::u32s {
    S::u32s::from_fn(simd, |lane| bytes[lane].into())
}

/// For each set bit of `starts`, copies the eight bytes at that offset of `block` into the next slot.
///
/// It fills 24 or 32 slots, however many bits are set. Copying too many costs less than a loop whose
/// length the branch predictor can't foresee.
#[inline(always)]
pub fn copy_words<S: Simd>(simd: S, block: &[u8; 2 * MAX_BYTES], mut starts: u64, slots: &mut [u64; 32]) {
    let (always, seldom) = slots.as_chunks_mut::<8>().0.split_at_mut(3);
    let seldom = seldom.iter_mut().take(usize::from(starts.count_ones() > 24));
    if S::u8s::LEN == MAX_BYTES {
        let bytes = S::u8s::from_fn(simd, |byte| byte as u8);
        let places = bytes.compress(S::mask8s::from_bitmask(simd, starts));
        let (low, high): (S::u8s, S::u8s) = (load(simd, block, 0), load(simd, block, MAX_BYTES));
        let mut word = bytes >> 3;
        for eight in always.iter_mut().chain(seldom) {
            store(
                low.concat_swizzle_dyn(high, places.swizzle_dyn(word) + (bytes & 7)).bitcast::<S::u64s>(),
                eight,
                0,
            );
            word += 8;
        }
        return;
    }
    for eight in always.iter_mut().chain(seldom) {
        for slot in eight {
            *slot = u64::from_ne_bytes(
                *block[starts.trailing_zeros() as usize..].first_chunk().expect("a word is within the block"),
            );
            starts &= starts.wrapping_sub(1);
        }
    }
}
