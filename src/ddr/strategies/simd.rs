//! The automaton in every byte lane of a vector, each lane on its own stretch of the song.
//!
//! A lane doesn't know in which state its stretch begins, and guessing won't do: on a song that
//! spins, different starts never converge. But any state is a mix of the three in which the free
//! foot's place is certain, and the least effort from a mix is the least over its parts. So each
//! lane runs those three, and the stretches are joined exactly afterwards.
//!
//! ```text
//! song     | stretch 0 | stretch 1 | ... | stretch 63 |      one lane each
//! from 1        e, s        e, s              e, s           extra effort, end state
//! from 2        e, s        e, s              e, s
//! from 3        e, s        e, s              e, s
//! ```
//!
//! Once the three runs are in the same state in every lane they stay so, and one serves for all.

use fearless_simd::prelude::*;

use super::four_turns::{self, Arrival, FourTurns};
use crate::ddr::machine::{self, CERTAIN, Efforts, LAGS, NEVER, SHUFFLES, turns};
use crate::ddr::{Ddr, Song};
use crate::problem::{Count, Idea, Step, Strategy};
use crate::vector::ops::{self, Aligned, ByteTable, MAX_BYTES};
use crate::vector::vectorised;

/// Bytes that each lane loads at a time. Their 64 steps cost at most 192 extra, which fits a byte.
const TILE: usize = 16;
/// The longest stretch, in bytes. It keeps a lane's effort in 16 bits, and is not a power of two,
/// so that lanes don't compete for cache sets.
const LONGEST_STRETCH: usize = 47 * TILE;
/// Below this, joining the stretches costs more than the lanes save.
const SHORTEST_STRETCH: usize = 4;

/// The automaton on vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct Simd;

impl Simd {
    /// Shorter songs go to `four-turns`.
    pub(in crate::ddr) const FEWEST_ARROWS: usize = 1_400;
}

impl Strategy<Ddr> for Simd {
    fn idea(&self) -> Idea {
        Idea {
            name: "simd",
            summary: "the automaton on vector instructions, a stretch of the song in each lane",
            explanation: "The song is cut into as many stretches as a vector has bytes, and a byte shuffle steps \
                them all at once. Each stretch is run from the three states in which the free foot's place is \
                certain, which is enough to join them exactly, whatever the song.",
            choose_when: "Songs have thousands of steps or more. It hands shorter ones to four-turns.",
            step: Some(Step {
                from: "four-turns",
                change: "Run a stretch of the song in each vector lane",
                saves: Some((Count::Instructions, "one shuffle does the look-up for every lane")),
            }),
            vector: true,
            ..Idea::PLAIN
        }
    }

    #[inline]
    fn solve(&self, song: &Song) -> u32 {
        if song.len() < Self::FEWEST_ARROWS {
            return FourTurns.solve(song);
        }
        let [efforts] = cross([[0; 3]], song.packed(), machine::lead_in(song));
        machine::total_effort(song, efforts.into_iter().fold(NEVER, u32::min))
    }
}

/// Carries each set of efforts across packed arrows. `before` is the byte that precedes them.
pub(super) fn cross<const N: usize>(
    mut efforts: [Efforts; N],
    mut packed: &[u8],
    mut before: u8,
) -> [Efforts; N] {
    vectorised!(simd => {
        while let Some(done) = cross_block(simd, &mut efforts, packed, before) {
            (before, packed) = (packed[done - 1], &packed[done..]);
        }
        join(&mut efforts, four_turns::run(CERTAIN, packed, before));
    });
    efforts
}

/// Crosses one stretch per lane, and says how many bytes that was; none if too few are left.
#[inline(always)]
fn cross_block<S: fearless_simd::Simd>(
    simd: S,
    efforts: &mut [Efforts],
    packed: &[u8],
    first_before: u8,
) -> Option<usize> {
    let lanes = S::u8s::LEN;
    // The last tile of a stretch may reach past it, though not past the song.
    let stretch = (packed.len().saturating_sub(TILE - 1) / lanes).min(LONGEST_STRETCH);
    if stretch < SHORTEST_STRETCH {
        return None;
    }
    let table = ByteTable::new(simd, &SHUFFLES);
    let mut before =
        S::u8s::from_fn(simd, |lane| (lane * stretch).checked_sub(1).map_or(first_before, |at| packed[at]));
    let mut states = [S::u8s::splat(simd, 0); 3];
    for (state, certain) in states.iter_mut().zip(CERTAIN) {
        *state += certain;
    }
    let (mut totals, mut rows) = (Aligned([[0u16; MAX_BYTES]; 3]), Aligned([[0; TILE]; MAX_BYTES]));
    for start in (0..stretch).step_by(TILE) {
        for (row, bytes) in rows[..lanes].iter_mut().zip(packed[start..].windows(TILE).step_by(stretch)) {
            row.copy_from_slice(bytes);
        }
        // Too many lanes stride through memory for the processor to follow, so ask for the next block.
        if packed.len() > lanes * (stretch + start + TILE) {
            ops::prefetch(&raw const packed[lanes * (stretch + start)], lanes * TILE);
        }
        let columns = &ops::transpose(simd, &rows)[..TILE.min(stretch - start)];
        let [first, second, third] = states;
        let extras;
        if (first.simd_eq(second) & first.simd_eq(third)).all_true() {
            let ([state], [extra]) = run_tile(&table, [first], columns, before);
            (states, extras) = ([state; 3], [extra; 3]);
        } else {
            (states, extras) = run_tile(&table, states, columns, before);
        }
        before = columns[columns.len() - 1];
        for (totals, extras) in totals.iter_mut().zip(&extras) {
            totals.iter_mut().zip(extras.as_slice()).for_each(|(total, &extra)| *total += u16::from(extra));
        }
    }
    for lane in 0..lanes {
        join(
            efforts,
            [0, 1, 2].map(|start| Arrival { state: states[start][lane], extra: totals[start][lane].into() }),
        );
    }
    Some(lanes * stretch)
}

/// The states after some columns of packed arrows, and the extra efforts on the way.
#[inline(always)]
fn run_tile<S: fearless_simd::Simd, const N: usize>(
    table: &ByteTable<S>,
    mut states: [S::u8s; N],
    columns: &[S::u8s],
    mut before: S::u8s,
) -> ([S::u8s; N], [S::u8s; N]) {
    let zero = S::u8s::splat(before.token(), 0);
    let mut extras = [zero; N];
    for &arrows in columns {
        let (turns, mut sixteens) = (turns!(arrows, before).bitcast::<S::u16s>(), [zero; N]);
        for row in [turns << 4, turns << 2, turns, turns >> 2] {
            for (state, sixteens) in states.iter_mut().zip(&mut sixteens) {
                let next = table.look_up(row.bitcast(), *state);
                (*state, *sixteens) = (next & 0x0f, *sixteens + (next & 0x30));
            }
        }
        for (extra, sixteens) in extras.iter_mut().zip(sixteens) {
            *extra += (sixteens.bitcast::<S::u16s>() >> 4).bitcast::<S::u8s>();
        }
        before = arrows;
    }
    (states, extras)
}

/// Carries efforts across a stretch, given where it leads from each certain state.
#[inline(always)]
fn join(efforts: &mut [Efforts], arrivals: [Arrival; 3]) {
    let stretch = arrivals.map(|arrival| LAGS[usize::from(arrival.state)].map(|lag| lag + arrival.extra));
    for efforts in efforts {
        *efforts = carry(*efforts, &stretch);
    }
}

/// The least effort to each place after a stretch, which costs `stretch[from][to]`.
#[inline(always)]
pub(super) fn carry(efforts: Efforts, stretch: &[Efforts; 3]) -> Efforts {
    [0, 1, 2].map(|to| (0..3).map(|from| efforts[from] + stretch[from][to]).fold(NEVER, u32::min))
}
