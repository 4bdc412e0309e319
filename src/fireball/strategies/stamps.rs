//! `periodic`, merging only the balls that met. A ball that lands alone stays where it is in the list.
//!
//! Each ball stamps its cell with the number of the move, and a second ball there raises the stamp by one.
//! Stamps of earlier moves are simply too low, so the grid is never cleared: the timestamp technique.

use super::periodic::play_until_quiet;
use super::touched::TouchedGrid;
use crate::fireball::{Balls, Field, Fireball, Torus};
use crate::problem::{Count, Idea, Step, Strategy};

/// A stamp for each cell, and sums only where balls met.
#[derive(Clone, Copy, Debug)]
pub struct Stamps;

impl Strategy<Fireball> for Stamps {
    fn idea(&self) -> Idea {
        Idea {
            name: "stamps",
            summary: "a stamp for each cell, and sums only where balls met",
            explanation: "A ball only stamps the cell where it lands. If no cell was stamped twice, the move is \
                over. Otherwise the balls that met are taken out of the list and merged, and the rest stay as they are.",
            choose_when: "Most balls land alone on most moves.",
            step: Some(Step {
                from: "periodic",
                change: "Merge only the balls that met",
                saves: Some((
                    Count::Instructions,
                    "a lone ball is neither added to a pile nor rebuilt from it",
                )),
            }),
            costs: Some((Count::Instructions, "a ball that collides is handled twice")),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let torus = Torus::of(field);
        let (mut stamps, mut grid) = (StampGrid::new(torus), TouchedGrid::new(torus));
        let mut balls = field.balls().to_vec();
        let moves_left = play_until_quiet(field, || {
            let any_met = stamps.land(balls.iter_mut().map(|ball| {
                *ball = torus.fly(*ball);
                torus.cell(ball)
            }));
            if any_met {
                // Backwards, so that the ball which fills a gap has been looked at already.
                #[expect(
                    clippy::filter_map_bool_then,
                    reason = "two closures could not both borrow the list"
                )]
                grid.land((0..balls.len()).rev().filter_map(|index| {
                    stamps.is_shared(torus.cell(&balls[index])).then(|| balls.swap_remove(index))
                }));
                grid.release(&mut balls);
            }
            any_met
        });
        torus.coast(balls, moves_left)
    }
}

struct StampGrid {
    stamps: Vec<u16>,
    /// Twice the number of the move, which fits since there are at most 10,000.
    now: u16,
}

impl StampGrid {
    fn new(torus: Torus) -> Self {
        Self { stamps: vec![0; torus.cells()], now: 0 }
    }

    /// Stamps the cells of a new move, and says whether any came twice.
    #[inline]
    fn land(&mut self, cells: impl Iterator<Item = usize>) -> bool {
        self.now += 2;
        cells.fold(false, |any_met, cell| {
            let is_taken = self.stamps[cell] >= self.now;
            self.stamps[cell] = self.now + u16::from(is_taken);
            any_met | is_taken
        })
    }

    #[inline]
    fn is_shared(&self, cell: usize) -> bool {
        self.stamps[cell] > self.now
    }
}
