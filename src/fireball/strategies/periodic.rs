//! `touched`, stopping once no collision can happen again.
//!
//! In N moves a ball travels a whole number of laps, so without collisions the positions repeat
//! every N moves. After N quiet moves in a row, every arrangement still to come has been seen and
//! had no collision. N - 1 are not enough: the four balls of a split share a cell again after N.

use super::touched::TouchedGrid;
use crate::fireball::{Balls, Field, Fireball, Torus};
use crate::problem::{Count, Idea, Step, Strategy};

/// [`Touched`](super::Touched), with a jump to the end after N quiet moves.
#[derive(Clone, Copy, Debug)]
pub struct Periodic;

impl Strategy<Fireball> for Periodic {
    fn idea(&self) -> Idea {
        Idea {
            name: "periodic",
            summary: "touched, stopping once no collision can happen again",
            explanation: "On a grid of side N, positions repeat every N moves. So after N moves in a row without \
                a collision there will never be another, and each ball jumps straight to its final cell.",
            choose_when: "There are many more moves than the grid has rows. It adds one counter to touched.",
            step: Some(Step {
                from: "touched",
                change: "Stop after N moves without a collision",
                saves: Some((Count::Instructions, "the remaining moves are never played")),
            }),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let torus = Torus::of(field);
        let (mut grid, mut balls) = (TouchedGrid::new(torus), field.balls().to_vec());
        let moves_left = play_until_quiet(field, || grid.play_move(&mut balls));
        torus.coast(balls, moves_left)
    }
}

/// Calls `play_move`, which says whether any balls met, until none ever can. Returns the moves that are left.
#[inline(always)]
pub(super) fn play_until_quiet(field: &Field, mut play_move: impl FnMut() -> bool) -> u32 {
    let (mut moves_left, mut quiet_moves) = (field.moves(), 0);
    while moves_left > 0 && quiet_moves < field.side() {
        quiet_moves = if play_move() { 0 } else { quiet_moves + 1 };
        moves_left -= 1;
    }
    moves_left
}
