//! The automaton in every byte lane of a vector, each lane on its own stretch of the song.
//!
//! A lane doesn't know in which state its stretch begins, and guessing won't do: on a song that
//! spins, different starts never converge. But any state is a mix of the three in which the free
//! foot's place is certain, and the least effort from a mix is the least over its parts. So each
//! lane runs those three, and the stretches are joined exactly afterwards.
//!
//! ```text
//! song     | stretch 0 | stretch 1 | ... | stretch 127|      one lane each
//! from 1        e, s        e, s              e, s           extra effort, end state
//! from 2        e, s        e, s              e, s
//! from 3        e, s        e, s              e, s
//! ```
//!
//! Once the three runs are in the same state in every lane they stay so, and one serves for all.
//! The kernel is in `lanes.rs`.

use super::FourTurns;
use crate::ddr::machine::{self, least};
use crate::ddr::{Ddr, Song, lanes};
use crate::problem::{Count, Idea, Step, Strategy};

/// The automaton on vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct Simd;

impl Simd {
    /// Shorter songs go to `four-turns`.
    pub(in crate::ddr) const FEWEST_ARROWS: usize = 2_400;
}

impl Strategy<Ddr> for Simd {
    fn idea(&self) -> Idea {
        Idea {
            name: "simd",
            summary: "the automaton on vector instructions, a stretch of the song in each lane",
            explanation: "The song is cut into a stretch for each byte of two vectors, and a byte shuffle steps \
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
        let [efforts] = lanes::cross([[0; 3]], song.packed(), machine::lead_in(song));
        machine::total_effort(song, least(efforts))
    }
}
