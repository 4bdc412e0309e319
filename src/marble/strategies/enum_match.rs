//! A `match` on the square, and another on the card. The compiler sees every effect, and can
//! inline them all into one loop.

use crate::marble::player::{Flow, Owned, Player};
use crate::marble::{CardKind, Game, Marble, Outcome, SquareKind};
use crate::problem::{Idea, Strategy};

/// `match` on squares and cards.
#[derive(Clone, Copy, Debug)]
pub struct Enum;

impl Strategy<Marble> for Enum {
    fn idea(&self) -> Idea {
        Idea {
            name: "enum",
            summary: "match on squares and cards",
            explanation: "A match on the kind of square, and another on the kind of card. Every effect is inlined \
                into one loop and the player stays in registers, but each match is a jump that the processor has \
                to guess.",
            choose_when: "The kinds are known in advance. It is also the easiest to read.",
            usual: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, game: &Game) -> Outcome {
        Player::play(game, |player, owned| land(game, player, owned))
    }
}

/// Applies the square that a roll has reached.
#[inline(always)]
fn land(game: &Game, player: &mut Player, owned: &mut Owned) -> Flow {
    loop {
        let square = game.board()[player.square];
        return match square.kind() {
            SquareKind::Start => Ok(()),
            SquareKind::Island => player.strand(),
            SquareKind::Fund => player.collect_fund(),
            SquareKind::Space => player.travel(),
            SquareKind::City => player.visit_city(square.price(), owned),
            SquareKind::Key => {
                let card = game.deck()[player.draw()];
                match card.kind() {
                    CardKind::Receive => player.receive(card.amount()),
                    CardKind::Pay => player.pay(card.amount()),
                    CardKind::Donate => player.donate(card.amount()),
                    CardKind::Move => {
                        player.follow_card(card.amount(), game.board())?;
                        continue;
                    }
                }
            }
        };
    }
}
