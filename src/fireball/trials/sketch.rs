//! A case as plain numbers, for building and editing.

use std::fmt;

use crate::fireball::Fireball;
use crate::problem::trials::{boundary, numbers, play};

pub const MOST_SIDE: u64 = 50;
pub const MOST_MOVES: u64 = 1000;

#[derive(Clone)]
pub struct Sketch {
    pub side: u64,
    pub moves: u64,
    pub balls: Vec<Ball>,
}

/// Rows and columns count from 0 here.
#[derive(Clone, Copy)]
pub struct Ball {
    pub cell: [u64; 2],
    pub mass: u64,
    pub speed: u64,
    pub direction: u64,
}

impl Sketch {
    pub fn new(side: u64, moves: u64) -> Self {
        Self { side, moves, balls: Vec::new() }
    }

    /// Reads a case that parses.
    pub fn read(text: &str) -> Self {
        let numbers: Vec<_> = numbers(text).collect();
        let ball = |&[row, column, mass, speed, direction]: &[u64; 5]| Ball {
            cell: [row - 1, column - 1],
            mass,
            speed,
            direction,
        };
        Self {
            side: numbers[0],
            moves: numbers[2],
            balls: numbers[3..].as_chunks().0.iter().map(ball).collect(),
        }
    }

    /// Drops each ball whose cell an earlier one has.
    pub fn drop_overlaps(&mut self) {
        let mut taken = std::collections::HashSet::new();
        self.balls.retain(|ball| taken.insert(ball.cell));
    }

    /// Wraps the balls onto a smaller grid.
    pub fn fold(&mut self, side: u64) {
        self.side = side;
        self.balls.iter_mut().for_each(|ball| ball.cell = ball.cell.map(|place| place % side));
    }

    /// Lowers the number of moves until some mass is left, since most mistakes would also give an answer
    /// of 0.
    pub fn stop_while_alive(&mut self) {
        if self.mass_after(self.moves) == 0 {
            self.moves = boundary(1, self.moves, |moves| self.mass_after(moves) > 0).0;
        }
    }

    /// Ends the case on its last collision. Every collision loses mass, so bisection on the mass finds it.
    pub fn stop_on_collision(&mut self) {
        let last = self.mass_after(self.moves);
        self.moves = boundary(self.moves, 0, |moves| self.mass_after(moves) == last).0;
    }

    fn mass_after(&self, moves: u64) -> u64 {
        play::<Fireball>(&Self { moves, ..self.clone() }).map_or(0, |balls| balls.total_mass())
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {} {}", self.side, self.balls.len(), self.moves)?;
        self.balls.iter().try_for_each(|&Ball { cell: [row, column], mass, speed, direction }| {
            writeln!(formatter, "{} {} {mass} {speed} {direction}", row + 1, column + 1)
        })
    }
}
