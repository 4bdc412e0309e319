//! The library's parsers, strategies and workloads. Random cases are seeded.

mod batches;
mod catalog;
mod ddr;
mod fireball;
mod marble;
mod parsers;
mod sources;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod valgrind;

use triathlon::batch::Layout;
use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::problem::Problem;
use triathlon::scan::Parser;
use triathlon::vector;

/// Holds every strategy that takes these cases to the reference, vector ones at every level.
#[track_caller]
fn check_all(problem: &dyn AnyProblem, batch: &str) {
    let cases = problem.parse(batch, Layout::Batch, Parser::Plain).unwrap();
    let mut strategies = problem.strategies();
    strategies.retain(|listed| cases.fit(listed).is_ok());
    for level in vector::levels() {
        if let Err(wrong) = vector::with_level(level, || cases.check(&strategies)) {
            panic!("at {level}: {wrong}\ninput: {batch:.2000}");
        }
        strategies.retain(|listed| listed.idea.vector);
    }
}

#[track_caller]
fn check<P: Problem>(batch: &str) {
    check_all(&Lineup::<P>::new(), batch);
}

fn parse<P: Problem>(batch: &str) -> Vec<P::Case> {
    triathlon::batch::parse::<P>(batch, Layout::Batch, Parser::Vector).unwrap()
}

/// Some cases of a named workload, at the judge's size and with a seed that the study doesn't use.
fn workload<P: Problem>(name: &str, count: usize) -> Vec<P::Case> {
    let workload = P::WORKLOADS.iter().find(|workload| workload.name == name).unwrap();
    parse::<P>(&workload.generate(2_027, P::ABOUT.size.judge, count))
}

fn trace<P: Problem>(case: &P::Case) -> String {
    let mut out = Vec::new();
    P::trace(case, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}
