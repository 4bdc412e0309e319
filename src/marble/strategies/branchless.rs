//! Predication in place of branches: every roll applies every effect, with an amount of zero for those
//! that don't apply.
//!
//! The only branches left test for the end of the game, and are easy to predict. The cost is that each
//! roll does the work of every kind of square, in one chain of dependent operations.

use std::hint::select_unpredictable as select;

use crate::marble::player::{ISLAND_ROLLS, Owned, Player, Stop};
use crate::marble::{Game, Marble, Outcome, Square, SquareKind};
use crate::problem::{Count, Idea, Step, Strategy};

/// Which parts of a card's amount count, as masks of all ones or all zeros.
#[derive(Clone, Copy)]
struct CardEffect {
    income: u32,
    charge: u32,
    donation: u32,
    steps: u32,
}

const NOTHING: CardEffect = CardEffect { income: 0, charge: 0, donation: 0, steps: 0 };
/// In the order of [`CardKind`](crate::marble::CardKind).
static CARD_EFFECTS: [CardEffect; 4] = [
    CardEffect { income: !0, ..NOTHING },
    CardEffect { charge: !0, ..NOTHING },
    CardEffect { charge: !0, donation: !0, ..NOTHING },
    CardEffect { steps: !0, ..NOTHING },
];
const KEY: Square = Square::new(SquareKind::Key, 0);

/// Effects as data.
#[derive(Clone, Copy, Debug)]
pub struct Branchless;

impl Strategy<Marble> for Branchless {
    fn idea(&self) -> Idea {
        Idea {
            name: "branchless",
            summary: "effects as data",
            explanation: "Every roll runs the same straight line of code: it draws a card, perhaps a blank one, \
                and applies every effect with an amount that is usually zero. That is more instructions, and no \
                jump that depends on the board.",
            choose_when: "Games are unpredictable and arrive one at a time.",
            step: Some(Step {
                from: "enum",
                change: "Apply every effect on every roll, masked",
                saves: Some((Count::BranchMisses, "no jump depends on the square or the card")),
            }),
            costs: Some((Count::Instructions, "every roll does the work of every kind of square")),
            family: Some("table"),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, game: &Game) -> Outcome {
        let (board, deck, edge) = (game.board(), game.deck(), game.board().len() / 4);
        let (mut player, mut owned) = (Player::new(game), Owned::default());
        for (played, roll) in (1..).zip(game.rolls()) {
            let free = player.held == 0;
            advance(&mut player, select(free, roll.sum(), 0));
            // Only the smallest ring can be lapped twice in a roll. This branch goes the same way for a
            // whole game.
            if player.ring < 12 {
                advance(&mut player, 0);
            }

            // The next card is loaded whether or not it is drawn, so the load doesn't wait for the square.
            let (card, draws) = (deck[player.next_card], board[player.square] == KEY);
            let (effect, amount) = (CARD_EFFECTS[card.kind() as usize], select(draws, card.amount(), 0));
            let next_card = player.next_card + usize::from(draws);
            player.next_card = select(next_card == deck.len(), 0, next_card);
            let Some(cash) = player.cash.checked_sub((amount & effect.charge).into()) else {
                return player.outcome(played, Err(Stop::Bankrupt));
            };
            player.cash = cash + u64::from(amount & effect.income);
            player.fund += u64::from(amount & effect.donation);
            advance(&mut player, amount & effect.steps);

            let square = board[player.square];
            if select(square == KEY, amount & effect.steps, 0) != 0 {
                return player.outcome(played, Err(Stop::KeyToKey));
            }
            // Squares that aren't for sale have a price of 0. Subtracting 1 wraps that to the maximum,
            // so one comparison tests both that there is a price and that it is affordable.
            let price = u64::from(select(owned.contains(player.square), 0, square.price()));
            let buys = price.wrapping_sub(1) < player.cash;
            owned.insert_if(player.square, buys);
            player.unsold -= u32::from(buys);

            let [strands, collects, travels] = [1, 2, 3].map(|corner| player.square == corner * edge);
            let payout = select(collects, player.fund, 0);
            player.fund -= payout;
            player.cash = player.cash + payout + select(travels, player.salary, 0) - select(buys, price, 0);
            player.square = select(travels, 0, player.square);
            let still_held = select(roll.is_double(), 0, player.held.wrapping_sub(1));
            player.held = select(free, select(strands, ISLAND_ROLLS, 0), still_held);
        }
        player.outcome(game.rolls().len() as u32, Ok(()))
    }
}

/// Moves forward, passing the start at most once.
#[inline(always)]
fn advance(player: &mut Player, steps: u32) {
    let square = player.square + steps as usize;
    let laps = square >= player.ring;
    player.square = select(laps, square.wrapping_sub(player.ring), square);
    player.cash += select(laps, player.salary, 0);
}
