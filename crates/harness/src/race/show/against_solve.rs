//! One program's times beside those of `solve`.

use serde::Serialize;
use triathlon_record::units::{self, format_ratio};
use triathlon_record::verdict::{Gap, MIN_SAMPLES, NOT_SEPARATED};
use triathlon_record::{Estimate, ProgramKind, ProgramRecord, WorkloadRecord};

use crate::race::RaceResult;
use crate::table::table;

/// Both programs on every input.
#[derive(Serialize)]
pub struct AgainstSolve<'a> {
    /// On a tiny input, where starting the process is all the work.
    start_up: TimedInput<'a>,
    workloads: Vec<TimedInput<'a>>,
    /// The level that `solve` ran at.
    vector_level: &'a str,
}

/// Both programs on one input.
#[derive(Serialize)]
struct TimedInput<'a> {
    name: &'a str,
    passes: usize,
    /// The program's runs, in all passes together.
    rounds: usize,
    program_ns: Estimate,
    #[serde(rename = "triathlon_ns")]
    solve_ns: Estimate,
    /// The program's time over that of `solve`, paired pass by pass.
    ratio: Estimate,
    /// Whether the passes show that one of the two is faster.
    separated: bool,
    /// Whether starting up is over half of the program's time.
    mostly_start_up: bool,
}

impl<'a> AgainstSolve<'a> {
    /// Returns `None` if the program was not timed.
    pub fn of(result: &'a RaceResult, program: &ProgramRecord) -> Option<Self> {
        let (race, passes) = (result.race(), result.record.passes.len());
        let timing = race.timing.as_ref()?;
        let baseline = race.programs.iter().find(|program| program.kind == ProgramKind::Baseline)?;
        let compare = |input: &'a WorkloadRecord| {
            let (row, solve) = (input.strategy(&program.name)?, input.strategy(&baseline.name)?);
            let gap = Gap::paired(&solve.samples_ns, &row.samples_ns);
            Some(TimedInput {
                name: &input.name,
                passes,
                rounds: passes * program.rounds,
                program_ns: row.time_ns,
                solve_ns: solve.time_ns,
                ratio: gap.speedup,
                separated: gap.is_separated(),
                mostly_start_up: timing.is_mostly_start_up(row),
            })
        };
        Some(Self {
            start_up: compare(&timing.start_up)?,
            workloads: timing.workloads.iter().map(compare).collect::<Option<_>>()?,
            vector_level: &result.record.machine.vector_level,
        })
    }

    pub fn table(&self, suite_name: &str) -> String {
        let heading =
            ["workload", "program", suite_name, "ratio (95% interval)", "rounds", ""].map(String::from);
        let inputs = self.workloads.iter().map(|input| (input, input.note()));
        let rows = inputs.chain([(&self.start_up, "a tiny input")]).map(|(input, note)| {
            vec![
                input.name.into(),
                units::time(input.program_ns),
                units::time(input.solve_ns),
                format_ratio(input.ratio),
                input.rounds.to_string(),
                note.into(),
            ]
        });
        format!(
            "{}\nTimes are medians of {} passes, for the whole process, so each includes its start-up. The ratio is\n\
             the program's time over that of `{suite_name} solve` at {}; near start-up it says nothing about solving.\n",
            table([heading.to_vec()].into_iter().chain(rows), &[1, 2, 4]),
            self.start_up.passes,
            self.vector_level,
        )
    }
}

impl TimedInput<'_> {
    fn note(&self) -> &'static str {
        match self {
            Self { passes: ..MIN_SAMPLES, .. } => "few rounds: the range, not an interval",
            Self { mostly_start_up: true, .. } => "mostly start-up",
            Self { separated: false, .. } => NOT_SEPARATED,
            _ => "",
        }
    }
}
