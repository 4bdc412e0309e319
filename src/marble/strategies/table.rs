//! `enum` with each `match` replaced by a table of function pointers, indexed by the kind.

use crate::marble::player::{Flow, Owned, Player};
use crate::marble::{Game, Marble, Outcome};
use crate::problem::{Count, Idea, Step, Strategy};

/// The last argument is the square's price or the card's amount.
type Effect = fn(&Game, &mut Player, &mut Owned, u32) -> Flow;

/// In the order of [`SquareKind`](crate::marble::SquareKind).
static SQUARES: [Effect; 6] = [
    |_, _, _, _| Ok(()),
    |_, player, _, _| player.strand(),
    |_, player, _, _| player.collect_fund(),
    |_, player, _, _| player.travel(),
    |game, player, owned, _| {
        let card = game.deck()[player.draw()];
        CARDS[card.kind() as usize](game, player, owned, card.amount())
    },
    |_, player, owned, price| player.visit_city(price, owned),
];

/// In the order of [`CardKind`](crate::marble::CardKind).
static CARDS: [Effect; 4] = [
    |_, player, _, amount| player.receive(amount),
    |_, player, _, amount| player.pay(amount),
    |_, player, _, amount| player.donate(amount),
    |game, player, owned, squares| {
        player.follow_card(squares, game.board())?;
        land(game, player, owned)
    },
];

/// A table of function pointers.
#[derive(Clone, Copy, Debug)]
pub struct Table;

impl Strategy<Marble> for Table {
    fn idea(&self) -> Idea {
        Idea {
            name: "table",
            summary: "a table of function pointers",
            explanation: "The kind of a square or a card indexes a table of functions. The effects are the same \
                code as under the match, but each is a real call, so the player lives in memory.",
            choose_when: "Effects are registered at run time, or there are too many kinds for one function.",
            step: Some(Step {
                from: "enum",
                change: "Call through a table of function pointers",
                saves: None,
            }),
            costs: Some((
                Count::Instructions,
                "each effect is a real call, and the player is loaded from memory and stored again in place of staying in registers",
            )),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, game: &Game) -> Outcome {
        Player::play(game, |player, owned| land(game, player, owned))
    }
}

#[inline(always)]
fn land(game: &Game, player: &mut Player, owned: &mut Owned) -> Flow {
    let square = game.board()[player.square];
    SQUARES[square.kind() as usize](game, player, owned, square.price())
}
