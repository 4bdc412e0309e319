//! The passes of a run.
//!
//! Times vary more between processes, code layouts and minutes than between the rounds of one process.
//! So those are what is repeated, and intervals come from them alone (Kalibera and Jones, "Rigorous
//! Benchmarking in Reasonable Time"). Every pass visits every experiment, so a slow minute spoils one
//! sample of each figure, and not every sample of one.

use std::ops::AddAssign;

use anyhow::Result;
use triathlon_record::{Isolation, Pass, stats};

use super::experiment::Experiment;
use super::session::Session;
use crate::timing::Waiting;
use crate::worker::CodeLayout;

/// About what linking takes, per layout, when several are linked at once.
const LINK_NS: f64 = 40e6;

/// The passes that a run is going to make.
pub struct Passes {
    pub isolation: Isolation,
    layouts: Vec<CodeLayout>,
    /// Those that have been made.
    pub done: Vec<Pass>,
}

/// How long the threads of a pass had no processor, and how long they took to pass data to each other.
#[derive(Default)]
pub struct PassConditions {
    pub own: Waiting,
    pub helpers: Waiting,
    /// One from each worker that timed a threaded job.
    pub handovers_ns: Vec<f64>,
}

impl PassConditions {
    pub fn pass(self, seed: u32) -> Pass {
        let handover_ns = Some(self.handovers_ns)
            .filter(|times| !times.is_empty())
            .map(|times| stats::median(times).value.ceil());
        Pass {
            seed,
            waiting_share: self.own.share(),
            helper_waiting_share: self.helpers.share(),
            handover_ns,
        }
    }
}

impl AddAssign for PassConditions {
    fn add_assign(&mut self, more: Self) {
        self.own += more.own;
        self.helpers += more.helpers;
        self.handovers_ns.extend(more.handovers_ns);
    }
}

impl Passes {
    /// Leaves out the contenders that have failed, settles how many passes there are, and links their layouts.
    pub fn prepare(session: &mut Session, experiments: &mut [&mut Experiment]) -> Self {
        for experiment in experiments.iter_mut() {
            let problem = experiment.problem;
            experiment
                .series
                .retain(|series| series.contender.is_none_or(|one| !session.has_failed(problem, &one)));
        }
        let pass_ns = LINK_NS + experiments.iter().map(|experiment| experiment.pass_ns()).sum::<f64>();
        session.progress.stage("linking a code layout for each pass", 1);
        let (layouts, isolation, notice) = session.workers.layouts(session.effort.passes(pass_ns));
        session.note(notice);
        session.progress.stage("pass", layouts.len());
        Self { isolation, layouts, done: Vec::new() }
    }

    /// Makes the next pass, and says whether there was one.
    pub fn advance(&mut self, session: &Session, experiments: &mut [&mut Experiment]) -> Result<bool> {
        let Some(layout) = self.layouts.get(self.done.len()) else { return Ok(false) };
        session.progress.step("");
        let mut conditions = PassConditions::default();
        for experiment in experiments {
            session.progress.detail(&*experiment.name);
            conditions += experiment.sample(&session.workers, layout, self.done.len())?;
        }
        self.done.push(conditions.pass(layout.seed));
        Ok(true)
    }
}
