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

/// A look-up table of four rows of sixteen bytes, held in registers and read by byte shuffles. The first
/// row must count from 0 to 15, so that it needs no shuffle.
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

    /// For each lane, the entry in the row that bits 4 and 5 of `row` give, and in the column that the low
    /// four bits of `column` give. Its top bit must be clear.
    #[inline(always)]
    pub fn look_up(&self, row: S::u8s, column: S::u8s) -> S::u8s {
        let [whole, second, third, fourth] = self.0;
        if Self::WHOLE {
            // The AVX-512 shuffle ignores bit 6, so one instruction makes its index.
            return whole.swizzle_dyn(row & 0x30 | column & !0x30);
        }
        // The other x86 shuffles ignore bits 4 to 6.
        let column = if cfg!(target_arch = "x86_64") { column } else { column & 0x0f };
        // A select goes by the top bit of each byte, so a shift is all that a mask takes.
        let row = row.bitcast::<S::u16s>();
        let (odd, high) =
            ((row << 3).bitcast::<S::i8s>().simd_lt(0), (row << 2).bitcast::<S::i8s>().simd_lt(0));
        high.select(
            odd.select(fourth.swizzle_dyn_within_blocks(column), third.swizzle_dyn_within_blocks(column)),
            odd.select(second.swizzle_dyn_within_blocks(column), column & 0x0f),
        )
    }
}

/// A row of 16 bytes for each byte lane, to be turned into 16 vectors that each hold a column.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub struct Tile([[u8; 16]; MAX_BYTES]);

impl Tile {
    pub const EMPTY: Self = Self([[0; 16]; MAX_BYTES]);

    /// A lane's row. Rows are stored so that each loads into the 128-bit block in which its lane is.
    #[inline(always)]
    pub fn row<S: Simd>(&mut self, lane: usize) -> &mut [u8; 16] {
        &mut self.0[lane % 16 * (S::u8s::LEN / 16) + lane / 16]
    }

    /// Transposes the tile.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S) -> [S::u8s; 16] {
        let mut vectors = [S::u8s::splat(simd, 0); 16];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = load(simd, self.0.as_flattened(), index * S::u8s::LEN);
        }
        // Four bits choose a byte's vector, and four its place in a block. A round of interleaving rotates
        // those eight bits left by one, so four rounds swap the two.
        interleave_halves::<S>(interleave_halves::<S>(interleave_halves::<S>(interleave_halves::<S>(
            vectors,
        ))))
    }
}

/// Interleaves each of the first eight vectors with its fellow in the last eight, block by block.
/// Shuffles that stay within 128-bit blocks are much the cheapest, and fearless_simd has no such zip.
#[inline(always)]
fn interleave_halves<S: Simd>(vectors: [S::u8s; 16]) -> [S::u8s; 16] {
    let mut zipped = vectors;
    for pair in 0..8 {
        let (first, second) = (vectors[pair], vectors[pair + 8]);
        (zipped[2 * pair], zipped[2 * pair + 1]) =
            (zip_blocks::<S, 0>(first, second), zip_blocks::<S, 8>(first, second));
    }
    zipped
}

/// Eight bytes of each block of two vectors, from `FROM` on, alternately. It compiles to one instruction.
#[inline(always)]
fn zip_blocks<S: Simd, const FROM: usize>(first: S::u8s, second: S::u8s) -> S::u8s {
    let simd = first.token();
    let sources = S::u8s::from_fn(simd, |lane| (FROM + lane % 16 / 2) as u8);
    let is_even = S::u8s::from_fn(simd, |lane| lane as u8 % 2).simd_eq(0);
    is_even.select(first.swizzle_dyn_within_blocks(sources), second.swizzle_dyn_within_blocks(sources))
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

/// The first of each pair of lanes, plus the second times `weight`.
#[inline(always)]
pub fn weigh_pairs<S: Simd>(pairs: S::i16s, weight: u32) -> S::i32s {
    pairs.pairwise_dot_product(S::u32s::splat(pairs.token(), weight << 16 | 1).bitcast::<S::i16s>())
}

/// Narrows two vectors with saturation, block by block: each 128-bit block of the result has that block of the
/// first and then of the second. It compiles to one instruction on x86, where keeping all lanes in order takes two.
/// After several rounds of this, one [`restore_order`] does for them all.
#[inline(always)]
pub fn narrow_blocks<S: Simd, V>(first: V, second: V) -> S::u8s
where
    V: SimdNarrow<S, Narrowed: Bytes<Bytes = S::u8s>>,
{
    let (halves, blocks) = (first.saturating_narrow(second).bitcast::<S::u64s>(), S::u8s::LEN / 16);
    S::u64s::from_fn(halves.token(), |half| halves[half % 2 * blocks + half / 2]).bitcast()
}

/// Orders a vector into which so many others have gone by [`narrow_blocks`].
#[inline(always)]
pub fn restore_order<S: Simd>(narrowed: S::u8s, vectors: usize) -> S::u8s {
    // Each block has a run of bytes from each vector.
    let (blocks, run) = (S::u8s::LEN / 16, 16 / vectors);
    let source = |byte: usize| byte / run % blocks * 16 + byte / run / blocks * run + byte % run;
    narrowed.swizzle_dyn(S::u8s::from_fn(narrowed.token(), |byte| source(byte) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vector::{self, vectorised};

    /// What a shuffle does with an index out of range is up to each level, so each is held to this.
    #[test]
    fn a_byte_table_takes_no_notice_of_other_bits() {
        let rows: [[u8; 16]; 4] =
            std::array::from_fn(|row| std::array::from_fn(|column| (16 * row + column) as u8));
        for level in vector::levels() {
            for (row, column) in (0..=u8::MAX).flat_map(|row| (0..0x80).map(move |column| (row, column))) {
                let found =
                    vector::with_level(level, || vectorised!(simd => look_up(simd, &rows, row, column)));
                assert_eq!(found, rows[usize::from(row >> 4 & 3)][usize::from(column & 15)], "{level}");
            }
        }
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, rows: &[[u8; 16]; 4], row: u8, column: u8) -> u8 {
        ByteTable::new(simd, rows).look_up(S::u8s::splat(simd, row), S::u8s::splat(simd, column))[0]
    }
}
