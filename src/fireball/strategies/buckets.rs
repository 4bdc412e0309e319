//! A list of balls for every cell, as the problem's statement suggests.

use crate::fireball::{Ball, Balls, Field, Fireball, Pile, Torus, rules};
use crate::problem::{Idea, Strategy};

/// A grid of lists.
#[derive(Clone, Copy, Debug)]
pub struct Buckets;

impl Strategy<Fireball> for Buckets {
    fn idea(&self) -> Idea {
        Idea {
            name: "buckets",
            summary: "a grid of lists",
            explanation: "Each move drops every ball into the list of the cell where it lands, then visits every \
                cell and merges the lists that hold more than one. The lists keep their capacity between moves.",
            choose_when: "The merge rule needs the individual balls, not just their sums.",
            usual: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let torus = Torus::of(field);
        let mut grid: Vec<Vec<Ball>> = vec![Vec::new(); torus.cells()];
        rules::play(field, |balls| {
            for ball in balls.drain(..).map(|ball| torus.fly(ball)) {
                grid[torus.cell(&ball)].push(ball);
            }
            for bucket in &mut grid {
                match bucket[..] {
                    [] => continue,
                    [alone] => balls.push(alone),
                    _ => {
                        let mut pile = Pile::default();
                        bucket.iter().for_each(|&ball| pile.add(ball));
                        pile.release(balls);
                    }
                }
                bucket.clear();
            }
        })
    }
}
