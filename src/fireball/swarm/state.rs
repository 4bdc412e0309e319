//! The balls between moves.

use fearless_simd::prelude::*;

use super::chunk::Chunk;
use super::columns::Columns;
use super::crowds::Part;
use super::lane_rules::Geometry;
use super::quiet::Stamps;
use crate::fireball::marks::Marks;
use crate::fireball::{Ball, Field};
use crate::vector::ops::{MAX_WORDS, align, store};

/// The balls, and the buffers that moving them needs.
#[derive(Default)]
pub struct Swarm {
    pub(super) geometry: Geometry,
    pub(super) balls: Columns,
    /// Piles that have not been split yet. Each stands for four balls.
    pub(super) piles: Columns,
    /// For moves that leave the list of balls as it is: the velocities of the first so many, from the
    /// buffer's first cache line on.
    pub(super) velocities: Vec<u32>,
    pub(super) known_velocities: usize,
    /// For a dense move: a tally for each cell, all zero between moves.
    pub(super) grid: Vec<u64>,
    /// For a sparse move.
    pub(super) marks: Marks,
    pub(super) crowds: Vec<Part>,
    /// For quiet moves.
    pub(super) stamps: Stamps,
    /// The cell in which each ball lands, laid out as `velocities` is.
    pub(super) landings: Vec<u32>,
    pub(super) newborn: Vec<Ball>,
    pub(super) chunk: Box<Chunk>,
}

impl Swarm {
    /// Starts afresh with the balls of a field.
    #[inline(always)]
    pub fn fill(&mut self, field: &Field) {
        self.geometry = Geometry::new(field.side.into());
        (self.balls.len, self.piles.len, self.known_velocities) = (0, 0, 0);
        self.balls.extend(&field.balls);
    }

    pub fn len(&self) -> usize {
        self.balls.len + 4 * self.piles.len
    }

    #[inline(always)]
    pub fn balls<S: Simd>(&mut self, simd: S) -> Vec<Ball> {
        self.split_piles(simd);
        let len = self.balls.len;
        self.balls.view().to_vec(len)
    }

    /// Makes every ball a lone one with a known velocity.
    #[inline(always)]
    pub(super) fn prepare_flight<S: Simd>(&mut self, simd: S) {
        self.split_piles(simd);
        let (len, balls, width) = (self.balls.len, self.balls.view(), S::u32s::LEN);
        if self.velocities.len() < len + 2 * MAX_WORDS {
            let room = (len + 2 * MAX_WORDS).max(2 * self.velocities.len());
            (self.velocities, self.landings, self.known_velocities) = (vec![0; room], vec![0; room], 0);
        }
        let velocities = align(&mut self.velocities);
        for at in (self.known_velocities / width * width..len).step_by(width) {
            store(self.geometry.velocities(balls.load(simd, at)), velocities, at);
        }
        self.known_velocities = len;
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
