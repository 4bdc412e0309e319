use std::ops::RangeInclusive;

use triathlon::fireball::{Field, Fireball};
use triathlon::problem::{Problem, Rng, write_line};

use crate::{check, parse, trace, workload};

fn field(side: u64, moves: u64, balls: &[[u64; 5]]) -> String {
    let mut text = String::new();
    write_line(&mut text, &[side, balls.len() as u64, moves]);
    balls.iter().for_each(|ball| write_line(&mut text, ball));
    text
}

fn random_field(rng: &mut Rng, side: u64, count: u64, moves: u64, masses: RangeInclusive<u64>) -> String {
    let mut cells: Vec<u64> = (0..side * side).collect();
    rng.shuffle(&mut cells);
    let speeds = [1..=1_000, 1..=2, 999..=1_000, side..=side][rng.below(4) as usize].clone();
    let ball = |cell: &u64| {
        [
            cell / side + 1,
            cell % side + 1,
            rng.within(masses.clone()),
            rng.within(speeds.clone()),
            rng.below(8),
        ]
    };
    field(side, moves, &cells[..count as usize].iter().map(ball).collect::<Vec<_>>())
}

#[test]
fn small_random_fields_agree() {
    let mut rng = Rng::new(1);
    let draw = |_| {
        let side = rng.within(4..=13);
        let (count, moves, heaviest) =
            (rng.within(0..=side * side), rng.within(1..=60), [4, 30, 1_000][rng.below(3) as usize]);
        random_field(&mut rng, side, count, moves, 1..=heaviest)
    };
    check::<Fireball>(&(0..1_500).map(draw).collect::<String>());
}

#[test]
fn every_tail_length_agrees() {
    let mut rng = Rng::new(2);
    let counts = (0..70).chain(240..275).chain(500..530);
    check::<Fireball>(
        &counts.map(|count| random_field(&mut rng, 49, count, 1 + count % 7, 1..=1_000)).collect::<String>(),
    );
}

#[test]
fn large_grids_agree_and_leave_nothing_behind_for_small_ones() {
    let mut rng = Rng::new(3);
    let sizes = [
        (500, 250_000, 4),
        (5, 9, 10_000),
        (499, 40, 1_200),
        (257, 9_000, 12),
        (63, 3_969, 150),
        (128, 2, 10_000),
    ];
    check::<Fireball>(
        &sizes.map(|(side, count, moves)| random_field(&mut rng, side, count, moves, 900..=1_000)).concat(),
    );
}

/// The vector strategy's tallies count to 127. A crowd may meet on a dense move or a sparse one, or on a
/// quiet one, which gives up after 32 balls have landed on another.
#[test]
fn crowds_on_either_side_of_the_packed_limit_agree() {
    const SIDE: u64 = 131;
    let rays = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)];
    let aimed = |index: u64| {
        let (distance, (down, right)) = (index / 8 + 1, rays[index as usize % 8]);
        let at = |sign: i64| (66 + sign * distance as i64) as u64;
        [at(down), at(right), 1_000, distance + 7 * SIDE, index % 8]
    };
    for crowd in [32, 33, 34, 126, 127, 128, 129, 254, 255, 256, 257, 384, 520] {
        let mut balls: Vec<_> = (0..crowd).map(aimed).collect();
        check::<Fireball>(&field(SIDE, 2, &balls));
        let off_the_rays =
            |&(row, column): &(u64, u64)| row != 66 && column != 66 && row != column && row + column != 132;
        let cells = (1..=SIDE).flat_map(|row| (1..=SIDE).map(move |column| (row, column)));
        balls.extend(cells.filter(off_the_rays).map(|(row, column)| [row, column, 7, SIDE, 1]));
        check::<Fireball>(&field(SIDE, 2, &balls));
    }
}

/// Two crowds meet in the same move, one with directions all even and one with them mixed.
#[test]
fn several_crowds_at_once_agree() {
    let mut balls = Vec::new();
    for distance in 1..=90 {
        balls.extend([[1, 1 + distance, 999, distance, 6], [1 + distance, 1, 7, distance + 200, 0]]);
        balls.extend([
            [100, 100 + distance, 500, distance, 6],
            [100 + distance, 100 + distance, 1, distance, 7],
        ]);
    }
    check::<Fireball>(&[1, 2, 300].map(|moves| field(200, moves, &balls)).concat());
}

/// A few balls share 4,096 stamps. These two are that many cells apart on every move, and never meet.
#[test]
fn balls_that_share_a_stamp_are_not_merged() {
    let text = field(128, 100, &[[1, 1, 10, 3, 2], [33, 1, 10, 3, 2]]);
    assert_eq!(Fireball::reference(&parse::<Fireball>(&text)[0]).total_mass(), 20);
    check::<Fireball>(&text);
}

/// The four balls of a split meet again after exactly N moves on an odd side.
#[test]
fn a_collision_after_one_move_short_of_a_period_is_played() {
    for side in [5, 7, 49] {
        let pair = [[1, 1, 1_000, 1, 2], [1, 3, 1_000, 1, 6]];
        let mass_after =
            |moves| Fireball::reference(&parse::<Fireball>(&field(side, moves, &pair))[0]).total_mass();
        assert_eq!([mass_after(side), mass_after(side + 1)], [1_600, 1_280]);
        check::<Fireball>(&(1..4 * side).map(|moves| field(side, moves, &pair)).collect::<String>());
    }
}

/// A ball that meets no other flies all its moves at once. The distance is longest one move short of a period.
#[test]
fn the_longest_flights_end_in_the_right_cell() {
    let flights = [(7, 1_000, 13), (50, 999, 1_000), (50, 999, 999), (499, 997, 498), (500, 999, 499)];
    let fields = flights.map(|(side, speed, moves)| field(side, moves, &[[2, side, 1, speed, 1]]));
    check::<Fireball>(&fields.concat());
}

#[test]
fn the_trace_shows_a_merge() {
    let trace = trace::<Fireball>(&parse::<Fireball>(&field(5, 1, &[[1, 1, 10, 1, 2], [1, 3, 11, 6, 6]]))[0]);
    let merge = "row 1, column 2: mass 10 speed 1 direction 2 + mass 11 speed 6 direction 6 -> four of mass 4 speed 3";
    assert!(trace.contains(merge) && trace.ends_with("total mass: 16\n"), "{trace}");
}

/// The collisions and the balls of each move, read from the trace of a field of the judge's size.
fn history(field: &Field) -> Vec<(u64, u64)> {
    assert_eq!((field.side(), field.moves()), (50, 1_000));
    let trace = trace::<Fireball>(field);
    let counts = |line: &str| {
        let numbers: Vec<u64> = line.split([' ', ',', ':']).filter_map(|word| word.parse().ok()).collect();
        (numbers[1], numbers[2])
    };
    trace.lines().filter(|line| line.starts_with("move")).map(counts).collect()
}

#[test]
fn random_fills_the_grid_triples_and_collapses() {
    for field in workload::<Fireball>("random", 3) {
        let history = history(&field);
        assert_eq!(field.balls().len(), 2_500);
        assert!(history.iter().any(|&(_, balls)| balls > 7_500) && history[999].1 < 250);
    }
}

#[test]
fn convoy_fills_the_grid_and_never_collides() {
    for field in workload::<Fireball>("convoy", 2) {
        assert_eq!(history(&field), [(0, 2_500); 1_000]);
    }
}

#[test]
fn thin_starts_with_a_few_dozen_balls() {
    for field in workload::<Fireball>("thin", 16) {
        assert!((24..=48).contains(&field.balls().len()) && history(&field).len() == 1_000);
    }
}

#[test]
fn churn_is_crowded_at_many_late_collisions() {
    for field in workload::<Fireball>("churn", 3) {
        assert!(
            history(&field)[300..]
                .iter()
                .filter(|&&(collisions, balls)| collisions > 0 && balls >= 1_500)
                .count()
                > 200
        );
    }
}
