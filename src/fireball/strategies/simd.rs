//! Moves and merges balls a vector at a time, finding collisions in whichever of three ways suits the move.
//!
//! A ball is stored as its cell and a *tally*: its mass, speed, count and parity of direction, packed
//! into fields of 64 bits. One addition then sums all the fields, the technique known as SWAR (SIMD
//! within a register). The kernels are in `swarm/`.
//!
//! ```text
//!            many collisions:  add each tally into a grid, then scan every cell    \
//! fly  ->    few collisions:   mark each cell, and add up only the balls that met   ->  split
//!            hardly any:       stamp each cell, and search if one is stamped twice /
//! ```
//!
//! The second way rewrites the list only from the first ball that collided. New balls go to the end, so
//! balls that never collide gather at the front, and cost only their flight and their mark.
//!
//! As in `periodic`, the run stops after N moves without a collision. It also stops when one ball is left.

use std::cell::RefCell;

use crate::fireball::swarm::Swarm;
use crate::fireball::{Balls, Field, Fireball, Torus};
use crate::problem::{Count, Idea, Step, Strategy};
use crate::vector::vectorised;

/// Scanning the grid is the faster way once there is more than one collision per this many cells.
const CELLS_PER_MEETING: usize = 6;
/// Searching is the faster way up to one collision per this many balls.
const BALLS_PER_SEARCH: usize = 128;
const MOST_SEARCHES: usize = 16;

thread_local! {
    /// The buffers are reused from case to case, so that a few balls on a large grid don't allocate the
    /// grid each time.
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
                scan. While they are few, each ball only marks its cell, and just those that met are added up. \
                While there are hardly any, a move is little more than a store and a comparison for each ball.",
            choose_when: "Speed matters more than brevity.",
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
        SWARM.with_borrow_mut(|swarm| vectorised!(simd => play(simd, swarm, field)))
    }
}

#[inline(always)]
fn play<S: fearless_simd::Simd>(simd: S, swarm: &mut Swarm, field: &Field) -> Balls {
    let torus = Torus::of(field);
    swarm.fill(field);
    let (mut moves_left, mut quiet_moves) = (field.moves(), 0);
    // The first move has no previous one to go by, so this estimates its collisions for balls placed at
    // random.
    let mut meetings = swarm.len() * swarm.len() / (3 * torus.cells());
    // Collisions come in bursts, so searching waits until they have been few for some moves. This is their
    // recent peak, which fades by an eighth a move, and faster over a run of quiet ones.
    let mut lately = 0;
    let side = u32::from(field.side());
    while moves_left > 0 && quiet_moves < side && swarm.len() > 1 {
        let mut played = 1;
        if meetings.max(lately) <= MOST_SEARCHES.min(swarm.len() / BALLS_PER_SEARCH) {
            (played, meetings) = swarm.quiet_moves(simd, moves_left.min(side - quiet_moves));
        } else if meetings * CELLS_PER_MEETING > torus.cells()
            && let Some(met) = swarm.dense_move(simd)
        {
            meetings = met;
        } else {
            meetings = swarm.sparse_move(simd);
        }
        quiet_moves = if meetings > 0 { 0 } else { quiet_moves + played };
        lately = meetings.max((7 * lately).unbounded_shr(played + 2));
        moves_left -= played;
    }
    torus.coast(swarm.balls(simd), moves_left)
}
