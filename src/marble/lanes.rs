//! The kernel of the `simd` strategy: the rules restated for a game in each 32-bit lane.
//!
//! Long games need 64 bits of money, so they are played in spells of 64 rolls. Before each, cash
//! and fund beyond [`PURSE`] are set aside. A spell can't spend that much, so no decision changes;
//! and it can't earn enough to overflow a lane.

use bytemuck::cast_slice;
use fearless_simd::prelude::*;

use super::game::{INLINE_CARDS, INLINE_ROLLS, INLINE_SQUARES, KIND_BITS};
use super::parse::{MONEY, PRICE};
use super::player::{ISLAND_ROLLS, Player, Stop};
use super::{CardKind, Game, Outcome, SquareKind};
use crate::vector::ops::{self, MAX_WORDS, gather, load};

const SPELL: usize = INLINE_ROLLS;
/// More than a spell can spend: a card and a city on every roll.
const PURSE: u32 = SPELL as u32 * (*MONEY.end() + *PRICE.end());
/// A roll earns at most four salaries: two laps, a move card's lap and space travel.
const _: () = assert!(2 * PURSE as u64 + SPELL as u64 * 4 * *MONEY.end() as u64 <= u32::MAX as u64);

/// Words for each lane in the tables.
const BOARD_WORDS: usize = INLINE_SQUARES.next_power_of_two();
const ROLL_WORDS: usize = SPELL / 4;

/// Whether a game's board, and so its deck, fits the tables.
pub(super) fn fits(game: &Game) -> bool {
    game.board.len() <= INLINE_SQUARES
}

/// Plays at most a vector of games that [fit](fits).
#[inline(always)]
pub(super) fn play<S: Simd>(simd: S, games: &[Game], outcomes: &mut Vec<Outcome>) {
    let mut tables = Tables { boards: [0; _], decks: [0; _] };
    let (rules, mut state) = set_up(simd, games, &mut tables);
    let (mut cash_aside, mut fund_aside) = ([0u64; MAX_WORDS], [0u64; MAX_WORDS]);
    let longest = games.iter().map(|game| game.rolls.len()).fold(0, usize::max);
    for first in (0..longest).step_by(SPELL) {
        // A roll of 0 marks the end of a game.
        let mut rolls = [0u32; MAX_WORDS * ROLL_WORDS];
        for (game, words) in games.iter().zip(rolls.chunks_exact_mut(ROLL_WORDS)) {
            let spell = game.rolls.get(first..).unwrap_or_default();
            let spell = &spell[..spell.len().min(SPELL)];
            bytemuck::cast_slice_mut(words)[..spell.len()].copy_from_slice(spell);
        }
        for word in 0..(longest - first).div_ceil(4).min(ROLL_WORDS) {
            let mut four = gather(simd, &rolls, ops::lane_numbers(simd) * ROLL_WORDS as u32 + word as u32);
            if cfg!(target_endian = "big") {
                four = four.swap_bytes();
            }
            for _ in 0..4 {
                state.roll(simd, &rules, &tables, four & 0xff);
                four >>= 8;
            }
        }
        if !state.playing.any_true() {
            break;
        }
        if longest > SPELL {
            state.rebalance(simd, &mut cash_aside, &mut fund_aside);
        }
    }
    if longest > SPELL {
        state.rebalance(simd, &mut cash_aside, &mut fund_aside);
    }
    let bought = state.owned[0].count_ones() + state.owned[1].count_ones();
    let (playing, refused) = (state.playing.to_bitmask(), state.refused.to_bitmask());
    outcomes.extend(games.iter().enumerate().map(|(lane, game)| {
        let player = Player {
            square: state.square[lane] as usize,
            cash: cash_aside[lane] + u64::from(state.cash[lane]),
            fund: fund_aside[lane] + u64::from(state.fund[lane]),
            unsold: game.cities - bought[lane],
            next_card: state.next_card[lane] as usize,
            ..Player::new(game)
        };
        let stop = if refused >> lane & 1 == 1 { Stop::KeyToKey } else { Stop::Bankrupt };
        player.outcome(state.rolls[lane], if playing >> lane & 1 == 1 { Ok(()) } else { Err(stop) })
    }));
}

struct Tables {
    boards: [u32; MAX_WORDS * BOARD_WORDS],
    decks: [u32; MAX_WORDS * INLINE_CARDS],
}

/// What stays the same through a game.
struct Rules<S: Simd> {
    ring: S::u32s,
    deck: S::u32s,
    salary: S::u32s,
    /// A bit for each golden key: squares below 32, and the rest.
    keys: [S::u32s; 2],
}

struct State<S: Simd> {
    square: S::u32s,
    cash: S::u32s,
    fund: S::u32s,
    held: S::u32s,
    next_card: S::u32s,
    rolls: S::u32s,
    owned: [S::u32s; 2],
    /// Neither bankrupt nor refused.
    playing: S::mask32s,
    refused: S::mask32s,
    /// Has taken the fund during this spell.
    took_fund: S::mask32s,
}

#[inline(always)]
fn set_up<S: Simd>(simd: S, games: &[Game], tables: &mut Tables) -> (Rules<S>, State<S>) {
    let (zero, nobody) = (S::u32s::splat(simd, 0), S::mask32s::splat(simd, false));
    let mut columns = [[0; MAX_WORDS]; 6];
    for (lane, game) in games.iter().enumerate() {
        let board = &mut tables.boards[lane * BOARD_WORDS..][..BOARD_WORDS];
        board[..game.board.len()].copy_from_slice(cast_slice(&game.board));
        tables.decks[lane * INLINE_CARDS..][..game.deck.len()].copy_from_slice(cast_slice(&game.deck));
        let mut keys = 0;
        for at in (0..INLINE_SQUARES).step_by(S::u32s::LEN) {
            keys |= load::<S, S::u32s>(simd, board, at).simd_eq(SquareKind::Key as u32).to_bitmask() << at;
        }
        let values = [
            game.board.len() as u32,
            game.deck.len() as u32,
            game.salary,
            keys as u32,
            (keys >> 32) as u32,
            game.cash,
        ];
        columns.iter_mut().zip(values).for_each(|(column, value)| column[lane] = value);
    }
    let [ring, deck, salary, low_keys, high_keys, cash] = &columns;
    let rules = Rules {
        ring: load(simd, ring, 0),
        deck: load(simd, deck, 0),
        salary: load(simd, salary, 0),
        keys: [load(simd, low_keys, 0), load(simd, high_keys, 0)],
    };
    let state = State {
        square: zero,
        cash: load(simd, cash, 0),
        fund: zero,
        held: zero,
        next_card: zero,
        rolls: zero,
        owned: [zero; 2],
        playing: ops::lane_numbers(simd).simd_lt(games.len() as u32),
        refused: nobody,
        took_fund: nobody,
    };
    (rules, state)
}

impl<S: Simd> State<S> {
    #[inline(always)]
    fn roll(&mut self, simd: S, rules: &Rules<S>, tables: &Tables, dice: S::u32s) {
        let (zero, lanes) = (S::u32s::splat(simd, 0), ops::lane_numbers(simd));
        let (first, second) = (dice & 15, dice >> 4);
        let rolls = self.playing & dice.simd_ne(0);
        let moves = rolls & self.held.simd_eq(0);
        self.rolls = rolls.select(self.rolls + 1, self.rolls);
        self.held = (self.held.simd_eq(0) | first.simd_eq(second)).select(zero, self.held - 1);
        self.square = moves.select(self.square + first + second, self.square);
        self.lap(rules);
        self.lap(rules);

        let card = gather(simd, &tables.decks, lanes * INLINE_CARDS as u32 + self.next_card);
        let (kind, amount) = (card & 3, card >> KIND_BITS);
        let draws = moves & self.is_in(&rules.keys);
        self.next_card = draws.select(self.next_card + 1, self.next_card);
        self.next_card = self.next_card.simd_eq(rules.deck).select(zero, self.next_card);
        let (receives, jumps) =
            (draws & kind.simd_eq(CardKind::Receive as u32), draws & kind.simd_eq(CardKind::Move as u32));
        let charged = draws & !(receives | jumps);
        let pays = charged & self.cash.simd_ge(amount);
        self.cash = receives.select(self.cash + amount, pays.select(self.cash - amount, self.cash));
        self.fund = (pays & kind.simd_eq(CardKind::Donate as u32)).select(self.fund + amount, self.fund);
        self.square = jumps.select(self.square + amount, self.square);
        self.lap(rules);
        let refused = jumps & self.is_in(&rules.keys);
        self.refused |= refused;
        self.playing &= !(refused | charged ^ pays);

        // A lane that has just stopped stands on a golden key, where nothing below applies.
        let price = gather(simd, &tables.boards, lanes * BOARD_WORDS as u32 + self.square) >> KIND_BITS;
        let buys = moves & !self.is_in(&self.owned) & (price - 1).simd_lt(self.cash);
        self.cash = buys.select(self.cash - price, self.cash);
        let (bit, low) = self.bit();
        self.owned = [
            (buys & low).select(self.owned[0] | bit, self.owned[0]),
            (buys & !low).select(self.owned[1] | bit, self.owned[1]),
        ];

        let edge = rules.ring >> 2;
        self.held = (moves & self.square.simd_eq(edge)).select(zero + ISLAND_ROLLS, self.held);
        let (collects, travels) =
            (moves & self.square.simd_eq(edge + edge), self.square.simd_eq(rules.ring - edge));
        self.cash =
            collects.select(self.cash + self.fund, travels.select(self.cash + rules.salary, self.cash));
        self.fund = collects.select(zero, self.fund);
        self.took_fund |= collects;
        self.square = travels.select(zero, self.square);
    }

    /// Brings a square past the start back onto the ring, with a salary.
    #[inline(always)]
    fn lap(&mut self, rules: &Rules<S>) {
        let stays = self.square.cast_signed().simd_lt(rules.ring.cast_signed());
        self.cash = stays.select(self.cash, self.cash + rules.salary);
        self.square = self.square.min(self.square - rules.ring);
    }

    /// The square's bit within a word of a set, and whether that is the first word.
    #[inline(always)]
    fn bit(&self) -> (S::u32s, S::mask32s) {
        (S::u32s::splat(self.square.token(), 1) << (self.square & 31), self.square.cast_signed().simd_lt(32))
    }

    #[inline(always)]
    fn is_in(&self, set: &[S::u32s; 2]) -> S::mask32s {
        let (bit, low) = self.bit();
        (low.select(set[0], set[1]) & bit).simd_eq(bit)
    }

    /// Ends a spell: settles with the money set aside, and leaves at most a purse in each lane.
    #[inline(always)]
    fn rebalance(&mut self, simd: S, cash_aside: &mut [u64; MAX_WORDS], fund_aside: &mut [u64; MAX_WORDS]) {
        let took_fund = std::mem::replace(&mut self.took_fund, S::mask32s::splat(simd, false)).to_bitmask();
        for lane in (0..S::u32s::LEN).filter(|lane| took_fund >> lane & 1 == 1) {
            cash_aside[lane] += std::mem::take(&mut fund_aside[lane]);
        }
        for (in_lanes, aside) in [(&mut self.cash, cash_aside), (&mut self.fund, fund_aside)] {
            for (in_lane, aside) in in_lanes.as_mut_slice().iter_mut().zip(aside) {
                let total = *aside + u64::from(*in_lane);
                *in_lane = total.min(PURSE.into()) as u32;
                *aside = total - u64::from(*in_lane);
            }
        }
    }
}
