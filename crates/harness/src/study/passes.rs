//! The passes of a run.
//!
//! Times vary more between processes, code layouts and minutes than between the rounds of one process.
//! So those are what is repeated, and intervals come from them alone (Kalibera and Jones, "Rigorous
//! Benchmarking in Reasonable Time"). Every pass visits every experiment, so a slow minute spoils one
//! sample of each figure, and not every sample of one.

use std::ops::AddAssign;

use anyhow::Result;
use triathlon_record::{Isolation, Pass};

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

/// How long the threads of a pass had no processor.
#[derive(Clone, Copy, Default)]
pub struct PassWaiting {
    pub own: Waiting,
    pub helpers: Waiting,
}

impl PassWaiting {
    pub fn pass(self, seed: u32) -> Pass {
        Pass { seed, waiting_share: self.own.share(), helper_waiting_share: self.helpers.share() }
    }
}

impl AddAssign for PassWaiting {
    fn add_assign(&mut self, more: Self) {
        self.own += more.own;
        self.helpers += more.helpers;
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
        let mut waiting = PassWaiting::default();
        for experiment in experiments {
            session.progress.detail(&*experiment.name);
            waiting += experiment.sample(&session.workers, layout, self.done.len())?;
        }
        self.done.push(waiting.pass(layout.seed));
        Ok(true)
    }
}
