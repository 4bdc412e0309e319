//! Moves and merges a vector at a time, finding collisions in whichever of two ways suits the move.
//!
//! A ball is its place and a tally, packed so that adding tallies sums mass, speed, count and odd
//! directions at once. The kernels are in `swarm/`.
//!
//! ```text
//!            many collisions:  add each tally into a grid, then scan every cell   \
//! fly  ->                                                                           ->  split
//!            few collisions:   mark each cell, and add up only the balls that met /
//! ```
//!
//! Marking also leaves alone all balls before the first that met another. New balls go to the end
//! of the list, so those that never collide soon cost no more than their mark. Like `periodic`,
//! and by its argument, the run stops after N quiet moves; or at once, if a ball is alone.

use std::cell::RefCell;

use super::Periodic;
use crate::fireball::swarm::{Overflow, Swarm};
use crate::fireball::{Balls, Field, Fireball, Torus};
use crate::problem::{Count, Idea, Step, Strategy};
use crate::vector::vectorised;

/// A scan pays once more than one ball in this many cells lands on another.
const CELLS_PER_MEETING: usize = 6;

thread_local! {
    /// Kept for its capacity, so that a few balls on a large grid don't pay for the grid each time.
    static SWARM: RefCell<Swarm> = RefCell::default();
}

/// Vector moves and merges, switching between dense and sparse.
#[derive(Clone, Copy, Debug)]
pub struct Simd;

impl Strategy<Fireball> for Simd {
    fn idea(&self) -> Idea {
        Idea {
            name: "simd",
            summary: "vector moves and merges, switching between dense and sparse as the population changes",
            explanation: "Balls are kept in columns and moved a vector at a time, with all that a merge needs packed \
                into one 64-bit tally. While collisions are many, tallies are added into a grid that vectors then \
                scan. While they are few, each ball only marks its cell, and just those that met are added up.",
            choose_when: "Speed matters more than brevity. It hands a pile of over 127 to periodic.",
            step: Some(Step {
                from: "periodic",
                change: "Move and merge a vector at a time",
                saves: Some((
                    Count::Instructions,
                    "only the write to a ball's cell is still done one ball at a time",
                )),
            }),
            vector: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        if field.balls().len() < 2 {
            return Torus::of(field).coast(field.balls().to_vec(), field.moves());
        }
        SWARM
            .with_borrow_mut(|swarm| vectorised!(simd => play(simd, swarm, field)))
            .unwrap_or_else(|Overflow| Periodic.solve(field))
    }
}

#[inline(always)]
fn play<S: fearless_simd::Simd>(simd: S, swarm: &mut Swarm, field: &Field) -> Result<Balls, Overflow> {
    let torus = Torus::of(field);
    swarm.fill(field);
    let (mut moves_left, mut quiet_moves) = (field.moves(), 0);
    // For the first move, about what chance would give.
    let mut meetings = swarm.len() * swarm.len() / (3 * torus.cells());
    while moves_left > 0 && quiet_moves < field.side() && swarm.len() > 1 {
        meetings = match meetings * CELLS_PER_MEETING > torus.cells() {
            true => swarm.dense_move(simd)?,
            false => swarm.sparse_move(simd)?,
        };
        quiet_moves = if meetings > 0 { 0 } else { quiet_moves + 1 };
        moves_left -= 1;
    }
    Ok(torus.coast(swarm.balls(simd), moves_left))
}
