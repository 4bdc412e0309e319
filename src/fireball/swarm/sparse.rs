//! A move for when collisions are few: each ball marks its cell, and takes over the tally of the
//! ball whose fresh mark it finds there.

use fearless_simd::prelude::*;

use super::{CHUNK, Overflow, Sorter, Swarm, UNROLL};
use crate::vector::ops::{self, load, store};

/// For each cell, the ticket of the last ball to land there. Tickets only grow, so marks from
/// earlier moves, and earlier cases, are known to be stale and need no clearing.
#[derive(Default)]
pub struct Marks {
    cells: Vec<u32>,
    issued: u32,
}

impl Marks {
    /// The first of `balls` new tickets, all above every mark.
    #[inline(always)]
    fn issue(&mut self, cells: usize, balls: u32) -> u32 {
        if self.cells.len() < cells || self.issued.checked_add(balls + 1).is_none() {
            *self = Self { cells: vec![0; cells], issued: 0 };
        }
        self.issued += balls;
        self.issued - balls + 1
    }
}

impl Swarm {
    /// Plays a move, and says how many balls landed on another.
    #[inline(always)]
    pub fn sparse_move<S: Simd>(&mut self, simd: S) -> Result<usize, Overflow> {
        self.split_piles(simd);
        let (geometry, landed, width) = (self.geometry, self.balls.len, S::u32s::LEN);
        let first_ticket = self.marks.issue((geometry.side * geometry.side) as usize, landed as u32);
        let (marks, balls) = (&mut self.marks.cells[..], self.balls.view());
        let (cells, latecomers) = (&mut self.chunk.cells[0], &mut self.chunk.latecomers);
        let (mut meetings, mut first_met) = (0, landed);
        for start in (0..landed).step_by(CHUNK) {
            let len = CHUNK.min(landed - start);
            for at in (0..len).step_by(width) {
                let lanes = balls.load(simd, start + at);
                let place = geometry.fly(lanes, geometry.strides::<S>(lanes.counts));
                store(place, balls.place, start + at);
                store(geometry.cells::<S>(place), cells, at);
            }
            // Each cell's number gives way to the mark found there.
            let mut ticket = first_ticket + start as u32;
            let mut mark = |cell: &mut u32| {
                *cell = std::mem::replace(&mut marks[*cell as usize], ticket);
                ticket += 1;
            };
            let (whole, rest) = cells[..len].as_chunks_mut::<UNROLL>();
            whole.iter_mut().for_each(|cells| cells.iter_mut().for_each(&mut mark));
            rest.iter_mut().for_each(mark);
            let (found, mut late) = (&*cells, 0);
            for at in (0..len).step_by(width) {
                let index = ops::lane_numbers(simd) + at as u32;
                let met = load::<S, S::u32s>(simd, found, at).simd_ge(first_ticket)
                    & index.cast_signed().simd_lt(len as i32);
                store(index.compress(met), latecomers, late);
                late += ops::count(met);
            }
            for &index in &latecomers[..late] {
                let (ball, earlier) =
                    (start + index as usize, (found[index as usize] - first_ticket) as usize);
                balls.counts[ball] =
                    balls.counts[ball].wrapping_add(std::mem::take(&mut balls.counts[earlier]));
                balls.weight[ball] = balls.weight[ball].wrapping_add(balls.weight[earlier]);
                first_met = first_met.min(earlier);
            }
            meetings += late;
        }
        if meetings == 0 {
            return Ok(0);
        }

        store(S::u32s::splat(simd, 0), balls.counts, landed);
        self.piles.make_room(meetings);
        let mut sorter = Sorter::new(simd, &mut self.balls, &mut self.piles, first_met);
        for at in (first_met..landed).step_by(width) {
            sorter.sort(sorter.balls.load(simd, at));
        }
        (self.balls.len, self.piles.len) = sorter.finish(landed - first_met)?;
        Ok(meetings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_cleared_when_tickets_run_out() {
        let mut marks = Marks { cells: vec![u32::MAX - 11; 16], issued: u32::MAX - 11 };
        assert_eq!(marks.issue(16, 10), u32::MAX - 10);
        assert_eq!(marks.issue(16, 1), 1);
        assert_eq!(marks.cells, [0; 16]);
    }
}
