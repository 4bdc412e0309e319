//! Moves and merges balls a vector at a time, finding collisions in whichever of three ways suits the move.
//!
//! A ball is stored as its cell and its *tally*, as in `tallies`. The kernels are in `swarm/`.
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
            explanation: "While collisions are many, this is tallies. While they are few, each ball only marks its \
                cell, as in stamps, and just those that met are added up. While there are hardly any, a move is little \
                more than a store and a comparison for each ball.",
            choose_when: "Speed matters more than brevity.",
            step: Some(Step {
                from: "tallies",
                change: "Scan the grid only while collisions are many",
                saves: Some((
                    Count::Instructions,
                    "on the other moves, empty cells and lone balls are passed over",
                )),
            }),
            vector: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        solve_by(Ways::Best, field)
    }
}

/// Which ways of finding collisions a run may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ways {
    /// The first, unless more balls meet than a tally can count.
    GridOnly,
    Best,
}

pub(super) fn solve_by(ways: Ways, field: &Field) -> Balls {
    if field.balls().len() < 2 {
        return Torus::of(field).coast(field.balls().to_vec(), field.moves());
    }
    SWARM.with_borrow_mut(|swarm| vectorised!(simd => play(simd, ways, swarm, field)))
}

#[inline(always)]
fn play<S: fearless_simd::Simd>(simd: S, ways: Ways, swarm: &mut Swarm, field: &Field) -> Balls {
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
        if ways == Ways::Best && meetings.max(lately) <= MOST_SEARCHES.min(swarm.len() / BALLS_PER_SEARCH) {
            (played, meetings) = swarm.quiet_moves(simd, moves_left.min(side - quiet_moves));
        } else if (ways == Ways::GridOnly || meetings * CELLS_PER_MEETING > torus.cells())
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
