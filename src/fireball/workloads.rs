//! Generated fields.

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::rules::HEADINGS;
use crate::problem::{Rng, Sweep, Workload, write_line};

/// The judge's limit on K.
const MOVES: u64 = 1_000;

pub(super) const ALL: &[Workload] = &[
    Workload {
        name: "random",
        summary: "A random ball in every cell; the population triples, then collapses.",
        write_case: |rng, side, out| scattered(rng, side, side * side, MOVES, out),
    },
    Workload { name: "convoy", summary: "A full grid whose balls never collide.", write_case: convoy },
    Workload {
        name: "thin",
        summary: "Starts with a few dozen random balls, which can split into over a thousand.",
        write_case: |rng, side, out| {
            let balls = rng.within(24..=48).min(side * side / 4);
            scattered(rng, side, balls, MOVES, out);
        },
    },
    Workload {
        name: "churn",
        summary: "A crowded grid that still has collisions after hundreds of moves.",
        write_case: churn,
    },
];

pub(super) const SWEEPS: &[Sweep] = &[
    Sweep {
        name: "density",
        summary: "Balls that never collide, on a 50 by 50 grid, for 50 moves.",
        axis: "live balls",
        points: &[2, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500],
        cases: |balls| (4_000 / balls as usize).clamp(8, 256),
        point_is_batch_size: false,
        write_case: |rng, balls, out| sliding(rng, 50, balls, 50, out),
    },
    Sweep {
        name: "room",
        summary: "16 balls that never collide, on larger and larger grids, for 50 moves.",
        axis: "cells a side",
        points: &[4, 8, 16, 32, 64, 128, 256, 500],
        cases: |side| (2_048 / side as usize).clamp(4, 256),
        point_is_batch_size: false,
        write_case: |rng, side, out| sliding(rng, side, 16, 50, out),
    },
    Sweep {
        name: "side",
        summary: "Larger and larger grids with a random ball in one cell of eight, for 50 moves.",
        axis: "cells a side",
        points: &[4, 8, 16, 32, 50, 100, 200, 500],
        cases: |side| (40_000 / (side * side) as usize).clamp(2, 2_048),
        point_is_batch_size: false,
        write_case: |rng, side, out| scattered(rng, side, side * side / 8, 50, out),
    },
];

/// A row and a column, from 0.
type Cell = (u64, u64);

fn write_ball(
    rng: &mut Rng,
    (row, column): Cell,
    least_mass: u64,
    [speed, direction]: [u64; 2],
    out: &mut String,
) {
    write_line(out, &[row + 1, column + 1, rng.within(least_mass..=1_000), speed, direction]);
}

fn random_flight(rng: &mut Rng) -> [u64; 2] {
    [rng.within(1..=1_000), rng.below(8)]
}

fn distinct_cells(rng: &mut Rng, side: u64, count: u64) -> Vec<Cell> {
    if count * 8 < side * side {
        let mut seen = HashSet::with_hasher(FxBuildHasher);
        let draws = std::iter::repeat_with(|| (rng.below(side), rng.below(side)));
        return draws.filter(|&cell| seen.insert(cell)).take(count as usize).collect();
    }
    let mut cells: Vec<Cell> = (0..side).flat_map(|row| (0..side).map(move |column| (row, column))).collect();
    rng.shuffle(&mut cells);
    cells.truncate(count as usize);
    cells
}

fn scattered(rng: &mut Rng, side: u64, balls: u64, moves: u64, out: &mut String) {
    write_line(out, &[side, balls, moves]);
    for cell in distinct_cells(rng, side, balls) {
        let flight = random_flight(rng);
        write_ball(rng, cell, 1, flight, out);
    }
}

/// Each row has one speed, to the left or to the right.
fn sliding(rng: &mut Rng, side: u64, balls: u64, moves: u64, out: &mut String) {
    write_line(out, &[side, balls, moves]);
    let flights: Vec<_> = (0..side).map(|_| [rng.within(1..=1_000), 2 + 4 * rng.below(2)]).collect();
    for cell in distinct_cells(rng, side, balls) {
        write_ball(rng, cell, 1, flights[cell.0 as usize], out);
    }
}

fn convoy(rng: &mut Rng, side: u64, out: &mut String) {
    sliding(rng, side, side * side, MOVES, out);
}

/// A field that stays crowded and keeps colliding.
///
/// If the side is even, a ball of even speed keeps the parity of its row and of its column, so the grid
/// falls into four sub-grids that never interact. Three of them are full of balls that move in step and
/// never collide. The fourth holds families of four balls, which fly apart and meet again every side / 2
/// moves, losing a fifth of their mass each time. Family i meets at place i of the diagonal on move i,
/// which keeps the families out of each other's way.
///
/// An odd side has no such sub-grids. The field is then still valid, but its mass is soon gone.
fn churn(rng: &mut Rng, side: u64, out: &mut String) {
    let speed = 2 + side * rng.below(998 / side);
    let flights: [_; 4] = std::array::from_fn(|_| [2 * rng.within(1..=500), rng.below(8)]);
    let mut balls: Vec<(Cell, [u64; 2])> = Vec::new();
    for family in 1..side / 2 {
        for direction in [0, 2, 4, 6] {
            let (down, right) = HEADINGS[direction as usize];
            let start = |heading: i32| 2 * family * (1 - heading) as u64 % (side / 2 * 2);
            let cell = (start(down), start(right));
            if balls.iter().all(|&(taken, _)| taken != cell) {
                balls.push((cell, [speed, direction]));
            }
        }
    }
    let sub_grid = |(row, column): Cell| (row % 2 * 2 + column % 2) as usize;
    let sliders = distinct_cells(rng, side, side * side).into_iter().filter(|&cell| sub_grid(cell) != 0);
    balls.extend(sliders.map(|cell| (cell, flights[sub_grid(cell)])));
    rng.shuffle(&mut balls);
    write_line(out, &[side, balls.len() as u64, MOVES]);
    balls.into_iter().for_each(|(cell, flight)| write_ball(rng, cell, 500, flight, out));
}
