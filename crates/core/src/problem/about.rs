//! The descriptions of problems and strategies. They are copied into the record, and the report shows them.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A problem's names, prose and sizes. One that is not from a judge starts from [`About::PLAIN`].
#[derive(Clone, Debug)]
pub struct About {
    /// The name on the command line.
    pub name: &'static str,
    /// Its number at the Baekjoon Online Judge, or 0 if it is not from there.
    pub judge_number: u32,
    /// Its full title.
    pub title: &'static str,
    /// The problem in a paragraph.
    pub summary: &'static str,
    /// The pair of strategies that the front page compares.
    pub headline: Headline,
    /// What `--size` means.
    pub size: Size,
    /// How many distinct cases a timed loop rotates through, so that the branch predictor can't
    /// learn them.
    pub timed_cases: usize,
    /// How many cases a call takes when a workload is timed warm, or counted.
    pub counted_cases: usize,
}

impl About {
    /// The defaults: no judge, no prose, and timing on 16 cases, one per call.
    pub const PLAIN: Self = Self {
        name: "",
        judge_number: 0,
        title: "",
        summary: "",
        headline: Headline { question: "", pair: ["", ""] },
        size: Size { unit: "items", judge: 1, range: 1..=1 },
        timed_cases: 16,
        counted_cases: 1,
    };

    /// Its number at the judge, if it is from there.
    pub fn judge(&self) -> Option<u32> {
        (self.judge_number != 0).then_some(self.judge_number)
    }
}

/// What is known of how the judge ran programs on a problem. Start from [`Judge::UNKNOWN`].
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    /// Its time limit, before any allowance for a slow language.
    pub time_limit: Option<Duration>,
    /// Its memory limit in MiB, before any such allowance.
    pub memory_limit_mib: Option<u64>,
    /// Valid cases that it evidently never gave, as a description and a text in the standard layout.
    /// `race` tries them last, and accepts a program that fails only there.
    pub untested: &'static [(&'static str, &'static str)],
}

impl Judge {
    /// No known limits, and every valid case counts.
    pub const UNKNOWN: Self = Self { time_limit: None, memory_limit_mib: None, untested: &[] };

    /// A judge that allowed so many seconds and MiB.
    pub const fn with_limits(seconds: u64, mib: u64) -> Self {
        Self { time_limit: Some(Duration::from_secs(seconds)), memory_limit_mib: Some(mib), ..Self::UNKNOWN }
    }
}

/// Two strategies that differ in one decision.
#[derive(Clone, Copy, Debug)]
pub struct Headline {
    /// The decision, as a question.
    pub question: &'static str,
    /// The strategies' names.
    pub pair: [&'static str; 2],
}

/// The one number by which a problem's workloads scale.
#[derive(Clone, Debug)]
pub struct Size {
    /// What is counted, such as "numbers".
    pub unit: &'static str,
    /// The size that the study times and `gen` writes. For a judge's problem, it is the judge's maximum.
    pub judge: u64,
    /// The sizes that workloads can be generated at.
    pub range: RangeInclusive<u64>,
}

/// A strategy's name, prose and needs. Start from [`Idea::PLAIN`].
#[derive(Clone, Copy, Debug)]
pub struct Idea {
    /// The name on the command line.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// How it works, in a few sentences that make no claim about measured speed.
    pub explanation: &'static str,
    /// When to choose it.
    pub choose_when: &'static str,
    /// The one change that leads to it from another strategy.
    pub step: Option<Step>,
    /// The count that this step raises, and why, as a clause that can follow "because". The report gives the
    /// reason only where both that count and the time rose.
    pub costs: Option<(Count, &'static str)>,
    /// The one of the [headline](Headline)'s pair whose answer to the question it shares, if it is a variant of one.
    pub family: Option<&'static str>,
    /// Whether this is how people usually write the solution.
    pub usual: bool,
    /// Whether it depends on the vector level.
    pub vector: bool,
    /// Whether it spreads one case over threads.
    pub threaded: bool,
    /// The largest [`size`](super::Problem::size) that it takes, if below the suite's limit.
    pub size_limit: Option<u64>,
}

impl Idea {
    /// Scalar, on one thread, without a limit and without prose.
    pub const PLAIN: Self = Self {
        name: "",
        summary: "",
        explanation: "",
        choose_when: "",
        step: None,
        costs: None,
        family: None,
        usual: false,
        vector: false,
        threaded: false,
        size_limit: None,
    };
}

/// One optimisation on the way from the plainest strategy to the fastest.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The strategy that it starts from.
    pub from: &'static str,
    /// What changes, as an instruction: "Keep only the last row".
    pub change: &'static str,
    /// The count that the change should lower, and why, as a clause that can follow "because".
    /// The report gives the reason only where both that count and the time fell.
    pub saves: Option<(Count, &'static str)>,
}

/// A measured quantity that can explain a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Count {
    /// Instructions executed.
    Instructions,
    /// Simulated branch mispredictions.
    BranchMisses,
    /// Simulated first-level data cache misses.
    CacheMisses,
    /// Peak heap and stack.
    Memory,
}
