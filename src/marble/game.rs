//! A parsed game. Each square and each card is packed into 32 bits: its kind in the low bits, and its
//! amount above.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::padded::Padded;

/// The longest side of a board that the suite takes.
pub const MAX_SIDE: u32 = 100;
/// The most rolls that the suite takes.
pub const MAX_ROLLS: u32 = 1_000_000;

pub(super) const SIDE: RangeInclusive<u32> = 3..=MAX_SIDE;
/// The valid range of the starting cash, the salary and a card's amount.
pub(super) const MONEY: RangeInclusive<u32> = 1..=10_000_000;
pub(super) const PRICE: RangeInclusive<u32> = 1..=100_000;
pub(super) const ROLLS: RangeInclusive<u32> = 1..=MAX_ROLLS;

/// How many low bits of a square or a card hold its kind.
pub(super) const KIND_BITS: u32 = 3;

/// What a square is. The first four are the corners, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum SquareKind {
    Start,
    Island,
    Fund,
    Space,
    Key,
    City,
}

/// A square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Square(pub(super) u32);

impl Square {
    pub(super) const fn new(kind: SquareKind, price: u32) -> Self {
        Self(price << KIND_BITS | kind as u32)
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> SquareKind {
        match self.0 % (1 << KIND_BITS) {
            0 => SquareKind::Start,
            1 => SquareKind::Island,
            2 => SquareKind::Fund,
            3 => SquareKind::Space,
            4 => SquareKind::Key,
            _ => SquareKind::City,
        }
    }

    /// A city's price; 0 for any other square.
    #[inline]
    pub fn price(self) -> u32 {
        self.0 >> KIND_BITS
    }
}

/// What a card does, in the judge's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    /// The bank pays the player.
    Receive,
    /// The player pays the bank.
    Pay,
    /// The player pays into the fund.
    Donate,
    /// The player moves forward.
    Move,
}

impl CardKind {
    pub(super) const ALL: [Self; 4] = [Self::Receive, Self::Pay, Self::Donate, Self::Move];
}

/// A golden key card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Card(pub(super) u32);

impl Card {
    pub(super) const fn new(kind: CardKind, amount: u32) -> Self {
        Self(amount << KIND_BITS | kind as u32)
    }

    /// What it does.
    #[inline]
    pub fn kind(self) -> CardKind {
        match self.0 % 4 {
            0 => CardKind::Receive,
            1 => CardKind::Pay,
            2 => CardKind::Donate,
            _ => CardKind::Move,
        }
    }

    /// The money, or the number of squares.
    #[inline]
    pub fn amount(self) -> u32 {
        self.0 >> KIND_BITS
    }
}

/// A throw of two dice, four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Roll(u8);

impl Roll {
    pub(super) fn new(first: u32, second: u32) -> Self {
        Self((first | second << 4) as u8)
    }

    /// The two dice.
    #[inline]
    pub fn dice(self) -> [u32; 2] {
        [self.0 & 15, self.0 >> 4].map(u32::from)
    }

    /// Their sum.
    #[inline]
    pub fn sum(self) -> u32 {
        self.dice().iter().sum()
    }

    /// Whether they are equal.
    #[inline]
    pub fn is_double(self) -> bool {
        let [first, second] = self.dice();
        first == second
    }
}

/// The judge's largest board, deck and number of rolls, rounded up: what a game holds without allocating.
pub(super) const INLINE_SQUARES: usize = 36;
pub(super) const INLINE_CARDS: usize = 32;
pub(super) const INLINE_ROLLS: usize = 64;

/// A game as the input gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) cash: u32,
    pub(super) salary: u32,
    pub(super) cities: u32,
    pub(super) board: Padded<Square, INLINE_SQUARES>,
    pub(super) deck: Padded<Card, INLINE_CARDS>,
    pub(super) rolls: Padded<Roll, INLINE_ROLLS>,
}

impl Game {
    /// A game for a parser to fill in.
    pub(super) const BLANK: Self = Self {
        cash: 0,
        salary: 0,
        cities: 0,
        board: Padded::empty(Square(0)),
        deck: Padded::empty(Card(0)),
        rolls: Padded::empty(Roll(0)),
    };

    /// S, the cash at the start.
    pub fn cash(&self) -> u32 {
        self.cash
    }

    /// W, the salary for a lap.
    pub fn salary(&self) -> u32 {
        self.salary
    }

    /// How many squares are cities.
    pub fn cities(&self) -> u32 {
        self.cities
    }

    /// Every square from the start on, corners included.
    pub fn board(&self) -> &[Square] {
        &self.board
    }

    /// The cards, in the order drawn.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// The rolls, in order.
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }
}

/// The corners, in order.
pub(super) const CORNERS: [SquareKind; 4] =
    [SquareKind::Start, SquareKind::Island, SquareKind::Fund, SquareKind::Space];

/// The corner on this square of a ring with `edge` squares to a side, if it is one.
pub(super) fn corner(place: u32, edge: u32) -> Option<Square> {
    place.is_multiple_of(edge).then(|| Square::new(CORNERS[(place / edge) as usize], 0))
}
