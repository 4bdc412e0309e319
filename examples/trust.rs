//! How often is a ranking's verdict right?
//!
//! A strategy's file is compiled three times over, so that each copy has machine code of its own at an
//! address of its own. Each run ranks the copies as `triathlon rank` does. The first two should not be
//! separated. The third is slowed by 5%, and should be.
//!
//! ```text
//! cargo run --release --example trust -- [RUNS] [ddr | fireball]
//! ```
//!
//! For ddr the strategy is `free-foot`. For fireball it is `dense`, which layout moves more than any other.

#![expect(clippy::duplicate_mod, reason = "the copies are the point")]

use std::error::Error;
use std::hint::{black_box, spin_loop};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Instant;

use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::measure::{self, Input, stats};
use triathlon::problem::{self, Idea, Problem, Strategy};
use triathlon::record::verdict::Verdict;
use triathlon::{Suite, ddr, fireball};

#[path = "../src/fireball/strategies/dense.rs"]
mod dense_0;
#[path = "../src/fireball/strategies/dense.rs"]
mod dense_1;
#[path = "../src/fireball/strategies/dense.rs"]
mod dense_2;
#[path = "../src/ddr/strategies/free_foot.rs"]
mod free_foot_0;
#[path = "../src/ddr/strategies/free_foot.rs"]
mod free_foot_1;
#[path = "../src/ddr/strategies/free_foot.rs"]
mod free_foot_2;

/// Each copy's name, and the share of its own time that it then waits for.
const COPIES: [(&str, f64); 3] = [("original", 0.0), ("copy", 0.0), ("slowed", 0.05)];

struct Numbered<const NUMBER: usize, S>(S);

impl<const NUMBER: usize, P: Problem, S: Strategy<P>> Strategy<P> for Numbered<NUMBER, S> {
    fn idea(&self) -> Idea {
        Idea { name: COPIES[NUMBER].0, ..Idea::PLAIN }
    }

    fn solve(&self, case: &P::Case) -> P::Outcome {
        // The compiler merges functions that are the same to the last instruction.
        let wait = COPIES[black_box(NUMBER)].1;
        let start = Instant::now();
        let outcome = self.0.solve(case);
        let end = start.elapsed().mul_f64(1.0 + wait);
        while start.elapsed() < end {
            spin_loop();
        }
        outcome
    }
}

fn with_copies<P: Problem>(copies: [&'static dyn Strategy<P>; 3]) -> &'static dyn AnyProblem {
    Box::leak(Box::new(copies.into_iter().fold(Lineup::new(), Lineup::with)))
}

static PROBLEMS: LazyLock<[&dyn AnyProblem; 2]> = LazyLock::new(|| {
    [
        with_copies([
            &Numbered::<0, _>(free_foot_0::FreeFoot),
            &Numbered::<1, _>(free_foot_1::FreeFoot),
            &Numbered::<2, _>(free_foot_2::FreeFoot),
        ]),
        with_copies([
            &Numbered::<0, _>(dense_0::Dense),
            &Numbered::<1, _>(dense_1::Dense),
            &Numbered::<2, _>(dense_2::Dense),
        ]),
    ]
});
static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::new("trust", &*PROBLEMS));

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let app = measure::app!(SUITE);
    if let Some(code) = app.serve_as_worker() {
        return Ok(code);
    }
    let mut arguments = std::env::args().skip(1);
    let runs: usize = arguments.next().map_or(Ok(100), |runs| runs.parse())?;
    let problem =
        SUITE.find(arguments.next().as_deref().unwrap_or("ddr")).ok_or("expected ddr or fireball")?;
    let mut copies = problem.strategies();
    copies.retain(|listed| COPIES.iter().any(|(name, _)| *name == listed.idea.name));
    let input = Input::workload(problem, &problem.workloads()[0]);

    let (mut false_alarms, mut found) = (0, Vec::new());
    for run in 1..=runs {
        let ranking = app.rank(problem, &input, &copies)?;
        let gap = |other| ranking.workload.gap("original", other).ok_or("a copy was not timed");
        let (same, planted) = (gap("copy")?, gap("slowed")?);
        let [same_ratio, planted_ratio] = [same.speedup, planted.speedup].map(measure::format_ratio);
        let (passes, isolation) = (ranking.passes.len(), ranking.isolation);
        let upsets = same.range.map_or(0, |range| range.reversed);
        eprintln!(
            "run {run}: copy {same_ratio}, {upsets} of {passes} passes against; slowed {planted_ratio}; {isolation}"
        );
        false_alarms += usize::from(same.is_separated());
        found.extend((planted.verdict == Verdict::Faster).then_some(planted.speedup.value));
    }
    println!("copies separated: {false_alarms} of {runs}");
    println!("planted slowdown found: {} of {runs}", found.len());
    if !found.is_empty() {
        println!("its median size: {:.3}x", stats::median(found).value);
    }
    Ok(ExitCode::SUCCESS)
}
