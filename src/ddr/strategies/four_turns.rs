//! Each look-up of `automaton` needs the state from the one before, so its speed is set by the latency
//! of a load. A table of four turns at a time makes that chain a quarter as long. The table and the loop
//! over it are in `machine.rs`, since the vector kernel finishes a song with them too.

use crate::ddr::machine::{self, START};
use crate::ddr::{Ddr, Song};
use crate::problem::{Count, Idea, Step, Strategy};

/// The automaton, one look-up for four steps.
#[derive(Clone, Copy, Debug)]
pub struct FourTurns;

impl Strategy<Ddr> for FourTurns {
    fn idea(&self) -> Idea {
        Idea {
            name: "four-turns",
            summary: "the automaton, four steps to a look-up",
            explanation: "A byte of the packed song holds four arrows. A few bit operations turn it into four \
                turns, and a table of 256 rows takes them all in one look-up.",
            choose_when: "Songs are short, or vector instructions are not to be had.",
            step: Some(Step {
                from: "automaton",
                change: "Take four steps with each look-up",
                saves: Some((Count::Instructions, "there are a quarter as many look-ups")),
            }),
            ..Idea::PLAIN
        }
    }

    #[inline]
    fn solve(&self, song: &Song) -> u32 {
        let [end] = machine::run_four_turns([START], song.packed(), machine::lead_in(song));
        machine::total_effort(song, end.extra)
    }
}
