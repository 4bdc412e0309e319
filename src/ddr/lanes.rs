//! The kernel of `simd` and `parallel`: the finite automaton, run on many stretches of a song at once.
//!
//! Each byte lane of a vector takes one stretch, and a byte shuffle makes the transition in every lane.
//! A lane can't know its starting state, so it runs from all three certain states. `min_plus.rs` then
//! joins the stretches.
//!
//! Stretches lie one after another in memory, so they are loaded in tiles of 16 bytes per lane and
//! transposed, which gives vectors that hold one byte of every stretch.

use fearless_simd::prelude::*;

use super::machine::{CERTAIN, EFFORT_SHIFT, Efforts, LAGS, SHUFFLES, run_four_turns, turns};
use super::min_plus::{Ends, carry};
use crate::vector::ops::{self, Aligned, ByteTable, MAX_BYTES, Tile};
use crate::vector::vectorised;

/// How many vectors are stepped alternately. Each shuffle depends on the previous one, and a second,
/// independent chain hides that latency.
const VECTORS: usize = 2;
pub(super) const MAX_LANES: usize = VECTORS * MAX_BYTES;
/// How many bytes each lane loads at a time. They hold 64 steps, whose extra effort is at most 192 and
/// so fits in a byte.
const TILE: usize = 16;
/// The longest stretch, in bytes. It keeps a lane's effort in 16 bits, and is not a power of two,
/// so that lanes don't compete for cache sets.
const LONGEST_STRETCH: usize = 25 * TILE;
/// Below this, setting the lanes up costs more than they save.
const SHORTEST_STRETCH: usize = 3;

/// A byte for each lane.
type PerLane<S> = [<S as Simd>::u8s; VECTORS];

/// Advances each set of efforts over the packed arrows. `before` is the byte that precedes them.
pub(super) fn cross<const N: usize>(
    mut efforts: [Efforts; N],
    mut packed: &[u8],
    mut before: u8,
) -> [Efforts; N] {
    while let Some(done) = cross_block(&mut efforts, packed, before) {
        (before, packed) = (packed[done - 1], &packed[done..]);
    }
    let rest = run_four_turns(CERTAIN, packed, before)
        .map(|arrival| LAGS[usize::from(arrival.state)].map(|lag| lag + arrival.extra));
    efforts.map(|efforts| carry(efforts, &rest))
}

/// Advances over one stretch per lane, and returns how many bytes that was; `None` if too few are left.
fn cross_block(efforts: &mut [Efforts], packed: &[u8], before: u8) -> Option<usize> {
    vectorised!(simd => {
        let ends = run_stretches(simd, packed, before)?;
        let block = ends.product(simd);
        efforts.iter_mut().for_each(|efforts| *efforts = carry(*efforts, &block));
        Some(ends.lanes * ends.stretch)
    })
}

#[inline(always)]
fn run_stretches<S: Simd>(simd: S, packed: &[u8], first_before: u8) -> Option<Ends> {
    let (width, lanes) = (S::u8s::LEN, VECTORS * S::u8s::LEN);
    // The last tile of a stretch may reach past it, though not past the song.
    let stretch = Some(packed.len().saturating_sub(TILE - 1) / lanes)
        .filter(|&bytes| bytes >= SHORTEST_STRETCH)?
        .min(LONGEST_STRETCH);
    let mut ends = Ends { lanes, stretch, states: [[0; MAX_LANES]; 3], extras: Aligned([[0; MAX_LANES]; 3]) };
    let mut befores = [first_before; MAX_LANES];
    befores[1..lanes]
        .iter_mut()
        .zip(packed[stretch - 1..].iter().step_by(stretch))
        .for_each(|(before, &byte)| *before = byte);
    let mut before: PerLane<S> = [ops::load(simd, &befores, 0), ops::load(simd, &befores, width)];
    let mut states = [before; 3];
    for (states, certain) in states.iter_mut().zip(CERTAIN) {
        *states = [S::u8s::splat(simd, certain); VECTORS];
    }
    let table = ByteTable::new(simd, &SHUFFLES);
    let mut loader = Loader { tiles: &mut [Tile::EMPTY; VECTORS], packed, stretch };
    for first in 0..TILE {
        loader.load_rows::<S>(first);
    }
    for start in (0..stretch).step_by(TILE) {
        // Too many lanes stride through memory for the processor to follow, so ask for the next block.
        if let Some(ahead) = packed.get(lanes * (stretch + start)..lanes * (stretch + start + TILE)) {
            ops::prefetch(ahead.as_ptr(), lanes * TILE);
        }
        let columns = [loader.tiles[0].columns(simd), loader.tiles[1].columns(simd)];
        let (len, [first, second, third]) = (TILE.min(stretch - start), states);
        let apart =
            (first[0] ^ second[0]) | (first[0] ^ third[0]) | (first[1] ^ second[1]) | (first[1] ^ third[1]);
        if start + TILE < stretch {
            loader.packed = &packed[start + TILE..];
        }
        let extras;
        if apart.simd_eq(0).all_true() {
            let ([state], [extra]) = run_tile(&table, [first], &columns, len, &mut before, &mut loader);
            (states, extras) = ([state; 3], [extra; 3]);
        } else {
            (states, extras) = run_tile(&table, states, &columns, len, &mut before, &mut loader);
        }
        for (totals, extras) in ends.extras.iter_mut().zip(&extras) {
            for (totals, extras) in totals.chunks_exact_mut(width).zip(extras) {
                totals
                    .iter_mut()
                    .zip(extras.as_slice())
                    .for_each(|(total, &extra)| *total += u16::from(extra));
            }
        }
    }
    for (bytes, [low, high]) in ends.states.iter_mut().zip(states) {
        ops::store(low, bytes, 0);
        ops::store(high, bytes, width);
    }
    Some(ends)
}

/// The next tile of each vector, and where its rows come from.
struct Loader<'a> {
    tiles: &'a mut [Tile; VECTORS],
    /// The song from the first lane's row on.
    packed: &'a [u8],
    stretch: usize,
}

impl Loader<'_> {
    /// Fills the row of every sixteenth lane, from `first` on.
    #[inline(always)]
    fn load_rows<S: Simd>(&mut self, first: usize) {
        let width = S::u8s::LEN;
        let (mut start, last) =
            (first * self.stretch, self.packed.len().checked_sub(TILE).expect("a row is left"));
        for lane in (0..VECTORS * width).step_by(TILE) {
            // One comparison here replaces the two that slicing would make.
            assert!(start <= last);
            let row = &self.packed[start..][..TILE];
            start += TILE * self.stretch;
            self.tiles[lane / width].row::<S>(lane % width + first % TILE).copy_from_slice(row);
        }
    }
}

/// The states of `N` runs after `len` columns of packed arrows, and the extra efforts on the way.
///
/// Each step waits for the last, which leaves the processor time to spare. The next tiles are loaded in that time.
#[inline(always)]
fn run_tile<S: Simd, const N: usize>(
    table: &ByteTable<S>,
    mut states: [PerLane<S>; N],
    columns: &[[S::u8s; TILE]; VECTORS],
    len: usize,
    before: &mut PerLane<S>,
    loader: &mut Loader,
) -> ([PerLane<S>; N], [PerLane<S>; N]) {
    let zero = S::u8s::splat(before[0].token(), 0);
    let mut extras = [[zero; VECTORS]; N];
    for column in 0..len {
        loader.load_rows::<S>(column);
        for (vector, columns) in columns.iter().enumerate() {
            let turns = turns!(columns[column], before[vector]).bitcast::<S::u16s>();
            let rows: [S::u8s; 4] =
                [(turns << 4).bitcast(), (turns << 2).bitcast(), turns.bitcast(), (turns >> 2).bitcast()];
            for (states, extras) in states.iter_mut().zip(&mut extras) {
                let mut steps = rows;
                for step in &mut steps {
                    states[vector] = table.look_up(*step, states[vector]);
                    *step = states[vector];
                }
                // Two states add up without reaching the effort above them, but four might.
                let [first, second, third, fourth] = steps;
                extras[vector] +=
                    (((first + second) & u8::MAX << EFFORT_SHIFT) + third + fourth) >> EFFORT_SHIFT;
            }
            before[vector] = columns[column];
        }
    }
    // Look-ups ignore the last step's effort, but the caller compares states.
    for states in states.as_flattened_mut() {
        *states &= 0x0f;
    }
    (states, extras)
}
