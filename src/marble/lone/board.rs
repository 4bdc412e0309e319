//! A game's board and deck, laid out so that a roll takes one look-up and one choice.
//!
//! The ring is unrolled into a table, which says where each distance from the start ends up and what salary
//! it earns. The table is read both with and without the next card's move, before it is known whether the
//! card is drawn.
//!
//! ```text
//! distance   0 1 2 3 4 5 6 7 8 9 ..      on a ring of eight, where 6 is space travel
//! square     0 1 2 3 4 5 0 7 0 1 ..
//! salaries   0 0 0 0 0 0 1 0 1 1 ..
//! ```

use std::hint::select_unpredictable as select;

use crate::marble::{CardKind, Game, Square, SquareKind};

pub const LONGEST_ROLL: usize = 12;

/// Where a move ends, in one word so that a choice between two is one instruction: the square in the low
/// 16 bits, then a bit for each [`SquareKind`], and the salary in the high half.
#[derive(Clone, Copy)]
struct Landing(u64);

impl Landing {
    const fn bit(kind: SquareKind) -> u64 {
        1 << (16 + kind as u32)
    }

    fn is(self, kind: SquareKind) -> bool {
        self.0 & Self::bit(kind) != 0
    }
}

/// A card, in the form that the loop wants.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Draw {
    gain: i32,
    donation: i32,
    /// The kinds of square on which the player is stuck after this card.
    traps: u64,
    next: Top,
}

/// What applies when no card is drawn.
static NO_DRAW: Draw =
    Draw { gain: 0, donation: 0, traps: Landing::bit(SquareKind::Island), next: Top { card: 0, steps: 0 } };

/// The card on top of the deck, and how far it moves the player.
#[derive(Clone, Copy)]
pub struct Top {
    pub card: u32,
    steps: u32,
}

/// What a roll does, apart from buying a city.
#[derive(Clone, Copy)]
pub struct Turn {
    pub square: u16,
    /// The card that was on top.
    pub card: u16,
    pub salary: i32,
    /// What the card pays, or takes if negative, and how much of that goes into the fund.
    pub gain: i32,
    pub donation: i32,
    pub takes_fund: bool,
    /// Whether the player is on the island, or was moved to a golden key by a card.
    pub is_stuck: bool,
}

#[derive(Default)]
pub struct Board {
    landings: Vec<Landing>,
    draws: Vec<Draw>,
}

impl Board {
    pub fn lay_out(&mut self, game: &Game) {
        self.unroll(game.board(), game.salary.into());
        self.lay_out_deck(game);
    }

    pub fn top(&self, card: usize) -> Top {
        self.draws[card.checked_sub(1).unwrap_or(self.draws.len() - 1)].next
    }

    /// The turn whose roll ends at this distance from the start. It draws from `top` if need be.
    #[inline(always)]
    pub fn turn(&self, distance: usize, top: &mut Top) -> Turn {
        let (rolled, moved) = (self.landings[distance], self.landings[distance + top.steps as usize]);
        let (card, on_top, is_drawn) =
            (top.card as u16, &self.draws[top.card as usize], rolled.is(SquareKind::Key));
        let (landing, draw) = (select(is_drawn, moved, rolled), select(is_drawn, on_top, &NO_DRAW));
        *top = Top {
            card: select(is_drawn, on_top.next.card, top.card),
            steps: select(is_drawn, on_top.next.steps, top.steps),
        };
        Turn {
            square: landing.0 as u16,
            card,
            salary: (landing.0 >> 32) as i32,
            gain: draw.gain,
            donation: draw.donation,
            takes_fund: landing.is(SquareKind::Fund),
            is_stuck: landing.0 & draw.traps != 0,
        }
    }

    /// The farthest landing is a roll and then a card's move beyond the last square.
    fn unroll(&mut self, board: &[Square], salary: u64) {
        let (ring, lap) = (board.len(), salary << 32);
        self.landings.clear();
        self.landings
            .extend((0..).zip(board).map(|(place, square)| Landing(place | Landing::bit(square.kind()))));
        self.landings[ring / 4 * 3] = Landing(lap);
        while self.landings.len() < 2 * ring + LONGEST_ROLL {
            let end = self.landings.len();
            self.landings.extend_from_within(end - ring..end.min(ring + LONGEST_ROLL));
            self.landings[end..].iter_mut().for_each(|landing| landing.0 += lap);
        }
    }

    fn lay_out_deck(&mut self, game: &Game) {
        let deck = game.deck();
        let part = |card: usize, kind| select(deck[card].kind() == kind, deck[card].amount(), 0);
        self.draws.clear();
        self.draws.extend((0..deck.len()).map(|card| {
            let [income, charge, donation, steps] = CardKind::ALL.map(|kind| part(card, kind) as i32);
            let next = select(card + 1 == deck.len(), 0, card + 1);
            Draw {
                gain: income - charge - donation,
                donation,
                traps: NO_DRAW.traps | select(steps > 0, Landing::bit(SquareKind::Key), 0),
                next: Top { card: next as u32, steps: part(next, CardKind::Move) },
            }
        }));
    }
}
