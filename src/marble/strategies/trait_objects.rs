//! The object-oriented design: every square and every card is an object that knows its own effect.
//!
//! Building those objects from the parsed game is part of the design, and so of its time.

use crate::marble::player::{Flow, Owned, Player};
use crate::marble::{Card, CardKind, Game, Marble, Outcome, Square, SquareKind};
use crate::problem::{Count, Idea, Step, Strategy};

/// Trait objects.
#[derive(Clone, Copy, Debug)]
pub struct Dyn;

impl Strategy<Marble> for Dyn {
    fn idea(&self) -> Idea {
        Idea {
            name: "dyn",
            summary: "trait objects",
            explanation: "Each square and card becomes a boxed object with its own data and its own effect, \
                reached through a vtable. The objects are built for every game, and that counts as solving.",
            choose_when: "Other people must be able to add kinds of square without touching your code.",
            step: Some(Step {
                from: "table",
                change: "Box each square and card as a trait object",
                saves: None,
            }),
            costs: Some((Count::Instructions, "the objects are allocated and freed for every game")),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, game: &Game) -> Outcome {
        let world = World {
            game,
            squares: game.board().iter().map(square_object).collect(),
            cards: game.deck().iter().map(card_object).collect(),
        };
        Player::play(game, |player, owned| world.land(player, owned))
    }
}

trait Effect {
    fn apply(&self, world: &World, player: &mut Player, owned: &mut Owned) -> Flow;
}

/// Each closure is a type of its own, holding the price or amount that it captures.
impl<F: Fn(&World, &mut Player, &mut Owned) -> Flow> Effect for F {
    fn apply(&self, world: &World, player: &mut Player, owned: &mut Owned) -> Flow {
        self(world, player, owned)
    }
}

struct World<'a> {
    game: &'a Game,
    squares: Vec<Box<dyn Effect>>,
    cards: Vec<Box<dyn Effect>>,
}

impl World<'_> {
    fn land(&self, player: &mut Player, owned: &mut Owned) -> Flow {
        self.squares[player.square].apply(self, player, owned)
    }
}

fn object(effect: impl Fn(&World, &mut Player, &mut Owned) -> Flow + 'static) -> Box<dyn Effect> {
    Box::new(effect)
}

fn square_object(square: &Square) -> Box<dyn Effect> {
    let price = square.price();
    match square.kind() {
        SquareKind::Start => object(|_, _, _| Ok(())),
        SquareKind::Island => object(|_, player, _| player.strand()),
        SquareKind::Fund => object(|_, player, _| player.collect_fund()),
        SquareKind::Space => object(|_, player, _| player.travel()),
        SquareKind::Key => {
            object(|world, player, owned| world.cards[player.draw()].apply(world, player, owned))
        }
        SquareKind::City => object(move |_, player, owned| player.visit_city(price, owned)),
    }
}

fn card_object(card: &Card) -> Box<dyn Effect> {
    let amount = card.amount();
    match card.kind() {
        CardKind::Receive => object(move |_, player, _| player.receive(amount)),
        CardKind::Pay => object(move |_, player, _| player.pay(amount)),
        CardKind::Donate => object(move |_, player, _| player.donate(amount)),
        CardKind::Move => object(move |world, player, owned| {
            player.follow_card(amount, world.game.board())?;
            world.land(player, owned)
        }),
    }
}
