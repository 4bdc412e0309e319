//! The arguments after `cargo bench --`. Most are criterion's, which panics on a bad value, so they
//! are checked here before anything is measured.

use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

use clap::Parser;

use crate::study::instruments::criterion::{CriterionOptions, baseline_name};

/// Checks and measures every strategy, and writes reports/latest/
#[derive(Parser)]
#[command(
    bin_name = "cargo bench --",
    after_help = "Examples:
  cargo bench                      the whole study
  cargo bench -- --quick NAME      one problem, briefly
  cargo bench -- 'random/|sweep'   any regular expression

TRIATHLON_VECTOR caps the vector level. Criterion's other flags work too."
)]
pub struct Options {
    /// Only the benchmarks whose names match this regular expression
    filter: Option<String>,
    /// Fewer passes and no sweeps; without FILTER, counts on one workload per problem
    #[arg(long)]
    pub quick: bool,
    /// What the report calls this run
    #[arg(long, value_name = "TEXT", value_parser = crate::cli::label)]
    pub label: Option<String>,
    /// List the benchmarks
    #[arg(long)]
    pub list: bool,
    /// Take FILTER as a whole name
    #[arg(long)]
    exact: bool,
    /// Only check each benchmark's answers, on a few cases
    #[arg(long)]
    pub test: bool,
    /// Leave out criterion's pages
    #[arg(long, short)]
    noplot: bool,
    /// Show criterion's own text, with all its statistics
    #[arg(long, short)]
    verbose: bool,
    /// Keep nothing of criterion's results
    #[arg(long, group = "baselines")]
    discard_baseline: bool,
    /// Save criterion's results under this name
    #[arg(long, short, value_name = "NAME", group = "baselines", value_parser = baseline_name)]
    save_baseline: Option<String>,
    /// Have criterion compare with this baseline
    #[arg(long, short, value_name = "NAME", group = "baselines", value_parser = baseline_name)]
    baseline: Option<String>,
    /// The same, where a benchmark has one
    #[arg(long, value_name = "NAME", group = "baselines", value_parser = baseline_name)]
    baseline_lenient: Option<String>,
    /// Compare this baseline with --baseline, and measure nothing
    #[arg(long, value_name = "NAME", requires = "baseline", conflicts_with = "profile_time", value_parser = baseline_name)]
    load_baseline: Option<String>,
    /// Only loop each benchmark for this long, for a profiler
    #[arg(long, value_name = "SECONDS", value_parser = between(1.0, DAY))]
    profile_time: Option<f64>,
    /// Criterion's number of samples
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(10..=1_000_000))]
    sample_size: Option<u32>,
    /// Criterion's time per benchmark
    #[arg(long, value_name = "SECONDS", value_parser = between(1e-6, DAY))]
    measurement_time: Option<f64>,
    /// Criterion's time for warming up
    #[arg(long, value_name = "SECONDS", value_parser = between(1e-6, DAY))]
    warm_up_time: Option<f64>,
    /// Show criterion's own text, in this form
    #[arg(long, value_name = "FORMAT", value_parser = ["criterion", "bencher"])]
    output_format: Option<String>,

    #[arg(long, hide = true, value_parser = clap::value_parser!(u32).range(10..=100_000_000))]
    nresamples: Option<u32>,
    #[arg(long, hide = true, value_parser = between(1e-9, 1e9))]
    noise_threshold: Option<f64>,
    #[arg(long, hide = true, value_parser = between(1e-6, 0.999_999))]
    confidence_level: Option<f64>,
    #[arg(long, hide = true, value_parser = between(1e-6, 0.999_999))]
    significance_level: Option<f64>,
    #[arg(long, hide = true, value_parser = plotting_backend)]
    plotting_backend: Option<String>,
    #[arg(long, short, hide = true, alias = "colour", default_value = "auto", value_parser = ["auto", "always", "never"])]
    color: String,
    #[arg(long, hide = true, conflicts_with = "verbose")]
    quiet: bool,

    /// Cargo passes this when it benchmarks, and not when it tests
    #[arg(long, hide = true)]
    pub bench: bool,
    #[arg(long, hide = true)]
    pub ignored: bool,
    #[arg(long, hide = true, aliases = ["show-output", "include-ignored"], action = clap::ArgAction::Count)]
    nocapture: u8,
    #[arg(long, hide = true, value_parser = ["pretty", "terse"])]
    format: Option<String>,
}

const DAY: f64 = 86_400.0;

fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least} to {most}"))
    }
}

fn plotting_backend(name: &str) -> Result<String, &'static str> {
    match name {
        "gnuplot" if Command::new(name).arg("--version").output().is_err() => Err("gnuplot is not installed"),
        "gnuplot" | "plotters" => Ok(name.into()),
        _ => Err("expected gnuplot or plotters"),
    }
}

impl Options {
    pub fn from_arguments() -> Self {
        // `cargo test` passes on the flags of its own harness, which mean nothing here.
        let is_benchmarking = env::args_os().any(|argument| argument == "--bench");
        if is_benchmarking {
            Self::parse()
        } else {
            Self::try_parse().unwrap_or_else(|_| Self::parse_from([""]))
        }
    }

    /// The regular expression that chooses benchmarks.
    pub fn pattern(&self) -> Option<String> {
        let filter = self.filter.as_deref()?;
        Some(if self.exact { format!("^{}$", regex_lite::escape(filter)) } else { filter.into() })
    }

    /// The arguments that measure the same again.
    pub fn scope_arguments(&self) -> Vec<&str> {
        let quick = self.quick.then_some("--quick");
        quick.into_iter().chain(self.exact.then_some("--exact")).chain(self.filter.as_deref()).collect()
    }

    /// Whether criterion is asked for something other than new figures.
    pub fn leaves_the_report_alone(&self) -> bool {
        self.profile_time.is_some() || self.load_baseline.is_some()
    }

    pub fn for_criterion(&self) -> CriterionOptions {
        let number = |number: Option<f64>| number.map(|number| number.to_string());
        let no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        // Criterion prints into a pipe, so it can't tell for itself.
        let color = match &*self.color {
            "auto" if io::stdout().is_terminal() && !no_color => "always",
            "auto" => "never",
            chosen => chosen,
        };
        let showing = [
            ("save-baseline", self.save_baseline.clone()),
            ("baseline", self.baseline.clone()),
            ("baseline-lenient", self.baseline_lenient.clone()),
            ("load-baseline", self.load_baseline.clone()),
            ("profile-time", number(self.profile_time)),
            ("output-format", self.output_format.clone()),
        ];
        let others = [
            ("warm-up-time", number(self.warm_up_time)),
            ("nresamples", number(self.nresamples.map(f64::from))),
            ("noise-threshold", number(self.noise_threshold)),
            ("confidence-level", number(self.confidence_level)),
            ("significance-level", number(self.significance_level)),
            ("plotting-backend", self.plotting_backend.clone()),
            ("color", Some(color.into())),
        ];
        let switches = [
            ("--bench", true),
            ("--noplot", self.noplot),
            ("--verbose", self.verbose),
            ("--quiet", self.quiet),
            ("--discard-baseline", self.discard_baseline),
        ];
        let valued = showing
            .iter()
            .chain(&others)
            .filter_map(|(flag, value)| Some(format!("--{flag}={}", value.as_ref()?)));
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.into());
        CriterionOptions {
            arguments: valued.chain(switches).collect(),
            required_baselines: self.baseline.iter().chain(&self.load_baseline).cloned().collect(),
            // Unless told otherwise, criterion compares with its last run, which it saves as `base`.
            optional_baseline: self
                .baseline_lenient
                .clone()
                .or(self.save_baseline.clone())
                .or(Some("base".into())),
            sample_size: self.sample_size.map(|size| size as usize),
            seconds: self.measurement_time,
            discards: self.discard_baseline,
            shows_text: self.verbose || showing.iter().any(|(_, value)| value.is_some()),
        }
    }
}
