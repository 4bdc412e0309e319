//! Grids that make mistakes show.
//!
//! The answer is a mass, so a wrong speed or direction shows only through a later collision.
//! Hence crowded grids, played for a few moves and stopped while there is mass left; and a few
//! balls that are aimed to meet, whose pieces meet again every N moves.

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
    /// With more balls than this, nobody reads their numbers.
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
        // Whole laps are taken off, which keeps the ball's own path.
        let (laps, rest) = ((ball.speed - 1) / side, (ball.speed - 1) % side + 1);
        shrinker.lower(0, laps, |sketch, laps| sketch.balls[index].speed = laps * side + rest)?;
        shrinker.attempt(|sketch| sketch.balls[index].speed = 1)?;
        shrinker.lower(1, ball.mass, |sketch, mass| sketch.balls[index].mass = mass)?;
    }
    Ok(())
}
