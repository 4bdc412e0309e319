//! How often is a ranking's verdict right, with every other core busy?
//!
//! Each run makes two rankings with the settings of `triathlon rank`: a strategy against an
//! identical one, which should not be separated, and against one with a tenth more work, which should.
//!
//! ```text
//! cargo run --release --example trust -- [RUNS]
//! ```

use std::hint::black_box;
use std::{env, thread};

use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::marble::{Marble, strategies::Enum};
use triathlon::measure::{self, Input, stats};
use triathlon::problem::{Idea, Problem, Strategy};
use triathlon::record::Pair;
use triathlon::threads;

type Game = <Marble as Problem>::Case;
type Outcome = <Marble as Problem>::Outcome;

/// A built-in strategy under another name, which plays some of each batch twice.
struct Padded {
    name: &'static str,
    extra_percent: usize,
}

impl Strategy<Marble> for Padded {
    fn idea(&self) -> Idea {
        Idea { name: self.name, ..Idea::PLAIN }
    }

    fn solve(&self, game: &Game) -> Outcome {
        Enum.solve(game)
    }

    fn solve_batch(&self, games: &[Game]) -> Vec<Outcome> {
        // From the middle, so that the branch predictor has not just seen these games.
        let extra = &games[games.len() / 2..][..games.len() * self.extra_percent / 100];
        black_box(Enum.solve_batch(extra));
        Enum.solve_batch(games)
    }
}

/// Keeps a core, the shared cache and the memory bus busy.
fn load() {
    let mut memory = vec![0_u64; 8 << 20];
    loop {
        black_box(&mut memory).iter_mut().for_each(|word| *word = word.wrapping_mul(3) ^ 1);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runs: usize = env::args().nth(1).map_or(Ok(100), |runs| runs.parse())?;
    for _ in 1..threads::available() {
        thread::spawn(load);
    }
    let lineup = Lineup::<Marble>::new()
        .with(&Padded { name: "original", extra_percent: 0 })
        .with(&Padded { name: "identical", extra_percent: 0 })
        .with(&Padded { name: "slowed", extra_percent: 10 });
    let [.., original, identical, slowed] = lineup.strategies()[..] else { unreachable!("three were added") };
    let input = Input::workload(&lineup, &lineup.workloads()[0]);
    let verdict = |other| -> Result<Pair, measure::Error> {
        Ok(measure::rank(&lineup, &input, &[original, other])?.verdict().expect("two were ranked").clone())
    };

    let (mut false_alarms, mut found) = (0, Vec::new());
    for run in 1..=runs {
        let (same, planted) = (verdict(identical)?, verdict(slowed)?);
        let [same_ratio, planted_ratio] = [same.ratio, planted.ratio].map(measure::format_ratio);
        eprintln!("run {run}: identical {same_ratio}, slowed {planted_ratio}");
        false_alarms += usize::from(same.separated);
        found
            .extend((planted.separated && planted.slower == slowed.idea.name).then_some(planted.ratio.value));
    }
    println!("identical strategies separated: {false_alarms} of {runs}");
    println!("planted slowdown found: {} of {runs}", found.len());
    if !found.is_empty() {
        println!("its median size: {:.3}x", stats::median(found).value);
    }
    Ok(())
}
