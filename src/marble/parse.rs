//! Text to games.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::game::corner;
use super::{Card, CardKind, Game, MAX_ROLLS, MAX_SIDE, Roll, Square, SquareKind};
use crate::scan::{InputError, Scanner};

pub(super) const SIDE: RangeInclusive<u32> = 3..=MAX_SIDE;
pub(super) const MONEY: RangeInclusive<u32> = 1..=10_000_000;
pub(super) const PRICE: RangeInclusive<u32> = 1..=100_000;
pub(super) const ROLLS: RangeInclusive<u32> = 1..=MAX_ROLLS;

pub(super) fn game(scanner: &mut Scanner) -> Result<Game, InputError> {
    let edge = scanner.number("the side n", SIDE)? - 1;
    let ring = 4 * edge;
    let cash = scanner.number("the starting cash S", MONEY)?;
    let salary = scanner.number("the salary W", MONEY)?;
    let mut game = Game {
        cash,
        salary,
        cities: 0,
        board: SmallVec::new(),
        deck: SmallVec::new(),
        rolls: SmallVec::new(),
    };
    for _ in 0..scanner.number("the number of cards G", 1..=ring - 4)? {
        let kind = CardKind::ALL[scanner.number("a card's kind", 1..=4)? as usize - 1];
        let amount = match kind {
            CardKind::Move => scanner.number("a card's number of squares", 1..=ring - 1)?,
            _ => scanner.number("a card's amount", MONEY)?,
        };
        game.deck.push(Card::new(kind, amount));
    }
    for place in 0..ring {
        game.board.push(match corner(place, edge) {
            Some(corner) => corner,
            None if scanner.letter("a square, `G` or `L`", b"GL")? == b'G' => Square::new(SquareKind::Key, 0),
            None => {
                game.cities += 1;
                Square::new(SquareKind::City, scanner.number("a price", PRICE)?)
            }
        });
    }
    for _ in 0..scanner.number("the number of rolls I", ROLLS)? {
        game.rolls.push(Roll::new(scanner.number("a die", 1..=6)?, scanner.number("a die", 1..=6)?));
    }
    Ok(game)
}
