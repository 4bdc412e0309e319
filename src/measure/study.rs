//! The whole study: every workload ranked and measured, then every sweep, into one record.

use super::progress::Progress;
use super::rank::rank_all;
use super::replay::Replays;
use super::schedule::Effort;
use super::{Error, Heat, Input, Plan, Subject, describe, noise, stats};
use crate::catalog::AnyProblem;
use crate::problem::Workload;
use crate::record::{Notice, ProblemRecord, Record, Scope, VERSION, WorkloadRecord};
use crate::{threads, vector};

/// A further kind of measurement, made on each workload once its rows exist.
pub trait Instrument {
    /// What the progress line calls it.
    fn name(&self) -> &'static str;

    /// About how long it takes on a workload; `None` to leave that workload out.
    fn seconds(&self, heat: &Heat) -> Option<f64>;

    /// Whether it writes to the terminal itself.
    fn prints(&self) -> bool {
        false
    }

    /// Adds its figures to the record. A notice says what it had to leave out.
    fn measure(
        &mut self,
        heat: &Heat,
        subject: &Subject,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>, Error>;
}

/// A run of the study.
pub struct Study<'a> {
    /// What to measure.
    pub plan: &'a Plan<'a>,
    /// The command that makes such a run, without any path.
    pub command: String,
    /// The filter that the plan was made with.
    pub filter: Option<String>,
    /// Measurements beyond interleaved times.
    pub instruments: Vec<&'a mut dyn Instrument>,
    /// What is known in advance to be left out.
    pub notices: Vec<Notice>,
}

impl Study<'_> {
    /// Measures everything in the plan, showing progress on standard error.
    ///
    /// The record starts empty, so it holds nothing from an earlier run. It goes to `save` after
    /// every step, and is marked finished only the last time.
    pub fn run(
        self,
        mut save: impl FnMut(&Record) -> Result<(), Box<dyn std::error::Error + Send + Sync>>,
    ) -> Result<Record, Error> {
        let Self { plan, command, filter, instruments, notices } = self;
        let mut record = Record {
            version: VERSION,
            date: jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
            scope: Scope { command, quick: plan.quick, filter, finished: false },
            machine: describe::machine(),
            build: describe::build(),
            layout_floor: stats::LAYOUT_FLOOR,
            notices: notices.into_iter().chain(left_out(plan)).collect(),
            problems: Vec::new(),
        };
        let effort = if plan.quick { Effort::QUICK } else { Effort::FULL };
        let mut replays = Replays { quick: plan.quick };
        let mut instruments: Vec<_> = instruments.into_iter().map(|one| one as &mut dyn Instrument).collect();
        instruments.insert(0, &mut replays);

        let heat_seconds = |heat| {
            ranking_seconds(heat, effort)
                + instruments.iter().filter_map(|one| one.seconds(heat)).sum::<f64>()
        };
        let sweep_seconds = plan.sweeps.iter().map(|sweep| sweep.seconds());
        let mut progress = Progress::new(plan.heats.iter().map(heat_seconds).chain(sweep_seconds).sum());

        for heat in &plan.heats {
            let input = Input::workload(heat.problem, heat.workload);
            let subject = Subject::new(heat.problem, &input)?;
            let what = format!("{}: checking and ranking", heat.name());
            let rank = || rank_all(&subject, &heat.contenders, effort);
            let ranking = progress.step(&what, ranking_seconds(heat, effort), false, rank)?;
            record.notices.extend(ranking.notices);
            entry(&mut record, heat.problem)?.workloads.push(label(heat, ranking.workload));
            save(&record)?;

            for instrument in &mut instruments {
                let Some(seconds) = instrument.seconds(heat) else { continue };
                let workload =
                    entry(&mut record, heat.problem)?.workloads.last_mut().expect("it was just added");
                let (what, prints) = (format!("{}: {}", heat.name(), instrument.name()), instrument.prints());
                let notice =
                    progress.step(&what, seconds, prints, || instrument.measure(heat, &subject, workload))?;
                record.notices.extend(notice.filter(|notice| !record.notices.contains(notice)));
                save(&record)?;
            }
        }
        for sweep in &plan.sweeps {
            let watch = noise::Watch::start();
            let measured = progress.step(&sweep.path(), sweep.seconds(), false, || sweep.run())?;
            record.notices.extend(noise::crowded(&sweep.path(), watch.waiting_share()));
            entry(&mut record, sweep.problem)?.sweeps.push(measured);
            save(&record)?;
        }
        record.scope.finished = true;
        save(&record)?;
        Ok(record)
    }
}

fn left_out(plan: &Plan) -> Option<Notice> {
    if plan.quick {
        let message =
            "This was a quick run: fewer rounds, no sweeps, and replay on one workload per problem.";
        Some(Notice::skipped(message, "Leave out --quick for the whole study."))
    } else {
        let message = "The thread sweeps are left out: only one thread is available.";
        (threads::count() == 1).then(|| Notice::skipped(message, "Run on a machine with more."))
    }
}

fn ranking_seconds(heat: &Heat, effort: Effort) -> f64 {
    let jobs = heat.contenders.iter().map(|one| if one.is_vector() { vector::levels().count() } else { 1 });
    1.0 + effort.seconds_per_job * (jobs.sum::<usize>() + 2) as f64
}

fn label(heat: &Heat, measured: WorkloadRecord) -> WorkloadRecord {
    let about = heat.problem.about();
    WorkloadRecord {
        name: heat.workload.name.into(),
        summary: heat.workload.summary.into(),
        command: format!("triathlon rank {} --workload {}", about.name, heat.workload.name),
        seed: Workload::SEED,
        size: about.size.judge,
        ..measured
    }
}

/// A problem's part of the record, begun on first need.
fn entry<'r>(record: &'r mut Record, problem: &dyn AnyProblem) -> Result<&'r mut ProblemRecord, Error> {
    match record.problems.iter().position(|known| known.name == problem.about().name) {
        Some(index) => Ok(&mut record.problems[index]),
        None => Ok(record.problems.push_mut(describe::problem(problem)?)),
    }
}
