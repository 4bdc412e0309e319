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
use crate::vector::ops::{self, load, store};

impl Swarm {
    /// Plays a move, and says how many balls landed on another.
    #[inline(always)]
    pub fn sparse_move<S: Simd>(&mut self, simd: S) -> usize {
        self.split_piles(simd);
        let (geometry, landed, width) = (self.geometry, self.balls.len, S::u32s::LEN);
        let first_ticket = self.marks.issue(geometry.cell_count(), (landed + width) as u32);
        let (marks, mut balls) = (&mut self.marks.cells[..], self.balls.view());
        let (cells, latecomers) = (self.chunk.cells.as_flattened_mut(), &mut self.chunk.latecomers);
        let (velocities, mut meetings, mut first_met) = (ops::align(&mut self.velocities), 0, landed);
        for start in (0..landed).step_by(LONG_CHUNK) {
            let len = LONG_CHUNK.min(landed - start);
            let cells = &mut cells[..len.next_multiple_of(width)];
            if start + len <= self.known_velocities {
                geometry.fly_on(simd, &mut balls.place[start..], &velocities[start..], cells);
            } else {
                for at in (0..len).step_by(width) {
                    let place = geometry.fly(balls.load(simd, start + at));
                    store(place, balls.place, start + at);
                    store(geometry.cells::<S>(place), cells, at);
                }
            }
            fill_last_vector(simd, cells, len, geometry.cell_count() as u32);
            let found = leave_tickets::<S>(marks, cells, first_ticket + start as u32);
            let late = find_latecomers(simd, found, first_ticket, latecomers);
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

/// Gives each lane after the first `len` a cell of its own outside the grid, where it meets nothing. Only
/// whole vectors then need marking.
#[inline(always)]
fn fill_last_vector<S: Simd>(simd: S, cells: &mut [u32], len: usize, outside: u32) {
    let (at, lanes) = (cells.len() - S::u32s::LEN, ops::lane_numbers(simd));
    let is_ball = lanes.cast_signed().simd_lt((len - at) as i32);
    store(is_ball.select(load::<S, S::u32s>(simd, cells, at), lanes + outside), cells, at);
}

/// Leaves a ticket in each cell, counting from `ticket`, and replaces each cell with the ticket that it held.
#[inline(always)]
fn leave_tickets<'a, S: Simd>(marks: &mut [u32], cells: &'a mut [u32], mut ticket: u32) -> &'a [u32] {
    for cells in cells.chunks_exact_mut(S::u32s::LEN) {
        for (lane, cell) in cells.iter_mut().enumerate() {
            *cell = std::mem::replace(&mut marks[*cell as usize], ticket + lane as u32);
        }
        ticket += S::u32s::LEN as u32;
    }
    cells
}

/// Lists the balls that found a ticket from this move, and says how many they are.
#[inline(always)]
fn find_latecomers<S: Simd>(simd: S, found: &[u32], first_ticket: u32, latecomers: &mut [u32]) -> usize {
    let (mut count, mut balls) = (0, ops::lane_numbers(simd));
    for tickets in found.chunks_exact(S::u32s::LEN) {
        let met = S::u32s::from_slice(simd, tickets).simd_ge(first_ticket);
        store(balls.compress(met), latecomers, count);
        (count, balls) = (count + ops::count(met), balls + S::u32s::LEN as u32);
    }
    count
}
