//! The kernel of the `simd` strategy: the rules restated as a structure of arrays, with a game in each lane.
//!
//! Games are played in blocks of 64 rolls, in two stages. [`path`] works out where every roll leads, and
//! writes down the cards drawn, squares reached and salaries earned. [`money`] then replays that trail
//! to update the cash, the fund and the cities. Larger boards than the judge's go to [`wide`].

mod layout;
mod ledger;
mod money;
mod path;
mod purse;
mod queues;
mod wide;

use bytemuck::{Zeroable, cast_slice};
use fearless_simd::prelude::*;

pub(super) use self::layout::BLOCK_ROLLS;
use self::layout::{DECK, ROW};
use self::ledger::Ledger;
use self::path::{Path, Trail};
pub(super) use self::queues::{Queued, Queues};
pub(super) use self::wide::Wide;
use super::game::INLINE_SQUARES;
use super::{Game, Outcome};
use crate::vector::ops::{Aligned, MAX_BYTES};

/// Buffers for one vector of games after another.
#[derive(Zeroable)]
pub(super) struct Lanes {
    /// A row for each game. The padding lets any byte index the last row, so look-ups need no bounds check.
    table: Aligned<[u32; MAX_BYTES * ROW + 256]>,
    trail: Trail,
    ledger: Ledger,
}

impl Lanes {
    /// Plays as many games as a vector has bytes, or fewer. Their boards must be within the judge's limit.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, games: &[Queued]) {
        let mut longest = 0;
        for (game, row) in games.iter().zip(self.table.as_chunks_mut::<ROW>().0) {
            row[DECK..].copy_from_slice(cast_slice(&game.deck.inline));
            row[..INLINE_SQUARES].copy_from_slice(cast_slice(&game.board.inline));
            longest = longest.max(game.rolls.len());
        }
        self.ledger.open(games);
        let mut path = Path::new(simd, games, &*self.table);
        for played in (0..longest).step_by(BLOCK_ROLLS) {
            if played > 0 && !self.ledger.start_another_block(games.len()) {
                break;
            }
            let rolls = BLOCK_ROLLS.min(longest - played);
            path.walk(simd, games, played..played + rolls, &mut self.trail);
            // Money needs wider lanes, so it takes a quarter of the games at a time.
            for first_lane in (0..games.len()).step_by(S::u32s::LEN) {
                money::follow(
                    simd,
                    &self.table[first_lane * ROW..],
                    &self.trail.rolls[..rolls],
                    first_lane,
                    &mut self.ledger,
                );
            }
        }
    }

    /// How a game of the last call ended.
    #[inline(always)]
    pub fn outcome(&self, lane: usize, game: &Game) -> Outcome {
        self.ledger.outcome(lane, game, self.trail.square[lane])
    }
}
