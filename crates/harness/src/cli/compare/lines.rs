//! The parts of a comparison, as lines and as rows of a table.

use std::collections::BTreeMap;

use triathlon_record::units::{growth, time, whole};
use triathlon_record::{Change, Comparison, Movement, NoticeKind, Quantity, Reason, Record};

/// How many names are shown of a list that has no bearing on the result.
const SAMPLE_NAMES: usize = 6;

/// What the two runs were, and what should be known before trusting them.
pub fn runs(old: &Record, new: &Record) -> Vec<String> {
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
    let named = scope.label.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    let (command, compiler, level) = (&scope.command, &build.compiler, &machine.vector_level);
    let passes = match record.passes.len() {
        0 => "timed without passes".to_owned(),
        1 => "1 pass".to_owned(),
        passes => format!("{passes} passes"),
    };
    let mut lines = vec![
        format!(
            "{label}: {named}{date}, `{command}`{unfinished}, commit {commit:.10}{modified}, {compiler}, {level}"
        ),
        format!("     {passes}, {}", record.isolation),
    ];
    // A notice of something skipped explains missing counts, so it is shown too.
    let notices = record.notices.iter().filter(|notice| notice.kind != NoticeKind::Learnable);
    lines.extend(notices.map(|notice| format!("     {notice}")));
    lines
}

/// What became of a figure, in a word or two.
fn outcome(change: &Change) -> &'static str {
    match (change.movement, change.quantity) {
        (Movement::Unchanged, _) => "unchanged",
        (Movement::Worse, _) if change.gated => "REGRESSION",
        (Movement::Worse, _) => "slower (not gated)",
        (Movement::Better, Quantity::Instructions) => "fewer",
        (Movement::Better, Quantity::Time) => "faster",
    }
}

pub fn noun(quantity: Quantity) -> &'static str {
    if quantity == Quantity::Time { "time" } else { "instructions" }
}

/// The figures that moved, or those that did not: counts first, then times. Each row has the benchmark, the
/// quantity, the old and the new figure, the growth and the outcome.
pub fn changes(comparison: &Comparison, moved: bool) -> Vec<Vec<String>> {
    let row = |change @ &Change { ref benchmark, quantity, old, new, .. }: &Change| {
        let [before, after] = match quantity {
            Quantity::Instructions => [old, new].map(|count| whole(count.value.round() as u64)),
            Quantity::Time => [old, new].map(time),
        };
        vec![
            benchmark.clone(),
            noun(quantity).into(),
            before,
            after,
            growth(new.value / old.value),
            outcome(change).into(),
        ]
    };
    let chosen = comparison.changes.iter().filter(|change| (change.movement != Movement::Unchanged) == moved);
    let of = |quantity| chosen.clone().filter(move |change| change.quantity == quantity);
    of(Quantity::Instructions).chain(of(Quantity::Time)).map(row).collect()
}

/// What was not compared, grouped by reason. What fails the gate comes last, next to the error.
pub fn left_out(comparison: &Comparison) -> Vec<String> {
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
