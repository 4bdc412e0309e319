//! A comparison as text, as JSON and as Markdown.

use serde_json::{Value, json};
use triathlon_record::{Change, Comparison, Movement, Omission, Record};
use triathlon_report::markdown;

use super::lines::{changes, left_out, noun, runs};
use crate::cli::format::Format;
use crate::table::table;

/// Two records, and what the gate made of them.
pub struct Judged<'a> {
    pub old: &'a Record,
    pub new: &'a Record,
    pub comparison: &'a Comparison,
    /// The totals, in a sentence or two.
    pub summary: Vec<String>,
    /// Why the gate can't pass, other than for a regression.
    pub gaps: Vec<String>,
}

impl Judged<'_> {
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => self.text(),
            Format::Json => format!("{:#}\n", self.json()),
            Format::Markdown => self.markdown(),
        }
    }

    fn result(&self) -> &'static str {
        match self.comparison.regressions().next() {
            _ if !self.comparison.is_complete() => "incomplete",
            Some(_) => "regressed",
            None => "passed",
        }
    }

    fn text(&self) -> String {
        // Names come from a file, and a terminal would obey their control characters.
        let printable = |text: &String| text.replace(char::is_control, "?");
        let rows = changes(self.comparison, true).into_iter().map(|mut cells| {
            cells.insert(3, "->".into());
            cells.iter().map(printable).collect()
        });
        let moved =
            table(rows, &[2, 4, 5]).lines().filter(|line| !line.is_empty()).map(String::from).collect();
        let sections = [runs(self.old, self.new), moved, left_out(self.comparison), self.summary.clone()];
        let sections = sections.iter().filter(|lines| !lines.is_empty());
        let text: Vec<String> =
            sections.map(|lines| lines.iter().map(|line| printable(line) + "\n").collect()).collect();
        text.join("\n")
    }

    fn markdown(&self) -> String {
        let table = |rows: Vec<Vec<String>>| {
            let headings = ["benchmark", "of", "old", "new", "change", ""].map(String::from).into();
            (!rows.is_empty()).then(|| markdown::table([headings].into_iter().chain(rows), &[2, 3, 4]))
        };
        // An indented line belongs to the one above it.
        let list = |lines: &[String]| {
            let item = |line: &String| {
                format!(
                    "{}- {}\n",
                    if line.starts_with(' ') { "  " } else { "" },
                    markdown::text(line.trim_start())
                )
            };
            (!lines.is_empty()).then(|| lines.iter().map(item).collect::<String>())
        };
        let unchanged = changes(self.comparison, false);
        let folded = [
            (format!("{} unchanged", unchanged.len()), table(unchanged)),
            ("Not compared".into(), list(&left_out(self.comparison))),
            ("The two runs".into(), list(&runs(self.old, self.new))),
        ];
        let folded =
            folded.into_iter().filter_map(|(summary, body)| Some(markdown::folded(&summary, &body?)));
        let opening =
            format!("### Comparison: {}\n\n{}\n", self.result(), markdown::text(&self.summary.join(" ")));
        let parts = [Some(opening), list(&self.gaps), table(changes(self.comparison, true))];
        parts.into_iter().flatten().chain(folded).collect::<Vec<_>>().join("\n")
    }

    fn json(&self) -> Value {
        let run = |record: &Record| {
            let Record { date, scope, machine, build, isolation, notices, .. } = record;
            json!({
                "run": record.id(), "date": date, "scope": scope, "machine": machine, "build": build,
                "isolation": isolation, "notices": notices,
            })
        };
        let row = |&Change { ref benchmark, quantity, old, new, movement, gated }: &Change| {
            let movement = match movement {
                Movement::Better => "better",
                Movement::Worse => "worse",
                Movement::Unchanged => "unchanged",
            };
            json!({
                "benchmark": benchmark, "quantity": noun(quantity), "old": old, "new": new,
                "ratio": new.value / old.value, "movement": movement, "gated": gated,
            })
        };
        let omission = |omission @ Omission { benchmark, quantity, reason, .. }: &Omission| {
            json!({
                "benchmark": benchmark, "quantity": noun(*quantity), "reason": reason.to_string(),
                "fails": omission.fails(),
            })
        };
        let Comparison { changes, omissions, added, removed, .. } = self.comparison;
        json!({
            "result": self.result(),
            "incomplete_because": self.gaps,
            "old": run(self.old),
            "new": run(self.new),
            "rows": changes.iter().map(row).collect::<Value>(),
            "not_compared": omissions.iter().map(omission).collect::<Value>(),
            "added": added,
            "removed": removed,
        })
    }
}
