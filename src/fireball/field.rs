//! What goes into a strategy and what comes out.

/// One ball. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ball {
    /// Its row.
    pub row: u16,
    /// Its column.
    pub column: u16,
    /// Its mass, above 0.
    pub mass: u32,
    /// Cells a move, from 1 to 1,000.
    pub speed: u16,
    /// 0 is towards row 0, and 1 to 7 follow clockwise.
    pub direction: u8,
}

/// A valid input: balls in distinct cells of a square grid, and how many moves to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) side: u16,
    pub(super) moves: u32,
    pub(super) balls: Vec<Ball>,
}

impl Field {
    /// N, the number of rows and of columns.
    pub fn side(&self) -> u16 {
        self.side
    }

    /// K, the number of moves.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// The balls at the start.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }
}

/// The balls after the last move. Their order doesn't count when comparing.
#[derive(Clone, Debug)]
pub struct Balls(pub Vec<Ball>);

impl Balls {
    /// The judge's answer.
    pub fn total_mass(&self) -> u64 {
        self.0.iter().map(|ball| u64::from(ball.mass)).sum()
    }

    /// The balls in a fixed order.
    pub fn sorted(&self) -> Vec<Ball> {
        let mut balls = self.0.clone();
        balls.sort_unstable();
        balls
    }
}

impl PartialEq for Balls {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}
