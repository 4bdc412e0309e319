//! A comparison of builds as text, as JSON and as Markdown.

use serde_json::{Value, json};
use triathlon_record::verdict::Verdict;
use triathlon_record::versus::TimeChange;
use triathlon_record::{Record, VersusKind, VersusRecord};
use triathlon_report::markdown;

use crate::cli::format::Format;
use crate::table::table;

/// The columns of figures.
const RIGHT: &[usize] = &[1, 2, 3, 5];

pub fn render(format: Format, record: &Record, versus: &VersusRecord) -> String {
    let changes = versus.changes_by_size();
    let of_side = |side: usize| changes.iter().copied().filter(move |change| change.side == side);
    let (sides, method) = (1..versus.sides.len(), method(record, versus));
    match format {
        Format::Json => format!("{:#}\n", to_json(record, versus)),
        Format::Text => {
            let part =
                |side| format!("{}\n\n{}\n", title(record, versus, side), table(rows(of_side(side)), RIGHT));
            sides.map(part).collect::<String>() + &method + "\n"
        }
        Format::Markdown => {
            let notices =
                record.notices.iter().map(|notice| format!("> {}\n\n", markdown::text(&notice.to_string())));
            let part = |side| {
                let (same, moved): (Vec<_>, Vec<_>) =
                    of_side(side).partition(|it| it.verdict == Verdict::NotSeparated);
                let mut text = format!("### {}\n\n", markdown::text(&title(record, versus, side)));
                if !moved.is_empty() {
                    text += &(markdown::table(rows(moved), RIGHT) + "\n");
                }
                if !same.is_empty() {
                    let summary = format!("{} unchanged", same.len());
                    text += &(markdown::folded(&summary, &markdown::table(rows(same), RIGHT)) + "\n");
                }
                text
            };
            sides.map(part).chain(notices).collect::<String>()
                + &markdown::folded("Method", &(markdown::text(&method) + "\n"))
        }
    }
}

fn title(record: &Record, versus: &VersusRecord, side: usize) -> String {
    let [old, new] = [0, side].map(|side| &versus.sides[side].label);
    record.isolation.qualify(&format!("From {old} to {new}: {}", versus.tally(side)))
}

fn method(record: &Record, versus: &VersusRecord) -> String {
    let (machine, passes) = (&record.machine, record.passes.len());
    format!(
        "Times are per case, on {} at {}, from up to {passes} passes, {}. {}",
        machine.processor,
        machine.vector_level,
        record.isolation,
        versus.key()
    )
}

/// A row of headings, and then the changes. A column that would be empty is left out.
fn rows<'a>(changes: impl IntoIterator<Item = TimeChange<'a>>) -> Vec<Vec<String>> {
    let mut rows: Vec<Vec<String>> = changes.into_iter().map(|change| change.cells().into()).collect();
    let columns = 5 + usize::from(rows.iter().any(|cells| !cells[5].is_empty()));
    rows.insert(
        0,
        ["benchmark", "old", "new", "new over old", "verdict", "instructions"].map(String::from).into(),
    );
    rows.iter_mut().for_each(|cells| cells.truncate(columns));
    rows
}

fn to_json(record: &Record, versus: &VersusRecord) -> Value {
    let row = |change: TimeChange| {
        let (benchmark, side) = (change.benchmark, change.side);
        json!({
            "benchmark": benchmark.full_name(),
            "build": (versus.kind == VersusKind::Builds).then(|| &versus.sides[side].label),
            "ratio": change.ratio.value,
            "ratio_low": change.ratio.low,
            "ratio_high": change.ratio.high,
            "verdict": change.word(),
            "settled": !change.is_open(),
            "passes": benchmark.passes(),
            "old_ns": benchmark.time_ns(0).value,
            "new_ns": benchmark.time_ns(side).value,
            "old_instructions": benchmark.instructions.first(),
            "new_instructions": benchmark.instructions.get(side),
            "instruction_ratio": change.instruction_ratio(),
        })
    };
    let sides = versus.sides.iter().map(|side| json!({ "label": side.label, "build": side.build }));
    json!({
        "sides": sides.collect::<Vec<_>>(),
        "isolation": record.isolation,
        "holds": record.isolation.qualifier(),
        "rows": versus.changes().map(row).collect::<Vec<_>>(),
        "notices": record.notices,
    })
}
