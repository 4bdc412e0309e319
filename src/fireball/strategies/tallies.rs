//! `periodic` a vector at a time, with a ball's sums packed into one word.
//!
//! A *tally* holds mass, speed, count and parity of direction in fields of 64 bits, so one addition sums them all:
//! the technique known as SWAR (SIMD within a register). Every move adds the tallies into a grid, and then scans it.
//! That is the first of the three ways of `simd`, and runs the same code.

use super::simd::{Ways, solve_by};
use crate::fireball::{Balls, Field, Fireball};
use crate::problem::{Count, Idea, Step, Strategy};

/// Vector moves and merges, through a grid of packed sums.
#[derive(Clone, Copy, Debug)]
pub struct Tallies;

impl Strategy<Fireball> for Tallies {
    fn idea(&self) -> Idea {
        Idea {
            name: "tallies",
            summary: "vector moves and merges, through a grid of packed sums",
            explanation: "Balls are kept in columns and moved a vector at a time, with all that a merge needs packed \
                into one 64-bit tally. Each tally is added into a grid, which vectors then scan.",
            choose_when: "Most balls collide on most moves.",
            step: Some(Step {
                from: "periodic",
                change: "Move and merge a vector at a time",
                saves: Some((
                    Count::Instructions,
                    "only one addition to its cell is still done a ball at a time",
                )),
            }),
            costs: Some((Count::Instructions, "every cell is scanned on every move")),
            vector: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        solve_by(Ways::GridOnly, field)
    }
}
