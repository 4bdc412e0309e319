//! Games whose answer depends on one coin or one roll.
//!
//! The answer is only WIN or LOSE, and on a random game most mistakes don't change it. So games are made
//! in pairs, called twins: one is won with nothing to spare, and the other is lost by one coin.
//!
//! ```text
//! the program has      too little cash   too much cash   another path
//! the twin that wins       catches it                      catches it
//! the twin that loses                      catches it
//! ```
//!
//! No rule is restated here. The dice are chosen, and the amounts found by bisection, by running the
//! reference.

mod edges;
mod money;
mod path;
mod sketch;

use self::money::MODEST;
use self::path::Taste;
use self::sketch::{MOST_MONEY, MOST_PRICE, MOST_ROLLS, MOST_SIDE, Sketch};
use crate::problem::trials::{Oracle, OutOfTime, Shrinker, favouring_ends, pick};
use crate::problem::{Rng, Trials};

pub(super) const TRIALS: Trials = Trials { draw, edges: edges::all, for_judge, shrink };

fn draw(rng: &mut Rng, scale: u64) -> Vec<String> {
    let side = favouring_ends(rng, 3..=(3 + scale / 8).min(MOST_SIDE));
    let length = 2 + (MOST_ROLLS as u64 - 2) * scale / Trials::TOP_SCALE;
    let most_cards = pick(rng, &[4, 4 * side - 8]).min(length);
    let (keys, cards) = (rng.within(2..=6), favouring_ends(rng, 1..=most_cards.min(4 * side - 8)));
    let mut game = path::board(rng, side, keys, cards);
    let taste = pick(rng, &[Taste::Mixed, Taste::Mixed, Taste::Mixed, Taste::Corners, Taste::Keys]);
    path::walk(rng, &mut game, length as usize, taste);
    let unit = pick(rng, &[9, 30, MODEST, MODEST, Trials::scaled(scale, 9, MOST_PRICE), MOST_MONEY]);
    money::deal(rng, &mut game, unit);

    let mut games = money::twins(rng, game.clone());
    let extra = games.first().zip(games.last()).and_then(|(won, lost)| match rng.below(6) {
        // Without its last roll, which often buys the last city.
        0 => Some(won.with(|game| game.rolls.truncate(game.rolls.len() - 1))),
        // Bankrupt on the very last roll, with every city bought.
        1 => lost.end().map(|end| {
            lost.with(|game| {
                game.rolls.truncate(end.rolls as usize);
                game.drop_unvisited();
            })
        }),
        // Rich, and short of a single city that is never reached.
        2 => (0..game.prices.len())
            .find(|&place| game.prices[place].is_some() && won.prices[place].is_none())
            .map(|place| won.free().with(|game| game.prices[place] = Some(1))),
        _ => None,
    });
    games.extend(extra);
    games.iter().filter(|game| game.end().is_some()).map(Sketch::to_string).collect()
}

fn for_judge(text: &str) -> Option<String> {
    let game = Sketch::read(text);
    (game.side <= MOST_SIDE && game.rolls.len() <= MOST_ROLLS).then(|| game.to_string())
}

fn shrink(text: &str, oracle: Oracle) -> Result<(), OutOfTime> {
    let mut shrinker = Shrinker::new(Sketch::read(text), oracle);
    let rng = &mut Rng::new(text.len() as u64);
    // The failure depends on the amounts being exact, which nearly any edit spoils. So after a path is
    // shortened, it gets a new ending and new amounts that make twins again.
    let mut rebalanced = |shrinker: &mut Shrinker<Sketch>, mut game: Sketch| {
        if rng.below(4) > 0 {
            game = game.free();
            path::reach_new_city(rng, &mut game);
        }
        money::deal(rng, &mut game, 5);
        let mut twins = money::twins(rng, game);
        twins.iter_mut().for_each(Sketch::drop_undrawn);
        twins.into_iter().try_fold(false, |kept, game| Ok(kept || shrinker.offer(game)?))
    };
    shrinker.attempt(Sketch::drop_undrawn)?;
    let mut length = 0;
    while length <= shrinker.best.rolls.len() {
        let start = shrinker.best.with(|game| game.rolls.truncate(length));
        rebalanced(&mut shrinker, start)?;
        length += 1 + length / 4;
    }
    shrinker.thin(|game| &mut game.rolls)?;
    shrinker.thin(|game| &mut game.cards)?;
    for index in (0..shrinker.best.rolls.len()).rev() {
        // Two rolls become one, which keeps the rest of the path more often than losing one does.
        if let Some(&[first, second]) = shrinker.best.rolls.get(index..index + 2) {
            let sum = first.iter().chain(&second).sum::<u64>() % (4 * shrinker.best.side - 4);
            let joined = [sum / 2, sum.div_ceil(2)];
            let game = shrinker.best.with(|game| drop(game.rolls.splice(index..index + 2, [joined])));
            if game.end().is_some() && !shrinker.offer(game.clone())? {
                rebalanced(&mut shrinker, game)?;
            }
        }
    }
    lower_amounts(&mut shrinker)
}

fn lower_amounts(shrinker: &mut Shrinker<Sketch>) -> Result<(), OutOfTime> {
    for place in 0..shrinker.best.prices.len() {
        if let Some(price) = shrinker.best.prices[place]
            && !shrinker.attempt(|game| game.prices[place] = None)?
        {
            shrinker.lower(1, price, |game, price| game.prices[place] = Some(price))?;
        }
    }
    for (index, card) in shrinker.best.cards.clone().into_iter().enumerate() {
        shrinker.lower(1, card.amount, |game, amount| game.cards[index].amount = amount)?;
    }
    shrinker.lower(1, shrinker.best.salary, |game, salary| game.salary = salary)?;
    shrinker.lower(1, shrinker.best.cash, |game, cash| game.cash = cash)
}
