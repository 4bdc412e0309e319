//! Each look-up of `automaton` waits for the one before it. A table of four turns at a time
//! makes that chain a quarter as long.

use crate::ddr::machine::{self, FOUR_TURNS, START, turns};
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
        let [end] = run([START], song.packed(), machine::lead_in(song));
        machine::total_effort(song, end.extra)
    }
}

/// Where a stretch of the song leads from some state.
#[derive(Clone, Copy)]
pub(in crate::ddr) struct Arrival {
    pub state: u8,
    pub extra: u32,
}

/// Runs packed arrows from each of several states. `before` is the byte that precedes them.
#[inline(always)]
pub(in crate::ddr) fn run<const N: usize>(starts: [u8; N], packed: &[u8], mut before: u8) -> [Arrival; N] {
    let mut arrivals = starts.map(|state| Arrival { state, extra: 0 });
    for &arrows in packed {
        let row = &FOUR_TURNS[usize::from(turns!(arrows, before))];
        for arrival in &mut arrivals {
            let next = &row[usize::from(arrival.state)];
            *arrival = Arrival { state: next.state, extra: arrival.extra + u32::from(next.extra) };
        }
        before = arrows;
    }
    arrivals
}
