use std::collections::HashSet;

use crate::{Input, Mistake, invalid};

#[derive(Clone, Copy)]
struct Ball {
    cell: [i64; 2],
    mass: i64,
    speed: i64,
    direction: i64,
}

pub fn solve(input: &mut Input, mistake: Mistake) -> i64 {
    let [side, count, moves] = input.numbers([4..=50, 0..=2500, 1..=1000]);
    let ball = |_| {
        let [row, column, mass, speed, direction] =
            input.numbers([1..=side, 1..=side, 1..=1000, 1..=1000, 0..=7]);
        let cell = mistake.or("column-before-row", [column - 1, row - 1], [row - 1, column - 1]);
        let speed = mistake.or("speed-reduced-on-reading", speed % side, speed);
        Ball { cell, mass, speed: mistake.or("speed-in-8-bits", speed % 256, speed), direction }
    };
    let mut balls: Vec<_> = (0..count).map(ball).collect();
    if balls.iter().map(|ball| ball.cell).collect::<HashSet<_>>().len() < balls.len() {
        invalid("two balls in one cell");
    }
    assert!(!mistake.is("first-ball-assumed") || count > 0);
    assert!(!mistake.is("grid-one-short") || balls.iter().all(|ball| ball.cell != [49, 49]));
    let moves = match mistake.0 {
        "one-move-too-few" => moves - 1,
        "one-move-too-many" => moves + 1,
        "moves-modulo-side" => (moves - 1) % side + 1,
        "at-most-999-moves" => moves.min(999),
        _ => moves,
    };
    let patience = match mistake.0 {
        "stops-when-quiet" => 1,
        "stops-after-40-quiet-moves" => 40,
        "stops-after-side-less-one-quiet-moves" => side - 1,
        _ => side,
    };
    let mut quiet = 0;
    for number in 1..=moves {
        balls.iter_mut().for_each(|ball| fly(ball, side, mistake));
        if mistake.is("last-move-does-not-merge") && number == moves {
            break;
        }
        balls.sort_by_key(|ball| ball.cell);
        let cells: Vec<_> = balls.chunk_by(|a, b| a.cell == b.cell).collect();
        quiet = if cells.len() < balls.len() { 0 } else { quiet + 1 };
        let next: Vec<_> = cells.into_iter().flat_map(|met| merge(met, side, mistake)).collect();
        let steady = mistake.is("stops-when-the-count-is-steady") && quiet == 0 && next.len() == balls.len();
        balls = next;
        balls.truncate(mistake.or(
            "room-for-2500-balls",
            2500,
            mistake.or("room-for-9999-balls", 9999, 10_000),
        ));
        if quiet >= patience || steady {
            break;
        }
    }
    let total = balls.iter().map(|ball| ball.mass).sum();
    mistake.or("total-in-16-bits", total % 65_536, total)
}

fn fly(ball: &mut Ball, side: i64, mistake: Mistake) {
    const STEPS: [[i64; 2]; 8] = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];
    let direction = match (mistake.0, ball.direction) {
        ("anticlockwise", direction) => (8 - direction) % 8,
        ("five-and-seven-swapped", direction @ (5 | 7)) => 12 - direction,
        (_, direction) => direction,
    };
    for (place, step) in ball.cell.iter_mut().zip(STEPS[direction as usize]) {
        let far = *place + step * ball.speed;
        *place = match mistake.0 {
            "walls" => far.clamp(0, side - 1),
            "negative-remainder-flipped" => (far % side).abs(),
            "adds-1000-if-negative" if far < 0 => (far + 1000) % side,
            "adds-200-laps-before-wrapping" => (far + 200 * side) % side,
            _ => far.rem_euclid(side),
        };
        assert!(*place >= 0);
    }
}

fn merge(met: &[Ball], side: i64, mistake: Mistake) -> Vec<Ball> {
    let met = &met[..met.len().min(mistake.or(
        "room-for-8-in-a-cell",
        8,
        mistake.or("room-for-200-in-a-cell", 200, 204),
    ))];
    if met.len() == 1 {
        return met.to_vec();
    }
    let sum = |part: fn(&Ball) -> i64| met.iter().map(part).sum::<i64>();
    let (masses, speeds, odd) = (sum(|b| b.mass), sum(|b| b.speed), sum(|b| b.direction % 2));
    let count = met.len() as i64;
    let mass = match mistake.0 {
        "mass-quartered" => masses / 4,
        "mass-rounded" => (masses + 2) / 5,
        "fifths-then-sum" => sum(|ball| ball.mass / 5),
        "mass-in-16-bits" => masses / 5 % 65_536,
        "mass-sum-in-19-bits" => masses % (1 << 19) / 5,
        _ => masses / 5,
    };
    let speed = match mistake.0 {
        "speed-halved" => speeds / 2,
        "speed-rounded-up" => (speeds + count - 1) / count,
        "speed-reduced-on-merging" => speeds / count % side,
        "speed-sum-in-16-bits" => speeds % 65_536 / count,
        "speed-sum-in-17-bits" => speeds % (1 << 17) / count,
        "count-in-7-bits" => speeds / (count % 128).max(1),
        "speed-averaged-in-pairs" => met.iter().map(|ball| ball.speed).reduce(|a, b| (a + b) / 2).unwrap(),
        _ => speeds / count,
    };
    let alike = match mistake.0 {
        "parity-of-the-sum" => odd % 2 == 0,
        "only-even-is-alike" => odd == 0,
        "parity-of-first-and-last" => met[0].direction % 2 == met[met.len() - 1].direction % 2,
        _ => odd == 0 || odd == count,
    };
    if mass < mistake.or("massless-balls-stay", 0, mistake.or("mass-one-vanishes", 2, 1)) {
        return Vec::new();
    }
    (0..4)
        .map(|quarter| Ball { cell: met[0].cell, mass, speed, direction: 2 * quarter + i64::from(!alike) })
        .collect()
}
