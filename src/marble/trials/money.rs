//! Finds amounts, by bisection, at which one coin decides whether a game is won.

use super::sketch::{BILL, DONATION, MOST_MONEY, MOST_PRICE, MOVE, Sketch};
use crate::problem::Rng;
use crate::problem::trials::{boundary, favouring_ends, pick};

/// With no salary or card above this amount, sixty rolls can't earn the price of the dearest city.
pub const MODEST: u64 = 500;

/// Which kind of amount is tried first as the one that decides the game.
#[derive(Clone, Copy)]
enum Pinch {
    Start,
    Anywhere,
    Card,
    City,
}

/// An amount that can be raised until the game is lost.
#[derive(Clone, Copy)]
enum Charge {
    Price(usize),
    Card(usize),
}

impl Charge {
    /// The amount and its limit.
    fn of(self, game: &mut Sketch) -> (&mut u64, u64) {
        match self {
            Self::Price(place) => (game.prices[place].get_or_insert(1), MOST_PRICE),
            Self::Card(index) => (&mut game.cards[index].amount, MOST_MONEY),
        }
    }
}

/// Draws every amount, up to `unit` or its own limit.
pub fn deal(rng: &mut Rng, game: &mut Sketch, unit: u64) {
    game.salary = favouring_ends(rng, 1..=unit);
    for card in game.cards.iter_mut().filter(|card| card.kind != MOVE) {
        card.amount = favouring_ends(rng, 1..=unit);
    }
    game.prices.iter_mut().flatten().for_each(|price| *price = favouring_ends(rng, 1..=unit.min(MOST_PRICE)));
}

/// A game won with no coin to spare, and the same game lost by one coin; or only the win, if no amount
/// matters. The coin is usually missed late in the game, so that every earlier payment affects the
/// answer.
pub fn twins(rng: &mut Rng, game: Sketch) -> Vec<Sketch> {
    let pinch =
        pick(rng, &[Pinch::Start, Pinch::Anywhere, Pinch::Card, Pinch::Card, Pinch::City, Pinch::City]);
    pinched(rng, game, pinch)
}

/// Twins that are decided by the last city's price, or failing that by the last card.
pub fn late_twins(rng: &mut Rng, game: Sketch) -> Vec<Sketch> {
    pinched(rng, game, Pinch::City)
}

fn pinched(rng: &mut Rng, mut game: Sketch, pinch: Pinch) -> Vec<Sketch> {
    let visits = game.drop_unvisited();
    let pays = |index: &usize| [BILL, DONATION].contains(&game.cards[*index].kind);
    let payments: Vec<_> = (0..game.cards.len()).rev().filter(pays).collect();
    game.cash = MOST_MONEY;
    while !game.wins() {
        if payments.iter().all(|&index| game.cards[index].amount == 1) {
            return Vec::new();
        }
        payments.iter().for_each(|&index| game.cards[index].amount = game.cards[index].amount.div_ceil(2));
    }
    // Starting poor, the player must pass some cities by and buy them on a later visit.
    let needy = by_cash(&game, MOST_MONEY, 0);
    game.cash = (needy[0].cash + rng.below(2) * rng.below(game.salary + 2)).min(MOST_MONEY);

    let cities = visits.iter().rev().take(2).map(|&place| Charge::Price(place));
    let mut charges: Vec<_> = cities.chain(payments.into_iter().map(Charge::Card)).collect();
    match pinch {
        Pinch::Start => return needy,
        Pinch::Anywhere => rng.shuffle(&mut charges),
        Pinch::Card => charges.sort_by_key(|charge| matches!(charge, Charge::Price(_))),
        Pinch::City => {}
    }
    charges.into_iter().find_map(|charge| by_charge(&game, charge)).unwrap_or(needy)
}

/// Bisects between a starting cash that wins and one that loses. A twin with no cash is invalid, and is
/// dropped.
fn by_cash(game: &Sketch, winning: u64, losing: u64) -> Vec<Sketch> {
    let with = |cash| game.with(|game| game.cash = cash);
    let (winning, losing) = boundary(winning, losing, |cash| with(cash).wins());
    [winning, losing].into_iter().filter(|&cash| cash > 0).map(with).collect()
}

fn by_charge(game: &Sketch, charge: Charge) -> Option<Vec<Sketch>> {
    let with = |amount| game.with(|game| *charge.of(game).0 = amount);
    let (now, limit) = {
        let mut copy = game.clone();
        let (amount, limit) = charge.of(&mut copy);
        (*amount, limit)
    };
    if with(limit).wins() || !game.wins() {
        return None;
    }
    let (won, lost) = boundary(now, limit, |amount| with(amount).wins());
    // If a card is drawn several times, one more coin on it costs several coins. Adjusting the starting
    // cash narrows the gap back to one.
    let (lost, richer) = (with(lost), (game.cash + game.rolls.len() as u64).min(MOST_MONEY));
    let mended = lost.with(|game| game.cash = richer).wins();
    Some(if mended { by_cash(&lost, richer, game.cash) } else { vec![with(won), lost] })
}
