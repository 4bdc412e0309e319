//! Text to fields.

use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use super::{Ball, Field, MAX_MOVES, MAX_SIDE};
use crate::scan::{InputError, Scanner};

/// The range of a starting mass and of a speed.
const STRENGTH: RangeInclusive<u32> = 1..=1_000;
/// `1 1 1 1 0` and a separator.
const SHORTEST_BALL_BYTES: usize = 10;

pub(super) fn field(scanner: &mut Scanner) -> Result<Field, InputError> {
    let side = scanner.number("the side N", 4..=MAX_SIDE)?;
    let count = scanner.number("the number of balls M", 0..=side * side)? as usize;
    let moves = scanner.number("the number of moves K", 1..=MAX_MOVES)?;
    let balls = plain_balls(scanner, side, count)?;
    Ok(Field { side: side as u16, moves, balls })
}

fn plain_balls(scanner: &mut Scanner, side: u32, count: usize) -> Result<Vec<Ball>, InputError> {
    let mut placed = Placed::new(side, count, scanner.rest());
    for _ in 0..count {
        let start = scanner.next_token_offset();
        let numbers @ [row, column, ..] = [
            scanner.number("a row", 1..=side)?,
            scanner.number("a column", 1..=side)?,
            scanner.number("a mass", STRENGTH)?,
            scanner.number("a speed", STRENGTH)?,
            scanner.number("a direction", 0..=7)?,
        ];
        if !placed.add(numbers) {
            let message =
                format!("expected at most one ball in a cell, found a second at row {row}, column {column}");
            return Err(scanner.error_at(start, message));
        }
    }
    Ok(placed.balls)
}

/// The balls read so far, and their cells.
struct Placed {
    side: u32,
    balls: Vec<Ball>,
    /// A bit a cell, without an allocation at the judge's size.
    taken: SmallVec<[u64; 40]>,
}

impl Placed {
    /// Room is made only for as many balls as the text can hold, whatever the header says.
    fn new(side: u32, count: usize, text: &[u8]) -> Self {
        let cells = if count == 0 { 0 } else { side * side };
        let balls = Vec::with_capacity(count.min(text.len() / SHORTEST_BALL_BYTES));
        Self { side, balls, taken: smallvec![0; cells.div_ceil(64) as usize] }
    }

    /// Adds a ball whose numbers are in range, and says whether its cell was free.
    #[inline(always)]
    fn add(&mut self, [row, column, mass, speed, direction]: [u32; 5]) -> bool {
        let (row, column) = (row - 1, column - 1);
        self.balls.push(Ball {
            row: row as u16,
            column: column as u16,
            mass,
            speed: speed as u16,
            direction: direction as u8,
        });
        let cell = (row * self.side + column) as usize;
        let (word, bit) = (&mut self.taken[cell / 64], 1 << (cell % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
