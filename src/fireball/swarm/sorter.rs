//! The end of a move: each occupied cell goes to the list of lone balls, to the list of piles, or nowhere.

use fearless_simd::prelude::*;

use super::columns::{Columns, Lanes, View};

/// Sorts the cells after a move. A lone ball is kept, a pile with enough mass is kept to be split, and
/// lighter piles vanish.
pub struct Sorter<'a> {
    pub balls: View<'a>,
    piles: View<'a>,
    kept: usize,
    splitting: usize,
}

impl<'a> Sorter<'a> {
    /// The first `kept` balls stay as they are.
    #[inline(always)]
    pub fn new(balls: &'a mut Columns, piles: &'a mut Columns, kept: usize) -> Self {
        Self { balls: balls.view(), piles: piles.view(), kept, splitting: 0 }
    }

    #[inline(always)]
    pub fn sort<S: Simd>(&mut self, cells: Lanes<S>) {
        self.balls.push(cells, cells.count().simd_eq(1), &mut self.kept);
        self.piles.push(cells, cells.splits(), &mut self.splitting);
    }

    /// Returns the numbers of balls and of piles.
    #[inline(always)]
    pub fn finish(self) -> (usize, usize) {
        (self.kept, self.splitting)
    }
}
