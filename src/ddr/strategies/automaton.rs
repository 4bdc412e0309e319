//! `free-foot` as a finite automaton. Its efforts grow without end, but their differences take only a
//! few values, which become the states. So each step of the dynamic program can be worked out once, at
//! compile time, and looked up. `machine.rs` derives the table.

use crate::ddr::machine::{self, ONE_TURN, START};
use crate::ddr::{Ddr, Song};
use crate::problem::{Count, Idea, Step, Strategy};

/// A finite automaton, one look-up a step.
#[derive(Clone, Copy, Debug)]
pub struct Automaton;

impl Strategy<Ddr> for Automaton {
    fn idea(&self) -> Idea {
        Idea {
            name: "automaton",
            summary: "a finite automaton, its tables derived from the cost rules",
            explanation: "Only the differences between the free foot's efforts matter, and a place that lags too \
                far can never win. Seen from the last arrow, that leaves about twenty states. A step is one look-up, by state \
                and turn, in a table that the compiler derives from the cost rules.",
            choose_when: "You want the smallest table and no vector code.",
            step: Some(Step {
                from: "free-foot",
                change: "Look each step up in a table of states",
                saves: Some((Count::Instructions, "one load replaces five additions and minimums")),
            }),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, song: &Song) -> u32 {
        let (mut state, mut extra) = (START, 0);
        let mut last = song.arrows().next().map_or(0, |first| first as usize);
        for arrow in song.arrows().map(|arrow| arrow as usize) {
            let next = ONE_TURN[arrow.wrapping_sub(last) % 4][usize::from(state)];
            (state, extra, last) = (next.state, extra + u32::from(next.extra), arrow);
        }
        machine::total_effort(song, extra)
    }
}
