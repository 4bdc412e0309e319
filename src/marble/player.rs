//! The player's state and every effect on it. `enum`, `table` and `dyn` share all of this, and
//! differ only in how a square or a card leads to its effect.

use super::{EndState, Game, KeyToKey, MAX_SIDE, Outcome, Roll, Square, SquareKind};

/// How many rolls the island can hold the player for.
pub(super) const ISLAND_ROLLS: u32 = 3;

/// What ends a game before its last roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Bankrupt,
    KeyToKey,
}

/// Whether the game goes on.
pub(super) type Flow = Result<(), Stop>;

/// A bit for each square of the largest board.
pub(super) type SquareSet = [u64; (4 * MAX_SIDE as usize).div_ceil(64).next_power_of_two()];

#[derive(Clone, Copy)]
pub(super) struct Player {
    pub square: usize,
    pub cash: u64,
    pub fund: u64,
    pub unsold: u32,
    /// Rolls still to be spent on the island.
    pub held: u32,
    pub next_card: usize,
    pub ring: usize,
    pub deck: usize,
    pub salary: u64,
}

impl Player {
    pub fn new(game: &Game) -> Self {
        Self {
            square: 0,
            cash: game.cash.into(),
            fund: 0,
            unsold: game.cities,
            held: 0,
            next_card: 0,
            ring: game.board().len(),
            deck: game.deck().len(),
            salary: game.salary.into(),
        }
    }

    /// Plays a game. `land` applies the square that the player has reached by a roll.
    #[inline(always)]
    pub fn play(game: &Game, mut land: impl FnMut(&mut Self, &mut Owned) -> Flow) -> Outcome {
        let (mut player, mut owned) = (Self::new(game), Owned::default());
        for (played, &roll) in (1..).zip(game.rolls()) {
            if player.roll(roll)
                && let Err(stop) = land(&mut player, &mut owned)
            {
                return player.outcome(played, Err(stop));
            }
        }
        player.outcome(game.rolls.len() as u32, Ok(()))
    }

    /// Spends a roll, and says whether it moved the player.
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> bool {
        if self.held > 0 {
            self.held = if roll.is_double() { 0 } else { self.held - 1 };
            return false;
        }
        self.advance(roll.sum());
        true
    }

    #[inline(always)]
    pub fn advance(&mut self, squares: u32) {
        self.square += squares as usize;
        while self.square >= self.ring {
            self.square -= self.ring;
            self.cash += self.salary;
        }
    }

    #[inline(always)]
    pub fn strand(&mut self) -> Flow {
        self.held = ISLAND_ROLLS;
        Ok(())
    }

    #[inline(always)]
    pub fn collect_fund(&mut self) -> Flow {
        self.cash += std::mem::take(&mut self.fund);
        Ok(())
    }

    #[inline(always)]
    pub fn travel(&mut self) -> Flow {
        self.square = 0;
        self.cash += self.salary;
        Ok(())
    }

    #[inline(always)]
    pub fn visit_city(&mut self, price: u32, owned: &mut Owned) -> Flow {
        if !owned.contains(self.square) && self.cash >= price.into() {
            owned.insert_if(self.square, true);
            self.cash -= u64::from(price);
            self.unsold -= 1;
        }
        Ok(())
    }

    /// The place in the deck of the card drawn.
    #[inline(always)]
    pub fn draw(&mut self) -> usize {
        let drawn = self.next_card;
        self.next_card = if drawn + 1 == self.deck { 0 } else { drawn + 1 };
        drawn
    }

    #[inline(always)]
    pub fn receive(&mut self, amount: u32) -> Flow {
        self.cash += u64::from(amount);
        Ok(())
    }

    #[inline(always)]
    pub fn pay(&mut self, amount: u32) -> Flow {
        self.cash = self.cash.checked_sub(amount.into()).ok_or(Stop::Bankrupt)?;
        Ok(())
    }

    #[inline(always)]
    pub fn donate(&mut self, amount: u32) -> Flow {
        self.pay(amount)?;
        self.fund += u64::from(amount);
        Ok(())
    }

    /// Moves as a card says. The caller must then apply the square reached.
    #[inline(always)]
    pub fn follow_card(&mut self, squares: u32, board: &[Square]) -> Flow {
        self.advance(squares);
        if board[self.square].kind() == SquareKind::Key { Err(Stop::KeyToKey) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn outcome(&self, rolls: u32, flow: Flow) -> Outcome {
        if flow == Err(Stop::KeyToKey) {
            let card = if self.next_card == 0 { self.deck } else { self.next_card };
            return Err(KeyToKey { roll: rolls, card: card as u32 });
        }
        let Self { cash, fund, unsold, .. } = *self;
        Ok(EndState {
            won: flow.is_ok() && unsold == 0,
            rolls,
            square: self.square as u32,
            cash,
            fund,
            unsold,
        })
    }
}

/// The cities bought. An array that is indexed at run time must be in memory, so this is kept out of
/// [`Player`], whose fields can then stay in registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Owned(SquareSet);

impl Owned {
    #[inline(always)]
    pub fn contains(&self, square: usize) -> bool {
        self.0[square / 64 % self.0.len()] >> (square % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert_if(&mut self, square: usize, bought: bool) {
        self.0[square / 64 % self.0.len()] |= u64::from(bought) << (square % 64);
    }
}
