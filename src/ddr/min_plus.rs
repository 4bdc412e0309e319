//! Joining stretches of a song that were run apart.
//!
//! A stretch is summed up by a 3 by 3 matrix: the least effort from each place of the free foot to each.
//! Matrices are combined in order by the min-plus product, a matrix product with `min` for the sum and `+`
//! for the product.
//!
//! ```text
//! efforts after[to] = min over from of (efforts before[from] + stretch[from][to])
//! ```

use fearless_simd::prelude::*;

use super::lanes::MAX_LANES;
use super::machine::{Efforts, LAG_BYTES, least};
use crate::vector::ops::{Aligned, load, repeat_block, store};

/// A matrix for each lane, indexed by `from`, `to` and then lane.
type Matrices = [[[u32; MAX_LANES]; 3]; 3];

/// The end state and the extra effort of each lane's stretch, from each of the three certain states.
pub(super) struct Ends {
    pub lanes: usize,
    pub stretch: usize,
    pub states: [[u8; MAX_LANES]; 3],
    pub extras: Aligned<[[u16; MAX_LANES]; 3]>,
}

impl Ends {
    /// The matrix of all the stretches together. The product is associative, so neighbours are multiplied in
    /// pairs, a vector of pairs at a time, until one matrix is left.
    #[inline(always)]
    pub fn product<S: Simd>(&self, simd: S) -> [Efforts; 3] {
        let mut matrices = Aligned([[[0; MAX_LANES]; 3]; 3]);
        self.write_matrices(simd, &mut matrices);
        for level in 1..=self.lanes.ilog2() {
            for first_pair in (0..self.lanes >> level).step_by(S::u32s::LEN) {
                multiply_pairs(simd, &mut matrices, first_pair);
            }
        }
        [0, 1, 2].map(|from| [0, 1, 2].map(|to| matrices[from][to][0]))
    }

    #[inline(always)]
    fn write_matrices<S: Simd>(&self, simd: S, matrices: &mut Matrices) {
        for (from, row) in matrices.iter_mut().enumerate() {
            for (entries, lags) in row.iter_mut().zip(&LAG_BYTES) {
                for at in (0..self.lanes).step_by(S::u8s::LEN) {
                    let states: S::u8s = load(simd, &self.states[from], at);
                    let lags = repeat_block(simd, lags).swizzle_dyn_within_blocks(states);
                    for (lane, &lag) in (at..).zip(lags.as_slice()) {
                        entries[lane] = u32::from(lag) + u32::from(self.extras[from][lane]);
                    }
                }
            }
        }
    }
}

/// Puts the product of matrices `2 * pair` and `2 * pair + 1` in lane `pair`, for a vector of pairs.
#[inline(always)]
fn multiply_pairs<S: Simd>(simd: S, matrices: &mut Matrices, first_pair: usize) {
    let [mut earlier, mut later] = [[[S::u32s::splat(simd, 0); 3]; 3]; 2];
    for from in 0..3 {
        for to in 0..3 {
            let entries = &matrices[from][to][2 * first_pair..];
            let (low, high): (S::u32s, S::u32s) = (load(simd, entries, 0), load(simd, entries, S::u32s::LEN));
            (earlier[from][to], later[from][to]) = low.deinterleave(high);
        }
    }
    for (row, [first, second, third]) in matrices.iter_mut().zip(earlier) {
        for (to, entries) in row.iter_mut().enumerate() {
            let least = (first + later[0][to]).min(second + later[1][to]).min(third + later[2][to]);
            store(least, entries, first_pair);
        }
    }
}

/// The min-plus product of the efforts and a stretch's matrix, `stretch[from][to]`.
///
/// It can't overflow: some place is always reachable, so each result is at most a real effort plus one
/// "never" lag.
#[inline(always)]
pub(super) fn carry(efforts: Efforts, stretch: &[Efforts; 3]) -> Efforts {
    [0, 1, 2].map(|to| least([0, 1, 2].map(|from| efforts[from] + stretch[from][to])))
}
