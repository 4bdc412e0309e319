//! Text to fields.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::marks::Marks;
use super::{Ball, Field, MAX_MOVES, MAX_SIDE};
use crate::scan::tokens::{self, NoLetters, Tokens};
use crate::scan::{InputError, Scanner};
use crate::vector::ops::load;
use crate::vector::vectorised;

/// The range of a starting mass and of a speed.
const STRENGTH: RangeInclusive<u32> = 1..=1_000;
const DIRECTION: RangeInclusive<u32> = 0..=7;
/// With fewer balls than this, the plain parser is faster.
const FEWEST_FOR_VECTORS: usize = 4;
/// After the fast path has stopped, this many balls are read plainly before it is tried again.
const PLAIN_RUN: usize = 16;
/// The numbers of three balls, which nearly fill a vector.
const CHECKED_TOGETHER: usize = 15;
/// `1 1 1 1 0` and a separator.
const SHORTEST_BALL_BYTES: usize = 10;

thread_local! {
    /// Reused from case to case, so that a few balls on a large grid don't clear the grid each time. `simd` has
    /// marks of its own: if it shared these, its first call and its memory would be measured without them.
    static TAKEN: RefCell<Marks> = RefCell::default();
}

pub(super) fn field(scanner: &mut Scanner) -> Result<Field, InputError> {
    let side = scanner.number("the side N", 4..=MAX_SIDE)?;
    let count = scanner.number("the number of balls M", 0..=side * side)? as usize;
    let moves = scanner.number("the number of moves K", 1..=MAX_MOVES)?;
    let balls = TAKEN.with_borrow_mut(|taken| balls(scanner, side, count, taken))?;
    Ok(Field { side: side as u16, moves, balls })
}

fn balls(scanner: &mut Scanner, side: u32, count: usize, taken: &mut Marks) -> Result<Vec<Ball>, InputError> {
    let mut placed = Placed::new(side, count, scanner.bytes_left(), taken);
    while placed.balls.len() < count {
        if count >= FEWEST_FOR_VECTORS && tokens::are_fast() {
            scanner.fast(|text, scratch| {
                vectorised!(simd => vector_balls(simd, Tokens::new(text, &mut scratch.tokens), count, &mut placed))
            });
        }
        plain_balls(scanner, PLAIN_RUN.min(count - placed.balls.len()), &mut placed)?;
    }
    Ok(placed.balls)
}

fn plain_balls(scanner: &mut Scanner, count: usize, placed: &mut Placed) -> Result<(), InputError> {
    let side = placed.side;
    for _ in 0..count {
        let start = scanner.next_token_offset();
        let numbers @ [row, column, ..] = [
            scanner.number("a row", 1..=side)?,
            scanner.number("a column", 1..=side)?,
            scanner.number("a mass", STRENGTH)?,
            scanner.number("a speed", STRENGTH)?,
            scanner.number("a direction", DIRECTION)?,
        ];
        if placed.add(&[numbers]) == 0 {
            let message =
                format!("expected at most one ball in a cell, found a second at row {row}, column {column}");
            return Err(scanner.error_at(start, message));
        }
    }
    Ok(())
}

/// Places balls until there are `count` or something is unusual, and gives the bytes taken.
#[inline(always)]
fn vector_balls<S: Simd>(simd: S, mut tokens: Tokens<NoLetters>, count: usize, placed: &mut Placed) -> usize {
    /// Few enough for their tokens to stay in the first-level cache.
    const AT_A_TIME: usize = 192;
    while placed.balls.len() < count {
        let wanted = AT_A_TIME.min(count - placed.balls.len());
        let (numbers, ready) = tokens.peek(simd, 5 * wanted);
        let ready = 5 * wanted.min(ready / 5);
        if ready < CHECKED_TOGETHER || !all_in_range(simd, numbers, ready, placed.side) {
            break;
        }
        let added = placed.add(numbers[..ready].as_chunks().0);
        tokens.take(5 * added);
        if added < wanted {
            break;
        }
    }
    tokens.bytes_with(0)
}

/// Checks the first `wanted` numbers, which are those of three balls or more.
#[inline(always)]
fn all_in_range<S: Simd>(simd: S, numbers: &[u32], wanted: usize, side: u32) -> bool {
    let ranges = [1..=side, 1..=side, STRENGTH, STRENGTH, DIRECTION];
    let least = u32x16::from_fn(simd, |lane| *ranges[lane % 5].start());
    let spans = u32x16::from_fn(simd, |lane| *ranges[lane % 5].end()) - least;
    let mut largest = u32x16::splat(simd, 0);
    for at in (0..wanted).step_by(CHECKED_TOGETHER) {
        // The last three balls may overlap the three before.
        largest = largest.max(load::<S, u32x16<S>>(simd, numbers, at.min(wanted - CHECKED_TOGETHER)) - least);
    }
    largest.simd_le(spans).to_bitmask().trailing_ones() as usize >= CHECKED_TOGETHER
}

/// The balls read so far, and their cells.
struct Placed<'a> {
    side: u32,
    balls: Vec<Ball>,
    /// A cell is taken if it holds this case's ticket.
    taken: &'a mut [u32],
    ticket: u32,
}

impl<'a> Placed<'a> {
    /// Room is made only for as many balls as the text can hold, whatever the header says.
    fn new(side: u32, count: usize, bytes_left: Option<usize>, marks: &'a mut Marks) -> Self {
        let ticket = marks.issue((side * side) as usize, 1);
        let balls =
            Vec::with_capacity(bytes_left.map_or(count, |bytes| count.min(bytes / SHORTEST_BALL_BYTES)));
        Self { side, balls, taken: &mut marks.cells, ticket }
    }

    /// Adds balls whose numbers are in range, up to the first whose cell is taken. Says how many.
    #[inline(always)]
    fn add(&mut self, balls: &[[u32; 5]]) -> usize {
        let (taken, side, ticket) = (&mut self.taken[..], self.side, self.ticket);
        let clashes = |&[row, column, ..]: &[u32; 5]| {
            let cell = (row * side + column - (side + 1)) as usize;
            std::mem::replace(&mut taken[cell], ticket) == ticket
        };
        let free = balls.iter().position(clashes).unwrap_or(balls.len());
        self.balls.extend(balls[..free].iter().map(|&[row, column, mass, speed, direction]| Ball {
            row: row as u16 - 1,
            column: column as u16 - 1,
            mass,
            speed: speed as u16,
            direction: direction as u8,
        }));
        free
    }
}
