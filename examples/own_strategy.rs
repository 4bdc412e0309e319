//! A strategy written outside the crate, checked and ranked against the built-in ones.
//!
//! ```text
//! cargo run --release --example own_strategy
//! ```

use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::ddr::{Ddr, Pad, Song};
use triathlon::measure::{self, Input};
use triathlon::problem::{Idea, Strategy};

/// One foot is always on the last arrow, so only the other foot's pad needs a table.
struct OtherFoot;

impl Strategy<Ddr> for OtherFoot {
    fn idea(&self) -> Idea {
        Idea { name: "other-foot", summary: "five costs, by the pad of the foot that rests", ..Idea::PLAIN }
    }

    fn solve(&self, song: &Song) -> u32 {
        const NEVER: u32 = u32::MAX / 2;
        let (mut last, mut costs) = (Pad::Centre, [0, NEVER, NEVER, NEVER, NEVER]);
        for arrow in song.arrows() {
            let by_other_foot = Pad::ALL.map(|pad| costs[pad as usize] + pad.effort(arrow));
            costs = costs.map(|cost| cost + last.effort(arrow));
            if arrow != last {
                costs[last as usize] = by_other_foot.into_iter().fold(costs[last as usize], u32::min);
                costs[arrow as usize] = NEVER;
            }
            last = arrow;
        }
        costs.into_iter().fold(NEVER, u32::min)
    }
}

fn main() -> Result<(), measure::Error> {
    let lineup = Lineup::<Ddr>::new().with(&OtherFoot);
    let input = Input::workload(&lineup, &lineup.workloads()[0]);
    let ranking = measure::rank(&lineup, &input, &lineup.strategies())?;
    print!("{ranking}");
    ranking.notices.iter().for_each(|notice| eprintln!("{notice}"));
    Ok(())
}
