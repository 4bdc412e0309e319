//! The steps from the plainest strategy to the fastest, and what each one bought.

use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::{Count, ProblemRecord, Record, Row, StepRecord, WorkloadRecord};

use super::claim::{claim, exception};
use super::counts::{self, COUNTED, counted, footprint};
use super::{first_call, list, row};

/// A count explains nothing unless the lower of its two values is under this fraction of the higher.
const CLEAR_CHANGE: f64 = 0.95;
/// A rise of fewer misses than this, for each instruction, costs too little to be named as a cause.
const NOTABLE_MISSES: f64 = 0.001;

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
    /// The result on the first workload, and the greatest gain and the greatest loss if that is not one.
    fn highlights(&self) -> Vec<(&'a WorkloadRecord, Gap)> {
        let first = self.results[0];
        let greatest = |verdict| {
            let results =
                self.results.iter().filter(|(_, gap)| gap.verdict == verdict && first.1.verdict != verdict);
            results.max_by(|a, b| a.1.ratio().value.total_cmp(&b.1.ratio().value)).copied()
        };
        [Some(first), greatest(Verdict::Faster), greatest(Verdict::Slower)].into_iter().flatten().collect()
    }

    /// A paragraph on each of the highlights.
    pub fn describe(&self, record: &Record) -> Vec<String> {
        let (to, from) = (self.to, &self.step.from);
        let paragraphs = self.highlights().into_iter().enumerate().map(|(index, (workload, gap))| {
            let (name, against) = (&workload.name, gap.against());
            let verdict = match gap.verdict {
                Verdict::Faster if index > 0 => {
                    format!("It pays on `{name}`, where it is {against} `{from}`")
                }
                Verdict::Slower => format!("On `{name}` this step loses: `{to}` is {against} `{from}`"),
                _ => format!("On `{name}`, `{to}` is {against} `{from}`"),
            };
            let warm = match self.reason(record, workload, gap.verdict) {
                Some(reason) => {
                    let (verdict, reason) =
                        (record.isolation.qualify(&verdict), reason.trim_end_matches('.'));
                    format!("{verdict}, because {reason}.{}", exception("However", gap))
                }
                None if gap.verdict == Verdict::Slower => {
                    format!("{} {}", claim(record, &verdict, gap), self.describe_rises(workload))
                }
                None => claim(record, &verdict, gap),
            };
            match self.first_call(record, workload).filter(|first| first.verdict != gap.verdict) {
                Some(gap) => {
                    claim(record, &format!("{warm} In a first call, it is {} `{from}`", gap.against()), gap)
                }
                None => warm,
            }
        });
        paragraphs.collect()
    }

    /// What the step does to the first call.
    pub fn first_call(&self, record: &Record, workload: &WorkloadRecord) -> Option<Gap> {
        first_call::gap(record, workload, self.to, &self.step.from)
    }

    /// The step's own explanation of a gain or a loss, if the count that it names moved that way, and with it
    /// the time at the vector level of that count.
    fn reason(&self, record: &Record, workload: &WorkloadRecord, verdict: Verdict) -> Option<&str> {
        let (kind, reason) = match verdict {
            Verdict::Faster => (self.step.saves?, &self.step.because),
            Verdict::Slower => (self.step.costs?, &self.step.loses_because),
            Verdict::NotSeparated => return None,
        };
        let [before, after] = self.change(workload, kind)?;
        let [lower, higher] = if verdict == Verdict::Faster { [after, before] } else { [before, after] };
        let time_agrees = match self.rows_at_counted_level(workload) {
            Some([before, after]) if kind != Count::Memory => record.gap(after, before).verdict == verdict,
            _ => true,
        };
        reason.as_deref().filter(|_| time_agrees && lower < higher * CLEAR_CHANGE)
    }

    /// What the counts show of a loss that the step does not explain itself.
    fn describe_rises(&self, workload: &WorkloadRecord) -> String {
        let Some([_, instructions]) = self.change(workload, Count::Instructions) else {
            return "This run has no counts to explain that.".into();
        };
        let rises = list(COUNTED.into_iter().filter_map(|kind| {
            let [before, after] = self.change(workload, kind)?;
            (before < after * CLEAR_CHANGE && after - before > NOTABLE_MISSES * instructions).then(|| {
                let [before, after] = [before, after].map(|count| counts::format(kind, count));
                format!("more {} ({after} against {before})", counts::label(kind).to_lowercase())
            })
        }));
        let level = self.counted_level(workload).map(|level| format!(" at `{level}`")).unwrap_or_default();
        match &*rises {
            "" => format!("No count{level} rises enough to explain that."),
            rises => format!("The counts{level} show {rises}."),
        }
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
