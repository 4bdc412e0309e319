//! The first stage: where the rolls lead.
//!
//! Money never affects a player's path, except by ending the game. So this stage needs only one byte per
//! game, and a vector holds four times as many games as in the stage that tracks money.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice};
use fearless_simd::prelude::*;

use super::layout::{BLANK_CARD, BLOCK_ROLLS, BOARD, ROW};
use crate::marble::game::{INLINE_CARDS, INLINE_SQUARES, KIND_BITS};
use crate::marble::player::ISLAND_ROLLS;
use crate::marble::{CardKind, Game, SquareKind};
use crate::vector::ops::{self, Aligned, MAX_BYTES, load, store};

/// What one roll did in each game.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct RollEffect {
    /// The card drawn, or the blank one.
    pub card: [u8; MAX_BYTES],
    /// The square whose effect applies. If the player didn't move, it is the start, which has no effect.
    pub square: [u8; MAX_BYTES],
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
    dice: Aligned<[[[u8; 16]; MAX_BYTES]; BLOCK_ROLLS / 16]>,
}

const KEY_BYTES: usize = INLINE_SQUARES.div_ceil(8);

pub struct Path<S: Simd> {
    ring: S::u8s,
    deck: S::u8s,
    /// A bit for each golden key.
    keys: [S::u8s; KEY_BYTES],
    /// How far each card moves the player.
    jumps: [[S::u8s; 16]; INLINE_CARDS / 16],
    square: S::u8s,
    held: S::u8s,
    next_card: S::u8s,
}

impl<S: Simd> Path<S> {
    #[inline(always)]
    pub fn new(simd: S, games: &[Game], table: &[u32]) -> Self {
        let (mut facts, mut jumps) = (Aligned([[0; 16]; MAX_BYTES]), Aligned([[[0; 16]; MAX_BYTES]; 2]));
        for (lane, (game, row)) in games.iter().zip(table.as_chunks::<ROW>().0).enumerate() {
            let mut keys = 0;
            for at in (0..INLINE_SQUARES).step_by(S::u32s::LEN) {
                keys |=
                    load::<S, S::u32s>(simd, row, BOARD + at).simd_eq(SquareKind::Key as u32).to_bitmask()
                        << at;
            }
            facts[lane][..8].copy_from_slice(&keys.to_le_bytes());
            (facts[lane][8], facts[lane][9]) = (game.board.len() as u8, game.deck.len() as u8);
            for (jumps, cards) in jumps.iter_mut().zip(row.as_chunks::<16>().0) {
                jumps[lane] =
                    cards.map(
                        |card| if card % 4 == CardKind::Move as u32 { (card >> KIND_BITS) as u8 } else { 0 },
                    );
            }
        }
        let (facts, zero) = (ops::transpose(simd, &*facts), S::u8s::splat(simd, 0));
        Self {
            ring: facts[8],
            deck: facts[9],
            keys: *facts.first_chunk().expect("the keys come first"),
            jumps: [ops::transpose(simd, &jumps[0]), ops::transpose(simd, &jumps[1])],
            square: zero,
            held: zero,
            next_card: zero,
        }
    }

    /// Plays up to one block of rolls. A game that has run out is padded with rolls of 0, which do nothing.
    #[inline(always)]
    pub fn walk(&mut self, simd: S, games: &[Game], rolls: Range<usize>, trail: &mut Trail) {
        for (lane, game) in games.iter().enumerate() {
            let dice: &[u8] = cast_slice(game.rolls.get(rolls.start..).unwrap_or_default());
            for (tile, rows) in trail.dice.iter_mut().enumerate() {
                rows[lane] = sixteen_from(dice, 16 * tile);
            }
        }
        for (rows, effects) in trail.dice.iter().zip(trail.rolls[..rolls.len()].chunks_mut(16)) {
            for (&dice, effect) in ops::transpose(simd, rows).iter().zip(effects) {
                self.roll(simd, dice, effect);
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
        let jumps: &[_; INLINE_CARDS] =
            self.jumps.as_flattened().first_chunk().expect("there is a jump for each card");
        square = draws.select(square + ops::pick::<S, _>(jumps, self.next_card, 1), square);
        self.lap(&mut square, &mut salaries);
        store(draws.select(self.next_card, zero + BLANK_CARD as u8), &mut effect.card, 0);
        let following = self.next_card + 1;
        self.next_card = draws.select(following.min(following - self.deck), self.next_card);

        let edge = self.ring >> 2;
        let travels = square.simd_eq(self.ring - edge);
        store(square, &mut effect.square, 0);
        store(travels.select(salaries + 1, salaries), &mut effect.salaries, 0);
        self.held = square.simd_eq(edge).select(zero + ISLAND_ROLLS as u8, still_held);
        self.square = travels.select(zero, moves.select(square, self.square));
    }

    /// Wraps a square that is past the end of the ring, and counts a salary for passing the start.
    #[inline(always)]
    fn lap(&self, square: &mut S::u8s, salaries: &mut S::u8s) {
        *salaries = square.cast_signed().simd_lt(self.ring.cast_signed()).select(*salaries, *salaries + 1);
        *square = square.min(*square - self.ring);
    }
}

/// Sixteen bytes from `start` on, with zeros past the end.
#[inline(always)]
fn sixteen_from(bytes: &[u8], start: usize) -> [u8; 16] {
    let missing = (start + 16).saturating_sub(bytes.len());
    match bytes[..bytes.len().min(start + 16)].last_chunk() {
        Some(&last) => u128::from_le_bytes(last).unbounded_shr(8 * missing as u32).to_le_bytes(),
        None => std::array::from_fn(|at| bytes.get(start + at).copied().unwrap_or(0)),
    }
}
