//! The end of a move: each occupied cell goes to the list of lone balls, to the list of piles, or nowhere.

use fearless_simd::prelude::*;

use super::columns::{Columns, Lanes, View};

/// More balls met in one cell than a tally can count.
#[derive(Debug)]
pub struct Overflow;

/// Sorts the cells after a move. A lone ball is kept, a pile with enough mass is kept to be split, and
/// lighter piles vanish.
pub struct Sorter<'a, S: Simd> {
    pub balls: View<'a>,
    piles: View<'a>,
    kept: usize,
    splitting: usize,
    counted: S::u32s,
}

impl<'a, S: Simd> Sorter<'a, S> {
    /// The first `kept` balls stay as they are.
    #[inline(always)]
    pub fn new(simd: S, balls: &'a mut Columns, piles: &'a mut Columns, kept: usize) -> Self {
        Self {
            balls: balls.view(),
            piles: piles.view(),
            kept,
            splitting: 0,
            counted: S::u32s::splat(simd, 0),
        }
    }

    #[inline(always)]
    pub fn sort(&mut self, cells: Lanes<S>) {
        self.counted += cells.count();
        self.balls.push(cells, cells.count().simd_eq(1), &mut self.kept);
        self.piles.push(cells, cells.splits(), &mut self.splitting);
    }

    /// Returns the numbers of balls and of piles. If the tallies don't add up to `landed` balls, one has
    /// overflowed.
    #[inline(always)]
    pub fn finish(self, landed: usize) -> Result<(usize, usize), Overflow> {
        if self.counted.reduce_sum() as usize == landed {
            Ok((self.kept, self.splitting))
        } else {
            Err(Overflow)
        }
    }
}
