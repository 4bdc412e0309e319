//! Batches of many shapes. Sizes are drawn on a logarithmic scale, so that tiny cases are as common as huge ones.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use triathlon::problem::trials::pick;
use triathlon::problem::{Rng, write_line};

/// A batch has about this much text, unless its cases take long to solve.
const BATCH_BYTES: usize = 400_000;
/// A fireball batch has about this many moves of a ball at most.
const BATCH_FLIGHTS: u64 = 1_000_000;

/// A batch, and what its cases have in common.
pub struct Shape {
    pub problem: &'static str,
    pub about: String,
    pub text: String,
}

/// A shape of each problem in turn, most of them in the judge's layout.
pub fn shape(index: usize, rng: &mut Rng) -> Shape {
    let mut shape = [songs, fields, games][index % 3](rng);
    let (layout, space, line_end) = match rng.below(10) {
        0 => ("CRLF", " ", "\r\n"),
        1 => ("a token a line", "\n", "\n"),
        2 => ("a token a line, CRLF", "\r\n", "\r\n"),
        3 => ("doubled spaces", "  ", " \n"),
        _ => return shape,
    };
    shape.text = shape.text.lines().flat_map(|line| [line.replace(' ', space), line_end.into()]).collect();
    shape.about += &format!(", {layout}");
    shape
}

fn on_log_scale(rng: &mut Rng, least: u64, most: u64) -> u64 {
    let bits = rng.within(u64::from(least.ilog2())..=u64::from(most.ilog2()));
    rng.within(least.max(1 << bits)..=most.min((2 << bits) - 1))
}

/// Either the one size, or all up to it.
fn sizes(rng: &mut Rng, least: u64, most: u64) -> RangeInclusive<u64> {
    pick(rng, &[least, most])..=most
}

fn batch(most_cases: u64, mut write_case: impl FnMut(&mut String)) -> String {
    let (mut text, mut cases) = (String::new(), 0);
    while cases < most_cases.max(1) && text.len() < BATCH_BYTES {
        write_case(&mut text);
        cases += 1;
    }
    text
}

fn songs(rng: &mut Rng) -> Shape {
    let longest = pick(rng, &[100, 10_000, 1_000_000]);
    let longest = on_log_scale(rng, 1, longest);
    let lengths = sizes(rng, 1, longest);
    let (style, turns) = pick(
        rng,
        &[("random", &[0, 1, 2, 3][..]), ("circling", &[1]), ("on one arrow", &[0]), ("across", &[0, 2])],
    );
    let text = batch(u64::MAX, |text| {
        let mut arrow = rng.below(4);
        for _ in 0..rng.within(lengths.clone()) {
            arrow = (arrow + pick(rng, turns)) % 4;
            text.extend([char::from(b'1' + arrow as u8), ' ']);
        }
        text.push_str("0\n");
    });
    Shape { problem: "ddr", about: format!("{lengths:?} arrows, {style}"), text }
}

fn fields(rng: &mut Rng) -> Shape {
    let (side, moves) = (on_log_scale(rng, 4, 500), on_log_scale(rng, 1, 10_000));
    let balls = on_log_scale(rng, 1, (side * side + 1).min(2 * BATCH_FLIGHTS / moves)) - 1;
    let style = pick(rng, &["random", "random", "light", "sliding", "aimed at one cell"]);
    let text = batch(BATCH_FLIGHTS / (500 + balls * moves), |text| {
        write_line(text, &[side, balls, moves]);
        let mut cells = BTreeSet::new();
        while (cells.len() as u64) < balls {
            let (row, column) = (rng.below(side), rng.below(side));
            if cells.insert((row, column)) {
                let [speed, direction] = match style {
                    "sliding" => [row + 1, 2],
                    "aimed at one cell" if row == 0 && column > 0 => [column, 6],
                    "aimed at one cell" if column == 0 && row > 0 => [row, 0],
                    "aimed at one cell" if row == column && row > 0 => [row, 7],
                    _ => [rng.within(1..=1_000), rng.below(8)],
                };
                let mass = rng.within(if style == "light" { 1..=9 } else { 1..=1_000 });
                write_line(text, &[row + 1, column + 1, mass, speed, direction]);
            }
        }
    });
    Shape { problem: "fireball", about: format!("N {side}, M {balls}, K {moves}, {style}"), text }
}

fn games(rng: &mut Rng) -> Shape {
    let (widest, longest) = (pick(rng, &[3, 10, 10, 10, 100]), pick(rng, &[60, 60, 1_000_000]));
    let (widest, longest) = (on_log_scale(rng, 3, widest), on_log_scale(rng, 1, longest));
    let (sides, rolls) = (sizes(rng, 3, widest), sizes(rng, 1, longest));
    let (keys, poor) = (pick(rng, &[0, 10, 50, 100]), rng.below(3) == 0);
    let text = batch(u64::MAX, |text| {
        let (side, rolls) = (rng.within(sides.clone()), rng.within(rolls.clone()));
        write_game(rng, side, rolls, keys, poor, text);
    });
    let purse = if poor { "often bankrupt" } else { "rich" };
    Shape { problem: "marble", about: format!("n {sides:?}, {rolls:?} rolls, {keys}% keys, {purse}"), text }
}

/// A move card is kept only if it leads from no golden key to another, so any dice are valid.
pub fn write_game(rng: &mut Rng, side: u64, rolls: u64, key_percent: u64, poor: bool, text: &mut String) {
    let (ring, cards) = (4 * side - 4, rng.within(1..=4 * side - 8));
    let is_corner = |place: u64| place.is_multiple_of(side - 1);
    let keys: Vec<_> = (0..ring).map(|place| !is_corner(place) && rng.below(100) < key_percent).collect();
    let (income, charge) = if poor { (1..=1_000, 1..=1_000) } else { (1_000_000..=10_000_000, 1..=100_000) };
    write_line(text, &[side, rng.within(income.clone()), rng.within(income), cards]);
    for _ in 0..cards {
        let steps = rng.within(1..=ring - 1);
        let is_safe =
            (0..ring).all(|place| !keys[place as usize] || !keys[((place + steps) % ring) as usize]);
        match rng.within(1..=if is_safe { 4 } else { 3 }) {
            4 => write_line(text, &[4, steps]),
            kind => write_line(text, &[kind, rng.within(charge.clone())]),
        }
    }
    for place in (0..ring).filter(|&place| !is_corner(place)) {
        *text +=
            &if keys[place as usize] { "G\n".into() } else { format!("L {}\n", rng.within(charge.clone())) };
    }
    write_line(text, &[rolls]);
    (0..rolls).for_each(|_| write_line(text, &[rng.within(1..=6), rng.within(1..=6)]));
}
