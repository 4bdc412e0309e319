//! How often is a ranking's verdict right?
//!
//! fireball's `dense` is compiled three times over, so that each copy has machine code of its own at an
//! address of its own. Each run ranks them as `triathlon rank` does. The first two should not be
//! separated. The third is slowed by 5%, and should be.
//!
//! ```text
//! cargo run --release --example trust -- [RUNS]
//! ```

use std::error::Error;
use std::hint::{black_box, spin_loop};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Instant;

use triathlon::Suite;
use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::fireball::{self, Balls, Field, Fireball};
use triathlon::measure::{self, Input, stats};
use triathlon::problem::{self, Idea, Strategy};
use triathlon::record::verdict::Outcome;

#[path = "../src/fireball/strategies/dense.rs"]
mod first;
#[expect(clippy::duplicate_mod, reason = "the copies are the point")]
#[path = "../src/fireball/strategies/dense.rs"]
mod second;
#[path = "../src/fireball/strategies/dense.rs"]
mod third;

const NAMES: [&str; 3] = ["original", "copy", "slowed"];

/// A copy of the strategy, which then waits for some share of the time that it took.
struct Copy<const NUMBER: usize, S>(S, f64);

impl<const NUMBER: usize, S: Strategy<Fireball>> Strategy<Fireball> for Copy<NUMBER, S> {
    fn idea(&self) -> Idea {
        Idea { name: NAMES[NUMBER], ..Idea::PLAIN }
    }

    fn solve(&self, field: &Field) -> Balls {
        // The compiler merges functions that are the same to the last instruction.
        black_box(NUMBER);
        let start = Instant::now();
        let balls = self.0.solve(field);
        let end = start.elapsed().mul_f64(1.0 + self.1);
        while start.elapsed() < end {
            spin_loop();
        }
        balls
    }
}

static LINEUP: LazyLock<Lineup<Fireball>> = LazyLock::new(|| {
    Lineup::new()
        .with(&Copy::<0, _>(first::Dense, 0.0))
        .with(&Copy::<1, _>(second::Dense, 0.0))
        .with(&Copy::<2, _>(third::Dense, 0.05))
});
static PROBLEMS: LazyLock<[&dyn AnyProblem; 1]> = LazyLock::new(|| [&*LINEUP]);
static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::new("trust", &*PROBLEMS));

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let app = measure::app!(SUITE);
    if let Some(code) = app.serve_as_worker() {
        return Ok(code);
    }
    let runs: usize = std::env::args().nth(1).map_or(Ok(100), |runs| runs.parse())?;
    let mut copies = LINEUP.strategies();
    copies.retain(|listed| NAMES.contains(&listed.idea.name));
    let input = Input::workload(&*LINEUP, &LINEUP.workloads()[0]);

    let (mut false_alarms, mut found) = (0, Vec::new());
    for run in 1..=runs {
        let ranking = app.rank(&*LINEUP, &input, &copies)?;
        let [same, planted] =
            [1, 2].map(|other| ranking.workload.gap(NAMES[0], NAMES[other]).expect("all were timed"));
        let [same_ratio, planted_ratio] = [same.speedup, planted.speedup].map(measure::format_ratio);
        let (passes, isolation) = (ranking.passes.len(), ranking.isolation);
        eprintln!("run {run}: copy {same_ratio}, slowed {planted_ratio}; {passes} passes, {isolation}");
        false_alarms += usize::from(same.is_separated());
        found.extend((planted.outcome == Outcome::Faster).then_some(planted.speedup.value));
    }
    println!("copies separated: {false_alarms} of {runs}");
    println!("planted slowdown found: {} of {runs}", found.len());
    if !found.is_empty() {
        println!("its median size: {:.3}x", stats::median(found).value);
    }
    Ok(ExitCode::SUCCESS)
}
