//! Heap, stack and page faults of one call, in a worker whose allocator counts.
//!
//! No timed program has that allocator. The bench target is compiled once more to get it.

use std::{fs, thread};

use anyhow::{Result, anyhow};
use serde_json::Value;
use triathlon_record::{Memory, Notice, WorkloadRecord};

use super::{Remedy, allocator, measure_rows, skipped};
use crate::app::Checkout;
use crate::study::experiment::Experiment;
use crate::study::workload::own_row;
use crate::study::{Instrument, Session};
use crate::timing::{Job, Runner};
use crate::worker::{Assignment, Recompiled, Task, recompile};

/// So much that recursion never has to map more, where it would go unseen. Only touched pages exist.
const STACK_BYTES: usize = 1 << 30;
const NO_STACK: &str = "can't reserve a large stack";
const REMEDIES: &[Remedy] = &[(NO_STACK, "Lift any limit on virtual memory, and run it again.")];

pub struct MemoryUse(Recompiled);

impl MemoryUse {
    pub fn new(session: &Session, checkout: &Checkout) -> Result<Self, Notice> {
        session.progress.stage("compiling with a counting allocator", 1);
        recompile(checkout, "counting", &["--cfg=triathlon_counts_allocations"]).map(Self).map_err(|error| {
            Notice::skipped(
                format!("Memory figures were skipped: {error}."),
                "They need a bench target that has no global allocator of its own, run by `cargo bench`.",
            )
        })
    }
}

impl Instrument for MemoryUse {
    fn name(&self) -> &'static str {
        "measuring memory"
    }

    fn measure(
        &self,
        session: &Session,
        experiment: &Experiment,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>> {
        let workers = &session.workers;
        let ask = |cases, job| workers.ask(&self.0.program, experiment.problem, cases, Task::Memory(job));
        match measure_rows(experiment, ask)? {
            Ok(rows) => {
                rows.into_iter().for_each(|(contender, memory)| own_row(record, &contender).memory = memory)
            }
            Err(failure) => {
                return skipped(session, "Memory figures", experiment, failure, REMEDIES).map(Some);
            }
        }
        Ok(None)
    }
}

/// The worker's half.
pub fn perform(assignment: &Assignment, job: &Job) -> Result<Value> {
    // The input is parsed on this thread, which leaves the other one's part of the heap untouched.
    let input = assignment.load(&assignment.input)?;
    let runner = input.runner(job)?;
    let memory = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || measure(&runner));
        thread.map_err(|_| anyhow!(NO_STACK))?.join().map_err(|_| anyhow!("{} panicked", job.label()))
    })?;
    Ok(serde_json::to_value(memory)?)
}

fn measure(runner: &Runner) -> Memory {
    // The first reading of each touches pages of its own.
    let _ = (resident_stack(), page_faults());
    let (stack, faults) = (resident_stack(), page_faults());
    let (peak_heap_bytes, allocations) = allocator::watch(|| runner.run_range(0..runner.cases));
    let growth = |before: Option<u64>, after: Option<u64>| Some(after?.saturating_sub(before?));
    let page_faults = growth(faults, page_faults());
    Memory {
        cases: runner.cases,
        peak_heap_bytes,
        stack_bytes: growth(stack, resident_stack()),
        allocations,
        page_faults,
    }
}

/// This thread's minor faults: the eighth field after its name. Only Linux tells.
fn page_faults() -> Option<u64> {
    let status = fs::read_to_string("/proc/thread-self/stat").ok()?;
    status.rsplit_once(") ")?.1.split(' ').nth(7)?.parse().ok()
}

/// How much of this thread's stack has ever been touched. Only Linux tells.
fn resident_stack() -> Option<u64> {
    let local = 0_u8;
    let here = std::ptr::from_ref(std::hint::black_box(&local)).addr();
    let holds_stack = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        Some((usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?).contains(&here))
    };
    let mappings = fs::read_to_string("/proc/self/smaps").ok()?;
    let mut from_stack = mappings.lines().skip_while(|line| holds_stack(line) != Some(true));
    let resident = from_stack.find_map(|line| line.strip_prefix("Rss:"))?;
    Some(1024 * resident.trim().trim_end_matches(" kB").parse::<u64>().ok()?)
}
