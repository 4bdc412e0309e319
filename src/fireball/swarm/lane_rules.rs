//! Moving and merging, restated for vectors.

use fearless_simd::prelude::*;

use super::columns::{COUNT_MASK, DIRECTION_SHIFT, Lanes, MASS_MASK, ODD_SHIFT, QUARTER_TURN, SPEED_SHIFT};
use crate::fireball::rules::HEADINGS;
use crate::vector::ops::{load, store};

/// [`HEADINGS`] as a table in one word, which a shift can index. Each direction has two bits holding its
/// step plus one: the row's in the upper half, and the column's in the lower.
const PACKED_HEADINGS: u32 = {
    let (mut packed, mut direction) = (0, 0);
    while direction < 8 {
        let (down, right) = HEADINGS[direction];
        packed |= (((down + 1) << 16 | (right + 1)) as u32) << (2 * direction);
        direction += 1;
    }
    packed
};

/// The grid's geometry.
#[derive(Clone, Copy, Default)]
pub struct Geometry {
    pub side: u32,
    /// 2²⁰ / side, rounded up: exact for dividing speeds, as 1,000 × 500 is below 2²⁰.
    reciprocal: u32,
}

impl Geometry {
    pub fn new(side: u32) -> Self {
        Self { side, reciprocal: (1u32 << 20).div_ceil(side) }
    }

    #[inline(always)]
    pub fn cell_count(self) -> usize {
        (self.side * self.side) as usize
    }

    /// Each speed modulo the side, copied into both halves of its lane: one for the row, one for the column.
    #[inline(always)]
    fn strides<S: Simd>(self, counts: S::u32s) -> S::u16s {
        let speed = counts >> SPEED_SHIFT;
        let stride = speed - ((speed * self.reciprocal) >> 20) * self.side;
        (stride | stride << 16).bitcast()
    }

    /// The places after a stride in each lane's direction.
    #[inline(always)]
    pub fn fly<S: Simd>(self, balls: Lanes<S>) -> S::u32s {
        let strides = self.strides::<S>(balls.counts);
        let headings = S::u32s::splat(strides.token(), PACKED_HEADINGS)
            >> (balls.weight >> DIRECTION_SHIFT << 1)
            & 0x0003_0003;
        let place = balls.place.bitcast::<S::u16s>() + (headings.bitcast::<S::u16s>() - 1) * strides;
        place.min(place + self.side as u16).min(place - self.side as u16).bitcast()
    }

    /// Where the four balls of each pile land, given the first. They have one speed, so between them they
    /// reach only three rows and three columns: the pile's own, and a stride to either side.
    #[inline(always)]
    pub fn scatter<S: Simd>(self, first: Lanes<S>) -> [S::u32s; 4] {
        const ROW: u32 = 0xffff_0000;
        let (place, strides) = (first.place.bitcast::<S::u16s>(), self.strides::<S>(first.counts));
        let (after, before, side) = (place + strides, place - strides, self.side as u16);
        let after = after.min(after - side).bitcast::<S::u32s>();
        let before = before.min(before + side).bitcast::<S::u32s>();
        // A diagonal direction is the straight one before it, plus a stride to its right.
        let is_diagonal = (first.weight >> DIRECTION_SHIFT).simd_eq(1);
        let (aside_after, aside_before) =
            (is_diagonal.select(after, first.place), is_diagonal.select(before, first.place));
        [
            before & ROW | aside_after & !ROW,
            aside_after & ROW | after & !ROW,
            after & ROW | aside_before & !ROW,
            aside_before & ROW | before & !ROW,
        ]
    }

    /// How far down and right each ball goes in a move, from 0 to the side. It is where the ball would land
    /// if it started in the corner.
    #[inline(always)]
    pub fn velocities<S: Simd>(self, balls: Lanes<S>) -> S::u32s {
        self.fly(Lanes::<S> { place: S::u32s::splat(balls.place.token(), 0), ..balls })
    }

    /// Moves whole vectors of balls by their velocities, and notes the cells in which they land.
    #[inline(always)]
    pub fn fly_on<S: Simd>(self, simd: S, places: &mut [u32], velocities: &[u32], cells: &mut [u32]) {
        let width = S::u32s::LEN;
        let balls = places.chunks_exact_mut(width).zip(velocities.chunks_exact(width));
        for ((places, velocities), cells) in balls.zip(cells.chunks_exact_mut(width)) {
            let velocities = load::<S, S::u32s>(simd, velocities, 0).bitcast::<S::u16s>();
            let place = load::<S, S::u32s>(simd, places, 0).bitcast::<S::u16s>() + velocities;
            let place = place.min(place - self.side as u16).bitcast::<S::u32s>();
            store(place, places, 0);
            store(self.cells::<S>(place), cells, 0);
        }
    }

    /// Takes such a move back.
    #[inline(always)]
    pub fn fly_back<S: Simd>(self, simd: S, places: &mut [u32], velocities: &[u32]) {
        for at in (0..places.len()).step_by(S::u32s::LEN) {
            let velocities = load::<S, S::u32s>(simd, velocities, at).bitcast::<S::u16s>();
            let place = load::<S, S::u32s>(simd, places, at).bitcast::<S::u16s>() - velocities;
            store(place.min(place + self.side as u16).bitcast::<S::u32s>(), places, at);
        }
    }

    /// The number of each place's cell, row by row.
    #[inline(always)]
    pub fn cells<S: Simd>(self, place: S::u32s) -> S::u32s {
        let weights = S::u32s::splat(place.token(), self.side << 16 | 1);
        place.bitcast::<S::i16s>().pairwise_dot_product(weights.bitcast::<S::i16s>()).cast_unsigned()
    }
}

impl<S: Simd> Lanes<S> {
    /// How many balls each pile holds.
    #[inline(always)]
    pub fn count(self) -> S::u32s {
        self.counts & COUNT_MASK
    }

    /// The piles that split in four.
    #[inline(always)]
    pub fn splits(self) -> S::mask32s {
        self.count().cast_signed().simd_gt(1) & (self.weight & MASS_MASK).cast_signed().simd_gt(4)
    }

    /// The first of the four balls that each pile splits into. Its direction is 0 or 1.
    #[inline(always)]
    pub fn first_child(self) -> Self {
        let (simd, count) = (self.place.token(), self.count());
        let odd = self.counts >> ODD_SHIFT & COUNT_MASK;
        let mixed =
            (odd.simd_eq(0) | odd.simd_eq(count)).select(S::u32s::splat(simd, 0), S::u32s::splat(simd, 1));
        // Vectors have no integer division. Dividing as floats is exact here: both numbers are far below
        // 2²⁴, so the quotient is never rounded up to the next whole number.
        let sum: S::f32s = (self.counts >> SPEED_SHIFT).cast_signed().to_float();
        let speed = (sum / count.cast_signed().to_float::<S::f32s>()).to_int::<S::i32s>().cast_unsigned();
        let mut mass = self.weight & MASS_MASK;
        for mass in mass.as_mut_slice() {
            *mass /= 5;
        }
        Self {
            place: self.place,
            counts: speed << SPEED_SHIFT | mixed << ODD_SHIFT | 1,
            weight: mixed << DIRECTION_SHIFT | mass,
        }
    }

    /// The same balls, turned right by this many quarters.
    #[inline(always)]
    pub fn turned(self, quarters: u32) -> Self {
        Self { weight: self.weight + quarters * QUARTER_TURN, ..self }
    }
}
