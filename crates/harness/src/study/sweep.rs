//! A sweep: an experiment at each point of an axis, and the curves that they make.

use std::time::Duration;

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::problem::Sweep;
use triathlon_record::{Curve, Point, SweepKind, SweepRecord};

use super::check::Conditions;
use super::effort::Effort;
use super::experiment::{Experiment, Figure};
use super::input::CaseTexts;
use super::plan::Contender;
use super::session::{CalibrationLimits, Session, StoredCases};

/// A strategy leaves a sweep once a case takes it longer than this.
const CASE_LIMIT_NS: f64 = 100e6;
/// It is not waited for beyond this.
const CALIBRATION_LIMIT: Duration = Duration::from_secs(5);

pub struct SweepExperiments<'a> {
    /// What the record says of the sweep.
    pub description: SweepRecord,
    pub experiments: Vec<Experiment<'a>>,
}

impl<'a> SweepExperiments<'a> {
    /// One of a problem's own sweeps, with the strategies checked at every point.
    pub fn declared(
        session: &mut Session,
        problem: &'a dyn AnyProblem,
        sweep: &Sweep,
        strategies: &[Listed],
    ) -> Result<Self> {
        let (about, mut remaining, mut experiments) = (problem.about(), strategies.to_vec(), Vec::new());
        for &x in sweep.points {
            let name = format!("{}/sweep/{} at {x}", about.name, sweep.name);
            let input =
                session.store(problem, CaseTexts::generate(name, sweep.write_case, x, (sweep.cases)(x)))?;
            let per_call = if sweep.point_is_batch_size { x as usize } else { input.cases.group_size() };
            let timed = quick_enough(session, &input, &remaining, per_call)?;
            remaining = timed.iter().map(|&(listed, _)| listed).collect();
            if remaining.is_empty() {
                break;
            }
            let contenders: Vec<_> = remaining.iter().copied().map(Contender::Strategy).collect();
            let answers = session.check(&input, &contenders, Conditions::in_calls_of(per_call))?;
            let mut experiment = Experiment::new(&input, Effort::SWEEP_BUDGET);
            let timed = contenders.into_iter().zip(timed);
            for (contender, (_, case_ns)) in timed.filter(|(one, _)| !session.has_failed(problem, one)) {
                let job = answers.with_digests(contender.job(per_call), input.cases.count());
                experiment.add(Figure::Point { curve: contender.label(), x }, Some(contender), job, case_ns);
            }
            experiments.push(experiment);
        }
        let (summary, axis) = (sweep.summary.into(), sweep.axis.into());
        let description =
            SweepRecord { kind: SweepKind::Strategies, summary, axis, ..SweepRecord::default() };
        Ok(Self { description, experiments })
    }

    /// The samples so far. [`Record::derive`](triathlon_record::Record::derive) makes figures of them.
    pub fn record(&self) -> SweepRecord {
        let mut curves: Vec<Curve> = Vec::new();
        for series in self.experiments.iter().flat_map(|experiment| &experiment.series) {
            let Figure::Point { curve: name, x } = &series.figure else {
                unreachable!("a sweep has only points")
            };
            let point = Point { x: *x, samples_ns: series.samples_ns.clone(), ..Point::default() };
            match curves.iter_mut().find(|curve| curve.name == *name) {
                Some(curve) => curve.points.push(point),
                None => curves.push(Curve { name: name.clone(), points: vec![point] }),
            }
        }
        SweepRecord { curves, ..self.description.clone() }
    }
}

/// The strategies that stay in a sweep at this point, each with its time per case.
pub fn quick_enough(
    session: &mut Session,
    input: &StoredCases,
    strategies: &[Listed],
    cases_per_call: usize,
) -> Result<Vec<(Listed, f64)>> {
    let limits = CalibrationLimits { limit: Some(CALIBRATION_LIMIT), ..CalibrationLimits::SAMPLE };
    let screened = session.screen(input, strategies, cases_per_call, limits)?.into_iter();
    let timed = screened.filter_map(|(listed, time)| Some((listed, time.ok()?.case_ns)));
    Ok(timed.filter(|&(_, case_ns)| case_ns <= CASE_LIMIT_NS).collect())
}
