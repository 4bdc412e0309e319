//! Memoised recursion: the effort still needed from a step and a stance.
//!
//! The recursion is as deep as the song is long, which no thread's stack is sure to hold, so it
//! moves to a fresh stack segment whenever the current one runs low.

use crate::ddr::table::{StanceEfforts, TABLE_LIMIT};
use crate::ddr::{Ddr, Feet, Song};
use crate::problem::{Idea, Strategy};

/// The stack is checked only every so many steps, since a check on each call would slow the recursion.
const STEPS_PER_CHECK: usize = 128;
/// The stack needed between two checks, even in an unoptimised build.
const RED_ZONE_BYTES: usize = STEPS_PER_CHECK << 10;
const SEGMENT_BYTES: usize = 16 << 20;

/// Memoised recursion over `[step][5][5]`.
#[derive(Clone, Copy, Debug)]
pub struct TopDown;

impl Strategy<Ddr> for TopDown {
    fn idea(&self) -> Idea {
        Idea {
            name: "top-down",
            summary: "memoised recursion over [step][5][5]",
            explanation: "Ask for the effort still needed from a step and a stance, try each foot, and \
                remember the result. Only stances that a dance can reach are ever visited, but the call stack \
                grows as deep as the song is long.",
            choose_when: "You want the recurrence on the page as it is in your head, and can afford the stack.",
            usual: true,
            size_limit: Some(TABLE_LIMIT),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, song: &Song) -> u32 {
        Search { song, memo: vec![StanceEfforts::EMPTY; song.len()] }.effort_from(0, Feet::START)
    }
}

struct Search<'a> {
    song: &'a Song,
    memo: Vec<StanceEfforts>,
}

impl Search<'_> {
    #[inline(always)]
    fn effort_from(&mut self, step: usize, feet: Feet) -> u32 {
        match self.memo.get(step).map(|row| row[feet]) {
            None => 0,
            Some(StanceEfforts::UNSET) if step.is_multiple_of(STEPS_PER_CHECK) => {
                self.explore_with_room(step, feet)
            }
            Some(StanceEfforts::UNSET) => self.explore(step, feet),
            Some(known) => known,
        }
    }

    fn explore(&mut self, step: usize, feet: Feet) -> u32 {
        let mut best = StanceEfforts::UNSET;
        feet.press(
            self.song.arrow(step),
            #[inline(always)]
            |after, effort| best = best.min(effort + self.effort_from(step + 1, after)),
        );
        self.memo[step][feet] = best;
        best
    }

    /// Out of line, so that ordinary calls keep a small frame.
    #[inline(never)]
    fn explore_with_room(&mut self, step: usize, feet: Feet) -> u32 {
        stacker::maybe_grow(RED_ZONE_BYTES, SEGMENT_BYTES, || self.explore(step, feet))
    }
}
