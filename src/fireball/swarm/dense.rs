//! A move for when collisions are many: add every tally into a grid, then scan the grid.

use fearless_simd::prelude::*;

use super::columns::Lanes;
use super::{CHUNK, Overflow, Sorter, Swarm};
use crate::vector::ops::{self, MAX_WORDS, load, store};

/// A tally for each cell, all zero between moves.
#[derive(Default)]
pub struct Grid(Vec<u64>);

impl Swarm {
    /// Plays a move, and says how many balls landed on another.
    #[inline(always)]
    pub fn dense_move<S: Simd>(&mut self, simd: S) -> Result<usize, Overflow> {
        let (geometry, landed, width) = (self.geometry, self.balls.len, S::u32s::LEN);
        let cell_count = (geometry.side * geometry.side) as usize;
        if self.grid.0.len() < cell_count + MAX_WORDS {
            self.grid.0 = vec![0; cell_count + MAX_WORDS];
        }
        let (grid, balls) = (&mut self.grid.0[..], self.balls.view());
        let (mut cells, mut tallies) = ([0; CHUNK], [0u64; CHUNK]);
        for start in (0..landed).step_by(CHUNK) {
            let len = CHUNK.min(landed - start);
            for at in (0..len).step_by(width) {
                let lanes = balls.load(simd, start + at);
                store(
                    geometry.cells::<S>(geometry.fly(lanes, geometry.strides::<S>(lanes.counts))),
                    &mut cells,
                    at,
                );
                let (low, high) = lanes.counts.interleave(lanes.weight);
                store(low.bitcast::<S::u64s>(), &mut tallies, at);
                store(high.bitcast::<S::u64s>(), &mut tallies, at + width / 2);
            }
            for (&cell, &tally) in cells[..len].iter().zip(&tallies) {
                grid[cell as usize] = grid[cell as usize].wrapping_add(tally);
            }
        }

        self.piles.make_room(landed / 2);
        let (mut sorter, mut occupied) = (Sorter::new(simd, &mut self.balls, &mut self.piles, 0), 0);
        let mut place = S::u32s::from_fn(simd, |cell| {
            (cell as u32 / geometry.side) << 16 | (cell as u32 % geometry.side)
        });
        let advance = (width as u32 / geometry.side) << 16 | (width as u32 % geometry.side);
        for tallies in grid[..cell_count.next_multiple_of(width)].chunks_exact_mut(width) {
            let (low, high): (S::u64s, S::u64s) = (load(simd, tallies, 0), load(simd, tallies, width / 2));
            tallies.fill(0);
            let (counts, weight) = low.bitcast::<S::u32s>().deinterleave(high.bitcast::<S::u32s>());
            sorter.sort(Lanes { place, counts, weight });
            occupied += ops::count(counts.simd_ne(0));
            place += advance;
            place = (place & 0xffff)
                .cast_signed()
                .simd_lt(geometry.side as i32)
                .select(place, place + ((1 << 16) - geometry.side));
        }
        (self.balls.len, self.piles.len) = sorter.finish(landed)?;
        self.split_piles(simd);
        Ok(landed - occupied)
    }
}
