//! The arguments after `cargo bench --`. They are criterion's, and it reads them again itself.

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, Command};
use regex::Regex;

/// Long name, short name and help; a flag without help is hidden.
type Flag = (&'static str, Option<char>, &'static str);

const SWITCHES: &[Flag] = &[
    ("quick", None, "Fewer rounds, no sweeps, and counts on one workload per problem"),
    ("list", None, "List the benchmarks"),
    ("exact", None, "Take FILTER as a whole name"),
    ("noplot", Some('n'), "Leave out criterion's pages"),
    ("discard-baseline", None, "Keep nothing of criterion's results"),
    ("test", None, "Only check each benchmark's answers, on a few cases"),
    ("verbose", Some('v'), "More of criterion's statistics"),
    ("quiet", None, "Less of criterion's output"),
    ("bench", None, ""),
    ("ignored", None, ""),
    ("include-ignored", None, ""),
    ("nocapture", None, ""),
    ("show-output", None, ""),
];

const VALUED: &[Flag] = &[
    ("save-baseline", Some('s'), "Save criterion's results under this name"),
    ("baseline", Some('b'), "Have criterion compare with this baseline"),
    ("baseline-lenient", None, "The same, where a benchmark has one"),
    ("load-baseline", None, "Compare this baseline with --baseline, and measure nothing"),
    ("profile-time", None, "Only loop each benchmark for this many seconds, for a profiler"),
    ("sample-size", None, "Criterion's number of samples"),
    ("measurement-time", None, "Criterion's seconds per benchmark"),
    ("warm-up-time", None, "Criterion's seconds of warming up"),
    ("nresamples", None, ""),
    ("noise-threshold", None, ""),
    ("confidence-level", None, ""),
    ("significance-level", None, ""),
    ("plotting-backend", None, ""),
    ("output-format", None, ""),
    ("format", None, ""),
    ("color", Some('c'), ""),
];

const HELP: &str = "Examples:
  cargo bench                      the whole study
  cargo bench -- --quick ddr       one problem, briefly
  cargo bench -- 'random/|sweep'   any regular expression

TRIATHLON_VECTOR caps the vector level. Criterion's other flags work too.";

pub struct Options {
    matches: clap::ArgMatches,
    pattern: Option<Regex>,
}

impl Options {
    pub fn parse() -> Result<Self> {
        let flag = |&(long, short, help): &Flag| {
            Arg::new(long).long(long).short(short).help(help).hide(help.is_empty())
        };
        let matches = Command::new("study")
            .bin_name("cargo bench --")
            .about("Checks and measures every strategy, and writes reports/latest/")
            .after_help(HELP)
            .arg(Arg::new("FILTER").help("Only the benchmarks whose names match this regular expression"))
            .args(SWITCHES.iter().map(|switch| flag(switch).action(ArgAction::SetTrue)))
            .args(VALUED.iter().map(|valued| flag(valued).value_name("VALUE")))
            // `cargo test` passes on the flags of its own harness.
            .ignore_errors(std::env::args().all(|argument| argument != "--bench"))
            .get_matches();
        let mut options = Self { matches, pattern: None };
        if let Some(filter) = options.value("FILTER") {
            let pattern =
                if options.has("exact") { format!("^{}$", regex::escape(filter)) } else { filter.into() };
            options.pattern = Some(Regex::new(&pattern).context("the filter is not a regular expression")?);
        }
        Ok(options)
    }

    pub fn has(&self, switch: &str) -> bool {
        self.matches.get_one(switch) == Some(&true)
    }

    pub fn value(&self, flag: &str) -> Option<&str> {
        self.matches.get_one::<String>(flag).map(String::as_str)
    }

    pub fn selects(&self, benchmark: &str) -> bool {
        !self.has("ignored") && self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(benchmark))
    }

    /// The command that measures the same again.
    pub fn command(&self) -> String {
        let switches = ["quick", "exact"].into_iter().filter(|switch| self.has(switch));
        let filter = self.value("FILTER").map(|filter| {
            let plain = filter.chars().all(|letter| letter.is_ascii_alphanumeric() || "/-_".contains(letter));
            if plain { filter.into() } else { format!("'{}'", filter.replace('\'', r"'\''")) }
        });
        let words: Vec<String> = switches.map(|switch| format!("--{switch}")).chain(filter).collect();
        if words.is_empty() { "cargo bench".into() } else { format!("cargo bench -- {}", words.join(" ")) }
    }
}
