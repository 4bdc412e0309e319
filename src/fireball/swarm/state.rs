//! The balls between moves.

use fearless_simd::prelude::*;

use super::chunk::Chunk;
use super::columns::Columns;
use super::lane_rules::Geometry;
use super::marks::Marks;
use crate::fireball::{Ball, Field};

/// The balls, and the buffers that moving them needs.
#[derive(Default)]
pub struct Swarm {
    pub(super) geometry: Geometry,
    pub(super) balls: Columns,
    /// Piles that have not been split yet. Each stands for four balls.
    pub(super) piles: Columns,
    /// For a dense move: a tally for each cell, all zero between moves.
    pub(super) grid: Vec<u64>,
    pub(super) marks: Marks,
    pub(super) chunk: Box<Chunk>,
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
    pub(super) fn split_piles<S: Simd>(&mut self, simd: S) {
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
