//! The experiment on a workload or a file, and its part of the record.

use anyhow::Result;
use triathlon_core::catalog::{Listed, fingerprint};
use triathlon_record::{Control, Replay, Row, Timing, WorkloadRecord};

use super::check::{Answers, Conditions};
use super::experiment::{Experiment, Figure, SampleSeries};
use super::plan::Contender;
use super::session::{Session, StoredCases};
use crate::timing::{Calibration, Job, Work};

/// The control is left out if it needs longer than this for all cases, to leave the time to the passes.
const CONTROL_LAP_NS: f64 = 20e6;

pub struct WorkloadExperiment<'a> {
    /// What the record says of the input.
    pub description: WorkloadRecord,
    pub experiment: Experiment<'a>,
}

/// What is timed on an input whose checks are done.
pub struct Design<'a> {
    pub strategies: &'a [(Listed, Calibration)],
    pub parsers: &'a [Contender],
    pub answers: &'a Answers,
    /// Those that the checks were made in.
    pub conditions: Conditions<'a>,
    pub replays: bool,
}

impl<'a> WorkloadExperiment<'a> {
    pub fn new(session: &Session, input: &StoredCases<'a>, design: &Design) -> Result<Self> {
        let mut experiment = Experiment::new(input, session.effort.budget);
        // A file's cases need not be alike, so no job may leave any out.
        if input.cases.is_file() {
            experiment.take_every_case();
        }
        let (cases, per_call) = (input.cases.count(), design.conditions.cases_per_call);
        // A job whose time is not given is calibrated.
        let mut add = |figure, contender: Option<Contender>, job: Job, case_ns: Option<f64>| {
            let case_ns = case_ns.map_or_else(|| session.case_ns(input, &job), Ok)?;
            experiment.add(figure, contender, design.answers.with_digests(job, cases), case_ns);
            anyhow::Ok(())
        };

        let strategies =
            design.strategies.iter().map(|(listed, time)| (Contender::Strategy(*listed), Some(time.case_ns)));
        let mut contenders: Vec<_> =
            strategies.chain(design.parsers.iter().map(|&parser| (parser, None))).collect();
        contenders.retain(|(contender, _)| !session.has_failed(input.problem, contender));
        for &(contender, case_ns) in &contenders {
            let (whose, job) = (Some(contender), contender.job(per_call));
            add(Figure::Row, whose, job.clone(), case_ns)?;
            for level in design.conditions.lower_levels.iter().filter(|_| contender.is_vector()) {
                add(Figure::LowerLevel, whose, Job { level: level.name().into(), ..job.clone() }, None)?;
            }
            let Contender::Strategy(listed) = contender else { continue };
            if session.workers.are_processes() {
                add(Figure::FirstCall(session.effort.first_calls), whose, contender.job(1), case_ns)?;
            }
            if input.problem.about().counted_cases > 1 && per_call.min(cases) > 1 {
                add(Figure::SingleCase, whose, contender.job(1), None)?;
            }
            if design.replays {
                add(
                    Figure::Replay,
                    whose,
                    Job { work: Work::Replay(listed.idea.name.into()), ..job },
                    case_ns,
                )?;
            }
        }
        // Threads add noise of their own, so the control is the fastest strategy without them.
        let timed = contenders.iter().filter_map(|&(contender, case_ns)| Some((contender, case_ns?)));
        let timed = timed
            .filter(|(one, case_ns)| one.job(1).threads == 1 && case_ns * cases as f64 <= CONTROL_LAP_NS);
        if let Some((contender, case_ns)) = timed.min_by(|one, other| one.1.total_cmp(&other.1)) {
            add(Figure::Control, Some(contender), contender.job(per_call), Some(case_ns))?;
        }
        add(Figure::Floor, None, Job::new(Work::Read, per_call), None)?;

        let description = WorkloadRecord {
            name: input.cases.name.clone(),
            cases,
            bytes: input.cases.text().len() as u64,
            input_hash: fingerprint(input.cases.text()),
            ..WorkloadRecord::default()
        };
        Ok(Self { description, experiment })
    }

    /// The samples so far. [`Record::derive`](triathlon_record::Record::derive) makes figures of them.
    pub fn record(&self) -> WorkloadRecord {
        let mut record = self.description.clone();
        for series in &self.experiment.series {
            let samples_ns = series.samples_ns.clone();
            let Some(contender) = series.contender else {
                record.floor_samples_ns = samples_ns;
                continue;
            };
            let (strategy, timing) = (contender.name().into(), Timing { samples_ns, ..Timing::default() });
            match series.figure {
                Figure::Row => rows(&mut record, &contender).0.push(row(series, &contender)),
                Figure::LowerLevel => rows(&mut record, &contender).1.push(row(series, &contender)),
                Figure::SingleCase => own_row(&mut record, &contender).single_case = Some(timing),
                Figure::FirstCall(_) => own_row(&mut record, &contender).first_call = Some(timing),
                Figure::Replay => {
                    record.replays.push(Replay {
                        strategy,
                        samples_ns: timing.samples_ns,
                        ..Replay::default()
                    });
                }
                Figure::Control => {
                    record.control =
                        Some(Control { strategy, samples_ns: timing.samples_ns, ..Control::default() });
                }
                Figure::Floor | Figure::Point { .. } => {
                    unreachable!("the floor has no contender, and a workload has no points")
                }
            }
        }
        record
    }
}

fn row(series: &SampleSeries, contender: &Contender) -> Row {
    Row {
        name: contender.name().into(),
        vector_level: contender.is_vector().then(|| series.job.level.clone()),
        threads: series.job.threads,
        samples_ns: series.samples_ns.clone(),
        ..Row::default()
    }
}

/// The rows of a contender's kind: those at the run's vector level, and those at lower ones.
pub fn rows<'r>(
    record: &'r mut WorkloadRecord,
    contender: &Contender,
) -> (&'r mut Vec<Row>, &'r mut Vec<Row>) {
    match contender {
        Contender::Strategy(_) => (&mut record.strategies, &mut record.strategy_levels),
        Contender::Parser(_) => (&mut record.parsers, &mut record.parser_levels),
    }
}

/// A contender's row at the run's vector level.
pub fn own_row<'r>(record: &'r mut WorkloadRecord, contender: &Contender) -> &'r mut Row {
    let row = rows(record, contender).0.iter_mut().find(|row| row.name == contender.name());
    row.expect("a contender's row comes before its other figures")
}
