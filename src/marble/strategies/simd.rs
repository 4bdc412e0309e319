//! `branchless` with a game in each lane of a vector.
//!
//! One game is a chain of dependent steps, which vectors can't shorten; but the games of a batch
//! are independent. The kernel is in `lanes/`.
//!
//! ```text
//! dice  ->  path, 8 bits a game  ->  trail of cards, squares and salaries  ->  money, 32 bits a game
//! ```

use fearless_simd::prelude::*;

use super::{Branchless, Enum};
use crate::marble::lanes::{self, Lanes};
use crate::marble::{Game, Marble, Outcome};
use crate::problem::{Count, Idea, Step, Strategy};
use crate::vector::vectorised;

/// Games with fewer rolls go to `enum`, whose branches are easy to predict early in a game.
const FEWEST_FOR_BRANCHLESS: usize = 8;

/// Many games of a batch at once.
#[derive(Clone, Copy, Debug)]
pub struct Simd;

impl Strategy<Marble> for Simd {
    fn idea(&self) -> Idea {
        Idea {
            name: "simd",
            summary: "many games of a batch at once",
            explanation: "Each lane of a vector plays a game of its own, with masks in place of branches. Money \
                never changes where a player goes, so the paths are walked first, in one byte per game. Cash and \
                cities then follow in wider lanes, with two look-ups a roll that nothing has to wait for.",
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
        if game.rolls().len() < FEWEST_FOR_BRANCHLESS { Enum.solve(game) } else { Branchless.solve(game) }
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
        if pays(group, S::u32s::LEN) && group.iter().all(lanes::fits) {
            lanes.get_or_insert_with(bytemuck::zeroed_box).play(simd, group, outcomes);
        } else {
            outcomes.extend(group.iter().map(|game| Simd.solve(game)));
        }
    }
}

/// Whether vectors are faster than playing these games one by one. Costs are in units of one scalar
/// roll. Vectors have a cost for setting up, and then one per roll of the longest game.
#[inline(always)]
fn pays(games: &[Game], account_lanes: usize) -> bool {
    let rolls = || games.iter().map(|game| game.rolls().len());
    let per_roll = 2 + games.len().div_ceil(account_lanes);
    rolls().sum::<usize>() >= 60 + 4 * games.len() + per_roll * rolls().fold(0, usize::max)
}
