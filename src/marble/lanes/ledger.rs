//! The money of each lane between blocks of rolls, and the outcomes that follow from it.
//!
//! A long game needs 64 bits for its money. So only up to [`MAX_IN_LANE`] of the cash and of the fund
//! goes into a lane for each block of rolls, and the rest is set aside. A block can't spend that much, so
//! no decision changes; and it can't earn enough to overflow the lane.

use std::hint::select_unpredictable as select;

use bytemuck::Zeroable;

use super::Queued;
use super::layout::BLOCK_ROLLS;
use crate::marble::game::{MONEY, PRICE};
use crate::marble::{CardKind, EndState, Game, KeyToKey, Outcome};
use crate::vector::ops::MAX_BYTES;

/// More than a block can spend: a card and a city on every roll.
const MAX_IN_LANE: u64 = BLOCK_ROLLS as u64 * (*MONEY.end() + *PRICE.end()) as u64;
// A roll earns at most four salaries: two laps, a move card's lap and space travel.
const _: () = assert!(2 * MAX_IN_LANE + BLOCK_ROLLS as u64 * 4 * *MONEY.end() as u64 <= u32::MAX as u64);

type Column<T> = [T; MAX_BYTES];

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Ledger {
    pub salary: Column<u32>,
    pub cash: Column<u32>,
    pub fund: Column<u32>,
    /// A bit for each city bought.
    pub owned: Column<u32>,
    /// Not zero if the fund was taken in the last block, and so also the part of it that is set aside.
    pub took_fund: Column<u32>,
    /// 0 until the game is bankrupt or refused; then the roll on which it was, from 1.
    pub stopped_on: Column<u32>,
    /// The card drawn and the square reached on that roll.
    pub last_card: Column<u32>,
    pub last_square: Column<u32>,
    cash_aside: Column<u64>,
    fund_aside: Column<u64>,
    /// How many rolls the earlier blocks had.
    pub played: u32,
}

impl Ledger {
    /// Lanes without a game count as stopped.
    #[inline(always)]
    pub fn open(&mut self, games: &[Queued]) {
        (self.fund, self.owned, self.stopped_on, self.played) = ([0; _], [0; _], [1; _], 0);
        (self.cash_aside, self.fund_aside) = ([0; _], [0; _]);
        for (lane, game) in games.iter().enumerate().take(MAX_BYTES) {
            (self.salary[lane], self.cash[lane], self.stopped_on[lane]) = (game.salary, game.cash, 0);
        }
    }

    /// Sets the excess aside, and says whether any game is still going.
    pub fn start_another_block(&mut self, lanes: usize) -> bool {
        for lane in 0..lanes {
            let (cash, fund) = self.totals(lane);
            let (lane_cash, lane_fund) = (cash.min(MAX_IN_LANE), fund.min(MAX_IN_LANE));
            (self.cash[lane], self.fund[lane], self.took_fund[lane]) =
                (lane_cash as u32, lane_fund as u32, 0);
            (self.cash_aside[lane], self.fund_aside[lane]) = (cash - lane_cash, fund - lane_fund);
        }
        self.played += BLOCK_ROLLS as u32;
        self.stopped_on.contains(&0)
    }

    /// How a lane's game ended. `square` is where the player stands if it went on to the last roll.
    #[inline(always)]
    pub fn outcome(&self, lane: usize, game: &Game, square: u8) -> Outcome {
        let (stopped, card) = (self.stopped_on[lane] > 0, self.last_card[lane]);
        // A card that costs nothing can only have stopped the game by moving to a golden key.
        if stopped & (game.deck.inline[card as usize % game.deck.inline.len()].kind() == CardKind::Move) {
            return Err(KeyToKey { roll: self.stopped_on[lane], card: card + 1 });
        }
        let ((cash, fund), unsold) = (self.totals(lane), game.cities - self.owned[lane].count_ones());
        Ok(EndState {
            won: !stopped & (unsold == 0),
            rolls: select(stopped, self.stopped_on[lane], game.rolls.len() as u32),
            square: select(stopped, self.last_square[lane], square.into()),
            cash,
            fund,
            unsold,
        })
    }

    /// The whole cash and the whole fund.
    #[inline(always)]
    fn totals(&self, lane: usize) -> (u64, u64) {
        let taken = select(self.took_fund[lane] == 0, 0, self.fund_aside[lane]);
        (
            self.cash_aside[lane] + taken + u64::from(self.cash[lane]),
            self.fund_aside[lane] - taken + u64::from(self.fund[lane]),
        )
    }
}
