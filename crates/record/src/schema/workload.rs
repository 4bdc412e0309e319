//! The measurements on a named workload.

use serde::{Deserialize, Serialize};

use super::Profile;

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
    /// The user's file that the cases are from, unless they were generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<FileRecord>,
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
    /// That time in each pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub floor_samples_ns: Vec<f64>,
    /// One strategy timed against itself.
    pub control: Option<Control>,
    /// One case replayed against all of them rotated.
    pub replays: Vec<Replay>,
}

/// A file of the user's. Neither its text nor its path is recorded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileRecord {
    /// How many cases it has. The workload may be only the first of them.
    pub cases: usize,
    /// The length of its text, as UTF-8.
    pub bytes: u64,
    /// The fingerprint of that text.
    pub hash: String,
    /// Whether the cases that were timed are few enough for the branch predictor to learn.
    pub learnable: bool,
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
    /// Its time in a warm loop: the median of the samples.
    pub time_ns: Estimate,
    /// Its time over the fastest row's, paired pass by pass.
    pub ratio: Estimate,
    /// Its time in each pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples_ns: Vec<f64>,
    /// Its warm time when each call is handed one case, for a problem that is otherwise timed in batches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub single_case: Option<Timing>,
    /// Its first call in a fresh process, on one case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_call: Option<Timing>,
    /// What criterion measured.
    pub criterion: Option<CriterionTime>,
    /// What callgrind counted. Its level can be lower than the row's.
    pub counts: Option<Counts>,
    /// Those counts by source line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    /// What it allocated and touched.
    pub memory: Option<Memory>,
}

/// A strategy's time under other conditions than its row's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// The median of the samples.
    pub time_ns: Estimate,
    /// Its time over that of the strategy that is fastest under the same conditions, paired pass by pass.
    pub ratio: Estimate,
    /// Its time in each pass.
    pub samples_ns: Vec<f64>,
}

/// Two strategies, compared pass by pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The one with the lower median ratio.
    pub faster: String,
    /// The other.
    pub slower: String,
    /// The slower one's time over the faster one's.
    pub ratio: Estimate,
    /// Whether the gap is established. If not, neither is "faster".
    pub separated: bool,
    /// How the ratio varied from pass to pass, and so from layout to layout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<PassRange>,
}

/// The ratios of a pair in the single passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PassRange {
    /// The lowest.
    pub least: f64,
    /// The highest.
    pub most: f64,
    /// How many there are.
    pub passes: usize,
    /// How many are at least 1, but leave under a quarter of the median lead.
    pub erased: usize,
    /// How many are below 1.
    pub reversed: usize,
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
    /// The time of its second entry in each pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples_ns: Vec<f64>,
}

/// Criterion's view of a row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CriterionTime {
    /// Its median.
    pub time_ns: Estimate,
    /// Its samples, ascending.
    pub samples_ns: Vec<f64>,
    /// Whether it is far from the time of the passes.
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
    /// Whether that gap is established.
    pub separated: bool,
    /// The replayed time in each pass. The rotated one is the strategy's own row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples_ns: Vec<f64>,
}
