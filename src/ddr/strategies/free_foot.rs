//! One foot is always on the last arrow, so a stance is just where the other, free foot stands.
//!
//! Five efforts replace twenty-five. Moving the foot that pressed last adds the same effort to
//! all five, so that is kept as one running sum, and a step changes only one of them.
//!
//! This lets the feet share an arrow, which never helps: whatever the second foot does from
//! there, it could have done directly for no more effort.

use crate::ddr::{Ddr, Pad, Song};
use crate::problem::{Count, Idea, Step, Strategy};

/// Five running efforts, one for each place of the free foot.
#[derive(Clone, Copy, Debug)]
pub struct FreeFoot;

impl Strategy<Ddr> for FreeFoot {
    fn idea(&self) -> Idea {
        Idea {
            name: "free-foot",
            summary: "five efforts, one for each place of the foot that is not on the last arrow",
            explanation: "One foot always stands on the last arrow, and left and right are alike. So five \
                efforts, indexed by the other foot's pad, hold all that the row of 25 did, and a step is five \
                additions and minimums.",
            choose_when: "You are in a contest: it is the shortest of these to write.",
            step: Some(Step {
                from: "rolling",
                change: "Track only the foot that is not on the last arrow",
                saves: Some((Count::Instructions, "five states replace twenty-five")),
            }),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, song: &Song) -> u32 {
        // Efforts are 64 bits wide. With 32, the compiler loads four as one vector just after one of
        // them was stored, and that load stalls because the store can't be forwarded to it.
        const UNREACHED: i64 = 1 << 40;
        let mut above_sum = [0, UNREACHED, UNREACHED, UNREACHED, UNREACHED];
        let (mut sum, mut last) = (0, Pad::Centre);
        for arrow in song.arrows() {
            let same_foot = last.effort(arrow) as i64;
            let free_foot =
                Pad::ALL.iter().zip(above_sum).map(|(pad, so_far)| so_far + pad.effort(arrow) as i64);
            let freed = free_foot.fold(i64::MAX, i64::min) - same_foot;
            // When the free foot presses, the foot on the last arrow becomes the free one.
            above_sum[last as usize] = above_sum[last as usize].min(freed);
            (sum, last) = (sum + same_foot, arrow);
        }
        (sum + above_sum.into_iter().fold(i64::MAX, i64::min)) as u32
    }
}
