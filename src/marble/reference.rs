//! The rules followed literally, sharing no code with the strategies, and the trace and picture
//! that come from them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::{fmt, io};

use super::{CardKind, EndState, Game, KeyToKey, Outcome, Roll, SquareKind};
use crate::problem::{Illustration, Mark, Panel, Series};

/// Plays a game, telling `watch` of each thing that happens and the state just after it.
pub(super) fn play(game: &Game, mut watch: impl FnMut(&EndState, fmt::Arguments)) -> Outcome {
    let (mut state, mut bought) = (State::new(game), vec![false; game.board.len()]);
    for &roll in game.rolls() {
        if let Break(outcome) = state.roll(game, &mut bought, roll, &mut watch) {
            return outcome;
        }
    }
    Ok(EndState { won: state.now.unsold == 0, ..state.now })
}

/// A game between two rolls, apart from which cities have been bought.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub now: EndState,
    /// Rolls still to be spent on the island.
    held: u32,
    next_card: usize,
}

impl State {
    pub fn new(game: &Game) -> Self {
        let now = EndState {
            won: false,
            rolls: 0,
            square: 0,
            cash: game.cash.into(),
            fund: 0,
            unsold: game.cities,
        };
        Self { now, held: 0, next_card: 0 }
    }

    /// Plays one roll, and breaks with the outcome if that ends the game early. Such a roll leaves
    /// `bought`, which has an entry for each square, as it was.
    #[inline]
    pub fn roll(
        &mut self,
        game: &Game,
        bought: &mut [bool],
        roll: Roll,
        mut watch: impl FnMut(&EndState, fmt::Arguments),
    ) -> ControlFlow<Outcome> {
        let Self { now, held, next_card } = self;
        let (ring, salary) = (game.board.len() as u32, u64::from(game.salary));
        now.rolls += 1;
        let [first, second] = roll.dice();
        if *held > 0 {
            *held = if first == second { 0 } else { *held - 1 };
            watch(
                now,
                format_args!(
                    "{first} and {second}: stays on the island, {}",
                    if *held == 0 { "now free" } else { "still held" }
                ),
            );
            return Continue(());
        }
        let (mut steps, mut moved_by_card) = (first + second, None);
        while steps > 0 {
            let (laps, moved) = ((now.square + steps) / ring, std::mem::take(&mut steps));
            now.square = (now.square + moved) % ring;
            now.cash += u64::from(laps) * salary;
            let pay = ["", ", collects a salary", ", collects two salaries"][laps as usize];
            match moved_by_card {
                None => watch(now, format_args!("{first} and {second}: moves to square {}{pay}", now.square)),
                Some(card) => {
                    watch(now, format_args!("card {card}: moves {moved} to square {}{pay}", now.square))
                }
            }
            let (place, square) = (now.square as usize, game.board[now.square as usize]);
            let price = u64::from(square.price());
            match (square.kind(), moved_by_card) {
                (SquareKind::Start, _) => {}
                (SquareKind::Island, _) => {
                    *held = 3;
                    watch(now, format_args!("is held on the island"));
                }
                (SquareKind::Fund, _) => {
                    let fund = std::mem::take(&mut now.fund);
                    now.cash += fund;
                    watch(now, format_args!("takes {fund} from the fund"));
                }
                (SquareKind::Space, _) => {
                    (now.square, now.cash) = (0, now.cash + salary);
                    watch(now, format_args!("travels through space to the start, collects a salary"));
                }
                (SquareKind::City, _) if bought[place] => watch(now, format_args!("already owns the city")),
                (SquareKind::City, _) if now.cash < price => {
                    watch(now, format_args!("can't afford the city at {price}"))
                }
                (SquareKind::City, _) => {
                    (bought[place], now.cash, now.unsold) = (true, now.cash - price, now.unsold - 1);
                    watch(now, format_args!("buys the city for {price}"));
                }
                (SquareKind::Key, Some(card)) => return Break(Err(KeyToKey { roll: now.rolls, card })),
                (SquareKind::Key, None) => {
                    let (number, card) = (*next_card as u32 + 1, game.deck[*next_card]);
                    *next_card = (*next_card + 1) % game.deck.len();
                    let amount = u64::from(card.amount());
                    match card.kind() {
                        CardKind::Move => (steps, moved_by_card) = (card.amount(), Some(number)),
                        CardKind::Receive => {
                            now.cash += amount;
                            watch(now, format_args!("card {number}: receives {amount}"));
                        }
                        _ if now.cash < amount => {
                            watch(now, format_args!("card {number}: can't pay {amount}, and is bankrupt"));
                            return Break(Ok(*now));
                        }
                        CardKind::Pay => {
                            now.cash -= amount;
                            watch(now, format_args!("card {number}: pays {amount} to the bank"));
                        }
                        CardKind::Donate => {
                            (now.cash, now.fund) = (now.cash - amount, now.fund + amount);
                            watch(now, format_args!("card {number}: pays {amount} into the fund"));
                        }
                    }
                }
            }
        }
        Continue(())
    }
}

pub(super) fn trace(game: &Game, out: &mut dyn io::Write) -> io::Result<()> {
    writeln!(out, "start: cash {}, cities {}", game.cash, game.cities)?;
    let mut written = Ok(());
    let outcome = play(game, |now, event| {
        if written.is_ok() {
            written = writeln!(
                out,
                "roll {}: {event} (cash {}, fund {}, unsold {})",
                now.rolls, now.cash, now.fund, now.unsold
            );
        }
    });
    written?;
    match outcome {
        Ok(end) => writeln!(out, "verdict: {}, cities unsold: {}", end.verdict(), end.unsold),
        Err(refused) => writeln!(out, "refused: {refused}"),
    }
}

pub(super) fn illustrate(game: &Game) -> Illustration {
    let mut after_roll = vec![(0, u64::from(game.cash))];
    let (mut purchases, mut unsold) = (Vec::new(), game.cities);
    let _ = play(game, |now, _| {
        after_roll.truncate(now.rolls as usize);
        after_roll.push((now.square.into(), now.cash));
        if std::mem::replace(&mut unsold, now.unsold) > now.unsold {
            purchases.push((now.rolls.into(), now.square.into()));
        }
    });
    let line =
        |name, y: fn(&(u64, u64)) -> u64| Series::new(name, Mark::Line, (0..).zip(after_roll.iter().map(y)));
    Illustration {
        caption: "One game, roll by roll: the path round the board, and the cash.".into(),
        x_label: "roll".into(),
        panels: vec![
            Panel::new(
                "square",
                vec![line("square", |state| state.0), Series::new("city bought", Mark::Dots, purchases)],
            ),
            Panel::new("cash", vec![line("cash", |state| state.1)]),
        ],
    }
}
