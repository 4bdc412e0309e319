//! The second stage: cash, fund and cities, updated from the trail in 32-bit lanes.
//!
//! A long game needs 64 bits for its money. So only up to [`MAX_IN_LANE`] of the cash and of the fund
//! goes into a lane for each block of rolls, and the rest is added back afterwards. A block can't spend
//! that much, so no decision changes; and it can't earn enough to overflow the lane.

use fearless_simd::prelude::*;

use super::layout::{BLOCK_ROLLS, BOARD, ROW};
use super::path::Trail;
use crate::marble::game::{INLINE_SQUARES, KIND_BITS, MONEY, PRICE};
use crate::marble::{CardKind, Game, KeyToKey, Outcome, SquareKind};
use crate::vector::ops::{self, MAX_WORDS, load};

/// More than a block can spend: a card and a city on every roll.
const MAX_IN_LANE: u64 = BLOCK_ROLLS as u64 * (*MONEY.end() + *PRICE.end()) as u64;
// A roll earns at most four salaries: two laps, a move card's lap and space travel.
const _: () = assert!(2 * MAX_IN_LANE + BLOCK_ROLLS as u64 * 4 * *MONEY.end() as u64 <= u32::MAX as u64);

/// A vector's worth of games, and the rolls that they have just walked.
pub struct Block<'a> {
    pub games: &'a [Game],
    /// From the first game's row on.
    pub table: &'a [u32],
    pub trail: &'a Trail,
    /// The first game's lane in the trail.
    pub first_lane: usize,
    /// How many rolls came before, and how many there are now.
    pub played: usize,
    pub rolls: usize,
}

/// What lasts from block to block, beyond what the outcomes hold.
#[derive(Clone, Copy)]
pub struct Accounts<S: Simd> {
    /// A bit for each city bought.
    owned: S::u32s,
    /// A bit for each game that is bankrupt or refused. Its lane keeps running, and the results are ignored.
    stopped: u64,
}

/// The money in the lanes.
#[derive(Clone, Copy)]
struct Balances<S: Simd> {
    cash: S::u32s,
    fund: S::u32s,
    /// Not zero once the fund has been taken.
    took_fund: S::u32s,
}

impl<S: Simd> Accounts<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { owned: S::u32s::splat(simd, 0), stopped: 0 }
    }

    /// Brings the outcomes up to the end of the block, and says whether any game is still going.
    #[inline(always)]
    pub fn follow(&mut self, simd: S, block: &Block, outcomes: &mut [Outcome]) -> bool {
        self.stopped |= u64::MAX << block.games.len();
        let [mut cash, mut fund, mut salary] = [[0; MAX_WORDS]; 3];
        for (lane, (game, outcome)) in block.games.iter().zip(&*outcomes).enumerate().take(MAX_WORDS) {
            if let Ok(so_far) = outcome {
                (cash[lane], fund[lane]) =
                    (so_far.cash.min(MAX_IN_LANE) as u32, so_far.fund.min(MAX_IN_LANE) as u32);
            }
            salary[lane] = game.salary;
        }
        let (zero, salary): (_, S::u32s) = (S::u32s::splat(simd, 0), load(simd, &salary, 0));
        let mut balances =
            Balances::<S> { cash: load(simd, &cash, 0), fund: load(simd, &fund, 0), took_fund: zero };
        let (lanes, table) =
            (block.first_lane..block.first_lane + S::u32s::LEN, &block.table[..S::u32s::LEN * ROW + 256]);

        for (roll, effect) in block.trail.rolls[..block.rolls].iter().enumerate() {
            let (drawn, reached) = (&effect.card[lanes.clone()], &effect.square[lanes.clone()]);
            let card = ops::look_up_in_rows::<S, ROW>(simd, table, drawn);
            let square = ops::look_up_in_rows::<S, ROW>(simd, &table[BOARD..], reached);
            let (kind, amount) = (card & 3, card >> KIND_BITS);
            let charge = (kind.simd_eq(CardKind::Pay as u32) | kind.simd_eq(CardKind::Donate as u32))
                .select(amount, zero);
            balances.cash += ops::widen_bytes(simd, &effect.salaries[lanes.clone()]) * salary;

            let refused = kind.simd_eq(CardKind::Move as u32) & square.simd_eq(SquareKind::Key as u32);
            let mut stops = (refused | balances.cash.simd_lt(charge)).to_bitmask() & !self.stopped;
            while stops != 0 {
                let lane = stops.trailing_zeros() as usize;
                let rolls = (block.played + roll + 1) as u32;
                self.settle(balances, lane, rolls, reached[lane], &block.games[lane], &mut outcomes[lane]);
                if refused.test(lane) {
                    outcomes[lane] = Err(KeyToKey { roll: rolls, card: u32::from(drawn[lane]) + 1 });
                }
                (stops, self.stopped) = (stops ^ 1 << lane, self.stopped | 1 << lane);
                if self.stopped == u64::MAX {
                    return false;
                }
            }

            balances.cash += kind.simd_eq(CardKind::Receive as u32).select(amount, zero) - charge;
            balances.fund += kind.simd_eq(CardKind::Donate as u32).select(amount, zero);
            // The largest board has 36 squares, and `owned` has 32 bits. Corners are never owned, so
            // squares 32 to 35 use the bits of that board's corners: 0, 9, 18 and 27.
            let place = ops::widen_bytes(simd, reached);
            let bit = (zero + 1) << place.min((place - 32) * (INLINE_SQUARES / 4) as u32);
            // Squares that aren't for sale have a price of 0. Subtracting 1 wraps that to the maximum,
            // so one comparison tests both that there is a price and that it is affordable.
            let price = (self.owned & bit).simd_eq(0).select(square >> KIND_BITS, zero);
            let buys = (price - 1).simd_lt(balances.cash);
            self.owned |= buys.select(bit, zero);
            let collects = square.simd_eq(SquareKind::Fund as u32);
            balances.cash += collects.select(balances.fund, zero) - buys.select(price, zero);
            balances.fund = collects.select(zero, balances.fund);
            balances.took_fund = collects.select(square, balances.took_fund);
        }

        for (lane, (game, outcome)) in block.games.iter().zip(outcomes).enumerate() {
            if self.stopped >> lane & 1 == 0 {
                let rolls = game.rolls.len().min(block.played + block.rolls) as u32;
                self.settle(
                    balances,
                    lane,
                    rolls,
                    block.trail.square[block.first_lane + lane],
                    game,
                    outcome,
                );
                outcome.iter_mut().for_each(|end| end.won = end.unsold == 0);
            }
        }
        self.stopped != u64::MAX
    }

    /// Writes a lane's state into its outcome, adding back the money that was set aside.
    #[inline(always)]
    fn settle(
        &self,
        balances: Balances<S>,
        lane: usize,
        rolls: u32,
        square: u8,
        game: &Game,
        outcome: &mut Outcome,
    ) {
        let Ok(end) = outcome else { return };
        let fund_aside = end.fund.saturating_sub(MAX_IN_LANE);
        let taken = if balances.took_fund[lane] == 0 { 0 } else { fund_aside };
        end.cash = end.cash.saturating_sub(MAX_IN_LANE) + taken + u64::from(balances.cash[lane]);
        end.fund = fund_aside - taken + u64::from(balances.fund[lane]);
        end.unsold = game.cities - self.owned[lane].count_ones();
        (end.won, end.rolls, end.square) = (false, rolls, square.into());
    }
}
