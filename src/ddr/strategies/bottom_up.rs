//! The table of `top-down`, filled forwards: the least effort to reach a step in a stance.

use crate::ddr::table::{StanceEfforts, TABLE_LIMIT};
use crate::ddr::{Ddr, Song};
use crate::problem::{Count, Idea, Step, Strategy};

/// The `[step][5][5]` table, filled forwards.
#[derive(Clone, Copy, Debug)]
pub struct BottomUp;

impl Strategy<Ddr> for BottomUp {
    fn idea(&self) -> Idea {
        Idea {
            name: "bottom-up",
            summary: "the same table, filled forwards",
            explanation: "Walk the song once. For each stance that can be reached at this step, try each foot \
                and keep the cheaper way into the next row. Like the recursion it expands only reachable \
                stances, but it has to look at all 25 to find them.",
            choose_when: "You need the whole table afterwards, for instance to recover the footwork.",
            step: Some(Step {
                from: "top-down",
                change: "Replace the recursion with a loop",
                saves: Some((
                    Count::CacheMisses,
                    "the table is walked once, in order, with no call stack beside it",
                )),
            }),
            usual: true,
            size_limit: Some(TABLE_LIMIT),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, song: &Song) -> u32 {
        let mut table = vec![StanceEfforts::EMPTY; song.len() + 1];
        table[0] = StanceEfforts::start();
        for (step, arrow) in song.arrows().enumerate() {
            let (done, ahead) = table.split_at_mut(step + 1);
            done[step].expand_into(arrow, &mut ahead[0]);
        }
        table[song.len()].least()
    }
}
