//! A game as plain numbers, for building and editing, played by the reference.

use std::fmt;

use crate::marble::{EndState, Marble};
use crate::problem::trials::play;
use crate::scan::is_separator;

pub const MOST_SIDE: u64 = 10;
pub const MOST_ROLLS: usize = 60;
pub const MOST_MONEY: u64 = 10_000_000;
pub const MOST_PRICE: u64 = 100_000;

pub const GIFT: u64 = 1;
pub const BILL: u64 = 2;
pub const DONATION: u64 = 3;
pub const MOVE: u64 = 4;

#[derive(Clone)]
pub struct Sketch {
    pub side: u64,
    pub cash: u64,
    pub salary: u64,
    pub cards: Vec<Card>,
    /// The ordinary squares: a city's price, or none for a golden key.
    pub prices: Vec<Option<u64>>,
    pub rolls: Vec<[u64; 2]>,
}

#[derive(Clone, Copy)]
pub struct Card {
    pub kind: u64,
    pub amount: u64,
}

impl Sketch {
    /// Reads a game that parses.
    pub fn read(text: &str) -> Self {
        // `L` comes before a price, so dropping it leaves one token a square, and `G` reads as 0.
        let tokens = text.split(is_separator).filter(|token| !matches!(*token, "" | "L" | "l"));
        let mut numbers = tokens.map(|token| token.parse().unwrap_or(0));
        let mut next = || numbers.next().unwrap_or(0);
        let (side, cash, salary) = (next(), next(), next());
        let cards = (0..next()).map(|_| Card { kind: next(), amount: next() }).collect();
        let prices = (8..4 * side).map(|_| Some(next()).filter(|&price| price > 0)).collect();
        let rolls = (0..next()).map(|_| [next(), next()]).collect();
        Self { side, cash, salary, cards, prices, rolls }
    }

    /// None if the game is not valid.
    pub fn end(&self) -> Option<EndState> {
        play::<Marble>(self)?.ok()
    }

    pub fn wins(&self) -> bool {
        self.end().is_some_and(|end| end.won)
    }

    /// A copy with one edit.
    pub fn with(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy);
        copy
    }

    /// The same path with money to spare, so that every city reached is bought.
    pub fn free(&self) -> Self {
        self.with(|free| {
            free.cash = MOST_MONEY;
            free.cards.iter_mut().filter(|card| card.kind != MOVE).for_each(|card| card.amount = 1);
            free.prices.iter_mut().flatten().for_each(|price| *price = 1);
        })
    }

    /// A square's place among the ordinary ones; none for a corner.
    pub fn place(&self, square: u32) -> Option<usize> {
        let edge = self.side as u32 - 1;
        (!square.is_multiple_of(edge)).then(|| (square - square / edge - 1) as usize)
    }

    /// The places of the cities that the path reaches, in the order of first visits.
    pub fn visits(&self) -> Vec<usize> {
        let (mut prefix, mut visits) = (self.free().with(|prefix| prefix.rolls.clear()), Vec::new());
        for &roll in &self.rolls {
            prefix.rolls.push(roll);
            let place = prefix.end().and_then(|end| self.place(end.square));
            visits.extend(place.filter(|place| self.prices[*place].is_some() && !visits.contains(place)));
        }
        visits
    }

    /// Cuts the deck to the fewest cards with which the game ends just the same.
    pub fn drop_undrawn(&mut self) {
        let end = self.end();
        let same = |&count: &usize| self.with(|game| game.cards.truncate(count)).end() == end;
        self.cards.truncate((1..self.cards.len()).find(same).unwrap_or(usize::MAX));
    }

    /// Turns the cities that are never reached into golden keys, which leaves the path unchanged.
    /// Returns the places of the remaining cities.
    pub fn drop_unvisited(&mut self) -> Vec<usize> {
        let visits = self.visits();
        for (place, price) in self.prices.iter_mut().enumerate() {
            *price = price.filter(|_| visits.contains(&place));
        }
        visits
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::with_capacity(1024);
        let line = crate::problem::write_line;
        line(&mut text, &[self.side, self.cash, self.salary, self.cards.len() as u64]);
        self.cards.iter().for_each(|card| line(&mut text, &[card.kind, card.amount]));
        for &price in &self.prices {
            text.push_str(if price.is_some() { "L " } else { "G\n" });
            price.inspect(|&price| line(&mut text, &[price]));
        }
        line(&mut text, &[self.rolls.len() as u64]);
        self.rolls.iter().for_each(|roll| line(&mut text, roll));
        formatter.write_str(&text)
    }
}
