//! A move for when collisions are few, which never scans the grid.
//!
//! Each ball writes its ticket into its cell. If the cell already holds a ticket from this move, the two
//! balls have collided, and the later one adds the earlier one's tally to its own. So the last ball to
//! land in a cell ends up holding the whole pile.

use fearless_simd::prelude::*;

use super::chunk::LONG_CHUNK;
use super::columns::COUNT_MASK;
use super::crowds::{self, Part};
use super::sorter::Sorter;
use super::state::Swarm;
use crate::fireball::marks::Marks;
use crate::vector::ops::{self, load, store};

impl Swarm {
    /// Plays a move, and says how many balls landed on another.
    #[inline(always)]
    pub fn sparse_move<S: Simd>(&mut self, simd: S, marks: &mut Marks) -> usize {
        self.split_piles(simd);
        let (geometry, landed, width) = (self.geometry, self.balls.len, S::u32s::LEN);
        let first_ticket = marks.issue(geometry.cell_count() + width, (landed + width) as u32);
        let (marks, mut balls) = (&mut marks.cells[..], self.balls.view());
        let (cells, latecomers) = (self.chunk.cells.as_flattened_mut(), &mut self.chunk.latecomers);
        let (mut meetings, mut first_met) = (0, landed);
        for start in (0..landed).step_by(LONG_CHUNK) {
            let len = LONG_CHUNK.min(landed - start);
            if start + len <= self.known_velocities {
                geometry.fly_chunk(simd, &mut balls.place[start..], &self.velocities[start..], len, cells);
            } else {
                for at in (0..len).step_by(width) {
                    let place = geometry.fly(balls.load(simd, start + at));
                    store(place, balls.place, start + at);
                    store(geometry.cells::<S>(place), cells, at);
                }
            }
            // Lanes past the last ball get cells of their own outside the grid, so only whole vectors are marked.
            let end = len.next_multiple_of(width);
            if len < end {
                let is_ball = ops::lane_numbers(simd).cast_signed().simd_lt((len % width) as i32);
                let last = is_ball.select(
                    load::<S, S::u32s>(simd, cells, end - width),
                    ops::lane_numbers(simd) + geometry.cell_count() as u32,
                );
                store(last, cells, end - width);
            }
            // Each ball leaves its ticket in its cell, and its entry in `cells` becomes the ticket that
            // was there.
            let mut ticket = first_ticket + start as u32;
            for cells in cells[..end].chunks_exact_mut(width) {
                for (lane, cell) in cells.iter_mut().enumerate() {
                    *cell = std::mem::replace(&mut marks[*cell as usize], ticket + lane as u32);
                }
                ticket += width as u32;
            }
            let (found, mut late, mut index) = (&cells[..end], 0, ops::lane_numbers(simd));
            for tickets in found.chunks_exact(width) {
                let met = S::u32s::from_slice(simd, tickets).simd_ge(first_ticket);
                store(index.compress(met), latecomers, late);
                (late, index) = (late + ops::count(met), index + width as u32);
            }
            for &index in &latecomers[..late] {
                let (ball, earlier) =
                    (start + index as usize, (found[index as usize] - first_ticket) as usize);
                let (counts, weight) = (std::mem::take(&mut balls.counts[earlier]), balls.weight[earlier]);
                if counts & COUNT_MASK == COUNT_MASK {
                    std::hint::cold_path();
                    self.crowds.push(Part { place: balls.place[ball], counts, weight });
                } else {
                    balls.counts[ball] += counts;
                    balls.weight[ball] = balls.weight[ball].wrapping_add(weight);
                }
                first_met = first_met.min(earlier);
            }
            meetings += late;
        }
        if meetings == 0 {
            return 0;
        }
        if !self.crowds.is_empty() {
            let cell = |place: u32| ((place >> 16) * geometry.side + (place & 0xffff)) as usize;
            crowds::rejoin(&mut self.crowds, &mut balls, |place| {
                (marks[cell(place)] - first_ticket) as usize
            });
        }

        store(S::u32s::splat(simd, 0), balls.counts, landed);
        self.piles.make_room(meetings);
        let mut sorter = Sorter::new(&mut self.balls, &mut self.piles, first_met);
        for at in (first_met..landed).step_by(width) {
            sorter.sort(sorter.balls.load(simd, at));
        }
        (self.balls.len, self.piles.len) = sorter.finish();
        self.known_velocities = self.known_velocities.min(first_met);
        meetings
    }
}
