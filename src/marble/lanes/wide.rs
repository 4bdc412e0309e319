//! Short games on boards beyond the judge's, whose squares can't be numbered in a byte.
//!
//! Path and money are both kept in 32-bit lanes, and played in one stage. Each game has a copy of its board
//! and deck in one table, from which cities are erased as they are bought.

use bytemuck::{Zeroable, cast_slice};
use fearless_simd::prelude::*;

use super::BLOCK_ROLLS;
use super::Queued;
use super::purse::{Purse, keep};
use crate::marble::game::{KIND_BITS, MONEY};
use crate::marble::player::ISLAND_ROLLS;
use crate::marble::{CardKind, EndState, Game, KeyToKey, MAX_SIDE, Outcome, SquareKind};
use crate::vector::ops::{self, MAX_BYTES, MAX_WORDS, Tile, load, store};

/// Where the deck starts in a game's row, and how long the row is.
const DECK: usize = 4 * MAX_SIDE as usize;
const ROW: usize = 2 * DECK + MAX_WORDS;
const SPARE: usize = ROW - 1;
// A roll earns at most three salaries here, or a salary and a card, so a block's money fits a lane.
const _: () = assert!((1 + 3 * BLOCK_ROLLS as u64) * *MONEY.end() as u64 <= u32::MAX as u64);

/// Buffers for one vector of games after another.
#[derive(Zeroable)]
pub struct Wide {
    /// Any 16 bits index the table, so look-ups need no bounds check. The rest of it is never touched.
    table: [u32; 1 << 16],
    tiles: [Tile; BLOCK_ROLLS / 16],
    dice: [[u8; MAX_BYTES]; BLOCK_ROLLS],
}

impl Wide {
    /// Plays as many games as a vector has 32-bit lanes, or fewer, and reports each lane's outcome. They
    /// must have at most [`BLOCK_ROLLS`] rolls, and rings too long to be lapped twice in one.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, games: &[Queued], mut report: impl FnMut(usize, Outcome)) {
        let longest = self.lay_out(simd, games);
        let (ring, cards) = (
            column(simd, games, |game| game.board.len() as u32),
            column(simd, games, |game| game.deck.len() as u32),
        );
        let (salary, rolls) =
            (column(simd, games, Game::salary), column(simd, games, |game| game.rolls.len() as u32));
        let (zero, row, edge) = (S::u32s::splat(simd, 0), ops::lane_numbers(simd) * ROW as u32, ring >> 2);
        let mut purse = Purse::<S>::new(column(simd, games, Game::cash), zero, rolls.simd_gt(0));
        // The path goes on after a game has stopped, so that it never waits for the money.
        let [mut square, mut held, mut card] = [zero; 3];
        let [mut bought, mut last_square, mut last_card, mut last_entry] = [zero; 4];

        for (played, dice) in (0..).zip(&self.dice[..longest]) {
            let dice = ops::widen_bytes(simd, dice);
            let moves = held.simd_eq(0) & rolls.cast_signed().simd_gt(played);
            let (first, second) = (dice & 15, dice >> 4);
            let (rolled, lap) = wrap::<S>(keep::<S>(moves, square + first + second), ring);
            let top = self.gather::<S>(row + DECK as u32 + card);
            let draws = self.gather::<S>(row + rolled).simd_eq(SquareKind::Key as u32);
            let jumps = draws & (top & 3).simd_eq(CardKind::Move as u32);
            let (reached, second_lap) = wrap::<S>(rolled + keep::<S>(jumps, top >> KIND_BITS), ring);
            let travels = moves & reached.simd_eq(ring - edge);

            let (places, was_playing) = (row + reached, purse.playing);
            let entry = (draws & !jumps).select(top, self.gather::<S>(places));
            let earned = keep::<S>(lap, salary) + keep::<S>(second_lap, salary) + keep::<S>(travels, salary);
            let buys = purse.apply(earned, entry, S::mask32s::splat(simd, true));
            // A lane that buys nothing erases a spare place, so that the next roll's look-ups needn't wait.
            for &place in buys.select(places, row + SPARE as u32).as_slice() {
                self.table[usize::from(place as u16)] = SquareKind::Start as u32;
            }

            bought -= buys.to_vector().cast_unsigned();
            (last_entry, last_card) =
                (was_playing.select(entry, last_entry), was_playing.select(card, last_card));
            card = wrap::<S>(card - draws.to_vector().cast_unsigned(), cards).0;
            let still_held = keep::<S>(first.simd_ne(second), held.max(1) - 1);
            held = reached.simd_eq(edge).select(zero + ISLAND_ROLLS, still_held);
            square = keep::<S>(!travels, moves.select(reached, square));
            last_square = was_playing.select(square, last_square);
            if purse.playing.all_false() {
                break;
            }
        }

        let (playing, rolls) = (purse.playing.to_bitmask(), purse.playing.select(rolls, purse.survived + 1));
        for (lane, game) in games.iter().enumerate() {
            let (rolls, square, unsold) = (rolls[lane], last_square[lane], game.cities - bought[lane]);
            let (won, cash, fund) = (
                (playing >> lane & 1 == 1) & (unsold == 0),
                purse.cash[lane].into(),
                purse.fund[lane].into(),
            );
            report(
                lane,
                match last_entry[lane] == SquareKind::Key as u32 {
                    true => Err(KeyToKey { roll: rolls, card: last_card[lane] + 1 }),
                    false => Ok(EndState { won, rolls, square, cash, fund, unsold }),
                },
            );
        }
    }

    /// Fills the table and the dice, and gives the most rolls that any game has.
    #[inline(always)]
    fn lay_out<S: Simd>(&mut self, simd: S, games: &[Queued]) -> usize {
        for (lane, (game, row)) in games.iter().zip(self.table.as_chunks_mut::<ROW>().0).enumerate() {
            row[..game.board.len()].copy_from_slice(cast_slice(&game.board));
            row[DECK..][..game.deck.len()].copy_from_slice(cast_slice(&game.deck));
            for (tile, sixteen) in self.tiles.iter_mut().zip(cast_slice(&game.rolls.inline).as_chunks().0) {
                *tile.row::<S>(lane) = *sixteen;
            }
        }
        let longest = games.iter().map(|game| game.rolls.len()).fold(0, usize::max);
        for (tile, rolls) in self.tiles.iter().zip(self.dice.chunks_mut(16)).take(longest.div_ceil(16)) {
            tile.columns(simd).into_iter().zip(rolls).for_each(|(dice, roll)| store(dice, roll, 0));
        }
        longest
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, places: S::u32s) -> S::u32s {
        let mut found = [0; MAX_WORDS];
        for (found, &place) in found.iter_mut().zip(places.as_slice()) {
            *found = self.table[usize::from(place as u16)];
        }
        load(places.token(), &found, 0)
    }
}

/// One fact about each game, and 0 in the lanes without one.
#[inline(always)]
fn column<S: Simd>(simd: S, games: &[Queued], fact: impl Fn(&Game) -> u32) -> S::u32s {
    S::u32s::from_fn(simd, |lane| games.get(lane).map_or(0, |game| fact(game)))
}

/// A number below twice `len` modulo `len`, and whether that changed it.
#[inline(always)]
fn wrap<S: Simd>(number: S::u32s, len: S::u32s) -> (S::u32s, S::mask32s) {
    (number.min(number - len), number.cast_signed().simd_ge(len.cast_signed()))
}
