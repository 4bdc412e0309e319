//! A run's headline figures, kept between two markers in a README.

use std::fs;
use std::path::{self, Path};

use super::Error;
use super::findings::answer::answer;
use super::findings::leaders::spans;
use super::findings::runs::{compiler, day, revision};
use super::page::{HEADLINE_TITLE, caveats};
use super::site::{CHART, url_path};
use super::units;
use triathlon_record::{ProblemRecord, Record};

pub const START: &str = "<!-- headline -->";
pub const END: &str = "<!-- /headline -->";

/// Rewrites what lies between `<!-- headline -->` and `<!-- /headline -->` in a Markdown file: the
/// record's headline table, and the chart that [`write_site`](super::write_site) puts in `dir`.
pub fn update_readme(record: &Record, dir: &Path, readme: &Path) -> Result<(), Error> {
    let old = fs::read_to_string(readme).map_err(Error::io(readme))?;
    let parts = old.split_once(START).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let (before, after) = parts.ok_or_else(|| Error::NoMarkers(readme.into()))?;

    let resolve = |path: &Path| path.canonicalize().map_err(Error::io(path));
    let (home, chart) = (resolve(readme)?, resolve(dir)?.join(CHART));
    let chart = home
        .parent()
        .and_then(|home| chart.strip_prefix(home).ok())
        .ok_or_else(|| Error::SiteOutside(readme.into()))?;
    let chart = url_path(&chart.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"));

    fs::write(readme, format!("{before}{START}\n\n{}\n\n{END}{after}", section(record, &chart)))
        .map_err(Error::io(readme))
}

fn section(record: &Record, chart: &str) -> String {
    let rows: String = record.problems.iter().map(table_row).collect();
    let machine = &record.machine;
    let threads = units::several(machine.threads, "thread");
    let setting = format!(
        "Solving time per case, with 95% intervals, from `{}` on {} ({threads}, {}), {}, commit {}, {}.",
        record.scope.command,
        machine.processor,
        machine.vector_level,
        compiler(record),
        revision(record),
        day(record),
    );
    let setting = inert(&[setting].into_iter().chain(caveats(record)).collect::<Vec<_>>().join(" "));
    format!(
        "| Problem | Question | Answer | Fastest against plainest |\n|---|---|---|---|\n{rows}\n\
         ![{HEADLINE_TITLE}]({chart})\n\n{setting}"
    )
}

fn table_row(problem: &ProblemRecord) -> String {
    let answer = answer(problem);
    let fastest = spans(problem).next().map(|span| span.describe_gain());
    let cells = [
        &problem.name,
        &problem.question,
        &format!("{} {}", answer.verdict, answer.evidence),
        &fastest.unwrap_or_default(),
    ];
    format!("| {} |\n", cells.map(|cell| inert(cell)).join(" | "))
}

/// Text that Markdown shows as it is, on one line. Backticks around a plain name stay.
fn inert(text: &str) -> String {
    let is_plain =
        |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || " -._".contains(letter));
    let escape = |letter: char| match letter {
        '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '@' | '#' => format!("\\{letter}"),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    let part = |(index, part): (usize, &str)| match index % 2 == 1 && is_plain(part) {
        true => format!("`{part}`"),
        false => part.chars().map(escape).collect(),
    };
    text.split('`').enumerate().map(part).collect()
}
