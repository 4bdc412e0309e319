//! `branchless` with a game in each lane of a vector.
//!
//! One game is a chain of dependent steps, which vectors can't shorten; but the games of a batch
//! are independent. The kernel is in `lanes/`, and `lone/` has a scalar one for games that can't share
//! a vector.
//!
//! ```text
//! dice  ->  path, 8 bits a game  ->  trail of cards, squares and salaries  ->  money, 32 bits a game
//! ```

use std::cell::RefCell;

use fearless_simd::prelude::*;

use super::Enum;
use crate::marble::lanes::{BLOCK_ROLLS, Lanes, Queued, Queues, Wide};
use crate::marble::lone::Lone;
use crate::marble::{Game, KeyToKey, Marble, Outcome};
use crate::problem::{Count, Idea, Step, Strategy};
use crate::vector::vectorised;

/// With fewer games than this, vectors never pay.
const FEWEST_FOR_LANES: usize = 4;
/// Setting `lone` up for any game at all costs as much as for this many squares.
const FEWEST_FOR_TABLES: usize = 16;

thread_local! {
    /// The buffers are reused from call to call, since clearing them takes as long as dozens of short games.
    static LANES: RefCell<Box<Lanes>> = RefCell::new(bytemuck::zeroed_box());
    static WIDE: RefCell<Box<Wide>> = RefCell::new(bytemuck::zeroed_box());
    static LONE: RefCell<Lone> = RefCell::default();
}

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
                cities then follow in wider lanes, with one look-up a roll that nothing has to wait for.",
            choose_when: "Games come in batches. Lone games, and long ones on boards beyond the judge's, go to a scalar kernel.",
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
        // The tables of `lone` take about one roll's time for every three squares or cards.
        match 3 * game.rolls.len() < FEWEST_FOR_TABLES + game.board.len() + game.deck.len() {
            true => Enum.solve(game),
            false => LONE.with_borrow_mut(|lone| lone.play(game)),
        }
    }

    fn solve_batch(&self, games: &[Game]) -> Vec<Outcome> {
        if games.len() < FEWEST_FOR_LANES {
            return games.iter().map(|game| self.solve(game)).collect();
        }
        // Every outcome is overwritten.
        let mut outcomes = vec![Err(KeyToKey { roll: 0, card: 0 }); games.len()];
        let Queues { short, long, wide, lone } = Queues::of(games);
        for queue in [short, long].iter().filter(|queue| !queue.is_empty()) {
            LANES
                .with_borrow_mut(|lanes| vectorised!(simd => play_narrow(simd, lanes, queue, &mut outcomes)));
        }
        if !wide.is_empty() {
            WIDE.with_borrow_mut(|lanes| vectorised!(simd => play_wide(simd, lanes, &wide, &mut outcomes)));
        }
        play_singly(&lone, &mut outcomes);
        outcomes
    }
}

#[inline(always)]
fn play_narrow<S: fearless_simd::Simd>(
    simd: S,
    lanes: &mut Lanes,
    queue: &[Queued],
    outcomes: &mut [Outcome],
) {
    for group in queue.chunks(S::u8s::LEN) {
        if pays(group, 3 + 2 * group.len().div_ceil(S::u32s::LEN)) {
            lanes.play(simd, group);
            for (lane, queued) in group.iter().enumerate() {
                outcomes[queued.index] = lanes.outcome(lane, queued);
            }
        } else {
            play_singly(group, outcomes);
        }
    }
}

#[inline(always)]
fn play_wide<S: fearless_simd::Simd>(simd: S, lanes: &mut Wide, queue: &[Queued], outcomes: &mut [Outcome]) {
    for group in queue.chunks(S::u32s::LEN) {
        match pays(group, S::u32s::LEN) {
            true => lanes.play(simd, group, |lane, outcome| outcomes[group[lane].index] = outcome),
            false => play_singly(group, outcomes),
        }
    }
}

fn play_singly(queue: &[Queued], outcomes: &mut [Outcome]) {
    queue.iter().for_each(|queued| outcomes[queued.index] = Simd.solve(queued));
}

/// Whether vectors are faster than playing these games one by one. Costs are in units of one roll of a long
/// scalar game, whose early rolls cost more. Vectors have a cost for setting up, and then one for each roll of
/// the longest game.
#[inline(always)]
fn pays(games: &[Queued], per_roll: usize) -> bool {
    let rolls = || games.iter().map(|game| game.rolls.len());
    let singly: usize = rolls().map(|rolls| rolls + 2 * rolls.min(BLOCK_ROLLS / 2)).sum();
    singly >= 60 + per_roll * rolls().fold(0, usize::max)
}
