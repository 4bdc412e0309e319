//! What follows from a race's record, for the terminal and the page alike.

use std::{fmt, iter};

use crate::units::{format_duration, three_digits};
use crate::verdict::Gap;
use crate::{Judgement, ProgramRecord, RaceRecord, RaceTiming, Row, WorkloadRecord};

/// A place in a race's ranking.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    /// Who holds it.
    pub program: &'a ProgramRecord,
    /// Its overall time, and its ratio over the fastest.
    pub row: &'a Row,
    /// The program one place ahead, and how this one fares against it.
    pub ahead: Option<(&'a str, Gap)>,
}

impl<'a> Standing<'a> {
    /// The program one place ahead, if this one is not separated from it.
    pub fn tied_with(&self) -> Option<&'a str> {
        self.ahead.filter(|(_, gap)| !gap.is_separated()).map(|(name, _)| name)
    }
}

impl RaceRecord {
    /// The programs that were timed, fastest first.
    pub fn ranking(&self) -> Vec<Standing<'_>> {
        let rows = self.timing.as_ref().map_or(&[][..], |timing| &timing.overall.strategies);
        let standing = |place: usize| {
            let (row, ahead) = (&rows[place], rows[..place].last());
            Some(Standing {
                program: self.programs.iter().find(|program| program.name == row.name)?,
                row,
                ahead: ahead.map(|ahead| (&*ahead.name, Gap::paired(&row.samples_ns, &ahead.samples_ns))),
            })
        };
        (0..rows.len()).filter_map(standing).collect()
    }

    /// The inputs that programs were timed on, if any.
    pub(crate) fn measured(&self) -> impl Iterator<Item = &WorkloadRecord> + Clone {
        self.timing.iter().flat_map(RaceTiming::measured)
    }

    /// Rows are matched to programs by name, so every input must have one for each accepted program.
    pub(crate) fn check_rows(&self, passes: usize) -> Result<(), String> {
        let names = sorted(self.programs.iter().map(|program| &*program.name));
        if names.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err("two programs of the race have the same name".into());
        }
        let Some(timing) = &self.timing else { return Ok(()) };
        let accepted = self.programs.iter().filter(|program| program.verdict == Judgement::Accepted);
        let accepted = sorted(accepted.map(|program| &*program.name));
        let is_whole =
            |input: &WorkloadRecord| sorted(input.strategies.iter().map(|row| &*row.name)) == accepted;
        (passes > 0 && !timing.workloads.is_empty() && timing.measured().all(is_whole))
            .then_some(())
            .ok_or_else(|| "the race lacks a time for each accepted program on each input".into())
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names
}

impl RaceTiming {
    /// The inputs that programs were run on: the workloads, and then the tiny one.
    pub fn measured(&self) -> impl Iterator<Item = &WorkloadRecord> + Clone {
        self.workloads.iter().chain([&self.start_up])
    }

    /// The overall times, followed by the measured inputs.
    pub fn inputs(&self) -> impl Iterator<Item = &WorkloadRecord> + Clone {
        iter::once(&self.overall).chain(self.measured())
    }

    /// Whether starting up is over half of a row's time.
    pub fn is_mostly_start_up(&self, row: &Row) -> bool {
        let start_up = self.start_up.strategy(&row.name);
        start_up.is_some_and(|start_up| row.time_ns.value < 2.0 * start_up.time_ns.value)
    }

    pub(crate) fn derive(&mut self) {
        let mean = |start_up: &Row| {
            let rows: Vec<_> =
                self.workloads.iter().filter_map(|input| input.strategy(&start_up.name)).collect();
            let log_sum = |pass: usize| rows.iter().map(|row| row.samples_ns[pass].ln()).sum::<f64>();
            // Whole nanoseconds, so that another machine's logarithms give the same record.
            let sample = |pass| (log_sum(pass) / rows.len() as f64).exp().round().max(1.0);
            Row { samples_ns: (0..start_up.samples_ns.len()).map(sample).collect(), ..start_up.clone() }
        };
        let strategies = self.start_up.strategies.iter().map(mean).collect();
        self.overall = WorkloadRecord { name: "overall".into(), strategies, ..WorkloadRecord::default() };
        self.workloads
            .iter_mut()
            .chain([&mut self.start_up, &mut self.overall])
            .for_each(WorkloadRecord::derive);
    }
}

impl WorkloadRecord {
    /// The row of a strategy, or in a race that of a program.
    pub fn strategy(&self, name: &str) -> Option<&Row> {
        self.strategies.iter().find(|row| row.name == name)
    }
}

impl ProgramRecord {
    /// Whether its slowest run was within the judge's time limit, if that is known.
    pub fn is_within_time(&self) -> Option<bool> {
        self.judge_time_ns.map(|limit| self.slowest_ns <= limit)
    }

    /// Whether its peak was within the judge's memory limit, if that is known.
    pub fn is_within_memory(&self) -> Option<bool> {
        self.judge_memory_bytes.map(|limit| self.peak_memory_bytes <= limit)
    }

    /// `within`, or which of the judge's limits it is over. Without a known limit there is nothing to say.
    pub fn against_limits(&self) -> Option<&'static str> {
        match (self.is_within_time(), self.is_within_memory()) {
            (None, None) => None,
            (Some(false), Some(false)) => Some("over in time and memory"),
            (Some(false), _) => Some("over in time"),
            (_, Some(false)) => Some("over in memory"),
            _ => Some("within"),
        }
    }

    /// Its slowest run and its peak memory, each against the judge's limit, in two sentences.
    pub fn usage(&self) -> String {
        let against = |is_within: Option<bool>, limit: Option<String>| match is_within.zip(limit) {
            Some((true, limit)) => format!(", within the judge's {limit}"),
            Some((false, limit)) => format!(", over the judge's {limit}"),
            None => String::new(),
        };
        format!(
            "Slowest run {}{}. Peak memory {}{}.",
            format_duration(self.slowest_ns as f64),
            against(
                self.is_within_time(),
                self.judge_time_ns.map(|limit| format!("{} s", limit as f64 / 1e9))
            ),
            mebibytes(self.peak_memory_bytes),
            against(
                self.is_within_memory(),
                self.judge_memory_bytes.map(|limit| format!("{} MiB", limit >> 20))
            ),
        )
    }
}

/// `3.41 MiB`, in the unit of the judge's limits.
pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", three_digits(bytes as f64 / f64::from(1 << 20)))
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "Accepted",
            Self::Wrong => "Wrong answer",
            Self::Crash => "Crash",
            Self::Timeout => "Timeout",
        })
    }
}
