//! Every? Only One's Marble: one player goes round a board on given dice, and must buy every city.
//!
//! ```
//! use triathlon::batch::{Layout, answer};
//! use triathlon::marble::{Marble, strategies::Enum};
//!
//! // Four cities of price 1, on squares 1, 3, 5 and 7 of a ring of eight.
//! let game = "3 10 5 1\n1 1\nL 1\nL 1\nL 1\nL 1\n4\n1 2\n1 1\n1 1\n1 1\n";
//! assert_eq!(answer::<Marble>(game, Layout::Single, Some(&Enum))?, "WIN\n");
//! # Ok::<(), triathlon::scan::InputError>(())
//! ```

mod dice;
mod game;
mod lanes;
mod lone;
mod outcome;
mod padded;
mod parse;
mod player;
mod reference;
pub mod strategies;
mod trials;
mod vector_parse;
mod workloads;

use std::io;

pub use game::{Card, CardKind, Game, MAX_ROLLS, MAX_SIDE, Roll, Square, SquareKind};
pub use outcome::{EndState, KeyToKey, Outcome};

use crate::problem::{
    About, Answer, Entry, Headline, Illustration, Problem, Refusal, Size, Strategy, Sweep, Trials, Workload,
};
use crate::scan::{self, InputError, Scanner};

/// The problem.
#[derive(Clone, Copy, Debug)]
pub struct Marble;

impl Problem for Marble {
    type Case = Game;
    type Outcome = Outcome;

    const ABOUT: About = About {
        name: "marble",
        judge_number: 28457,
        title: "Every? Only One's Marble",
        summary: "One player goes round a board on dice that are given in advance, collecting a salary on each \
            lap. Cities are bought when cash allows, golden keys draw cards that pay, charge or move the player, \
            and the corners hold an island, a welfare fund and a trip back to the start. The game is won if every \
            city is bought and no payment is missed. There is no algorithm to find here: the cost is all in \
            deciding what the next square does.",
        headline: Headline { question: "Enum or table?", pair: ["enum", "table"] },
        size: Size { unit: "rolls", judge: 60, range: 1..=MAX_ROLLS as u64 },
        timed_cases: 4_096,
        counted_cases: 256,
    };
    const STRATEGIES: &'static [Entry<Self>] = strategies::ALL;
    const WORKLOADS: &'static [Workload] = workloads::ALL;
    const SWEEPS: &'static [Sweep] = workloads::SWEEPS;
    const TRIALS: Option<Trials> = Some(trials::TRIALS);
    const CASES: &'static str = "games";

    fn parse(scanner: &mut Scanner) -> Result<Game, InputError> {
        parse::game(scanner)
    }

    fn parse_many(scanner: &mut Scanner, games: &mut Vec<Game>, enough: usize) {
        parse::games(scanner, games, enough);
    }

    fn reference(game: &Game) -> Outcome {
        reference::play(game, |_, _| {})
    }

    #[inline]
    fn answer(outcome: &Outcome) -> Result<Answer, Refusal> {
        match outcome {
            Ok(end) => Ok(Answer::Word(end.verdict())),
            Err(refused) => Err(Refusal(refused.to_string())),
        }
    }

    fn size(game: &Game) -> u64 {
        game.rolls().len() as u64
    }

    fn trace(game: &Game, out: &mut dyn io::Write) -> io::Result<()> {
        reference::trace(game, out)
    }

    fn illustrate(game: &Game) -> Option<Illustration> {
        Some(reference::illustrate(game))
    }

    fn fastest(games: &[Game]) -> &'static dyn Strategy<Self> {
        if games.iter().all(|game| game.rolls.len() <= 2) { &strategies::Enum } else { &strategies::Simd }
    }

    fn guess_case_start(text: &[u8]) -> Option<usize> {
        scan::find_line_with(4, text)
    }
}
