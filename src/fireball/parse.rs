//! Text to fields.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use smallvec::{SmallVec, smallvec};

use super::{Ball, Field, MAX_MOVES, MAX_SIDE};
use crate::scan::tokens::{NoLetters, Tokens};
use crate::scan::{InputError, Scanner};
use crate::vector::vectorised;

/// The range of a starting mass and of a speed.
const STRENGTH: RangeInclusive<u32> = 1..=1_000;
const DIRECTION: RangeInclusive<u32> = 0..=7;
/// With fewer balls than this, the plain parser is faster.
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
        if !placed.add(&[numbers]) {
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
        vectorised!(simd => {
            let numbers = tokens.read::<_, NoLetters>(simd, &text[offset..], wanted)?;
            (all_in_range(simd, numbers, wanted, side) && placed.add(numbers[..wanted].as_chunks().0)).then_some(())
        })?;
        offset += tokens.end_of(wanted - 1);
    }
    Some((placed.balls, offset))
}

/// Checks the first `wanted` numbers, three balls at a time.
#[inline(always)]
fn all_in_range<S: Simd>(simd: S, numbers: &[u32], wanted: usize, side: u32) -> bool {
    let ranges = [1..=side, 1..=side, STRENGTH, STRENGTH, DIRECTION];
    let least = u32x16::from_fn(simd, |lane| *ranges[lane % 5].start());
    let spans = u32x16::from_fn(simd, |lane| *ranges[lane % 5].end()) - least;
    let mut valid = true;
    for at in (0..wanted).step_by(15) {
        let fine = (u32x16::from_slice(simd, &numbers[at..at + 16]) - least).simd_le(spans).to_bitmask();
        valid &= fine.trailing_ones() as usize >= 15.min(wanted - at);
    }
    valid
}

/// The balls read so far, and their cells.
struct Placed {
    side: u32,
    balls: Vec<Ball>,
    /// A bit set of the occupied cells. At the judge's size it needs no allocation.
    taken: SmallVec<[u64; 40]>,
}

impl Placed {
    /// Room is made only for as many balls as the text can hold, whatever the header says.
    fn new(side: u32, count: usize, text: &[u8]) -> Self {
        let cells = if count == 0 { 0 } else { side * side };
        let balls = Vec::with_capacity(count.min(text.len() / SHORTEST_BALL_BYTES));
        Self { side, balls, taken: smallvec![0; cells.div_ceil(64) as usize] }
    }

    /// Adds balls whose numbers are in range, and says whether their cells were all free.
    #[inline(always)]
    fn add(&mut self, balls: &[[u32; 5]]) -> bool {
        let (taken, side, mut clashes) = (&mut self.taken[..], self.side, 0);
        self.balls.extend(balls.iter().map(|&[row, column, mass, speed, direction]| {
            let (row, column) = (row - 1, column - 1);
            let cell = (row * side + column) as usize;
            let (word, bit) = (&mut taken[cell / 64], 1 << (cell % 64));
            clashes |= std::mem::replace(word, *word | bit) & bit;
            Ball {
                row: row as u16,
                column: column as u16,
                mass,
                speed: speed as u16,
                direction: direction as u8,
            }
        }));
        clashes == 0
    }
}
