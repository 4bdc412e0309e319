//! Operations that the portable layer lacks, or that are best done differently on each level.

use fearless_simd::prelude::*;

/// The most bytes in a vector of any level.
pub const MAX_BYTES: usize = 64;
/// The most 32-bit lanes in a vector of any level.
pub const MAX_WORDS: usize = MAX_BYTES / 4;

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

/// Four rows of sixteen bytes, held in registers.
#[derive(Clone, Copy)]
pub struct ByteTable<S: Simd>([S::u8s; 4]);

impl<S: Simd> ByteTable<S> {
    /// A vector of 64 bytes takes the whole table, and a narrower one a row.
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
pub fn transpose<S: Simd>(simd: S, rows: &[[u8; 16]; MAX_BYTES]) -> [S::u8s; 16] {
    let mut vectors = [S::u8s::splat(simd, 0); 16];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = load(simd, rows.as_flattened(), index * S::u8s::LEN);
    }
    // Each round moves the lowest bit of every byte's address to the top.
    for _ in 0..4 {
        let before = vectors;
        for pair in 0..8 {
            (vectors[pair], vectors[pair + 8]) = before[2 * pair].deinterleave(before[2 * pair + 1]);
        }
    }
    vectors
}

/// For each lane, `table[index % N]`.
#[inline(always)]
pub fn gather<S: Simd, const N: usize>(simd: S, table: &[u32; N], indices: S::u32s) -> S::u32s {
    let mut found = [0; MAX_WORDS];
    for (found, &index) in found.iter_mut().zip(indices.as_slice()) {
        *found = table[index as usize % N];
    }
    load(simd, &found, 0)
}
