//! The buffers through which the vector stage of a move hands balls to the scalar stage.

use bytemuck::Zeroable;

use crate::vector::ops::MAX_WORDS;

/// How many balls pass from the vector stage to the scalar one at a time. Enough that the scalar
/// stage doesn't wait for the stores, and few enough to stay in the first-level cache.
pub const CHUNK: usize = 128;
/// The same for a sparse move, which passes on nothing but a cell for each ball.
pub const LONG_CHUNK: usize = 4 * CHUNK;

/// How far the scalar loops are unrolled. With one ball per iteration, loop overhead limits their speed.
pub const UNROLL: usize = 8;

/// What passes between the vector and the scalar stages of a move.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Chunk {
    /// Where each ball lands; for piles, a row for each of the four. A long chunk takes the rows as one.
    pub cells: [[u32; CHUNK]; 4],
    /// Its tally; for piles, that of the first of the four.
    pub tallies: [u64; CHUNK],
    /// The balls that landed on another.
    pub latecomers: [u32; LONG_CHUNK + MAX_WORDS],
}

impl Default for Box<Chunk> {
    fn default() -> Self {
        bytemuck::zeroed_box()
    }
}
