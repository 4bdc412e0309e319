//! Wizard Shark and Fireball: balls fly over a grid that wraps round, and split in four where they meet.
//!
//! ```
//! use triathlon::batch::{Layout, parse};
//! use triathlon::fireball::{Fireball, strategies::Simd};
//! use triathlon::{problem::Strategy, scan::Parser};
//!
//! // Two balls of mass 10 meet head on, and become four of mass 4.
//! let fields = parse::<Fireball>("5 2 1\n1 1 10 1 2\n1 3 10 1 6", Layout::Single, Parser::Vector)?;
//! let outcome = Simd.solve(&fields[0]);
//! assert_eq!((outcome.0.len(), outcome.total_mass()), (4, 16));
//! # Ok::<(), triathlon::scan::InputError>(())
//! ```

mod field;
mod marks;
mod parse;
mod reference;
pub mod rules;
pub mod strategies;
mod swarm;
mod trials;
mod workloads;

use std::io;

pub use field::{Ball, Balls, Field};
pub use rules::{Pile, Torus};

use crate::problem::{
    About, Answer, Entry, Headline, Illustration, Judge, Problem, Refusal, Size, Strategy, Sweep, Trials,
    Workload,
};
use crate::scan::{self, InputError, Scanner};

/// The longest side that the suite takes.
pub const MAX_SIDE: u32 = 500;
/// The most moves that the suite takes.
pub const MAX_MOVES: u32 = 10_000;

/// The problem. Its outcome is the balls after the last move.
#[derive(Clone, Copy, Debug)]
pub struct Fireball;

impl Problem for Fireball {
    type Case = Field;
    type Outcome = Balls;

    const ABOUT: About = About {
        name: "fireball",
        judge_number: 20056,
        title: "Wizard Shark and Fireball",
        summary: "Balls fly over a square grid that wraps round at its edges, each with a mass, a speed and one \
            of eight directions. Wherever two or more land in the same cell, four balls replace them, each with \
            a fifth of their total mass and their mean speed; balls without mass vanish. The answer is the total \
            mass after the last move. Collisions multiply the balls and burn their mass, so one input can be \
            first crowded and then nearly empty.",
        headline: Headline { question: "Sparse or dense?", pair: ["sparse", "dense"] },
        size: Size { unit: "cells a side", judge: 50, range: 4..=MAX_SIDE as u64 },
        timed_cases: 16,
        counted_cases: 1,
    };
    const STRATEGIES: &'static [Entry<Self>] = strategies::ALL;
    const WORKLOADS: &'static [Workload] = workloads::ALL;
    const SWEEPS: &'static [Sweep] = workloads::SWEEPS;
    const TRIALS: Option<Trials> = Some(trials::TRIALS);
    const JUDGE: Judge = Judge::with_limits(1, 512);
    const PIECE_BYTES: usize = 32 << 10;

    fn parse(scanner: &mut Scanner) -> Result<Field, InputError> {
        parse::field(scanner)
    }

    fn reference(field: &Field) -> Balls {
        reference::play(field, |_| {})
    }

    fn answer(balls: &Balls) -> Result<Answer, Refusal> {
        Ok(Answer::Number(balls.total_mass()))
    }

    fn size(field: &Field) -> u64 {
        field.side().into()
    }

    fn trace(field: &Field, out: &mut dyn io::Write) -> io::Result<()> {
        reference::trace(field, out)
    }

    fn illustrate(field: &Field) -> Option<Illustration> {
        Some(reference::illustrate(field))
    }

    fn fastest(_fields: &[Field]) -> &'static dyn Strategy<Self> {
        &strategies::Simd
    }

    fn guess_case_start(text: &[u8]) -> Option<usize> {
        scan::find_line_with(3, text)
    }
}
