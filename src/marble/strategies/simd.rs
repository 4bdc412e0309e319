//! `branchless` with a game in each lane of a vector.
//!
//! One game is a chain of dependent steps, which vectors can't shorten; but the games of a batch
//! are independent. A lane whose game has ended stands still until the others have too. The
//! kernel is in `lanes.rs`.

use fearless_simd::prelude::*;

use super::Branchless;
use crate::marble::lanes::{self, Lanes};
use crate::marble::{Game, Marble, Outcome};
use crate::problem::{Count, Idea, Step, Strategy};
use crate::vector::vectorised;

/// A vector step costs about as much as this many scalar ones.
const SCALAR_STEPS: usize = 4;

/// Many games of a batch at once.
#[derive(Clone, Copy, Debug)]
pub struct Simd;

impl Strategy<Marble> for Simd {
    fn idea(&self) -> Idea {
        Idea {
            name: "simd",
            summary: "many games of a batch at once",
            explanation: "Each lane of a vector plays a game of its own, with masks in place of branches. Corners \
                and golden keys are found by comparisons and bit sets, so a roll needs only two look-ups: the next \
                card, and the price of the square.",
            choose_when: "Games come in batches. It hands lone games, and boards beyond the judge's, to scalar code.",
            step: Some(Step {
                from: "branchless",
                change: "Play a game in each vector lane",
                saves: Some((Count::Instructions, "one instruction serves a whole vector of games")),
            }),
            vector: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, game: &Game) -> Outcome {
        Branchless.solve(game)
    }

    fn solve_batch(&self, games: &[Game]) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(games.len());
        vectorised!(simd => play(simd, games, &mut outcomes));
        outcomes
    }
}

#[inline(always)]
fn play<S: fearless_simd::Simd>(simd: S, games: &[Game], outcomes: &mut Vec<Outcome>) {
    let mut lanes: Option<Box<Lanes>> = None;
    for group in games.chunks(S::u8s::LEN) {
        let rolls = || group.iter().map(|game| game.rolls().len());
        let fills_lanes = rolls().sum::<usize>() >= SCALAR_STEPS * rolls().fold(0, usize::max);
        if fills_lanes && group.iter().all(lanes::fits) {
            lanes.get_or_insert_with(bytemuck::zeroed_box).play(simd, group, outcomes);
        } else {
            outcomes.extend(group.iter().map(|game| Simd.solve(game)));
        }
    }
}
