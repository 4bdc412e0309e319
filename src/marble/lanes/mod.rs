//! The kernel of the `simd` strategy: the rules restated for a game in each lane.
//!
//! Games are played in spells of 64 rolls. For each, [`path`] works out where every roll leads
//! and leaves a trail, and [`money`] follows the trail.

mod money;
mod path;

use bytemuck::{Zeroable, cast_slice};
use fearless_simd::prelude::*;

use self::money::Accounts;
use self::path::{Path, Trail};
use super::game::{INLINE_CARDS, INLINE_ROLLS, INLINE_SQUARES};
use super::{EndState, Game, Outcome};
use crate::vector::ops::{Aligned, MAX_BYTES};

const SPELL: usize = INLINE_ROLLS;

/// A game's row in the table: its deck, its board, and a card that does nothing.
const BOARD: usize = INLINE_CARDS;
const BLANK_CARD: usize = BOARD + INLINE_SQUARES;
const ROW: usize = (BLANK_CARD + 1).next_multiple_of(16);

/// Whether a game's board, and so its deck, fits a row.
pub(super) fn fits(game: &Game) -> bool {
    game.board.len() <= INLINE_SQUARES
}

/// Buffers for one vector of games after another.
#[derive(Zeroable)]
pub(super) struct Lanes {
    /// With room for any byte to index the last row, which spares the look-ups a bounds check.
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
        for played in (0..longest).step_by(SPELL) {
            let rolls = SPELL.min(longest - played);
            path.walk(simd, games, played..played + rolls, &mut self.trail);
            // Money needs wider lanes, so it takes a quarter of the games at a time.
            let (mut playing, width) = (false, S::u32s::LEN);
            for (quarter, (games, outcomes)) in
                games.chunks(width).zip(outcomes.chunks_mut(width)).enumerate()
            {
                let spell = money::Spell {
                    games,
                    table: &self.table[quarter * width * ROW..],
                    trail: &self.trail,
                    first_lane: quarter * width,
                    played,
                    rolls,
                };
                playing |= accounts[quarter].follow(simd, &spell, outcomes);
            }
            if !playing {
                break;
            }
        }
    }
}
