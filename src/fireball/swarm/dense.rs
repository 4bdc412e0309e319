//! A move for when collisions are many: add every tally into a grid, then scan the grid.

use fearless_simd::prelude::*;

use super::chunk::{CHUNK, Chunk, UNROLL};
use super::columns::{COUNT_MASK, Columns, Lanes, QUARTER_TURN};
use super::lane_rules::Geometry;
use super::sorter::Sorter;
use super::state::Swarm;
use crate::vector::ops::{self, MAX_WORDS, load, store};

impl Swarm {
    /// Plays a move, and says how many balls landed on another. If more meet in one cell than a tally can
    /// count, it changes nothing and gives `None`.
    #[inline(always)]
    pub fn dense_move<S: Simd>(&mut self, simd: S) -> Option<usize> {
        let (geometry, landed, width) = (self.geometry, self.len(), S::u32s::LEN);
        let cell_count = geometry.cell_count();
        if self.grid.len() < cell_count + 2 * MAX_WORDS {
            self.grid = vec![0; cell_count + 2 * MAX_WORDS];
        }
        let grid = &mut ops::align(&mut self.grid)[..cell_count.next_multiple_of(width)];
        land::<S, 1>(simd, geometry, &mut self.balls, &mut self.chunk, grid);
        land::<S, 4>(simd, geometry, &mut self.piles, &mut self.chunk, grid);
        if count_balls(simd, grid) != landed {
            grid.fill(0);
            return None;
        }

        (self.balls.len, self.piles.len, self.known_velocities) = (0, 0, 0);
        self.balls.make_room(landed.min(cell_count));
        self.piles.make_room(landed.min(cell_count));
        let (mut sorter, mut occupied) = (Sorter::new(&mut self.balls, &mut self.piles, 0), 0);
        let mut place = S::u32s::from_fn(simd, |cell| {
            (cell as u32 / geometry.side) << 16 | (cell as u32 % geometry.side)
        });
        let advance = (width as u32 / geometry.side) << 16 | (width as u32 % geometry.side);
        for tallies in grid.chunks_exact_mut(width) {
            let (low, high): (S::u64s, S::u64s) = (load(simd, tallies, 0), load(simd, tallies, width / 2));
            tallies.fill(0);
            let (counts, weight) = low.bitcast::<S::u32s>().deinterleave(high.bitcast::<S::u32s>());
            sorter.sort(Lanes::<S> { place, counts, weight });
            occupied += ops::count(counts.simd_ne(0));
            place += advance;
            place = (place & 0xffff)
                .cast_signed()
                .simd_lt(geometry.side as i32)
                .select(place, place + ((1 << 16) - geometry.side));
        }
        (self.balls.len, self.piles.len) = sorter.finish();
        Some(landed - occupied)
    }
}

/// The sum of the tallies' counts. It falls short of the balls that landed if one has wrapped round.
#[inline(always)]
fn count_balls<S: Simd>(simd: S, grid: &[u64]) -> usize {
    let mut counts = S::u64s::splat(simd, 0);
    for tallies in grid.chunks_exact(S::u64s::LEN) {
        counts += load::<S, S::u64s>(simd, tallies, 0) & u64::from(COUNT_MASK);
    }
    counts.reduce_sum() as usize
}

/// Flies lone balls (`BALLS` is 1) or the four balls of each pile (`BALLS` is 4), and adds their tallies
/// to the grid. A pile's four balls differ only in direction, so they are made in registers and never
/// stored in the list.
#[inline(always)]
fn land<S: Simd, const BALLS: usize>(
    simd: S,
    geometry: Geometry,
    list: &mut Columns,
    chunk: &mut Chunk,
    grid: &mut [u64],
) {
    let (count, list, width) = (list.len, list.view(), S::u32s::LEN);
    for start in (0..count).step_by(CHUNK) {
        let (len, Chunk { cells, tallies, .. }) = (CHUNK.min(count - start), &mut *chunk);
        for at in (0..len).step_by(width) {
            let mut balls = list.load(simd, start + at);
            if BALLS == 1 {
                store(geometry.cells::<S>(geometry.fly(balls)), &mut cells[0], at);
            } else {
                balls = balls.first_child();
                for (places, cells) in geometry.scatter(balls).into_iter().zip(&mut *cells) {
                    store(geometry.cells::<S>(places), cells, at);
                }
            }
            let (low, high) = balls.counts.interleave(balls.weight);
            store(low.bitcast::<S::u64s>(), tallies, at);
            store(high.bitcast::<S::u64s>(), tallies, at + width / 2);
        }
        add_tallies::<BALLS>(chunk, len, grid);
    }
}

/// The scalar stage. In a function of its own, it has enough registers.
#[inline(never)]
fn add_tallies<const BALLS: usize>(chunk: &Chunk, len: usize, grid: &mut [u64]) {
    let mut add = |entry: usize| {
        let mut tally = chunk.tallies[entry];
        for cells in &chunk.cells[..BALLS] {
            let sum = &mut grid[cells[entry] as usize];
            (*sum, tally) = (sum.wrapping_add(tally), tally.wrapping_add(u64::from(QUARTER_TURN) << 32));
        }
    };
    let (len, step) = (len.min(CHUNK), UNROLL / BALLS);
    (0..len / step).for_each(|group| (0..step).for_each(|entry| add(group * step + entry)));
    (len / step * step..len).for_each(add);
}
