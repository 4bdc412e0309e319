//! Cash, fund and cities, following a trail in 32-bit lanes.
//!
//! Long games need 64 bits of money. So before each spell, cash and fund beyond [`PURSE`] are set
//! aside. A spell can't spend that much, so no decision changes; and it can't earn enough to
//! overflow a lane.

use fearless_simd::prelude::*;

use super::path::Trail;
use super::{BOARD, ROW, SPELL};
use crate::marble::game::{INLINE_SQUARES, KIND_BITS};
use crate::marble::parse::{MONEY, PRICE};
use crate::marble::{CardKind, Game, KeyToKey, Outcome, SquareKind};
use crate::vector::ops::{self, MAX_WORDS, load};

/// More than a spell can spend: a card and a city on every roll.
const PURSE: u64 = SPELL as u64 * (*MONEY.end() + *PRICE.end()) as u64;
// A roll earns at most four salaries: two laps, a move card's lap and space travel.
const _: () = assert!(2 * PURSE + SPELL as u64 * 4 * *MONEY.end() as u64 <= u32::MAX as u64);

/// A vector's worth of games, and the rolls that they have just walked.
pub struct Spell<'a> {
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

/// What lasts from spell to spell, beyond what the outcomes hold.
#[derive(Clone, Copy)]
pub struct Accounts<S: Simd> {
    /// A bit for each city bought.
    owned: S::u32s,
    /// A bit for each game that is bankrupt or refused. Its lane plays on, unheeded.
    stopped: u64,
}

/// The money in the lanes.
#[derive(Clone, Copy)]
struct Purses<S: Simd> {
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

    /// Brings the outcomes up to the end of the spell, and says whether any game is still going.
    #[inline(always)]
    pub fn follow(&mut self, simd: S, spell: &Spell, outcomes: &mut [Outcome]) -> bool {
        self.stopped |= u64::MAX << spell.games.len();
        let [mut cash, mut fund, mut salary] = [[0; MAX_WORDS]; 3];
        for (lane, (game, outcome)) in spell.games.iter().zip(&*outcomes).enumerate().take(MAX_WORDS) {
            if let Ok(so_far) = outcome {
                (cash[lane], fund[lane]) = (so_far.cash.min(PURSE) as u32, so_far.fund.min(PURSE) as u32);
            }
            salary[lane] = game.salary;
        }
        let (zero, salary): (_, S::u32s) = (S::u32s::splat(simd, 0), load(simd, &salary, 0));
        let mut purses =
            Purses::<S> { cash: load(simd, &cash, 0), fund: load(simd, &fund, 0), took_fund: zero };
        let (lanes, table) =
            (spell.first_lane..spell.first_lane + S::u32s::LEN, &spell.table[..S::u32s::LEN * ROW + 256]);

        for (roll, footprint) in spell.trail.rolls[..spell.rolls].iter().enumerate() {
            let (drawn, reached) = (&footprint.card[lanes.clone()], &footprint.square[lanes.clone()]);
            let card = ops::look_up_in_rows::<S, ROW>(simd, table, drawn);
            let square = ops::look_up_in_rows::<S, ROW>(simd, &table[BOARD..], reached);
            let (kind, amount) = (card & 3, card >> KIND_BITS);
            let charge = (kind.simd_eq(CardKind::Pay as u32) | kind.simd_eq(CardKind::Donate as u32))
                .select(amount, zero);
            purses.cash += ops::widen_bytes(simd, &footprint.salaries[lanes.clone()]) * salary;

            let refused = kind.simd_eq(CardKind::Move as u32) & square.simd_eq(SquareKind::Key as u32);
            let mut stops = (refused | purses.cash.simd_lt(charge)).to_bitmask() & !self.stopped;
            while stops != 0 {
                let lane = stops.trailing_zeros() as usize;
                let rolls = (spell.played + roll + 1) as u32;
                self.settle(purses, lane, rolls, reached[lane], &spell.games[lane], &mut outcomes[lane]);
                if refused.test(lane) {
                    outcomes[lane] = Err(KeyToKey { roll: rolls, card: u32::from(drawn[lane]) + 1 });
                }
                (stops, self.stopped) = (stops ^ 1 << lane, self.stopped | 1 << lane);
                if self.stopped == u64::MAX {
                    return false;
                }
            }

            purses.cash += kind.simd_eq(CardKind::Receive as u32).select(amount, zero) - charge;
            purses.fund += kind.simd_eq(CardKind::Donate as u32).select(amount, zero);
            // Squares 32 to 35 borrow the bits of the corners, which on that board are 9 apart.
            let place = ops::widen_bytes(simd, reached);
            let bit = (zero + 1) << place.min((place - 32) * (INLINE_SQUARES / 4) as u32);
            // Other squares have a price of 0, which wraps round to unaffordable.
            let price = (self.owned & bit).simd_eq(0).select(square >> KIND_BITS, zero);
            let buys = (price - 1).simd_lt(purses.cash);
            self.owned |= buys.select(bit, zero);
            let collects = square.simd_eq(SquareKind::Fund as u32);
            purses.cash += collects.select(purses.fund, zero) - buys.select(price, zero);
            purses.fund = collects.select(zero, purses.fund);
            purses.took_fund = collects.select(square, purses.took_fund);
        }

        for (lane, (game, outcome)) in spell.games.iter().zip(outcomes).enumerate() {
            if self.stopped >> lane & 1 == 0 {
                let rolls = game.rolls.len().min(spell.played + spell.rolls) as u32;
                self.settle(purses, lane, rolls, spell.trail.square[spell.first_lane + lane], game, outcome);
                outcome.iter_mut().for_each(|end| end.won = end.unsold == 0);
            }
        }
        self.stopped != u64::MAX
    }

    /// Writes a lane's state into its outcome, adding back the money that was set aside.
    #[inline(always)]
    fn settle(
        &self,
        purses: Purses<S>,
        lane: usize,
        rolls: u32,
        square: u8,
        game: &Game,
        outcome: &mut Outcome,
    ) {
        let Ok(end) = outcome else { return };
        let fund_aside = end.fund.saturating_sub(PURSE);
        let taken = if purses.took_fund[lane] == 0 { 0 } else { fund_aside };
        end.cash = end.cash.saturating_sub(PURSE) + taken + u64::from(purses.cash[lane]);
        end.fund = fund_aside - taken + u64::from(purses.fund[lane]);
        end.unsold = game.cities - self.owned[lane].count_ones();
        (end.won, end.rolls, end.square) = (false, rolls, square.into());
    }
}
