//! The shape of `results.json`. Times are nanoseconds per case.

use serde::{Deserialize, Serialize};

use crate::problem::{Count, Illustration};

/// The format version that this build writes.
pub const VERSION: u32 = 1;

/// Everything that one run measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The format version.
    pub version: u32,
    /// When the run began, in RFC 3339 and UTC.
    pub date: String,
    /// How much of the study this is.
    pub scope: Scope,
    /// Where it ran.
    pub machine: Machine,
    /// What ran.
    pub build: Build,
    /// Ratios closer to 1 than this fraction can come from code layout alone.
    pub layout_floor: f64,
    /// Warnings, and what was left out.
    pub notices: Vec<Notice>,
    /// The problems that the run reached.
    pub problems: Vec<ProblemRecord>,
}

/// How much of the study a record holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// The command that makes such a record, without any path.
    pub command: String,
    /// Whether this was a `--quick` run.
    pub quick: bool,
    /// The filter on benchmark names, if any.
    pub filter: Option<String>,
    /// False while the run is going, and so after an interruption.
    pub finished: bool,
}

/// The machine, without anything that identifies it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's brand name.
    pub processor: String,
    /// How many threads it can run at once.
    pub threads: usize,
    /// The vector level of the run.
    pub vector_level: String,
    /// The operating system.
    pub system: String,
    /// Installed memory.
    pub memory_bytes: u64,
}

/// The program that was measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// What `rustc --version` printed.
    pub compiler: String,
    /// The target triple.
    pub target: String,
    /// Optimisation level, LTO, codegen units and any extra flags.
    pub profile: String,
    /// The commit, where the source is in a Git checkout.
    pub commit: Option<String>,
    /// Whether the source differed from that commit.
    pub modified: bool,
    /// A hash of the source code.
    pub source_hash: String,
}

/// Something that a reader should know before trusting the figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// What sort of thing it is.
    pub kind: NoticeKind,
    /// What happened, with its likely cause.
    pub message: String,
    /// What to do about it.
    pub next_step: String,
}

/// The sorts of [`Notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    /// Times may be disturbed.
    Noise,
    /// A kind of measurement was left out.
    Skipped,
    /// The input is small enough for the branch predictor to learn.
    Learnable,
}

/// A problem: what it says of itself, and what was measured on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemRecord {
    /// The name on the command line.
    pub name: String,
    /// Its number at the Baekjoon Online Judge.
    pub judge_number: u32,
    /// The judge's title.
    pub title: String,
    /// The problem in a paragraph.
    pub summary: String,
    /// What a workload's size counts.
    pub size_unit: String,
    /// The front page's question.
    pub question: String,
    /// The two strategies that the question is about.
    pub headline_pair: [String; 2],
    /// A picture of the first case of the first workload.
    pub illustration: Option<Illustration>,
    /// Every strategy, plainest first.
    pub strategies: Vec<StrategyRecord>,
    /// The named workloads.
    pub workloads: Vec<WorkloadRecord>,
    /// The scaling experiments, those on threads included.
    pub sweeps: Vec<SweepRecord>,
}

/// What a strategy says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StrategyRecord {
    /// The name on the command line.
    pub name: String,
    /// What it is, in a line.
    pub summary: String,
    /// How it works.
    pub explanation: String,
    /// When to choose it.
    pub choose_when: String,
    /// The one change that leads to it.
    pub step: Option<StepRecord>,
    /// Whether this is how people usually write the solution.
    pub usual: bool,
    /// Whether it depends on the vector level.
    pub vector: bool,
    /// Whether it spreads one case over threads.
    pub threaded: bool,
    /// The text of its file.
    pub source: String,
}

/// One step of the climb.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepRecord {
    /// The strategy that it starts from.
    pub from: String,
    /// What changes, as an instruction.
    pub change: String,
    /// The count that the change should lower.
    pub saves: Option<Count>,
    /// Why, as a clause that can follow "because". True only where that count and the time fell.
    pub because: Option<String>,
}

/// All that was measured on one workload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkloadRecord {
    /// The name on the command line.
    pub name: String,
    /// What it is for.
    pub summary: String,
    /// The command that ranks it again.
    pub command: String,
    /// The generator's seed.
    pub seed: u64,
    /// The size of each case.
    pub size: u64,
    /// How many distinct cases were rotated through.
    pub cases: usize,
    /// The length of their text, all together.
    pub bytes: u64,
    /// The fingerprint of that text.
    pub input_hash: String,
    /// The strategies at the run's vector level, fastest first.
    pub strategies: Vec<Row>,
    /// The parsers at the run's vector level, fastest first.
    pub parsers: Vec<Row>,
    /// Vector strategies at each lower level. Ratios are over the fastest of `strategies`.
    pub strategy_levels: Vec<Row>,
    /// The vector parser at each lower level. Ratios are over the fastest of `parsers`.
    pub parser_levels: Vec<Row>,
    /// Every pair of `strategies`, once each.
    pub pairs: Vec<Pair>,
    /// The time merely to read the text.
    pub floor_ns: Option<Estimate>,
    /// One strategy timed against itself.
    pub control: Option<Control>,
    /// One case replayed against all of them rotated.
    pub replays: Vec<Replay>,
}

/// A median with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// One strategy or parser on one workload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The strategy's or the parser's name.
    pub name: String,
    /// The level that it was timed at; none for scalar code.
    pub vector_level: Option<String>,
    /// How many threads it could use.
    pub threads: usize,
    /// Its interleaved time.
    pub time_ns: Estimate,
    /// Its time over the fastest row's, paired round by round.
    pub ratio: Estimate,
    /// What criterion measured.
    pub criterion: Option<CriterionTime>,
    /// What callgrind counted. Its level can be lower than the row's.
    pub counts: Option<Counts>,
    /// What it allocated and touched.
    pub memory: Option<Memory>,
}

/// Two strategies, compared round by round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The one with the lower median ratio.
    pub faster: String,
    /// The other.
    pub slower: String,
    /// The slower one's time over the faster one's.
    pub ratio: Estimate,
    /// Whether the gap is established and above the layout floor. If not, neither is "faster".
    pub separated: bool,
}

/// One strategy timed against itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// The strategy.
    pub strategy: String,
    /// The ratio, which should be 1.
    pub ratio: Estimate,
    /// Whether it strayed far enough to doubt the run.
    pub noisy: bool,
}

/// Criterion's view of a row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CriterionTime {
    /// Its median.
    pub time_ns: Estimate,
    /// Its samples, ascending.
    pub samples_ns: Vec<f64>,
    /// Whether it is far from the interleaved time.
    pub disagrees: bool,
    /// Its page, relative to the record. The page need not have been shipped.
    pub page: Option<String>,
}

/// Callgrind's counts per case. Misses are simulated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// The level that they were counted at; none for scalar code.
    pub vector_level: Option<String>,
    /// The fingerprint of the counted text.
    pub input_hash: String,
    /// Instructions executed.
    pub instructions: f64,
    /// Mispredicted conditional and indirect branches.
    pub branch_misses: f64,
    /// First-level data cache misses.
    pub cache_misses: f64,
}

/// Memory used by one call on the counted cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// How many cases the call took.
    pub cases: usize,
    /// The most heap held at once.
    pub peak_heap_bytes: u64,
    /// The stack that it touched, where the system can tell.
    pub stack_bytes: Option<u64>,
    /// Calls to the allocator.
    pub allocations: u64,
    /// Page faults, where the system can tell.
    pub page_faults: Option<u64>,
}

/// What the branch predictor hides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The strategy.
    pub strategy: String,
    /// Its time on one case, again and again.
    pub replayed_ns: Estimate,
    /// Its time on distinct cases.
    pub rotated_ns: Estimate,
    /// Rotated over replayed.
    pub ratio: Estimate,
    /// Whether that ratio is established and outside the layout floor.
    pub separated: bool,
}

/// Times along one axis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SweepRecord {
    /// A short name, unique within the problem.
    pub name: String,
    /// What the curves are.
    pub kind: SweepKind,
    /// What varies and what stays fixed.
    pub summary: String,
    /// The axis label.
    pub axis: String,
    /// The command that measures it again.
    pub command: String,
    /// The curves.
    pub curves: Vec<Curve>,
    /// Where the lead changes hands, and where the headline pair swap.
    pub crossovers: Vec<Crossover>,
}

/// What a sweep's curves are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SweepKind {
    /// A curve per strategy, solving only.
    #[default]
    Strategies,
    /// One curve, with the number of threads along the axis.
    ThreadCount,
    /// A curve for one thread and a curve for all, with the input's size along the axis.
    ThreadPayoff,
}

/// One line of a sweep. It ends early where a case took too long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// A strategy's name, or another label.
    pub name: String,
    /// The points, ascending.
    pub points: Vec<Point>,
}

/// One measurement of a sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The place on the axis.
    pub x: u64,
    /// The interleaved time.
    pub time_ns: Estimate,
}

/// A place where one curve overtakes another, separated on both sides; where threads begin to
/// pay, on the upper side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crossover {
    /// The place, interpolated on log axes.
    pub x: f64,
    /// The measured points on either side.
    pub between: (u64, u64),
    /// The curve that is faster below.
    pub below: String,
    /// The curve that is faster above.
    pub above: String,
}
