//! Jobs timed against each other on the same cases.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use super::input::chunks;
use super::schedule::{Effort, Pace, Rotation, schedule};
use super::{Error, Subject, Timings, interleave};
use crate::threads;
use crate::vector::{self, Level};

/// Work on any range of cases, with the vector level and the threads that it is to run on.
pub struct Job<'a> {
    pub(super) name: String,
    pub(super) level: Level,
    pub(super) threads: usize,
    /// Returns a digest of the answers, if the work has any.
    work: Box<dyn Fn(Range<usize>) -> Option<u64> + 'a>,
}

impl<'a> Job<'a> {
    pub(super) fn new(name: String, work: impl Fn(Range<usize>) -> Option<u64> + 'a) -> Self {
        Self { name, level: vector::level(), threads: 1, work: Box::new(work) }
    }

    pub(super) fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Does the work on each range in turn. Returns the last digest.
    pub fn run(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Option<u64> {
        let ranges = ranges.into_iter().filter(|cases| !cases.is_empty());
        let work = || ranges.fold(None, |_, cases| black_box((self.work)(black_box(cases))));
        vector::with_level(self.level, || threads::with_count(self.threads, work))
    }

    /// The nanoseconds that [`Self::run`] takes, and its digest.
    pub(super) fn time(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> (f64, Option<u64>) {
        let start = Instant::now();
        let digest = self.run(ranges);
        // A coarse clock can read zero, and times are divided by.
        ((start.elapsed().as_nanos() as f64).max(1.0), digest)
    }

    /// A rough time per case, to plan by: the better of two tries of about a millisecond.
    pub(super) fn estimate_ns(&self, cases: usize, grain: usize) -> f64 {
        let mut grains = (0..cases / grain).map(|index| index * grain..(index + 1) * grain).cycle();
        let mut attempt = || {
            let mut count = 1;
            loop {
                let (elapsed, _) = self.time(grains.by_ref().take(count));
                if elapsed > 5e5 {
                    return elapsed / (count * grain) as f64;
                }
                count *= 2;
            }
        };
        attempt().min(attempt())
    }

    /// One turn on the round's slice: the time per case, and the digest.
    pub(super) fn turn(&self, rotation: Rotation, round: usize, pace: Pace) -> (f64, Option<u64>) {
        let slice = rotation.slice(round);
        let warm_up = || match rotation.slices {
            1 => self.run([slice.clone()]),
            _ => self.run(
                chunks(slice.end..rotation.cases, slice.len()).chain(chunks(0..slice.start, slice.len())),
            ),
        };
        // Repeats of all cases are a rotation in themselves, and share one reading of the clock.
        let (readings, repeats) = if rotation.slices == 1 { (1, pace.repeats) } else { (pace.repeats, 1) };
        let (elapsed, digest) = (0..readings).fold((0.0, None), |(total, _), _| {
            pace.warms_up.then(warm_up);
            let (elapsed, digest) = self.time(std::iter::repeat_n(slice.clone(), repeats));
            (total + elapsed, digest)
        });
        (elapsed / (pace.repeats * slice.len()) as f64, digest)
    }
}

/// Jobs, each with its estimated time per case, that are to be timed on the same cases.
pub(super) struct Contest<'a> {
    subject: &'a Subject<'a>,
    grain: usize,
    pub jobs: Vec<(Job<'a>, f64)>,
}

impl<'a> Contest<'a> {
    /// No job is handed fewer than `grain` cases at a time.
    pub fn new(subject: &'a Subject<'a>, grain: usize, jobs: impl IntoIterator<Item = Job<'a>>) -> Self {
        let estimated = |job: Job<'a>| {
            let estimate = job.estimate_ns(subject.cases.count(), grain);
            (job, estimate)
        };
        Self { subject, grain, jobs: jobs.into_iter().map(estimated).collect() }
    }

    /// Times the jobs per case. In every round, all that give answers must give the same.
    pub fn run(&self, effort: Effort) -> Result<Timings, Error> {
        let cases = self.subject.cases.count();
        let laps_ns: Vec<f64> = self.jobs.iter().map(|(_, estimate)| estimate * cases as f64).collect();
        let (rotation, rounds) = schedule(&laps_ns, cases, self.grain, effort);
        let previous: &Cell<Option<(usize, &Job, u64)>> = &Cell::new(None);
        let turns = self.jobs.iter().zip(laps_ns).map(|((job, _), lap_ns)| {
            move |round| {
                let (time_ns, digest) = job.turn(rotation, round, effort.pace(lap_ns));
                match digest.and_then(|digest| previous.replace(Some((round, job, digest)))) {
                    Some((same_round, other, theirs)) if same_round == round && digest != Some(theirs) => {
                        Err(self
                            .subject
                            .wrong(format!("`{}` and `{}` disagree while timed", other.name, job.name)))
                    }
                    _ => Ok(time_ns),
                }
            }
        });
        interleave(&mut turns.collect::<Vec<_>>(), rounds)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_quick_job_runs_every_other_case_before_it_repeats_one() {
        let seen = RefCell::new(Vec::new());
        let job = Job::new("spy".into(), |cases| {
            seen.borrow_mut().extend(cases.clone());
            Some(cases.start as u64)
        });
        let (_, digest) = job.turn(Rotation { cases: 6, slices: 3 }, 4, Pace { repeats: 2, warms_up: true });
        assert_eq!(*seen.borrow(), [4, 5, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3]);
        assert_eq!(digest, Some(2));
    }
}
