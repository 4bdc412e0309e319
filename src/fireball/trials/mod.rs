//! Grids that expose likely mistakes.
//!
//! The answer is a mass, so a wrong speed or direction changes it only through a later collision. Two
//! kinds of case make that likely. One is a crowded grid, played for a few moves and stopped while mass
//! is left. The other has a few balls aimed at one cell, whose pieces meet again every N moves.

mod draw;
mod sketch;

use self::sketch::{MOST_MOVES, MOST_SIDE, Sketch};
use crate::problem::Trials;
use crate::problem::trials::{Oracle, OutOfTime, Shrinker};

pub(super) const TRIALS: Trials = Trials { draw: draw::draw, edges: draw::edges, for_judge, shrink };

fn for_judge(text: &str) -> Option<String> {
    let sketch = Sketch::read(text);
    (sketch.side <= MOST_SIDE && sketch.moves <= MOST_MOVES).then(|| sketch.to_string())
}

fn shrink(text: &str, oracle: Oracle) -> Result<(), OutOfTime> {
    /// A case with more balls than this is too long to read, so its numbers are not worth simplifying.
    const READABLE: usize = 16;
    let mut shrinker = Shrinker::new(Sketch::read(text), oracle);
    shrinker.lower(1, shrinker.best.moves, |sketch, moves| sketch.moves = moves)?;
    shrinker.thin(|sketch| &mut sketch.balls)?;
    if shrinker.best.balls.len() > READABLE {
        return Ok(());
    }
    for side in 4..shrinker.best.side {
        if shrinker.attempt(|sketch| sketch.fold(side))? {
            break;
        }
    }
    let side = shrinker.best.side;
    for (index, ball) in shrinker.best.balls.clone().into_iter().enumerate() {
        // Lowering a speed by multiples of the side leaves the ball's path unchanged.
        let (laps, rest) = ((ball.speed - 1) / side, (ball.speed - 1) % side + 1);
        shrinker.lower(0, laps, |sketch, laps| sketch.balls[index].speed = laps * side + rest)?;
        shrinker.attempt(|sketch| sketch.balls[index].speed = 1)?;
        shrinker.lower(1, ball.mass, |sketch, mass| sketch.balls[index].mass = mass)?;
    }
    Ok(())
}
