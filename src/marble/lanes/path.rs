//! The first stage: where the rolls lead.
//!
//! Money never affects a player's path, except by ending the game. So this stage needs only one byte per
//! game, and a vector holds four times as many games as in the stage that tracks money.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::Queued;
use super::layout::{BLOCK_ROLLS, DECK, ROW};
use crate::marble::game::{INLINE_CARDS, INLINE_SQUARES, KIND_BITS};
use crate::marble::player::ISLAND_ROLLS;
use crate::marble::{CardKind, SquareKind};
use crate::vector::ops::{self, MAX_BYTES, Tile, load, store};

/// What one roll did in each game.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct RollEffect {
    /// The place in the game's row of the card or square that affects money. If the player didn't move, it
    /// is the start, which has no effect.
    pub entry: [u8; MAX_BYTES],
    /// The square reached, as a number below 32. No two cities have the same.
    pub city: [u8; MAX_BYTES],
    /// The square reached and the card on top of the deck, in case the game ends here.
    pub square: [u8; MAX_BYTES],
    pub card: [u8; MAX_BYTES],
    /// All the salaries of the roll. They can be paid first: none comes after a payment or a purchase.
    pub salaries: [u8; MAX_BYTES],
}

/// What a block did.
#[derive(Zeroable)]
pub struct Trail {
    pub rolls: [RollEffect; BLOCK_ROLLS],
    /// Where each player stands afterwards.
    pub square: [u8; MAX_BYTES],
    /// The dice in tiles of 16 rolls per game, ready to be transposed into one vector per roll.
    dice: [Tile; BLOCK_ROLLS / 16],
}

const KEY_BYTES: usize = INLINE_SQUARES.div_ceil(8);

pub struct Path<S: Simd> {
    ring: S::u8s,
    deck: S::u8s,
    /// A bit for each golden key.
    keys: [S::u8s; KEY_BYTES],
    /// How far each card moves the player.
    jumps: [[S::u8s; 16]; INLINE_CARDS / 16],
    /// The most cards that any game has.
    most_cards: usize,
    square: S::u8s,
    held: S::u8s,
    next_card: S::u8s,
}

impl<S: Simd> Path<S> {
    #[inline(always)]
    pub fn new(simd: S, games: &[Queued], table: &[u32]) -> Self {
        let (mut facts, mut jumps) = (Tile::EMPTY, [Tile::EMPTY; 2]);
        for (lane, (game, row)) in games.iter().zip(table.as_chunks::<ROW>().0).enumerate() {
            let mut keys = 0;
            for at in (0..INLINE_SQUARES).step_by(S::u32s::LEN) {
                keys |= load::<S, S::u32s>(simd, row, at).simd_eq(SquareKind::Key as u32).to_bitmask() << at;
            }
            let facts = facts.row::<S>(lane);
            facts[..8].copy_from_slice(&keys.to_le_bytes());
            (facts[8], facts[9]) = (game.board.len() as u8, game.deck.len() as u8);
            for (jumps, cards) in jumps.iter_mut().zip(row[DECK..].as_chunks().0) {
                *jumps.row::<S>(lane) = jumps_of(simd, cards);
            }
        }
        let (facts, zero) = (facts.columns(simd), S::u8s::splat(simd, 0));
        Self {
            ring: facts[8],
            deck: facts[9],
            keys: *facts.first_chunk().expect("the keys come first"),
            jumps: [jumps[0].columns(simd), jumps[1].columns(simd)],
            most_cards: facts[9].reduce_max().into(),
            square: zero,
            held: zero,
            next_card: zero,
        }
    }

    /// Plays up to one block of rolls. A game that has run out gets rolls of 0, which do nothing.
    #[inline(always)]
    pub fn walk(&mut self, simd: S, games: &[Queued], rolls: Range<usize>, trail: &mut Trail) {
        let mut left = [0; MAX_BYTES];
        for (lane, (game, left)) in games.iter().zip(&mut left).enumerate() {
            *left = game.rolls.len().saturating_sub(rolls.start).min(BLOCK_ROLLS) as u8;
            let dice = game.rolls.padded().get(rolls.start..).and_then(<[_]>::first_chunk::<BLOCK_ROLLS>);
            let dice: &[u8] = cast_slice(dice.unwrap_or(&game.rolls.inline));
            for (tile, sixteen) in
                trail.dice.iter_mut().zip(dice.as_chunks().0).take(rolls.len().div_ceil(16))
            {
                *tile.row::<S>(lane) = *sixteen;
            }
        }
        let mut left: S::u8s = load(simd, &left, 0);
        for (tile, effects) in trail.dice.iter().zip(trail.rolls[..rolls.len()].chunks_mut(16)) {
            for (&dice, effect) in tile.columns(simd).iter().zip(effects) {
                self.roll(simd, left.simd_eq(0).select(left, dice), effect);
                left = left.saturating_sub(1);
            }
        }
        store(self.square, &mut trail.square, 0);
    }

    #[inline(always)]
    fn roll(&mut self, simd: S, dice: S::u8s, effect: &mut RollEffect) {
        let (zero, first, second) = (S::u8s::splat(simd, 0), dice & 15, dice >> 4);
        let moves = (self.held | dice.simd_eq(0).select(zero + 1, zero)).simd_eq(0);
        let still_held = first.simd_eq(second).select(zero, self.held.saturating_sub(1));
        let (mut square, mut salaries) = (moves.select(self.square + first + second, zero), zero);
        // The smallest ring can be lapped twice.
        self.lap(&mut square, &mut salaries);
        self.lap(&mut square, &mut salaries);

        let bits = ops::repeat_block(simd, &[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let bit = bits.swizzle_dyn_within_blocks(square & 7);
        let draws = (ops::pick::<S, _>(&self.keys, square, 8) & bit).simd_eq(bit);
        let jump = match self.most_cards {
            ..=4 => self.top_jump::<4>(),
            5..=16 => self.top_jump::<16>(),
            _ => self.top_jump::<INLINE_CARDS>(),
        };
        square = draws.select(square + jump, square);
        self.lap(&mut square, &mut salaries);
        store((draws & jump.simd_eq(0)).select(self.next_card + DECK as u8, square), &mut effect.entry, 0);
        store(self.next_card, &mut effect.card, 0);
        // The largest board has 36 squares. Corners are never owned, so squares 32 to 35 take the numbers of
        // that board's corners.
        let corners = ops::repeat_block(simd, &[0, 9, 18, 27, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let city =
            square.cast_signed().simd_lt(32).select(square, corners.swizzle_dyn_within_blocks(square & 3));
        store(city, &mut effect.city, 0);
        let following = self.next_card + 1;
        self.next_card = draws.select(following.min(following - self.deck), self.next_card);

        let edge = self.ring >> 2;
        let travels = square.simd_eq(self.ring - edge);
        store(square, &mut effect.square, 0);
        store(travels.select(salaries + 1, salaries), &mut effect.salaries, 0);
        self.held = square.simd_eq(edge).select(zero + ISLAND_ROLLS as u8, still_held);
        self.square = travels.select(zero, moves.select(square, self.square));
    }

    /// How far the next card moves each player, if no deck has more than `CARDS`.
    #[inline(always)]
    fn top_jump<const CARDS: usize>(&self) -> S::u8s {
        let jumps = self.jumps.as_flattened().first_chunk::<CARDS>().expect("there is a jump for each card");
        ops::pick::<S, _>(jumps, self.next_card, 1)
    }

    /// Wraps a square that is past the end of the ring, and counts a salary for passing the start.
    #[inline(always)]
    fn lap(&self, square: &mut S::u8s, salaries: &mut S::u8s) {
        *salaries = square.cast_signed().simd_lt(self.ring.cast_signed()).select(*salaries, *salaries + 1);
        *square = square.min(*square - self.ring);
    }
}

/// How far each of sixteen cards moves the player.
#[inline(always)]
fn jumps_of<S: Simd>(simd: S, cards: &[u32; 16]) -> [u8; 16] {
    // The low eleven bits of a card hold its kind, and the whole of a move.
    let (low, high) = (u32x16::load_array_ref(simd, cards) & 0x7ff).cast_signed().split();
    let cards = low.saturating_narrow(high);
    let (low, high) = ((cards & 3).simd_eq(CardKind::Move as i16).to_vector() & (cards >> KIND_BITS)).split();
    low.saturating_narrow(high).cast_unsigned().to_array()
}
