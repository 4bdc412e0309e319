//! Random grids, and grids at the limits.

use std::ops::RangeInclusive;

use super::sketch::{Ball, MOST_MOVES, MOST_SIDE, Sketch};
use crate::fireball::rules::HEADINGS;
use crate::problem::trials::{favouring_ends, pick};
use crate::problem::{Rng, Trials};

/// The known cases that reach the greatest counts and masses.
const LARGE_CASES: [&str; 4] = [
    include_str!("../../../data/cases/fireball/crowd-on-one-cell.in"),
    include_str!("../../../data/cases/fireball/mass-beyond-16-bits.in"),
    include_str!("../../../data/cases/fireball/most-balls-at-once.in"),
    include_str!("../../../data/cases/fireball/most-balls-in-one-cell.in"),
];

/// What the balls of one case are drawn from.
#[derive(Clone)]
struct Style {
    /// Each ball's mass comes from one of these two ranges.
    masses: [RangeInclusive<u64>; 2],
    speeds: RangeInclusive<u64>,
    directions: &'static [u64],
}

const ANY_WAY: &[u64] = &[0, 1, 2, 3, 4, 5, 6, 7];
const ANY: Style = Style { masses: [1..=1000, 1..=1000], speeds: 1..=1000, directions: ANY_WAY };
const MOST: Style = Style { masses: [900..=1000, 1000..=1000], speeds: 900..=1000, directions: ANY_WAY };

impl Style {
    fn random(rng: &mut Rng, side: u64) -> Self {
        // Light balls should vanish when they meet. If a program keeps them, they later disturb the
        // heavy ones.
        let masses =
            [pick(rng, &[(1, 3), (1, 12), (1, 1000), (900, 1000)]), pick(rng, &[(1, 1000), (1, 60)])];
        let speeds = pick(rng, &[(1, 3), (1, side), (1, 3 * side), (1, 1000), (1, 1000), (990, 1000)]);
        let directions = pick(rng, &[ANY_WAY, ANY_WAY, ANY_WAY, &[0, 2, 4, 6], &[1, 3, 5, 7]]);
        Self { masses: masses.map(|(least, most)| least..=most), speeds: speeds.0..=speeds.1, directions }
    }

    fn ball(&self, rng: &mut Rng, cell: [u64; 2]) -> Ball {
        let masses = self.masses[rng.below(2) as usize].clone();
        let (mass, speed) = (favouring_ends(rng, masses), favouring_ends(rng, self.speeds.clone()));
        Ball { cell, mass, speed, direction: pick(rng, self.directions) }
    }

    /// Adds balls on `count` cells, except where there is one already.
    fn scatter(&self, rng: &mut Rng, mut sketch: Sketch, count: u64) -> Sketch {
        let side = sketch.side;
        let mut cells: Vec<_> = (0..side * side).map(|cell| [cell / side, cell % side]).collect();
        rng.shuffle(&mut cells);
        sketch.balls.extend(cells[..count as usize].iter().map(|&cell| self.ball(rng, cell)));
        sketch.drop_overlaps();
        sketch
    }

    /// Adds up to `count` balls that are all in one cell after `moves` moves, unless they meet sooner.
    fn aim(&self, rng: &mut Rng, mut sketch: Sketch, count: u64, moves: u64) -> Sketch {
        let target = [rng.below(sketch.side), rng.below(sketch.side)];
        for _ in 0..count {
            let ball = self.ball(rng, target);
            sketch.balls.push(aimed(ball, moves, sketch.side));
        }
        sketch.drop_overlaps();
        sketch
    }
}

/// The ball as it must start, to reach its cell after so many moves.
fn aimed(ball: Ball, moves: u64, side: u64) -> Ball {
    let step = <[i32; 2]>::from(HEADINGS[ball.direction as usize]).map(i64::from);
    let back = |axis: usize| ball.cell[axis] as i64 - step[axis] * (ball.speed * moves) as i64;
    Ball { cell: [0, 1].map(|axis| back(axis).rem_euclid(side as i64) as u64), ..ball }
}

pub fn draw(rng: &mut Rng, scale: u64) -> Vec<String> {
    let side = favouring_ends(rng, 4..=Trials::scaled(scale, 4, MOST_SIDE));
    let (style, cells) = (Style::random(rng, side), side * side);
    let most_balls = Trials::scaled(scale, 3, 2500).min(cells);
    let balls = favouring_ends(rng, most_balls.div_ceil(3)..=most_balls);
    // A plain program visits every cell on every move, so large grids get few moves.
    let few_moves = rng.within(1..=Trials::scaled(scale, 3, 40).min(12_000 / cells));
    let mut sketch = match rng.below(4) {
        0 => {
            let moves = rng.within(side..=(25 * side).min(200_000 / cells));
            let (count, meeting) = (rng.within(2..=5), rng.within(1..=side));
            Style { masses: MOST.masses, ..style }.aim(rng, Sketch::new(side, moves), count, meeting)
        }
        1 => {
            let count = rng.within(2..=most_balls.min(8 * side));
            let crowd = style.aim(rng, Sketch::new(side, few_moves + 1), count, 1);
            style.scatter(rng, crowd, balls)
        }
        _ => style.scatter(rng, Sketch::new(side, few_moves), balls),
    };
    if rng.below(8) > 0 {
        sketch.stop_while_alive();
    }
    // To catch off-by-one errors in the number of moves, end on a collision or just before one.
    if sketch.balls.len() < 16 && rng.below(4) > 0 {
        sketch.stop_on_collision();
        sketch.moves = (sketch.moves - rng.below(3) / 2).max(1);
    }
    vec![sketch.to_string()]
}

pub fn edges(rng: &mut Rng) -> Vec<(&'static str, String)> {
    let (side, cells) = (MOST_SIDE, MOST_SIDE * MOST_SIDE);
    let least = Style { masses: [1..=1, 1..=1], speeds: 1..=1, directions: ANY_WAY };
    let still = Style { speeds: side..=side, ..MOST };
    let crowd = MOST.aim(rng, Sketch::new(side, 3), 4000, 1);
    let mut sketches = vec![
        ("no balls, the most moves", Sketch::new(4, MOST_MOVES)),
        ("no balls on the largest grid", Sketch::new(side, 1)),
        ("one ball, the most moves", MOST.scatter(rng, Sketch::new(4, MOST_MOVES), 1)),
        ("the smallest grid, full, the most moves", MOST.scatter(rng, Sketch::new(4, MOST_MOVES), 16)),
        ("the least masses and speeds", least.scatter(rng, Sketch::new(5, 2), 25)),
        ("the largest grid, full, one move", MOST.scatter(rng, Sketch::new(side, 1), cells)),
        ("speeds of whole laps", still.scatter(rng, Sketch::new(side, 2), cells)),
        ("the greatest masses and speeds", MOST.scatter(rng, Sketch::new(side, 12), cells)),
        ("a full grid of odd side", ANY.scatter(rng, Sketch::new(side - 1, 8), (side - 1).pow(2))),
        ("a fast crowd on one cell, among bystanders", ANY.scatter(rng, crowd, cells)),
    ];
    // These cases end on the move of their largest collision. A wrong speed from that collision
    // changes the answer only later, so they are played for longer.
    for case in LARGE_CASES {
        let mut sketch = Sketch::read(case);
        sketch.moves += 3;
        sketches.push(("a large built-in case, played on", sketch));
    }
    sketches.push(("the longest quiet between collisions", reunions(rng, 100)));
    sketches.push(("a collision on the last of the most moves", reunions(rng, MOST_MOVES)));
    sketches.into_iter().map(|(name, sketch)| (name, sketch.to_string())).collect()
}

/// Two balls whose pieces meet every 49 moves, the last time on the last move. Each meeting loses a
/// fifth of the mass, and there is just enough to last beyond move 1,000.
fn reunions(rng: &mut Rng, moves: u64) -> Sketch {
    let (side, cell) = (MOST_SIDE - 1, [rng.below(MOST_SIDE - 1), 0]);
    let speed = rng.within(995..=1000);
    let ball = |direction| aimed(Ball { cell, mass: 1000, speed, direction }, moves % side, side);
    Sketch { side, moves, balls: vec![ball(rng.below(4)), ball(rng.within(4..=7))] }
}
