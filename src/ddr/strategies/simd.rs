//! The automaton in every byte lane of a vector, each lane on its own stretch of the song.
//!
//! A lane doesn't know in which state its stretch begins. It can't guess and wait to converge, because
//! on a song that circles the pad, different starting states never do. But the best dance has the free
//! foot in one of three places when the stretch begins. So each lane runs from all three, and the
//! stretches are joined exactly afterwards, by the min-plus product.
//!
//! ```text
//! song     | stretch 0 | stretch 1 | ... | stretch 127|      one lane each
//! from 1        e, s        e, s              e, s           extra effort, end state
//! from 2        e, s        e, s              e, s
//! from 3        e, s        e, s              e, s
//! ```
//!
//! Once the three runs are in the same state in every lane they stay so, and only one is continued. The
//! kernel is in `lanes.rs`.

use super::FourTurns;
use crate::ddr::machine::{self, least};
use crate::ddr::{Ddr, Song, lanes};
use crate::problem::{Count, Idea, Step, Strategy};

/// The automaton on vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct Simd;

impl Simd {
    /// Shorter songs go to `four-turns`.
    pub(in crate::ddr) const FEWEST_ARROWS: usize = 1_600;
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
