//! Generated games.
//!
//! Carelessly drawn games go bankrupt early, are refused, and are almost never won. So the dice
//! are chosen while the game is played: a roll that would end it is thrown again, and in half of
//! the games the player gets several throws to reach an unsold city.

use super::game::corner;
use super::reference::State;
use super::{Card, CardKind, EndState, Game, Roll, Square, SquareKind};
use crate::problem::{Rng, Sweep, Workload, write_line};

pub(super) const ALL: &[Workload] = &[
    Workload {
        name: "mixed",
        summary: "The largest board, half cities and half golden keys.",
        write_case: |rng, rolls, out| write_game(rng, 10, 50, rolls, out),
    },
    Workload {
        name: "cities",
        summary: "The largest board with only two golden keys.",
        write_case: |rng, rolls, out| write_game(rng, 10, 6, rolls, out),
    },
    Workload {
        name: "keys",
        summary: "The largest board with only four cities, so most rolls draw a card.",
        write_case: |rng, rolls, out| write_game(rng, 10, 88, rolls, out),
    },
    Workload {
        name: "small-board",
        summary: "A ring of eight squares, half of them corners.",
        write_case: |rng, rolls, out| write_game(rng, 3, 25, rolls, out),
    },
];

pub(super) const SWEEPS: &[Sweep] = &[
    Sweep {
        name: "batch",
        summary: "The games of the mixed workload, handed to a strategy a few or many at a time.",
        axis: "games per call",
        points: &[1, 2, 4, 8, 16, 32, 64, 256, 1_024, 4_096],
        cases: |_| 4_096,
        point_is_batch_size: true,
        write_case: |rng, _, out| write_game(rng, 10, 50, 60, out),
    },
    Sweep {
        name: "keys",
        summary: "Full-length games on the largest board, with more and more of its ordinary squares golden keys.",
        axis: "key squares (%)",
        points: &[3, 6, 12, 25, 50, 75, 100],
        cases: |_| 4_096,
        point_is_batch_size: false,
        write_case: |rng, percent, out| write_game(rng, 10, percent, 60, out),
    },
];

fn write_game(rng: &mut Rng, side: u32, key_percent: u64, rolls: u64, out: &mut String) {
    let aims = rng.below(2) == 0;
    let game = draw_board(rng, side, key_percent, aims);
    write_line(out, &[side, game.cash, game.salary, game.deck.len() as u32].map(u64::from));
    for card in game.deck() {
        write_line(out, &[card.kind() as u64 + 1, card.amount().into()]);
    }
    for square in game.board() {
        match square.kind() {
            SquareKind::Key => out.push_str("G\n"),
            SquareKind::City => {
                out.push_str("L ");
                write_line(out, &[square.price().into()]);
            }
            _ => {}
        }
    }
    write_line(out, &[rolls]);
    let (mut state, mut bought) = (State::new(&game), vec![false; game.board.len()]);
    for _ in 0..rolls {
        // Any eleven squares in a row include a corner, so some roll always lets the game go on.
        let roll = loop {
            let roll = throw(rng, &game, &state.now, aims.then_some(&bought));
            let mut after = state;
            if after.roll(&game, &mut bought, roll, |_, _| {}).is_continue() {
                state = after;
                break roll;
            }
        };
        write_line(out, &roll.dice().map(u64::from));
    }
}

/// A game without rolls. If the player `aims` for the cities, the cash is usually enough to buy them all.
fn draw_board(rng: &mut Rng, side: u32, key_percent: u64, aims: bool) -> Game {
    let (edge, ordinary) = (side - 1, 4 * side - 8);
    let keys = (ordinary * key_percent as u32 + 50) / 100;
    let mut squares: Vec<_> = (0..ordinary)
        .map(|index| match index < keys {
            true => Square::new(SquareKind::Key, 0),
            false => Square::new(SquareKind::City, rng.within(1..=100_000) as u32),
        })
        .collect();
    rng.shuffle(&mut squares);
    let cities = ordinary - keys;
    let (cash, salary) = match aims {
        true => (rng.within(1..=10_000_000), rng.within(1..=1_000_000)),
        false => {
            (rng.within(1..=1 + 25_000 * u64::from(cities)), rng.within(1..=1 + 1_000 * u64::from(cities)))
        }
    };
    let draw_card = |_| match CardKind::ALL[rng.below(4) as usize] {
        CardKind::Move => Card::new(CardKind::Move, rng.within(1..=u64::from(4 * edge - 1)) as u32),
        kind => Card::new(kind, rng.within(1..=cash / 4 + 1) as u32),
    };
    Game {
        cash: cash as u32,
        salary: salary as u32,
        cities,
        deck: (0..ordinary).map(draw_card).collect(),
        board: (0..4 * edge).filter_map(|place| corner(place, edge).or_else(|| squares.pop())).collect(),
        ..Game::BLANK
    }
}

/// Two dice. A player who aims, knowing what is `bought`, throws again a few times to reach an unsold city.
fn throw(rng: &mut Rng, game: &Game, now: &EndState, bought: Option<&[bool]>) -> Roll {
    const THROWS: usize = 6;
    let mut dice = || Roll::new(rng.within(1..=6) as u32, rng.within(1..=6) as u32);
    let Some(bought) = bought.filter(|_| now.unsold > 0) else { return dice() };
    let reaches_unsold = |roll: &Roll| {
        let square = (now.square + roll.sum()) as usize % game.board.len();
        game.board[square].kind() == SquareKind::City && !bought[square]
    };
    std::iter::repeat_with(&mut dice).take(THROWS).find(reaches_unsold).unwrap_or_else(dice)
}
