//! Moving and merging, as every strategy shares them.

use super::{Ball, Balls, Field};

/// Rows down and columns right, for each direction.
pub(super) const HEADINGS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The grid's geometry.
#[derive(Clone, Copy, Debug)]
pub struct Torus {
    side: u32,
    /// 2³² / side, rounded up. With it, the remainder of a number below 2²³ takes two multiplications and
    /// no division, by Lemire's "fastmod" method.
    reciprocal: u32,
}

impl Torus {
    /// The grid of a field.
    pub fn of(field: &Field) -> Self {
        let side = u32::from(field.side);
        Self { side, reciprocal: u32::MAX / side + 1 }
    }

    /// How many cells there are.
    pub fn cells(self) -> usize {
        (self.side * self.side) as usize
    }

    /// The number of a ball's cell, row by row.
    #[inline]
    pub fn cell(self, ball: &Ball) -> usize {
        (u32::from(ball.row) * self.side + u32::from(ball.column)) as usize
    }

    /// The ball one move later.
    #[inline]
    pub fn fly(self, ball: Ball) -> Ball {
        self.shift(ball, ball.speed.into())
    }

    /// The end state, if these balls have some moves left and never collide again.
    #[inline]
    pub fn coast(self, mut balls: Vec<Ball>, moves: u32) -> Balls {
        // After as many moves as the grid has rows, every ball is back where it was.
        let moves = moves % self.side;
        if moves > 0 {
            balls.iter_mut().for_each(|ball| *ball = self.shift(*ball, u32::from(ball.speed) * moves));
        }
        Balls(balls)
    }

    /// A distance modulo the side of the grid.
    #[inline]
    fn reduce(self, distance: u32) -> u32 {
        ((u64::from(self.reciprocal.wrapping_mul(distance)) * u64::from(self.side)) >> 32) as u32
    }

    #[inline]
    fn shift(self, ball: Ball, distance: u32) -> Ball {
        let (down, right) = HEADINGS[usize::from(ball.direction % 8)];
        let distance = self.reduce(distance) as i32;
        let wrap = |place: u16, heading: i32| {
            let place = (i32::from(place) + heading * distance) as u32;
            // Wraps without a branch. Exactly one of these three values is inside the grid, and it is
            // the least: the others are too large, or are negative and so huge as unsigned numbers.
            place.min(place.wrapping_add(self.side)).min(place.wrapping_sub(self.side)) as u16
        };
        Ball { row: wrap(ball.row, down), column: wrap(ball.column, right), ..ball }
    }
}

/// The sums over the balls that land in one cell: all that the merge rule needs of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pile {
    mass: u32,
    speed: u32,
    count: u16,
    /// A bit for each direction present.
    directions: u8,
    row: u16,
    column: u16,
}

impl Pile {
    /// How many balls it holds.
    #[inline]
    pub fn count(&self) -> u16 {
        self.count
    }

    /// Adds a ball that has landed in this cell.
    #[inline]
    pub fn add(&mut self, ball: Ball) {
        self.mass += ball.mass;
        self.speed += u32::from(ball.speed);
        self.count += 1;
        self.directions |= 1 << ball.direction;
        (self.row, self.column) = (ball.row, ball.column);
    }

    /// Appends what the cell holds after merging: a lone ball as it was, or four new ones, or none.
    #[inline]
    pub fn release(self, balls: &mut Vec<Ball>) {
        const EVEN: u8 = 0b0101_0101;
        let ball = |mass, speed, direction| Ball {
            row: self.row,
            column: self.column,
            mass,
            speed: speed as u16,
            direction,
        };
        if self.count == 1 {
            balls.push(ball(self.mass, self.speed, self.directions.trailing_zeros() as u8));
        } else if self.mass >= 5 {
            let mixed = u8::from(self.directions & EVEN != 0 && self.directions & !EVEN != 0);
            let speed = self.speed / u32::from(self.count);
            balls.extend([0, 2, 4, 6].map(|direction| ball(self.mass / 5, speed, direction + mixed)));
        }
    }
}

/// Applies `play_move` to the balls until the moves or the balls run out.
#[inline(always)]
pub fn play(field: &Field, mut play_move: impl FnMut(&mut Vec<Ball>)) -> Balls {
    let mut balls = field.balls.clone();
    for _ in 0..field.moves {
        if balls.is_empty() {
            break;
        }
        play_move(&mut balls);
    }
    Balls(balls)
}
