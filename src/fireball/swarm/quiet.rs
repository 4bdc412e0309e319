//! Moves for when collisions are rare, which spend next to nothing on a ball that meets no other.
//!
//! Each ball stamps its cell with the number of the move. A ball that finds that stamp there already makes
//! its place a *suspect*, and only then is the list searched for the balls in that place. The search
//! settles the matter, so a false alarm only costs time. That is why old stamps are never cleared, and why
//! several cells may share a stamp.

use fearless_simd::prelude::*;

use super::chunk::UNROLL;
use super::state::Swarm;
use crate::fireball::Pile;
use crate::vector::ops::{align, load};

/// A few balls use only this many stamps for each pair of them. That keeps the stamps in the cache,
/// whatever the size of the grid, and false alarms to about one move in twenty.
const STAMPS_PER_PAIR: usize = 16;
const FEWEST_STAMPS: usize = 4_096;
/// With more suspects than this, the tickets of a sparse move are faster than a search for each.
const MOST_SUSPECTS: usize = 32;

/// The number of the last move in which a ball landed in each cell, or in one that shares its stamp.
#[derive(Default)]
pub struct Stamps {
    cells: Vec<u16>,
    now: u16,
}

impl Stamps {
    /// Makes room for the stamps that so many balls need, and gives the mask that takes a cell to its stamp.
    #[inline(never)]
    fn prepare(&mut self, cells: usize, balls: usize) -> usize {
        let wanted = balls.saturating_mul(balls * STAMPS_PER_PAIR / 2).max(FEWEST_STAMPS);
        let stamps = wanted.min(cells).next_power_of_two();
        if self.cells.len() < stamps {
            self.cells = vec![0; stamps];
        }
        stamps - 1
    }
}

impl Swarm {
    /// Plays up to `most` moves, and stops after one with a suspect. Says how many moves it played, and
    /// how many balls landed on another in the last.
    #[inline(always)]
    pub fn quiet_moves<S: Simd>(&mut self, simd: S, most: u32) -> (u32, usize) {
        self.prepare_flight(simd);
        let (geometry, count) = (self.geometry, self.balls.len);
        let end = count.next_multiple_of(S::u32s::LEN);
        let (places, velocities) = (&mut self.balls.view().place[..end], &align(&mut self.velocities)[..end]);
        let mask = self.stamps.prepare(geometry.cell_count(), count);
        // With exactly this length, the compiler sees that a masked cell needs no bounds check. It misses that
        // if `prepare` is inlined.
        let (stamps, cells) = (&mut self.stamps.cells[..=mask], &mut align(&mut self.landings)[..end]);
        let (mut played, mut suspects, mut alarms, mut now) = (0, [0; MOST_SUSPECTS], 0, self.stamps.now);
        while played < most && alarms == 0 {
            (played, now) = (played + 1, now.wrapping_add(1));
            geometry.fly_on(simd, places, velocities, cells);
            let mut stamp = |ball: usize, cell: u32| {
                let stamp = &mut stamps[cell as usize & mask];
                if *stamp == now {
                    std::hint::cold_path();
                    (suspects[alarms % MOST_SUSPECTS], alarms) = (places[ball], alarms + 1);
                }
                *stamp = now;
            };
            let (whole, rest) = cells[..count].as_chunks::<UNROLL>();
            for (first, cells) in (0..).step_by(UNROLL).zip(whole) {
                (first..).zip(cells).for_each(|(ball, &cell)| stamp(ball, cell));
            }
            (count - rest.len()..).zip(rest).for_each(|(ball, &cell)| stamp(ball, cell));
        }
        self.stamps.now = now;
        match suspects.get(..alarms) {
            Some(suspects) => (played, self.merge_at(simd, suspects)),
            None => {
                // The last move is taken back, and left for a sparse one.
                geometry.fly_back(simd, places, velocities);
                (played - 1, alarms)
            }
        }
    }

    /// Merges the balls in each of these places, and says how many had landed on another.
    #[inline(always)]
    fn merge_at<S: Simd>(&mut self, simd: S, places: &[u32]) -> usize {
        let (mut len, mut balls, mut meetings) = (self.balls.len, self.balls.view(), 0);
        let velocities = align(&mut self.velocities);
        for (_, &place) in
            places.iter().enumerate().filter(|&(index, place)| !places[..index].contains(place))
        {
            // The last ball fills each gap. The search runs backwards, so that ball has been seen already.
            let (mut pile, mut at) = (Pile::default(), len.next_multiple_of(S::u32s::LEN));
            while let Some((start, mut hits)) = last_vector_with(simd, &balls.place[..at], place) {
                at = start;
                while let Some(lane) = hits.checked_ilog2() {
                    let ball = at + lane as usize;
                    if ball < len {
                        pile.add(balls.get(ball));
                        len -= 1;
                        balls.copy(len, ball);
                        velocities[ball] = velocities[len];
                    }
                    hits ^= 1 << lane;
                }
            }
            meetings += usize::from(pile.count()) - 1;
            pile.release(&mut self.newborn);
        }
        (self.balls.len, self.known_velocities) = (len, len);
        self.balls.extend(&self.newborn);
        self.newborn.clear();
        meetings
    }
}

/// Where the last vector that holds `place` starts, and a bit for each lane that holds it.
#[inline(always)]
fn last_vector_with<S: Simd>(simd: S, places: &[u32], place: u32) -> Option<(usize, u64)> {
    // Most of the list is passed over, which takes fewer branches four vectors at a time.
    let mut end = places.len();
    for block in places.rchunks_exact(4 * S::u32s::LEN) {
        let mut hits = S::mask32s::splat(simd, false);
        for at in (0..block.len()).step_by(S::u32s::LEN) {
            hits |= load::<S, S::u32s>(simd, block, at).simd_eq(place);
        }
        if hits.any_true() {
            break;
        }
        end -= block.len();
    }
    for (index, vector) in places[..end].chunks_exact(S::u32s::LEN).enumerate().rev() {
        let hits = S::u32s::from_slice(simd, vector).simd_eq(place).to_bitmask();
        if hits != 0 {
            return Some((index * S::u32s::LEN, hits));
        }
    }
    None
}
