//! A workload of a plan, whether it is generated or a file of the user's.

use std::time::Duration;

use anyhow::{Result, anyhow};
use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::Workload;
use triathlon_record::{FileRecord, WorkloadRecord};

use super::admission::{Admitted, Patience};
use super::input::{CaseTexts, OwnInput};
use super::plan::Contender;
use super::session::Session;
use crate::Error;
use crate::shell::shell_words;

/// It is the same for quick and full runs, so that both time the same cases and can be compared.
const FILE_PATIENCE: Patience = Patience { file_ns: 1e9, case_limit: Some(Duration::from_secs(1)) };

/// A workload, and the strategies and parsers that were chosen to run on it.
pub struct PlannedWorkload<'a> {
    pub problem: &'a dyn AnyProblem,
    pub source: Source,
    pub contenders: Vec<Contender>,
}

pub enum Source {
    Generated(&'static Workload),
    File(OwnInput),
}

impl<'a> PlannedWorkload<'a> {
    pub fn name(&self) -> &str {
        match &self.source {
            Source::Generated(workload) => workload.name,
            Source::File(file) => &file.name,
        }
    }

    /// `PROBLEM/WORKLOAD`.
    pub fn path(&self) -> String {
        format!("{}/{}", self.problem.about().name, self.name())
    }

    pub fn benchmarks(&self) -> impl Iterator<Item = String> {
        self.contenders.iter().map(|contender| self.benchmark(contender))
    }

    pub fn benchmark(&self, contender: &Contender) -> String {
        format!("{}/{}", self.path(), contender.label())
    }

    pub fn cases(&self) -> CaseTexts {
        match &self.source {
            Source::Generated(workload) => CaseTexts::of_workload(self.problem, workload),
            Source::File(file) => file.cases.clone(),
        }
    }

    /// Stores its cases, and tries its strategies on them.
    pub fn admit(&self, session: &mut Session) -> Result<Admitted<'a>> {
        let (cases, strategies) = (self.cases(), self.contenders.iter().filter_map(Contender::strategy));
        let case_limit = FILE_PATIENCE.case_limit.filter(|_| cases.is_file());
        session.admit(
            self.problem,
            cases,
            &Vec::from_iter(strategies),
            Patience { case_limit, ..FILE_PATIENCE },
        )
    }

    pub fn parsers(&self) -> Vec<Contender> {
        self.contenders.iter().copied().filter(|contender| contender.strategy().is_none()).collect()
    }

    /// The strategies that were admitted, and then the parsers.
    pub fn admitted_contenders(&self, admitted: &Admitted) -> Vec<Contender> {
        admitted
            .strategies
            .iter()
            .map(|&(listed, _)| Contender::Strategy(listed))
            .chain(self.parsers())
            .collect()
    }

    /// Names the user's file in an error about its text.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        match (&self.source, error.downcast_ref()) {
            (Source::File(file), Some(Error::Input(fault))) => anyhow!("{}, {fault}", file.path.display()),
            _ => error,
        }
    }

    /// Adds what the record says of where the cases came from.
    pub fn describe(&self, program: &str, admitted: &Admitted, cases: WorkloadRecord) -> WorkloadRecord {
        let about = self.problem.about();
        let command = shell_words([program, "rank", about.name, "--workload", self.name()]);
        let record = WorkloadRecord { name: self.name().into(), command, ..cases };
        match &self.source {
            Source::Generated(workload) => WorkloadRecord {
                summary: workload.summary.into(),
                seed: Workload::SEED,
                size: about.size.judge,
                ..record
            },
            Source::File(file) => WorkloadRecord {
                summary: "a file that was supplied for this run, and is not published".into(),
                command: shell_words([
                    program,
                    "rank",
                    about.name,
                    &format!("./{}.txt", file.name),
                    "--batch",
                ]),
                file: Some(FileRecord { learnable: admitted.is_learnable(), ..file.record.clone() }),
                ..record
            },
        }
    }
}
