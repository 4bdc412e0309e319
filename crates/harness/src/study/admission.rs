//! Which strategies can take an input, and how much of a user's file is timed.

use std::time::Duration;

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_record::units::whole;
use triathlon_record::{Notice, NoticeKind};

use super::check::Conditions;
use super::input::CaseTexts;
use super::session::{CalibrationLimits, Session, SkipReason, StoredCases};
use crate::Error;
use crate::timing::{Calibration, Job, Work};
use crate::worker::TaskError;

/// The reference runs once where a strategy runs in every pass, so it may take this many times as long.
const REFERENCE_ALLOWANCE: u32 = 8;
const RAISE_THE_LIMIT: &str = "Raise --time-limit in `rank` to wait for it.";

/// How long a strategy may take on an input.
#[derive(Clone, Copy)]
pub struct Patience {
    /// A file is cut down to the cases that the slowest strategy gets through in this time.
    pub file_ns: f64,
    /// A strategy that needs longer than this for one case is left out.
    pub case_limit: Option<Duration>,
}

/// An input, and the strategies that can take it.
pub struct Admitted<'a> {
    pub input: StoredCases<'a>,
    pub strategies: Vec<(Listed, Calibration)>,
    /// How they are to be checked and timed, at the run's vector level.
    pub conditions: Conditions<'static>,
}

impl Admitted<'_> {
    /// Whether the branch predictor can learn the cases: a file's few that are not huge, or any number
    /// that add up to very little work.
    pub fn is_learnable(&self) -> bool {
        let (cases, bytes) = (self.input.cases.count(), self.input.cases.text().len());
        let slowest_ns = self.strategies.iter().map(|(_, time)| time.case_ns).fold(0.0, f64::max);
        let few = cases < self.input.problem.about().timed_cases && bytes < 1 << 20;
        let slight = bytes < 64 << 10 && slowest_ns * (cases as f64) < 1e6;
        self.input.cases.is_file() && (few || slight)
    }

    pub fn learnable_notice(&self, program: &str) -> Option<Notice> {
        let (name, about) = (&self.input.cases.name, self.input.problem.about());
        let generate = format!("{program} gen {} --count {}", about.name, about.timed_cases);
        self.is_learnable().then(|| Notice {
            kind: NoticeKind::Learnable,
            message: format!(
                "{name} is small enough for the branch predictor to learn by heart, which flatters strategies that branch."
            ),
            next_step: format!("Go by the first call, or time a batch of distinct cases, such as `{generate}` writes."),
        })
    }
}

impl Session<'_> {
    /// Stores the cases and tries each strategy on them. One that is left out gets a notice.
    pub fn admit<'a>(
        &mut self,
        problem: &'a dyn AnyProblem,
        cases: CaseTexts,
        strategies: &[Listed],
        patience: Patience,
    ) -> Result<Admitted<'a>> {
        let mut input = self.store(problem, cases)?;
        let is_file = input.cases.is_file();
        let cases_per_call = if is_file { input.cases.group_size() } else { problem.about().counted_cases };
        // A file's cases need not be alike, so every strategy must be able to take all that are kept.
        let enough_ns = if is_file { patience.file_ns } else { CalibrationLimits::SAMPLE.enough_ns };
        let limit = patience.case_limit.map(|limit| limit + Duration::from_nanos(enough_ns as u64));
        let limits = CalibrationLimits { enough_ns, limit };
        let strategies = self.fit_strategies(&input, strategies, cases_per_call, limits)?;
        let stand_in = if is_file { self.shorten(&mut input, &strategies, limits)? } else { None };
        let conditions = Conditions { cases_per_call, single_cases: true, lower_levels: &[], stand_in };
        Ok(Admitted { input, strategies, conditions })
    }

    fn fit_strategies(
        &mut self,
        input: &StoredCases,
        strategies: &[Listed],
        cases_per_call: usize,
        limits: CalibrationLimits,
    ) -> Result<Vec<(Listed, Calibration)>> {
        let (mut fit, mut last_reason) = (Vec::new(), None);
        for (listed, calibration) in self.screen(input, strategies, cases_per_call, limits)? {
            let (reason, next_step) = match calibration {
                Ok(calibration) => {
                    fit.push((listed, calibration));
                    continue;
                }
                Err(SkipReason::TooLarge) => {
                    ("a case is beyond its size limit in", "Rank it on smaller cases.")
                }
                Err(SkipReason::TooSlow) => ("it is too slow on", RAISE_THE_LIMIT),
            };
            let message = format!("`{}` is left out: {reason} {}.", listed.idea.name, input.cases.name);
            last_reason = Some(Notice::skipped(message, next_step));
            self.note(last_reason.clone());
        }
        match last_reason.filter(|_| fit.is_empty()) {
            Some(Notice { message, next_step, .. }) => {
                Err(Error::Nothing(format!("no strategy can take this input. {message} {next_step}")).into())
            }
            None => Ok(fit),
        }
    }

    /// Keeps as many of a file's first cases as all strategies and the reference get through in time.
    /// Returns a strategy to stand in for the reference, if that can't manage even one.
    fn shorten(
        &mut self,
        input: &mut StoredCases,
        strategies: &[(Listed, Calibration)],
        limits: CalibrationLimits,
    ) -> Result<Option<Listed>> {
        strategies.iter().for_each(|(_, time)| input.cases.truncate(time.cases));
        let limits = CalibrationLimits {
            enough_ns: limits.enough_ns * f64::from(REFERENCE_ALLOWANCE),
            limit: limits.limit.map(|limit| limit * REFERENCE_ALLOWANCE),
        };
        let mut stand_in = None;
        match self.calibrate(input, &Job::new(Work::Reference, 1), limits)? {
            Ok(calibration) => input.cases.truncate(calibration.cases),
            Err(TaskError::TooSlow { .. }) => {
                stand_in = strategies.iter().map(|&(listed, _)| listed).min_by_key(|listed| listed.index)
            }
            // The check reports it.
            Err(TaskError::Panic(_) | TaskError::WrongAnswer(_)) => {}
            Err(failure) => return Err(anyhow::Error::new(failure).context("the reference failed")),
        }
        let name = &input.cases.name;
        self.note(stand_in.map(|listed| {
            let whose = listed.idea.name;
            let message =
                format!("The reference is too slow on {name}, so answers were held to those of `{whose}`.");
            Notice::skipped(message, RAISE_THE_LIMIT)
        }));
        let (kept, all) = (input.cases.count(), input.cases.count_in_file.unwrap_or(0));
        self.note((kept < all).then(|| {
            let [kept, all] = [kept, all].map(|count| whole(count as u64));
            Notice::skipped(
                format!("Only the first {kept} of {all} cases were timed in {name}, to keep the run short."),
                "Leaving out the slowest strategies may take in more.",
            )
        }));
        Ok(stand_in)
    }
}
