//! The flat grid of `dense` without its scan: a list says which cells are in use.

use crate::fireball::{Ball, Balls, Field, Fireball, Pile, Torus, rules};
use crate::problem::{Count, Idea, Step, Strategy};

/// A flat grid plus a list of the cells in use.
#[derive(Clone, Copy, Debug)]
pub struct Touched;

impl Strategy<Fireball> for Touched {
    fn idea(&self) -> Idea {
        Idea {
            name: "touched",
            summary: "a flat grid plus a list of the cells in use",
            explanation: "Balls land in a flat array, and the first to reach a cell notes it in a list. Only the \
                listed cells are visited afterwards, so there is neither a hash nor a scan.",
            choose_when: "The grid fits in memory and you don't know how full it will be.",
            step: Some(Step {
                from: "sparse",
                change: "Index a flat grid, and list the cells in use",
                saves: Some((Count::Instructions, "finding a cell is an index, not a hash and a probe")),
            }),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let mut grid = TouchedGrid::new(Torus::of(field));
        rules::play(field, |balls| _ = grid.play_move(balls))
    }
}

pub(super) struct TouchedGrid {
    torus: Torus,
    piles: Vec<Pile>,
    /// The cells in use. It has one spare slot, because each cell is written here without a branch,
    /// before it is known to be new.
    touched: Vec<u32>,
    in_use: usize,
}

impl TouchedGrid {
    pub fn new(torus: Torus) -> Self {
        Self {
            torus,
            piles: vec![Pile::default(); torus.cells()],
            touched: vec![0; torus.cells() + 1],
            in_use: 0,
        }
    }

    /// Plays one move, and says whether any balls met.
    #[inline]
    pub fn play_move(&mut self, balls: &mut Vec<Ball>) -> bool {
        let (torus, population) = (self.torus, balls.len());
        self.land(balls.drain(..).map(|ball| torus.fly(ball)));
        self.release(balls);
        self.in_use < population
    }

    /// Piles up the balls of a move in the cells where they are.
    #[inline]
    pub fn land(&mut self, balls: impl Iterator<Item = Ball>) {
        let mut in_use = 0;
        for ball in balls {
            let cell = self.torus.cell(&ball);
            self.touched[in_use] = cell as u32;
            in_use += usize::from(self.piles[cell].count() == 0);
            self.piles[cell].add(ball);
        }
        self.in_use = in_use;
    }

    /// Empties the grid, and appends what becomes of each pile.
    #[inline]
    pub fn release(&mut self, balls: &mut Vec<Ball>) {
        for &cell in &self.touched[..self.in_use] {
            std::mem::take(&mut self.piles[cell as usize]).release(balls);
        }
    }
}
