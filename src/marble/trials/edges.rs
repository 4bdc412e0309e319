//! Games at the judge's limits. In each, the answer depends on the value that is at its limit.

use super::money::{self, MODEST};
use super::path::{self, Taste};
use super::sketch::{
    BILL, Card, DONATION, GIFT, MOST_MONEY, MOST_PRICE, MOST_ROLLS, MOST_SIDE, MOVE, Sketch,
};
use crate::problem::Rng;

const MOST_CARDS: u64 = 4 * MOST_SIDE - 8;

pub fn all(rng: &mut Rng) -> Vec<(&'static str, String)> {
    let mut games = Vec::new();
    let mut add_twins = |rng: &mut Rng, name, game| {
        games.extend(money::late_twins(rng, game).into_iter().map(|game| (name, game)));
    };
    for (name, side, keys, cards, length, taste, unit) in [
        ("the least of everything", 3, 4, 1, 1, Taste::Mixed, 1),
        ("the smallest board, the most rolls", 3, 5, 4, MOST_ROLLS, Taste::Mixed, MODEST),
        ("the smallest board, the most money", 3, 4, 4, MOST_ROLLS, Taste::Keys, MOST_MONEY),
        ("the largest board, all cities", MOST_SIDE, 0, 1, MOST_ROLLS, Taste::Cities, MODEST),
        ("the dearest cities", MOST_SIDE, 2, 8, 20, Taste::Cities, MOST_PRICE),
        ("the most of everything", MOST_SIDE, 6, MOST_CARDS, MOST_ROLLS, Taste::Mixed, MOST_MONEY),
    ] {
        let mut game = path::board(rng, side, keys, cards);
        path::walk(rng, &mut game, length, taste);
        money::deal(rng, &mut game, unit);
        add_twins(rng, name, game);
    }
    let game = whole_deck(rng);
    add_twins(rng, "the whole of the largest deck, and its first cards again", game);
    let game = fortune(rng);
    add_twins(rng, "a fortune donated, taken back and paid out", game);

    // One roll to a key, whose card leads all the way round to the square before it.
    let mut game = path::board(rng, MOST_SIDE, 8, 0);
    (game.cards, game.rolls) = (vec![Card { kind: MOVE, amount: 4 * MOST_SIDE - 5 }], vec![[1, 1]]);
    (game.prices[0], game.cash, game.salary) = (Some(MOST_PRICE), 1, MOST_PRICE - 1);
    games.push(("the longest move and the highest price", game.with(|game| game.salary -= 1)));
    games.push(("the longest move and the highest price", game.clone()));
    let last = game.prices.len() - 1;
    games.push(("only the last square unsold", game.with(|game| game.prices[last] = Some(1))));
    for (name, cash) in [("the highest bill, paid", MOST_MONEY), ("the highest bill, unpaid", MOST_MONEY - 1)]
    {
        (game.cards[0], game.prices[0], game.cash) = (Card { kind: BILL, amount: MOST_MONEY }, None, cash);
        games.push((name, game.clone()));
    }
    for held in [0, 2] {
        game.rolls = [vec![[4, 5]], vec![[1, 2]; held]].concat();
        games.push(("the dice run out on the island", game.clone()));
    }
    games.into_iter().map(|(name, game)| (name, game.to_string())).collect()
}

/// Fifty-nine rolls that nearly all draw a card, and a last one that buys the only city.
fn whole_deck(rng: &mut Rng) -> Sketch {
    let mut game = path::board(rng, MOST_SIDE, 8, MOST_CARDS);
    game.cards.iter_mut().filter(|card| card.kind == MOVE).for_each(|card| card.kind = GIFT);
    game.rolls = [vec![[1, 3]; MOST_ROLLS - 1], vec![[1, 2]]].concat();
    let place = game.free().end().and_then(|end| game.place(end.square));
    place.inspect(|&place| game.prices[place] = Some(1));
    money::deal(rng, &mut game, MODEST);
    game
}

/// The cash and then the fund reach 80,000,000, which a 32-bit float can't hold exactly. Bills then
/// claim the money back, so an error of one coin changes the answer.
fn fortune(rng: &mut Rng) -> Sketch {
    let mut game = path::board(rng, MOST_SIDE, 8, 0);
    let deck = [(GIFT, 1, 70), (GIFT, 7, 100), (DONATION, 8, 100), (GIFT, 1, 60), (BILL, 9, 100)];
    for (kind, count, percent) in deck {
        let card = |_| Card { kind, amount: MOST_MONEY / 100 * percent - rng.below(MOST_PRICE) };
        game.cards.extend((0..count).map(card));
    }
    // Two laps in steps of four draw 16 cards, and miss the fund. Then to the fund, and another lap.
    game.rolls = [vec![[2, 2]; 18], vec![[4, 4], [5, 5]], vec![[2, 2]; 11]].concat();
    game
}
