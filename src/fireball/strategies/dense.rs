//! The merge rule needs only sums, so a cell keeps those instead of a list.

use crate::fireball::{Balls, Field, Fireball, Pile, Torus, rules};
use crate::problem::{Count, Idea, Step, Strategy};

/// Sums per cell, the whole grid scanned on each move.
#[derive(Clone, Copy, Debug)]
pub struct Dense;

impl Strategy<Fireball> for Dense {
    fn idea(&self) -> Idea {
        Idea {
            name: "dense",
            summary: "sums per cell, the whole grid scanned on each move",
            explanation: "A cell keeps the total mass, total speed, count and directions of what lands in it, in \
                one flat array. After the balls have landed, a scan of every cell turns the sums back into balls.",
            choose_when: "Most cells are in use on most moves.",
            step: Some(Step {
                from: "buckets",
                change: "Keep sums in place of lists",
                saves: Some((
                    Count::CacheMisses,
                    "a cell is 16 bytes in one array, not a list somewhere on the heap",
                )),
            }),
            costs: Some((
                Count::Instructions,
                "a lone ball is added to its cell's sums and rebuilt from them, not just copied",
            )),
            usual: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let torus = Torus::of(field);
        let mut piles = vec![Pile::default(); torus.cells()];
        rules::play(field, |balls| {
            for ball in balls.drain(..).map(|ball| torus.fly(ball)) {
                piles[torus.cell(&ball)].add(ball);
            }
            for pile in piles.iter_mut().filter(|pile| pile.count() > 0) {
                std::mem::take(pile).release(balls);
            }
        })
    }
}
