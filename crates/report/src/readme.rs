//! A run's headline figures, kept between two markers in a README.

use std::io;
use std::path::{self, Path, PathBuf};

use triathlon_record::{ProblemRecord, Record};

use crate::error::Error;
use crate::findings::answer::answer;
use crate::findings::caveats::{caveats, wrong_answers};
use crate::findings::crossovers::describe_swaps;
use crate::findings::labels::setting;
use crate::findings::leaders::spans;
use crate::markdown;
use crate::names::{CHART, README_END, README_START, stays_inside, url_path};
use crate::page::HEADLINE_TITLE;
use crate::store::{Lock, atomic};

/// Rewrites what lies between `<!-- headline -->` and `<!-- /headline -->` in a Markdown file: the
/// record's headline table, and the chart that [`write_site`](crate::write_site) puts in `dir`.
///
/// The file is replaced whole or not at all, and keeps its permissions. A symbolic link is followed.
/// A record with a notice of noise is refused.
pub fn update_readme(record: &Record, dir: &Path, readme: &Path) -> Result<(), Error> {
    let Rewrite { path, text, _lock } = Rewrite::prepare(record, dir, readme)?;
    let mut draft = path.clone().into_os_string();
    draft.push(atomic::DRAFT);
    atomic::replace(&path, &text, draft.as_ref())
}

/// Fails where [`update_readme`] would refuse, and writes nothing. `dir` need not exist yet.
pub fn check_readme(record: &Record, dir: &Path, readme: &Path) -> Result<(), Error> {
    Rewrite::prepare(record, dir, readme).map(drop)
}

/// A README's new text.
struct Rewrite {
    /// The file itself, not a link to it.
    path: PathBuf,
    text: String,
    _lock: Lock,
}

impl Rewrite {
    fn prepare(record: &Record, dir: &Path, readme: &Path) -> Result<Self, Error> {
        if let Some(notice) = record.noise().next() {
            return Err(Error::Noisy(format!("{} {}", notice.message, notice.next_step)));
        }
        let lock = Lock::writable_file(readme)?;
        let old = io::read_to_string(lock.file()).map_err(Error::io(readme))?;
        let parts = old.split_once(README_START);
        let parts = parts.and_then(|(before, rest)| Some((before, rest.split_once(README_END)?.1)));
        let (before, after) = parts.ok_or_else(|| Error::NoMarkers(readme.into()))?;

        let path = readme.canonicalize().map_err(Error::io(readme))?;
        let chart = resolve(&dir.join(CHART)).map_err(Error::io(dir))?;
        let link = (path.parent().and_then(|folder| chart.strip_prefix(folder).ok()))
            .map(|link| link.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"))
            .filter(|link| stays_inside(link))
            .ok_or_else(|| Error::SiteOutside(readme.into()))?;
        let text =
            format!("{before}{README_START}\n\n{}\n\n{README_END}{after}", section(record, &url_path(&link)));
        Ok(Self { path, text, _lock: lock })
    }
}

/// An absolute path, with links resolved as far down as it exists.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    let resolved = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    Ok(path.ancestors().skip(1).find_map(resolved).unwrap_or_else(|| path.clone()))
}

fn section(record: &Record, chart: &str) -> String {
    let headings = ["Problem", "Question", "Answer", "Fastest on one thread"].map(String::from).into();
    let rows = record.problems.iter().map(|problem| table_row(record, problem));
    let table = markdown::table([headings].into_iter().chain(rows), &[]);
    let method = format!(
        "Solving time per case, with 95% intervals, from `{}` on {}.",
        record.scope.command,
        setting(record)
    );
    let notes: Vec<_> = [method].into_iter().chain(wrong_answers(record)).chain(caveats(record)).collect();
    let (workloads, notes) = (workloads(record), markdown::text(&notes.join(" ")));
    format!("{table}\n{}{workloads}\n![{HEADLINE_TITLE}]({chart})\n\n{notes}", swaps(record))
}

/// Where the pairs change places, which is too long for a cell of the table.
fn swaps(record: &Record) -> String {
    let items = record.problems.iter().flat_map(|problem| {
        describe_swaps(record, problem)
            .into_iter()
            .map(|swap| format!("- {}\n", markdown::text(&format!("{}. {swap}", problem.name))))
    });
    match &*items.collect::<String>() {
        "" => String::new(),
        items => format!("Where a pair changes places:\n\n{items}\n"),
    }
}

/// The answers name workloads, so this says what they are.
fn workloads(record: &Record) -> String {
    let rows = record.problems.iter().flat_map(|problem| {
        let workloads = problem.workloads.iter();
        workloads
            .map(|workload| vec![format!("{} `{}`", problem.name, workload.name), workload.summary.clone()])
    });
    let headings = ["Workload", "What it is"].map(String::from).into();
    markdown::folded("The workloads", &markdown::table([headings].into_iter().chain(rows), &[]))
}

fn table_row(record: &Record, problem: &ProblemRecord) -> Vec<String> {
    let answer = answer(record, problem);
    let fastest = spans(problem).next().map(|span| span.describe_gain(record));
    let parts = [answer.verdict, answer.evidence].into_iter().chain(answer.reversals);
    let answer = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    vec![problem.name.clone(), problem.question.clone(), answer, fastest.unwrap_or_default()]
}
