//! `triathlon compare`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::App;
use anyhow::{Result, bail};
use triathlon_record::units::format_duration;
use triathlon_record::{Change, Comparison, Gate, Quantity, Record, Verdict};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} compare reports/previous reports/latest --threshold 5")]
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
        let comparison =
            Comparison::new(&old, &new, Gate { threshold: self.threshold / 100.0, times: self.times });
        let (judged, regressions) = (comparison.judged().count(), comparison.regressions().count());
        let mut lines = vec![format!("old: {}", describe(&old)), format!("new: {}", describe(&new))];
        if old.build.profile != new.build.profile {
            lines.push(format!(
                "The build profiles differ: {}; then {}.",
                old.build.profile, new.build.profile
            ));
        }
        lines.push(String::new());
        lines.extend(changes(&comparison));
        lines.extend(left_out(&comparison));
        if judged > 0 {
            let what = if self.times { "instruction counts and times" } else { "instruction counts" };
            lines.push(format!(
                "{regressions} of {judged} {what} regressed by more than {}%.",
                self.threshold
            ));
        }
        // Names come from a file, and a terminal would obey their control characters.
        let written = lines
            .iter()
            .try_for_each(|line| writeln!(io::stdout(), "{}", line.replace(char::is_control, "?")));
        // A closed pipe must not turn a failed gate into a pass.
        if judged == 0 {
            bail!("nothing is comparable: {}", why_nothing(&comparison));
        }
        if regressions > 0 {
            return Ok(ExitCode::FAILURE);
        }
        written?;
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(Record { scope, build, machine, date, .. }: &Record) -> String {
    let commit = build.commit.as_deref().unwrap_or("unknown");
    let modified = if build.modified { " with changes" } else { "" };
    let unfinished = if scope.finished { "" } else { " (unfinished)" };
    let (command, compiler, level) = (&scope.command, &build.compiler, &machine.vector_level);
    format!("{date}, `{command}`{unfinished}, commit {commit:.10}{modified}, {compiler}, {level}")
}

/// The figures that moved: counts first, then times.
fn changes(comparison: &Comparison) -> Vec<String> {
    let width = comparison.changes.iter().map(|change| change.benchmark.len()).max().unwrap_or(0).min(60);
    let line = |&Change { ref benchmark, quantity, old, new, verdict, gated }: &Change| {
        let word = match (verdict, quantity) {
            (Verdict::Unchanged | Verdict::Incomparable(_), _) => return None,
            (Verdict::Worse, _) if gated => "REGRESSION",
            (Verdict::Worse, _) => "slower (not gated)",
            (Verdict::Better, Quantity::Instructions) => "fewer",
            (Verdict::Better, Quantity::Time) => "faster",
        };
        let (what, [before, after]) = match quantity {
            Quantity::Instructions => ("instructions", [old, new].map(|count| format!("{count:.0}"))),
            Quantity::Time => ("time", [old, new].map(format_duration)),
        };
        let growth = 100.0 * (new / old - 1.0);
        Some(format!("{benchmark:width$}  {what:12}  {before:>10} -> {after:>10}  {growth:+7.1}%  {word}"))
    };
    let of = |quantity| comparison.changes.iter().filter(move |change| change.quantity == quantity);
    of(Quantity::Instructions).chain(of(Quantity::Time)).filter_map(line).collect()
}

fn left_out(comparison: &Comparison) -> Vec<String> {
    let mut groups = BTreeMap::from([
        ("Only in the old record".to_owned(), comparison.removed.clone()),
        ("Only in the new record".to_owned(), comparison.added.clone()),
        ("Instructions counted in only one record".to_owned(), comparison.counted_once.clone()),
    ]);
    for change in &comparison.changes {
        if let Verdict::Incomparable(reason) = change.verdict {
            let what = if change.quantity == Quantity::Time { "Times" } else { "Instructions" };
            groups
                .entry(format!("{what} not compared, as {reason}"))
                .or_default()
                .push(change.benchmark.clone());
        }
    }
    let line = |(heading, names): (String, Vec<String>)| match names.split_at(names.len().min(6)) {
        ([], _) => None,
        (shown, []) => Some(format!("{heading}: {}.", shown.join(", "))),
        (shown, rest) => Some(format!("{heading}: {} and {} more.", shown.join(", "), rest.len())),
    };
    groups.into_iter().filter_map(line).collect()
}

fn why_nothing(comparison: &Comparison) -> &'static str {
    match comparison.changes.iter().find(|change| change.gated).map(|change| change.verdict) {
        Some(Verdict::Incomparable(reason)) => reason,
        _ if comparison.changes.is_empty() => "the records have no benchmark in common",
        _ => {
            "no benchmark has an instruction count in both records; run `cargo bench` with valgrind installed, or pass --times"
        }
    }
}
