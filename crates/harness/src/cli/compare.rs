//! `triathlon compare`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use triathlon_record::units::{several, time, whole};
use triathlon_record::{Change, Comparison, Gate, Movement, NoticeKind, Quantity, Reason, Record};

use crate::App;
use crate::table::table;

/// How many names are shown of a list that has no bearing on the result.
const SAMPLE_NAMES: usize = 6;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} compare reports/previous reports/latest --threshold 5\n\n\
    Exit codes: 0 all was judged and nothing regressed, 1 a regression, 2 something could not be judged.")]
pub struct Compare {
    /// The earlier results.json, or its folder
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// By how many percent a figure may grow
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent)]
    threshold: f64,
    /// Fail on times too. They move between runs of the same code, so raise the threshold
    #[arg(long)]
    times: bool,
    /// Accept that the workloads whose PROBLEM/WORKLOAD matches have other inputs, or have gone
    #[arg(long, value_name = "REGEX", value_parser = Regex::new)]
    accept_inputs: Option<Regex>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("expected a percentage, such as 2 or 0.5")
}

impl Compare {
    pub fn run(self, _: &App) -> Result<ExitCode> {
        let (old, new) = (Record::load(&self.old)?, Record::load(&self.new)?);
        let accept_inputs = self.accept_inputs.as_ref();
        let gate = Gate { threshold: self.threshold / 100.0, times: self.times, accept_inputs };
        let comparison = Comparison::new(&old, &new, gate);
        let sections =
            [runs(&old, &new), changes(&comparison), left_out(&comparison), self.summary(&comparison)];
        let sections = sections.iter().filter(|lines| !lines.is_empty());
        let text: Vec<String> =
            sections.map(|lines| lines.iter().map(|line| printable(line) + "\n").collect()).collect();
        let written = io::stdout().write_all(text.join("\n").as_bytes());
        // A closed pipe must not turn a failed gate into a pass, so the write is checked last.
        ensure!(comparison.is_complete(), "{}", self.why_incomplete(&comparison));
        if comparison.regressions().next().is_some() {
            return Ok(ExitCode::FAILURE);
        }
        written?;
        Ok(ExitCode::SUCCESS)
    }

    fn gated_figures(&self) -> &'static str {
        if self.times { "instruction counts and times" } else { "instruction counts" }
    }

    fn summary(&self, comparison: &Comparison) -> Vec<String> {
        let (judged, regressions) = (comparison.judged().count(), comparison.regressions().count());
        let (what, threshold) = (self.gated_figures(), self.threshold);
        let totals = format!("{regressions} of {judged} {what} regressed by more than {threshold}%.");
        let reach =
            "The times of sweeps, lower vector levels, single cases and first calls are not compared.";
        self.times.then(|| reach.into()).into_iter().chain((judged > 0).then_some(totals)).collect()
    }

    fn why_incomplete(&self, comparison: &Comparison) -> String {
        let mut faults = Vec::new();
        if comparison.unfinished {
            faults.push("the new record is unfinished; run it again to the end".to_owned());
        }
        if comparison.wrong {
            faults.push("a strategy or a parser gave a wrong answer in the new run".to_owned());
        }
        let reasons: BTreeSet<_> = comparison.unjudged().map(|omission| omission.reason).collect();
        for &reason in &reasons {
            let count = comparison.unjudged().filter(|omission| omission.reason == reason).count();
            let advice = match reason {
                Reason::NotCounted => "; counts are taken by `cargo bench`, with valgrind installed",
                _ if reason.can_be_accepted() => {
                    "; if that is meant, pass --accept-inputs with a regular expression for PROBLEM/WORKLOAD"
                }
                _ => "",
            };
            faults
                .push(format!("{} could not be judged, because {reason}{advice}", several(count, "figure")));
        }
        if comparison.is_empty() && reasons.is_empty() {
            faults.push(match comparison.changes.is_empty() {
                true => {
                    format!("nothing is comparable: the records have no {} in common", self.gated_figures())
                }
                false => "nothing is comparable: no benchmark has an instruction count in both records; \
                    run `cargo bench` with valgrind installed, or pass --times"
                    .to_owned(),
            });
        }
        format!("the comparison is incomplete:\n  {}", faults.join("\n  "))
    }
}

/// Names come from a file, and a terminal would obey their control characters.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// What the two runs were, and what should be known before trusting them.
fn runs(old: &Record, new: &Record) -> Vec<String> {
    let mut lines = [describe("old", old), describe("new", new)].concat();
    if old.build.profile != new.build.profile {
        lines.push(format!("The build profiles differ: {}; then {}.", old.build.profile, new.build.profile));
    }
    lines
}

fn describe(label: &str, record: &Record) -> Vec<String> {
    let Record { scope, build, machine, date, .. } = record;
    let commit = build.commit.as_deref().unwrap_or("unknown");
    let modified = if build.modified { " with changes" } else { "" };
    let unfinished = if scope.finished { "" } else { " (unfinished)" };
    let (command, compiler, level) = (&scope.command, &build.compiler, &machine.vector_level);
    let passes = match record.passes.len() {
        0 => "timed without passes".to_owned(),
        1 => "1 pass".to_owned(),
        passes => format!("{passes} passes"),
    };
    let mut lines = vec![
        format!(
            "{label}: {date}, `{command}`{unfinished}, commit {commit:.10}{modified}, {compiler}, {level}"
        ),
        format!("     {passes}, {}", record.isolation),
    ];
    // A notice of something skipped explains missing counts, so it is shown too.
    let notices = record.notices.iter().filter(|notice| notice.kind != NoticeKind::Learnable);
    lines.extend(notices.map(|notice| format!("     {notice}")));
    lines
}

/// The figures that moved: counts first, then times.
fn changes(comparison: &Comparison) -> Vec<String> {
    let row = |&Change { ref benchmark, quantity, old, new, movement, gated }: &Change| {
        let word = match (movement, quantity) {
            (Movement::Unchanged, _) => return None,
            (Movement::Worse, _) if gated => "REGRESSION",
            (Movement::Worse, _) => "slower (not gated)",
            (Movement::Better, Quantity::Instructions) => "fewer",
            (Movement::Better, Quantity::Time) => "faster",
        };
        let (what, [before, after]) = match quantity {
            Quantity::Instructions => {
                ("instructions", [old, new].map(|count| whole(count.value.round() as u64)))
            }
            Quantity::Time => ("time", [old, new].map(time)),
        };
        let growth = format!("{:+.1}%", 100.0 * (new.value / old.value - 1.0));
        Some(vec![printable(benchmark), what.into(), before, "->".into(), after, growth, word.into()])
    };
    let of = |quantity| comparison.changes.iter().filter(move |change| change.quantity == quantity);
    let rows = of(Quantity::Instructions).chain(of(Quantity::Time)).filter_map(row);
    table(rows, &[2, 4, 5]).lines().filter(|line| !line.is_empty()).map(String::from).collect()
}

/// What was not compared, grouped by reason. What fails the gate comes last, next to the error.
fn left_out(comparison: &Comparison) -> Vec<String> {
    let mut groups = BTreeMap::<_, Vec<&str>>::new();
    for omission in &comparison.omissions {
        let key = (omission.fails(), omission.gated, omission.reason, omission.quantity);
        groups.entry(key).or_default().push(&omission.benchmark);
    }
    let mut lines = Vec::new();
    for (heading, names) in
        [("Strategies removed", &comparison.removed), ("Strategies added", &comparison.added)]
    {
        lines.extend(whole_list(heading, &names.iter().map(String::as_str).collect::<Vec<_>>()));
    }
    for (&(fails, gated, reason, quantity), names) in &groups {
        // Times that are not gated need no list of their own where it would repeat that of the counts.
        let of_counts = |fails| groups.get(&(fails, true, reason, Quantity::Instructions));
        if !gated && of_counts(true).or(of_counts(false)) == Some(names) {
            continue;
        }
        let what = if quantity == Quantity::Time { "Times" } else { "Instruction counts" };
        let outcome = if fails { "NOT JUDGED" } else { "not compared" };
        let heading = format!("{what} {outcome}, because {reason}");
        lines.extend(match names.split_at_checked(SAMPLE_NAMES) {
            Some((shown, rest @ [_, ..])) if !gated || reason == Reason::OutOfScope => {
                vec![format!("{heading}:"), format!("  {} and {} more", shown.join(", "), rest.len())]
            }
            _ => whole_list(&heading, names),
        });
    }
    lines
}

/// Every name under a heading, with a line for each workload.
fn whole_list(heading: &str, names: &[&str]) -> Vec<String> {
    fn workload(benchmark: &str) -> Option<&str> {
        benchmark.rsplit_once('/').map(|(workload, _)| workload)
    }
    let heading = (!names.is_empty()).then(|| format!("{heading}:"));
    let lines = names.chunk_by(|one, other| workload(one) == workload(other));
    heading.into_iter().chain(lines.map(|names| format!("  {}", names.join(", ")))).collect()
}
