//! The kernels of the `simd` strategy: a population in columns, and two ways to play a move.

mod columns;
mod dense;
mod lane_rules;
mod sparse;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use self::columns::{Columns, Lanes, View};
use self::lane_rules::Geometry;
use super::{Ball, Field};
use crate::vector::ops::MAX_WORDS;

/// How many balls pass from the vector stage to the scalar one at a time. Enough that the scalar
/// stage doesn't wait for the stores, and few enough to stay in the first-level cache.
const CHUNK: usize = 128;

/// The scalar stages take this many balls to a turn of their loop, which would otherwise be
/// too short for the processor to run at full speed.
const UNROLL: usize = 8;

/// More balls met in one cell than a tally can count.
#[derive(Debug)]
pub(super) struct Overflow;

/// The balls, and the buffers that moving them needs.
#[derive(Default)]
pub(super) struct Swarm {
    geometry: Geometry,
    balls: Columns,
    /// Piles that stand for four balls each.
    piles: Columns,
    grid: dense::Grid,
    marks: sparse::Marks,
    chunk: Box<Chunk>,
}

/// What passes between the vector and the scalar stages of a move.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Chunk {
    /// Where each ball lands, and its tally; for piles, a row for each of the four.
    cells: [[u32; CHUNK]; 4],
    tallies: [[u64; CHUNK]; 4],
    /// The balls that landed on another.
    latecomers: [u32; CHUNK + MAX_WORDS],
}

impl Default for Box<Chunk> {
    fn default() -> Self {
        bytemuck::zeroed_box()
    }
}

impl Swarm {
    /// Starts afresh with the balls of a field.
    #[inline(always)]
    pub fn fill(&mut self, field: &Field) {
        self.geometry = Geometry::new(field.side.into());
        (self.balls.len, self.piles.len) = (0, 0);
        // Room for the usual growth, so that the columns are seldom copied.
        self.balls.make_room(2 * field.balls.len());
        self.balls.len = field.balls.len();
        let mut view = self.balls.view();
        for (at, ball) in field.balls.iter().enumerate() {
            view.set(at, ball);
        }
    }

    pub fn len(&self) -> usize {
        self.balls.len + 4 * self.piles.len
    }

    #[inline(always)]
    pub fn balls<S: Simd>(&mut self, simd: S) -> Vec<Ball> {
        self.split_piles(simd);
        let (len, view) = (self.balls.len, self.balls.view());
        (0..len).map(|at| view.get(at)).collect()
    }

    /// Replaces each pile with its four balls.
    #[inline(always)]
    fn split_piles<S: Simd>(&mut self, simd: S) {
        let (count, mut end) = (self.piles.len, self.balls.len);
        self.balls.make_room(end + 4 * count);
        let (piles, mut balls) = (self.piles.view(), self.balls.view());
        for at in (0..count).step_by(S::u32s::LEN) {
            let children = piles.load(simd, at).first_child();
            for quarters in 0..4 {
                balls.store(children.turned(quarters), end);
                end += S::u32s::LEN.min(count - at);
            }
        }
        (self.balls.len, self.piles.len) = (end, 0);
    }
}

/// Sorts cells after a move: a lone ball stays, a pile with mass enough will split, the rest go.
struct Sorter<'a, S: Simd> {
    balls: View<'a>,
    piles: View<'a>,
    kept: usize,
    splitting: usize,
    counted: S::u32s,
}

impl<'a, S: Simd> Sorter<'a, S> {
    /// The first `kept` balls stay as they are.
    #[inline(always)]
    fn new(simd: S, balls: &'a mut Columns, piles: &'a mut Columns, kept: usize) -> Self {
        Self {
            balls: balls.view(),
            piles: piles.view(),
            kept,
            splitting: 0,
            counted: S::u32s::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn sort(&mut self, cells: Lanes<S>) {
        self.counted += cells.count();
        self.balls.push(cells, cells.count().simd_eq(1), &mut self.kept);
        self.piles.push(cells, cells.splits(), &mut self.splitting);
    }

    /// The numbers of balls and of piles, if all the `landed` balls were counted.
    #[inline(always)]
    fn finish(self, landed: usize) -> Result<(usize, usize), Overflow> {
        if self.counted.reduce_sum() as usize == landed {
            Ok((self.kept, self.splitting))
        } else {
            Err(Overflow)
        }
    }
}
