//! `stamps` with the balls as a structure of arrays, so that the compiler can move several at a time.
//!
//! A ball's velocity is worked out once, when it is made, as a step from 0 to N - 1 along each axis. A move is then
//! one addition and one wrap for every number in an array, which needs no vector code of our own.

use super::periodic::play_until_quiet;
use super::stamps::StampGrid;
use super::touched::TouchedGrid;
use crate::fireball::{Ball, Balls, Field, Fireball, Torus};
use crate::problem::{Count, Idea, Step, Strategy};

/// Places and velocities in arrays of their own.
#[derive(Clone, Copy, Debug)]
pub struct Columns;

impl Strategy<Fireball> for Columns {
    fn idea(&self) -> Idea {
        Idea {
            name: "columns",
            summary: "places and velocities in arrays of their own",
            explanation: "A ball's velocity is worked out when it is made. Places and velocities are kept apart from \
                the rest, so a move adds one array to another, in a loop that the compiler vectorises by itself.",
            choose_when: "Balls fly for many moves between collisions.",
            step: Some(Step {
                from: "stamps",
                change: "Keep places and velocities in arrays of their own",
                saves: Some((Count::Instructions, "a flight is an addition, made for several balls at once")),
            }),
            costs: Some((Count::Instructions, "every collision rewrites three arrays in place of one")),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, field: &Field) -> Balls {
        let (torus, side) = (Torus::of(field), field.side());
        let (mut stamps, mut grid) = (StampGrid::new(torus), TouchedGrid::new(torus));
        let (mut flock, mut met) = (Flock::default(), Vec::new());
        flock.extend(torus, field.balls());
        let cell = |[row, column]: [u16; 2]| usize::from(row) * usize::from(side) + usize::from(column);
        let moves_left = play_until_quiet(field, || {
            for (place, step) in
                flock.places.as_flattened_mut().iter_mut().zip(flock.velocities.as_flattened())
            {
                // Below the side, the subtraction wraps round to a huge number.
                *place = (*place + step).min((*place + step).wrapping_sub(side));
            }
            let any_met = stamps.land(flock.places.iter().copied().map(cell));
            if any_met {
                flock.take_out(|place| stamps.is_shared(cell(place)), &mut met);
                grid.land(met.drain(..));
                grid.release(&mut met);
                flock.extend(torus, &met);
            }
            any_met
        });
        flock.take_out(|_| true, &mut met);
        torus.coast(met, moves_left)
    }
}

#[derive(Default)]
struct Flock {
    places: Vec<[u16; 2]>,
    velocities: Vec<[u16; 2]>,
    /// Each ball as it was made. Its place there is out of date.
    origins: Vec<Ball>,
}

impl Flock {
    fn extend(&mut self, torus: Torus, balls: &[Ball]) {
        let place = |ball: Ball| [ball.row, ball.column];
        self.places.extend(balls.iter().copied().map(place));
        self.velocities
            .extend(balls.iter().map(|&ball| place(torus.fly(Ball { row: 0, column: 0, ..ball }))));
        self.origins.extend(balls);
    }

    /// Makes `taken` the list of the balls whose places are chosen, and keeps the rest.
    #[inline]
    fn take_out(&mut self, is_chosen: impl Fn([u16; 2]) -> bool, taken: &mut Vec<Ball>) {
        let Self { places, velocities, origins } = self;
        taken.clone_from(origins);
        let (mut kept, mut gone) = (0, 0);
        for index in 0..places.len() {
            let (place @ [row, column], origin) = (places[index], origins[index]);
            (places[kept], velocities[kept], origins[kept]) = (place, velocities[index], origin);
            taken[gone] = Ball { row, column, ..origin };
            let goes = usize::from(is_chosen(place));
            (kept, gone) = (kept + 1 - goes, gone + goes);
        }
        places.truncate(kept);
        velocities.truncate(kept);
        origins.truncate(kept);
        taken.truncate(gone);
    }
}
