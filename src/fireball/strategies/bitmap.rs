//! `dense` with a bit for each cell, so that the scan passes over 64 empty cells at a time.

use crate::fireball::{Balls, Field, Fireball, Pile, Torus, rules};
use crate::problem::{Count, Idea, Step, Strategy};

/// Sums per cell, and a bit for each cell in use.
#[derive(Clone, Copy, Debug)]
pub struct Bitmap;

impl Strategy<Fireball> for Bitmap {
    fn idea(&self) -> Idea {
        Idea {
            name: "bitmap",
            summary: "sums per cell, and a bit for each cell in use",
            explanation: "A ball that lands sets its cell's bit. The scan still covers the whole grid, but reads \
                one word for 64 cells, and goes straight to the bits that are set.",
            choose_when: "You have written dense, and the grid is often far from full.",
            step: Some(Step {
                from: "dense",
                change: "Keep a bit for each cell in use",
                saves: Some((Count::Instructions, "one test passes over 64 empty cells")),
            }),
            costs: Some((Count::Instructions, "every ball also sets a bit, which is then found and cleared")),
            family: Some("dense"),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let torus = Torus::of(field);
        let mut piles = vec![Pile::default(); torus.cells()];
        let mut in_use = vec![0_u64; torus.cells().div_ceil(64)];
        rules::play(field, |balls| {
            for ball in balls.drain(..).map(|ball| torus.fly(ball)) {
                let cell = torus.cell(&ball);
                piles[cell].add(ball);
                in_use[cell / 64] |= 1 << (cell % 64);
            }
            for (word, piles) in in_use.iter_mut().zip(piles.chunks_mut(64)) {
                while *word != 0 {
                    std::mem::take(&mut piles[word.trailing_zeros() as usize]).release(balls);
                    *word &= *word - 1;
                }
            }
        })
    }
}
