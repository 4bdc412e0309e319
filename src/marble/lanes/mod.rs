//! The kernel of the `simd` strategy: the rules restated as a structure of arrays, with a game in each lane.
//!
//! Games are played in blocks of 64 rolls, in two stages. [`path`] works out where every roll leads, and
//! writes down the cards drawn, squares reached and salaries earned. [`money`] then replays that trail
//! to update the cash, the fund and the cities.

mod layout;
mod money;
mod path;

use bytemuck::{Zeroable, cast_slice};
use fearless_simd::prelude::*;

use self::layout::{BLOCK_ROLLS, BOARD, ROW};
use self::money::Accounts;
use self::path::{Path, Trail};
use super::game::INLINE_SQUARES;
use super::{EndState, Game, Outcome};
use crate::vector::ops::{Aligned, MAX_BYTES};

/// Whether a game's board, and so its deck, fits a row.
pub(super) fn fits(game: &Game) -> bool {
    game.board.len() <= INLINE_SQUARES
}

/// Buffers for one vector of games after another.
#[derive(Zeroable)]
pub(super) struct Lanes {
    /// A row for each game. The padding lets any byte index the last row, so look-ups need no bounds check.
    table: Aligned<[u32; MAX_BYTES * ROW + 256]>,
    trail: Trail,
}

impl Lanes {
    /// Plays as many games as a vector has bytes, or fewer. They must [fit](fits).
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, games: &[Game], outcomes: &mut Vec<Outcome>) {
        for (game, row) in games.iter().zip(self.table.as_chunks_mut::<ROW>().0) {
            row[..game.deck.len()].copy_from_slice(cast_slice(&game.deck));
            row[BOARD..][..game.board.len()].copy_from_slice(cast_slice(&game.board));
        }
        let first = outcomes.len();
        outcomes.extend(games.iter().map(|game| {
            Ok(EndState {
                won: false,
                rolls: 0,
                square: 0,
                cash: game.cash.into(),
                fund: 0,
                unsold: game.cities,
            })
        }));
        let outcomes = &mut outcomes[first..];
        let mut path = Path::new(simd, games, &*self.table);
        let mut accounts = [Accounts::new(simd); 4];

        let longest = games.iter().map(|game| game.rolls.len()).fold(0, usize::max);
        for played in (0..longest).step_by(BLOCK_ROLLS) {
            let rolls = BLOCK_ROLLS.min(longest - played);
            path.walk(simd, games, played..played + rolls, &mut self.trail);
            // Money needs wider lanes, so it takes a quarter of the games at a time.
            let (mut playing, width) = (false, S::u32s::LEN);
            for (quarter, (games, outcomes)) in
                games.chunks(width).zip(outcomes.chunks_mut(width)).enumerate()
            {
                let block = money::Block {
                    games,
                    table: &self.table[quarter * width * ROW..],
                    trail: &self.trail,
                    first_lane: quarter * width,
                    played,
                    rolls,
                };
                playing |= accounts[quarter].follow(simd, &block, outcomes);
            }
            if !playing {
                break;
            }
        }
    }
}
