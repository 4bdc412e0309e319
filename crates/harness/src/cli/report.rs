//! The `report` verb.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use triathlon_record::Record;
use triathlon_record::history::{History, RunSummary};
use triathlon_report::{self as report, Site};

use crate::App;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  {program} report laptop.json server.json --out site\n  \
    {program} report reports/latest --history reports/runs --out site")]
pub struct Report {
    /// A results.json, or its folder: of a study, a comparison of builds or a race
    #[arg(value_name = "RECORD", required_unless_present = "history", requires = "out")]
    records: Vec<PathBuf>,
    /// Draw each benchmark over the commits, from every results.json and history.json under this folder
    #[arg(long, value_name = "DIR")]
    history: Option<PathBuf>,
    /// The site's folder. Files in it that this program did not write are left alone [default: history/ in the folder of --history]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also put the headline table and chart in this Markdown file, between the lines <!-- headline --> and <!-- /headline -->. A run with a notice of noise is refused
    #[arg(long, value_name = "FILE")]
    readme: Option<PathBuf>,
}

impl Report {
    pub fn run(self, _: &App) -> Result<ExitCode> {
        let records = self.records.iter().map(|path| Record::load(path)).collect::<Result<Vec<_>, _>>()?;
        let studies: Vec<_> = records.iter().filter(|record| record.is_study()).collect();
        ensure!(
            self.readme.is_none() || studies.len() == 1,
            "--readme takes its figures from one record of a study"
        );
        let out =
            self.out.or_else(|| Some(self.history.as_ref()?.join("history"))).context("expected --out")?;
        let history = self.history.as_deref().map(|dir| history(dir, &studies)).transpose()?;
        if let Some(readme) = &self.readme {
            report::check_readme(studies[0], &out, readme)?;
        }
        let front_page = Site { records: &records, history: history.as_ref() }.write(&out)?;
        if let Some(readme) = &self.readme {
            report::update_readme(studies[0], &out, readme)?;
        }
        writeln!(io::stdout(), "{}", front_page.display())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The runs under `dir`, and the site's own. A file that can't be read is an error, since a history that
/// is carried forward without it would lose its runs for good.
fn history(dir: &Path, studies: &[&Record]) -> Result<History> {
    let (kept, faults) = History::load(dir).with_context(|| dir.display().to_string())?;
    let faults: Vec<_> = faults.iter().map(ToString::to_string).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    let history =
        History::new(kept.runs().iter().cloned().chain(studies.iter().copied().filter_map(RunSummary::of)));
    ensure!(!history.runs().is_empty(), "{}: found no record of a finished study", dir.display());
    Ok(history)
}
