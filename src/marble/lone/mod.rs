//! The kernel with which `simd` plays a game that can't share a vector: one alone, or a very long one.
//!
//! One game is a chain of dependent steps, so its speed is set by the length of that chain. Money is not
//! part of it, since money never changes where the player goes. [`board`] makes a step one look-up and one
//! choice. A long game repeats the same steps so often that they are all worked out in advance, as a finite
//! automaton whose state is the top card and the square. A step is then one look-up alone.

mod board;

use std::hint::select_unpredictable as select;

use self::board::{Board, LONGEST_ROLL, Turn};
use super::player::ISLAND_ROLLS;
use super::{EndState, Game, KeyToKey, Outcome, SquareKind};

/// The automaton pays if there are this many rolls for each of its entries.
const ROLLS_PER_ENTRY: usize = 4;
/// A larger automaton would wait for memory on every step.
const MOST_ENTRIES: usize = 8_192;

/// The tables of one game after another.
#[derive(Default)]
pub(super) struct Lone {
    board: Board,
    /// The automaton has a row for each top card, with an entry for each distance from the start. A state is
    /// the index of an entry, so that adding a roll to it gives the entry for that roll.
    next_states: Vec<u32>,
    turns: Vec<Turn>,
    /// The price of each city that is for sale, and otherwise 0.
    prices: Vec<u32>,
}

impl Lone {
    pub fn play(&mut self, game: &Game) -> Outcome {
        self.board.lay_out(game);
        self.prices.clear();
        self.prices.extend(game.board().iter().map(|square| square.price()));
        let (board, row) = (&self.board, game.board.len() + LONGEST_ROLL);
        if game.deck.len() * row > MOST_ENTRIES.min(game.rolls.len() / ROLLS_PER_ENTRY) {
            let (mut square, mut top) = (0, board.top(0));
            return play_turns(game, &mut self.prices, |steps| {
                let turn = board.turn(square + steps, &mut top);
                square = turn.square.into();
                turn
            });
        }
        self.next_states.clear();
        self.turns.clear();
        for card in 0..game.deck.len() {
            for distance in 0..row {
                let mut top = board.top(card);
                let turn = board.turn(distance, &mut top);
                self.next_states.push(top.card * row as u32 + u32::from(turn.square));
                self.turns.push(turn);
            }
        }
        let (next_states, turns, mut state) =
            (&self.next_states[..], &self.turns[..self.next_states.len()], 0);
        play_turns(game, &mut self.prices, |steps| {
            let entry = state + steps;
            state = next_states[entry] as usize;
            turns[entry]
        })
    }
}

/// Follows the money through a game. `take_turn` moves the player by the sum of a roll.
#[inline(never)]
fn play_turns(game: &Game, prices: &mut [u32], mut take_turn: impl FnMut(usize) -> Turn) -> Outcome {
    let (mut cash, mut fund, mut unsold, mut square) = (i64::from(game.cash), 0, game.cities, 0);
    let mut rolls = game.rolls().iter();
    let is_bankrupt = loop {
        let Some(roll) = rolls.next() else { break false };
        let turn = take_turn(roll.sum() as usize);
        (square, cash) = (usize::from(turn.square), cash + i64::from(turn.salary + turn.gain));
        if cash < 0 {
            cash -= i64::from(turn.gain);
            break true;
        }
        if turn.is_stuck {
            if game.board()[square].kind() == SquareKind::Key {
                let roll = (game.rolls.len() - rolls.len()) as u32;
                return Err(KeyToKey { roll, card: u32::from(turn.card) + 1 });
            }
            rolls.by_ref().take(ISLAND_ROLLS as usize).find(|roll| roll.is_double());
        }
        let payout = select(turn.takes_fund, fund, 0);
        (cash, fund) = (cash + payout, fund + i64::from(turn.donation) - payout);
        if unsold > 0 {
            let price = prices[square];
            let paid = select(i64::from(price) <= cash, price, 0);
            (prices[square], cash, unsold) =
                (price - paid, cash - i64::from(paid), unsold - u32::from(paid > 0));
        }
    };
    let (rolls, square) = ((game.rolls.len() - rolls.len()) as u32, square as u32);
    Ok(EndState {
        won: !is_bankrupt && unsold == 0,
        rolls,
        square,
        cash: cash as u64,
        fund: fund as u64,
        unsold,
    })
}
