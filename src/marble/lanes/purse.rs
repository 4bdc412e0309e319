//! The rules of money, for a vector of games.
//!
//! A game that is bankrupt or refused keeps its lane, so its end costs no branch. Its money goes on being
//! counted, so that no roll has to wait to learn whether the last one ended the game. A copy, which stops
//! with the game, holds the true amounts.

use fearless_simd::prelude::*;

use crate::marble::game::KIND_BITS;
use crate::marble::{CardKind, SquareKind};

pub struct Purse<S: Simd> {
    pub cash: S::u32s,
    pub fund: S::u32s,
    pub playing: S::mask32s,
    /// How many rolls each game has got through.
    pub survived: S::u32s,
    pub took_fund: S::mask32s,
    /// The cash and the fund that later rolls work on. They mean nothing once a game has stopped.
    running: [S::u32s; 2],
}

impl<S: Simd> Purse<S> {
    #[inline(always)]
    pub fn new(cash: S::u32s, fund: S::u32s, playing: S::mask32s) -> Self {
        let simd = cash.token();
        Self {
            cash,
            fund,
            playing,
            survived: S::u32s::splat(simd, 0),
            took_fund: S::mask32s::splat(simd, false),
            running: [cash, fund],
        }
    }

    /// Applies one roll, and says which players bought a city.
    ///
    /// Apart from the salary, only one *entry* affects money: the card drawn, unless there is none or it is a
    /// move, and then the square reached. A corner has the same kind as some card, but its amount is 0, which
    /// no card has. A golden key is only ever the entry if a move card ended on it.
    #[inline(always)]
    pub fn apply(&mut self, salary: S::u32s, entry: S::u32s, is_unsold: S::mask32s) -> S::mask32s {
        let (kind, amount) = (entry & ((1 << KIND_BITS) - 1), entry >> KIND_BITS);
        let donates = kind.simd_eq(CardKind::Donate as u32);
        let charges = donates | kind.simd_eq(CardKind::Pay as u32);
        let collects = entry.simd_eq(SquareKind::Fund as u32);
        let (was_playing, [cash, fund]) = (self.playing, self.running);
        let cash = cash + salary;
        let affordable = amount.simd_le(cash);
        let buys = kind.simd_eq(SquareKind::City as u32) & is_unsold & affordable;
        let (income, payout) =
            (keep::<S>(kind.simd_eq(CardKind::Receive as u32), amount), keep::<S>(collects, fund));
        let rest = cash + (income + payout - keep::<S>(charges, amount));
        self.running = [buys.select(cash - amount, rest), fund + keep::<S>(donates, amount) - payout];

        self.playing &= !(charges & !affordable | kind.simd_eq(SquareKind::Key as u32));
        self.survived -= self.playing.to_vector().cast_unsigned();
        self.cash = self.playing.select(self.running[0], was_playing.select(cash, self.cash));
        self.fund = self.playing.select(self.running[1], self.fund);
        self.took_fund |= collects & was_playing;
        buys & was_playing
    }
}

/// The value in the chosen lanes, and 0 in the others.
#[inline(always)]
pub fn keep<S: Simd>(chosen: S::mask32s, value: S::u32s) -> S::u32s {
    chosen.to_vector().cast_unsigned() & value
}
