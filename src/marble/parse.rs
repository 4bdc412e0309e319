//! Text to games.

use smallvec::SmallVec;

use super::game::{MONEY, PRICE, ROLLS, corner};
use super::{Card, CardKind, Game, MAX_SIDE, Roll, Square, SquareKind, vector_parse};
use crate::scan::{InputError, Scanner};
use crate::vector::vectorised;

#[inline]
pub(super) fn game(scanner: &mut Scanner) -> Result<Game, InputError> {
    let ring = 4 * (scanner.number("the side n", 3..=MAX_SIDE)? - 1);
    let cash = scanner.number("the starting cash S", MONEY)?;
    let salary = scanner.number("the salary W", MONEY)?;
    let cards = scanner.number("the number of cards G", 1..=ring - 4)? as usize;
    let mut game = Game {
        cash,
        salary,
        cities: 0,
        board: SmallVec::new(),
        deck: SmallVec::new(),
        rolls: SmallVec::new(),
    };

    let fast = scanner.fast(|text, scratch| vectorised!(simd => vector_parse::layout(simd, text, &mut scratch.tokens, ring, cards, &mut game)));
    let rolls = fast.map_or_else(|| plain_layout(scanner, ring, cards, &mut game), Ok)? as usize;
    let fast = scanner.fast(|text, scratch| vectorised!(simd => vector_parse::dice(simd, text, &mut scratch.digits, rolls, &mut game)));
    fast.map_or_else(|| plain_dice(scanner, rolls, &mut game), Ok)?;
    Ok(game)
}

/// Reads the deck and the board into `game`, and gives the number of rolls.
fn plain_layout(scanner: &mut Scanner, ring: u32, cards: usize, game: &mut Game) -> Result<u32, InputError> {
    (game.deck, game.board, game.cities) = Default::default();
    for _ in 0..cards {
        let kind = CardKind::ALL[scanner.number("a card's kind", 1..=4)? as usize - 1];
        let amount = match kind {
            CardKind::Move => scanner.number("a card's number of squares", 1..=ring - 1)?,
            _ => scanner.number("a card's amount", MONEY)?,
        };
        game.deck.push(Card::new(kind, amount));
    }
    for place in 0..ring {
        game.board.push(match corner(place, ring / 4) {
            Some(corner) => corner,
            None if scanner.letter("a square, `G` or `L`", b"GL")? == b'G' => Square::new(SquareKind::Key, 0),
            None => {
                game.cities += 1;
                Square::new(SquareKind::City, scanner.number("a price", PRICE)?)
            }
        });
    }
    scanner.number("the number of rolls I", ROLLS)
}

fn plain_dice(scanner: &mut Scanner, rolls: usize, game: &mut Game) -> Result<(), InputError> {
    game.rolls.clear();
    for _ in 0..rolls {
        game.rolls.push(Roll::new(scanner.number("a die", 1..=6)?, scanner.number("a die", 1..=6)?));
    }
    Ok(())
}
