//! Times the sides in turns, and adds passes until every verdict is settled or the time is spent.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use triathlon_core::catalog::fingerprint;
use triathlon_record::{Isolation, Notice, Record, Side, VersusBenchmark, VersusKind, VersusRecord};

use super::BuiltSide;
use crate::Error;
use crate::study::instruments::profiled_call;
use crate::study::instruments::valgrind::{has_valgrind, no_valgrind};
use crate::study::{
    Conditions, Contender, Effort, Experiment, Fault, Figure, PassConditions, PlannedWorkload, Session,
};
use crate::timing::balanced_order;
use crate::worker::CodeLayout;

/// Layouts are linked, and verdicts looked at, this many passes at a time.
const BATCH: usize = 8;
const MOST_PASSES: usize = 512;

/// A workload's experiment on each side. They have the same series, in the same order.
struct Contest<'a> {
    experiments: Vec<Experiment<'a>>,
    /// For each series, its place among the record's benchmarks.
    places: Vec<usize>,
}

struct Comparison<'a> {
    sessions: Vec<Session<'static>>,
    contests: Vec<Contest<'a>>,
    versus: VersusRecord,
    record: Record,
}

/// Fills in a record that has its description and its kind of comparison. `time` includes checking and
/// counting, and is overrun only to get the fewest passes that allow a verdict.
pub fn measure(
    mut record: Record,
    program: &'static str,
    sides: Vec<BuiltSide>,
    workloads: &[PlannedWorkload],
    time: Duration,
) -> Result<Record> {
    let mut versus = record.versus.take().unwrap_or_default();
    let mut sessions: Vec<Session> = Vec::new();
    for BuiltSide { label, build, workers, .. } in sides {
        versus.sides.push(Side { label, build, seeds: Vec::new() });
        let mut session = Session::new(program, workers, Effort::VERSUS, &stop);
        if let Some(first) = sessions.first() {
            session.progress = first.progress.clone();
        }
        sessions.push(session);
    }

    let mut comparison = Comparison { sessions, contests: Vec::new(), versus, record };
    // The first layouts may have to wait for the compiler, which is no part of measuring.
    let layouts = comparison.link()?;
    let deadline = Instant::now() + time;
    comparison.sessions[0].progress.stage("checking", workloads.len());
    workloads.iter().try_for_each(|planned| comparison.enter(planned))?;
    // Valgrind can't run every build that a setting can ask for.
    if comparison.versus.kind == VersusKind::Revisions {
        comparison.count()?;
    }
    comparison.run(layouts, deadline)?;
    Ok(comparison.finish())
}

/// With a wrong answer on either side, there is nothing to compare.
fn stop(fault: &Fault) -> Result<(), Error> {
    Err(fault.to_error())
}

impl<'a> Comparison<'a> {
    /// Checks a workload's contenders on every side, and sets them all to the pace of the slowest side.
    fn enter(&mut self, planned: &PlannedWorkload<'a>) -> Result<()> {
        let (problem, sides) = (planned.problem, &self.versus.sides);
        let on_side = |side: usize| move || format!("in {}", sides[side].label);
        self.sessions[0].progress.step(planned.path());
        let admitted = planned.admit(&mut self.sessions[0]).with_context(on_side(0))?;
        let (cases, contenders) = (&admitted.input.cases, planned.admitted_contenders(&admitted));
        let conditions = Conditions { single_cases: false, ..admitted.conditions };

        let (mut checked, mut case_ns) = (Vec::new(), vec![0.0_f64; contenders.len()]);
        for (side, session) in self.sessions.iter_mut().enumerate() {
            let input = session.store(problem, cases.clone())?;
            let answers =
                session.check(&input, &contenders, conditions).map_err(|error| planned.locate(error));
            let answers = answers.with_context(on_side(side))?;
            for (contender, slowest) in contenders.iter().zip(&mut case_ns) {
                let time = session.case_ns(&input, &contender.job(conditions.cases_per_call));
                *slowest = slowest.max(time.with_context(on_side(side))?);
            }
            checked.push((Experiment::new(&input, session.effort.budget), answers));
        }
        if let Some(side) = checked.iter().position(|(_, answers)| *answers != checked[0].1) {
            let fault = format!(
                "the references of {} and {} give different answers",
                sides[0].label, sides[side].label
            );
            return Err(Error::Wrong { input: planned.path(), fault }.into());
        }
        for (experiment, answers) in &mut checked {
            for (&contender, &case_ns) in contenders.iter().zip(&case_ns) {
                let job = answers.with_digests(contender.job(conditions.cases_per_call), cases.count());
                experiment.add(Figure::Row, Some(contender), job, case_ns);
            }
        }
        let benchmark = |contender: &Contender| VersusBenchmark {
            problem: problem.about().name.into(),
            workload: planned.name().into(),
            name: contender.label(),
            input_hash: fingerprint(cases.text()),
            ..VersusBenchmark::default()
        };
        let places = (self.versus.benchmarks.len()..).take(contenders.len()).collect();
        self.versus.benchmarks.extend(contenders.iter().map(benchmark));
        self.contests.push(Contest { experiments: checked.into_iter().map(|side| side.0).collect(), places });
        Ok(())
    }

    fn count(&mut self) -> Result<()> {
        if !has_valgrind() {
            self.sessions[0].note(Some(no_valgrind()));
            return Ok(());
        }
        self.sessions[0].progress.stage("counting instructions", self.contests.len());
        for Contest { experiments, places } in &self.contests {
            self.sessions[0].progress.step(&*experiments[0].name);
            let count = |side: usize| profiled_call::instructions(&self.sessions[side], &experiments[side]);
            match (0..experiments.len()).map(count).collect::<Result<Result<Vec<_>, Notice>>>()? {
                Ok(sides) => {
                    for (&place, &instructions) in sides.iter().flat_map(|rows| places.iter().zip(rows)) {
                        self.versus.benchmarks[place].instructions.push(instructions);
                    }
                }
                Err(notice) => self.sessions[0].note(Some(notice)),
            }
        }
        Ok(())
    }

    /// A batch of layouts for each side, on seeds of its own. With shared seeds, code that had merely moved
    /// by a few bytes would be moved in the same way in every pass, and could seem to have changed.
    fn link(&mut self) -> Result<Vec<Vec<CodeLayout>>> {
        let (mut layouts, mut isolation) = (Vec::new(), Isolation::ShuffledLayouts);
        for session in &mut self.sessions {
            session.progress.detail("linking code layouts");
            let (linked, its_isolation, notice) = session.workers.layouts(BATCH);
            isolation = if notice.is_some() { its_isolation } else { isolation };
            layouts.push(linked);
            session.note(notice);
        }
        ensure!(
            self.record.passes.is_empty() || self.record.isolation == isolation,
            "a side was built again while it was being measured; run this again"
        );
        self.record.isolation = isolation;
        Ok(layouts)
    }

    fn run(&mut self, mut layouts: Vec<Vec<CodeLayout>>, deadline: Instant) -> Result<()> {
        let least_passes = self.versus.standard().least_samples();
        let is_over = |passes| passes >= MOST_PASSES || passes >= least_passes && Instant::now() >= deadline;
        loop {
            for place in 0..BATCH {
                let (pass, open) =
                    (self.record.passes.len(), self.contests.iter().map(|it| it.places.len()).sum::<usize>());
                if is_over(pass) {
                    return Ok(());
                }
                let left = deadline.saturating_duration_since(Instant::now()).as_secs();
                self.sessions[0]
                    .progress
                    .stage(format!("pass {}, {open} unsettled, at most {left} s left", pass + 1), 1);
                self.pass(&layouts.iter().map(|side| &side[place]).collect::<Vec<_>>())?;
            }
            self.drop_settled();
            if self.contests.is_empty() || is_over(self.record.passes.len()) {
                return Ok(());
            }
            layouts = self.link()?;
        }
    }

    fn pass(&mut self, layouts: &[&CodeLayout]) -> Result<()> {
        let (pass, mut conditions) = (self.record.passes.len(), PassConditions::default());
        for Contest { experiments, places } in &mut self.contests {
            for side in balanced_order(layouts.len(), pass) {
                let sampled = experiments[side].sample(&self.sessions[side].workers, layouts[side], pass);
                conditions += sampled.with_context(|| format!("in {}", self.versus.sides[side].label))?;
            }
            for (series, &place) in places.iter().enumerate() {
                let samples =
                    experiments.iter().map(|experiment| experiment.series[series].samples_ns.clone());
                self.versus.benchmarks[place].samples_ns = samples.collect();
            }
        }
        self.versus.sides.iter_mut().zip(layouts).for_each(|(side, layout)| side.seeds.push(layout.seed));
        self.record.passes.push(conditions.pass(layouts[0].seed));
        Ok(())
    }

    fn drop_settled(&mut self) {
        for Contest { experiments, places } in &mut self.contests {
            for series in (0..places.len()).rev() {
                if self.versus.is_settled(&self.versus.benchmarks[places[series]]) {
                    places.remove(series);
                    experiments.iter_mut().for_each(|experiment| _ = experiment.series.remove(series));
                }
            }
        }
        self.contests.retain(|contest| !contest.places.is_empty());
    }

    fn finish(self) -> Record {
        let mut record = Record { versus: Some(self.versus), ..self.record };
        for notice in self.sessions.into_iter().flat_map(|session| session.notices) {
            if !record.notices.contains(&notice) {
                record.notices.push(notice);
            }
        }
        record.scope.finished = true;
        record.derive();
        record
    }
}
