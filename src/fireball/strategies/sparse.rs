//! `dense` with a hash map for the grid, so that empty cells cost nothing.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::fireball::{Balls, Field, Fireball, Pile, Torus, rules};
use crate::problem::{Count, Idea, Step, Strategy};

/// Sums per cell, in a hashbrown map.
#[derive(Clone, Copy, Debug)]
pub struct Sparse;

impl Strategy<Fireball> for Sparse {
    fn idea(&self) -> Idea {
        Idea {
            name: "sparse",
            summary: "the same sums in a hashbrown map",
            explanation: "The sums live in a hash map keyed by cell. Every ball pays for a hash and a probe, and \
                in return only occupied cells are visited afterwards.",
            choose_when: "The grid is far larger than the population, or too large to allocate.",
            step: Some(Step {
                from: "dense",
                change: "Store only occupied cells, in a hash map",
                saves: Some((Count::Instructions, "empty cells are not visited one by one")),
            }),
            costs: Some((Count::Instructions, "every ball pays for a hash and a probe")),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let torus = Torus::of(field);
        // A hasher without a random seed, so that instruction counts repeat.
        let mut piles = HashMap::<u32, Pile, _>::with_capacity_and_hasher(field.balls().len(), FxBuildHasher);
        rules::play(field, |balls| {
            for ball in balls.drain(..).map(|ball| torus.fly(ball)) {
                piles.entry(torus.cell(&ball) as u32).or_default().add(ball);
            }
            for (_, pile) in piles.drain() {
                pile.release(balls);
            }
        })
    }
}
