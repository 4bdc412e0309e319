//! Text to games, a token at a time. Only the dice of a long game have a fast path here; a batch has
//! one for whole games, in `vector_parse.rs`.

use super::game::{INLINE_ROLLS, MONEY, PRICE, ROLLS, SIDE, corner};
use super::{Card, CardKind, Game, Roll, Square, SquareKind, dice, vector_parse};
use crate::scan::{InputError, Scanner, tokens};
use crate::vector::vectorised;

#[inline]
pub(super) fn game(scanner: &mut Scanner) -> Result<Game, InputError> {
    let ring = 4 * (scanner.number("the side n", SIDE)? - 1);
    let cash = scanner.number("the starting cash S", MONEY)?;
    let mut game = Game { cash, salary: scanner.number("the salary W", MONEY)?, ..Game::BLANK };
    let cards = scanner.number("the number of cards G", 1..=ring - 4)? as usize;
    for card in &mut game.deck.resize(cards)[..cards] {
        let kind = CardKind::ALL[scanner.number("a card's kind", 1..=4)? as usize - 1];
        let amount = match kind {
            CardKind::Move => scanner.number("a card's number of squares", 1..=ring - 1)?,
            _ => scanner.number("a card's amount", MONEY)?,
        };
        *card = Card::new(kind, amount);
    }
    for (place, square) in (0..ring).zip(game.board.resize(ring as usize)) {
        *square = match corner(place, ring / 4) {
            Some(corner) => corner,
            None if scanner.letter("a square, `G` or `L`", b"GL")? == b'G' => Square::new(SquareKind::Key, 0),
            None => {
                game.cities += 1;
                Square::new(SquareKind::City, scanner.number("a price", PRICE)?)
            }
        };
    }
    let count = scanner.number("the number of rolls I", ROLLS)? as usize;
    rolls(scanner, game.rolls.resize(count), count)?;
    Ok(game)
}

pub(super) fn games(scanner: &mut Scanner, games: &mut Vec<Game>, enough: usize) {
    if tokens::are_fast() {
        scanner.fast(
            |text, scratch| vectorised!(simd => vector_parse::games(simd, text, scratch, games, enough)),
        );
    }
}

/// Reads `count` rolls. Wherever the fast path stops, a few are read plainly before it is tried again.
fn rolls(scanner: &mut Scanner, rolls: &mut [Roll], count: usize) -> Result<(), InputError> {
    let mut done = 0;
    while done < count {
        if count - done > INLINE_ROLLS {
            scanner.fast(|text, scratch| {
                let (read, bytes) =
                    vectorised!(simd => dice::from_text(simd, text, &mut scratch.digits, &mut rolls[done..], count - done));
                done += read;
                bytes
            });
        }
        let end = count.min(done + INLINE_ROLLS);
        for roll in &mut rolls[done..end] {
            *roll = Roll::new(scanner.number("a die", 1..=6)?, scanner.number("a die", 1..=6)?);
        }
        done = end;
    }
    Ok(())
}
