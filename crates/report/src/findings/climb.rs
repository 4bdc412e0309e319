//! The steps from the plainest strategy to the fastest, and what each one bought.

use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::{Count, ProblemRecord, Record, Row, StepRecord, WorkloadRecord};

use super::claim::{claim, exception};
use super::counts::{self, COUNTED, counted, footprint};
use super::{first_call, row};

/// A count explains nothing unless it fell to this fraction or less.
const CLEAR_FALL: f64 = 0.95;

pub struct Step<'a> {
    pub to: &'a str,
    pub step: &'a StepRecord,
    /// What it did on each workload that has both strategies; never empty.
    pub results: Vec<(&'a WorkloadRecord, Gap)>,
}

/// The steps whose two ends were timed, winning or not.
pub fn steps(problem: &ProblemRecord) -> Vec<Step<'_>> {
    let steps = problem.strategies.iter().filter_map(|strategy| {
        let (to, step) = (&*strategy.name, strategy.step.as_ref()?);
        let results =
            problem.workloads.iter().filter_map(|workload| Some((workload, workload.gap(to, &step.from)?)));
        Some(Step { to, step, results: results.collect() })
    });
    steps.filter(|step| !step.results.is_empty()).collect()
}

impl<'a> Step<'a> {
    /// The result on the first workload and, if the step does not pay there, on the one where it
    /// pays best.
    pub fn highlights(&self) -> Vec<(&'a WorkloadRecord, Gap)> {
        let first = self.results[0];
        let wins = self.results.iter().filter(|(_, gap)| gap.verdict == Verdict::Faster);
        let best = wins.max_by(|a, b| a.1.ratio().value.total_cmp(&b.1.ratio().value));
        [first].into_iter().chain(best.filter(|_| first.1.verdict != Verdict::Faster).copied()).collect()
    }

    pub fn describe(&self, record: &Record) -> String {
        let (to, from) = (self.to, &self.step.from);
        let sentences = self.highlights().into_iter().enumerate().map(|(index, (workload, gap))| {
            let (name, against) = (&workload.name, gap.against());
            let verdict = match gap.verdict {
                Verdict::Faster if index > 0 => {
                    format!("It pays on `{name}`, where it is {against} `{from}`")
                }
                Verdict::Slower => format!("On `{name}` this step loses: `{to}` is {against} `{from}`"),
                _ => format!("On `{name}`, `{to}` is {against} `{from}`"),
            };
            let warm = match self.reason(record, workload).filter(|_| gap.verdict == Verdict::Faster) {
                Some(reason) => {
                    let (verdict, reason) =
                        (record.isolation.qualify(&verdict), reason.trim_end_matches('.'));
                    format!("{verdict}, because {reason}.{}", exception("However", gap))
                }
                None => claim(record, &verdict, gap),
            };
            match self.first_call(record, workload) {
                Some(gap) => {
                    claim(record, &format!("{warm} In a first call, it is {} `{from}`", gap.against()), gap)
                }
                None => warm,
            }
        });
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// What the step does to the first call.
    pub fn first_call(&self, record: &Record, workload: &WorkloadRecord) -> Option<Gap> {
        first_call::gap(record, workload, self.to, &self.step.from)
    }

    /// The step's own explanation, if the count that it names fell, and with it the time at the
    /// vector level of that count.
    fn reason(&self, record: &Record, workload: &WorkloadRecord) -> Option<&str> {
        let kind = self.step.saves?;
        let [before, after] = self.change(workload, kind)?;
        let time_fell = match self.rows_at_counted_level(workload) {
            Some([before, after]) if kind != Count::Memory => {
                record.gap(after, before).verdict == Verdict::Faster
            }
            _ => true,
        };
        self.step.because.as_deref().filter(|_| time_fell && after < before * CLEAR_FALL)
    }

    /// A count before and after the step. Counts without a time at their level are left out.
    pub fn change(&self, workload: &WorkloadRecord, kind: Count) -> Option<[f64; 2]> {
        let value = |name| match kind {
            Count::Memory => row(&workload.strategies, name)?.memory.map(footprint),
            _ => counted(&workload.strategies, &workload.strategy_levels, name)
                .filter(|counted| counted.timed.is_some())
                .and_then(|counted| counts::of(counted.counts, kind)),
        };
        Some([value(&self.step.from)?, value(self.to)?])
    }

    /// Every count that is known before and after.
    pub fn changes(&self, workload: &WorkloadRecord) -> Vec<(Count, [f64; 2])> {
        let kinds = COUNTED.into_iter().chain([Count::Memory]);
        kinds.filter_map(|kind| Some((kind, self.change(workload, kind)?))).collect()
    }

    /// The vector level of the counts, if it is below the run's.
    pub fn counted_level(&self, workload: &'a WorkloadRecord) -> Option<&'a str> {
        [self.to, &self.step.from].into_iter().find_map(|name| {
            let level = &counted(&workload.strategies, &workload.strategy_levels, name)?.counts.vector_level;
            level
                .as_deref()
                .filter(|_| row(&workload.strategies, name).is_some_and(|row| row.vector_level != *level))
        })
    }

    /// The rows before and after the step that were timed at [`Self::counted_level`].
    pub fn rows_at_counted_level<'w>(&self, workload: &'w WorkloadRecord) -> Option<[&'w Row; 2]> {
        self.counted_level(workload)?;
        let timed = |name| counted(&workload.strategies, &workload.strategy_levels, name)?.timed;
        Some([timed(&self.step.from)?, timed(self.to)?])
    }
}
