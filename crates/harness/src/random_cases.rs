//! Random cases of any problem, from tiny upwards.

use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::{Rng, Trials};

/// A series goes from the least scale to the largest in this many steps.
const STEPS: u64 = 20;

/// The texts of random cases of growing size, each made when it is asked for.
///
/// A problem without [`Trials`] gets its workloads, at sizes up to the one that the study times.
pub fn series(problem: &dyn AnyProblem, rng: &mut Rng) -> impl Iterator<Item = String> {
    (0..=STEPS).flat_map(move |step| {
        let scale = step * Trials::TOP_SCALE / STEPS;
        if let Some(trials) = problem.trials() {
            return (trials.draw)(rng, scale);
        }
        let (size, workloads) = (problem.about().size, problem.workloads());
        // The least size may be 0, which a logarithmic scale can't hold.
        let size = Trials::scaled(scale, size.range.start() + 1, size.judge + 1) - 1;
        let workload = workloads[rng.below(workloads.len() as u64) as usize];
        vec![workload.generate(rng.below(u64::MAX), size, 1)]
    })
}
