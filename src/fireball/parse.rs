//! Text to fields.

use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use super::{Ball, Field, MAX_MOVES, MAX_SIDE};
use crate::scan::tokens::Tokens;
use crate::scan::{InputError, Scanner};
use crate::vector::vectorised;

/// The range of a starting mass and of a speed.
const STRENGTH: RangeInclusive<u32> = 1..=1_000;
const DIRECTION: RangeInclusive<u32> = 0..=7;
/// Fewer balls are read sooner a byte at a time.
const FEWEST_FOR_VECTORS: usize = 4;
/// `1 1 1 1 0` and a separator.
const SHORTEST_BALL_BYTES: usize = 10;

pub(super) fn field(scanner: &mut Scanner) -> Result<Field, InputError> {
    let side = scanner.number("the side N", 4..=MAX_SIDE)?;
    let count = scanner.number("the number of balls M", 0..=side * side)? as usize;
    let moves = scanner.number("the number of moves K", 1..=MAX_MOVES)?;
    let fast = (count >= FEWEST_FOR_VECTORS)
        .then(|| scanner.fast(|text, scratch| vector_balls(text, &mut scratch.tokens, side, count)));
    let balls = fast.flatten().map_or_else(|| plain_balls(scanner, side, count), Ok)?;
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
            scanner.number("a direction", DIRECTION)?,
        ];
        if !placed.add(numbers) {
            let message =
                format!("expected at most one ball in a cell, found a second at row {row}, column {column}");
            return Err(scanner.error_at(start, message));
        }
    }
    Ok(placed.balls)
}

/// The balls and the bytes that they took, if there is nothing unusual about them.
fn vector_balls(text: &[u8], tokens: &mut Tokens, side: u32, count: usize) -> Option<(Vec<Ball>, usize)> {
    /// Few enough for their tokens to stay in the first-level cache.
    const AT_A_TIME: usize = 128;
    let (mut placed, mut offset) = (Placed::new(side, count, text), 0);
    while placed.balls.len() < count {
        let wanted = 5 * AT_A_TIME.min(count - placed.balls.len());
        let numbers = vectorised!(simd => tokens.read::<_, false>(simd, &text[offset..], wanted))?;
        for &ball @ [row, column, mass, speed, direction] in numbers[..wanted].as_chunks().0 {
            let on_grid = (1..=side).contains(&row) && (1..=side).contains(&column);
            if !(on_grid
                && STRENGTH.contains(&mass)
                && STRENGTH.contains(&speed)
                && DIRECTION.contains(&direction)
                && placed.add(ball))
            {
                return None;
            }
        }
        offset += tokens.end_of(wanted - 1);
    }
    Some((placed.balls, offset))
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
