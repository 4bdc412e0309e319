//! Instruction counts and memory, each row in a process of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use anyhow::{Context, Result};
use serde_json::Value;
use triathlon::catalog::fingerprint;
use triathlon::measure::{Contender, Error, Heat, Instrument, Subject};
use triathlon::record::{Counts, Memory, Notice, WorkloadRecord};
use triathlon::{threads, vector};

use crate::probe::{self, Request};
use crate::runner;

/// Each copy of valgrind holds over 100 MB, so only this many probes run at once.
const MOST_AT_ONCE: usize = 4;

fn find(probe: &str, what: &str) -> Result<PathBuf, Notice> {
    probe::find(probe).ok_or_else(|| {
        let message = format!("{what} were skipped: the bench target `{probe}` was not built with this one.");
        Notice::skipped(message, "Run `cargo bench` without --bench.")
    })
}

/// Measures every contender on the workload's first cases. Nothing is timed, so probes run side by side.
fn ask_each<R: Send>(
    heat: &Heat,
    subject: &Subject,
    ask: impl Fn(&Request) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (grain, level) = (subject.grain(), vector::level());
    let request = |contender: &Contender| Request {
        problem: heat.problem.about().name.into(),
        contender: contender.label(),
        level: level.name().into(),
        text: subject.input.slice(0..grain).into(),
        warm_up: subject.input.slice(subject.cases.count() - grain..subject.cases.count()).into(),
    };
    let at_once = threads::count().min(MOST_AT_ONCE);
    threads::with_count(at_once, || threads::map(&heat.contenders, |one| ask(&request(one))))
        .into_iter()
        .collect()
}

/// A probe that fails costs its figures, not the run.
fn failed(what: &str, heat: &Heat, error: &anyhow::Error, next_step: &str) -> Option<Notice> {
    Some(Notice::skipped(format!("{what} on {} were skipped: {error}.", heat.name()), next_step))
}

pub struct Counting {
    program: PathBuf,
    search_path: OsString,
    quick: bool,
}

impl Counting {
    const WHAT: &str = "Instruction counts";

    pub fn new(quick: bool) -> Result<Self, Notice> {
        Ok(Self { program: find("counts", Self::WHAT)?, search_path: runner::search_path()?, quick })
    }

    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        // The runner takes settings from these, and some would change what is counted.
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("IAI_CALLGRIND_"))
        {
            command.env_remove(name);
        }
        command.args(["--output-format=json", "--home"]).arg(folder).env("PATH", &self.search_path);
        command.current_dir(env!("CARGO_MANIFEST_DIR"));
        command
    }

    fn count(&self, request: &Request, cases: usize) -> Result<Counts> {
        let (level, output) = probe::ask(request, |folder| self.command(folder))?;
        let summary: Value = serde_json::from_slice(&output)?;
        let events = &summary["profiles"][0]["summaries"]["total"]["summary"]["Callgrind"];
        let per_case = |names: &[&str]| {
            let total = |name: &&str| events[name]["metrics"]["Left"]["Int"].as_f64();
            let total = names.iter().map(total).sum::<Option<f64>>();
            total.map(|total| total / cases as f64).context("the runner's summary lacks a count")
        };
        let instructions = per_case(&["Ir"])?;
        anyhow::ensure!(
            instructions > 0.0,
            "callgrind did not find the counted function; are symbols stripped?"
        );
        Ok(Counts {
            vector_level: Some(level),
            input_hash: fingerprint(&request.text),
            instructions,
            branch_misses: per_case(&["Bcm", "Bim"])?,
            cache_misses: per_case(&["D1mr", "D1mw"])?,
        })
    }
}

impl Instrument for Counting {
    fn name(&self) -> &'static str {
        "instruction counts"
    }

    fn seconds(&self, heat: &Heat) -> Option<f64> {
        (heat.first || !self.quick).then_some(0.4 * heat.contenders.len() as f64)
    }

    fn measure(
        &mut self,
        heat: &Heat,
        subject: &Subject,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>, Error> {
        let counted = match ask_each(heat, subject, |request| self.count(request, subject.grain())) {
            Ok(counted) => counted,
            Err(error) => {
                let next_step =
                    "Valgrind can't run every instruction: build without `target-cpu=native`, or update it.";
                return Ok(failed(Self::WHAT, heat, &error, next_step));
            }
        };
        for (contender, mut counts) in iter::zip(&heat.contenders, counted) {
            counts.vector_level.take_if(|_| !contender.is_vector());
            // Valgrind may offer a lower level than the run's. The row timed at that level gets them too.
            for (index, row) in contender.rows(record).enumerate() {
                row.counts = (index == 0 || row.vector_level == counts.vector_level).then(|| counts.clone());
            }
        }
        let message = "Instructions were counted on one workload per problem.";
        Ok(self.quick.then(|| Notice::skipped(message, "Leave out --quick to count them on all.")))
    }
}

pub struct Weighing(PathBuf);

impl Weighing {
    const WHAT: &str = "Memory figures";

    pub fn new() -> Result<Self, Notice> {
        find("memory", Self::WHAT).map(Self)
    }
}

impl Instrument for Weighing {
    fn name(&self) -> &'static str {
        "memory"
    }

    fn seconds(&self, heat: &Heat) -> Option<f64> {
        Some(0.02 * heat.contenders.len() as f64)
    }

    fn measure(
        &mut self,
        heat: &Heat,
        subject: &Subject,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>, Error> {
        match ask_each(heat, subject, |request| probe::ask::<Memory>(request, |_| Command::new(&self.0))) {
            Ok(replies) => {
                for (contender, (memory, _)) in iter::zip(&heat.contenders, replies) {
                    contender.rows(record).next().expect("every contender has a row").memory = Some(memory);
                }
                Ok(None)
            }
            Err(error) => {
                Ok(failed(Self::WHAT, heat, &error, "Lift any limit on virtual memory, and run it again."))
            }
        }
    }
}
