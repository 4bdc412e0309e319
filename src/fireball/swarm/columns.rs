//! Balls and piles as a structure of arrays: three columns of 32-bit words, so that one load fills a
//! vector with the same word of many balls. A *pile* is all the balls in one cell.
//!
//! ```text
//! place    row: 16 | column: 16
//! counts   speed: 18 | odd directions: 7 | balls: 7      these two words are the tally
//! weight   direction: 3 | mass: 29
//! ```
//!
//! The tally of a pile is the sum of its balls' tallies. The sum of directions overflows its word, but
//! it is read only when a ball is alone. The mass always fits. The other fields fit up to 127 balls in a
//! cell, and `crowds.rs` deals with more.

use fearless_simd::prelude::*;

use crate::fireball::Ball;
use crate::vector::ops::{self, MAX_WORDS, load, store};

pub const COUNT_MASK: u32 = (1 << ODD_SHIFT) - 1;
pub const ODD_SHIFT: u32 = 7;
pub const SPEED_SHIFT: u32 = 14;
pub const DIRECTION_SHIFT: u32 = 29;
/// Adding this to a weight turns a ball right by a quarter.
pub const QUARTER_TURN: u32 = 2 << DIRECTION_SHIFT;
pub const MASS_MASK: u32 = (1 << DIRECTION_SHIFT) - 1;

/// A vector of balls or piles.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    pub place: S::u32s,
    pub counts: S::u32s,
    pub weight: S::u32s,
}

/// A list of balls or piles, with room for a whole vector past its end.
#[derive(Default)]
pub struct Columns {
    words: Vec<u32>,
    room: usize,
    pub len: usize,
}

/// The columns as slices of one length, so that one bounds check serves all three.
pub struct View<'a> {
    pub place: &'a mut [u32],
    pub counts: &'a mut [u32],
    pub weight: &'a mut [u32],
}

impl Columns {
    /// Makes room for this many entries, keeping those there are.
    #[inline(always)]
    pub fn make_room(&mut self, entries: usize) {
        if entries + MAX_WORDS > self.room {
            self.grow(entries);
        }
    }

    /// Appends lone balls.
    #[inline(always)]
    pub fn extend(&mut self, balls: &[Ball]) {
        self.make_room(self.len + balls.len());
        let (start, View { place, counts, weight }) = (self.len, self.view());
        let entries = place[start..].iter_mut().zip(&mut counts[start..]).zip(&mut weight[start..]);
        for (ball, ((place, counts), weight)) in balls.iter().zip(entries) {
            let direction = u32::from(ball.direction);
            *place = u32::from(ball.row) << 16 | u32::from(ball.column);
            *counts = u32::from(ball.speed) << SPEED_SHIFT | (direction % 2) << ODD_SHIFT | 1;
            *weight = direction << DIRECTION_SHIFT | ball.mass;
        }
        self.len += balls.len();
    }

    #[cold]
    fn grow(&mut self, entries: usize) {
        // An odd number of cache lines keeps the columns in different cache sets.
        let room = ((entries.max(2 * self.room) / MAX_WORDS + 2) | 1) * MAX_WORDS;
        let mut larger = Self { words: vec![0; 3 * room + MAX_WORDS], room, len: self.len };
        let (len, old, new) = (self.len, self.view(), larger.view());
        for (new, old) in [(new.place, old.place), (new.counts, old.counts), (new.weight, old.weight)] {
            new[..len].copy_from_slice(&old[..len]);
        }
        *self = larger;
    }

    #[inline(always)]
    pub fn view(&mut self) -> View<'_> {
        let room = self.room;
        let (place, rest) = ops::align(&mut self.words).split_at_mut(room);
        let (counts, weight) = rest.split_at_mut(room);
        View { place, counts, weight: &mut weight[..room] }
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Lanes<S> {
        Lanes {
            place: load(simd, self.place, at),
            counts: load(simd, self.counts, at),
            weight: load(simd, self.weight, at),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lanes: Lanes<S>, at: usize) {
        store(lanes.place, self.place, at);
        store(lanes.counts, self.counts, at);
        store(lanes.weight, self.weight, at);
    }

    /// Appends the chosen lanes at `end`, and advances it. A whole vector's worth of entries is overwritten.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, lanes: Lanes<S>, chosen: S::mask32s, end: &mut usize) {
        let Lanes { place, counts, weight } = lanes;
        self.store(
            Lanes::<S> {
                place: place.compress(chosen),
                counts: counts.compress(chosen),
                weight: weight.compress(chosen),
            },
            *end,
        );
        *end += ops::count(chosen);
    }

    #[inline(always)]
    pub fn copy(&mut self, from: usize, to: usize) {
        (self.place[to], self.counts[to], self.weight[to]) =
            (self.place[from], self.counts[from], self.weight[from]);
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Ball {
        unpack(self.place[at], self.counts[at], self.weight[at])
    }

    /// The first `len` entries, which must be lone balls.
    #[inline(always)]
    pub fn to_vec(&self, len: usize) -> Vec<Ball> {
        let entries = self.place[..len].iter().zip(&*self.counts).zip(&*self.weight);
        entries.map(|((&place, &counts), &weight)| unpack(place, counts, weight)).collect()
    }
}

#[inline(always)]
fn unpack(place: u32, counts: u32, weight: u32) -> Ball {
    Ball {
        row: (place >> 16) as u16,
        column: place as u16,
        mass: weight & MASS_MASK,
        speed: (counts >> SPEED_SHIFT) as u16,
        direction: (weight >> DIRECTION_SHIFT) as u8,
    }
}
